"""Pocket Dungeon, as the engine sees it."""

from typing import Any

import msgspec

# Imported for the powers that they declare.
import undercroft.games.pocket.abilities
import undercroft.games.pocket.consumables
import undercroft.games.pocket.locks
import undercroft.games.pocket.spells  # noqa: F401
from undercroft.engine.dice import Dice
from undercroft.engine.packs import refuse_faults
from undercroft.engine.rules import DICE, Rules
from undercroft.engine.table import Table
from undercroft.engine.views import Scene, Topic
from undercroft.games.pocket import reference, view
from undercroft.games.pocket.bonus import BONUS
from undercroft.games.pocket.camp import camp_step
from undercroft.games.pocket.checks import content_faults, state_faults
from undercroft.games.pocket.content import Content
from undercroft.games.pocket.creation import birth_step, creation_step
from undercroft.games.pocket.explore import explore_step
from undercroft.games.pocket.fight import ROUND_END, fight_step
from undercroft.games.pocket.fudge import FUDGE
from undercroft.games.pocket.heroes import complete, make_state
from undercroft.games.pocket.state import Pocket, Setup

_STEPS = {"creation": creation_step, "birth": birth_step, "dungeon": explore_step, "camp": camp_step}


class PocketDungeon(Rules[Pocket]):
    name = "pocket"
    title = "Pocket Dungeon"
    credits = "By Jonathan Gilmour; revised as 2.0 by Matt Mason. This edition is unofficial."
    blurb = "Thirty rooms, rolled as you go, and something waiting in the last. For one player."
    rank = 1
    open_seed = True
    shared_with_seed = ("monsters",)
    pages = "undercroft.games.pocket.pages"
    state_type = Pocket
    setup_type = Setup
    guided_setup = {"guided": True}
    preferences = (DICE, FUDGE, ROUND_END, BONUS)
    pack_package = "undercroft.games.pocket"
    content_type = Content
    brewer = "undercroft.games.pocket.brewing.brewer:PocketBrewer"
    atlas = "undercroft.games.pocket.atlas:ATLAS"
    sheets = "undercroft.games.pocket.printed:SHEETS"
    study = "undercroft.games.pocket.study:PocketStudy"
    judge = "undercroft.games.pocket.judge:PocketJudge"
    bots = {"tactician": "undercroft.games.pocket.tactician:tactician"}
    observations = "undercroft.games.pocket.observation:PocketObserver"

    def read_content(self, pack: dict[str, Any]) -> Content:
        content = msgspec.convert(pack, Content)
        refuse_faults(content_faults(content))
        return content

    def start(self, setup: Setup, content: Content, dice: Dice) -> Pocket:
        return make_state(content, complete(content, setup), dice)

    def step(self, table: Table, state: Pocket) -> None:
        (fight_step if state.fight else _STEPS[state.phase])(table, state)

    def scene(self, state: Pocket, seat: str | None) -> Scene:
        return view.scene(state)

    def summary(self, state: Pocket) -> str:
        return view.summary(state)

    def faults(self, state: Pocket) -> list[str]:
        return state_faults(state)

    def reference(self, content: Content) -> list[Topic]:
        return reference.topics(content)


RULES = PocketDungeon()
