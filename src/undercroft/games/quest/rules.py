"""Dungeon Quest, as the engine sees it."""

from collections.abc import Sequence
from itertools import chain
from typing import Any

import msgspec

from undercroft.engine.dice import Dice
from undercroft.engine.journal import Entry
from undercroft.engine.packs import refuse_faults
from undercroft.engine.table import Table
from undercroft.engine.views import Scene, Topic
from undercroft.games.quest import checks, kit, mapping, playing, reference, view
from undercroft.games.quest.content import Content
from undercroft.games.quest.solo import guide
from undercroft.games.quest.state import Quest, Setup
from undercroft.roleplay.rules import STORY_EXPORTS, TabletopRules, starting_fields


class DungeonQuest(TabletopRules[Quest]):
    name = "quest"
    title = "Dungeon Quest"
    credits = (
        "Dungeon Quest's author is unknown. It builds on Dungeon World, by Sage LaTorra and Adam Koebel "
        "(CC BY 3.0). This edition is unofficial."
    )
    blurb = (
        "A role-playing game of two dice and hard choices. Play live, by post, or alone with the program "
        "as Guide."
    )
    rank = 4
    pages = "undercroft.games.quest.pages"
    exports = STORY_EXPORTS | {"character": ("undercroft.games.quest.kit.characters:export", "json")}
    state_type = Quest
    setup_type = Setup
    pack_package = "undercroft.games.quest"
    content_type = Content
    atlas = "undercroft.games.quest.atlas:ATLAS"
    sheets = "undercroft.games.quest.printed:SHEETS"
    study = "undercroft.games.quest.study:QuestStudy"
    bots = {"tactician": "undercroft.games.quest.tactician:tactician"}

    def read_content(self, pack: dict[str, Any]) -> Content:
        content = msgspec.convert(pack, Content)
        refuse_faults(chain(kit.content_faults(content), guide.content_faults(content)))
        return content

    def start(self, setup: Setup, content: Content, dice: Dice) -> Quest:
        solo = setup.mode == "solo"
        seated = starting_fields(
            setup.title or "A new adventure" * solo, setup.players, solo, guided=not solo
        )
        state = Quest(dice=dice, setup=setup, land=mapping.home_land(), **seated)
        state.bind(content)
        if solo:
            guide.begin(state)
        return state

    def step(self, table: Table, state: Quest) -> None:
        (guide.step if state.solo else playing.step)(table, state)

    def scene(self, state: Quest, seat: str | None) -> Scene:
        return guide.scene(state, seat) if state.solo else view.scene(state, seat)

    def summary(self, state: Quest) -> str:
        return view.summary(state)

    def faults(self, state: Quest) -> list[str]:
        return checks.state_faults(state)

    def import_faults(self, states: Sequence[Quest], journal: Sequence[Entry]) -> list[str]:
        return checks.import_faults(self, states, journal)

    def reference(self, content: Content) -> list[Topic]:
        return reference.topics(content)

    def redraw_secrets(self, state: Quest, seat: str) -> None:
        if state.solo:
            guide.redraw_secrets(state)


RULES = DungeonQuest()
