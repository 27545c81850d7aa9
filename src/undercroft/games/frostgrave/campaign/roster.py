"""Reading a warband, and making changed copies of one."""

from collections import Counter
from collections.abc import Iterable

from msgspec import structs

from undercroft.games.frostgrave.content import Content, Stats
from undercroft.games.frostgrave.state import CASTERS
from undercroft.games.frostgrave.warband import Member, Warband, without

LONGEST_NAME = 30


def soldiers(warband: Warband) -> list[Member]:
    return [member for member in warband.members if member.kind not in CASTERS]


def soldier_kinds(content: Content) -> list[str]:
    return [kind for kind in content.figures if kind not in CASTERS]


def has_apprentice(warband: Warband) -> bool:
    return any(member.kind == "apprentice" for member in warband.members)


def kinds_for_hire(content: Content, warband: Warband) -> list[str]:
    cheapest_first = sorted(soldier_kinds(content), key=lambda kind: content.figures[kind].cost)
    return ["apprentice"] * (not has_apprentice(warband)) + cheapest_first


def handles(warband: Warband) -> list[str]:
    """What each member is called in a choice's id: `thug`, then `thug-2`."""
    seen, found = Counter[str](), []
    for member in warband.members:
        seen[member.kind] += 1
        found.append(member.kind + f"-{seen[member.kind]}" * (seen[member.kind] > 1))
    return found


def item_slots(content: Content, kind: str) -> int:
    profile = content.figures[kind]
    return 0 if "animal" in profile.traits else profile.slots


def is_own_weapon(content: Content, member: Member, item: str) -> bool:
    """A caster's plain weapons are bought and thrown away, and never pass through the vault."""
    return member.kind in CASTERS and item in content.campaign.free_weapons + content.campaign.other_weapons


def hiring_price(content: Content, member: Member) -> int:
    """With the weapons that were bought for it."""
    bought = sum(item in content.campaign.other_weapons for item in member.items)
    return content.figures[member.kind].cost + bought * content.campaign.weapon_price


def level(content: Content, warband: Warband) -> int:
    return warband.experience // content.campaign.experience.level


def levels_to_spend(content: Content, warband: Warband) -> int:
    return level(content, warband) - warband.levels


def casting_number(content: Content, warband: Warband, spell: str) -> int:
    return content.casting_number(warband.school, spell) - warband.spells.get(spell, 0)


def recruit(content: Content, warband: Warband, side: int, kind: str) -> Member:
    """A new member, with a name that neither side is using."""
    names, taken = content.campaign.house.names[side::2], [member.name for member in warband.members]
    # Experience moves the search on, so that a recruit seldom gets the name of one who has just died.
    start = sum(map(ord, warband.school)) + warband.experience // 10
    unused = [name for step in range(len(names)) if (name := names[(start + step) % len(names)]) not in taken]
    weapons = content.campaign.free_weapons[:1] if kind in CASTERS else ()
    return Member(kind, unused[0] if unused else content.figures[kind].name, weapons)


def with_recruit(warband: Warband, member: Member) -> Warband:
    place = 1 if member.kind == "apprentice" else len(warband.members)
    return structs.replace(warband, members=(*warband.members[:place], member, *warband.members[place:]))


def with_member(warband: Warband, place: int, member: Member | None) -> Warband:
    """None removes the one in that place."""
    kept = (member,) if member else ()
    return structs.replace(warband, members=(*warband.members[:place], *kept, *warband.members[place + 1 :]))


def with_items(warband: Warband, place: int, items: Iterable[str]) -> Warband:
    return with_member(warband, place, structs.replace(warband.members[place], items=tuple(items)))


def with_gold(warband: Warband, change: int) -> Warband:
    return structs.replace(warband, gold=warband.gold + change)


def with_stored(warband: Warband, items: Iterable[str]) -> Warband:
    return structs.replace(warband, vault=(*warband.vault, *items))


def without_stored(warband: Warband, item: str) -> Warband:
    return structs.replace(warband, vault=without(warband.vault, item))


def changed(stats: Stats, stat: str, amount: int) -> Stats:
    return structs.replace(stats, **{stat: getattr(stats, stat) + amount})
