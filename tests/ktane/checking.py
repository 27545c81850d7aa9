from undercroft.games.ktane.checker import check_run
from undercroft.games.ktane.logs import find_runs


def check_log(log):
    return [check_run(run) for run in find_runs(log)]
