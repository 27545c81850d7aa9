"""The short questions asked in the middle of something else, by topic."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import structs

from undercroft.engine.choices import Option
from undercroft.engine.table import Bot
from undercroft.engine.tape import DIE_TOPIC
from undercroft.games.pocket.state import Item, Monster, Pocket
from undercroft.games.pocket.tactician.appraisal import build_of, worth
from undercroft.games.pocket.tactician.outfitting import learning_gain, spell_rank, with_item
from undercroft.games.pocket.tactician.strikes import urgency

Score = Callable[[Pocket, Any, Any], float]
"""Given the state, the menu's subject and an option's value. The highest is taken, and the first of a tie."""


def _highest(score: Score) -> Bot:
    def answer(state: Pocket, menu: Any, options: Sequence[Option]) -> Option:
        return max(options, key=lambda option: score(state, menu.about, option.value))

    return answer


def _target(state: Pocket, attack: Any, monster: Monster) -> float:
    return -urgency(monster, state.hero.square)


def _assign_bonus(state: Pocket, menu: Any, options: Sequence[Option]) -> Option:
    """Each option is judged as if the points that it leaves were spent about as well."""
    build, before = build_of(state), menu.about
    is_spell = before.kind in state.content.spells
    if is_spell:
        build = structs.replace(build, book=(), weapon=None)
    elif state.content.items[before.kind].strength > build.strength:
        build = structs.replace(build, strength=state.content.items[before.kind].strength)
    if is_spell or state.content.items[before.kind].type == "weapon":

        def finished(item: Item) -> Item:
            # After damage comes Hit, and after Hit only range is left.
            left = state.hero.rating - item.rating
            return structs.replace(item, hit=item.hit + left) if options[0].key.startswith("damage") else item

        return max(options, key=lambda option: worth(with_item(build, finished(option.value))))
    plain = worth(with_item(build, before))

    def gain_per_point(option: Option) -> float:
        points = option.value.rating - before.rating
        return (worth(with_item(build, option.value)) - plain) / points if points else -1

    return max(options, key=gain_per_point)


def _roll_again(state: Pocket, foreseen: str, again: bool) -> float:
    """A Cleric can use few weapons."""
    return again == (foreseen in ("weapon", "exotic"))


def _lose_a_point(state: Pocket, about: None, attribute: Any) -> float:
    return state.profession.favors.index(attribute)


_SCORES: dict[str, Score] = {
    "target": _target,
    "radiance": lambda state, _, monster: monster.hp,
    "backstab": lambda state, about, stab: stab == (about[0].hp > about[1]),
    "coin": lambda state, roll, face: roll.worth(face),
    "learn": lambda state, _, key: learning_gain(state, key),
    "forget": lambda state, _, key: -spell_rank(state, key),
    "divination": _roll_again,
    "unstable": _lose_a_point,
    "fatal-trap": lambda state, _, dare: not dare,
    "hero": lambda state, _, key: key == state.setup.profession,
    "monsters": lambda state, _, key: key == state.setup.monsters,
    # A bot neither picks its own dice nor lays out rooms to suit itself.
    DIE_TOPIC: lambda state, _, face: not face,
    **{
        f"draw-{part}": lambda state, _, value: value == "auto-room"
        for part in ("shape", "door", "monster", "chest")
    },
}

MENUS: dict[str, Bot] = {"bonus": _assign_bonus} | {
    topic: _highest(score) for topic, score in _SCORES.items()
}
