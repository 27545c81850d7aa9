"""The character sheet: blank, a ready-made adventurer's, or one from a game."""

from collections import Counter
from collections.abc import Iterator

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
    note,
    section,
    table,
    written,
)
from undercroft.draw.sheets.party import foes_in_sight, heroes_to_print
from undercroft.engine.choices import SOLO_SEAT
from undercroft.engine.dice import Dice
from undercroft.engine.text import count, times
from undercroft.games.tiny import panels, sheet
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.making.creation import new_hero
from undercroft.games.tiny.printed.marks import MARKS, SMALL_PRINT, marked
from undercroft.games.tiny.state import Held, Hero, Setup, Tiny
from undercroft.games.tiny.things import GROUPS

_NOBODY = "none"
_BLANK_HP = 15
_WEAPONS = (
    Column("Weapon", 130),
    Column("Group", 70),
    Column("Dice", 30, "centre"),
    Column("Damage", 40, "centre"),
    Column("Notes", 200),
)
_TESTS = "A Test is 2 dice: 3 with Advantage, 1 with Disadvantage. Any 5 or 6 succeeds."
_DICE = "3 dice if mastered, 2 if proficient, and otherwise 1"


def options(content: Content) -> list[SheetOption]:
    ready = {key: f"{each.name}: {each.text}" for key, each in content.adventurers.items()}
    return [SheetOption("adventurer", "Adventurer", {_NOBODY: "None: I will make my own"} | ready)]


def pages(order: Order) -> Iterator[Page]:
    state: Tiny | None = order.state
    if state and (heroes := heroes_to_print(order, state.heroes.values(), state.party)):
        for hero in heroes:
            yield _page(state, hero, foes_in_sight(order) if hero is heroes[0] else None, state.title)
    elif (key := order.options.get("adventurer", _NOBODY)) in order.content.adventurers:
        yield _page(
            *_ready_made(order.content, key),
            None,
            f"Ready-made{MARKS[order.content.adventurers[key].source]}",
        )
    else:
        yield _page(None, None, foes_in_sight(order), "")


def _ready_made(content: Content, key: str) -> tuple[Tiny, Hero]:
    """Made as a game would make it, in a campaign of its own."""
    state = Tiny(dice=Dice(0), setup=Setup(), title="", solo=True, players=[SOLO_SEAT])
    state.bind(content)
    return state, new_hero(state, content.adventurers[key], SOLO_SEAT)


def _page(state: Tiny | None, hero: Hero | None, foes: Block | None, subject: str) -> Page:
    about: dict[str, Words] = {}
    traits: list[Block] = []
    gear: list[Block] = []
    weapons: list[list[Words]] = []
    conditions: list[Block] = []
    most = 0
    if state and hero:
        about, most = _about(state, hero), sheet.max_hp(state, hero)
        traits = [
            entry(marked(trait), italic("(used)" * (key in hero.spent)), trait.text)
            for key in hero.traits
            for trait in [state.content.traits[key]]
        ]
        weapons, gear, conditions = _weapons(state, hero), _gear(hero), _conditions(state, hero)

    def fields(*labels: str) -> dict[str, Words]:
        return {label: about.get(label, "") for label in labels}

    lost = Stack([note("HP lost"), Ticks(most or _BLANK_HP, most - hero.hp if hero else 0, side=11)], 3)
    left = [
        section("Traits", *traits, Lines(2), gap=3),
        section("Conditions and notes", *conditions, Lines(3)),
    ]
    blocks = [
        written(fields("Name", "Heritage", "Family trade"), (3, 2, 2)),
        written(fields("Belief")),
        written(fields("Proficient with", "Mastered")),
        Row(
            [Boxes(fields("HP / max", "Armor", "Gold", "XP", "Sessions"), (5, 3, 4, 3, 3), 32), lost], (8, 5)
        ),
        Text(bold(_TESTS)),
        foes,
        section("Weapons", table(_WEAPONS, weapons, spare=1 if weapons else 4), hint=_DICE, gap=0),
        Row([Stack(left, 7), section("Gear", *gear, Lines(2), gap=3)]),
    ]
    return Page(blocks, subject, SMALL_PRINT, 1.2)


def _about(state: Tiny, hero: Hero) -> dict[str, Words]:
    content = state.content
    mastered = [
        content.items[key].name for key in hero.mastered if sheet.has_mastered(hero, content.items[key])
    ]
    return {
        "Name": bold(hero.name),
        "Heritage": marked(content.heritages[hero.heritage]),
        "Family trade": hero.trade,
        "Belief": hero.belief,
        "Proficient with": ", ".join(GROUPS.get(key, key.capitalize()) for key in hero.groups),
        "Mastered": ", ".join(mastered),
        "HP / max": f"{hero.hp}/{sheet.max_hp(state, hero)}",
        "Armor": f"{hero.armor}/{state.content.armor_hp}" if sheet.is_armored(hero) else "",
        "Gold": hero.gold,
        "XP": hero.xp or "",
        "Sessions": hero.sessions or "",
    }


def _weapons(state: Tiny, hero: Hero) -> list[list[Words]]:
    carried = {key: held for key, held in hero.items.items() if held.item.reach}
    rows: list[list[Words]] = []
    for key, held in (carried | sheet.arms(state, hero)).items():
        item = held.item
        dice = 3 if sheet.has_mastered(hero, item) else 2 if sheet.is_proficient(hero, item) else 1
        group = GROUPS[item.group] if item.kind == "weapon" else item.kind.capitalize()
        notes = " ".join(filter(None, (_state_of(held) if key in carried else "", item.text)))
        rows.append([bold(marked(item)), group, dice, f"{item.deals} {item.element}".strip(), notes])
    return rows


def _state_of(held: Held) -> str:
    flags = {
        "in hand": held.in_hand,
        "broken": held.broken,
        "no ammo": held.empty,
        "unloaded": held.unloaded,
        "fired": held.fired,
    }
    words = ", ".join(word for word, holds in flags.items() if holds)
    return words and f"({words})"


def _gear(hero: Hero) -> list[Block]:
    things = Counter((held.item, _state_of(held)) for held in hero.items.values() if not held.item.reach)
    return [
        entry(times(marked(item), many), italic(state), item.text) for (item, state), many in things.items()
    ]


def _conditions(state: Tiny, hero: Hero) -> list[Block]:
    passing = [fact.label for fact in panels.states_of(hero) if fact.label.lower() not in hero.conditions]
    passing += [f"{count(hero.actions, 'action')} left"] * (hero.to_act and hero.up)
    passing += [f"Acts {'before' if hero.initiative == 'first' else 'after'} the enemies"] * bool(
        state.fight and hero.initiative
    )
    passing += [f"{count(hero.traits_owed, 'trait')} to choose"] * bool(hero.traits_owed)
    lasting = [
        entry(marked(each), italic(f"({count(turns, 'turn') if turns else 'until a rest'})"), each.text)
        for key, turns in hero.conditions.items()
        for each in [state.content.conditions[key]]
    ]
    return [*lasting, Text(" · ".join(passing))] if passing else [*lasting]
