"""The Adventure Sheet: one dungeon on one page."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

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
    Ticks,
    Words,
    bold,
    entry,
    note,
    section,
    table,
    written,
)
from undercroft.engine.text import capital, counted
from undercroft.games.pocket.content import SLOTS, Content
from undercroft.games.pocket.heroes import LAST_TIER
from undercroft.games.pocket.inventory import item_name
from undercroft.games.pocket.printed.bestiary import bestiary
from undercroft.games.pocket.printed.grid import LEGEND, Grid
from undercroft.games.pocket.printed.standing import standing
from undercroft.games.pocket.printed.wording import SMALL_PRINT, marks, under_way
from undercroft.games.pocket.specials import horde_size
from undercroft.games.pocket.state import Item, Pocket
from undercroft.games.pocket.stats import stats

_NO_PACKAGE = "none"
_SPARE_BOXES = 10


def options(content: Content) -> list[SheetOption]:
    packages = {key: package.name for key, package in content.packages.items()}
    packages.setdefault(_NO_PACKAGE, "None: I will write them in")
    return [SheetOption("monsters", "Monsters", packages), SheetOption("tier", "Tier", most=LAST_TIER)]


def pages(order: Order) -> Iterator[Page]:
    content: Content = order.content
    state = under_way(order)
    if order.state:
        package, tier = order.state.package, order.state.tier
    else:
        package, tier = order.options["monsters"], int(order.options["tier"])
    tier += _in_camp(state)
    known = package in content.packages
    extended = marks(content.extension.marked) * (known and bool(content.tiers_beyond(package, tier)))
    blocks = [
        Row([_hero(state), _room_tables(content)], (235, 305)),
        bestiary(content, package if known else None, tier),
        _map(content, state),
        standing(order.game) if order.game and state else None,
        _tallies(content, state, package if known else None, tier),
        Row([_gear(state), _pack(state)], (2, 5)) if state else Row([_gear(None), _pack(None), _fight()]),
    ]
    yield Page(
        blocks, f"{content.packages[package].name}, tier {tier}{extended}" if known else "", SMALL_PRINT
    )


def _in_camp(state: Pocket | None) -> bool:
    """The sheet is then a fresh one, for the next dungeon."""
    return state is not None and state.phase == "camp" and not state.outcome


def _hero(state: Pocket | None) -> Block:
    names: Sequence[Words] = ("",) * 3
    fixed: Sequence[Words] = ("",) * 5
    changing: Sequence[Words] = ("",) * 5
    pools, lasting = ("HP / max", "AP / max"), None
    if state:
        hero, now = state.hero, stats(state)
        names = bold(hero.name), state.content.races[hero.race].name, state.profession.name
        fixed = now.strength, now.agility, now.willpower, now.movement, now.armor
        changing = f"{hero.hp}/{now.max_hp}", f"{hero.ap}/{now.max_ap}", hero.fudge, hero.rating, hero.gold
        own = hero.strength, hero.agility, hero.willpower, hero.max_hp
        if own != (now.strength, now.agility, now.willpower, now.max_hp):
            lasting = note("Without gear and effects: Str {}, Agi {}, Will {}, Max HP {}.".format(*own))
    return section(
        "Hero",
        written({"Name": names[0]}),
        written({"Race": names[1], "Profession": names[2]}),
        Boxes(dict(zip(("Strength", "Agility", "Willpower", "Movement", "Armor"), fixed, strict=True))),
        Boxes(dict(zip((*pools, "Fudge", "Bonus", "Gold"), changing, strict=True)), (9, 9, 4, 4, 4), 32),
        lasting or note("Max AP: twice Willpower. Movement: half Agility, rounded up, at least 1."),
        gap=2.5,
    )


def _room_tables(content: Content) -> Block:
    tables = content.tables
    rolled: list[tuple[str, float, Sequence[Words]]] = [
        ("Size", 20, tables.size),
        ("Exits", 20, tables.doors),
        ("Monsters", 33, tables.monsters),
        ("Chests", 32, [capital(str(row)) for row in tables.chests]),
        ("Locks", 39, [capital(row) for row in tables.locks]),
        ("Special room", 65, [content.special_rooms[key].name for key in tables.special]),
        ("Treasure", 63, [content.treasure[key].name for key in tables.treasure]),
    ]
    columns = [Column(f"{title}\nd{len(rows)}", share, "centre") for title, share, rows in rolled]
    faces = enumerate(zip_longest(*(rows for _, _, rows in rolled), fillvalue=""), 1)
    return section(
        "A new room",
        table([Column("Roll", 15, "centre"), *columns], [[bold(face), *row] for face, row in faces]),
        note("Locks: each chest, and each exit but the first. Loot: a d6 no higher than the number slain."),
        gap=1,
    )


def _map(content: Content, state: Pocket | None) -> Block:
    rules = content.dungeon
    drawn = state if state and state.rooms and not _in_camp(state) else None
    width, height = (drawn.plan.width, drawn.plan.height) if drawn else (rules.width, rules.height)
    size = f"{width} x {height} squares{marks(rules.marked, 'width', 'height')}."
    hit = "You hit if d6 + attribute + H reaches Def. Armor comes off each round's total once."
    trap = f"A trap costs {rules.trap_damage} HP{marks(rules.marked, 'trap_damage')}."
    return Stack([Grid(width, height, drawn), note(size, hit, trap), note(LEGEND) if drawn else None])


def _likely_kills(content: Content, package: str | None, tier: int) -> int:
    rows, rooms = content.tables.monsters, content.dungeon.boss_room
    kinds = [content.monsters[key] for key in content.lineup(package, tier)[:3]] if package else []
    sizes = [horde_size(kind, row) for kind in kinds for row in rows] or rows
    return rooms * sum(sizes) // len(sizes)


def _tallies(content: Content, state: Pocket | None, package: str | None, tier: int) -> Block:
    growth, last = content.growth, content.dungeon.boss_room
    explored, kills = (state.explored, state.kills) if state and not _in_camp(state) else (0, 0)
    extra = content.races[state.hero.race].kills_per_extra_fudge if state else 0
    fudge = f"+1 Fudge Point per {growth.kills_per_fudge}" + f", and 1 more per {extra}" * bool(extra)
    rooms = Ticks(max(last, explored), explored, growth.rooms_per_rating)
    boxes = max(kills, _likely_kills(content, package, tier)) + _SPARE_BOXES
    slain = Ticks(boxes, kills, growth.kills_per_fudge, fills=True)
    rating = f"+1 Bonus Rating per {growth.rooms_per_rating}"
    return Row(
        [
            section("Rooms" + f": {explored}" * bool(state), rooms, hint=rating),
            section("Monsters slain" + f": {kills}" * bool(state), slain, hint=fudge),
        ],
        (137, 400),
    )


def _item(content: Content, item: Item) -> str:
    spent = f" [{item.rating}]" * bool(item.rating)
    # What is marked of a spell is its limit, which only the Spell Book gives.
    marked = content.items[item.kind].marked if item.kind in content.items else {}
    return item_name(content, item) + marks(marked) + spent


def _gear(state: Pocket | None) -> Block:
    if state is None:
        lines = [written({label: ""}) for label in ("Weapon", "Armor", "Shield", "Spells in mind")]
        return section("Equipped", *lines, Lines(0), gap=0)
    hero, content, attack = state.hero, state.content, stats(state).attack
    worn = [
        entry(f"{capital(slot)}:", _item(content, item)) for slot in SLOTS if (item := getattr(hero, slot))
    ]
    if attack:
        twice = ", twice" * attack.paired
        worn.append(
            entry("Attack:", f"d6{attack.bonus:+}, range {attack.range}, {attack.damage} damage{twice}")
        )
    for label, in_mind in (("In mind:", True), ("Also known:", False)):
        if spells := [spell for spell in hero.book if (spell.kind in hero.memorized) == in_mind]:
            costed = (f"{_item(content, spell)} {content.spells[spell.kind].ap} AP" for spell in spells)
            worn.append(entry(label, "; ".join(costed)))
    return section("Equipped", *worn, Lines(0), gap=1)


def _pack(state: Pocket | None) -> Block:
    if state is None:
        return section("Pack", Lines(4), gap=0)
    content, kinds = state.content, []
    for label, is_gear in (("To use:", False), ("Spare gear:", True)):
        items = [item for item in state.hero.pack if (content.items[item.kind].type in SLOTS) == is_gear]
        names = sorted(_item(content, item) for item in items)
        if names:
            kinds.append(entry(label, counted(names, "; ")))
    rated = any(item.rating for item in (*state.hero.pack, *state.hero.worn(), *state.hero.book))
    return section("Pack", *kinds, Lines(1), hint="[Bonus Rating spent on it]" * rated, gap=1)


def _fight() -> Block:
    return section("This fight", Lines(4), hint="HP and effects", gap=0)
