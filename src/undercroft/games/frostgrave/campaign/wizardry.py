"""The wizard's part of a muster: a new one's school and spells, and an old one's levels."""

from collections.abc import Iterator

from msgspec import structs

from undercroft.engine.choices import Blocked, Caption
from undercroft.engine.text import count
from undercroft.games.frostgrave.campaign.legality import spell_problem
from undercroft.games.frostgrave.campaign.orders import LEVELS, SPELLS, START, Camp, Line, Order, unless
from undercroft.games.frostgrave.campaign.ready_made import ready_made, with_school
from undercroft.games.frostgrave.campaign.roster import (
    casting_number,
    changed,
    levels_to_spend,
    without_stored,
)
from undercroft.games.frostgrave.campaign.wording import stat_value


def fresh_starts(camp: Camp) -> Iterator[Line]:
    content, warband = camp.content, camp.warband
    for key, ready in content.campaign.warbands.items():
        detail = f"{ready.school.capitalize()}. {ready.text}"
        shown = Caption(ready.name, detail, group="Ready-made warbands", rule=key, slot=START)
        after = ready_made(content, key, camp.side)
        yield Order(f"ready:{key}", shown, after, f"You start again from {ready.name}.")
    for school in content.schools:
        if school != warband.school:
            own = ", ".join(spell.name for spell in content.spells.values() if spell.school == school)
            shown = Caption(school.capitalize(), own, group="Change school", rule="schools", slot=START)
            news = f"{warband.members[0].name} turns {school.capitalize()}, with new spells."
            yield Order(f"school:{school}", shown, with_school(content, warband, school), news)


def spell_swaps(camp: Camp) -> Iterator[Line]:
    """One spell for another that fills the same place, so that the list is never illegal."""
    content, warband = camp.content, camp.warband
    stands = {key: content.standing(warband.school, spell.school) for key, spell in content.spells.items()}
    for old in warband.spells:
        known = content.spells[old]
        for new, spell in content.spells.items():
            same_place = spell.school == known.school or stands[new] == stands[old] == "neutral"
            if new in warband.spells or not same_place:
                continue
            spells = [new if key == old else key for key in warband.spells]
            # Its own school's swaps are so few that they share a group.
            own = stands[old] == "own"
            shown = Caption(
                f"{spell.name} in place of {known.name}" if own else spell.name,
                spell.text if spell.school == known.school else f"{spell.school.capitalize()}. {spell.text}",
                f"{casting_number(content, warband, new)}+",
                group="Swap an own-school spell" if own else f"Swap {known.name}",
                rule=f"spell-{new}",
                slot=SPELLS,
            )
            after = structs.replace(warband, spells=dict.fromkeys(spells, 0))
            order = Order(f"swap:{old}:{new}", shown, after, f"{spell.name} replaces {known.name}.")
            yield unless(spell_problem(content, warband.school, spells), order)
    for key, spell in content.spells.items():
        if stands[key] == "opposed":
            reason = f"{spell.school.capitalize()} is the opposed school"
            yield Blocked(f"learn:{key}", spell.name, reason, slot=SPELLS)


def level_orders(camp: Camp) -> Iterator[Line]:
    content, warband = camp.content, camp.warband
    level, spare = content.campaign.experience.level, levels_to_spend(content, warband)
    lacking = "" if spare else f"the next level is {level - warband.experience % level} experience away"
    spent, wizard = structs.replace(warband, levels=warband.levels + 1), warband.members[0].name
    left = f"{count(spare, 'level')} to spend"

    def caption(group: str, label: str, detail: str, rule: str = "levels") -> Caption:
        return Caption(label, detail, group=group, group_detail=left, repeats=True, rule=rule, slot=LEVELS)

    for item in dict.fromkeys(warband.vault):
        kind, _, key = item.partition(":")
        if kind == "grimoire" and key:
            spell, number = content.spells[key], casting_number(content, warband, key)
            shown = caption(
                "Learn a spell", f"Learn {spell.name}", f"{number}+. {spell.text}", f"spell-{key}"
            )
            after = structs.replace(without_stored(spent, item), spells=warband.spells | {key: 0})
            order = Order(f"learn:{key}", shown, after, f"{wizard} learns {spell.name}.")
            yield unless(f"{wizard} knows it already" if key in warband.spells else lacking, order)
    for stat, cap in content.campaign.house.caps.items():
        now = getattr(content.figures["wizard"].stats, stat) + getattr(warband.gains, stat)
        name, raised = stat.capitalize(), stat_value(stat, now + 1)
        shown = caption("Raise a stat", f"+1 {name}", f"{stat_value(stat, now)} to {raised}")
        after = structs.replace(spent, gains=changed(warband.gains, stat, 1))
        order = Order(f"raise:{stat}", shown, after, f"{wizard} gains +1 {name}.")
        yield unless(f"{stat_value(stat, cap)} is the most" if now >= cap else lacking, order)
    lowest = content.campaign.house.lowest_casting_number
    for key, lowered in warband.spells.items():
        name, number = content.spells[key].name, casting_number(content, warband, key)
        shown = caption("Practise a spell", f"Practise {name}", f"{number}+ to {number - 1}+")
        after = structs.replace(spent, spells=warband.spells | {key: lowered + 1})
        order = Order(f"practise:{key}", shown, after, f"{name} is now cast on {number - 1}+.")
        yield unless(f"{lowest}+ is the lowest" if number <= lowest else lacking, order)
