"""Saved games, in one SQLite file."""

from undercroft.store.database import data_folder
from undercroft.store.errors import StoreError
from undercroft.store.games import Listing, StaleGame, Store
from undercroft.store.ids import UnknownGame

__all__ = ["Listing", "StaleGame", "Store", "StoreError", "UnknownGame", "data_folder"]
