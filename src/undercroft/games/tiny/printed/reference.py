"""The rules on one page, and all that an adventurer is made from on another."""

from collections.abc import Iterable, Iterator

from undercroft.draw.sheets import (
    Block,
    Column,
    Columns,
    Order,
    Page,
    Words,
    bold,
    entry,
    italic,
    quiet,
    section,
    table,
)
from undercroft.engine.text import percent
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.printed.marks import MARKS, SMALL_PRINT, marked
from undercroft.games.tiny.reference import item_text
from undercroft.games.tiny.state import Pool, Tiny
from undercroft.games.tiny.things import GROUPS, Entry

_FOR_THE_SCREEN = ("standing-answers", "difficulty", "the-delve")
_SWITCHES = {
    "heavy_once": "A heavy weapon attacks once a turn.",
    "two_dice_crits": "A lone die makes no critical hit or miss.",
    "prestige": "Prestige traits may be learned.",
}


def pages(order: Order) -> Iterator[Page]:
    content: Content = order.content
    rules = [each for key, each in content.rules.items() if key not in _FOR_THE_SCREEN]
    sections = [
        section("The rules", *_entries(rules), gap=3),
        _switches(order.state),
        _odds(),
        section("Conditions", *_entries(content.conditions.values()), gap=1),
        _threats(content),
    ]
    yield Page([Columns(sections, gap=7)], small_print=SMALL_PRINT, largest=1.2)


def _entries(entries: Iterable[Entry]) -> list[Block]:
    return [entry(f"{marked(each)}:", each.text) for each in entries]


def _switches(state: Tiny | None) -> Block | None:
    on = [words for name, words in _SWITCHES.items() if state and getattr(state.setup, name)]
    return section("At this table", entry("", *on)) if on else None


def _odds() -> Block:
    pools = {"Disadvantage": 1, "Standard": 2, "Advantage": 3}
    columns = (
        Column("Test", 3),
        *(Column(title, 2, "centre") for title in ("Dice", "On 5 or 6", "Focused, on 4+")),
    )
    rows: list[list[Words]] = [
        [bold(name), dice, *(percent(Pool(dice, needs).chance) for needs in (5, 4))]
        for name, dice in pools.items()
    ]
    return section("The odds", table(columns, rows), gap=0)


def _threats(content: Content) -> Block:
    levels = sorted(content.threats.values(), key=lambda each: each.least)
    spans = [f"{each.least}" + f"-{each.most}" * (each.most > each.least) for each in levels[:-1]]
    columns = [Column("", 1), *(Column(marked(each), 2, "centre") for each in levels)]
    return section("Threat levels", table(columns, [[bold("HP"), *spans, f"{levels[-1].least}+"]]), gap=0)


def choices(order: Order) -> Iterator[Page]:
    content: Content = order.content
    heritages = [
        entry(marked(each), f"{each.hp} HP.", italic(f"{trait.name}:"), trait.text)
        for each in content.heritages.values()
        for trait in [content.traits[each.trait]]
    ]

    def traits(title: str, kind: str) -> Block | None:
        found = _entries(each for each in content.traits.values() if each.kind == kind)
        return section(title, *found, gap=1.5) if found else None

    for_sale = [each for each in content.items.values() if each.price]
    weapons = [
        entry(
            f"{name}:",
            ", ".join(
                f"{marked(each)} ({each.price})"
                for each in for_sale
                if each.kind == "weapon" and each.group == group
            ),
        )
        for group, name in GROUPS.items()
    ]
    gear = [
        entry(marked(each), quiet(f"({each.price})"), item_text(each))
        for each in for_sale
        if each.kind != "weapon"
    ]
    sections = [
        section("Heritages", *heritages, gap=1.5),
        traits("Traits", "chosen"),
        traits("Prestige traits", "prestige"),
        section("For sale", *weapons, *gear, hint=f"prices{MARKS['ours']} in gold", gap=1.5),
    ]
    yield Page([Columns(sections, gap=7)], small_print=SMALL_PRINT, largest=1.16)
