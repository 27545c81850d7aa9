import pytest

import undercroft
from tests.tiny.fuzzing import fuzz


@pytest.mark.parametrize(("seed", "measure", "growth"), [(1, "ranges", "xp"), (2, "grid", "simple")])
def test_no_play_leaves_a_state_that_is_impossible_or_stuck(seed, measure, growth):
    for game in fuzz(seed, 120, measure=measure, growth=growth):
        state = game.position.snapshot
        assert game.rules.faults(state) == []
        assert not state.fight or state.pending or any(each.to_act for each in state.figures)
    assert undercroft.loads(game.dumps()).view("guide") == game.view("guide")
