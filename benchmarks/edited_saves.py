"""Edits real exports at random. Each must be refused in one line, or be shown and played on for 40 moves.

An edit fails if it raises anything else, takes over 10 CPU seconds, or needs over 2 GB. POSIX only.

python benchmarks/edited_saves.py [GAME]... [--edits 2000] [--first 0] [--keep FOLDER]
"""

import argparse
import gc
import resource
import signal
import sys
import time
import traceback
from collections import Counter
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.edited_saves.playing import MODES
from tests.edited_saves.trying import Editor, exports, refused_or_playable

MOST_SECONDS = 10
MOST_BYTES = 2 * 2**30
MOVES_PLAYED = 400
REPEATS_SHOWN = 2


class Hang(BaseException):
    """No `except Exception` can pass it off as a refusal."""


def hang(*_):
    raise Hang


def edit_many(name, editor, seeds, keep):
    counts, started = Counter(), time.process_time()
    for seed in seeds:
        text, how = editor.edited(Random(seed))
        signal.setitimer(signal.ITIMER_PROF, MOST_SECONDS)
        try:
            counts["played" if refused_or_playable(text, seed) else "refused"] += 1
        except (Exception, Hang) as error:
            counts["failed"] += 1
            frames = [each for each in traceback.extract_tb(error.__traceback__) if each.name != "hang"]
            where = " > ".join(f"{Path(each.filename).name}:{each.lineno}" for each in frames[-3:])
            counts[where] += 1
            if counts[where] <= REPEATS_SHOWN:
                print(f"{name}, seed {seed}, {how}\n    {error!r:.150} at {where}")
            if keep:
                (keep / f"{name}-{seed}.json").write_text(text)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    print(
        f"{name}: {len(seeds):,} edits at {len(editor.sorts)} sorts of place in {len(editor.texts)} saves: "
        f"{counts['refused']:,} refused, {counts['played']:,} played on, {counts['failed']} failures, "
        f"{time.process_time() - started:.0f} CPU seconds"
    )
    return counts["failed"]


def editor_for(name):
    return Editor(list(exports(name, range(len(MODES[name])), MOVES_PLAYED)))


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", nargs="*", default=list(MODES))
    parser.add_argument("--edits", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0)
    parser.add_argument("--keep", type=Path, help="a folder for the saves that fail")
    options = parser.parse_args()
    gc.set_threshold(50_000)
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    signal.signal(signal.SIGPROF, hang)
    seeds = range(options.first, options.first + options.edits)
    sys.exit(sum(edit_many(name, editor_for(name), seeds, options.keep) for name in options.games) > 0)


if __name__ == "__main__":
    main()
