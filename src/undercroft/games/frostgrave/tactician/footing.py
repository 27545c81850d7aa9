"""How good it is for a figure to end its activation on a square: progress on its job, less the danger."""

from functools import cached_property
from math import inf

from msgspec import Struct

from undercroft.engine.lazy import Lazy
from undercroft.games.frostgrave.skirmish import crowd, shooting
from undercroft.games.frostgrave.skirmish.ground import INCH, ground, inches
from undercroft.games.frostgrave.skirmish.profile import (
    burden,
    is_caster,
    is_enthroned,
    is_wounded,
    missile_weapon,
    pace,
)
from undercroft.games.frostgrave.state import WILD, Figure, Frostgrave
from undercroft.games.frostgrave.tactician.plan import job_of
from undercroft.games.frostgrave.tactician.worth import exchange, harm, is_precious

LOST = 200 * INCH  # For a square from which the job cannot be reached.
SUPPORT = 1.2  # For standing where it adds to a friend's Fight.
CAUTION = 0.8  # The share of a possible harm that it reckons with, early in the game.
_CASTERS_SHOT = 2.0  # A guess, since the rival's spells are its secret.


class Threat(Struct, frozen=True):
    """What one enemy could cost the figure before it acts again."""

    foe: Figure
    charge: float  # How far it can come and still strike.
    melee: float
    shot: float
    sight: float
    busy: bool  # With another figure.
    decoy: float  # How near it sees another figure: a creature goes for the nearest.


def _caution(state: Frostgrave, figure: Figure) -> float:
    """Hanging back pays only while there is time, and somebody to clear the way."""
    time_left = 1 - state.turn / state.content.numbers.last_turn
    guarded = any(not is_precious(state, each) for each in crowd.friends(state, figure))
    return CAUTION * min(1, 1.4 * time_left) * (1 if guarded else 0.5)


class Footing:
    def __init__(self, state: Frostgrave, figure: Figure) -> None:
        self.state, self.figure, self.job = state, figure, job_of(state, figure)
        self.land = ground(state)
        self.lengths = self.land.field[self.job.goals]
        self.haste = 0.9 if burden(state, figure) else 0.2 if is_caster(figure) else 0.3
        self.caution = _caution(state, figure)
        self.at: Lazy[int, float] = Lazy(lambda square: self.progress(square) - self.danger(square))

    def progress(self, square: int, onward: int = 0) -> float:
        """`onward` is the movement that it would still have there."""
        length = max(self.lengths.get(square, LOST) - onward, self.job.stand_off * INCH)
        foe = self.job.foe
        if foe and self.job.stand_off and length < 10 * INCH and self.land.line[square, foe.square] is None:
            length = min(length + 4 * INCH, 10 * INCH)  # Near is no use without a line of sight.
        return -self.haste * length / INCH

    def danger(self, square: int) -> float:
        beside = self.land.links[square]
        dangers = [self._danger_from(threat, square, threat.foe.square in beside) for threat in self.threats]
        return self.caution * sum(dangers) + self._runes(square)

    @cached_property
    def threats(self) -> list[Threat]:
        state, figure = self.state, self.figure
        foes = crowd.enemies(state, figure)
        if figure.where == "board":
            foes = [each for each in foes if inches(each.square, figure.square) <= 20]
        return [self._threat(foe) for foe in foes]

    def _threat(self, foe: Figure) -> Threat:
        state, figure = self.state, self.figure
        dealt, taken = exchange(state, figure, foe)
        # A fight is the same whoever starts it, so a soldier minds only one that it would lose.
        wary = is_precious(state, figure) or is_wounded(state, figure) or missile_weapon(state, figure)
        melee = taken if wary else max(0.0, taken - 1.5 * dealt)
        shot = _CASTERS_SHOT * is_caster(foe)
        if bow := missile_weapon(state, foe):
            aimed = shooting.Shot("", [("", foe.base.shoot)], shooting.weapon_shot(state, foe, bow).blow)
            shot = harm(state, shooting.shot_outlook(state, aimed, figure), figure)
        return Threat(
            foe,
            0 if is_enthroned(foe) else pace(state, foe) / INCH + 1,
            melee,
            shot * (0.5 if wary else 0.15),
            state.content.numbers.creature_sight if foe.side == WILD else state.content.numbers.sight,
            any(each is not figure for each in crowd.opponents(state, foe)),
            self._decoy(foe),
        )

    def _decoy(self, foe: Figure) -> float:
        seen = crowd.enemies_in_sight(self.state, foe, 10) if foe.side == WILD and not foe.hunts else []
        return next((inches(each.square, foe.square) for each in seen if each is not self.figure), inf)

    def _danger_from(self, threat: Threat, square: int, touching: bool) -> float:
        if touching:
            lends_support = threat.busy and not is_precious(self.state, self.figure)
            return threat.melee * 0.5 - SUPPORT if lends_support else threat.melee * 1.2 + 0.3
        gap = inches(square, threat.foe.square)
        if threat.busy or gap > min(threat.decoy + 0.5, threat.sight if threat.shot else threat.charge):
            return 0.0
        if self.land.line[threat.foe.square, square] is None:
            return 0.0
        return max(threat.shot, threat.melee * (0.7 - 0.03 * gap) if gap <= threat.charge else 0.0)

    def _runes(self, square: int) -> float:
        """Its own go off only for an enemy, but then hurt whoever is near."""
        return sum(
            3.0 if each.side != self.figure.side else 1.0 * bool(self.threats)
            for each in self.state.conjured
            if each.kind == "rune" and inches(each.squares[0], square) <= 2
        )
