"""Frostgrave in the simulator: one game, as the south side sees it."""

from undercroft.engine.choices import Choice
from undercroft.engine.errors import BadSetup
from undercroft.engine.events import Event
from undercroft.engine.study import Axis, Death, Options, Study, names_of
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.skirmish.acts.base import acting
from undercroft.games.frostgrave.skirmish.acts.finds import Drink
from undercroft.games.frostgrave.skirmish.acts.magic import Cast
from undercroft.games.frostgrave.skirmish.events import Hurt
from undercroft.games.frostgrave.state import Frostgrave

SOUTH = 0


class FrostgraveStudy(Study[Frostgrave]):
    stage = "turn"
    listens = True
    content: Content

    def __init__(self, content: Content, options: Options) -> None:
        super().__init__(content, options)
        self._last_falls: dict[str, Death] = {}

    def axes(self) -> list[Axis]:
        warbands = names_of(self.content.campaign.warbands)
        return [
            Axis("mode", "Mode", {"solo": "Solo", "rival": "Against a rival"}, "solo"),
            Axis("warband", "Warband", warbands),
            Axis("rival", "Rival", warbands),
        ]

    def setup(self) -> Options:
        if self.options.get("mode", "").lower() == "companion":
            raise BadSetup("The companion is for figures on a real table: use mode=solo or mode=rival.")
        if "rival" not in self.options:
            return self.options
        if self.options.get("mode", "rival").lower() == "solo":
            raise BadSetup("A solo game has no rival: leave one of those options out.")
        return {"mode": "rival", **self.options}

    def is_over(self, state: Frostgrave) -> bool:
        """One game is enough, whether or not the campaign would go on."""
        return bool(state.result)

    def notice(self, state: Frostgrave, event: Event) -> None:
        if isinstance(event, Hurt) and not event.after:
            victim = state.figure(event.mark)
            if victim.side == SOUTH and victim.member >= 0:
                cause = state.content.profile(event.by).name if event.by else "a trap or a mishap"
                self._last_falls[victim.mark] = state.turn, cause

    def use(self, state: Frostgrave, choice: Choice) -> tuple[str, str] | None:
        if not isinstance(choice, Cast | Drink) or acting(state).side != SOUTH:
            return None
        if isinstance(choice, Drink):
            return "item", state.content.item(choice.item).name
        return "spell", state.content.spells[choice.spell].name

    def won(self, state: Frostgrave) -> bool:
        return state.result in ("won", "south won")

    def ending(self, state: Frostgrave) -> str:
        return state.result

    def reached(self, state: Frostgrave) -> int:
        return state.turn

    def heroes(self, state: Frostgrave) -> int:
        return sum(each.side == SOUTH and each.member >= 0 for each in state.figures)

    def deaths(self, state: Frostgrave) -> list[Death]:
        """Those still down at the end: a circle may have raised some."""
        down = [
            each.mark
            for each in state.figures
            if each.side == SOUTH and each.member >= 0 and each.where == "down"
        ]
        return [self._last_falls.get(mark, (state.turn, "a fall")) for mark in down]
