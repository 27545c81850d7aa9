"""A wild creature's activation, by the list of priorities."""

from undercroft.engine.table import Table
from undercroft.games.frostgrave.skirmish import melee, placing, shooting
from undercroft.games.frostgrave.skirmish.crowd import (
    enemies,
    enemies_in_sight,
    occupants,
    opponents,
    sees_square,
)
from undercroft.games.frostgrave.skirmish.ground import COMPASS, FAR, ground, inches
from undercroft.games.frostgrave.skirmish.profile import actions_left, can_act, is_enthroned, missile_weapon
from undercroft.games.frostgrave.skirmish.reach import Reach, allowances
from undercroft.games.frostgrave.skirmish.waking import finish, wake
from undercroft.games.frostgrave.skirmish.walking import arrive, walk
from undercroft.games.frostgrave.state import Figure, Frostgrave

TORCH_DISTANCE = 3


def quarry(state: Frostgrave, creature: Figure) -> Figure | None:
    """The weakest that it is fighting, or else the nearest that it sees. A personal demon has only one."""
    fighting = opponents(state, creature)
    for prey in enemies(state, creature) if creature.hunts else ():
        if prey.mark == creature.hunts and (not fighting or prey in fighting):
            return prey
    if fighting:
        return min(fighting, key=lambda figure: figure.health)
    seen = [] if creature.hunts else enemies_in_sight(state, creature, state.content.numbers.creature_sight)
    return seen[0] if seen else None


def activate(table: Table, state: Frostgrave, creature: Figure) -> None:
    wake(table, state, creature)
    creature.begun = True
    if not creature.done and quarry(state, creature) is None:
        _wander(table, state, creature)
    faced: Figure | None = None
    while not creature.done and actions_left(state, creature) and (prey := quarry(state, creature)):
        if prey is not faced and not melee.dares_attack(table, state, creature, prey):
            _shrink_from(table, state, creature, prey)
            break
        faced = prey
        if not _pursue(table, state, creature, prey):
            break
    finish(table, state, creature)


def _pursue(table: Table, state: Frostgrave, creature: Figure, prey: Figure) -> bool:
    """One action. Whether it may go on to another."""
    may_attack = can_act(state, creature) and "blinding-light" not in creature.conditions
    if fighting := opponents(state, creature):
        if may_attack:
            creature.acted, creature.actions = True, creature.actions + 1
            melee.fight(
                table, state, creature, prey if prey in fighting else fighting[0], bool(creature.moves)
            )
        return may_attack
    if may_attack and (weapon := missile_weapon(state, creature)):
        shooting.fire(table, state, creature, weapon, prey)
        return False
    lengths = ground(state).field[(prey.square,)]
    reach = _next_move(state, creature)
    goal = min(
        (creature.square, *reach.ends),
        key=lambda square: (lengths.get(square, FAR), inches(square, prey.square)),
    )
    return goal != creature.square and walk(table, state, creature, reach, goal, "closes")


def _next_move(state: Frostgrave, creature: Figure) -> Reach:
    """Spends the action."""
    reach = Reach(state, creature, budget=(*allowances(state, creature), 0)[0])
    creature.moves, creature.actions = creature.moves + 1, creature.actions + 1
    return reach


def _wander(table: Table, state: Frostgrave, creature: Figure) -> None:
    """Straight, until a wall, a fight or a rune. It is told only if somebody is watching."""
    if is_enthroned(creature):
        return
    step = table.any_of(COMPASS, "creatures")
    runes, links = {each.squares[0] for each in state.conjured if each.kind == "rune"}, ground(state).links
    path = []
    for square in placing.straight_path(state, creature.square, step, allowances(state, creature)[0]):
        path.append(square)
        if opponents(state, creature, square) or not runes.isdisjoint(links[square]):
            break
    creature.moves = creature.actions = 1
    if not path:
        return
    ends = (creature.square, path[-1])
    if table.listening and any(
        sees_square(state, each.square, end) for each in enemies(state, creature) for end in ends
    ):
        placing.shift(table, creature, path, "wanders")
    creature.square = path[-1]
    arrive(table, state, creature)


def _shrink_from(table: Table, state: Frostgrave, creature: Figure, bearer: Figure) -> None:
    """Step by step until it is far enough off, or cornered."""
    links, taken, path = ground(state).links, occupants(state), [creature.square]

    def gap(square: int) -> float:
        return inches(square, bearer.square)

    while gap(here := path[-1]) < TORCH_DISTANCE and not is_enthroned(creature):
        further = [each for each in links[here] if each not in taken and gap(each) > gap(here)]
        if not further:
            break
        path.append(max(further, key=gap))
    if path[1:]:
        placing.shift(table, creature, path[1:], "shrinks back")
        arrive(table, state, creature)
