"""What a seat sees, in one neutral form. Front ends draw these and never read a state."""

from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct

from undercroft.engine.choices import Blocked, Point
from undercroft.engine.events import Tone
from undercroft.engine.text import slug


class Meter(Struct, frozen=True):
    label: str
    value: int
    most: int
    note: str = ""
    at_risk: int = 0  # How much of it could be lost before the player's next turn.


class Fact(Struct, frozen=True):
    label: str
    value: str | int = ""
    note: str = ""
    icon: str = ""


class Panel(Struct, frozen=True):
    """A block of a character sheet. `side` panels stay beside the map; the rest are a tap away."""

    key: str
    title: str
    subtitle: str = ""
    meters: Sequence[Meter] = ()
    facts: Sequence[Fact] = ()
    side: bool = True
    tone: Tone = "plain"
    icon: str = ""  # As a token's.


class MapRoom(Struct, frozen=True):
    """Walls run wherever a square of a room meets one that is not of that room."""

    label: str
    squares: Sequence[Point]
    state: Literal["current", "explored", "unexplored"]
    name: str = ""


class MapDoor(Struct, frozen=True):
    label: str
    near: Point
    far: Point
    state: Literal["open", "closed", "locked", "trapped", "arch", "onward", "blind"]
    """An `arch` has no leaf, `onward` is a way that goes on unexplored, and a `blind` door leads nowhere."""
    secret: bool = False


class Patch(Struct, frozen=True):
    """Ground of a special kind, or something that lies over several squares."""

    kind: Literal["pit", "growth", "circle", "barrier", "mist"]
    squares: Sequence[Point]
    name: str


class Token(Struct, frozen=True):
    """Something that stands on a square. `mark` is a character or two for it, and `icon` names a picture."""

    kind: Literal["hero", "foe", "treasure", "hazard", "feature", "scenery"]
    square: Point
    mark: str
    name: str
    icon: str = ""
    health: tuple[int, int] | None = None  # What it has, and the most that it can have.
    rival: bool = False  # A hero of the second of two sides.
    turn: Literal["", "acting", "done"] = ""  # Where several figures take turns.
    laden: bool = False  # It carries treasure.


class Foe(Struct, frozen=True):
    """An enemy in the fight, and what it is about to do. `path` starts where it stands."""

    mark: str
    name: str
    health: tuple[int, int]
    numbers: str
    intent: str
    attacks: bool
    path: Sequence[Point]
    conditions: str = ""


class MapView(Struct, frozen=True):
    """Squares count from (1, 1) at the top left."""

    width: int
    height: int
    focus: Point
    rooms: Sequence[MapRoom]
    doors: Sequence[MapDoor]
    tokens: Sequence[Token]
    legend: Sequence[Fact] = ()
    patches: Sequence[Patch] = ()
    framed: bool = False  # The width and height are a board's edge, which is drawn.
    interest: Sequence[Point] = ()  # What to keep in sight, if not the current room.


class Countdown(Struct, frozen=True):
    """A timer, which front ends run by their own clock. Times are in milliseconds."""

    left: int
    since: int = 0  # When that much was left, counted from 1970; or 0 while it is stopped.
    choice: str = ""  # What a front end chooses when it runs out, so that the rules notice.

    def left_at(self, now: float) -> int:
        """`now` is in seconds, as `time.time` gives it."""
        return max(0, self.left - max(0, round(now * 1000) - self.since) * bool(self.since))


class Scene(Struct, frozen=True, kw_only=True):
    """The part of a view that a game describes."""

    status: str
    panels: Sequence[Panel] = ()
    map: MapView | None = None
    warnings: Sequence[str] = ()
    foes: Sequence[Foe] = ()
    sections: Sequence[str] = ()  # The order of the action bar.
    tucked: Sequence[str] = ()  # The sections that are seldom wanted, and start folded.
    progress: Meter | None = None
    description: str = ""  # The map round the player, in words.
    tips: Sequence[Fact] = ()  # For a newcomer, most pressing first. A tip's label is its lasting name.
    epilogue: Sequence[str] = ()  # The story of a game that is over.
    countdown: Countdown | None = None
    sketch: Sequence[str] = ()  # A picture in plain characters, for a terminal. It lies above the panels.
    own: Any = None  # Plain data for the game's own templates.


class View(Scene, frozen=True, kw_only=True):
    """A scene, with the pending question if it is this seat's to answer."""

    title: str
    seat: str | None
    topic: str = ""
    prompt: str = ""
    context: Sequence[str] = ()
    blocked: Sequence[Blocked] = ()
    has_default: bool = False
    waiting_for: Sequence[str] = ()
    outcome: str | None = None
    rewound: bool = False


class Topic(Struct, frozen=True):
    """One entry in a game's rules reference."""

    key: str
    title: str
    section: str
    text: str


def find_topics(topics: Sequence[Topic], query: str) -> list[Topic]:
    """The topics with exactly that name; else those with it in their title or section; else in their text."""
    wanted = slug(query)
    words = wanted.split("-")
    return (
        [topic for topic in topics if wanted in (topic.key, slug(topic.title))]
        or [topic for topic in topics if wanted == slug(topic.section)]
        or [topic for topic in topics if all(word in topic.title.lower() for word in words)]
        or [topic for topic in topics if all(word in topic.text.lower() for word in words)]
    )


def search_topics(topics: Sequence[Topic], query: str) -> list[Topic]:
    """Every topic that has all the words, the closest first."""
    words, closest = query.lower().split(), find_topics(topics, query)
    rest = [each for each in topics if all(word in f"{each.title} {each.text}".lower() for word in words)]
    return closest + [topic for topic in rest if topic not in closest]
