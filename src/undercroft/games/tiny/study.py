"""Tiny Dungeon in the simulator: one delve."""

from undercroft.engine.choices import Choice
from undercroft.engine.errors import BadSetup
from undercroft.engine.events import Event
from undercroft.engine.study import Axis, Death, Options, Study
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.harm import Wounded
from undercroft.games.tiny.state import Tiny
from undercroft.roleplay.commands import Command

_ABILITIES = {
    "berserk": "Berserk attack",
    "brew": "Brew a potion",
    "cure": "Cure",
    "evade": "Evade",
    "focus": "Focus",
    "free-evade": "Evade",
    "free-focus": "Focus",
    "heal": "Heal",
    "rouse": "Rouse",
    "scout": "Scout",
    "unnerve": "Unnerve",
}


class TinyStudy(Study[Tiny]):
    stage = "room"
    listens = True
    unswept = ("mode",)
    content: Content

    def __init__(self, content: Content, options: Options) -> None:
        super().__init__(content, options)
        self._last_wounds: dict[str, Death] = {}

    def axes(self) -> list[Axis]:
        usual = ",".join(self.content.delve.party)
        alone = {key: f"{key.capitalize()} alone" for key in self.content.adventurers}
        return [
            Axis("party", "Party", {usual: usual.replace(",", ", ").capitalize()} | alone, usual),
        ]

    def setup(self) -> Options:
        if self.options.get("mode", "").lower() == "table":
            raise BadSetup("A Game Master's table has no end for a bot to reach: use mode=solo.")
        together = self.options.get("mode", "").lower() == "together"
        if ("party" if together else "players") in self.options:
            raise BadSetup("The party is for mode=solo, and the number of players for mode=together.")
        return self.options

    def notice(self, state: Tiny, event: Event) -> None:
        if isinstance(event, Wounded):
            self._last_wounds[event.figure] = self.reached(state), event.by

    def use(self, state: Tiny, choice: Choice) -> tuple[str, str] | None:
        verb, *rest = choice.name.split(":") if isinstance(choice, Command) else [""]
        if verb in ("use", "cast"):
            return "item" if verb == "use" else "spell", state.figure(rest[0]).items[rest[1]].item.name
        return ("ability", _ABILITIES[verb]) if verb in _ABILITIES else None

    def ending(self, state: Tiny) -> str:
        return "won" if self.won(state) else "gave up" if state.party else "all died"

    def reached(self, state: Tiny) -> int:
        return sum(room.seen for room in state.rooms.values())

    def heroes(self, state: Tiny) -> int:
        return len(state.heroes)

    def deaths(self, state: Tiny) -> list[Death]:
        dead = [hero.id for hero in state.heroes.values() if hero.status == "dead"]
        return [self._last_wounds.get(key, (self.reached(state), "a failed Save")) for key in dead]
