"""The monsters, as the pack gives them."""

from collections.abc import Iterator
from functools import cache, cached_property
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from undercroft.engine.errors import missing, quoted
from undercroft.engine.packs import refuse_faults, stock_pack
from undercroft.engine.text import slug

ARROWS = ("left", "forward", "right")
BUTTONS = (*ARROWS, "sword", "shield")
ECHO = "?"
MOST_PRESSES = 40

Presses = tuple[str, ...]


class Monster(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    name: Annotated[str, Meta(min_length=1, max_length=40)]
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


class Chances(Struct, frozen=True, forbid_unknown_fields=True):
    """What the manual leaves to the module."""

    fight_gaps: Annotated[tuple[Annotated[int, Meta(ge=1, le=15)], ...], Meta(min_length=1)]
    bob_one_in: Annotated[int, Meta(ge=1, le=1000)]


class Codex(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    monsters: dict[str, Monster]
    trainer: Chances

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
    refuse_faults(content_faults(codex))
    return codex


def content_faults(codex: Codex) -> Iterator[str]:
    for key, monster in codex.monsters.items():
        if not key.replace("-", "").isalnum() or key != slug(key):
            yield f"the key {quoted(key)} cannot be typed: use lower-case letters, digits and hyphens"
        if key.endswith("-bob"):
            yield f"the key {key!r} ends as a drill's card does: rename it, or use presses_with_bob"
        if (other := codex.numbered[monster.number]) is not monster:
            yield f"{monster.name} and {other.name} are both number {monster.number}: give each its own"
        if monster.level is None and monster is not codex.last:
            yield f"{monster.name} has no level, and only {codex.last.name} may lack one: give it 1, 2 or 3"
        for presses in (monster.sequence(False), monster.sequence(True)):
            yield from missing("button", presses, (*BUTTONS, ECHO))
            if not 1 <= len(presses) <= MOST_PRESSES:
                yield f"{monster.name} takes {len(presses)} presses: give it 1 to {MOST_PRESSES}"
    if all(each.level for each in codex.monsters.values()):
        yield "no monster is left for when the lists run out: leave the level off one"


@cache
def stock_codex() -> Codex:
    return read_codex(stock_pack(__package__))
