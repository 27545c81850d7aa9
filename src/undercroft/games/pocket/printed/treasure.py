"""The Treasure Sheet: every table of things to find, what each does, and what it sells for."""

from collections.abc import Iterator

from undercroft.draw.sheets import (
    Block,
    Column,
    Columns,
    Order,
    Page,
    Text,
    Words,
    bold,
    entry,
    joined,
    section,
    table,
)
from undercroft.engine.text import by_faces, capital, count, listing
from undercroft.games.pocket.camp import price
from undercroft.games.pocket.content import SLOTS, Content
from undercroft.games.pocket.inventory import changes_in_words, item_numbers
from undercroft.games.pocket.printed.wording import SMALL_PRINT, marks
from undercroft.games.pocket.state import Item


def pages(order: Order) -> Iterator[Page]:
    content: Content = order.content
    types = content.tables.treasure
    faces = list(by_faces(types))
    tables = [
        _table(content, key, listing([span for span, each in faces if each == key], "or"))
        for key in content.treasure
    ]
    how = Text(
        f"For each chest, and for loot, roll a d{len(types)} for the type:",
        joined((joined([bold(span), content.treasure[key].name]) for span, key in faces), ", "),
    )
    rest = [_unlisted(content), _rating(content), _between(content)]
    yield Page(
        [how, Columns([_special_rooms(content), *tables, *rest], gap=7)],
        small_print=SMALL_PRINT,
        largest=1.08,
    )


def _table(content: Content, key: str, found_on: str) -> Block:
    treasure = content.treasure[key]
    rows = [[bold(span), *_item(content, item)] for span, item in by_faces(treasure.items)]
    columns = Column(f"d{len(treasure.items)}", 17, "centre"), Column("", 225), Column("Sells", 18, "centre")
    return section(treasure.name, table(columns, rows), hint=f"type {found_on}" * bool(found_on), gap=0)


def _unlisted(content: Content) -> Block | None:
    """Homebrew may give a new hero something that no table holds."""
    listed = {item for treasure in content.treasure.values() for item in treasure.items}
    rows = [_item(content, key) for key in content.items if key not in listed]
    return (
        section("On no table", table((Column("", 242), Column("Sells", 18, "centre")), rows))
        if rows
        else None
    )


def _item(content: Content, key: str) -> list[Words]:
    kind, numbers = content.items[key], []
    if kind.type in SLOTS:
        numbers.append(item_numbers(content, Item(key)).removesuffix(" x2"))
        numbers += [count(kind.hands, "hand"), capital(kind.skill)] * (kind.type == "weapon")
        numbers += [f"needs Str {kind.strength}"] * bool(kind.strength)
    paired = "Two rolls: if both hit, each does +1 D." * kind.paired
    words: list[Words] = [
        bold(kind.name + marks(kind.marked)),
        ", ".join(numbers) + "." * bool(numbers),
        paired,
    ]
    return [joined([*words, kind.fill(kind.text or kind.brief)]), price(content, Item(key))]


def _special_rooms(content: Content) -> Block:
    rows = [
        [
            bold(span),
            joined([bold(room.name), capital(room.brief) + f", {room.uses} times" * (room.uses > 1) + "."]),
        ]
        for span, key in by_faces(content.tables.special)
        for room in [content.special_rooms[key]]
    ]
    columns = Column(f"d{len(content.tables.special)}", 17, "centre"), Column("", 247)
    return section(
        "Special rooms", table(columns, rows), hint="after the fight; roll again for a repeat", gap=0
    )


def _rating(content: Content) -> Block:
    growth = content.growth
    aspects = ", ".join(f"{each.name} ({changes_in_words(each.gives)})" for each in content.aspects.values())
    return section(
        "Bonus Rating",
        entry("Weapon:", "1 point for +1 D or +1 H."),
        entry("Combat spell:", "1 point for +1 R, +1 D or +1 H."),
        entry(
            "Armor or shield:",
            f"{growth.rating_per_armor} points for +1 A, or {growth.rating_per_aspect} "
            "for an aspect that the item lacks:",
            f"{aspects}.",
        ),
        hint="each new find gets that many points",
    )


def _between(content: Content) -> Block:
    prices, supplies, items = content.prices, content.supplies, content.items
    either = listing([items[key].name for key in supplies.per_tier], "or")
    return section(
        "Between dungeons",
        entry(
            "Selling:",
            f"to the gold above add 1 for each added D or H, {prices.per_armor} for each added A and "
            f"{prices.per_aspect} for each aspect.",
        ),
        entry(
            "Upgrades:", f"{prices.upgrade} gold a point, until the item has as many as your Bonus Rating."
        ),
        entry(
            "Supplies:",
            f"one {items[supplies.always].name}, and for each tier of the new dungeon one {either}.",
        ),
    )
