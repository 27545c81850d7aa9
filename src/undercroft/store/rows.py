"""A game as rows of the database, and back."""

import sqlite3
import zlib
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from msgspec import structs
from msgspec.json import encode

from undercroft.engine.errors import BadSave, UndercroftError
from undercroft.engine.game import UNDO_DEPTH, Game
from undercroft.engine.journal import Entry
from undercroft.engine.saves import Save, damaged, decode, read_position, read_save

SPARSE = 50  # Past the reach of undo, one snapshot in so many is kept.


class RottenRow(BadSave):
    """What was read is not what was written."""


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def read_game(connection: sqlite3.Connection, number: int, entries: int, undos: int) -> Game:
    """Unlike an import, it is not searched for faults: no mistake of ours may lock a player out."""
    head = connection.execute("SELECT save FROM heads WHERE game = ?", (number,)).fetchone()
    query = "SELECT entry FROM journal WHERE game = ? ORDER BY number DESC LIMIT ?"
    journal = read_entries(connection.execute(query, (number, entries)))[::-1]
    if head is None or not journal:
        raise RottenRow("a part of it is missing")
    rules, save = read_save(unpacked(head[0]))
    save.journal = journal
    query = "SELECT position FROM snapshots WHERE game = ? AND moves >= ? ORDER BY moves DESC"
    for (packed,) in connection.execute(query, (number, save.position.moves - undos)).fetchall():
        position = read_position(rules, unpacked(packed))
        if position.moves == save.position.moves - len(save.past) - 1:
            save.past.insert(0, position)
    try:
        return Game(rules, save)
    except UndercroftError as error:
        raise damaged(str(error).rstrip(".")) from None


def read_entries(rows: Iterable[tuple[bytes]]) -> list[Entry]:
    try:
        return [decode(entry, Entry) for (entry,) in rows]
    except (BadSave, TypeError):
        raise RottenRow("its journal cannot be read") from None


def write_game(connection: sqlite3.Connection, number: int, game: Game, since_moves: int) -> None:
    save = game.save()
    head: Save[Any] = structs.replace(save, past=[], journal=[])
    connection.execute(
        "UPDATE games SET summary = ?, moves = ?, revision = ?, outcome = ?, updated = ? WHERE number = ?",
        (game.summary, game.moves, game.revision, game.outcome, now(), number),
    )
    connection.execute("INSERT OR REPLACE INTO heads VALUES (?, ?)", (number, _packed(head)))
    (last,) = connection.execute("SELECT max(number) FROM journal WHERE game = ?", (number,)).fetchone()
    connection.executemany(
        "INSERT INTO journal VALUES (?, ?, ?)",
        [(number, entry.number, encode(entry)) for entry in save.journal if entry.number > (last or 0)],
    )
    connection.executemany(
        "INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)",
        [(number, each.moves, _packed(each)) for each in save.past if each.moves >= since_moves],
    )
    connection.execute("DELETE FROM snapshots WHERE game = ? AND moves >= ?", (number, game.moves))
    connection.execute(
        "DELETE FROM snapshots WHERE game = ? AND moves >= ? AND moves < ? AND moves % ?",
        (number, since_moves - UNDO_DEPTH, game.moves - UNDO_DEPTH, SPARSE),
    )


def unpacked(packed: bytes) -> bytes:
    try:
        return zlib.decompress(packed)
    except (zlib.error, TypeError):
        raise RottenRow("its state fails its checksum") from None


def _packed(value: object) -> bytes:
    return zlib.compress(encode(value))
