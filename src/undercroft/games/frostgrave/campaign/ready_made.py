"""The ready-made warbands, and new ones made from them."""

from collections.abc import Sequence

from msgspec import structs

from undercroft.games.frostgrave.campaign.roster import hiring_price, recruit, with_recruit
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.state import CASTERS
from undercroft.games.frostgrave.warband import Member, Warband


def ready_made(content: Content, key: str, side: int) -> Warband:
    ready = content.campaign.warbands[key]
    casters = [Member("wizard", ready.wizard, (ready.weapon,))]
    casters += [Member("apprentice", ready.apprentice, (ready.weapon,))] * bool(ready.apprentice)
    warband = Warband(ready.name, ready.school, dict.fromkeys(ready.spells, 0), tuple(casters))
    return with_soldiers(content, warband, side, ready.soldiers)


def ready_made_for(content: Content, school: str) -> str:
    return next(key for key, ready in content.campaign.warbands.items() if ready.school == school)


def with_soldiers(content: Content, warband: Warband, side: int, kinds: Sequence[str]) -> Warband:
    """In place of those that it has. Its gold is what is left of a new warband's, and may be below 0."""
    warband = structs.replace(warband, members=tuple(m for m in warband.members if m.kind in CASTERS))
    for kind in kinds:
        warband = with_recruit(warband, recruit(content, warband, side, kind))
    price = sum(hiring_price(content, member) for member in warband.members)
    return structs.replace(warband, gold=content.campaign.gold - price)


def with_school(content: Content, warband: Warband, school: str) -> Warband:
    """It takes the spells of that school's ready-made warband, and its name unless one was chosen."""
    stock = content.campaign.warbands
    ready = stock[ready_made_for(content, school)]
    name = ready.name if any(warband.name == each.name for each in stock.values()) else warband.name
    return structs.replace(warband, name=name, school=school, spells=dict.fromkeys(ready.spells, 0))
