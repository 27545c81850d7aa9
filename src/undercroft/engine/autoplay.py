"""Inline play: a bot answers every question at once, with no copies, tape or journal."""

from typing import Any

from msgspec import Struct

from undercroft.engine.dice import derive
from undercroft.engine.game import Game
from undercroft.engine.table import Bot, Table
from undercroft.engine.tape import TapedTable

QUESTION_LIMIT = 20_000


class Playout(Struct, frozen=True):
    """`outcome` is None if the limit cut the game off. `decisions` counts those with two or more choices."""

    outcome: str | None
    decisions: int
    state: Any


def autoplay(game: Game, bot: str | Bot = "tactician", limit: int = QUESTION_LIMIT) -> Playout:
    """Let a bot play every seat from where the game stands. The game itself is left as it is."""
    rules = game.rules
    if isinstance(bot, str):
        bot = rules.make_bot(bot, derive(game.seed, "autoplay"))
    position = game.position
    state = position.snapshot.copy()
    preferences = game.preferences | {"dice": "auto"}
    table = Table(state, preferences, bot)
    if position.tape:
        replay = TapedTable(rules, state, preferences, bot, lambda seat: True, position.tape)
        replay.run_step()
        table.asked, table.decisions = replay.asked, replay.decisions
    while state.outcome is None and table.asked < limit:
        rules.step(table, state)
    return Playout(state.outcome, table.decisions, state)
