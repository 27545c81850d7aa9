"""The format 1 exports, cut down to be quick to load."""

import json
from functools import cache
from pathlib import Path

FORMAT_1 = Path(__file__).parents[1] / "samples" / "format-1"
NAMES = ("pocket", "ktane", "frostgrave", "quest", "quest-solo", "tiny", "tiny-solo")


@cache
def text_of(name):
    """With one undo, and the end of its journal."""
    save = json.loads((FORMAT_1 / f"{name}.json").read_bytes())
    return json.dumps(save | {"past": save["past"][-1:], "journal": save["journal"][-6:]})


def sample(name):
    return json.loads(text_of(name))
