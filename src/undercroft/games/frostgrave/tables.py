"""Rolling on the packs' d20 tables. Companion mode and the skirmish both use these."""

from collections.abc import Callable, Sequence

from undercroft.engine.events import Rolled
from undercroft.engine.table import Table
from undercroft.engine.text import counted
from undercroft.games.frostgrave.content import Content


def _in_words(result: str) -> str:
    return result.replace("-", " ")


def roll_on(
    table: Table,
    content: Content,
    name: str,
    what: str,
    stream: str = "dungeon",
    words: Callable[[str], str] = _in_words,
) -> str:
    face = table.roll(20, what, stream)
    result = content.tables[name].faces[face - 1]
    if table.listening:
        table.tell(Rolled(what, 20, face, face, words(result)))
    return result


def roll_encounter(table: Table, content: Content, level: int | None = None) -> list[str]:
    """The kind of each creature."""
    column = level or roll_on(table, content, "encounter-level", "Encounter level", "creatures")
    result = roll_on(
        table,
        content,
        f"encounter-{column}",
        "Encounter",
        "creatures",
        lambda row: creatures_in_words(content, kinds_in(row)),
    )
    return kinds_in(result)


def roll_court(table: Table, content: Content) -> list[str]:
    """A Throne room's gnolls. The first sits on the throne."""
    rows = [roll_on(table, content, "gnolls", "Gnoll", "creatures") for _ in range(content.court.guards)]
    return [content.court.ruler, *rows]


def roll_trap(table: Table, content: Content) -> str:
    return roll_on(table, content, "trap", "Trap", "traps", lambda key: content.traps[key].name)


def kinds_in(row: str) -> list[str]:
    """A row is a creature's key, with a number before it if there are several."""
    number, _, kind = row.rpartition(" ")
    return [kind] * int(number or 1)


def creatures_in_words(content: Content, kinds: Sequence[str]) -> str:
    return counted(content.creatures[kind].name for kind in kinds)
