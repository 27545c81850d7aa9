"""A dice expression: terms that are added up, or pools whose successes are counted."""

from collections.abc import Callable

from msgspec import Struct

from undercroft.engine.text import count


class Constant(Struct, frozen=True):
    amount: int
    name: str = ""


class Pool(Struct, frozen=True):
    """With `hits`, it is worth the number of its kept dice that show one of those faces."""

    sign: int
    number: int
    sides: int
    kept: int
    highest: bool = True
    hits: range | None = None

    def worth(self, face: int) -> int:
        return face if self.hits is None else face in self.hits

    @property
    def meaning(self) -> str:
        words = f"{self.number}d{self.sides}"
        if self.kept < self.number:
            words = f"the {'highest' if self.highest else 'lowest'} {self.kept} of {words}"
        if self.hits is None:
            return words
        least, most = self.hits[0], self.hits[-1]
        faces = (
            f"{least}" if least == most else f"{least} or more" if most == self.sides else f"{most} or less"
        )
        return f"how many of {words} show {faces}"


class Fall(Struct, frozen=True):
    total: int
    faces: list[list[int]]  # For each pool, as rolled.
    words: str


class Expression(Struct, frozen=True):
    """`notes` say where other tools would read it differently."""

    terms: tuple[Pool | Constant, ...]
    notes: tuple[str, ...] = ()

    @property
    def pools(self) -> list[Pool]:
        return [term for term in self.terms if isinstance(term, Pool)]

    @property
    def counts_successes(self) -> bool:
        return any(pool.hits is not None for pool in self.pools)

    @property
    def meaning(self) -> str:
        words = _signed(
            [
                (_sign(term), term.meaning if isinstance(term, Pool) else _constant(term))
                for term in self.terms
            ]
        )
        return " ".join([words, *(f"({note})" for note in self.notes)])

    def roll(self, die: Callable[[int], int]) -> Fall:
        total, faces, parts = 0, [], []
        for term in self.terms:
            if isinstance(term, Constant):
                total += term.amount
                parts.append((_sign(term), str(abs(term.amount))))
                continue
            rolled = [die(term.sides) for _ in range(term.number)]
            kept = sorted(range(term.number), key=rolled.__getitem__, reverse=term.highest)[: term.kept]
            total += term.sign * sum(term.worth(rolled[at]) for at in kept)
            faces.append(rolled)
            shown = (str(face) if at in kept else f"({face})" for at, face in enumerate(rolled))
            parts.append((term.sign, f"[{', '.join(shown)}]"))
        return Fall(total, faces, f"{_signed(parts)} = {self._result(total)}")

    def _result(self, total: int) -> str:
        if self.counts_successes:
            return count(total, "success", "successes")
        is_a_move = [(pool.sign, pool.kept, pool.sides) for pool in self.pools] == [(1, 2, 6)]
        return (
            f"{total} ({'10+' if total >= 10 else '7-9' if total >= 7 else '6-'})"
            if is_a_move
            else str(total)
        )


def _sign(term: Pool | Constant) -> int:
    return term.sign if isinstance(term, Pool) else -1 if term.amount < 0 else 1


def _constant(term: Constant) -> str:
    return f"{abs(term.amount)} ({term.name})" if term.name else str(abs(term.amount))


def _signed(parts: list[tuple[int, str]]) -> str:
    return " ".join(f"{'+' if sign > 0 else '-'} {words}" for sign, words in parts).removeprefix("+ ")
