"""The Dungeon module's trainer, as the engine sees it."""

from typing import Any

from undercroft.engine.dice import Dice
from undercroft.engine.rules import Rules
from undercroft.engine.table import Table
from undercroft.engine.views import Scene, Topic
from undercroft.games.ktane import bomb, reference, trainer, view
from undercroft.games.ktane.content import Codex, read_codex
from undercroft.games.ktane.state import DEFUSER, EXPERT, Setup, Trainer


class DungeonModule(Rules[Trainer]):
    name = "ktane"
    title = "The Dungeon module"
    credits = (
        "The module is by Betshet, for Keep Talking and Nobody Explodes by Steel Crate Games. "
        "This edition is unofficial."
    )
    blurb = "For Keep Talking and Nobody Explodes: solve it live, practise it, or find out why it struck."
    rank = 2
    pages = "undercroft.games.ktane.pages"
    commands = "undercroft.games.ktane.commands:ktane"
    state_type = Trainer
    setup_type = Setup
    pack_package = "undercroft.games.ktane"
    content_type = Codex
    sheets = "undercroft.games.ktane.printed:SHEETS"
    study = "undercroft.games.ktane.study:ModuleStudy"
    bots = {"tactician": "undercroft.games.ktane.tactician:tactician"}

    def read_content(self, pack: dict[str, Any]) -> Codex:
        return read_codex(pack)

    def start(self, setup: Setup, content: Codex, dice: Dice) -> Trainer:
        return bomb.build(setup, content, dice)

    def step(self, table: Table, state: Trainer) -> None:
        trainer.step(table, state)

    def scene(self, state: Trainer, seat: str | None) -> Scene:
        return view.scene(state, seat)

    def summary(self, state: Trainer) -> str:
        return view.summary(state)

    def faults(self, state: Trainer) -> list[str]:
        return bomb.faults(state)

    def reference(self, content: Codex) -> list[Topic]:
        return reference.topics(content)

    def seats(self, state: Trainer) -> dict[str, str | None]:
        return {DEFUSER: None, EXPERT: None} if state.setup.seats == "two" else super().seats(state)


RULES = DungeonModule()
