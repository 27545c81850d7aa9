"""The abilities that the player uses, a module for each profession. Importing this declares them all.

The rest are in `passives`, `reactions`, `stealth` and `locks`.
"""

from undercroft.games.pocket.abilities import barbarian, cleric, monk, ranger, thief, warrior, wizard

__all__ = ["barbarian", "cleric", "monk", "ranger", "thief", "warrior", "wizard"]
