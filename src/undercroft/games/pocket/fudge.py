"""Fudge Points and the Lucky Coin: every roll passes through here between being seen and taking effect."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from undercroft.engine.choices import Caption, Choice, Menu, Preferences, Question
from undercroft.engine.events import Note
from undercroft.engine.rules import Preference
from undercroft.engine.table import Table
from undercroft.engine.text import count, percent
from undercroft.games.pocket.inventory import use_up, uses_left
from undercroft.games.pocket.rolls import Roll, chance, roll_on, roll_test
from undercroft.games.pocket.state import Pocket

COIN = "lucky-coin"
ANY_PRICE = 99

FUDGE = Preference(
    "fudge",
    "Offer Fudge Points",
    {
        "decisive": "only when it is decisive",
        "flip": "whenever it would flip the result",
        "every": "on every roll",
        "never": "never",
    },
)

Stakes = Callable[[], int]
"""The most points at which a flip is still worth interrupting the player for: 0 if it is not decisive."""

R = TypeVar("R", bound=Roll)
T = TypeVar("T")


class Keep(Choice, frozen=True):
    verb = "keep"

    def caption(self, state: Pocket) -> Caption:
        return Caption("Let it stand", rule="fudge")


KEEP = Keep()


class Adjustment(Choice, frozen=True):
    roll: Roll
    position: int  # Among several rolls made together, from 1; 0 for a lone roll.

    def roll_id(self) -> str:
        return f":roll-{self.position}" if self.position else ""

    def roll_name(self) -> str:
        return f"{self.roll.what}: " if self.position else ""


class Fudge(Adjustment, frozen=True):
    face: int

    @property
    def id(self) -> str:
        return f"fudge{self.roll_id()}:{self.face}"

    @property
    def price(self) -> int:
        return abs(self.face - self.roll.face)

    @property
    def helps(self) -> bool:
        return self.roll.worth(self.face) > self.roll.worth(self.roll.face)

    def caption(self, state: Pocket) -> Caption:
        roll = self.roll
        nearer = self.face + (1 if self.face < roll.face else -1)
        cheapest_flip = self.helps and roll.worth(self.face) > roll.worth(nearer)
        ranked = len({roll.worth(face) for face in range(1, roll.sides + 1)}) > 1
        return Caption(
            f"{self.roll_name()}{'make' if self.position else 'Make'} it a {self.face}",
            f"{roll.total(self.face)} in all: " * bool(roll.modifiers) + roll.reading(self.face),
            count(self.price, "point"),
            die=(roll.sides, self.face),
            group="" if cheapest_flip else "Other fudges" if ranked else f"Fudge: {roll.what}",
            rule="fudge",
        )


class FlipCoin(Adjustment, frozen=True):
    @property
    def id(self) -> str:
        return f"coin{self.roll_id()}"

    @property
    def helps(self) -> bool:
        return any(self.roll.worth(face) > self.roll.worth(self.roll.face) for face in _faces(self.roll, 1))

    def caption(self, state: Pocket) -> Caption:
        odds = chance(0, state.content.items[COIN].needs)
        return Caption(
            f"{self.roll_name()}{'flip' if self.position else 'Flip'} the Lucky Coin",
            f"{percent(odds)} to shift it by 1",
            f"1 of {uses_left(state, COIN)}",
            odds,
            group="" if self.helps else "Other uses of the Lucky Coin",
            rule=COIN,
        )


class Adjust(Question, frozen=True):
    rolls: Sequence[Roll]
    touched: list[int]  # The Coin comes before Fudge Points, and once a roll.
    stakes: Stakes | None
    outlook: Callable[[], str] | None
    can_wait: bool

    @property
    def reopens(self) -> bool:
        return self.can_wait

    def prompt(self, state: Pocket) -> str:
        which = "a roll" if len(self.rolls) > 1 else "the roll"
        return f"Change {which}? You have {count(state.hero.fudge, 'Fudge Point')}."

    def context(self, state: Pocket) -> list[str]:
        return [roll.event().text() for roll in self.rolls] + ([self.outlook()] if self.outlook else [])

    def standing_answer(self, state: Pocket, preferences: Preferences) -> Choice | None:
        wish = preferences["fudge"]
        if wish == "every":
            return None
        if wish == "flip" or (wish == "decisive" and self.stakes):
            limit = self.stakes() if wish == "decisive" and self.stakes else ANY_PRICE
            for choice in _adjustments(state, self.rolls, self.touched) if limit else ():
                if (choice.price if isinstance(choice, Fudge) else 1) <= limit and choice.helps:
                    return None
        return KEEP


def settle(
    table: Table,
    state: Pocket,
    rolls: Sequence[Roll],
    stakes: Stakes | None = None,
    outlook: Callable[[], str] | None = None,
    can_wait: bool = False,
) -> None:
    """Let the player adjust rolls that were made together, and then announce them.

    With `can_wait`, a player who was not asked may come back to them until their next move.
    """
    if rolls and (state.hero.fudge or _has_coin(state)):
        question = Adjust(rolls, [], stakes, outlook, can_wait)
        while type(choice := table.ask(partial(_choices, state, question), question)) is not Keep:
            _adjust(table, state, choice, question.touched)
            if not (state.hero.fudge or (len(question.touched) < len(rolls) and _has_coin(state))):
                break
    if table.listening:
        for roll in rolls:
            table.tell(roll.event())


def _choices(state: Pocket, question: Adjust) -> list[Choice]:
    return [KEEP, *_adjustments(state, question.rolls, question.touched)]


def _adjust(table: Table, state: Pocket, choice: Choice, touched: list[int]) -> None:
    assert isinstance(choice, Adjustment)
    if choice.position not in touched:
        touched.append(choice.position)
    if isinstance(choice, Fudge):
        state.hero.fudge -= choice.price
        table.tell(Note(f"You spend {count(choice.price, 'Fudge Point')}."))
        choice.roll.face = choice.face
    else:
        _flip_coin(table, state, choice.roll)


def settled(table: Table, state: Pocket, roll: R, stakes: Stakes | None = None) -> R:
    settle(table, state, (roll,), stakes)
    return roll


def look_up(
    table: Table, state: Pocket, what: str, rows: Sequence[T], describe: Callable[[T], str], stream: str
) -> T:
    """One roll on a table, adjusted if the player wishes."""
    return settled(table, state, roll_on(table, what, rows, describe, stream)).row


def _has_coin(state: Pocket) -> bool:
    for item in state.hero.pack:
        if item.kind == COIN:
            return not (state.fight and COIN in state.fight.used)
    return False


def _adjustments(state: Pocket, rolls: Sequence[Roll], touched: Sequence[int]) -> list[Fudge | FlipCoin]:
    coin = _has_coin(state)
    choices: list[Fudge | FlipCoin] = []
    for position, roll in enumerate(rolls, start=int(len(rolls) > 1)):
        choices += [Fudge(roll, position, face) for face in _faces(roll, state.hero.fudge)]
        if coin and position not in touched and roll.sides > 1:
            choices.append(FlipCoin(roll, position))
    return choices


def _faces(roll: Roll, within: int) -> list[int]:
    faces = range(max(1, roll.face - within), min(roll.sides, roll.face + within) + 1)
    return [face for face in faces if face != roll.face]


def _flip_coin(table: Table, state: Pocket, roll: Roll) -> None:
    coin = state.content.items[COIN]
    if state.fight:
        state.fight.used += (COIN,)
    # Not settled: the Coin's own die cannot be adjusted.
    flip = roll_test(table, coin.name, (), coin.needs, words=("no luck", "luck"))
    table.tell(flip.event())
    use_up(table, state, COIN)
    if flip.succeeded:
        faces = sorted(_faces(roll, 1), key=lambda face: -roll.worth(face))
        roll.face = table.pick(
            {f"face:{face}": face for face in faces},
            Menu(
                "coin",
                f"The Coin is lucky. {roll.what}: make the {roll.face} a ...",
                lambda face: Caption(
                    f"Make it a {face}", roll.reading(face), die=(roll.sides, face), rule=COIN
                ),
                roll,
            ),
        )
