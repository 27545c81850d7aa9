"""The character sheet: blank, ready for one class, or a hero's own."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from undercroft.draw.sheets import (
    Block,
    Boxes,
    Column,
    Lines,
    Order,
    Page,
    Row,
    SheetOption,
    Stack,
    Text,
    Ticks,
    Words,
    bold,
    entry,
    italic,
    joined,
    note,
    quiet,
    section,
    table,
    written,
)
from undercroft.draw.sheets.party import foes_in_sight, heroes_to_print
from undercroft.engine.events import added_up
from undercroft.engine.text import listing, times
from undercroft.games.quest import sheet
from undercroft.games.quest.content import Content
from undercroft.games.quest.kit import wording
from undercroft.games.quest.kit.panels import detail_panels
from undercroft.games.quest.printed.marks import OURS, SMALL_PRINT, marked
from undercroft.games.quest.state import STARTING_FATE, Hero, Quest
from undercroft.games.quest.things import DEBILITIES, STATS, Calling, Item, Talent
from undercroft.games.quest.view import hero_panel

_ANY = "any"
_GEAR = Column("Item", 78), Column("Tags, uses and notes", 150), Column("Weight", 26, "centre")
_NUMBERS = ("HP / max", "Armor", "XP / to level", "Load / most", "Coins")


def options(content: Content) -> list[SheetOption]:
    return [
        SheetOption(
            "class",
            "Class",
            {_ANY: "Any: I will write it in"} | {key: each.name for key, each in content.classes.items()},
        )
    ]


def pages(order: Order) -> Iterator[Page]:
    state: Quest | None = order.state
    heroes = heroes_to_print(order, state.heroes.values(), state.party) if state else []
    for hero in heroes:
        yield _filled(order.state, hero, foes_in_sight(order) if hero is heroes[0] else None)
    if not heroes:
        yield _blank(
            order.content, order.content.classes.get(order.options.get("class")), foes_in_sight(order)
        )


def _blank(content: Content, calling: Calling | None, foes: Block | None) -> Page:
    moves: list[Block] = []
    gear: list[Sequence[Words]] = []
    if calling:
        moves += [
            _ticked(content, content.talents[key], key in calling.starting)
            for key in (*calling.starting, *calling.advanced)
        ]
        kit = map(content.items.__getitem__, calling.kit)
        gear = _gear((item, ", ".join(wording.item_marks(item, item.uses, item.ammo))) for item in kit)
    head = [
        written({"Name": "", "Class": marked(calling) if calling else "", "Level": ""}, (5, 3, 1)),
        written({"Look": ""}),
        _stats(content, None),
        _numbers(["", "", "", "", calling.coins if calling else ""], 0),
        note(_making(content, calling)),
    ]
    return _page(head, moves, gear, [], [], foes, "")


def _making(content: Content, calling: Calling | None) -> str:
    shares = f"Share out {listing([f'{each:+}' if each else '0' for each in content.numbers.best_first])}"
    if calling:
        return (
            f"{calling.text} {shares}, best first to {listing([stat.upper() for stat in calling.stats])}. "
            f"Max HP is {calling.hp} + CON{OURS}, and you can carry {calling.load} + STR{OURS}."
        )
    classes = ", ".join(f"{marked(each)} {each.hp} and {each.load}" for each in content.classes.values())
    return f"{shares}. Add CON to your class's HP{OURS}, and STR to its load{OURS}: {classes}."


def _gear(items: Iterable[tuple[Item, str]]) -> list[Sequence[Words]]:
    """Each comes with its marks, of which the weight has a column to itself."""
    return [
        [
            bold(times(marked(item), many)),
            joined([re.sub(r"(^|, )weight -?\d+$", "", marks), quiet(item.text)], ". "),
            item.weight * many,
        ]
        for (item, marks), many in Counter(items).items()
    ]


def _filled(state: Quest, hero: Hero, foes: Block | None) -> Page:
    content, calling = state.content, state.content.classes[hero.calling]
    numbers: list[Words] = [
        f"{hero.hp}/{sheet.max_hp(state, hero)}",
        added_up(sheet.armor_parts(state, hero)),
        f"{hero.xp}/{sheet.xp_to_level(hero)}",
        f"{sheet.load(hero)}/{sheet.capacity(state, hero)}",
        hero.coins,
    ]
    head = [
        written({"Name": bold(hero.name), "Class": marked(calling), "Level": hero.level}, (5, 3, 1)),
        written({"Look": hero.look}),
        _stats(state.content, hero),
        _numbers(numbers, STARTING_FATE - hero.fate),
    ]
    shared = [key for key, each in state.own_moves.items() if each.stat]
    moves: list[Block] = [
        _move(content, state.talent(key)) for key in dict.fromkeys([*hero.talents, *shared])
    ]
    facts = detail_panels(state, hero)[0].facts
    gear = _gear((held.item, str(fact.value)) for held, fact in zip(hero.items.values(), facts, strict=True))
    people: list[Block] = [Text(wording.bond_text(state, hero, bond)) for bond in hero.bonds]
    people += [Text(italic("Follower:"), each) for each in hero.followers]
    conditions = [fact.label for fact in hero_panel(state, hero, True).facts if fact.icon]
    conditions += [f"Potions drunk today: {hero.potions_today}"] * bool(hero.potions_today)
    return _page(head, moves, gear, people, conditions, foes, state.title)


def _page(
    head: Sequence[Block],
    moves: Sequence[Block],
    gear: Sequence[Sequence[Words]],
    people: Sequence[Block],
    conditions: Sequence[str],
    foes: Block | None,
    subject: str,
) -> Page:
    left = [
        section("Moves", *moves, Lines(1 if moves else 12), gap=3),
        section(
            "Conditions",
            *map(Text, conditions),
            Lines(2),
            hint="forward, ongoing, poison, preparation",
        ),
    ]
    right = [
        section("Gear", table(_GEAR, gear, spare=2 if gear else 12, grows=True), gap=0),
        section("Bonds and followers", *people, Lines(2 if people else 4)),
    ]
    return Page([*head, foes, Row([Stack(left, 7), Stack(right, 7)])], subject, SMALL_PRINT, 1.12)


def _stats(content: Content, hero: Hero | None) -> Block:
    """A box has the stat itself, since a debility passes."""
    boxes = Boxes({stat.upper(): f"{hero.stats[stat]:+}" if hero else "" for stat in STATS}, tall=32)
    penalty = content.numbers.debility
    debilities = [
        Row(
            [
                Ticks(1, bool(hero and stat in hero.debilities), side=7),
                note(f"{DEBILITIES[stat]}: {penalty}"),
            ],
            (1, 7),
            1,
        )
        for stat in STATS
    ]
    return Stack([boxes, Row(debilities, gap=3)], 2)


def _numbers(values: Sequence[Words], fate_spent: int) -> Block:
    fate = Stack([note("Fate spent"), Ticks(STARTING_FATE, fate_spent, STARTING_FATE, 10.5)], 3)
    return Row([Boxes(dict(zip(_NUMBERS, values, strict=True)), (5, 2, 3, 3, 3), 32), fate], (5, 1), 6)


def _move(content: Content, talent: Talent, level: str = "") -> Text:
    tags = ", ".join(filter(None, ("spell" * talent.spell, level)))
    return entry(marked(talent), italic(quiet(tags and f"({tags})")), wording.talent_text(content, talent))


def _ticked(content: Content, talent: Talent, known: bool) -> Block:
    return Row(
        [Ticks(1, known, side=7.5), _move(content, talent, f"level {talent.level}" * (not known))], (1, 22), 1
    )
