"""The worth of each place for a spell that needs a square."""

from collections.abc import Callable

from undercroft.games.frostgrave.skirmish import aims, crowd
from undercroft.games.frostgrave.skirmish.ground import INCH, ground, inches
from undercroft.games.frostgrave.skirmish.profile import burden, pace
from undercroft.games.frostgrave.skirmish.spells import spell_shot
from undercroft.games.frostgrave.state import WILD
from undercroft.games.frostgrave.tactician import tokens
from undercroft.games.frostgrave.tactician.footing import LOST, Footing
from undercroft.games.frostgrave.tactician.jobs import way_out
from undercroft.games.frostgrave.tactician.worth import shot_worth

Rating = Callable[[int], float]


def rating(footing: Footing, key: str, target: str) -> Rating | None:
    """None where no square could be of use, which saves looking at them."""
    if target == aims.MOULD or key == "grenade":
        return _blast(footing, key, target)
    rate = _RATINGS.get(key)
    return rate(footing, key, target) if rate else None


def _blast(footing: Footing, key: str, target: str) -> Rating:
    state, caster = footing.state, footing.figure
    board, radius = state.board, state.content.spells[key].blast
    wanted = [each.square for each in tokens.loose(state, caster.side)] + [
        each.near for each in board.unexplored
    ]
    in_the_way = {board.owner.get(square) for square in wanted} if target == aims.MOULD else set()

    def rate(square: int) -> float:
        caught = crowd.caught_in_blast(state, square, radius)
        hurts = (
            shot_worth(state, spell_shot(state, caster, key, square), caster.side, caught) if caught else 0
        )
        return hurts + 2.5 * (board.owner[square] in in_the_way)

    return rate


def _leap(footing: Footing, key: str, target: str) -> Rating | None:
    """For a carrier, who is slow. One that has yet to act loses its own move."""
    state = footing.state
    mover = state.figure(target)
    if not burden(state, mover):
        return None
    out = ground(state).field[way_out(state).goals]
    held = bool(crowd.opponents(state, mover))
    forgone = 0 if mover.done or held else 1.5 * pace(state, mover)
    return lambda square: (
        0.7 * (out.get(mover.square, LOST) - out.get(square, LOST) - forgone) / INCH + 4 * held
    )


def _teleport(footing: Footing, key: str, target: str) -> Rating | None:
    """Over and above a walk."""
    caster = footing.figure
    walked = footing.progress(caster.square, pace(footing.state, caster))
    if footing.progress(caster.square, LOST) - walked < 1:
        return None
    return lambda square: footing.at[square] - walked if footing.progress(square) > walked else 0


def _telekinesis(footing: Footing, key: str, target: str) -> Rating | None:
    state, caster = footing.state, footing.figure
    treasure = state.treasures[int(target) - 1]
    if treasure not in tokens.loose(state, caster.side):
        return None
    out, here = ground(state).field[way_out(state).goals], ground(state).field[(caster.square,)]

    def remoteness(square: int) -> float:
        return (0.4 * out.get(square, LOST) + 0.2 * here.get(square, LOST)) / INCH

    return lambda square: remoteness(treasure.square) - remoteness(square)


def _screen(footing: Footing, key: str, target: str) -> Rating | None:
    """A wall or a fog across an enemy's line of sight. It is in the warband's own way too."""
    state, caster = footing.state, footing.figure
    lines = [
        (line, max(threat.melee, 2 * threat.shot))
        for threat in footing.threats
        if not threat.busy
        and (
            line := crowd.sees(state, threat.foe.square, caster, threat.sight)
            and ground(state).line[threat.foe.square, caster.square]
        )
    ]
    crossed = {square for line, _ in lines for square in line}

    def rate(square: int) -> float:
        if square not in crossed:
            return 0
        screen = set(aims.line_through(state, key, square, target))
        hidden = sum(danger for line, danger in lines if not screen.isdisjoint(line))
        return 0.6 * hidden - 1.5 + 0.1 * len(screen.difference(crossed))

    return rate if lines else None


def _imp(footing: Footing, key: str, target: str) -> Rating | None:
    """It goes for the nearest figure that it sees."""
    state, side = footing.state, footing.figure.side
    rivals = [each for each in crowd.enemies_in_sight(state, footing.figure) if each.side != WILD]
    ours = crowd.friends(state, footing.figure)

    def rate(square: int) -> float:
        prey = min(
            (inches(square, each.square) for each in rivals if crowd.sees(state, square, each)), default=99
        )
        margin = min(inches(square, each.square) for each in ours if each.side == side) - prey
        return min(4.0, margin) - 0.1 * prey if prey <= 7 else 0

    return rate if rivals else None


def _rune(footing: Footing, key: str, target: str) -> Rating | None:
    """Between the caster and an enemy that is on its way, and clear of friends."""
    state, caster = footing.state, footing.figure
    coming = [
        each.foe
        for each in footing.threats
        if not each.busy and each.charge and crowd.sees(state, caster.square, each.foe, 12)
    ]
    if (
        not coming
        or caster.moves
        or any(each.kind == "rune" and inches(each.squares[0], caster.square) < 5 for each in state.conjured)
    ):
        return None
    foe = min(coming, key=lambda each: inches(each.square, caster.square))
    blast = shot_worth(state, spell_shot(state, caster, key), caster.side, [foe])

    def rate(square: int) -> float:
        friends = sum(
            each.side == caster.side and each is not caster
            for each in crowd.caught_in_blast(state, square, 2)
        )
        return 0.7 * blast - friends + 0.1 * (inches(caster.square, foe.square) - inches(square, foe.square))

    return rate


_RATINGS: dict[str, Callable[[Footing, str, str], Rating | None]] = {
    "explosive-rune": _rune,
    "fog": _screen,
    "imp": _imp,
    "leap": _leap,
    "telekinesis": _telekinesis,
    "teleport": _teleport,
    "wall": _screen,
}
