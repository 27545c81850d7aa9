"""A small generator that lives in the state, so that it is copied, saved and undone with it."""

from collections.abc import Sequence
from hashlib import blake2b
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")

# Knuth's MMIX constants. Only the high half of the number is used: an LCG's low bits are weak.
_MULTIPLIER = 6364136223846793005
_INCREMENT = 1442695040888963407
_MASK = 2**64 - 1


def derive(seed: int, name: str) -> int:
    """A 64-bit number that depends only on the seed and the name, on any machine."""
    return int.from_bytes(blake2b(f"{seed}/{name}".encode(), digest_size=8).digest())


class Dice(Struct):
    """Named streams from one seed. Rolling more in one stream never shifts another."""

    seed: int
    streams: dict[str, int] = {}

    def below(self, count: int, stream: str) -> int:
        """A number from 0 to count - 1."""
        number = self.streams.get(stream)
        if number is None:
            number = derive(self.seed, stream)
        self.streams[stream] = number = (number * _MULTIPLIER + _INCREMENT) & _MASK
        return (number >> 32) * count >> 32

    def any_of(self, things: Sequence[T], stream: str) -> T:
        return things[self.below(len(things), stream)]

    def shuffled(self, things: Sequence[T], stream: str) -> list[T]:
        left = list(things)
        return [left.pop(self.below(len(left), stream)) for _ in things]

    def copy(self) -> "Dice":
        return Dice(self.seed, self.streams.copy())
