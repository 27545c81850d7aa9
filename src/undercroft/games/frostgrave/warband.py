"""A warband as it is kept from game to game."""

from collections.abc import Sequence

from msgspec import Struct

from undercroft.games.frostgrave.content import Content, Stats


class Member(Struct, frozen=True, omit_defaults=True):
    """`kind` is a key of the pack's figures. Only a caster's own weapons are among its `items`."""

    kind: str
    name: str
    items: tuple[str, ...] = ()
    injuries: Stats = Stats()  # Lasting, and added to its stats.
    hurt: int = 0  # Health that it starts the next game without.
    absent: bool = False  # It misses the next game.


class Warband(Struct, frozen=True):
    name: str
    school: str
    spells: dict[str, int]  # Each with how far its casting number has been lowered.
    members: tuple[Member, ...]  # The wizard, then any apprentice, then the soldiers.
    gold: int = 0
    experience: int = 0
    levels: int = 0  # Those already spent.
    gains: Stats = Stats()  # The wizard's, which the apprentice shares.
    vault: tuple[str, ...] = ()


def member_stats(content: Content, warband: Warband, member: Member) -> Stats:
    parts = [content.figures[member.kind].stats, member.injuries]
    parts += [warband.gains] * (member.kind in ("wizard", "apprentice"))
    return Stats(*(sum(getattr(part, name) for part in parts) for name in Stats.__struct_fields__))


def without(items: Sequence[str], item: str) -> tuple[str, ...]:
    """Less one of them."""
    place = items.index(item)
    return (*items[:place], *items[place + 1 :])
