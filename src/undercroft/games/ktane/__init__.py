"""The Dungeon module of Keep Talking and Nobody Explodes: a solver, a trainer and a log checker."""

from undercroft.games.ktane.manual import Fight, Move
from undercroft.games.ktane.solver import Solution, solve

__all__ = ["Fight", "Move", "Solution", "solve"]
