"""Reading and writing export files."""

import os
import sys
from contextlib import suppress
from pathlib import Path

from undercroft.engine.errors import UndercroftError
from undercroft.engine.saves import LARGEST_SAVE


def read_export(file: Path, limit: int = LARGEST_SAVE) -> bytes:
    """Up to one byte past the limit, so that a huge file is refused without being read."""
    try:
        if str(file) == "-":
            return sys.stdin.buffer.read(limit + 1)
        with file.open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        raise UndercroftError(f"Cannot read {file} ({error.strerror}): check the path.") from None


def write_export(file: Path, content: str | bytes, database: Path | None = None) -> None:
    """Whole or not at all: a failure leaves an earlier export as it was."""
    target = file.resolve()
    if database and target.parent == database.resolve().parent and target.name.startswith(database.name):
        raise UndercroftError(f"{file} holds your saved games: export to another file.")
    # A device or a pipe must be written to, never replaced.
    in_place = os.path.exists(file) and not os.path.isfile(file)  # noqa: PTH110, PTH113 (these never raise)
    draft = file if in_place else target.with_name(f".{target.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as stream:
            stream.write(content.encode() + b"\n" if isinstance(content, str) else content)
            if not in_place:
                stream.flush()
                os.fsync(stream.fileno())
        if not in_place:
            draft.replace(target)
    except OSError as error:
        if not in_place:
            with suppress(OSError):
                draft.unlink()
        raise UndercroftError(f"Cannot write {file} ({error.strerror}): choose another path.") from None
