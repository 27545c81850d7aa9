"""Reads what is still sound in a database that may be damaged. It needs no game's rules."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Any

from msgspec import DecodeError, Struct, convert, structs
from msgspec.json import decode

from undercroft.store import schema
from undercroft.store.backups import read_only
from undercroft.store.errors import StoreError
from undercroft.store.rows import RottenRow, now, read_entries, unpacked

Row = tuple[Any, ...]
_MOST_MISSES = 2000  # Unreadable rows in a row, after which a table is taken to have ended.


class GameRow(Struct, frozen=True):
    number: int
    game: str
    summary: str
    moves: int
    revision: int
    outcome: str | None
    created: str
    updated: str
    deleted: str | None

    @property
    def identity(self) -> tuple[str, str, int]:
        """A database that was started afresh gives the same numbers to other games."""
        return self.created, self.game, self.number


class _State(Struct):
    outcome: str | None = None


class _Position(Struct):
    snapshot: _State
    moves: int


class _Head(Struct):
    game: str
    position: _Position


class Source:
    """A file that cannot be opened at all holds nothing."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(":memory:")
        with suppress(sqlite3.Error, StoreError, UnicodeError):
            self._connection.close()
            self._connection = read_only(path)
            self._connection.execute("PRAGMA writable_schema = ON")  # Else a file cut short is refused whole.
            version = schema.format_of(self._connection, path)
            if version and not schema.is_current(version):
                self._migrate_a_copy(version)
        self.list_is_whole = False
        self.games = {row.identity: row for row in self._game_rows()}

    def close(self) -> None:
        self._connection.close()

    def last_number(self) -> int:
        rows = self.rows("SELECT seq FROM sqlite_sequence WHERE typeof(seq) = 'integer' AND seq < 1e9") or []
        return max([0, *(seq for (seq,) in rows), *(row.number for row in self.games.values())])

    def relist(self, backups: Sequence["Source"]) -> None:
        """Makes anew each game's row in the list that is lost, or that its state contradicts."""
        listed = {row.number: row for row in self.games.values()}
        known: dict[tuple[str, int], tuple[Source, GameRow]] = {}
        for backup in reversed(backups):
            known |= {(row.game, row.number): (backup, row) for row in backup.games.values()}
        for (number,) in self._all_of("SELECT game FROM heads", "game"):
            row, old = self._row_from_head(number), listed.get(number)
            if row and (old is None or old.game != row.game):
                if old:
                    self.games.pop(old.identity, None)
                source, earlier = known.get((row.game, number), (None, None))
                if source and earlier and agree(source.journal(earlier), self.journal(row)):
                    later = {name: getattr(row, name) for name in ("moves", "revision", "outcome", "updated")}
                    row = earlier if earlier.revision == row.revision else structs.replace(earlier, **later)
                self.games[row.identity] = row

    def head(self, game: GameRow) -> bytes | None:
        rows = self.rows("SELECT save FROM heads WHERE game = ?", game.number) or ()
        return next((save for (save,) in rows if _passes(unpacked, save)), None)

    def journal(self, game: GameRow) -> dict[int, bytes]:
        found = self._numbered("SELECT number, entry FROM journal WHERE game = ? AND number", game)
        return {number: entry for number, entry in found if _passes(read_entries, [(entry,)])}

    def snapshots(self, game: GameRow) -> dict[int, bytes]:
        found = self._numbered("SELECT moves, position FROM snapshots WHERE game = ? AND moves", game)
        return {moves: packed for moves, packed in found if moves < game.moves and _passes(unpacked, packed)}

    def rows(self, query: str, *values: object) -> list[Row] | None:
        """None if they cannot be read."""
        try:
            return self._connection.execute(query, values).fetchall()
        except (sqlite3.Error, UnicodeError, MemoryError):
            return None

    def _numbered(self, query: str, game: GameRow) -> Sequence[Row]:
        found = self.rows(f"{query} BETWEEN 0 AND ?", game.number, game.revision)
        if found is None:
            found = list(self._one_by_one(f"{query} = ?", game.number, numbers=range(game.revision, -1, -1)))
        return [row for row in found if type(row[0]) is int]

    def _game_rows(self) -> Iterator[GameRow]:
        query = f"SELECT {', '.join(GameRow.__struct_fields__)} FROM games"
        self.list_is_whole = self.rows(query) is not None
        for row in self._all_of(query, "number"):
            with suppress(ValueError):
                yield _as_game_row(row)

    def _row_from_head(self, number: int) -> GameRow | None:
        for (packed,) in self.rows("SELECT save FROM heads WHERE game = ?", number) or ():
            with suppress(RottenRow, DecodeError):
                head = decode(unpacked(packed), type=_Head)
                last = self.rows("SELECT max(number) FROM journal WHERE game = ?", number)
                revision = last[0][0] if last and type(last[0][0]) is int else 0
                moves, outcome, at = head.position.moves, head.position.snapshot.outcome, now()
                return GameRow(number, head.game, "A restored game", moves, revision, outcome, at, at, None)
        return None

    def _all_of(self, query: str, key: str) -> Sequence[Row]:
        if (found := self.rows(query)) is None:
            return list(self._one_by_one(f"{query} WHERE {key} = ?", numbers=range(1, 10**9)))
        return found

    def _one_by_one(self, query: str, *values: object, numbers: range) -> Iterator[Row]:
        """A scan stops at the first bad page, but a look-up may get past it."""
        misses = 0
        for number in numbers:
            rows = self.rows(query, *values, number)
            yield from rows or ()
            if (misses := 0 if rows else misses + 1) > _MOST_MISSES:
                return

    def _migrate_a_copy(self, version: int) -> None:
        original, self._connection = self._connection, sqlite3.connect("")  # A temporary file.
        try:
            original.backup(self._connection)
        finally:
            original.close()
        schema.migrate(self._connection, version)


def agree(one: dict[int, bytes], other: dict[int, bytes]) -> bool:
    """Whether two journals tell one story, as far as both go."""
    return all(other.get(number, entry) == entry for number, entry in one.items())


def _as_game_row(row: Row) -> GameRow:
    """ValueError if it is damaged. With a wrong time of creation it would pass for another game."""
    game = convert(dict(zip(GameRow.__struct_fields__, row, strict=True)), GameRow)
    for moment in (game.created, game.updated):
        datetime.fromisoformat(moment)
    return game


def _passes(read: Callable[[Any], object], value: object) -> bool:
    try:
        read(value)
    except RottenRow:
        return False
    return True
