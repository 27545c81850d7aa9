"""The tables from which an adventure is made."""

from msgspec import Struct


class SoloTables(Struct, frozen=True, forbid_unknown_fields=True):
    clock: int
