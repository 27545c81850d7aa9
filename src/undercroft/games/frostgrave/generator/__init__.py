"""Builds the dungeon as it is explored: rolls what lies behind a door, and fits it to what is there."""

from undercroft.games.frostgrave.generator.entries import new_board, seal_entries
from undercroft.games.frostgrave.generator.faults import board_faults, table_faults
from undercroft.games.frostgrave.generator.opening import appear_at, open_up
from undercroft.games.frostgrave.generator.secret_doors import add_secret_door, secret_door_places

__all__ = [
    "add_secret_door",
    "appear_at",
    "board_faults",
    "new_board",
    "open_up",
    "seal_entries",
    "secret_door_places",
    "table_faults",
]
