"""What is wrong with a pack, and where."""

from collections.abc import Sequence

from msgspec import Struct

from undercroft.engine.errors import BadPack

Path = tuple[str | int, ...]
"""Keys from the top of the pack, and places in lists, from 0."""

IN_ONE_LINE = 3


class Problem(Struct, frozen=True):
    """`words` are sentences that give the cause and the fix."""

    entry: str
    field: str
    words: str

    def __str__(self) -> str:
        place = ", ".join(filter(None, (self.entry, self.field)))
        return f"{place}: {self.words}" if place else self.words


class FaultyPack(BadPack):
    """Its message has the first few of its `problems`."""

    def __init__(self, file: str, problems: Sequence[Problem]) -> None:
        self.file, self.problems = file, problems
        rest = len(problems) - IN_ONE_LINE
        shown = " Also ".join(map(str, problems[:IN_ONE_LINE]))
        super().__init__(f"{file}: {shown}" + f" And {rest} more." * (rest > 0))


def refused(file: str, words: str) -> FaultyPack:
    """For a fault of the whole file."""
    return FaultyPack(file, [Problem("", "", words)])


def problem_at(path: Path, words: str) -> Problem:
    """The entry is the table as its heading would name it, and the field is whatever lies within."""
    keys = next((at for at, part in enumerate(path) if isinstance(part, int)), len(path))
    split = keys - 1 if keys > 1 else keys
    field = "".join(f" #{part + 1}" if isinstance(part, int) else f" {part[:40]}" for part in path[split:])
    entry = ".".join(str(part)[:40] for part in path[:split])
    return Problem(f"[{entry}]" if entry else "", field.strip(), words)
