"""Finds the Dungeons in a game's log. Their lines are only gathered here, so a huge log is quick."""

import codecs
import re

from msgspec import Struct

from undercroft.engine.errors import BadSetup

LARGEST_LOG = 64 * 2**20
_LINE = re.compile(
    r"\[(?:Dungeon #([0-9]{1,9})\][ \t]*([^\r\n]*)"
    r"|SerialNumber\] Randomizing Serial Number: *(\w{1,40})"
    r"|IndicatorWidget\] Randomizing Indicator Widget: *(?:un)?lit (\w+))"
)


class Edgework(Struct):
    """What the log says of the bomb. Two or more serials mean that it cannot tell which bomb is meant."""

    serials: list[str] = []
    indicators: list[str] = []


class Run(Struct):
    module: int
    edgework: Edgework
    lines: list[str] = []


def find_runs(log: bytes | str) -> list[Run]:
    """Each Dungeon of each bomb, in the order in which they first appear; or BadSetup."""
    if len(log) > LARGEST_LOG:
        raise BadSetup(f"That log is over {LARGEST_LOG >> 20} MB: give the part with the bomb in it.")
    runs: list[Run] = []
    open_runs: dict[str, Run] = {}
    past_stage_1: dict[str, bool] = {}
    edgework = Edgework()
    for module, line, serial, indicator in _LINE.findall(_as_text(log).replace("\xa0", " ")):
        if not module:
            if open_runs:
                edgework, open_runs = Edgework(), {}
            (edgework.serials if serial else edgework.indicators).append(serial or indicator)
            continue
        run = open_runs.get(module)
        if line.startswith("Stage"):
            first = line[5:].strip(" \t.") == "1"
            run = None if first and past_stage_1.get(module) else run
            past_stage_1[module] = not first
        if run is None:
            run = open_runs[module] = Run(int(module), edgework)
            runs.append(run)
        run.lines.append(line)
    if not runs:
        raise BadSetup(
            "There are no Dungeon lines in that log: they start with [Dungeon #1]. "
            "Give the game's output_log.txt or Player.log from a bomb that had the module."
        )
    return runs


def _as_text(log: bytes | str) -> str:
    if isinstance(log, str):
        return log
    if log.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return log.decode("utf-16", "replace")
    if log[:4].count(0) == 2:  # UTF-16 with no byte order mark.
        return log.decode("utf-16-le" if log[0] else "utf-16-be", "replace")
    return log.decode("utf-8", "replace")
