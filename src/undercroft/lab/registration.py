"""Gives Gymnasium the environments' ids, whichever of the two packages is imported first.

Every `import undercroft` runs this file, so it imports nothing new until Gymnasium is there.
"""

import sys
import warnings
from typing import Any

from undercroft.engine.registry import all_rules

MOVE_LIMIT = 5_000


def register_environments() -> None:
    """`undercroft/Name-v0` for each game that has observations, and has no id yet."""
    import gymnasium

    for rules in all_rules():
        name = rules.name
        env_id = f"undercroft/{name.capitalize()}-v0"
        if env_id not in gymnasium.registry and rules.observations:
            gymnasium.register(
                env_id,
                "undercroft.lab.environment:Environment",
                max_episode_steps=MOVE_LIMIT,
                kwargs={"game": name},
            )


def register_with_gymnasium() -> None:
    """Now if it has been imported, and otherwise if it ever is: it has no entry points for this."""
    if sys.modules.get("gymnasium"):
        _register_or_warn()
    else:
        sys.meta_path.insert(0, _Watcher())


def _register_or_warn() -> None:
    try:
        register_environments()
    except Exception as error:  # A broken game must not break an import that may have no use for it.
        warnings.warn(f"Undercroft's environments could not be registered: {error!r}", stacklevel=2)


class _Watcher:
    """Leaves the finding of Gymnasium to the other finders, and wraps the loader that they give."""

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> Any:
        if name != "gymnasium":
            return None
        for finder in sys.meta_path[sys.meta_path.index(self) + 1 :]:
            if spec := finder.find_spec(name, path, target):
                spec.loader = spec.loader and _RegisteringLoader(spec.loader)  # type: ignore[assignment]
                return spec
        return None


class _RegisteringLoader:
    def __init__(self, loader: Any) -> None:
        self._loader = loader

    def __getattr__(self, name: str) -> Any:
        return getattr(self._loader, name)

    def exec_module(self, module: Any) -> None:
        module.__loader__ = module.__spec__.loader = self._loader
        self._loader.exec_module(module)
        _register_or_warn()
