"""Tiny Dungeon 2e, as the engine sees it."""

from collections.abc import Sequence
from typing import Any

import msgspec

from undercroft.engine.dice import Dice
from undercroft.engine.journal import Entry
from undercroft.engine.packs import refuse_faults
from undercroft.engine.table import Table
from undercroft.engine.views import Scene, Topic
from undercroft.games.tiny import checks, playing, reference, view
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.delve import placing, running
from undercroft.games.tiny.gm import mapping
from undercroft.games.tiny.state import Setup, Tiny
from undercroft.roleplay.rules import STORY_EXPORTS, TabletopRules, starting_fields
from undercroft.roleplay.state import GUIDE


class TinyDungeon(TabletopRules[Tiny]):
    name = "tiny"
    title = "Tiny Dungeon 2e"
    credits = (
        "Tiny Dungeon is a game and a trademark of Gallant Knight Games. "
        "This edition is unofficial, and follows "
        "one table's house version."
    )
    blurb = (
        "A role-playing game where any 5 or 6 wins. Delve alone or with friends, or run it as Game Master."
    )
    rank = 5
    pages = "undercroft.games.tiny.pages"
    exports = STORY_EXPORTS | {
        "character": ("undercroft.games.tiny.making.characters:export", "json"),
        "party": ("undercroft.games.tiny.making.characters:export_party", "md"),
    }
    state_type = Tiny
    setup_type = Setup
    pack_package = "undercroft.games.tiny"
    content_type = Content
    atlas = "undercroft.games.tiny.atlas:ATLAS"
    sheets = "undercroft.games.tiny.printed:SHEETS"
    study = "undercroft.games.tiny.study:TinyStudy"
    judge = "undercroft.games.tiny.judge:TinyJudge"
    bots = {"tactician": "undercroft.games.tiny.tactician:tactician"}

    def read_content(self, pack: dict[str, Any]) -> Content:
        content = msgspec.convert(pack, Content)
        refuse_faults(checks.content_faults(content))
        return content

    def start(self, setup: Setup, content: Content, dice: Dice) -> Tiny:
        guided = setup.mode == "table"
        seated = starting_fields(setup.title, setup.players, setup.mode == "solo", guided)
        state = Tiny(dice=dice, setup=setup, names={GUIDE: "Game Master"}, **seated)
        state.bind(content)
        if not guided:
            running.begin(state)
        elif state.on_grid:
            mapping.new_dungeon(state)
        return state

    def step(self, table: Table, state: Tiny) -> None:
        playing.step(table, state)

    def scene(self, state: Tiny, seat: str | None) -> Scene:
        return view.scene(state, seat)

    def summary(self, state: Tiny) -> str:
        return view.summary(state)

    def faults(self, state: Tiny) -> list[str]:
        return checks.state_faults(state)

    def import_faults(self, states: Sequence[Tiny], journal: Sequence[Entry]) -> list[str]:
        return checks.import_faults(self, states, journal)

    def reference(self, content: Content) -> list[Topic]:
        return reference.topics(content)

    def has_advisor(self, state: Tiny, seat: str) -> bool:
        return seat != GUIDE

    def redraw_secrets(self, state: Tiny, seat: str) -> None:
        if state.delve:
            placing.redraw_secrets(state)
        elif seat != GUIDE:
            state.enemies = {key: each for key, each in state.enemies.items() if not each.hidden}


RULES = TinyDungeon()
