"""What the module's own pages show."""

from collections.abc import Mapping
from typing import Any
from urllib.parse import urlencode

from undercroft.engine.errors import BadSetup, quoted
from undercroft.games.ktane.checker import check_run
from undercroft.games.ktane.content import Codex
from undercroft.games.ktane.drill import cards
from undercroft.games.ktane.live import LARGEST_NUMBER, Bomb, read_modules, write_modules
from undercroft.games.ktane.logs import find_runs
from undercroft.games.ktane.serial import read_serial
from undercroft.games.ktane.view import manual

RUNS_SHOWN = 50
_BOB = {"yes": True, "no": False}


def setup_form(codex: Codex, given: Mapping[str, str]) -> dict[str, str]:
    return {key: card.name for key, card in cards(codex).items()}


def solver(codex: Codex, given: Mapping[str, str], upload: bytes) -> dict[str, Any]:
    context: dict[str, Any] = {"bomb": None, "error": "", "manual": manual(codex)}
    if "serial" not in given:
        return context
    try:
        bomb = _read_bomb(codex, given)
        return context | {"bomb": bomb, "actions": bomb.actions(), "fields": _fields, "address": _address}
    except BadSetup as error:
        return context | {"error": str(error)}


def log(codex: Codex, given: Mapping[str, str], upload: bytes) -> dict[str, Any]:
    context: dict[str, Any] = {"runs": [], "found": 0, "error": ""}
    if not upload and "log" not in given:
        return context
    try:
        found = find_runs(upload or given["log"])
    except BadSetup as error:
        return context | {"error": str(error)}
    return context | {"runs": [check_run(run, codex) for run in found[-RUNS_SHOWN:]], "found": len(found)}


def _read_bomb(codex: Codex, given: Mapping[str, str]) -> Bomb:
    modules = read_modules(given.get("modules", "1-"))
    shown = _number(given.get("shown", "1"), "module shown", len(modules)) - 1
    bomb = Bomb(codex, read_serial(given["serial"]), _BOB.get(given.get("bob", "")), modules, shown)
    return bomb.numbered(_number(given["id"], "Twitch id", LARGEST_NUMBER)) if "id" in given else bomb


def _number(text: str, name: str, most: int) -> int:
    if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= most):
        raise BadSetup(f"The {name} is a number from 1 to {most}, not {quoted(text)}.")
    return int(text)


def _fields(bomb: Bomb) -> dict[str, str]:
    fields = {
        "serial": bomb.serial.text,
        "modules": write_modules(bomb.modules),
        "shown": str(bomb.shown + 1),
    }
    return fields if bomb.bob is None else fields | {"bob": "yes" if bomb.bob else "no"}


def _address(bomb: Bomb) -> str:
    return f"?{urlencode(_fields(bomb))}"


TOOLS = {"solver": solver, "log": log}
