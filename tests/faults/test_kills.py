from benchmarks.kills import Ordeal


def test_no_answered_move_is_lost_or_doubled_by_a_kill(tmp_path):
    """The ordeal asserts this after each kill."""
    tally = Ordeal(tmp_path, seed=1).run(kills=5)
    assert tally["kills of the server"] and tally["kills of a command"] and tally["moves answered"] >= 3
