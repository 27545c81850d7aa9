"""A small generator that lives in the state, so that it is copied, saved and undone with it."""

from hashlib import blake2b

from msgspec import Struct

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

    def copy(self) -> "Dice":
        return Dice(self.seed, self.streams.copy())
