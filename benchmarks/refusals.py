"""What it costs to refuse an input that is past its limit, and to take the worst one inside it.

Usage: python benchmarks/refusals.py [WORD ...]

Each case runs in a process of its own, whose address space is capped. The time is that process's CPU time
for the one call. The memory is its peak, with the interpreter and the input. Words pick the cases whose
names have them. It needs `os.fork`, and so not Windows.
"""

import os
import resource
import sys
import tempfile
import time
import traceback
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent))

from benchmarks.refusals_cases import CASES, Case, warm_up
from undercroft import UndercroftError

ADDRESS_SPACE = 2**30
CUT_OFF_SECONDS = 12
MOST_SECONDS, MOST_MEGABYTES = 3, 300
FOR_A_WHOLE_SAVE = 6, 700  # One that is inside its limits has to be read.


def measure(case: Case) -> bool:
    resource.setrlimit(resource.RLIMIT_AS, (ADDRESS_SPACE, ADDRESS_SPACE))
    resource.setrlimit(resource.RLIMIT_CPU, (CUT_OFF_SECONDS, CUT_OFF_SECONDS))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with case.prepared() as call:
        started, said = time.process_time(), "taken"
        try:
            call()
        except UndercroftError as error:
            said = f"refused: {error}"
        seconds = time.process_time() - started
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        1024 if sys.platform == "linux" else 2**20
    )
    print(f"{seconds:6.3f} s {megabytes:4.0f} MB  {said[:80]}", flush=True)
    whole_save = case.name.startswith("save") and not case.is_past
    most_seconds, most_megabytes = FOR_A_WHOLE_SAVE if whole_save else (MOST_SECONDS, MOST_MEGABYTES)
    return seconds < most_seconds and megabytes < most_megabytes and (said != "taken" or not case.is_past)


def in_a_child(case: Case) -> bool:
    print(f"{case.name:<52} {'past' if case.is_past else 'inside':<6} ", end="", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        if not (child := os.fork()):
            os.environ["UNDERCROFT_HOME"] = folder
            try:
                os._exit(0 if measure(case) else 1)
            except BaseException:
                print(traceback.format_exc().splitlines()[-1][:100], flush=True)
                os._exit(1)
        status = os.waitpid(child, 0)[1]
    if os.WIFSIGNALED(status):
        print(f"cut off by signal {os.WTERMSIG(status)}")
    return not status


def main() -> None:
    warm_up()
    cases = [case for case in CASES if not sys.argv[1:] or any(word in case.name for word in sys.argv[1:])]
    if failed := [case.name for case in cases if not in_a_child(case)]:
        sys.exit(f"Not refused, or too costly: {'; '.join(failed)}.")


if __name__ == "__main__":
    main()
