"""The advisor, the simulator and the Gymnasium environment. Knows no game."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from undercroft.lab.advisor.advice import Advice, advise
    from undercroft.lab.advisor.review import Review, review
    from undercroft.lab.simulator.results import Results
    from undercroft.lab.simulator.simulation import simulate

__all__ = ["Advice", "Results", "Review", "advise", "review", "simulate"]

_HOMES = {
    "Advice": "advisor.advice",
    "advise": "advisor.advice",
    "Review": "advisor.review",
    "review": "advisor.review",
    "Results": "simulator.results",
    "simulate": "simulator.simulation",
}


def __getattr__(name: str) -> object:
    """Every `import undercroft` passes through here, so each part loads only when it is wanted."""
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return resolve_name(f"{__name__}.{_HOMES[name]}:{name}")
