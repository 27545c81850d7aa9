"""The events that a front end may want to animate, or a simulator to count."""

from undercroft.engine.choices import Point
from undercroft.engine.events import Event, Modifiers, Tone, itemised
from undercroft.engine.text import count


class RoomEntered(Event, frozen=True):
    kind = "room"
    number: int
    new: bool

    def text(self) -> str:
        return f"Room {self.number}" if self.new else f"Back in room {self.number}"

    def tone(self) -> Tone:
        return "heading"


class RoundBegan(Event, frozen=True):
    kind = "round"
    number: int

    def text(self) -> str:
        return f"Round {self.number}"

    def tone(self) -> Tone:
        return "heading"


class HeroMoved(Event, frozen=True):
    kind = "hero-moved"
    path: tuple[Point, ...]
    where: str

    def text(self) -> str:
        return f"You move {self.where}."

    def tone(self) -> Tone:
        return "minor"


class MonsterMoved(Event, frozen=True):
    kind = "monster-moved"
    monster: str
    letter: str
    path: tuple[Point, ...]
    how: str

    def text(self) -> str:
        return f"{self.monster} {self.how} {count(len(self.path) - 1, 'square')}."

    def tone(self) -> Tone:
        return "minor"


class MonsterHurt(Event, frozen=True):
    kind = "monster-hurt"
    monster: str
    letter: str
    square: Point
    parts: Modifiers
    damage: int
    before: int
    after: int

    def text(self) -> str:
        sum_up = f" ({itemised(self.parts).removeprefix('+')})" if len(self.parts) > 1 else ""
        result = f": HP {self.before} -> {self.after}." if self.after else " and dies."
        return f"{self.monster} takes {self.damage}{sum_up}{result}"

    def tone(self) -> Tone:
        return "good" if self.damage else "plain"


class HeroHurt(Event, frozen=True):
    kind = "hero-hurt"
    parts: Modifiers
    lost: int
    before: int
    after: int

    def text(self) -> str:
        sum_up = itemised(self.parts).removeprefix("+")
        result = f"HP {self.before} -> {self.after}" if self.lost else "no harm"
        plain = self.parts == (("damage", self.lost),)
        return f"You take {self.lost}{'' if plain else f' ({sum_up})'}: {result}."

    def tone(self) -> Tone:
        return "bad" if self.lost else "plain"


class Recovered(Event, frozen=True):
    kind = "recovered"
    source: str
    what: str
    before: int
    after: int

    def text(self) -> str:
        return f"{self.source}: {self.what} {self.before} -> {self.after}."

    def tone(self) -> Tone:
        return "good"


class Used(Event, frozen=True):
    kind = "used"
    key: str
    name: str
    verb: str
    ap: int
    effect: str

    def text(self) -> str:
        cost = f" ({self.ap} AP)" if self.ap else ""
        return f"You {self.verb} {self.name}{cost}{': ' + self.effect if self.effect else ''}."


class Found(Event, frozen=True):
    kind = "found"
    key: str
    name: str
    remark: str

    def text(self) -> str:
        return f"You gain {self.name}{': ' + self.remark if self.remark else ''}."

    def tone(self) -> Tone:
        return "good"
