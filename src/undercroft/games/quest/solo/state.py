"""The adventure that the program runs."""

from msgspec import Struct


class Adventure(Struct):
    clock: int = 0
