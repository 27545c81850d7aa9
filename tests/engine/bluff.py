"""A tiny game with what Pocket Dungeon lacks: two seats, a bot's seat, secrets and free text.

Each player has a secret number. In turn each rolls a die, and then guesses the other's number, or passes.
Either may talk at the top of any turn. The first right guess wins.
"""

from msgspec import Struct

from undercroft.engine.choices import Caption, Choice, Field, Menu, Question
from undercroft.engine.events import Note, Rolled
from undercroft.engine.rules import Rules
from undercroft.engine.state import State
from undercroft.engine.views import Fact, Panel, Scene

SEATS = ("north", "south")


class Setup(Struct, frozen=True):
    rival: bool = False


class Bluff(State, kw_only=True):
    rival: bool
    secrets: dict[str, int]
    turn: int = 0

    def copy(self):
        twin = super().copy()
        twin.secrets = dict(self.secrets)
        return twin


class Play(Choice, frozen=True):
    verb = "play"
    seat: str


class Say(Choice, frozen=True):
    fields = (
        Field("words", "What do you say?", "text", most=30),
        Field("times", "How often?", "number", False, 1, 3),
    )
    seat: str
    words: str = ""
    times: int | None = None

    @property
    def id(self):
        return f"say:{self.seat}"


class Turn(Question, frozen=True):
    def seat(self, choice):
        return choice.seat


class BluffRules(Rules):
    name = "bluff"
    title = "Bluff"
    state_type = Bluff
    setup_type = Setup

    def start(self, setup, content, dice):
        return Bluff(
            dice=dice, rival=setup.rival, secrets={seat: 100 + dice.below(6, seat) for seat in SEATS}
        )

    def step(self, table, state):
        seat, other = SEATS[state.turn % 2], SEATS[1 - state.turn % 2]
        talkers = (
            [] if self.seats(state)[seat] else [each for each, bot in self.seats(state).items() if not bot]
        )
        choice = table.ask([Play(seat), *map(Say, talkers)], Turn())
        if isinstance(choice, Say):
            table.tell(Note(" ".join([choice.words] * (choice.times or 1))))
            return
        face = table.roll(6, "Nerve", "nerve")
        table.tell(Rolled("Nerve", 6, face, face, ""))
        table.tell(Note(f"Remember: yours is {state.secrets[seat]}.", seats=(seat,)))
        options = {f"guess:{number}": number for number in range(100, 106)} | {"pass": 0}
        guess = table.pick(
            options, Menu("guess", "Your guess?", lambda number: Caption(str(number)), asked_of=seat)
        )
        if guess:
            table.reveal()
        if guess == state.secrets[other]:
            state.outcome = "won" if seat == "north" else "lost"
        state.turn += 1

    def scene(self, state, seat):
        mine = [Panel("secret", "Yours", facts=[Fact("Number", state.secrets[seat])])] if seat else []
        return Scene(status=self.summary(state), panels=mine)

    def summary(self, state):
        return f"Turn {state.turn}"

    def seats(self, state):
        return {"north": None, "south": "random" if state.rival else None}

    def redraw_secrets(self, state, seat):
        state.secrets |= {other: 100 + state.dice.below(6, other) for other in SEATS if other != seat}


RULES = BluffRules()
