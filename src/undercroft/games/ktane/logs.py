"""Finds the Dungeons in a game's log. Their lines are only gathered here, so a huge log is quick."""

import codecs
import re
from collections.abc import Iterator

from msgspec import Struct

from undercroft.engine.errors import BadSetup

LARGEST_LOG = 64 * 2**20
MOST_LINES = 100_000
"""Of Dungeons, and of their bombs. Other modules' lines do not count."""
MOST_SERIALS = 100
_PIECE = 2**20
_LINE = re.compile(
    r"\[(?:Dungeon #([0-9]{1,9})\][ \t]*([^\r\n]{0,300})"
    r"|SerialNumber\] Randomizing Serial Number: *(\w{1,40})"
    r"|(?:IndicatorWidget|EncryptedIndicatorWidget|MultipleWidgets|NumberedIndicator)\b([^\r\n]{1,200})"
    r"|State\] Enter GameplayState)"
)

_BOB = re.compile(r"\bBOB\b")


class Edgework(Struct):
    """What the log says of the bombs made together. It does not say which of them a module is on."""

    serials: list[str] = []
    bob: bool = False  # On any of them.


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
    edgework, in_use = Edgework(), False
    for module, line, serial, indicator in _lines(log):
        if not module:
            new_round = not serial and not indicator
            if in_use or new_round:
                edgework, in_use = Edgework(), False
            if new_round:
                open_runs = {}
            edgework.serials += [serial] * (bool(serial) and len(edgework.serials) < MOST_SERIALS)
            edgework.bob |= bool(_BOB.search(indicator))
            continue
        # A run outlives its edgework's lines, as another bomb may be made while it is being played.
        run = open_runs.get(module)
        if line.startswith("Stage"):
            first = line[5:].strip(" \t.") == "1"
            if first and run and (past_stage_1.get(module) or run.edgework is not edgework):
                run = None
            past_stage_1[module] = not first
        if run is None:
            run = open_runs[module] = Run(int(module), edgework)
            runs.append(run)
            in_use = True
        run.lines.append(line)
    if not runs:
        raise BadSetup(
            "There are no Dungeon lines in that log: they start with [Dungeon #1]. "
            "Give the game's output_log.txt or Player.log from a bomb that had the module."
        )
    return runs


def _lines(log: bytes | str) -> Iterator[tuple[str, ...]]:
    found = (line for piece in _pieces(log) for line in _LINE.finditer(piece.replace("\xa0", " ")))
    for number, line in enumerate(found, 1):
        if number > MOST_LINES:
            raise BadSetup(
                f"That log has over {MOST_LINES:,} lines of Dungeons and bombs: give only your part of it."
            )
        yield line.groups("")


def _pieces(log: bytes | str) -> Iterator[str]:
    """Whole lines, a few at a time: as one text, a log with a single emoji takes four times its size."""
    decoder = codecs.getincrementaldecoder(_encoding(log) if isinstance(log, bytes) else "utf-8")("replace")
    rest = ""
    for start in range(0, len(log), _PIECE):
        piece = log[start : start + _PIECE]
        text = rest + (piece if isinstance(piece, str) else decoder.decode(piece))
        end = max(text.rfind("\n"), text.rfind("\r")) + 1 or len(text) * (len(text) > _PIECE)
        yield text[:end]
        rest = text[end:]
    yield rest


def _encoding(log: bytes) -> str:
    if log.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if log[:4].count(0) == 2:  # UTF-16 with no byte order mark.
        return "utf-16-le" if log[0] else "utf-16-be"
    return "utf-8"
