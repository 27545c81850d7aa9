"""The short questions asked in the middle of something else, by topic."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import structs

from undercroft.engine.choices import Option
from undercroft.engine.table import Bot
from undercroft.engine.tape import DIE_TOPIC
from undercroft.games.pocket.state import Monster, Pocket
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
    kind = state.content.items.get(menu.about.kind)
    if kind and kind.type != "weapon":
        return _improve_armor(state, options)
    # Judged alone, and as if the hero were already strong enough for it.
    build = build_of(state)
    strength = max(build.strength, kind.strength if kind else 0)
    build = structs.replace(build, strength=strength, weapon=None, book=())
    # The question about damage comes first, and what it leaves can go on Hit.
    hit_follows = options[0].key.startswith("damage")

    def score(option: Option) -> float:
        item = option.value
        if hit_follows and item.rating < state.hero.rating:
            item = structs.replace(item, hit=item.hit + state.hero.rating - item.rating)
        return worth(with_item(build, item))

    return max(options, key=score)


def _improve_armor(state: Pocket, options: Sequence[Option]) -> Option:
    """Armor while the points run to it, and then the aspect that raises what the profession lives by."""
    wanted = (state.profession.favors[0], "hit", "willpower", "max_hp")

    def score(option: Option) -> int:
        key = option.key.removeprefix("add:")
        if key not in state.content.aspects:
            return -1
        gives = state.content.aspects[key].gives
        return next((len(wanted) - rank for rank, stat in enumerate(wanted) if stat in gives), 0)

    return next((option for option in options if option.key == "add:armor"), None) or max(options, key=score)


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
