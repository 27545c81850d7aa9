"""The keys in the host's and the seats' links. They live apart from the games, so no export holds one."""

from collections.abc import Iterable
from secrets import token_urlsafe

from msgspec import Struct

from undercroft.store.database import Database
from undercroft.store.ids import find_game

_KEY_BYTES = 18


class Grant(Struct, frozen=True):
    """What a key opens: one seat of one game, or with neither, everything."""

    game_id: str | None
    seat: str | None


class Keys:
    def __init__(self, database: Database) -> None:
        self._database = database

    def host(self, renew: bool = False) -> str:
        with self._database.transaction(write=True) as connection:
            if renew:
                connection.execute("DELETE FROM keys WHERE game IS NULL")
            if row := connection.execute("SELECT key FROM keys WHERE game IS NULL").fetchone():
                return str(row[0])
            key = token_urlsafe(_KEY_BYTES)
            connection.execute("INSERT INTO keys (key) VALUES (?)", (key,))
            return key

    def issue(self, game_id: str, seat: str) -> str:
        """A new key for a seat, in place of any that it had."""
        key = token_urlsafe(_KEY_BYTES)
        with self._database.transaction(write=True) as connection:
            number = find_game(connection, game_id)
            connection.execute("INSERT OR REPLACE INTO keys VALUES (?, ?, ?)", (key, number, seat))
        return key

    def revoke(self, game_id: str, seat: str) -> None:
        with self._database.transaction(write=True) as connection:
            number = find_game(connection, game_id)
            connection.execute("DELETE FROM keys WHERE game = ? AND seat = ?", (number, seat))

    def of_game(self, game_id: str) -> dict[str, str]:
        """By seat."""
        with self._database.transaction(write=False) as connection:
            number = find_game(connection, game_id)
            return dict(connection.execute("SELECT seat, key FROM keys WHERE game = ?", (number,)))

    def grants(self, keys: Iterable[str]) -> list[Grant]:
        """What these keys open. One that opens nothing is passed over."""
        query = (
            "SELECT games.game || '-' || number, seat FROM keys LEFT JOIN games ON keys.game = number"
            " WHERE key = ? AND deleted IS NULL"
            # A seat's key whose game is lost must not pass for the host's.
            " AND (number IS NOT NULL OR (keys.game IS NULL AND seat IS NULL))"
        )
        with self._database.transaction(write=False) as connection:
            return [Grant(*row) for key in keys if key.isascii() for row in connection.execute(query, (key,))]
