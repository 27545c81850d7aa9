"""What both sheets print in the same way."""

from undercroft.draw.sheets import Column, Words, italic, joined
from undercroft.games.frostgrave.campaign.wording import STATS, stat_value
from undercroft.games.frostgrave.content import Profile, Spell, Stats

OURS = "*"
SMALL_PRINT = (
    f"{OURS} A house value: ours, and not the game's authors'. The other numbers "
    "are from players' references, not from the book.\n"
)
STAT_COLUMNS = tuple(Column(stat[0].upper(), 17, "centre") for stat in STATS)
_ANY_DISTANCE = 99
_AIMS = {
    "self": "Self",
    "touch": "Touch",
    "friend": "A friend",
    "enemy": "An enemy",
    "square": "A point",
    "line": "A line",
    "treasure": "A treasure",
}
STAT_KEY = ", ".join(stat.capitalize() for stat in STATS)


def marked(entry: Profile | Spell) -> str:
    return entry.name + OURS * entry.house


def effect(spell: Spell) -> Words:
    """With what it is cast at, which a spell's own text leaves to the program."""
    near = f' within {spell.reach:g}"' * (spell.reach < _ANY_DISTANCE)
    return joined([italic(f"{_AIMS[spell.aim]}{near}:" if spell.aim in _AIMS else ""), spell.text])


def stat_cells(stats: Stats) -> list[str]:
    return [stat_value(stat, getattr(stats, stat)) for stat in STATS]


def with_house_marks(kit: str) -> str:
    """Trap Bonus comes last in a figure's kit, and no profile marks it."""
    return kit + OURS * ("Trap Bonus" in kit)
