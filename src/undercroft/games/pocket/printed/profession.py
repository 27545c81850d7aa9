"""The Profession Sheet: how to make a hero, and what each profession can use and do."""

from collections.abc import Iterator

from undercroft.draw.sheets import (
    Block,
    Column,
    Columns,
    Lines,
    Order,
    Page,
    Row,
    SheetOption,
    Text,
    Words,
    bold,
    entry,
    italic,
    quiet,
    section,
    table,
)
from undercroft.engine.text import capital, count, listing, times
from undercroft.games.pocket.content import ATTRIBUTES, Content, Profession
from undercroft.games.pocket.creation import race_in_words
from undercroft.games.pocket.inventory import item_name
from undercroft.games.pocket.printed.wording import OURS, SMALL_PRINT, marks, under_way
from undercroft.games.pocket.state import Item, Setup

_ALL = "all"


def options(content: Content) -> list[SheetOption]:
    professions = {key: each.name for key, each in content.professions.items()}
    return [SheetOption("profession", "Profession", {_ALL: "All of them"} | professions)]


def pages(order: Order) -> Iterator[Page]:
    content: Content = order.content
    state = under_way(order)
    key = state.hero.profession if state else order.options.get("profession", _ALL)
    if key not in content.professions:
        each = [_in_brief(content, key) for key in content.professions]
        yield Page(
            [Columns([_making(content), _races(content), *each], gap=7)], "All professions", SMALL_PRINT
        )
        return
    profession = content.professions[key]
    columns = Column("Ability", 100), Column("AP", 22, "centre"), Column("What it does", 400)
    abilities = [
        [bold(each.name + marks(each.marked)), each.ap or "-", each.fill(each.text)]
        for each in map(content.abilities.__getitem__, profession.abilities)
    ]
    blocks = [
        section(profession.name, *_training(content, key), hint=profession.text),
        section(
            "Abilities",
            table(columns, abilities),
            hint="Each once a round. None is your action unless it says so.",
            gap=0,
        ),
        Row([_making(content), _races(content)]),
        section("Notes", Lines(0)),
    ]
    yield Page(
        blocks, f"{state.hero.name}, {profession.name}" if state else profession.name, SMALL_PRINT, 1.28
    )


def _in_brief(content: Content, key: str) -> Block:
    profession = content.professions[key]
    abilities = [
        entry(each.name + marks(each.marked), quiet(f"{each.ap} AP" * bool(each.ap)), each.fill(each.text))
        for each in map(content.abilities.__getitem__, profession.abilities)
    ]
    return section(profession.name, *_training(content, key), *abilities, hint=profession.text)


def _training(content: Content, key: str) -> list[Block]:
    profession = content.professions[key]

    def usable(sort: str) -> str:
        kinds = [item for item, kind in content.items.items() if kind.type == sort]
        names = [content.items[item].name for item in kinds if item in content.usable_by[key]]
        return "any" if len(names) == len(kinds) else ", ".join(names) or "none"

    facts = {
        ("Max HP", "hp"): f"{profession.hp} + the better of two d6",
        ("Weapons", "weapons"): usable("weapon"),
        ("Armor", "armor"): usable("armor"),
        ("Shields", "shields"): usable("shield"),
        ("Scrolls", "scrolls"): "yes" if profession.scrolls else "no",
        ("Spells in mind", "spells"): str(profession.spell_slots or "none"),
    }
    unplaced = {name: basis for name, basis in profession.marked.items() if name not in [f for _, f in facts]}
    words = [
        part
        for (label, field), value in facts.items()
        for part in (italic(f"{label}:"), f"{value}{marks(profession.marked, field)}.")
    ]
    return [Text(*words, marks(unplaced)), Text(italic(f"Ready-made{OURS}:"), _ready(content, profession))]


def _ready(content: Content, profession: Profession) -> str:
    ready = profession.ready
    points = ", ".join(f"{capital(name)} {each}" for name, each in zip(ATTRIBUTES, ready.points, strict=True))
    bonus = f" (+1 {capital(ready.race_bonus)})" * bool(ready.race_bonus)
    kit = listing([content.entry(key).name for key in (ready.weapon, *ready.spells) if key])
    race = f", and then {content.races[ready.race].name}{bonus}" if ready.race else ""
    return points + race + f"; {kit}" * bool(kit) + "."


def _making(content: Content) -> Block:
    rules = content.creation
    weapons = [
        item_name(content, Item(key)) + marks(kind.marked) + f", Str {kind.strength}" * bool(kind.strength)
        for key in rules.weapons
        for kind in [content.items[key]]
    ]
    kit = [times(content.items[key].name, rules.kit.count(key)) for key in dict.fromkeys(rules.kit)]
    steps = [
        f"Share {Setup().points} points among Strength, Agility and Willpower, "
        f"{rules.most_per_attribute} at most on each.",
        "Choose a race and a profession. No attribute may end below 0.",
        "Roll Max HP. Max AP is twice Willpower, and both start full. Movement "
        "is half Agility, rounded up, and at least 1.",
        f"Take one weapon that you can use: {'; '.join(weapons)}. A spellcaster "
        f"may take {count(rules.spells, 'spell')} instead.",
        f"Take {listing(kit) or 'nothing else'}.",
    ]
    return section("Making a hero", *(entry(number, step) for number, step in enumerate(steps, 1)))


def _races(content: Content) -> Block:
    rows: list[list[Words]] = [
        [bold(race.name), capital(race_in_words(race))] for race in content.races.values()
    ]
    return section("Races", table((Column("", 1), Column("", 4)), rows), gap=0)
