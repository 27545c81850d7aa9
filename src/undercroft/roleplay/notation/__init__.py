"""Typed dice: reading them, rolling them, and their exact odds."""

from undercroft.roleplay.notation.chances import distribution
from undercroft.roleplay.notation.expression import Expression, Fall
from undercroft.roleplay.notation.reading import BadDice, parse

__all__ = ["BadDice", "Expression", "Fall", "distribution", "parse"]
