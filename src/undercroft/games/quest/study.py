"""Dungeon Quest in the simulator: one solo adventure."""

from undercroft.engine.choices import Choice
from undercroft.engine.errors import BadSetup
from undercroft.engine.study import Axis, Death, Options, Study, names_of
from undercroft.games.quest.content import Content
from undercroft.games.quest.solo.guide import STURDY
from undercroft.games.quest.solo.telling import tale
from undercroft.games.quest.state import Quest
from undercroft.roleplay.commands import Command

_MOVES = ("hack", "defy", "fate", "camp")
"""The verbs that are not their moves' keys."""


class QuestStudy(Study[Quest]):
    stage = "room"
    unswept = ("mode",)
    content: Content

    def __init__(self, content: Content, options: Options) -> None:
        super().__init__(content, options)
        self._threat = ""  # What the hero last faced, while still on their feet.

    def axes(self) -> list[Axis]:
        return [Axis("hero", "Class", names_of(self.content.classes), STURDY)]

    def setup(self) -> Options:
        if self.options.get("mode", "").lower() == "table":
            raise BadSetup("A Guide's table has no end for a bot to reach: use mode=solo.")
        return self.options

    def use(self, state: Quest, choice: Choice) -> tuple[str, str] | None:
        story = tale(state)
        hero = state.heroes.get(story.hero)
        if hero is None or not isinstance(choice, Command):
            return None
        if hero.status == "up":
            self._threat = _threat(state)
        verb, key, *_ = (*choice.name.split(":"), "")
        if verb == "use":
            return "item", hero.items[key].item.name
        if verb == "move" or verb in state.content.moves or verb in _MOVES:
            return "move", choice.caption(state).label.partition(":")[0] if verb != "aid" else "Aid"
        return None

    def ending(self, state: Quest) -> str:
        return "won" if self.won(state) else "died" if self.deaths(state) else "out of time"

    def reached(self, state: Quest) -> int:
        """The road is room 0."""
        return sum(room.visited for room in tale(state).rooms.values())

    def deaths(self, state: Quest) -> list[Death]:
        """The companion's is not counted."""
        hero = state.heroes.get(tale(state).hero)
        return [(self.reached(state), self._threat)] if hero and hero.status == "dead" else []


def _threat(state: Quest) -> str:
    story = tale(state)
    if foes := state.foes_in_view:
        return max(foes, key=lambda foe: foe.kind.hp).kind.name
    hazard = state.content.solo.hazards.get(story.hazard)
    return (hazard.name or story.hazard.replace("-", " ").capitalize()) if hazard else "a mishap"
