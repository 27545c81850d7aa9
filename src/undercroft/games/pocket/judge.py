"""Pocket Dungeon for the advisor: trials run until a room is won, and are weighed in HP.

The weights are ours. `benchmarks/hero_worth.py` fits a hero's chance of winning to the same things.
"""

from collections.abc import Sequence

from undercroft.engine.choices import Choice, Question
from undercroft.engine.judge import Judge, Measure, varied
from undercroft.games.pocket.explore import Finish, Open, Reenter, Visit
from undercroft.games.pocket.powers import Use
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.stats import stats

LIFE = 20.0
AP = 0.3
FUDGE_POINT = 1.0
RATING = 1.5
HEALING = 0.85  # For each HP that a potion or a scroll in the pack would give.
CONSUMABLE = 1.2
FIND = 1.0
KILL = 0.7
CALM = 3.0
"""A bot looks no further if the tactician's choice never costs more than this."""

_HEALERS = ("healing-potion", "healing-scroll")
_MEASURES = (
    Measure("survive", "Survive", "{} likelier to die", is_chance=True),
    Measure("hp", "HP left", "{} fewer HP"),
    Measure("ap", "AP left", "{} fewer AP"),
)
_IN_A_FIGHT = ("fight", "react", "adjust", "target", "backstab", "radiance")


class PocketJudge(Judge[Pocket]):
    unmeasured = "it uses up more, or wins less loot"
    work = 6000

    def __init__(self, state: Pocket, seat: str) -> None:
        super().__init__(state, seat)
        self.rooms_won = _rooms_won(state)

    @property
    def measures(self) -> Sequence[Measure]:
        return _MEASURES

    @property
    def horizon(self) -> str:
        return "until a room is won" if self.state.fight else "until the next room is won"

    def candidates(self, question: Question, choices: Sequence[Choice]) -> Sequence[Choice] | None:
        if self.state.fight and question.topic in _IN_A_FIGHT:
            return varied(choices, _sort_of)
        if question.topic == "explore" and not self.state.room.boss:
            # What gear and training are worth does not show within one room.
            return varied(
                [each for each in choices if isinstance(each, Open | Reenter | Visit | Finish | Use)],
                _sort_of,
            )
        return None

    def is_in_a_fight(self) -> bool:
        return self.state.fight is not None

    def is_in_a_dungeon(self) -> bool:
        return self.state.phase == "dungeon"

    def is_calm(self, worths: Sequence[float]) -> bool:
        return min(worths) > self.worth(self.state) - CALM

    def is_settled(self, state: Pocket) -> bool:
        return state.fight is None and (state.phase != "dungeon" or _rooms_won(state) > self.rooms_won)

    def measure(self, state: Pocket) -> Sequence[float]:
        alive = state.outcome != "lost"
        return alive, state.hero.hp, state.hero.ap * alive

    def worth(self, state: Pocket) -> float:
        """Gains are counted from this decision on, so that a life is worth the same in any room."""
        if state.outcome == "lost":
            return 0.0
        hero, current, before = state.hero, stats(state), self.state
        gained = FIND * (state.items_found - before.items_found) + KILL * (state.kills - before.kills)
        gained += RATING * (hero.rating - before.hero.rating)
        kept = hero.hp + AP * min(current.max_ap, hero.ap + current.refill) + FUDGE_POINT * hero.fudge
        for item in hero.pack:
            kind = state.content.items[item.kind]
            if kind.type == "potion" or (kind.type == "scroll" and state.profession.scrolls):
                kept += HEALING * kind.amount if item.kind in _HEALERS else CONSUMABLE
        return LIFE + gained + kept


def _rooms_won(state: Pocket) -> int:
    """The hero's own room counts as soon as nothing is left to fight in it."""
    return state.explored + (bool(state.rooms) and state.fight is None and state.room.status != "explored")


def _sort_of(choice: Choice) -> object:
    return choice.power.key if type(choice) is Use else type(choice)
