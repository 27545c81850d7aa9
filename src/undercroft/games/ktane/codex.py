"""The monsters, as the pack gives them."""

from functools import cache, cached_property
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from undercroft.engine.errors import BadPack
from undercroft.engine.packs import stock_pack

ARROWS = ("left", "forward", "right")
BUTTONS = (*ARROWS, "sword", "shield")
ECHO = "?"

Presses = tuple[str, ...]


class Monster(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    name: str
    number: Annotated[int, Meta(ge=1, le=999)]
    presses: str
    level: Annotated[int, Meta(ge=1, le=3)] | None = None
    presses_with_bob: str = ""

    @cached_property
    def _sequences(self) -> tuple[Presses, Presses]:
        return tuple(self.presses.split()), tuple((self.presses_with_bob or self.presses).split())

    def sequence(self, bob: bool) -> Presses:
        """As the codex prints it, with any `?` still in it."""
        return self._sequences[bob]


class Codex(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    monsters: dict[str, Monster]

    @cached_property
    def numbered(self) -> dict[int, Monster]:
        return {each.number: each for each in sorted(self.monsters.values(), key=lambda each: each.number)}

    @cached_property
    def last(self) -> Monster:
        return next(each for each in self.monsters.values() if each.level is None)

    @cached_property
    def queues(self) -> dict[int, list[Monster]]:
        """For each level: its own list, and then those above it."""
        listed = sorted((each for each in self.numbered.values() if each.level), key=lambda m: m.level or 0)
        return {level: [each for each in listed if (each.level or 0) >= level] for level in (1, 2, 3)}


def read_codex(pack: dict[str, Any]) -> Codex:
    codex = msgspec.convert(pack, Codex)
    monsters = codex.monsters.values()
    if len(codex.numbered) != len(monsters) or sum(each.level is None for each in monsters) != 1:
        raise BadPack(
            "The pack cannot be used: each monster needs its own number, and just one has no level."
        )
    for monster in monsters:
        for presses in (monster.sequence(False), monster.sequence(True)):
            if not presses or set(presses) - {*BUTTONS, ECHO}:
                raise BadPack(
                    f"The pack cannot be used: the presses of {monster.name} must be among "
                    f"{', '.join(BUTTONS)}."
                )
    return codex


@cache
def stock_codex() -> Codex:
    return read_codex(stock_pack(__package__))
