"""Times `undercroft map` in every format, start-up included, and reports the worst of a few seeds.

python benchmarks/maps.py [SEEDS]

It fails if any one export takes 3 s of processor time, or 400 MB. It needs Linux or macOS.
"""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

MOST_SECONDS, MOST_MEGABYTES = 3, 400
DUNGEONS = {
    "pocket": ["pocket"],
    "quest": ["quest"],
    "tiny": ["tiny"],
    "frostgrave, 36 inches": ["frostgrave"],
    "frostgrave, 60 inches": ["frostgrave", "--set", "size=60"],
}
FORMS = {
    "SVG": ["-o", "map.svg"],
    "PNG": ["-o", "map.png"],
    "PDF": ["-o", "map.pdf"],
    "PDF, tiled": ["-o", "map.pdf", "--tile"],
    "Universal VTT": ["-o", "map.dd2vtt"],
    "Foundry": ["-o", "map.json"],
    "Tiled": ["-o", "map.tmj"],
}


def measured(arguments: list[str]) -> tuple[float, float, float]:
    """Seconds of processor time, megabytes of memory at the peak, and megabytes written."""
    with TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "undercroft", "map", *arguments]
        process = subprocess.Popen(
            command, cwd=folder, env=os.environ | {"UNDERCROFT_HOME": folder}, stdout=subprocess.DEVNULL
        )
        _, status, used = os.wait4(process.pid, 0)
        if status:
            sys.exit(f"Failed: {' '.join(command)}")
        written = sum(file.stat().st_size for file in Path(folder).glob("map*"))
    peak = used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
    return used.ru_utime + used.ru_stime, peak / 1e6, written / 1e6


def main(seeds: int) -> bool:
    within = True
    for dungeon, game in DUNGEONS.items():
        print(dungeon)
        for form, output in FORMS.items():
            runs = [measured([*game, "--seed", str(seed), *output]) for seed in range(seeds)]
            seconds, memory, size = map(max, zip(*runs, strict=True))
            print(f"  {form:<14} {seconds:5.2f} s {memory:5.0f} MB   files {size:4.1f} MB", flush=True)
            within &= seconds < MOST_SECONDS and memory < MOST_MEGABYTES
    return within


if __name__ == "__main__":
    sys.exit(0 if main(int(sys.argv[1]) if sys.argv[1:] else 3) else "Over the limit.")
