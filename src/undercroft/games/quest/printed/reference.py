"""The common moves on one page, and the market on another."""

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
    italic,
    joined,
    quiet,
    section,
    table,
)
from undercroft.engine.text import capital
from undercroft.games.quest.content import Content, MoveText
from undercroft.games.quest.kit import wording
from undercroft.games.quest.kit.reference import TAGS, topics
from undercroft.games.quest.printed.marks import SMALL_PRINT, marked
from undercroft.games.quest.things import Item

_ROLL = "Roll 2d6 and add the move's stat. 10+ is strong, and 7-9 mixed. On 6- the Guide makes trouble"
_SELF_CONTAINED = ("volley", "last-breath")
"""These moves' options only repeat their text."""


def pages(order: Order) -> Iterator[Page]:
    content: Content = order.content
    reworded = order.state.house_rules if order.state else {}
    moves: dict[str, list[Block]] = {}
    for key, move in content.moves.items():
        words = joined([italic("At this table:"), reworded[key]]) if key in reworded else _move(key, move)
        moves.setdefault(move.section, []).append(entry(move.name + "." * move.name[-1].isalnum(), words))
    terms = [entry(f"{each.title}.", each.text) for each in topics(content) if each.section == "The sheet"]
    terms += [
        entry(f"{wording.named(content, key)}.", italic("At this table:"), words)
        for key, words in reworded.items()
        if key not in content.moves
    ]
    sections = [section(title, *each, gap=2.5) for title, each in (moves | {"On the sheet": terms}).items()]
    marks_xp = order.state is None or order.state.setup.miss_xp
    roll = Text(bold(_ROLL + ", and you mark XP" * marks_xp + "."))
    yield Page([roll, Columns(sections, 3, 6)], largest=1.08)


def _move(key: str, move: MoveText) -> Words:
    lists = [
        italic(
            f"{capital(kind)}: " * (len(move.options) > 1)
            + " · ".join(_option(kind, *each) for each in options.items())
        )
        for kind, options in move.options.items()
        if key not in _SELF_CONTAINED
    ]
    return joined([move.text, *map(quiet, lists)], "\n")


def _option(kind: str, name: str, words: str) -> str:
    return f"{name.upper()} " * (kind == "how") + words.removesuffix(".")


def market(order: Order) -> Iterator[Page]:
    content: Content = order.content
    kinds: dict[str, list[list[Words]]] = {}
    for item in content.items.values():
        if item.price or item.kind == "service":
            kinds.setdefault(item.kind, []).append(_for_sale(item))
    columns = Column("", 215), Column("Coins", 36, "right")
    sections = [section(capital(kind), table(columns, rows), gap=0) for kind, rows in kinds.items()]
    tags = section("Tags", *(entry(f"{wording.titled(tag)}.", text) for tag, text in TAGS.items()), gap=1)
    yield Page([Columns([*sections, tags], gap=6)], small_print=SMALL_PRINT)


def _for_sale(item: Item) -> list[Words]:
    marks = ", ".join(wording.item_marks(item, item.uses, item.ammo))
    return [
        joined([bold(marked(item)), marks and f"{marks}.", quiet(item.text)]),
        f"{item.price or '-'}" + "-CHA" * item.less_charisma,
    ]
