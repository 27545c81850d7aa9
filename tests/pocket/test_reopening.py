"""Coming back to a room's table rolls, and stepping through a game."""

import pytest

import undercroft
from tests.pocket.scenario import scenario
from undercroft.engine.replay import retrace

FOUR_MONSTERS = [1, 1, 8, 1]


def opened(fudge):
    return scenario("H", fudge=fudge, doors={"1,1 east": "closed"}).choose("open:door-1", dice=FOUR_MONSTERS)


def test_a_rooms_rolls_can_be_fudged_after_they_have_been_seen():
    play = opened(fudge=1)
    play.game.prefer(dice="auto")
    assert not play.game.can_reopen
    game = undercroft.new("pocket", 1, profession="monk")
    while not (game.can_reopen and game.state.fight):
        game.choose(game.suggest())
    before, moves = game.copy(), game.moves
    game.reopen()
    assert (game.view().topic, game.moves, game.rewound) == ("adjust", moves, False)
    kept = game.copy()
    kept.choose("keep")
    assert kept.state == before.state
    game.choose(next(choice.id for choice in game.choices if choice.id.startswith("fudge:roll-1")))
    assert game.state.hero.fudge < before.state.hero.fudge


def test_there_is_nothing_to_come_back_to_without_a_point_or_after_the_next_move():
    with pytest.raises(undercroft.IllegalChoice, match="nothing to come back to"):
        opened(fudge=0).game.reopen()
    game = undercroft.new("pocket", 1, profession="monk")
    while not (game.can_reopen and game.state.fight):
        game.choose(game.suggest())
    game.choose("wait")
    assert not game.can_reopen


def test_retracing_gives_each_position_that_was_not_undone():
    game = undercroft.new("pocket", 2, profession="monk", fudge="flip")
    states = [game.state]
    while game.moves < 60:
        game.choose(game.suggest("random"))
        game.undo()
        if game.moves == 20:
            game.prefer(fudge="never")
            states[-1] = game.state
        game.choose(game.suggest())
        if game.can_reopen:
            game.reopen()
        states.append(game.state)
    assert [frame.state for frame in retrace(undercroft.loads(game.dumps()))] == states
