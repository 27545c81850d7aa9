"""The adventure that the program runs. Whatever is not in `known`, or in a visited room, is secret."""

from typing import Literal

from msgspec import Struct

from undercroft.games.quest.solo.content import Holds
from undercroft.games.quest.things import Stat

Phase = Literal["making", "town", "road", "dungeon", "downtime", "parting"]
HOME, SITE, PORCH = "home", "site", "r0"
FURY = "fury"  # As a hazard's key: the villain's own.


class Room(Struct):
    """`what` is a key in the table for what it `holds`. `cue` is what can be sensed from outside."""

    name: str
    text: str
    squares: tuple[int, ...]
    threshold: int
    parent: str
    holds: Holds
    what: str = ""
    number: int = 0  # Of its foes; in the lair, of the guards.
    cue: str = ""
    trapped: bool = False
    cache: bool = False
    bane: bool = False
    visited: bool = False
    done: bool = False


class Adventure(Struct):
    number: int = 0
    phase: Phase = "making"
    hero: str = ""
    friend: str = ""
    villain: str = ""
    wild: str = ""
    wild_name: str = ""
    patron: str = ""
    history: str = ""
    prowler: str = ""  # The kind of foe that is next met in the wilds.
    rooms: dict[str, Room] = {}
    clock: int = 0
    omens: int = 0
    known: dict[str, str] = {}
    # The scene.
    at: str = ""
    view: str = ""  # The day's country.
    used: list[str] = []  # What works once a scene, and has been tried.
    fight: Literal["", "wary", "hostile"] = ""
    menace: str = ""  # The foe that is going for the companion.
    hazard: str = ""
    camp_due: bool = False
    # The story so far.
    crossed: bool = False  # The road's hazard has been met.
    bane: Literal["", "held", "spent"] = ""
    villain_id: str = ""
    villain_wounds: int = 0
    enraged: bool = False
    owed: Stat | None = None  # What Death will take.
    looted: bool = False
    victory: Literal["", "slain", "spared"] = ""
    deeds: list[str] = []  # For the epilogue. They last from one adventure to the next.

    @property
    def room(self) -> Room | None:
        return self.rooms.get(self.at)

    @property
    def lair(self) -> str:
        return next(key for key, room in self.rooms.items() if room.holds == "lair")

    @property
    def frontier(self) -> list[str]:
        """The rooms whose doors are in sight: those off this room first. A lair that was fled is one."""
        found = [
            key
            for key, room in self.rooms.items()
            if room.parent and self.rooms[room.parent].visited and not room.done and key != self.at
        ]
        return sorted(found, key=lambda key: (self.rooms[key].parent != self.at, self.rooms[key].threshold))

    def way_to(self, key: str) -> list[str]:
        """From the entrance."""
        return [*self.way_to(self.rooms[key].parent), key] if key else []
