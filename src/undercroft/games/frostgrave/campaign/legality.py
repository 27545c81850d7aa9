"""What a new warband may be, and what is impossible in a save or a pack."""

from collections.abc import Iterator, Sequence

from undercroft.engine.errors import missing
from undercroft.engine.text import count, listing
from undercroft.games.frostgrave.campaign.ready_made import ready_made
from undercroft.games.frostgrave.campaign.roster import hiring_price, item_slots, levels_to_spend, soldiers
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.state import CASTERS, Frostgrave
from undercroft.games.frostgrave.warband import Warband, member_stats


def spell_problem(content: Content, school: str, spells: Sequence[str]) -> str:
    """Why a new wizard cannot start with these, if it cannot."""
    aligned, rules = content.schools[school].aligned, content.campaign
    schools = [content.spells[spell].school for spell in spells]
    neutral = [other for other in schools if content.standing(school, other) == "neutral"]
    wanted, who = rules.own_spells + len(aligned) + rules.neutral_spells, f"a new {school.capitalize()}"
    for spell, other in zip(spells, schools, strict=True):
        if spells.count(spell) > 1:
            return f"{content.spells[spell].name} is listed twice"
        if content.standing(school, other) == "opposed":
            return f"{who} cannot know {content.spells[spell].name}, which is of the opposed school"
    if len(spells) != wanted:
        return f"a new wizard knows {wanted} spells, not {len(spells)}"
    if schools.count(school) != rules.own_spells:
        return f"{who} knows {rules.own_spells} {school.capitalize()} spells, not {schools.count(school)}"
    if wrong := next((other for other in aligned if schools.count(other) != 1), ""):
        return (
            f"{who} knows one spell from each of {listing([other.capitalize() for other in aligned])}, "
            f"not {count(schools.count(wrong), f'{wrong.capitalize()} spell')}"
        )
    if len(set(neutral)) != len(neutral):
        return f"the neutral spells must be of different schools, not both {neutral[0].capitalize()}"
    return ""


def new_warband_problem(content: Content, warband: Warband) -> str:
    rules, hired = content.campaign, len(soldiers(warband))
    price = sum(hiring_price(content, member) for member in warband.members)
    if hired > rules.most_soldiers:
        return f"a warband has at most {rules.most_soldiers} soldiers, not {hired}"
    if price > rules.gold:
        return f"it costs {price} gc, and there are only {rules.gold} to spend"
    return spell_problem(content, warband.school, list(warband.spells))


def warband_faults(state: Frostgrave) -> list[str]:
    if state.companion or state.setup.mode == "companion":
        return []
    faults = []
    for side in state.sides:
        faults += _faults_of(state.content, side.warband) if side.warband else ["a side has no warband"]
    for chore in () if faults else state.chores or ():
        warband = state.sides[chore.side].warband if 0 <= chore.side < len(state.sides) else None
        if warband is None or (chore.kind == "survival" and not 0 <= chore.number < len(warband.members)):
            faults.append("the tally names someone who is not there")
    return faults


def _faults_of(content: Content, warband: Warband) -> list[str]:
    kinds = [member.kind for member in warband.members]
    items = [*warband.vault, *(item for member in warband.members for item in member.items)]
    spells = [*warband.spells, *(item.partition(":")[2] for item in items if ":" in item)]
    if not (
        warband.school in content.schools
        and all(kind in content.figures for kind in kinds)
        and all(item.partition(":")[0] in content.items for item in items)
        and all(spell in content.spells for spell in spells)
    ):
        return ["a warband has a school, figure, item or spell that is not in the packs"]
    checks = {
        "a warband is not led by one wizard": kinds[:1] == ["wizard"] and "wizard" not in kinds[1:],
        "an apprentice is out of place": "apprentice" not in kinds[2:],
        "a warband has too many soldiers": len(soldiers(warband)) <= content.campaign.most_soldiers,
        "a warband is in debt": warband.gold >= 0,
        "a wizard has spent levels that it never had": levels_to_spend(content, warband) >= 0,
        "a figure has too many items": all(
            len(member.items) <= item_slots(content, member.kind) for member in warband.members
        ),
        "a figure has no Health to start with": all(
            0 <= member.hurt < member_stats(content, warband, member).health for member in warband.members
        ),
    }
    return [fault for fault, holds in checks.items() if not holds]


def campaign_faults(content: Content) -> list[str]:
    # Only warbands whose every name is known can be built and judged.
    return list(_unknown_names(content)) or list(_unplayable(content))


def _unknown_names(content: Content) -> Iterator[str]:
    rules, house = content.campaign, content.campaign.house
    items = [*rules.free_weapons, *rules.other_weapons, *house.prices]
    items += [item for group in house.finds.values() for item in group]
    items += [item for row in rules.loot for item in row.items if item not in house.finds]
    yield from missing("item", items, content.items)
    yield from missing("warband", [house.default_warband], rules.warbands)
    hirelings = [kind for kind in content.figures if kind not in CASTERS]
    for ready in rules.warbands.values():
        yield from missing("school", [ready.school], content.schools)
        yield from missing("free weapon", [ready.weapon], rules.free_weapons)
        yield from missing("spell", ready.spells, content.spells)
        yield from missing("soldier", ready.soldiers, hirelings)


def _unplayable(content: Content) -> Iterator[str]:
    rules = content.campaign
    for key in rules.warbands:
        if problem := new_warband_problem(content, ready_made(content, key, 0)):
            yield f"the warband {key!r} is illegal: {problem}"
    for school in content.schools:
        if all(ready.school != school for ready in rules.warbands.values()):
            yield f"the school {school!r} has no ready-made warband: add one to campaign.warbands"
    for name, fates in (("soldier", rules.survival.soldier), ("caster", rules.survival.caster)):
        if max(fates.values(), default=0) < 20:
            yield f"a {name}'s survival roll has no result for 20: give its best fate the number 20"
    for kind in CASTERS:
        if not content.figures[kind].slots:
            yield f"the {kind} has no slot for its weapon: give it at least 1"
        if "animal" in content.figures[kind].traits:
            yield f"the {kind} could hold no weapon as an animal: take that trait out"
