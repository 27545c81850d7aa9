"""Choosing an act: what it gains, and the footing on which it leaves the figure."""

from collections.abc import Sequence
from functools import cached_property

from undercroft.dungeon.squares import point
from undercroft.games.frostgrave.skirmish import crowd, phases, shooting
from undercroft.games.frostgrave.skirmish.activation import End, Select
from undercroft.games.frostgrave.skirmish.acts.base import Act, Errand, acting
from undercroft.games.frostgrave.skirmish.acts.crossings import (
    MOST_HEALTH_FOR_A_JUMP,
    Crossing,
    Jump,
    Leave,
    Open,
)
from undercroft.games.frostgrave.skirmish.acts.moves import Move
from undercroft.games.frostgrave.skirmish.casting import circle_under
from undercroft.games.frostgrave.skirmish.ground import inches
from undercroft.games.frostgrave.skirmish.profile import (
    actions_left,
    burden,
    can_act,
    is_caster,
    missile_weapon,
    roll_parts,
)
from undercroft.games.frostgrave.skirmish.spells import spell_shot
from undercroft.games.frostgrave.skirmish.trials import chance
from undercroft.games.frostgrave.skirmish.turns import CIRCLE_HEALS
from undercroft.games.frostgrave.state import Figure, Frostgrave
from undercroft.games.frostgrave.tactician.errands import best_to_store
from undercroft.games.frostgrave.tactician.footing import LOST, Footing
from undercroft.games.frostgrave.tactician.gains import gain
from undercroft.games.frostgrave.tactician.jobs import NEARBY
from undercroft.games.frostgrave.tactician.worth import NEVER, TREASURE, aimed_worth, healing_worth, worth

DISCOVERY, TENDING = 3.0, 2.5
FIGURES_TO_A_DOOR = 3


def best_act(state: Frostgrave, acts: Sequence[Act]) -> Act:
    figure = acting(state)
    return (
        _let_others_go_first(state, figure, acts)
        or _new_way_in(state, figure, acts)
        or max(acts, key=Scorer(state, figure, acts).score)
    )


def _let_others_go_first(state: Frostgrave, figure: Figure, acts: Sequence[Act]) -> Act | None:
    """A figure in combat waits for support. It hands over only to one that is not, so there is no cycle."""
    if figure.begun or state.phase != "soldier" or not crowd.opponents(state, figure):
        return None
    free = [
        each.mark
        for each in phases.ready(state)
        if inches(each.square, figure.square) <= NEARBY and not crowd.opponents(state, each)
    ]
    return next((act for act in acts if isinstance(act, Select) and act.mark in free), None)


def _new_way_in(state: Frostgrave, figure: Figure, acts: Sequence[Act]) -> Act | None:
    """The wizard takes the middle door. Soldiers open the others, if there are enough to hold each."""
    doors = [act for act in acts if isinstance(act, Open) and act.door.kind == "entry"]
    if not doors:
        return None
    used = sum(door.side == figure.side and door.state == "open" for door in state.board.exits)
    strength = sum(each.side == figure.side for each in state.figures)
    if used and (is_caster(figure) or strength < FIGURES_TO_A_DOOR * (used + 1)):
        return None
    return min(doors, key=lambda act: abs(point(act.beyond)[0] - state.board.size // 2))


class Scorer:
    def __init__(self, state: Frostgrave, figure: Figure, acts: Sequence[Act]) -> None:
        self.state, self.figure, self.acts, self.footing = state, figure, acts, Footing(state, figure)

    def score(self, act: Act) -> float:
        state, figure, footing = self.state, self.figure, self.footing
        if isinstance(act, Move):
            return self._move(act) + self._follow_up(act)
        if isinstance(act, Crossing):
            return self._crossing(act)
        if isinstance(act, End):
            if figure.where != "board":
                return NEVER / 2
            rests = not figure.actions and circle_under(state, figure)
            return footing.at[figure.square] + (healing_worth(state, figure, CIRCLE_HEALS) if rests else 0)
        gained = gain(footing, act)
        if gained <= NEVER:
            return NEVER
        if isinstance(act, Errand):
            return gained + footing.progress(act.square)
        return gained + (self._after_one_move if act.id != "rummage" else footing.at[figure.square])

    @cached_property
    def _after_one_move(self) -> float:
        """The best footing that is left to a figure that first acts where it stands."""
        spare = actions_left(self.state, self.figure) - 1
        moves = [
            self._move(act)
            for act in self.acts
            if spare
            and isinstance(act, Move)
            and act.reach.actions_for(act.reach.lengths[act.square]) <= spare
        ]
        return max([self.footing.at[self.figure.square], *moves])

    def _move(self, act: Move) -> float:
        risk = 0.0
        if act.reach.bold:
            risk = 0.5 if self.footing.land.mould.isdisjoint(act.reach.path_to(act.square)) else 3.0
        return self.footing.at[act.square] - risk - act.reach.lengths[act.square] / 1000

    def _follow_up(self, act: Move) -> float:
        """The shot or the Heal that it would have an action left for."""
        state, figure, job = self.state, self.figure, self.footing.job
        if not (self._marks or job.kind == "tend") or not can_act(state, figure):
            return 0
        spent = act.reach.actions_for(act.reach.lengths[act.square])
        if spent >= actions_left(state, figure) or crowd.opponents(state, figure, act.square):
            return 0
        if job.kind == "tend" and not self.footing.land.links[act.square].keys().isdisjoint(job.goals):
            return TENDING
        return next((gained for gained, foe in self._marks if crowd.sees(self.state, act.square, foe)), 0)

    @cached_property
    def _marks(self) -> list[tuple[float, Figure]]:
        """What a shot at each enemy would be worth after a move, the best first."""
        state, figure = self.state, self.figure
        if not can_act(state, figure) or not self.footing.threats or "unloaded" in figure.conditions:
            return []
        if is_caster(figure) and (spell := best_to_store(state, figure.side)):
            shot, share = spell_shot(state, figure, spell), 0.4
        elif bow := missile_weapon(state, figure):
            shot, share = shooting.weapon_shot(state, figure, bow), 0.8
        else:
            return []
        marks = [
            (share * aimed_worth(state, shot, figure.side, each.foe), each.foe)
            for each in self.footing.threats
        ]
        return sorted((mark for mark in marks if mark[0] > 0), key=lambda mark: -mark[0])

    def _crossing(self, act: Crossing) -> float:
        footing, job = self.footing, self.footing.job
        if isinstance(act, Leave):
            return TREASURE if job.kind == "leave" else NEVER
        if act.beyond not in self.state.board.owner:
            wanted = isinstance(act, Open) and job.kind == "door" and act.square in job.goals
            return footing.at[act.square] + DISCOVERY if wanted else NEVER
        onward = max(0, act.reach.budget - act.reach.lengths[act.square] - act.further)
        if footing.lengths.get(act.beyond, LOST) >= footing.lengths.get(act.square, LOST):
            onward = 0
        # A little less than the best that it could come to, so that a plain move there is liked better.
        reached = footing.progress(act.beyond, onward) - footing.danger(act.beyond) - 0.05
        return reached - (self._risk_of_a_jump() if isinstance(act, Jump) else 0)

    def _risk_of_a_jump(self) -> float:
        """A carrier has only the one way to be of use, so it is bolder."""
        state, figure = self.state, self.figure
        spare = min(MOST_HEALTH_FOR_A_JUMP, figure.health - 1)
        falls = 1 - chance(roll_parts(state, figure, "move"), state.content.numbers.chasm - spare)
        return 0.5 + falls * (TREASURE if burden(state, figure) else 2 * worth(state, figure))
