"""Fuzzes one of the targets in tests/fuzz with atheris, which is guided by the code that each input reaches.

Usage: python benchmarks/fuzz.py TARGET [--seconds N] [--seed N]
       python benchmarks/fuzz.py TARGET --replay FILE

atheris is not among the dev dependencies, as it has wheels for few systems: `pip install atheris`.
The seconds are CPU time. The corpus starts from real samples, in a temporary folder. Each different failure
is printed once and kept as a file there, and the run goes on. An input that hangs or passes 1 GB ends it.
"""

import argparse
import os
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from random import Random

import atheris

sys.path.insert(0, str(Path(__file__).parent.parent))

TEXTS = ("pack", "spreadsheet", "stat_lines", "dice", "log", "character", "post", "save")
GENERATED = ("played_pack", "edited_character", "options", "fields", "routes")
HANG_SECONDS = 120
Target = Callable[[bytes], object]


def load(name: str, folder: Path, stack: ExitStack) -> tuple[Target, list[bytes]]:
    """The target, and its samples. Generators start from random bytes."""
    from tests.fuzz import targets

    if name == "save":
        from tests.edited_saves.samples import NAMES, text_of
        from tests.edited_saves.trying import refused_or_playable

        return partial(refused_or_playable, seed=0, moves=3), [text_of(each).encode() for each in NAMES]
    if name in TEXTS:
        return getattr(targets, name), targets.samples()[getattr(targets, name)]
    noise = [Random(seed).randbytes(256) for seed in range(400)]
    if name != "routes":
        return getattr(targets, name), noise
    from tests.fuzz.routes import fuzzed_server

    return stack.enter_context(fuzzed_server(folder / "home", draws=True)).any_route, noise


def watched(target: Target, name: str, seconds: float, folder: Path) -> Target:
    started, failures, inputs, slowest = time.process_time(), set(), 0, 0.0

    def run(data: bytes) -> None:
        nonlocal inputs, slowest
        before, inputs = time.process_time(), inputs + 1
        try:
            target(data)
        except Exception as error:
            frames = traceback.extract_tb(error.__traceback__)
            if (
                place := (type(error), *((each.filename, each.lineno) for each in frames[-2:]))
            ) not in failures:
                failures.add(place)
                (file := folder / f"failure-{len(failures)}").write_bytes(data)
                print(f"\n{file}\n{''.join(traceback.format_exception(error, limit=-5))}", flush=True)
        if (spent := time.process_time() - before) > slowest and inputs > 20:
            slowest = spent
            (folder / "slowest").write_bytes(data)
        if time.process_time() - started > seconds:
            print(
                f"{name}: {inputs:,} inputs, the slowest {slowest:.2f} s; {len(failures)} failures; {folder}"
            )
            sys.stdout.flush()
            os._exit(bool(failures))  # libFuzzer never returns.

    return run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("target", choices=TEXTS + GENERATED)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--replay", type=Path)
    given = parser.parse_args()
    folder = Path(tempfile.mkdtemp(prefix=f"fuzz-{given.target}-"))
    os.environ["UNDERCROFT_HOME"] = str(folder / "home")
    with ExitStack() as stack:
        if given.replay:
            load(given.target, folder, stack)[0](given.replay.read_bytes())
            return
        watched_packages = ["undercroft", *["markdown_it"] * (given.target == "post")]
        stack.enter_context(atheris.instrument_imports(include=watched_packages))  # Some imports come late.
        target, samples = load(given.target, folder, stack)
        (corpus := folder / "corpus").mkdir()
        for number, sample in enumerate(samples):
            (corpus / str(number)).write_bytes(sample)
        longest = max(4096, *(2 * len(each) for each in samples)) if given.target in TEXTS else 256
        flags = [f"-seed={given.seed}", f"-timeout={HANG_SECONDS}", "-rss_limit_mb=1024", "-verbosity=0"]
        flags += [f"-artifact_prefix={folder}/", f"-max_len={longest}"]
        run = watched(target, given.target, given.seconds, folder)
        atheris.Setup([sys.argv[0], *flags, str(corpus)], run)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
