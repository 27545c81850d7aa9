"""The set-up, and all that a game of Frostgrave remembers."""

from copy import copy
from typing import Literal, Self

from msgspec import Struct

from undercroft.engine.state import State
from undercroft.games.frostgrave.board import NO_SIDE, AreaKind, Board
from undercroft.games.frostgrave.campaign_state import Chore
from undercroft.games.frostgrave.companion.state import Companion
from undercroft.games.frostgrave.content import Content, Stats
from undercroft.games.frostgrave.warband import Warband

SEATS = ("south", "north")
TABLE_SEAT = "table"  # In companion mode, the one device that the players share.
WILD = NO_SIDE
CASTERS = ("wizard", "apprentice")

Phase = Literal[
    "muster",
    "prepare",
    "initiative",
    "wizard",
    "apprentice",
    "soldier",
    "creature",
    "upkeep",
    "tally",
    "companion",
]
Whereabouts = Literal["waiting", "board", "left", "down", "rescued", "slipped"]
"""`rescued` is out of the game and unharmed; `slipped` is in a time slip, and comes back to its square."""


class Setup(Struct, frozen=True):
    mode: Literal["solo", "rival", "versus", "companion"] = "solo"
    size: int = 36
    players: int = 2  # In companion mode.
    warband: str = ""  # A ready-made one, or "build" to make one in the game.
    name: str = ""
    school: str = ""
    spells: tuple[str, ...] = ()
    soldiers: tuple[str, ...] = ()
    apprentice: bool = True
    rival: str = ""  # The north side's warband, as `warband`.
    criticals: bool = True
    wounded: bool = True
    pickup_encounters: bool = True
    trapped_treasure: bool = True
    force_treasure: bool = True


class Treasure(Struct, omit_defaults=True):
    """Numbered from 1 as they appear, fakes included, so that no number gives a fake away."""

    number: int
    square: int
    finder: int = NO_SIDE
    faked_by: tuple[int, ...] = ()  # The sides whose Fool's Gold it is: a secret from any other.
    extra: bool = False  # From Reveal Secret, and so outside the limits.
    touched: bool = False
    carrier: str = ""  # A figure's mark.
    gone: bool = False  # Carried out, lost, or found to be fake.
    secured_by: int = NO_SIDE


class Dropped(Struct, frozen=True):
    item: str
    square: int


class Conjured(Struct, frozen=True):
    kind: Literal["wall", "fog", "smoke", "rune"]
    squares: tuple[int, ...]
    turn: int
    side: int = NO_SIDE


class Figure(Struct, omit_defaults=True):
    mark: str
    kind: str
    name: str
    side: int
    base: Stats
    health: int
    square: int = 0
    where: Whereabouts = "waiting"
    member: int = -1  # Its place in its warband's list, if it has one.
    items: tuple[str, ...] = ()
    conditions: dict[str, int] = {}  # Each with a count, a casting roll to resist, or the turn that ends it.
    hunts: str = ""  # The mark of the only figure that it will attack.
    throne: int = 0  # The square of the throne that it began on.
    # This turn:
    woken: bool = False  # What happens at the start of its activation has happened.
    begun: bool = False
    done: bool = False
    actions: int = 0  # Those taken.
    moves: int = 0  # Those of them that were moves.
    acted: bool = False  # It has taken its one action that is no move.
    stride: int = 0  # Tenths of an inch left of a move that a door interrupted.


class Side(Struct, omit_defaults=True):
    warband: Warband | None = None  # None in companion mode.
    mustered: bool = False
    prepared: bool = False
    fools_room: tuple[AreaKind, int] | None = None  # A secret. Set only if the spell was cast.
    reveals_secret: bool = False  # Its extra token has yet to be placed.
    wall_pass: bool = False  # Its initiative lets it through a wall this turn.
    crossing: tuple[int, int] | None = None  # Where, for the rest of the first user's group.
    banked: str = ""  # The spell that its wizard has stored from a magic circle.
    spells_cast: int = 0
    kills: tuple[str, ...] = ()  # The kinds of the enemy warband's figures that its wizard brought down.
    bounty: int = 0
    report: tuple[str, ...] = ()  # The last game's tally, in words.
    wins: int = 0


class Turn(Struct, omit_defaults=True):
    """How far the turn has got."""

    order: tuple[int, ...] = ()  # The sides, by initiative.
    place: int = 0  # In that order, within the phase.
    called: tuple[str, ...] | None = None  # Who may act in this side's phase; None until it starts.
    selected: str = ""
    grouped: bool = False  # A group activation has been started.
    circles_used: tuple[int, ...] = ()  # The areas whose circle has been cast from.


class Frostgrave(State, kw_only=True):
    setup: Setup
    phase: Phase
    board: Board
    sides: list[Side]
    game: int = 1  # Of the campaign.
    turn: int = 0
    now: Turn
    roller: int = 0  # The side that rolls the next die, in own-dice mode.
    figures: list[Figure] = []
    creatures_seen: int = 0
    treasures: list[Treasure] = []
    dropped: tuple[Dropped, ...] = ()
    conjured: tuple[Conjured, ...] = ()
    armed: tuple[int, ...] = ()  # The areas whose trap waits for somebody to come in.
    result: str = ""  # Of the last game: an outcome, which stands if the campaign ends here.
    chores: tuple[Chore, ...] | None = None  # What is left of the tally; None until it starts.
    companion: Companion | None = None

    def bind(self, content: Content) -> None:
        self.content: Content = content

    @property
    def on_board(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.where == "board"]

    def figure(self, mark: str) -> Figure:
        return next(figure for figure in self.figures if figure.mark == mark)

    def seat_of(self, side: int) -> str:
        """Who decides for that side in the open."""
        return TABLE_SEAT if self.companion else SEATS[side]

    def is_computers(self, seat: str) -> bool:
        return self.setup.mode == "rival" and seat == SEATS[1]

    def secured(self, side: int) -> int:
        return sum(treasure.secured_by == side for treasure in self.treasures)

    def copy(self) -> Self:
        twin = super().copy()
        twin.sides, twin.now = [copy(side) for side in self.sides], copy(self.now)
        twin.treasures = [copy(treasure) for treasure in self.treasures]
        twin.figures = [copy(figure) for figure in self.figures]
        for figure in twin.figures:
            figure.conditions = figure.conditions.copy()
        twin.companion = self.companion.copy() if self.companion else None
        return twin


def warband_of(state: Frostgrave, side: int) -> Warband:
    warband = state.sides[side].warband
    assert warband is not None
    return warband
