"""A step that is run again lists only the mover's commands, which must come to the same as listing all."""

from random import Random

import pytest

import undercroft
from tests.edited_saves.playing import move
from undercroft.engine.tape import TapedTable

MOVES = 60


def played(name, seed, **options):
    game, random = undercroft.new(name, seed, mode="table", players=2, **options), Random(seed)
    game.clock = lambda: 1_800_000_000
    while not game.over and game.moves < MOVES:
        move(game, random, "curious")
    fork = game.fork("player-1", seed + 1)
    while not fork.over and fork.moves < MOVES + 3:
        move(fork, random, "curious")
    return game.dumps(), fork.dumps()


@pytest.mark.parametrize(
    ("name", "options"), [("quest", {}), ("quest", {"dice": "own"}), ("tiny", {"measure": "grid"})]
)
def test_listing_only_the_movers_commands_gives_the_same_game(name, options, monkeypatch):
    recalled = played(name, 1, **options)
    monkeypatch.setattr(TapedTable, "recall", lambda *_: None)
    assert played(name, 1, **options) == recalled
