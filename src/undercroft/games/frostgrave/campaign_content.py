"""The part of the packs that is for building a warband, and for what follows a game."""

from msgspec import Struct


class Campaign(Struct, frozen=True, forbid_unknown_fields=True):
    gold: int
