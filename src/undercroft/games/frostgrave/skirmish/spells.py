"""What each spell does once it is cast."""

from collections.abc import Callable

from msgspec import Struct, structs

from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.frostgrave.skirmish import aims, placing, shooting
from undercroft.games.frostgrave.skirmish.ground import ground
from undercroft.games.frostgrave.skirmish.harm import Blow, afflict, damage_of, heal, hurt, lose_activation
from undercroft.games.frostgrave.skirmish.profile import called, on_every_roll
from undercroft.games.frostgrave.skirmish.traps import settle
from undercroft.games.frostgrave.skirmish.trials import stat_trial
from undercroft.games.frostgrave.state import Conjured, Figure, Frostgrave


class Casting(Struct, frozen=True):
    key: str
    caster: Figure
    target: str
    square: int
    total: int


def take_effect(table: Table, state: Frostgrave, cast: Casting) -> None:
    spell = state.content.spells[cast.key]
    if spell.resisted and stat_trial(
        table, state, state.figure(cast.target), f"resisting {spell.name}", "will", cast.total
    ):
        return
    if cast.key in EFFECTS:
        EFFECTS[cast.key](table, state, cast)
    elif spell.shot is not None:
        _attack(table, state, cast)
    else:
        afflict(table, state, state.figure(cast.target), cast.key, cast.total)


def spell_shot(state: Frostgrave, caster: Figure, key: str, origin: int = 0) -> shooting.Shot:
    spell = state.content.spells[key]
    blow = Blow(magic=spell.magic, leaves=spell.leaves)
    parts = [("spell", spell.shot or 0), *on_every_roll(state, caster)]
    return shooting.Shot(spell.name, parts, blow, caster, origin or caster.square)


def _attack(table: Table, state: Frostgrave, cast: Casting) -> None:
    spell = state.content.spells[cast.key]
    if not spell.blast:
        victim = shooting.victim_of(table, state, state.figure(cast.target))
        return shooting.shoot(table, state, spell_shot(state, cast.caster, cast.key), victim)
    centre = cast.square or state.figure(cast.target).square
    shot = spell_shot(state, cast.caster, cast.key, centre if spell.aim == "square" else 0)
    shooting.blast(table, state, shot, centre, spell.blast)
    if cast.key in aims.BURNS_MOULD and centre in ground(state).mould:
        cleared = cast.total >= state.content.numbers.mould
        state.board = state.board.with_area(structs.replace(state.board.area_at(centre), spent=cleared))
        table.tell(
            Note("The mould burns away." if cleared else "The casting was too weak to burn the mould.")
        )
    return None


def _push(table: Table, state: Frostgrave, cast: Casting) -> None:
    shot, target = spell_shot(state, cast.caster, cast.key), state.figure(cast.target)
    if hit := shooting.aim_at(table, state, shot, target):
        start, (distance, working) = target.square, damage_of(state, target, hit[0], shot.blow, hit[1])
        placing.throw(table, state, target, distance, cast.caster.square)
        if target.square == start:
            table.tell(
                Note(f"{called(target)} {'has no room to fly' if distance else 'stands firm'} ({working}).")
            )
        else:
            settle(table, state, target)


def _heal(table: Table, state: Frostgrave, cast: Casting) -> None:
    heal(table, state, state.figure(cast.target), state.content.spells[cast.key].amount)


def _steal_health(table: Table, state: Frostgrave, cast: Casting) -> None:
    stolen = state.content.spells[cast.key].amount
    hurt(table, state, state.figure(cast.target), stolen, "stolen", cast.caster)
    heal(table, state, cast.caster, stolen)


def _curse(table: Table, state: Frostgrave, cast: Casting) -> None:
    target = state.figure(cast.target)
    afflict(table, state, target, cast.key, target.conditions.get(cast.key, 0) + 1)


def _carry(table: Table, state: Frostgrave, cast: Casting) -> None:
    mover = state.figure(cast.target) if cast.target else cast.caster
    placing.shift(table, mover, [cast.square], "leaps" if cast.key == "leap" else "teleports")
    mover.done, mover.stride = True, 0
    settle(table, state, mover)


def _telekinesis(table: Table, state: Frostgrave, cast: Casting) -> None:
    state.treasures[int(cast.target) - 1].square = cast.square
    table.tell(Note(f"Treasure {cast.target} slides across the floor."))


def _line(table: Table, state: Frostgrave, cast: Casting) -> None:
    squares = aims.line_through(state, cast.key, cast.square, cast.target)
    state.conjured += (
        Conjured("wall" if cast.key == "wall" else "fog", squares, state.turn, cast.caster.side),
    )
    table.tell(Note(f'{len(squares)}" of {cast.key} rises.'))


def _rune(table: Table, state: Frostgrave, cast: Casting) -> None:
    state.conjured += (Conjured("rune", (cast.square,), state.turn, cast.caster.side),)
    table.tell(Note("A rune glows on the floor."))


def _imp(table: Table, state: Frostgrave, cast: Casting) -> None:
    kind = state.content.spells[cast.key].creature
    imps = placing.spawn_all(table, state, [kind], [cast.square], "Summoned, and nobody's friend")
    if imps:
        settle(table, state, imps[0])
    else:
        table.tell(Note("The dungeon is too crowded for an imp."))


def _raise_zombie(table: Table, state: Frostgrave, cast: Casting) -> None:
    kind = state.content.spells[cast.key].creature
    if zombie := placing.spawn(state, kind, cast.caster.square, cast.caster.side):
        table.tell(Note(f"{called(zombie)} joins the warband."))
        settle(table, state, zombie)
    else:
        table.tell(Note("There is no room for a zombie."))


EFFECTS: dict[str, Callable[[Table, Frostgrave, Casting], None]] = {
    "combat-awareness": lambda table, state, cast: afflict(
        table, state, state.figure(cast.target), cast.key, state.turn + state.content.spells[cast.key].amount
    ),
    "curse": _curse,
    "explosive-rune": _rune,
    "fog": _line,
    "heal": _heal,
    "imp": _imp,
    "leap": _carry,
    "petrify": lambda table, state, cast: lose_activation(table, state, state.figure(cast.target), cast.key),
    "push": _push,
    "raise-zombie": _raise_zombie,
    "steal-health": _steal_health,
    "telekinesis": _telekinesis,
    "teleport": _carry,
    "wall": _line,
}
"""Any other spell is a shot, or else leaves the condition that has its key."""
