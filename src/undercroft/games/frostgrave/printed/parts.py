"""What both sheets print in the same way."""

from undercroft.draw.sheets import Column
from undercroft.games.frostgrave.campaign.words import STATS, stat_value
from undercroft.games.frostgrave.content import Profile, Spell, Stats

OURS = "*"
SMALL_PRINT = f"{OURS} A house value: ours, and not the game's authors'.\n"
STAT_COLUMNS = tuple(Column(stat[0].upper(), 17, "centre") for stat in STATS)
STAT_KEY = ", ".join(stat.capitalize() for stat in STATS)


def marked(entry: Profile | Spell) -> str:
    return entry.name + OURS * entry.house


def stat_cells(stats: Stats) -> list[str]:
    return [stat_value(stat, getattr(stats, stat)) for stat in STATS]


def with_house_marks(kit: str) -> str:
    """Trap Bonus comes last in a figure's kit, and no profile marks it."""
    return kit + OURS * ("Trap Bonus" in kit)
