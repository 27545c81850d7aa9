"""From the set-up options to the sides of the first game."""

from collections.abc import Collection

from msgspec import structs

from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.text import printable, slug
from undercroft.games.frostgrave.board import NORTH_SIDE, SOUTH_SIDE
from undercroft.games.frostgrave.campaign.legality import new_warband_problem, spell_problem
from undercroft.games.frostgrave.campaign.ready_made import (
    ready_made,
    ready_made_for,
    with_school,
    with_soldiers,
)
from undercroft.games.frostgrave.campaign.roster import (
    LONGEST_NAME,
    has_apprentice,
    soldier_kinds,
    soldiers,
    with_member,
)
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.state import Setup, Side
from undercroft.games.frostgrave.warband import Warband

BUILD = "build"


def first_sides(setup: Setup, content: Content, dice: Dice) -> list[Side]:
    south, rival = _south_warband(setup, content), _ready_made_named(content, setup.rival)
    sides = [Side(south, mustered=slug(setup.warband) != BUILD)]
    if setup.mode in ("rival", "versus"):
        stock = content.campaign.warbands
        others = [key for key in stock if stock[key].school != south.school] or list(stock)
        north = ready_made(content, rival or dice.any_of(others, "warbands"), NORTH_SIDE)
        sides.append(Side(north, mustered=setup.mode == "rival" or slug(setup.rival) != BUILD))
    return sides


def _south_warband(setup: Setup, content: Content) -> Warband:
    school = _known("school", setup.school, content.schools) if setup.school else ""
    usual = ready_made_for(content, school) if school else content.campaign.house.default_warband
    warband = ready_made(content, _ready_made_named(content, setup.warband) or usual, SOUTH_SIDE)
    if school and school != warband.school:
        warband = with_school(content, warband, school)
    if setup.spells:
        spells = [_known("spell", spell, content.spells) for spell in setup.spells]
        _refuse(spell_problem(content, warband.school, spells))
        warband = structs.replace(warband, spells=dict.fromkeys(spells, 0))
    if name := setup.name.strip():
        if len(name) > LONGEST_NAME or printable(name) != name or "\n" in name:
            raise BadSetup(f"A warband's name is plain text of at most {LONGEST_NAME} characters.")
        warband = structs.replace(warband, name=name)
    if not setup.apprentice and has_apprentice(warband):
        warband = with_member(warband, 1, None)
    kinds = [_known("soldier", kind, soldier_kinds(content)) for kind in setup.soldiers]
    warband = with_soldiers(content, warband, SOUTH_SIDE, kinds or [m.kind for m in soldiers(warband)])
    _refuse(new_warband_problem(content, warband))
    return warband


def _ready_made_named(content: Content, given: str) -> str:
    """By its key, its name or its school. Nothing if none is named."""
    wanted, stock = _as_key(given), content.campaign.warbands
    if wanted in ("", BUILD):
        return ""
    for key, ready in stock.items():
        if wanted in (key, _as_key(ready.name)):
            return key
    if wanted in content.schools:
        return ready_made_for(content, wanted)
    raise BadSetup(unknown("warband", given, [*stock, BUILD]))


def _known(what: str, given: str, keys: Collection[str]) -> str:
    if _as_key(given) not in keys:
        raise BadSetup(unknown(what, given, keys))
    return _as_key(given)


def _as_key(given: str) -> str:
    return slug(given).replace("'", "")


def _refuse(problem: str) -> None:
    if problem:
        raise BadSetup(f"That warband is not legal: {problem}.")
