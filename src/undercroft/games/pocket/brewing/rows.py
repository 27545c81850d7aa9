"""Rows of cells, four to a tier, as a pack with one package."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from msgspec import Struct

from undercroft.engine.errors import quoted, unknown
from undercroft.engine.homebrew.problems import FaultyPack, Problem, refused
from undercroft.engine.homebrew.shape import key_for
from undercroft.engine.packs import Pack, stock_pack
from undercroft.engine.text import count, printable
from undercroft.games.pocket.brewing import cells
from undercroft.games.pocket.brewing.cells import BadCell
from undercroft.games.pocket.brewing.specials import read_specials

T = TypeVar("T")

_GAME = "undercroft.games.pocket"
IN_A_TIER = 4
MOST_TIERS = 10
LONGEST_NAME = 60
LONGEST_CELL = 1000
LONGEST_PACKAGE = 200_000
COLUMNS = ("name", "def", "hp", "range", "move", "att", "damage")
SPECIAL, TOKEN, TIER, BOSS = "special", "token", "tier", "boss"
_NUMBERS = {
    "def": ("defense", "def", 0),
    "hp": ("hp", "hp", 1),
    "range": ("range", "r", 1),
    "move": ("move", "m", 0),
}
"""For each column: its field, its prefix in the booklet, and its least."""
SEVERAL = "&"
"""Between the values for a monster's attacks, as in att `1-3 & 1-3`."""


class Row(Struct, frozen=True):
    place: str  # As in "row 3".
    cells: dict[str, str]

    @property
    def name(self) -> str:
        return self.cells["name"]


def refuse_if_long(text: str, file: str) -> None:
    if len(text) > LONGEST_PACKAGE:
        words = f"It is over {LONGEST_PACKAGE:,} characters, too long for a package: keep only its monsters."
        raise refused(file, words)


def package_of(rows: Sequence[Row], file: str, name: str, notes: list[str]) -> Pack:
    """Each monster's key begins with the package's, so that a Goblin of its own changes no other."""
    if not rows or len(rows) % IN_A_TIER or len(rows) > IN_A_TIER * MOST_TIERS:
        last = f" The last is {quoted(rows[-1].name)}, in {rows[-1].place}." if rows else ""
        raise refused(
            file,
            f"It has {count(len(rows), 'monster')}. A package needs "
            f"{IN_A_TIER} for each tier, the fourth being "
            f"the boss, and has at most {MOST_TIERS} tiers.{last}",
        )
    if key_for(name) in stock_pack(_GAME)["packages"]:
        notes.append(f"The game has a package called {name} already, so this one is My {name}.")
        name = f"My {name}"
    package = key_for(name)
    keys = _keys(package, rows)
    reader = _Reader(rows, keys, notes)
    monsters = {key: reader.monster(row, at) for at, (key, row) in enumerate(zip(keys, rows, strict=True))}
    if reader.problems:
        raise FaultyPack(file, reader.problems)
    tiers = [keys[start : start + IN_A_TIER] for start in range(0, len(keys), IN_A_TIER)]
    tokens = {key: row.cells[TOKEN] for key, row in zip(keys, rows, strict=True) if row.cells.get(TOKEN)}
    look = {"look": {"tokens": tokens}} if tokens else {}
    return {"packages": {package: {"name": name, "tiers": tiers}}, "monsters": monsters, **look}


def _keys(package: str, rows: Sequence[Row]) -> list[str]:
    keys: list[str] = []
    for number, row in enumerate(rows, 1):
        key = f"{package[:30]}-{key_for(row.name)}".rstrip("-")
        keys.append(
            f"{key}-{number}" if key in keys or key in _stock_monsters() or not key_for(row.name) else key
        )
    return keys


def _stock_monsters() -> dict[str, Any]:
    monsters: dict[str, Any] = stock_pack(_GAME)["monsters"]
    return monsters


class _Reader:
    def __init__(self, rows: Sequence[Row], keys: Sequence[str], notes: list[str]) -> None:
        stock = _stock_monsters()
        self.summonable = {key: key for key in stock} | {
            key_for(each["name"]): key for key, each in stock.items()
        }
        self.own = [(key_for(row.name), key) for row, key in zip(rows, keys, strict=True)]
        self.notes, self.problems = notes, list[Problem]()

    def monster(self, row: Row, at: int) -> dict[str, Any]:
        tier, boss = at // IN_A_TIER, at % IN_A_TIER == IN_A_TIER - 1

        def read(column: str, reader: Callable[[str], T]) -> T | None:
            try:
                if len(cell := row.cells.get(column, "")) > LONGEST_CELL:
                    raise BadCell(f"A cell takes up to {LONGEST_CELL:,} characters: shorten it.")
                return reader(cell)
            except BadCell as error:
                named = f" ({printable(row.name)[:30]})" * bool(row.name)
                self.problems.append(Problem(row.place + named, column, str(error)))
                return None

        read(TIER, partial(_agrees_on_tier, tier + 1))
        read(BOSS, partial(_agrees_on_boss, boss))
        monster: dict[str, Any] = {"name": read("name", _name)}
        for column, (field, prefix, least) in _NUMBERS.items():
            monster[field] = read(column, lambda cell: cells.whole_number(cell, prefix, least))  # noqa: B023
        faces = read("att", lambda cell: [self._att(row, each) for each in _several(cell)]) or []
        damages = read("damage", lambda cell: _damages(cell, len(faces))) or []
        monster["attacks"] = [
            {"att": att, "damage": damage} for att, damage in zip(faces, damages, strict=False)
        ]
        return (
            monster
            | (read(SPECIAL, lambda cell: read_specials(cell, partial(self._summoned, tier))) or {})
            | ({"boss": True} if boss else {})
        )

    def _att(self, row: Row, cell: str) -> int:
        highest, was_a_date = cells.att(cell)
        if was_a_date:
            self.notes.append(
                f"In {row.place}, a spreadsheet had made a date of att: "
                f"{quoted(cell)} is read as 1-{highest}."
            )
        return highest

    def _summoned(self, tier: int, name: str) -> str:
        """Of several with that name, the one in the summoner's own tier."""
        known = self.summonable | dict(self.own) | dict(self.own[IN_A_TIER * tier :][:IN_A_TIER])
        if key_for(name) not in known:
            raise BadCell(unknown("monster to summon", name.strip(), reversed(known)))
        return known[key_for(name)]


def _agrees_on_tier(tier: int, cell: str) -> None:
    if cell and cells.whole_number(cell, "tier", 1) != tier:
        raise BadCell(f"By its place it is in tier {tier}: sort the rows by tier, each with its boss fourth.")


def _agrees_on_boss(is_fourth: bool, cell: str) -> None:
    if cell and not is_fourth:
        raise BadCell("A tier's boss comes fourth: move it there.")


def _name(cell: str) -> str:
    if not 1 <= len(cell) <= LONGEST_NAME or printable(cell) != cell:
        raise BadCell(f"Give the monster a name, of up to {LONGEST_NAME} characters of plain text.")
    return cell


def _several(cell: str) -> list[str]:
    return [part.strip() for part in cell.split(SEVERAL)]


def _damages(cell: str, attacks: int) -> list[int]:
    damages = [cells.whole_number(each, "d", 0) for each in _several(cell)]
    if attacks and len(damages) != attacks:
        raise BadCell(
            f"There are {count(attacks, 'attack')} in att: give each its damage, with {SEVERAL} between."
        )
    return damages
