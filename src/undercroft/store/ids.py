"""A saved game's id is its game's name and a number that is never reused."""

import re
import sqlite3

from undercroft.engine.errors import UndercroftError, quoted


class UnknownGame(UndercroftError):
    """No saved game has that id, or it has been deleted."""


def find_game(connection: sqlite3.Connection, game_id: str, deleted_too: bool = False) -> int:
    game, _, digits = game_id.strip().lower().rpartition("-")
    row = None
    if re.fullmatch("[1-9][0-9]{0,16}", digits) and game.isprintable():
        query = "SELECT number, deleted FROM games WHERE number = ? AND game = ?"
        row = connection.execute(query, (int(digits), game)).fetchone()
    if row is None:
        raise UnknownGame(f"There is no saved game {quoted(game_id)}: `undercroft list` shows the ids.")
    if row[1] and not deleted_too:
        raise UnknownGame(f"{game_id} is deleted: `undercroft restore {game_id}` brings it back.")
    return int(row[0])
