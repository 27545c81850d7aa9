"""What becomes of a figure that was down when the game ended."""

from collections.abc import Mapping

from msgspec import structs

from undercroft.games.frostgrave.campaign.ledger import Ledger
from undercroft.games.frostgrave.campaign.roster import changed, has_apprentice, recruit, with_member
from undercroft.games.frostgrave.campaign.wording import titled
from undercroft.games.frostgrave.campaign_content import Fate
from undercroft.games.frostgrave.content import Stats
from undercroft.games.frostgrave.state import CASTERS
from undercroft.games.frostgrave.warband import Member, member_stats

FATES: dict[Fate, str] = {
    "dead": "dead",
    "injured": "permanent injury",
    "hurt": "badly hurt",
    "robbed": "loses items",
    "absent": "misses a game",
    "fine": "recovers",
}


def fates_by_face(fates: Mapping[Fate, int]) -> list[Fate]:
    rising = sorted(fates, key=fates.__getitem__)
    return [next(fate for fate in rising if face <= fates[fate]) for face in range(1, 21)]


def roll_survival(ledger: Ledger, place: int) -> None:
    rules, member = ledger.content.campaign, ledger.warband.members[place]
    fates = rules.survival.caster if member.kind in CASTERS else rules.survival.soldier
    fate = ledger.roll_among(f"Survival of {member.name}", fates_by_face(fates), FATES.__getitem__)
    survivor, words = (None, "is dead") if fate == "dead" else _after(ledger, member, fate)
    ledger.report(f"{titled(ledger.content, member)} {words}.", "plain" if fate == "fine" else "bad")
    if survivor is None and member.kind == "wizard":
        _find_successor(ledger)
    else:
        ledger.warband = with_member(ledger.warband, place, survivor)


def _after(ledger: Ledger, member: Member, fate: Fate) -> tuple[Member, str]:
    rules = ledger.content.campaign
    health = member_stats(ledger.content, ledger.warband, member).health
    if fate == "absent":
        return structs.replace(member, absent=True), "will miss the next game"
    if fate == "hurt":
        hurt = min(rules.house.hurt, health - 1)
        return structs.replace(
            member, hurt=hurt
        ), f"is badly hurt, and starts the next game {hurt} Health down"
    if fate == "robbed":
        weapons = rules.free_weapons[:1] if member.kind in CASTERS else ()
        return structs.replace(member, items=weapons), "gets home, but has lost every item"
    if fate == "injured":
        injury = ledger.roll_among("Injury", rules.house.injuries, lambda each: each.name.lower())
        loss = min(rules.house.injury_loss, rules.house.most_injuries + getattr(member.injuries, injury.stat))
        loss = min(loss, health - 1) if injury.stat == "health" else loss
        if loss <= 0:
            return member, "opens an old injury, and is no worse for it"
        injured = structs.replace(member, injuries=changed(member.injuries, injury.stat, -loss))
        return injured, f"is left with {injury.name.lower()}: -{loss} {injury.stat.capitalize()} for good"
    return member, "recovers"


def _find_successor(ledger: Ledger) -> None:
    """The warband goes on, with its spells but with none of what the dead wizard's levels bought."""
    warband = ledger.warband
    if has_apprentice(warband):
        heir, warband = structs.replace(warband.members[1], kind="wizard"), with_member(warband, 1, None)
        who = f"{heir.name} the apprentice"
    else:
        heir = recruit(ledger.content, warband, ledger.number, "wizard")
        who = f"A new wizard, {heir.name},"
    ledger.warband = structs.replace(
        with_member(warband, 0, heir),
        spells=dict.fromkeys(warband.spells, 0),
        experience=0,
        levels=0,
        gains=Stats(),
    )
    ledger.report(f"{who} takes over, with the same spells and no experience.")
