"""Warbands, figures and items in words."""

from collections import Counter
from collections.abc import Iterable

from undercroft.engine.text import counted
from undercroft.games.frostgrave.content import Content, Stats
from undercroft.games.frostgrave.state import CASTERS
from undercroft.games.frostgrave.warband import Member, Warband

STATS = Stats.__struct_fields__
_BONUSES = ("fight", "shoot", "will")


def stat_value(stat: str, value: int) -> str:
    return f"{value:+}" if stat in _BONUSES else str(value)


def stat_line(stats: Stats) -> str:
    return " ".join(stat[0].upper() + stat_value(stat, getattr(stats, stat)) for stat in STATS)


def changes_in_words(stats: Stats) -> str:
    return ", ".join(f"{amount:+} {stat.capitalize()}" for stat in STATS if (amount := getattr(stats, stat)))


def items_in_words(content: Content, items: Iterable[str]) -> str:
    return counted(map(content.item_name, items))


def titled(content: Content, member: Member) -> str:
    return f"{member.name} the {content.figures[member.kind].name.lower()}"


def kit_in_words(content: Content, kind: str) -> str:
    """What a kind of figure comes with, and what it is good at."""
    profile = content.figures[kind]
    parts = [
        items_in_words(content, profile.gear + profile.brings).capitalize(),
        f"casts the wizard's spells at {content.numbers.apprentice_casting:+}" * (kind == "apprentice"),
        "carries nothing" * ("animal" in profile.traits),
        "finds secret doors" * ("searcher" in profile.traits),
        "finds ways through walls" * ("tunneller" in profile.traits),
        f"Trap Bonus {profile.trap_bonus:+}" * bool(profile.trap_bonus),
    ]
    return ", ".join(filter(None, parts))


def item_effect(content: Content, key: str) -> str:
    item, (kind, _, spell) = content.item(key), key.partition(":")
    if spell:
        return ("A level learns it. " if kind == "grimoire" else "") + content.spells[spell].text
    parts = [
        "magic" * item.magic,
        f"{item.fight:+} Fight" * bool(item.fight),
        f'shoots {item.reach}"' * bool(item.reach),
        f"{item.damage:+} damage" * bool(item.damage),
        f"{content.numbers.parried_damage:+} to a foe's melee damage" * item.parries,
        "needs reloading" * item.reloads,
        f'can be thrown {item.thrown}"' * bool(item.thrown),
        f"heals {item.heals}" * bool(item.heals),
        changes_in_words(item.bonus),
    ]
    return ", ".join(filter(None, parts)) or "full damage" * bool(item.hands)


def carried_in_words(content: Content, member: Member) -> str:
    kit = "" if member.kind in CASTERS else kit_in_words(content, member.kind)
    return " · ".join(filter(None, (kit, items_in_words(content, member.items))))


def troubles_in_words(member: Member) -> str:
    injuries = changes_in_words(member.injuries)
    parts = [
        "misses the next game" * member.absent,
        f"starts {member.hurt} Health down" * bool(member.hurt),
        f"injured: {injuries}" * bool(injuries),
    ]
    return "; ".join(filter(None, parts))


def stock_in_words(content: Content, warband: Warband) -> dict[str, str]:
    """Each kind of item in the vault."""
    return {item: items_in_words(content, [item] * number) for item, number in Counter(warband.vault).items()}
