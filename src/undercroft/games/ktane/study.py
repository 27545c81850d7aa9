"""The Dungeon module in the simulator. A bomb that explodes counts as a death."""

from undercroft.engine.study import Death, Study
from undercroft.games.ktane.state import Trainer


class ModuleStudy(Study[Trainer]):
    unswept = ("seats",)

    def reached(self, state: Trainer) -> int:
        return len(state.trail.rolls)

    def deaths(self, state: Trainer) -> list[Death]:
        if state.outcome != "lost":
            return []
        return [(self.reached(state), state.fight.monster if state.fight else "a wrong turn")]
