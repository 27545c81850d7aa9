"""The Frostgrave random dungeon, as the engine sees it."""

from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup
from undercroft.engine.journal import Entry
from undercroft.engine.packs import refuse_faults
from undercroft.engine.rules import DICE, Rules
from undercroft.engine.table import Table
from undercroft.engine.views import Scene, Topic
from undercroft.games.frostgrave import campaign, checks, generator, reference
from undercroft.games.frostgrave.companion import playing as companion
from undercroft.games.frostgrave.companion import view as companion_view
from undercroft.games.frostgrave.companion.state import Companion
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.skirmish import opening, turns, view
from undercroft.games.frostgrave.skirmish.activation import PACE
from undercroft.games.frostgrave.skirmish.melee import AFTER_A_WIN
from undercroft.games.frostgrave.state import SEATS, Frostgrave, Setup, Side, Turn


def _muster_step(table: Table, state: Frostgrave) -> None:
    ready = all(side.mustered for side in state.sides)
    (opening.begin_game if ready else campaign.muster_step)(table, state)


_STEPS: dict[str, Callable[[Table, Frostgrave], None]] = {
    "muster": _muster_step,
    "prepare": opening.prepare_step,
    "initiative": turns.initiative_step,
    "wizard": turns.warband_step,
    "apprentice": turns.warband_step,
    "soldier": turns.warband_step,
    "creature": turns.creature_step,
    "upkeep": turns.upkeep_step,
    "tally": campaign.tally_step,
    "companion": companion.step,
}


class RandomDungeon(Rules[Frostgrave]):
    name = "frostgrave"
    title = "Frostgrave: the random dungeon"
    credits = (
        "The random dungeon is by the North Ayrshire Wargames Club. Frostgrave is by Joseph A. McCullough, "
        "published by Osprey Games. This edition is unofficial."
    )
    blurb = (
        "A wizard's warband in a dungeon that is rolled as it is explored. On screen, or beside "
        "your miniatures."
    )
    rank = 3
    pages = "undercroft.games.frostgrave.pages"
    state_type = Frostgrave
    setup_type = Setup
    preferences = (DICE, PACE, AFTER_A_WIN)
    pack_package = "undercroft.games.frostgrave"
    content_type = Content
    atlas = "undercroft.games.frostgrave.atlas:ATLAS"
    sheets = "undercroft.games.frostgrave.printed:SHEETS"
    study = "undercroft.games.frostgrave.study:FrostgraveStudy"
    judge = "undercroft.games.frostgrave.judge:FrostgraveJudge"
    bots = {"tactician": "undercroft.games.frostgrave.tactician:tactician"}

    def read_content(self, pack: dict[str, Any]) -> Content:
        content = msgspec.convert(pack, Content)
        refuse_faults(checks.content_faults(content))
        return content

    def start(self, setup: Setup, content: Content, dice: Dice) -> Frostgrave:
        if not checks.SMALLEST <= setup.size <= checks.LARGEST:
            raise BadSetup(
                f"The board's size is {checks.SMALLEST} to {checks.LARGEST} inches, not {setup.size}."
            )
        if setup.players not in (1, 2):
            raise BadSetup(f"The companion is for 1 or 2 players, not {setup.players}.")
        state = Frostgrave(
            dice=dice,
            setup=setup,
            phase="muster",
            board=generator.new_board(setup.size),
            sides=[],
            now=Turn(),
        )
        if setup.mode == "companion":
            state.phase, state.companion, state.sides = (
                "companion",
                Companion(),
                [Side() for _ in range(setup.players)],
            )
        else:
            state.sides = campaign.first_sides(setup, content, dice)
        return state

    def step(self, table: Table, state: Frostgrave) -> None:
        _STEPS[state.phase](table, state)

    def scene(self, state: Frostgrave, seat: str | None) -> Scene:
        if state.companion:
            return companion_view.scene(state, seat)
        return (campaign.campaign_scene if state.phase in ("muster", "tally") else view.scene)(state, seat)

    def summary(self, state: Frostgrave) -> str:
        return companion_view.summary(state) if state.companion else view.summary(state)

    def faults(self, state: Frostgrave) -> list[str]:
        return checks.state_faults(state)

    def import_faults(self, states: Sequence[Frostgrave], journal: Sequence[Entry]) -> list[str]:
        return ["its mode changes in play"] * (len({each.setup.mode for each in states}) > 1)

    def reference(self, content: Content) -> list[Topic]:
        return reference.topics(content)

    def seats(self, state: Frostgrave) -> dict[str, str | None]:
        if state.companion:
            return companion.seats(state)
        return {
            SEATS[side]: "tactician" if state.is_computers(SEATS[side]) else None
            for side in range(len(state.sides))
        }

    def roller(self, state: Frostgrave) -> str:
        if state.companion:
            return companion.roller(state)
        return SEATS[state.roller if state.setup.mode == "versus" else 0]

    def has_advisor(self, state: Frostgrave, seat: str) -> bool:
        return state.companion is None

    def redraw_secrets(self, state: Frostgrave, seat: str) -> None:
        opening.redraw_fools_gold(state, seat)


RULES = RandomDungeon()
