"""The questions that come up in the middle of an act, or between activations."""

from collections.abc import Callable, Sequence
from typing import Any

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Menu, Option
from undercroft.games.frostgrave.skirmish import aims, casting, crowd
from undercroft.games.frostgrave.skirmish.acts.base import acting
from undercroft.games.frostgrave.skirmish.ground import INCH, ground, inches
from undercroft.games.frostgrave.skirmish.profile import burden
from undercroft.games.frostgrave.state import SEATS, WILD, Figure, Frostgrave
from undercroft.games.frostgrave.tactician import tokens
from undercroft.games.frostgrave.tactician.aiming import rating
from undercroft.games.frostgrave.tactician.footing import Footing
from undercroft.games.frostgrave.tactician.gains import item_worth
from undercroft.games.frostgrave.tactician.jobs import way_out
from undercroft.games.frostgrave.tactician.spellcraft import effect
from undercroft.games.frostgrave.tactician.worth import (
    exchange,
    healing_worth,
    health_price,
    is_precious,
    worth,
)

Rating = Callable[[Any], float]
"""Of an option's value."""

_STAKES = {"jumping": 1000.0, "resisting": 3.0, "shaking": 2.0, "picking": 2.0, "seeking": 3.5}
"""What passing a test is worth, by the first word of its name."""


def answer(state: Frostgrave, question: Menu, options: Sequence[Option]) -> Option:
    """With no rating, the first: it keeps a fit, tries Slowfall, and spends nothing on a roll that passed."""
    rate = _RATINGS.get(question.topic)
    if rate is None:
        return next((each for each in options if each.id == "roll"), options[0])
    rated = rate(state, question, options)
    return max(options, key=lambda option: rated(option.value))


def _aim(state: Frostgrave, question: Menu, options: Sequence[Option]) -> Rating:
    cast = question.about
    return rating(Footing(state, acting(state)), cast.spell, cast.target) or (lambda square: 0)


def _empower(state: Frostgrave, question: Menu, options: Sequence[Option]) -> Rating:
    figure, what = question.about
    least = min(option.value for option in options if option.value)
    stake = _STAKES.get(what.partition(" ")[0], 2.5)
    if key := next(
        (key for key, spell in state.content.spells.items() if what == f"casting {spell.name}"), ""
    ):
        stake = _spells_stake(state, figure, key) + health_price(
            state, figure, casting.backlash(state, least)
        )
    return lambda spent: stake - health_price(state, figure, spent) if spent else 0


def _spells_stake(state: Frostgrave, caster: Figure, key: str) -> float:
    """The question does not name the target, but the bot will have taken the best."""
    if key == "slowfall":
        return 4.0
    footing = Footing(state, caster)
    return max((effect(footing, key, target) for target in aims.targets(state, caster, key)), default=0)


def _victim(state: Frostgrave, question: Menu, options: Sequence[Option]) -> Rating:
    """A trap may call up creatures or blow up, so with no rival it is best left unsprung."""

    def rate(figure: Figure | None) -> float:
        if figure is None:
            return 0
        return -1 if figure.side in (question.about, WILD) else worth(state, figure)

    return rate


def _whispers(state: Frostgrave, question: Menu, options: Sequence[Option]) -> Rating:
    """Into a fight, or else away from where it is going."""
    victim, side = question.about, SEATS.index(question.asked_of)
    prizes = tuple(each.square for each in tokens.loose(state, side))
    laden = bool(burden(state, victim))
    lengths = ground(state).field[way_out(state).goals if laden else prizes or (victim.square,)]
    return lambda square: 10 * len(crowd.opponents(state, victim, square)) + lengths.get(square, 0) / INCH


def _intercept(state: Frostgrave, question: Menu, options: Sequence[Option]) -> Rating:
    watcher, passer = question.about
    dealt, taken = exchange(state, watcher, passer)
    keen = is_precious(state, passer) or dealt >= 0.7 * taken
    return lambda forces: forces == (keen and not is_precious(state, watcher))


def _find(state: Frostgrave, question: Menu, options: Sequence[Option]) -> Rating:
    figure, key = question.about

    def rate(option: tuple[str, str]) -> float:
        verb, dropped = option
        if verb == "use":
            return healing_worth(state, figure, state.content.item(key).heals)
        lost = item_worth(state, figure, dropped) + 0.1 if dropped else 0
        return item_worth(state, figure, key) - lost if verb == "take" else 0

    return rate


def _secret_door(state: Frostgrave, question: Menu, options: Sequence[Option]) -> Rating:
    """Where the most rock lies behind it, and not too far to walk."""
    board = state.board

    def rate(place: tuple[int, int]) -> float:
        near, far = place
        depth = next((n for n in range(12) if not _is_rock(far + n * (far - near))), 12)
        return depth - 0.3 * inches(question.about.square, near)

    def _is_rock(square: int) -> bool:
        return square not in board.owner and all(1 <= each <= board.size for each in point(square))

    return rate


_RATINGS: dict[str, Callable[[Frostgrave, Menu, Sequence[Option]], Rating]] = {
    "aim": _aim,
    "empower": _empower,
    "find": _find,
    "intercept": _intercept,
    "recoil": lambda state, question, options: lambda key: key == question.about,
    "secret-door": _secret_door,
    "spring-trap": _victim,
    "weapon": lambda state, question, options: lambda key: item_worth(state, question.about, key),
    "whispers": _whispers,
}
