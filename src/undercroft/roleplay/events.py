"""What a role-playing log holds."""

from collections.abc import Mapping
from typing import Literal

from undercroft.engine.events import Event, Modifier, Tone, itemised
from undercroft.engine.text import percent
from undercroft.roleplay.state import Audience

Voice = Literal["character", "aside", "narration", "journal"]
BAND_NAMES = {"10+": "success", "7-9": "mixed", "6-": "miss"}


def named_odds(odds: Mapping[str, float]) -> str:
    return ", ".join(f"{BAND_NAMES.get(band, band)} {percent(chance)}" for band, chance in odds.items())


class Post(Event, frozen=True):
    """`body` is Markdown. Each of `rolls` is a typed roll's number, what was understood, and how it fell."""

    kind = "post"
    seat: str
    author: str
    body: str
    voice: Voice = "character"
    rolls: tuple[tuple[int, str, str], ...] = ()
    seats: Audience = None
    whispered_to: str = ""

    def text(self) -> str:
        marks = ["out of character"] * (self.voice == "aside") + [f"to {self.whispered_to}"] * bool(
            self.whispered_to
        )
        who = self.author + (f" ({', '.join(marks)})" if marks else "")
        rolled = "".join(f"\n#{number} {meaning}: {fall}" for number, meaning, fall in self.rolls)
        return (self.body if self.voice == "narration" and not marks else f"{who}: {self.body}") + rolled

    def tone(self) -> Tone:
        return "story" if self.voice == "narration" else "plain"

    def audience(self) -> Audience:
        return self.seats


class MoveRolled(Event, frozen=True):
    """`odds` are each band's chance, as they stood before the roll. An amended one has a `reason`."""

    kind = "move-roll"
    number: int
    who: str
    move: str
    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    total: int
    band: str
    odds: dict[str, float]
    mood: Tone
    reason: str = ""

    def text(self) -> str:
        dice = " ".join(f"d6[{face}]" for face in self.faces)
        total = f", changed to {self.total} ({self.reason})" if self.reason else f" = {self.total}"
        band, odds = BAND_NAMES.get(self.band, self.band), named_odds(self.odds)
        working = " ".join(filter(None, (dice, itemised(self.modifiers))))
        return f"#{self.number} {self.who}, {self.move}: {working}{total}: {band}. Odds: {odds}."

    def tone(self) -> Tone:
        return self.mood


class PoolRolled(Event, frozen=True):
    """Dice of which any one may succeed, by showing `needs` or more. `reasons` say why there are so many."""

    kind = "pool-roll"
    number: int
    who: str
    what: str
    faces: tuple[int, ...]
    needs: int
    reasons: tuple[str, ...]
    chance: float
    verdict: str
    mood: Tone

    def text(self) -> str:
        dice = " ".join(f"d6[{face}]" for face in self.faces)
        working = "; ".join((f"{self.needs}+, {percent(self.chance)}", *self.reasons))
        return f"#{self.number} {self.who}, {self.what}: {dice} {self.verdict} ({working})."

    def tone(self) -> Tone:
        return self.mood


class Applied(Event, frozen=True):
    """Something that the program has done to a sheet or to the world."""

    kind = "applied"
    words: str
    mood: Tone = "plain"
    seats: Audience = None

    def text(self) -> str:
        return self.words

    def tone(self) -> Tone:
        return self.mood

    def audience(self) -> Audience:
        return self.seats


class Left(Event, frozen=True):
    """Something that the program has not done, and who is to."""

    kind = "left"
    who: str
    words: str

    def text(self) -> str:
        return f"Left to {self.who}: {self.words}"


class Struck(Event, frozen=True):
    """An earlier roll no longer stands. It stays in the log, crossed out."""

    kind = "struck"
    number: int
    why: str

    def text(self) -> str:
        return f"Roll #{self.number} is struck out: {self.why}."
