import pytest

import undercroft
from tests.lab.positions import blundered, in_a_fight
from undercroft.games.pocket.judge import PocketJudge
from undercroft.lab import review


@pytest.fixture(autouse=True)
def brisk(monkeypatch):
    monkeypatch.setattr(PocketJudge, "work", 600)


def test_it_finds_the_blunders_and_puts_the_worst_first():
    game, shares = blundered(), []
    found = review(game, progress=shares.append)
    made = [entry.choice for entry in game.journal() if entry.kind == "move"]
    assert game.outcome == "lost" and 1 <= len(found.mistakes) <= 5
    assert [each.chosen.id for each in found.mistakes] == [made[each.move] for each in found.mistakes]
    assert all(
        each.chosen.cost_interval[0] > 0 and each.better.id != each.chosen.id for each in found.mistakes
    )
    costs = [each.chosen.cost for each in found.mistakes]
    assert costs == sorted(costs, reverse=True)
    assert shares == sorted(shares) and shares[-1] == 1


def test_a_move_that_was_undone_is_not_held_against_the_player():
    game = in_a_fight(profession="thief")
    before = game.moves
    game.choose("wait")
    game.undo()
    game.choose(better := game.suggest())
    found = review(game)
    assert found.weighed == 1
    assert {(each.move, each.chosen.id) for each in found.mistakes} <= {(before, better)}


def test_with_no_fight_there_is_nothing_to_weigh():
    found = review(undercroft.new("pocket", 1))
    assert (found.weighed, found.mistakes, found.summary) == (
        0,
        [],
        "There is no decision in a fight to weigh.",
    )


def test_two_players_must_say_whose():
    with pytest.raises(undercroft.BadSetup, match="south, north"):
        review(undercroft.new("frostgrave", 1, mode="versus"))
