"""Close, Near and Far, and moving between them, on the grid or off it.

Off the grid, figures stand in zones that nobody sees, laid out like a chessboard. Those in one zone are
Close, those in neighbouring zones Near, and a move is one zone. So each figure has ranges of its own, and
they always agree with everybody else's.
"""

from undercroft.dungeon.paths import route, spread
from undercroft.dungeon.sight import in_sight
from undercroft.dungeon.squares import NORTH, STRIDE, point, square_at
from undercroft.games.tiny import floor
from undercroft.games.tiny.state import Figure, Tiny

CLOSE, NEAR, FAR = 0, 1, 2
BANDS = ("Close", "Near", "Far")
SPEED = 5
CENTRE = square_at(64, 64)
MOST_MOVES_AWAY = 6
_AROUND = [down * STRIDE + across for down in (1, 0, -1) for across in (0, -1, 1) if across or down]


def gap(one: int, other: int) -> int:
    """In squares or zones, with a diagonal as one."""
    return max(abs(one % STRIDE - other % STRIDE), abs(one // STRIDE - other // STRIDE))


def band(state: Tiny, one: int, other: int) -> int:
    apart = gap(one, other)
    if not state.on_grid:
        return min(apart, FAR)
    if apart > state.content.numbers.near_squares:
        return FAR
    return CLOSE if not apart or other in floor.floor_of(state).steps(one) else NEAR


def range_in_words(state: Tiny, one: int, other: int) -> str:
    name, apart = BANDS[band(state, one, other)], gap(one, other)
    if state.on_grid:
        return f"{name}, {apart} squares" if apart > 1 else name
    return f"{name}, {apart} moves" if apart > FAR else name


def sees(state: Tiny, one: int, other: int) -> bool:
    if not state.on_grid:
        return True
    plan = floor.floor_of(state).plan
    return one in plan.owner and other in plan.owner and in_sight(plan, one, other, through_doors=True)


def in_touch(state: Tiny, figure: Figure, square: int) -> bool:
    """Outside a fight there is time to walk over."""
    return not figure.fighting or band(state, figure.at, square) == CLOSE


def speed(state: Tiny, figure: Figure) -> int:
    return state.content.traits["fleet-of-foot"].amount if "fleet-of-foot" in figure.traits else SPEED


def reachable(state: Tiny, figure: Figure) -> list[int]:
    """On the grid, in one move. Allies can be passed, and foes cannot."""
    barred, full = {each.at for each in state.against(figure)}, floor.taken(state)
    trail = spread(figure.at, floor.floor_of(state).steps, barred, speed(state, figure))
    return [square for square in trail if square not in full and square != figure.at]


def toward(state: Tiny, figure: Figure, goal: int) -> int:
    """Where one move towards that place ends, which is where it stands if there is no way."""
    if not state.on_grid:
        (x, y), (goal_x, goal_y) = point(figure.at), point(goal)
        return square_at(x + (goal_x > x) - (goal_x < x), y + (goal_y > y) - (goal_y < y))
    steps, full = floor.floor_of(state).steps, floor.taken(state)
    beside, barred = set(steps(goal)), {each.at for each in state.against(figure)}
    way = route(figure.at, steps, barred, (beside - full).__contains__)
    way = way or route(figure.at, steps, (), beside.__contains__)
    end = figure.at
    for square in way[: speed(state, figure)]:
        if square in barred:
            break
        end = end if square in full else square
    return end


def away(state: Tiny, figure: Figure) -> int:
    """Where one move takes it furthest from the nearest foe, which is where it stands if none does."""
    foes = [each.at for each in state.against(figure)]
    if state.on_grid:
        places = reachable(state, figure)
    else:
        places = [figure.at + step for step in _AROUND if gap(figure.at + step, CENTRE) < 50]
    friends = {each.at for each in state.side_of(figure)}

    def clearance(place: int) -> int:
        return min((gap(place, foe) for foe in foes), default=0)

    best = max(places, key=lambda place: (clearance(place), place in friends), default=figure.at)
    gains = clearance(best) > clearance(figure.at)
    return best if gains and (state.on_grid or clearance(best) <= MOST_MOVES_AWAY) else figure.at


def zone_from(origin: int, moves: int, index: int = 0) -> int:
    """Off the grid: a zone that many moves away. Successive ones spread out, so that each has its own."""
    return origin + NORTH * moves + (0, -1, 1)[index % 3] * bool(moves)


def is_far_from_all(state: Tiny, figure: Figure) -> bool:
    return all(band(state, figure.at, each.at) == FAR for each in state.against(figure))


def regroup(state: Tiny) -> None:
    """Off the grid, between fights: the party is together, and any enemy that still stands is Far."""
    for hero in state.heroes.values():
        hero.at = CENTRE
    for dropped in state.ground.values():
        dropped.at = CENTRE
    for index, enemy in enumerate(state.enemies.values()):
        enemy.at = zone_from(CENTRE, FAR, index)
