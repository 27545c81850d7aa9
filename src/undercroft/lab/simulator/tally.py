"""Counts over some games. All are whole numbers, so the order of adding them up changes nothing."""

from collections import Counter

from msgspec import Struct, field

from undercroft.engine.study import Death

Use = tuple[str, str]


class Tally(Struct):
    """`played` and `won` have a bit for each game's number, from `first`, which is how games are paired."""

    first: int = 0
    played: int = 0
    won: int = 0
    cut_off: int = 0
    decisions: int = 0
    heroes: int = 0
    replaced: int = 0
    last_stage: int = 0
    endings: Counter[str] = field(default_factory=Counter)
    deaths: Counter[Death] = field(default_factory=Counter)
    uses: Counter[Use] = field(default_factory=Counter)
    games_using: Counter[Use] = field(default_factory=Counter)

    @property
    def games(self) -> int:
        return self.played.bit_count()

    @property
    def wins(self) -> int:
        return self.won.bit_count()

    def __add__(self, other: "Tally") -> "Tally":
        """A new one, so that Ctrl-C cannot leave a sum half made."""
        return Tally(
            0,
            self.played << self.first | other.played << other.first,
            self.won << self.first | other.won << other.first,
            self.cut_off + other.cut_off,
            self.decisions + other.decisions,
            self.heroes + other.heroes,
            self.replaced + other.replaced,
            max(self.last_stage, other.last_stage),
            self.endings + other.endings,
            self.deaths + other.deaths,
            self.uses + other.uses,
            self.games_using + other.games_using,
        )
