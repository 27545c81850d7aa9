"""Gear, spells and training. Every change raises one score, so none is ever undone by the next."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec import structs

from undercroft.games.pocket.content import SLOTS
from undercroft.games.pocket.deeds import Deed
from undercroft.games.pocket.gear import Equip, Memorize, trained_in
from undercroft.games.pocket.state import Item, Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.tactician.appraisal import Build, build_of, worth
from undercroft.games.pocket.tactician.situation import SPELL_ROLLS
from undercroft.games.pocket.tallies import Train

SUPPORT_SPELLS = {"life-drain": 2.0, "knock": 1.5, "enwizen": 1.2, "blink": 1.0, "enchant-weapon": 0.5}
"""On the scale of an attack spell's damage for each AP."""


def outfit(state: Pocket, choices: Sequence[Deed]) -> Deed | None:
    """The best change of gear, spell or attribute among the choices, if any is for the better."""
    equips: list[Equip] = []
    trainings: list[Train] = []
    memorizings: list[Memorize] = []
    for choice in choices:
        if type(choice) is Equip:
            if _contends(state, choice.item):
                equips.append(choice)
        elif type(choice) is Train:
            trainings.append(choice)
        elif type(choice) is Memorize:
            memorizings.append(choice)
    if equips:
        build = build_of(state)
        best = _best_change(build, tuple([each.item for each in equips]), _shields(state, build))
        if best is not None:
            return equips[best]
    if trainings:
        build = build_of(state)
        return max(trainings, key=lambda each: _trained_worth(build, each))
    if memorizings and (slots := stats(state).spell_slots):
        wanted = max(memorizings, key=lambda each: spell_rank(state, each.spell))
        held = [spell_rank(state, key) for key in state.hero.memorized]
        if len(held) < slots or spell_rank(state, wanted.spell) > min(held):
            return wanted
    return None


def with_item(build: Build, item: Item) -> Build:
    """The build with this item on, or with this spell in the book."""
    kind = build.outlook.content.items.get(item.kind)
    if kind is None:
        return structs.replace(build, book=(*(each for each in build.book if each.kind != item.kind), item))
    if kind.type == "weapon":
        return structs.replace(build, weapon=item, shield=None if kind.hands == 2 else build.shield)
    return structs.replace(build, **{kind.type: item}) if kind.type in SLOTS else build


def spell_rank(state: Pocket, key: str) -> float:
    """How much the hero wants a spell in mind: as they know it, or as they would learn it now."""
    hero = state.hero
    known = next((spell for spell in hero.book if spell.kind == key), None)
    return _rank(state, key, known.rating if known else hero.rating)


def learning_gain(state: Pocket, key: str) -> float:
    hero = state.hero
    rank = _rank(state, key, hero.rating)
    best = max((spell_rank(state, spell.kind) for spell in hero.book), default=0)
    if key in SUPPORT_SPELLS:
        return 0 if any(spell.kind == key for spell in hero.book) else rank
    return rank - best


def _rank(state: Pocket, key: str, rating: int) -> float:
    entry = state.content.spells[key]
    if key == "enchant-weapon" and state.hero.weapon and state.profession.favors[0] != "willpower":
        return 99
    if key in SUPPORT_SPELLS or not entry.damage:
        return SUPPORT_SPELLS.get(key, 0)
    return 1 + SPELL_ROLLS.get(key, 1) * (entry.damage + rating) / max(1, entry.ap)


def _contends(state: Pocket, item: Item) -> bool:
    """Most spares were outclassed long ago. This passes over them without a full appraisal."""
    items = state.content.items
    kind = items[item.kind]
    worn: Item | None = getattr(state.hero, kind.type)
    if worn is None:
        return True
    rival = items[worn.kind]
    if kind.type != "weapon":
        return item.rating > worn.rating or kind.armor + item.armor > rival.armor + worn.armor
    if kind is rival:
        return item.rating > worn.rating
    return item.rating >= worn.rating or (kind.hands < rival.hands and item.rating + 1 == worn.rating)


def _shields(state: Pocket, build: Build) -> tuple[Item, ...]:
    """Those that a two-handed weapon keeps off the list of choices."""
    items = state.content.items
    if build.weapon is None or items[build.weapon.kind].hands == 1:
        return ()
    spare = [item for item in state.hero.pack if items[item.kind].type == "shield"]
    return tuple([item for item in spare if trained_in(state, item.kind)])


@lru_cache(maxsize=256)
def _best_change(build: Build, spares: tuple[Item, ...], shields: tuple[Item, ...]) -> int | None:
    """The index of the spare to put on. A one-handed weapon is judged with the shield that it would allow."""
    items = build.outlook.content.items
    best, most = None, worth(build) + 1e-6
    for index, item in enumerate(spares):
        changed = with_item(build, item)
        score = worth(changed)
        if items[item.kind].type == "weapon" and items[item.kind].hands == 1 and score > most - 1:
            score = max([score, *(worth(with_item(changed, shield)) for shield in shields)])
        if score > most:
            best, most = index, score
    return best


def _trained_worth(build: Build, training: Train) -> float:
    """Some gains come only with every second or third point, so the next few count too."""
    value = getattr(build, training.stat)
    one, three = (
        worth(structs.replace(build, **{training.stat: value + times * training.amount})) for times in (1, 3)
    )
    return one + 0.25 * three
