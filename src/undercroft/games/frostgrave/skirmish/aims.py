"""What each spell may be cast at."""

from collections.abc import Iterator

from undercroft.dungeon.squares import EAST, SOUTH
from undercroft.games.frostgrave.skirmish import crowd
from undercroft.games.frostgrave.skirmish.ground import ground, inches
from undercroft.games.frostgrave.skirmish.harm import needs_healing
from undercroft.games.frostgrave.skirmish.profile import gear, has
from undercroft.games.frostgrave.state import Figure, Frostgrave

MOULD, ACROSS, DOWN = "mould", "across", "down"
BURNS_MOULD = ("elemental-ball", "grenade")


def targets(state: Frostgrave, caster: Figure, key: str) -> list[str]:
    """Each is a figure's mark, a treasure's number, a line's direction, the mould, or "" for none."""
    spell = state.content.spells[key]
    if "blinding-light" in caster.conditions and spell.aim not in ("self", "touch"):
        return []
    found: list[str] = []
    if spell.aim == "self":
        raised = any(
            each.kind == spell.creature and each.side == caster.side and each.where in ("board", "slipped")
            for each in state.figures
        )
        found = [] if raised and key == "raise-zombie" else [""]
    elif spell.aim in ("touch", "friend", "enemy"):
        found = [
            each.mark for each in _figures(state, caster, key) if _would_affect(state, caster, key, each)
        ]
    elif spell.aim == "treasure":
        loose = [each for each in state.treasures if not (each.gone or each.carrier)]
        found = [
            str(each.number)
            for each in loose
            if crowd.sees_square(state, caster.square, each.square, spell.reach)
        ]
    elif spell.aim != "before":
        found = [ACROSS, DOWN] if spell.aim == "line" else [""]
    found += [MOULD] * (key in BURNS_MOULD and bool(ground(state).mould))
    return [
        each for each in found if not needs_square(state, key, each) or any(squares(state, caster, key, each))
    ]


def needs_square(state: Frostgrave, key: str, target: str) -> bool:
    return state.content.spells[key].aim in ("square", "line", "treasure") or key == "leap" or target == MOULD


def squares(state: Frostgrave, caster: Figure, key: str, target: str) -> Iterator[int]:
    """Where a spell that needs a square may go."""
    spell, taken = state.content.spells[key], crowd.occupants(state)
    if target == MOULD:
        mould = sorted(ground(state).mould, key=lambda square: (inches(caster.square, square), square))
        return (each for each in mould if crowd.sees_square(state, caster.square, each, spell.reach))
    if spell.aim == "treasure":
        lies = state.treasures[int(target) - 1].square
        return (each for each in crowd.squares_in_sight(state, lies, spell.distance) if each != lies)
    if key == "grenade":
        return _near_enemies(state, caster, key)
    mover = state.figure(target) if key == "leap" else caster
    seen = crowd.squares_in_sight(state, mover.square, spell.distance if key == "leap" else spell.reach)
    if key in ("leap", "teleport"):
        return (each for each in seen if each not in taken and not crowd.opponents(state, mover, each))
    if key == "imp":
        return (each for each in seen if all(inches(each, other) >= spell.distance for other in taken))
    barred = _barred(state, key)
    return (each for each in seen if each not in barred)


def _near_enemies(state: Frostgrave, caster: Figure, key: str) -> Iterator[int]:
    """Where a blast would catch one, even round a corner. Anywhere else it could hurt only friends."""
    spell, land = state.content.spells[key], ground(state)
    offsets = range(-int(spell.blast), int(spell.blast) + 1)
    near = {
        square
        for enemy in crowd.enemies(state, caster)
        if inches(caster.square, enemy.square) <= spell.reach + spell.blast
        for square in (enemy.square + x * EAST + y * SOUTH for x in offsets for y in offsets)
        if land.is_floor(square) and crowd.sees_square(state, square, enemy.square, spell.blast)
    }
    return (each for each in sorted(near) if crowd.sees_square(state, caster.square, each, spell.reach))


def _barred(state: Frostgrave, key: str) -> set[int]:
    """Where what a spell conjures cannot stand: a wall buries nothing, and runes do not pile up."""
    if key == "fog":
        return set()
    barred = set(crowd.occupants(state))
    if key == "wall":
        barred |= {each.square for each in state.treasures if not (each.gone or each.carrier)}
        barred |= {each.square for each in state.dropped}
    return barred | {each.squares[0] for each in state.conjured if each.kind == "rune"}


def line_through(state: Frostgrave, key: str, middle: int, direction: str) -> tuple[int, ...]:
    """Up to its length, stopping at walls. A wall stops at figures and treasure too."""
    links, step = ground(state).links, EAST if direction == ACROSS else SOUTH
    taken, line, length = _barred(state, key), [middle], state.content.spells[key].distance
    for _ in range(length):
        if len(line) < length and line[-1] + step in links[line[-1]] and line[-1] + step not in taken:
            line.append(line[-1] + step)
        if len(line) < length and line[0] - step in links[line[0]] and line[0] - step not in taken:
            line.insert(0, line[0] - step)
    return tuple(line)


def _figures(state: Frostgrave, caster: Figure, key: str) -> list[Figure]:
    spell = state.content.spells[key]
    if spell.aim == "enemy":
        return crowd.enemies_in_sight(state, caster, spell.reach)
    if spell.aim == "touch":
        within_touch = {caster.square, *ground(state).links[caster.square]}
        return [each for each in crowd.friends(state, caster) if each.square in within_touch]
    return [
        each for each in crowd.friends(state, caster) if crowd.sees(state, caster.square, each, spell.reach)
    ]


def _would_affect(state: Frostgrave, caster: Figure, key: str, target: Figure) -> bool:
    if key == "heal":
        return needs_healing(target)
    if key == "steal-health":
        return not has(state, target, "undead", "construct", "demon")
    if key == "elemental-ball":
        return (
            crowd.occupants(state).keys().isdisjoint(ground(state).line[caster.square, target.square] or ())
        )
    if key == "enchant-weapon" and not any(item.hands or item.reach for item in gear(state, target)):
        return False
    if key == "curse":
        return target.conditions.get(key, 0) < state.content.spells[key].amount
    return key not in target.conditions
