"""The advisor, the simulator and the Gymnasium environment. Knows no game."""

from undercroft.lab.advisor.advice import Advice, advise
from undercroft.lab.advisor.review import Review, review
from undercroft.lab.simulator.results import Results
from undercroft.lab.simulator.simulation import simulate

__all__ = ["Advice", "Results", "Review", "advise", "review", "simulate"]
