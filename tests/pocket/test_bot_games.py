"""A few of the benchmark's campaigns, and the layout's promise."""

from collections import Counter

import pytest

import undercroft
from benchmarks.bot_games import MATCHUPS, failures, fits_its_die, play
from undercroft.engine.table import Table
from undercroft.games.pocket.layout import is_free
from undercroft.games.pocket.rooms import enter_new_room


def test_every_profession_plays_every_package_to_an_end():
    assert failures(sum(map(play, range(len(MATCHUPS))), Counter())) == []


def test_the_frequency_check_notices_a_loaded_die():
    assert not fits_its_die(
        Counter({("Locks", "unlocked"): 560, ("Locks", "locked"): 300, ("Locks", "trapped"): 140}), "Locks"
    )
    assert fits_its_die(
        Counter({("Locks", "unlocked"): 510, ("Locks", "locked"): 320, ("Locks", "trapped"): 170}), "Locks"
    )


@pytest.mark.parametrize("seed", range(100))
def test_a_hero_who_can_open_no_lock_always_has_a_free_door_until_the_boss(seed):
    game = undercroft.new("pocket", seed, packs=[{"tables": {"monsters": [0], "locks": ["locked"]}}])
    state = game.state.copy()
    table = Table(state, game.preferences, game.rules.make_bot("random", seed))
    for explored in range(1, 30):
        state.explored = explored
        enter_new_room(table, state, next(filter(is_free, state.plan.doors.values())))
    assert state.room.boss
    assert min(map(len, state.plan.rooms)) >= 4


@pytest.mark.parametrize("seed", range(14))
def test_what_earlier_playouts_left_in_the_caches_changes_no_game(seed):
    profession, package = MATCHUPS[seed * 8 % len(MATCHUPS)]
    game = undercroft.new("pocket", seed, profession=profession, monsters=package, last_tier=1)
    while not game.over and game.moves < 40:
        game.choose(game.suggest())

    def playout(game, number):
        return undercroft.autoplay(game, game.rules.make_bot("random", number), limit=300)

    for number, warm in enumerate([playout(game, number) for number in range(6)]):
        game.state.content.memos.clear()
        assert playout(undercroft.loads(game.dumps()), number) == warm
