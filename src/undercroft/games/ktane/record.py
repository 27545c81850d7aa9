"""What one Dungeon's log lines say happened, before any of it is compared with the manual."""

import re
from collections.abc import Iterable

from msgspec import Struct

from undercroft.engine.text import printable

_MESSAGE = re.compile(
    r"stage (?P<stage>\d{1,3})\b"
    r"|(?:roll|(?P<old_word>state)) ?= ?(?P<roll>\d{1,3})\b"
    r"|level ?= ?(?P<level>\d)\b"
    r"|fighting (?P<monster>[^.!]{1,60})"
    r"|end of fight\b.*last monster fought ?= ?(?P<number>\d{1,3})\b"
    r"|wrong move\b.*direction was (?P<direction>left|forward|right)"
    r"|wrong action\b.*#(?P<place>\d{1,3}) .*was (?P<action>left|forward|right|sword|shield|block)"
    r"|wrong action\b.*(?P<idle>no combat)",
    re.IGNORECASE | re.ASCII,
)
_LONGEST_MESSAGE = 300


class LoggedStage(Struct):
    roll: int | None = None
    level: int | None = None
    strikes: list[str] = []  # The direction that the module wanted, or "" for a sword or a shield.


class LoggedFight(Struct):
    after_stage: int
    name: str
    number: int | None = None  # Logged only once it is beaten.
    strikes: list[tuple[int, str]] = []  # The place in the sequence, and the press that the module wanted.


class Record(Struct):
    stages: dict[int, LoggedStage] = {}
    fights: list[LoggedFight] = []
    unread: list[str] = []
    first_release: bool = False  # It called the roll the state.


def read_record(lines: Iterable[str]) -> Record:
    record, stage = Record(), 0
    fight: LoggedFight | None = None  # Until it is beaten and the stage after it begins.
    for line in lines:
        text = " ".join(line[:_LONGEST_MESSAGE].split())
        found = _MESSAGE.match(text)
        kind = found and found.lastgroup
        if not found or not kind:
            record.unread += [printable(text)] * bool(text)
            continue
        value = found[kind]
        record.first_release |= bool(found["old_word"])
        if kind == "stage":
            stage = int(value)
            record.stages.setdefault(stage, LoggedStage())
            if fight and fight.number is not None:
                fight.after_stage, fight = stage - 1, None
        elif kind == "monster":
            name = printable(value.strip())
            if fight is None or fight.number is not None or fight.name != name:
                fight = LoggedFight(stage, name)
                record.fights.append(fight)
        elif kind == "number" and fight:
            fight.number = int(value)
        elif kind == "action" and fight:
            fight.strikes.append((int(found["place"]), value.lower().replace("block", "shield")))
        elif kind in ("roll", "level") and stage in record.stages:
            setattr(record.stages[stage], kind, int(value))
        elif kind in ("direction", "idle") and stage in record.stages:
            record.stages[stage].strikes.append(value.lower() if kind == "direction" else "")
        else:
            record.unread.append(printable(text))
    return record
