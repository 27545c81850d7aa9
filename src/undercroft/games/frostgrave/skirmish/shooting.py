"""Shots, from bows, spells and traps."""

from collections.abc import Sequence

from msgspec import Struct

from undercroft.engine.events import Modifier, Note, Rolled, added_up
from undercroft.engine.table import Table
from undercroft.games.frostgrave.content import Item
from undercroft.games.frostgrave.skirmish import profile
from undercroft.games.frostgrave.skirmish.crowd import caught_in_blast, occupants, opponents
from undercroft.games.frostgrave.skirmish.ground import ground
from undercroft.games.frostgrave.skirmish.harm import Blow, land
from undercroft.games.frostgrave.skirmish.odds import Outlook, beats, outlook
from undercroft.games.frostgrave.skirmish.profile import called, has
from undercroft.games.frostgrave.skirmish.trials import d20, mood
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave


class Shot(Struct, frozen=True):
    """`origin` is where cover is judged from, or 0 for none."""

    name: str
    parts: Sequence[Modifier]
    blow: Blow = Blow()
    by: Figure | None = None
    origin: int = 0


def weapon_shot(state: Frostgrave, shooter: Figure, weapon: Item) -> Shot:
    """A thrown spear uses Fight, and the spear's own bonus."""
    parts = profile.roll_parts(state, shooter, "fight" if weapon.thrown else "shoot")
    parts += [(weapon.name, weapon.fight)] * bool(weapon.fight)
    bonuses = [
        (weapon.name, 0 if weapon.thrown else weapon.damage),
        ("throne", 2 * profile.has_thrones_favour(state, shooter)),
    ]
    blow = Blow(
        [each for each in bonuses if each[1]], magic=weapon.magic or "enchant-weapon" in shooter.conditions
    )
    return Shot(
        f"{called(shooter)} {'throws' if weapon.thrown else 'shoots'}", parts, blow, shooter, shooter.square
    )


def attack_parts(state: Frostgrave, shot: Shot, target: Figure) -> list[Modifier]:
    glows = "phosphorescent-spray" in target.conditions
    return [*shot.parts, *[("glowing", state.content.numbers.glowing_shot)] * glows]


def dodge_parts(state: Frostgrave, shot: Shot, target: Figure) -> list[Modifier]:
    """Furniture just in front of a figure is heavy cover, and a doorway there is light."""
    land, taken, numbers = ground(state), occupants(state), state.content.numbers
    between = (land.line[shot.origin, target.square] if shot.origin else None) or ()
    behind_furniture = bool(between) and between[-1] in land.furniture
    in_doorway = bool(between) and land.door_between(between[-1], target.square) is not None
    pieces = {
        land.owner[square]
        for square in between[: len(between) - behind_furniture]
        if square in land.furniture
    }
    extras = [
        ("in the way", numbers.in_the_way * (sum(square in taken for square in between) + len(pieces))),
        ("heavy cover", numbers.heavy_cover)
        if behind_furniture
        else ("light cover", numbers.light_cover * in_doorway),
        ("shooter moved", numbers.shooter_moved * bool(shot.by and shot.by.moves)),
        ("large", numbers.large_dodge * has(state, target, "large")),
    ]
    return profile.roll_parts(state, target, "fight") + [each for each in extras if each[1]]


def shot_outlook(state: Frostgrave, shot: Shot, target: Figure) -> Outlook:
    immune = has(state, target, "magic-only") and not shot.blow.magic
    return outlook(
        added_up(attack_parts(state, shot, target)),
        added_up(dodge_parts(state, shot, target)),
        added_up(shot.blow.bonuses) - profile.stat(state, target, "armour"),
        0 if immune else 1,
        state.content.numbers.critical_multiplier * state.setup.criticals,
        False,
    )


def in_the_melee(state: Frostgrave, target: Figure) -> list[Figure]:
    """The target, and all who are joined to it by combat."""
    found = [target]
    for figure in found:
        found += [each for each in opponents(state, figure) if all(each is not known for known in found)]
    return found


def chance_to_hurt(state: Frostgrave, shot: Shot, target: Figure) -> float:
    """Allowing for the shot's finding somebody else in the target's melee."""
    return shot_outlook(state, shot, target).hurts / len(in_the_melee(state, target))


def victim_of(table: Table, state: Frostgrave, target: Figure) -> Figure:
    """A shot into a melee may strike anyone in it."""
    crowd = in_the_melee(state, target)
    if len(crowd) == 1:
        return target
    victim = table.any_of(crowd, "fights")
    table.tell(Note(f"The shot goes into a melee of {len(crowd)}, and finds {called(victim)}."))
    return victim


def aim_at(table: Table, state: Frostgrave, shot: Shot, target: Figure) -> tuple[int, bool] | None:
    """If it hits: its total, and whether it is critical."""
    attack, dodge = attack_parts(state, shot, target), dodge_parts(state, shot, target)
    dodging = f"{called(target)} dodges"
    face = d20(table, state, shot.by.side if shot.by else WILD, shot.name)
    their_face = d20(table, state, target.side, dodging)
    total, their_total = face + added_up(attack), their_face + added_up(dodge)
    hits = beats(face, total, their_face, their_total, state.setup.criticals, False)
    tone = mood(state, target, not hits)
    table.tell(
        Rolled(shot.name, 20, face, face, "hits" if hits else "misses", tuple(attack), str(their_total), tone)
    )
    table.tell(Rolled(dodging, 20, their_face, their_face, "", tuple(dodge), mood="plain"))
    return (total, state.setup.criticals and face == 20) if hits else None


def shoot(table: Table, state: Frostgrave, shot: Shot, target: Figure) -> None:
    if hit := aim_at(table, state, shot, target):
        land(table, state, shot.by, target, hit[0], shot.blow, hit[1])


def blast(table: Table, state: Frostgrave, shot: Shot, centre: int, radius: float) -> None:
    for figure in caught_in_blast(state, centre, radius):
        shoot(table, state, shot, figure)


def fire(table: Table, state: Frostgrave, shooter: Figure, weapon: Item, target: Figure) -> None:
    shooter.conditions.pop("invisibility", None)
    if weapon.reloads:
        shooter.conditions["unloaded"] = 0
    shoot(table, state, weapon_shot(state, shooter, weapon), victim_of(table, state, target))
