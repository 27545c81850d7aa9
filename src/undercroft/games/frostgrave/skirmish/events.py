"""The events that a page animates."""

from undercroft.engine.choices import Point
from undercroft.engine.events import Event, Tone


class Moved(Event, frozen=True):
    kind = "figure-moved"
    mark: str
    path: tuple[Point, ...]
    words: str

    def text(self) -> str:
        return self.words

    def tone(self) -> Tone:
        return "minor"


class Hurt(Event, frozen=True):
    kind = "figure-hurt"
    mark: str
    name: str
    square: Point
    damage: int
    after: int
    working: str
    friendly: bool
    by: str = ""  # The kind of figure that did it.

    def text(self) -> str:
        end = f"{self.after} Health left" if self.after else "it is down"
        return f"{self.name} takes {self.damage} damage ({self.working}): {end}."

    def tone(self) -> Tone:
        return "bad" if self.friendly else "good"
