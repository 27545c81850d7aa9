"""Where to stand: out of reach, in a nook that few can get at, or close enough to strike."""

from undercroft.dungeon.paths import route
from undercroft.dungeon.sight import in_sight
from undercroft.dungeon.squares import distance
from undercroft.games.pocket.aims import in_room
from undercroft.games.pocket.movement import Move
from undercroft.games.pocket.state import Monster
from undercroft.games.pocket.tactician.odds import Die, expected_loss
from undercroft.games.pocket.tactician.situation import Situation

WARINESS = 0.01
"""Tells a square that harmless monsters can reach from one that none can."""
PATIENCE = 25
"""After so many rounds, the hero stops waiting for monsters to come."""


def danger_at(now: Situation, square: int) -> float:
    """The HP that ending this round on that square would cost. A monster that has to move cannot attack."""
    dice: tuple[Die, ...] = ()
    for monster, own in zip(now.monsters, now.dice, strict=True):
        if not (monster.down or monster.afraid) and _reaches(now, monster, square):
            dice += own
    return expected_loss(dice, now.armor) + WARINESS if dice else 0.0


def moves_in_room(now: Situation) -> list[Move]:
    owner, here = now.state.plan.owner, now.state.here
    return [move for move in now.moves if owner[move.square] == here]


def better_nook(now: Situation, could_attack: bool) -> Move | None:
    """A square with fewer open sides, if that is worth the round that it takes."""
    if now.fronts == 1 or now.shooters:
        return None
    # A round in which the hero could strike unanswered is a round lost by moving.
    best, least = None, now.toll - (0.2 if could_attack else 0.0)
    for move in moves_in_room(now):
        fronts = now.fronts_at(move.square)
        if fronts < now.fronts:
            cost = now.forecast(now.usual, now.armor, fronts)[0] + danger_at(now, move.square)
            if cost < least:
                best, least = move, cost
    if best and could_attack and not now.adjacent() and least + now.pressure > now.toll:
        return None
    return best


def safest_step(now: Situation) -> tuple[float, Move] | None:
    """The move that spares the most HP this round, and how many."""
    moves = moves_in_room(now)
    if not moves:
        return None
    beside = now.state.plan.beside
    # With sides open there is a way out again next round.
    best = min(moves, key=lambda move: (danger_at(now, move.square), -len(beside(move.square))))
    return danger_at(now, now.hero.square) - danger_at(now, best.square), best


def take_position(now: Situation, reach: int) -> Move | None:
    """With nothing to attack. None is to wait: whoever closes the gap takes the first blow."""
    if now.fight.round < PATIENCE and all(_must_come(now, monster) for monster in now.monsters):
        return better_nook(now, could_attack=False)
    if now.fight.round < PATIENCE and not now.boss and not danger_at(now, now.hero.square):
        return None
    if move := _close_in(now, reach):
        return move
    # A monster beyond a doorway cannot be attacked. Stepping out of its reach draws it in.
    step = None if in_room(now.state) else safest_step(now)
    return step[1] if step and step[0] > 0 else None


def _must_come(now: Situation, monster: Monster) -> bool:
    kind = now.state.kind(monster)
    melee = kind.range == 1 and not kind.boss
    return melee and monster.move > 0 and not _reaches(now, monster, now.hero.square)


def _close_in(now: Situation, reach: int) -> Move | None:
    state = now.state
    plan, occupied = state.plan, [monster.square for monster in now.monsters]

    def can_strike_from(square: int) -> bool:
        return any(distance(square, at) <= reach and in_sight(plan, square, at) for at in occupied)

    if can_strike_from(now.hero.square):
        return None
    same_room = any(plan.owner[square] == state.here for square in occupied)
    way = route(now.hero.square, plan.beside if same_room else plan.exits, occupied, can_strike_from)
    moves = {move.square: move for move in now.moves}
    return next((moves[square] for square in reversed(way) if square in moves), None)


def _reaches(now: Situation, monster: Monster, square: int) -> bool:
    kind = now.state.content.monsters[monster.kind]
    reach = max(kind.range, *(rule.range for rule in kind.specials)) if kind.specials else kind.range
    return distance(monster.square, square) <= reach and in_sight(
        now.state.plan, monster.square, square, through_doors=True
    )
