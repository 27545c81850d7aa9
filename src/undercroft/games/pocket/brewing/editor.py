"""The form for a monster package. Its cells are read as a spreadsheet's are."""

from typing import Any

import msgspec

from undercroft.engine.homebrew.brewer import Given
from undercroft.engine.packs import Pack
from undercroft.games.pocket.brewing.cells import cleaned
from undercroft.games.pocket.brewing.rows import (
    COLUMNS,
    IN_A_TIER,
    LONGEST_CELL,
    MOST_TIERS,
    SEVERAL,
    SPECIAL,
    TOKEN,
    Row,
    package_of,
)
from undercroft.games.pocket.brewing.specials import EXAMPLES, read_specials, written
from undercroft.games.pocket.content import Content, Special
from undercroft.games.pocket.reference import FLAG_WORDS
from undercroft.games.pocket.specials import special_in_words

FILE = "The package"
_FIELDS = (*COLUMNS, SPECIAL, TOKEN)


def shown(content: Content, given: Given) -> dict[str, Any]:
    """`monsters` names a package to copy. Otherwise the cells are those last sent."""
    start = given.get("monsters", "") if "name" not in given or given.get("do") == "load" else None
    if start is None:
        name, rows = given["name"], [row.cells for row in _rows(given)]
    else:
        package = content.packages.get(start)
        name = package.name if package and given.get("own") else "My monsters"
        tiers = package.tiers if package else next(iter(content.packages.values())).tiers[:1]
        rows = [_cells(content, key) for lineup in tiers[:MOST_TIERS] for key in lineup]
    if given.get("do") == "more" and len(rows) < IN_A_TIER * MOST_TIERS:
        rows += rows[-IN_A_TIER:]
    elif given.get("do") == "fewer" and len(rows) > IN_A_TIER:
        rows = rows[:-IN_A_TIER]
    first, second, third = content.dungeon.bands
    boss = content.dungeon.boss_room
    return {
        "name": name,
        "tiers": [rows[at : at + IN_A_TIER] for at in range(0, len(rows), IN_A_TIER)],
        "places": [
            *(
                f"Rooms {low} to {high - 1}"
                for low, high in ((first, second), (second, third), (third, boss))
            ),
            "The boss",
        ],
        "packages": {key: each.name for key, each in content.packages.items()},
        "tokens": sorted(set(content.look.tokens.values())),
        "examples": EXAMPLES,
        "meanings": [_meaning(content, example) for example in EXAMPLES.values()],
    }


def read(given: Given) -> Pack:
    return package_of(_rows(given), FILE, _cell(given, "name"), [])


def _meaning(content: Content, example: str) -> str:
    fields = read_specials(example, str.strip)
    if "specials" not in fields:
        return FLAG_WORDS[example]
    return special_in_words(content, msgspec.convert(fields["specials"][0], Special))


def _rows(given: Given) -> list[Row]:
    return [
        Row(
            f"Tier {at // IN_A_TIER + 1}, monster {at % IN_A_TIER + 1}",
            {field: _cell(given, f"{field}-{at}") for field in _FIELDS},
        )
        for at in range(IN_A_TIER * MOST_TIERS)
        if f"name-{at - at % IN_A_TIER}" in given or at < IN_A_TIER
    ]


def _cell(given: Given, name: str) -> str:
    """One that is too long is left as it is, to be refused."""
    cell = given.get(name, "")
    return cell if len(cell) > LONGEST_CELL else cleaned(cell)


def _cells(content: Content, key: str) -> dict[str, str]:
    kind, between = content.monsters[key], f" {SEVERAL} "
    faces = between.join(f"1-{each.att}" if each.att > 1 else "1" for each in kind.attacks)
    damages = between.join(str(each.damage) for each in kind.attacks)
    values = kind.name, kind.defense, kind.hp, kind.range, kind.move, faces, damages, written(content, kind)
    return dict(zip(_FIELDS, map(str, (*values, content.look.tokens.get(key, "beast"))), strict=True))
