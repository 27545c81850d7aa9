"""Frostgrave for the advisor: trials follow the figures near the one that acts, to the end of the turn."""

from collections.abc import Sequence
from math import inf

from undercroft.engine.choices import Choice, Menu, Question
from undercroft.engine.judge import Judge, Measure, varied
from undercroft.games.frostgrave.skirmish import crowd
from undercroft.games.frostgrave.skirmish.activation import Activation, Select
from undercroft.games.frostgrave.skirmish.acts.base import Act, acting
from undercroft.games.frostgrave.skirmish.acts.magic import Cast
from undercroft.games.frostgrave.skirmish.ground import inches
from undercroft.games.frostgrave.state import SEATS, WILD, Figure, Frostgrave
from undercroft.games.frostgrave.tactician import acting as tactics
from undercroft.games.frostgrave.tactician.worth import NEVER, TREASURE, worth

MOST_CANDIDATES = 4
FRIENDS, RIVALS = 1, 3
"""The nearest figures of each side that act in a trial. Each costs milliseconds to decide for."""
NEARBY = 18
"""In inches. Any that are further off stand still."""
STANDING_SHARE = 0.4
"""The part of a figure's worth that it keeps down to its last point of Health."""
CREATURE_SHARE = 0.4

_MEASURES = (
    Measure("survive", "Figure survives", "{} likelier to fall", is_chance=True),
    Measure("hp", "Its Health left", "{} less Health"),
    Measure("harm", "Damage to foes", "{} less damage to foes"),
)


class FrostgraveJudge(Judge[Frostgrave]):
    unit = "points"
    unmeasured = "the warband as a whole comes off worse"
    work = 1200

    def __init__(self, state: Frostgrave, seat: str) -> None:
        super().__init__(state, seat)
        in_play = state.phase in ("wizard", "apprentice", "soldier") and state.now.selected
        self.figure = acting(state) if in_play else None
        self.side = SEATS.index(seat) if seat in SEATS else 0
        self.worths = {each.mark: worth(state, each) for each in state.figures}

    @property
    def measures(self) -> Sequence[Measure]:
        return _MEASURES

    @property
    def horizon(self) -> str:
        return "to the end of the turn, for the figures nearby"

    def is_weighable(self, choice: Choice) -> bool:
        return not isinstance(choice, Select)

    def is_in_a_fight(self) -> bool:
        return self.is_in_a_dungeon() and any(map(self._is_facing_enemies, self.state.figures))

    def is_in_a_dungeon(self) -> bool:
        return self.state.phase not in ("muster", "tally", "companion")

    def candidates(self, question: Question, choices: Sequence[Choice]) -> Sequence[Choice] | None:
        """The tactician's favourites, one of each sort first: a figure may have a hundred moves."""
        if not (self.figure and self._is_facing_enemies(self.figure)):
            return None
        if not isinstance(question, Activation):
            return choices[:MOST_CANDIDATES] if isinstance(question, Menu) else None
        acts = [each for each in choices if isinstance(each, Act)]
        score = tactics.Scorer(self.state, acting(self.state), acts).score
        scored = sorted(((score(act), act) for act in acts), key=lambda pair: -pair[0])
        liked = [act for value, act in scored if value > NEVER]
        return varied(liked, lambda act: act.spell if isinstance(act, Cast) else type(act))[:MOST_CANDIDATES]

    def hasten(self, state: Frostgrave) -> None:
        centre = acting(self.state)

        def away(figure: Figure) -> float:
            return inches(figure.square, centre.square) if figure.where == "board" else inf

        for side in (WILD, *range(len(state.sides))):
            others = [each for each in state.figures if each.side == side and each.mark != centre.mark]
            near = [each.mark for each in sorted(others, key=away) if away(each) <= NEARBY]
            if side != WILD:
                near = near[: FRIENDS if side == self.side else RIVALS]
            for each in others:
                each.done |= each.mark not in near and each.mark != state.now.selected

    def is_settled(self, state: Frostgrave) -> bool:
        return state.phase == "upkeep" or state.turn > self.state.turn or state.phase == "tally"

    def measure(self, state: Frostgrave) -> Sequence[float]:
        figure, health = (
            state.figure(acting(self.state).mark),
            {each.mark: each.health for each in state.figures},
        )
        foes = [each for each in self.state.figures if each.side != self.side]
        harm = sum(max(0, each.health - health.get(each.mark, 0)) for each in foes)
        return figure.where != "down", figure.health, harm

    def worth(self, state: Frostgrave) -> float:
        """In the tactician's points, at 20 to a treasure."""
        total = sum(self._weight(each) * self._left_of(state, each) for each in state.figures)
        for treasure in state.treasures:
            holder = state.figure(treasure.carrier).side if treasure.carrier else treasure.secured_by
            if holder != WILD:
                total += TREASURE * (0.5 if treasure.carrier else 1) * (1 if holder == self.side else -1)
        return total

    def _is_facing_enemies(self, figure: Figure) -> bool:
        return (
            figure.side == self.side
            and figure.where == "board"
            and bool(crowd.enemies_in_sight(self.state, figure))
        )

    def _weight(self, figure: Figure) -> float:
        return 1 if figure.side == self.side else -CREATURE_SHARE if figure.side == WILD else -1

    def _left_of(self, state: Frostgrave, figure: Figure) -> float:
        if figure.where == "down":
            return 0.0
        whole = self.worths.get(figure.mark) or worth(state, figure)
        return whole * (STANDING_SHARE + (1 - STANDING_SHARE) * figure.health / figure.base.health)
