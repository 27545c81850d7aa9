"""A warband as plain data for the muster's page, which finds each row's choices by the `key` in their ids."""

from typing import Any

from undercroft.games.frostgrave.campaign.roster import (
    casting_number,
    handles,
    item_slots,
    kinds_for_hire,
    level,
    levels_to_spend,
    soldiers,
)
from undercroft.games.frostgrave.campaign.wording import (
    STATS,
    carried_in_words,
    item_effect,
    kit_in_words,
    stat_value,
    stock_in_words,
    troubles_in_words,
)
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.warband import Member, Warband, member_stats


def sheet(content: Content, warband: Warband) -> dict[str, Any]:
    members = zip(handles(warband), warband.members, strict=True)
    return {
        "name": warband.name,
        "school": warband.school.capitalize(),
        "opposed": content.schools[warband.school].opposed.capitalize(),
        "gold": warband.gold,
        "level": level(content, warband),
        "experience": warband.experience,
        "levels": levels_to_spend(content, warband),
        "soldiers": f"{len(soldiers(warband))} of {content.campaign.most_soldiers}",
        "stats": [stat.capitalize() for stat in STATS],
        "members": [_member_row(content, warband, handle, member) for handle, member in members],
        "recruits": [_recruit_row(content, warband, kind) for kind in kinds_for_hire(content, warband)],
        "spells": [_spell_row(content, warband, key) for key in warband.spells],
        "vault": [
            {"key": item, "name": name, "text": item_effect(content, item)}
            for item, name in stock_in_words(content, warband).items()
        ],
    }


def _stats(content: Content, warband: Warband, member: Member) -> list[str]:
    stats = member_stats(content, warband, member)
    return [stat_value(stat, getattr(stats, stat)) for stat in STATS]


def _member_row(content: Content, warband: Warband, handle: str, member: Member) -> dict[str, Any]:
    return {
        "key": handle,
        "name": member.name,
        "kind": content.figures[member.kind].name,
        "stats": _stats(content, warband, member),
        "carried": carried_in_words(content, member),
        "troubles": troubles_in_words(member),
        "slots": f"{len(member.items)} of {item_slots(content, member.kind)}",
    }


def _recruit_row(content: Content, warband: Warband, kind: str) -> dict[str, Any]:
    return {
        "id": f"hire:{kind}",
        "name": content.figures[kind].name,
        "cost": content.figures[kind].cost,
        "stats": _stats(content, warband, Member(kind, "")),
        "kit": kit_in_words(content, kind),
    }


def _spell_row(content: Content, warband: Warband, key: str) -> dict[str, Any]:
    spell = content.spells[key]
    return {
        "key": key,
        "name": spell.name,
        "number": casting_number(content, warband, key),
        "school": spell.school.capitalize(),
        "standing": content.standing(warband.school, spell.school),
        "text": spell.text,
    }
