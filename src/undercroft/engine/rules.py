"""What a game gives the engine."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from pkgutil import resolve_name
from typing import Any, ClassVar, Generic

from msgspec import Struct

from undercroft.engine.choices import SOLO_SEAT
from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.journal import Entry
from undercroft.engine.state import S
from undercroft.engine.table import Bot, Table
from undercroft.engine.views import Scene, Topic


class Preference(Struct, frozen=True):
    """How a player likes to be asked. It can change at any time, and never changes what is legal."""

    name: str
    label: str
    values: dict[str, str]  # Each with its meaning. The first is the default.


DICE = Preference("dice", "Dice", {"auto": "the program rolls", "own": "you roll, and type each face"})


class Rules(ABC, Generic[S]):
    """A game. An instance is registered in the entry-point group `undercroft.games`."""

    name: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str] = ""
    credits: ClassVar[str] = ""
    rank: ClassVar[int] = 100
    """Lists of games put the lowest first."""
    open_seed: ClassVar[bool] = False
    """Whether players may be told the seed. It would give away the secrets of a game that has any."""
    shared_with_seed: ClassVar[tuple[str, ...]] = ()
    """The set-up options that go with a shared seed, to make the same game."""
    free_order: ClassVar[bool] = False
    """Whether seats act in any order, so that one's move is not made stale by another's."""
    state_type: type[S]
    setup_type: type[Struct]
    """The set-up options. Each has a default."""
    guided_setup: ClassVar[Mapping[str, object]] = {}
    """Options for a person who gave none: they make the game ask for the rest."""
    preferences: ClassVar[tuple[Preference, ...]] = (DICE,)
    pack_package: ClassVar[str | None] = None
    """The package whose `pack/*.toml` files hold the stock content."""
    content_type: ClassVar[type[Struct] | None] = None
    """The shape of the merged packs, which a user's pack is checked against."""
    brewer: ClassVar[str | None] = None
    """An `engine.homebrew.brewer.Brewer` class as "module:name", for the game's own formats and editor."""
    bots: ClassVar[Mapping[str, str]] = {}
    """Each bot's factory as "module:name", so that it loads only when used. It takes a seed."""

    pages: ClassVar[str | None] = None
    """The module for the game's own web pages, with `templates/` and `static/` beside it."""
    exports: ClassVar[Mapping[str, tuple[str, str]]] = {}
    """Each export's writer as "module:name", which takes a game and a seat, and its file's ending."""
    commands: ClassVar[str | None] = None
    """A click group as "module:name", which becomes `undercroft GAME ...`.

    Its context's `obj` takes a game's name, and gives the packs that the user has added.
    """
    atlas: ClassVar[str | None] = None
    """A `draw.atlas.Atlas` as "module:name", which makes the game's maps for export."""
    sheets: ClassVar[str | None] = None
    """Its printed sheets as "module:name": a mapping of names to `draw.sheets.Sheet`."""
    study: ClassVar[str | None] = None
    """An `engine.study.Study` class as "module:name", which tells the simulator what to sweep and count."""
    judge: ClassVar[str | None] = None
    """An `engine.judge.Judge` class as "module:name". With a `tactician`, the game has an advisor."""
    observations: ClassVar[str | None] = None
    """An `engine.observer.Observer` class as "module:name", which gives the game a Gymnasium environment."""

    def read_content(self, pack: dict[str, Any]) -> Any:
        """The merged packs as the rules use them, or BadPack."""
        return pack

    @abstractmethod
    def start(self, setup: Any, content: Any, dice: Dice) -> S:
        """The state before the first step, or BadSetup."""

    @abstractmethod
    def step(self, table: Table, state: S) -> None:
        """Advance a little. It may run many times, so it touches nothing but the state and the table."""

    @abstractmethod
    def scene(self, state: S, seat: str | None) -> Scene:
        """All that the seat may see. None is an onlooker."""

    @abstractmethod
    def summary(self, state: S) -> str:
        """One line for a list of saved games, with no secrets."""

    def faults(self, state: S) -> list[str]:
        """What is impossible about this state. A save with any fault is refused on import."""
        return []

    def import_faults(self, states: Sequence[S], journal: Sequence[Entry]) -> list[str]:
        """What is impossible about a whole save, whose `states`, oldest first, have no `faults`."""
        return []

    def reference(self, content: Any) -> list[Topic]:
        return []

    def seats(self, state: S) -> dict[str, str | None]:
        """Each seat, with the name of the bot that plays it or None for a person."""
        return {SOLO_SEAT: None}

    def roller(self, state: S) -> str:
        """The seat that types the next face in own-dice mode."""
        return next(seat for seat, bot in self.seats(state).items() if bot is None)

    def has_advisor(self, state: S, seat: str) -> bool:
        """Whether to offer the seat hints in this game at all."""
        return self.judge is not None

    def redraw_secrets(self, state: S, seat: str) -> None:
        """In a fork: replace what the seat cannot see, using the state's new dice."""

    def make_bot(self, name: str, seed: int) -> Bot:
        factories = {"random": "undercroft.engine.bots:random_bot", **self.bots}
        if name not in factories:
            raise BadSetup(unknown("bot", name, factories))
        factory: Callable[[int], Bot] = resolve_name(factories[name])
        return factory(seed)
