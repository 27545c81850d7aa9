"""Making a hero by answering questions, and the last touches that every new hero gets."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, TypeVar

from msgspec import structs

from undercroft.engine.choices import Caption, Choice, Menu
from undercroft.engine.dice import Dice
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import count, percent
from undercroft.games.pocket.camp import package_caption, set_out
from undercroft.games.pocket.content import ATTRIBUTES, SLOTS, Attribute, Content, Race
from undercroft.games.pocket.fudge import settle
from undercroft.games.pocket.gear import equip, equip_refusal
from undercroft.games.pocket.heroes import (
    NAME,
    attributes,
    complete,
    legal_points,
    make_hero,
    make_state,
    race_change,
    starting_weapons,
)
from undercroft.games.pocket.inventory import changes_in_words, item_name, new_item
from undercroft.games.pocket.rolls import chance, roll_on
from undercroft.games.pocket.state import Item, Pocket, Setup
from undercroft.games.pocket.stats import spell_attack, stats

T = TypeVar("T")

SWITCHES: dict[str, tuple[str, Any, Any]] = {
    "layout": ("Lay out each room yourself", "auto", "hand"),
    "points": ("10 attribute points, for an easier game", 9, 10),
    "ties_pursue": ("Monsters as fast as you also pursue", False, True),
    "spawn_fudge": ("Summoned and split monsters earn Fudge Points", False, True),
    "punch": ("Anyone unarmed can punch", False, True),
}
"""Each with its label, and its value when off and when on."""

ATTRIBUTE_USES = {
    "strength": "Strength hits with most weapons; 3 allows medium gear, and 5 heavy",
    "agility": "Agility hits with bows and daggers, and half of it is your Movement",
    "willpower": "Willpower hits with spells, and twice it is your Max AP",
}


class Name(Choice, frozen=True):
    verb = "name"
    fields = (NAME,)
    usual: str
    name: str = ""

    def caption(self, state: Pocket) -> Caption:
        return Caption("Name your hero", f"type a name, or leave it empty for {self.usual}")


def creation_step(table: Table, state: Pocket) -> None:
    content = state.content
    blank = structs.replace(
        state.setup,
        name="",
        race="",
        race_bonus="",
        strength=None,
        agility=None,
        willpower=None,
        weapon="",
        spells=(),
    )
    options = {f"ready:{key}": key for key in content.professions} | {"custom": "custom"}
    options |= {f"switch:{key.replace('_', '-')}": key for key in SWITCHES}
    picked = table.pick(
        options, Menu("hero", "Who goes down into the dark?", lambda key: _opening(content, blank, key))
    )
    if picked in SWITCHES:
        _, off, on = SWITCHES[picked]
        state.setup = structs.replace(blank, **{picked: off if getattr(blank, picked) == on else on})
        return
    setup = _build(table, content, blank) if picked == "custom" else structs.replace(blank, profession=picked)
    package = _pick(
        table,
        "monsters",
        "What lives in this dungeon?",
        content.packages,
        lambda key: package_caption(content, key, 1),
    )
    state.setup = complete(content, structs.replace(setup, monsters=package))
    state.hero, state.package, state.phase = make_hero(content, state.setup), package, "birth"
    state.bind(content)  # Forget all that was derived under another set-up.


def birth_step(table: Table, state: Pocket) -> None:
    """Roll Max HP, hand out the kit, and go in."""
    hero, setup, content = state.hero, state.setup, state.content
    race = content.races[hero.race]
    table.tell(Note(f"{hero.name}, {race.name} {state.profession.name}", "heading"))
    rolls = [roll_on(table, f"Max HP, die {die}", range(1, 7), lambda _: "", "hero") for die in (1, 2)]
    settle(table, state, rolls)
    best, change = max(roll.face for roll in rolls), race_change(content, setup, "max_hp")
    hero.max_hp = max(1, state.profession.hp + best + change)
    sum_up = f"{state.profession.hp} {state.profession.name} +{best} better die"
    table.tell(Note(f"Max HP {hero.max_hp}: {sum_up}{f' {change:+} {race.name}' if change else ''}."))
    hand_out_kit(state)
    for warning in build_warnings(state):
        table.tell(Note(warning, "bad"))
    set_out(table, state)


def hand_out_kit(state: Pocket) -> None:
    hero, setup, content = state.hero, state.setup, state.content
    for kind in filter(None, (setup.weapon, *content.creation.kit)):
        item = new_item(state, kind)
        hero.pack += (item,)
        if content.items[kind].type in SLOTS and not equip_refusal(state, item):
            equip(state, item)
    hero.book = tuple(Item(spell) for spell in setup.spells)
    hero.memorized = setup.spells[: stats(state).spell_slots]


def outfitted(content: Content, setup: Setup) -> Pocket:
    """A trial hero with their kit, for showing what a build would be."""
    state = make_state(content, setup, Dice(0))
    hand_out_kit(state)
    return state


def best_attack(state: Pocket) -> tuple[str, float, int] | None:
    """A new hero's: its name, its chance against the dungeon's first monster, and its damage."""
    content = state.content
    defense = content.monsters[content.lineup(state.package, 1)[0]].defense
    attacks = [spell_attack(state, key) for key in state.setup.spells if content.spells[key].damage]
    attacks += filter(None, [stats(state).attack])
    rated = [(attack.name, chance(attack.bonus, defense), attack.damage) for attack in attacks]
    return max(rated, key=lambda each: each[1] * each[2], default=None)


def build_warnings(state: Pocket) -> list[str]:
    """What makes a legal new hero hopeless."""
    setup, content, hero = state.setup, state.content, state.hero
    warnings = []
    if setup.weapon and hero.weapon is None:
        kind = content.items[setup.weapon]
        warnings.append(f"You cannot wield your {kind.name} until you have Strength {kind.strength}.")
    if setup.spells and not hero.willpower:
        warnings.append("With Willpower 0 you have no AP, and cannot cast.")
    if setup.spells and not any(content.spells[spell].damage for spell in setup.spells):
        warnings.append("Neither of your spells does damage, and you have no weapon.")
    if not warnings and (best := best_attack(state)) and best[1] < 1 / 3:
        warnings.append(
            f"Your {best[0]} will hit even the weakest monsters only {percent(best[1])} of the time."
        )
    return warnings


def kit_caption(content: Content, key: str) -> Caption:
    if key == "spells":
        return Caption(f"{content.creation.spells} spells", "instead of a weapon", rule="spells")
    entry, name = content.entry(key), item_name(content, Item(key))
    if key in content.spells:
        return Caption(name, entry.fill(entry.brief), f"{entry.ap} AP", rule=key)
    kind = content.items[key]
    return Caption(name, f"{kind.skill.capitalize()}, {kind.hands}-handed", rule=key)


def race_in_words(race: Race) -> str:
    gifts = [changes_in_words(race.changes)] if race.changes else []
    if race.bonus_to:
        gifts.insert(0, "+1 " + " or ".join(name.capitalize() for name in race.bonus_to))
    if race.kills_per_extra_fudge:
        gifts.insert(0, f"+1 Fudge Point per {race.kills_per_extra_fudge} kills")
    if race.rating_per_dungeon:
        gifts.insert(0, f"+{race.rating_per_dungeon} Bonus Rating a dungeon")
    return ", ".join(gifts) or "no changes"


def _opening(content: Content, blank: Setup, key: str) -> Caption:
    if key == "custom":
        return Caption("Make your own hero", "race, points, kit and name", rule="hero")
    if key in SWITCHES:
        label, _, on = SWITCHES[key]
        setting = "on" if getattr(blank, key) == on else "off"
        return Caption(label, setting, group="House rules", repeats=True, rule="switches")
    setup = complete(content, structs.replace(blank, profession=key))
    profession = content.professions[key]
    label = f"{setup.name}, {content.races[setup.race].name} {profession.name}"
    return Caption(label, profession.text, rule=key)


def _pick(table: Table, topic: str, prompt: str, values: Iterable[T], describe: Callable[[T], Caption]) -> T:
    return table.pick({f"{topic}:{value}": value for value in values}, Menu(topic, prompt, describe))


def _build(table: Table, content: Content, setup: Setup) -> Setup:
    professions, races = content.professions, content.races
    profession = _pick(
        table,
        "profession",
        "Choose a profession.",
        professions,
        lambda key: Caption(professions[key].name, professions[key].text, rule=key),
    )
    favored = professions[profession].favors[0].capitalize()
    race = _pick(
        table,
        "race",
        f"Choose a race. A {professions[profession].name} needs {favored} most.",
        races,
        lambda key: Caption(races[key].name, race_in_words(races[key]), rule=key),
    )
    setup = structs.replace(setup, profession=profession, race=race)
    if races[race].bonus_to:
        bonus = _pick(
            table,
            "bonus-to",
            "Where does the +1 go?",
            races[race].bonus_to,
            lambda k: Caption(k.capitalize()),
        )
        setup = structs.replace(setup, race_bonus=bonus)
    for attribute in professions[profession].favors:
        setup = structs.replace(setup, **{attribute: _assign(table, content, setup, attribute)})
    setup = _choose_kit(table, content, setup)
    scores = zip(ATTRIBUTES, attributes(content, setup), strict=True)
    sheet = ", ".join(f"{name.capitalize()} {score}" for name, score in scores)
    prompt = " ".join(
        [
            f"{races[race].name} {professions[profession].name}: {sheet}.",
            *build_warnings(outfitted(content, setup)),
        ]
    )
    named = table.ask([Name(professions[profession].ready.name)], Menu("name", prompt, Caption))
    return structs.replace(setup, name=named.name)


def _assign(table: Table, content: Content, setup: Setup, attribute: Attribute) -> int:
    index, change = ATTRIBUTES.index(attribute), race_change(content, setup, attribute)
    legal = sorted({points[index] for points in legal_points(content, setup)}, reverse=True)
    left = setup.points - sum(getattr(setup, name) or 0 for name in ATTRIBUTES)
    return _pick(
        table,
        attribute,
        f"{left} points left. {ATTRIBUTE_USES[attribute]}.",
        legal,
        lambda points: Caption(
            f"{attribute.capitalize()} {points + change}", cost=count(points, "point"), rule="hero"
        ),
    )


def _choose_kit(table: Table, content: Content, setup: Setup) -> Setup:
    describe = partial(kit_caption, content)
    kits = ["spells"] * bool(content.professions[setup.profession].spell_slots) + starting_weapons(
        content, setup
    )
    kit = _pick(table, "kit", "What do you take with you?", kits, describe) if kits else ""
    if kit != "spells":
        return structs.replace(setup, weapon=kit)
    spells: tuple[str, ...] = ()
    while len(spells) < content.creation.spells:
        prompt = f"Choose spell {len(spells) + 1} of {content.creation.spells}."
        spells += (
            _pick(table, "spell", prompt, [key for key in content.spells if key not in spells], describe),
        )
    return structs.replace(setup, spells=spells)
