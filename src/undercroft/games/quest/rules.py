"""Dungeon Quest, as the engine sees it."""

from typing import Any

import msgspec

from undercroft.engine.choices import SOLO_SEAT, Field
from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadPack, BadSetup, IllegalChoice
from undercroft.engine.rules import Rules
from undercroft.engine.table import Table
from undercroft.engine.views import Scene, Topic
from undercroft.games.quest import checks, kit, mapping, playing, view
from undercroft.games.quest.content import Content
from undercroft.games.quest.solo import guide
from undercroft.games.quest.state import Quest, Setup
from undercroft.roleplay.state import GUIDE, MOST_PLAYERS, player_seats


class DungeonQuest(Rules[Quest]):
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
    free_order = True
    pages = "undercroft.games.quest.pages"
    exports = {
        "markdown": ("undercroft.games.quest.exports:markdown", "md"),
        "bbcode": ("undercroft.games.quest.exports:bbcode", "txt"),
        "character": ("undercroft.games.quest.exports:character", "json"),
    }
    state_type = Quest
    setup_type = Setup
    pack_package = "undercroft.games.quest"
    bots = {"tactician": "undercroft.games.quest.solo.bot:tactician"}

    def read_content(self, pack: dict[str, Any]) -> Content:
        content = msgspec.convert(pack, Content)
        for fault in (*kit.content_faults(content), *guide.content_faults(content)):
            raise BadPack(f"The pack cannot be used: {fault}.")
        return content

    def start(self, setup: Setup, content: Content, dice: Dice) -> Quest:
        if not 1 <= setup.players <= MOST_PLAYERS:
            raise BadSetup(f"A table has 1 to {MOST_PLAYERS} players, not {setup.players}.")
        try:
            title = str(Field("title", "", most=80).read(setup.title))
        except IllegalChoice as error:
            raise BadSetup(str(error)) from None
        solo = setup.mode == "solo"
        players = [SOLO_SEAT] if solo else player_seats(setup.players)
        state = Quest(
            dice=dice,
            title=title or "A new campaign",
            solo=solo,
            players=players,
            roller=players[0] if solo else GUIDE,
            setup=setup,
            land=mapping.home_land(),
        )
        state.bind(content)
        if solo:
            guide.begin(state)
        return state

    def step(self, table: Table, state: Quest) -> None:
        (guide.step if state.solo else playing.table_step)(table, state)

    def scene(self, state: Quest, seat: str | None) -> Scene:
        return guide.scene(state, seat) if state.solo else view.scene(state, seat)

    def summary(self, state: Quest) -> str:
        return view.summary(state)

    def faults(self, state: Quest) -> list[str]:
        return checks.state_faults(state)

    def reference(self, content: Content) -> list[Topic]:
        moves = [Topic(key, each.name, each.section, each.text) for key, each in content.moves.items()]
        return [*moves, *kit.topics(content), *guide.topics(content)]

    def seats(self, state: Quest) -> dict[str, str | None]:
        return dict.fromkeys(state.seats)

    def roller(self, state: Quest) -> str:
        return state.roller

    def redraw_secrets(self, state: Quest, seat: str) -> None:
        if state.solo:
            guide.redraw_secrets(state)


RULES = DungeonQuest()
