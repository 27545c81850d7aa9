"""A Frostgrave warband on paper."""

from undercroft.draw.sheets import Sheet
from undercroft.games.frostgrave.printed import muster, roster

SHEETS = {
    "roster": Sheet(
        "Warband Roster",
        "The wizard, the soldiers, their Health and gear, and the spells.",
        roster.pages,
        roster.options,
    ),
    "muster": Sheet(
        "Muster Sheet",
        "Soldiers for hire, the schools and their spells, and what follows a game.",
        muster.pages,
        usual=lambda order: order.game is None,
    ),
    "spells": Sheet(
        "Spell List", "What every spell does.", muster.spell_list, usual=lambda order: order.game is None
    ),
}
