"""`undercroft ktane ...`"""

import json
import sys
from collections.abc import Iterable
from typing import BinaryIO

import click
from msgspec import to_builtins

from undercroft.engine.errors import BadSetup
from undercroft.engine.packs import load_content
from undercroft.engine.text import count, printable
from undercroft.games.ktane import console
from undercroft.games.ktane.checker import check_run
from undercroft.games.ktane.content import Codex
from undercroft.games.ktane.live import Bomb
from undercroft.games.ktane.logs import LARGEST_LOG, find_runs
from undercroft.games.ktane.manual import Move, Step
from undercroft.games.ktane.rules import RULES
from undercroft.games.ktane.serial import Serial, read_serial
from undercroft.games.ktane.solver import solve as solved
from undercroft.games.ktane.working import twitch_command

RUNS_SHOWN = 50
JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
WORKING = click.option("--working", is_flag=True, help="Show how each answer is found.")


@click.group(
    short_help="Solve Keep Talking's Dungeon module, or check its log.",
    epilog="Example: undercroft ktane solve --serial E76UB3\n\n"
    "To practise on a drawn module: undercroft play ktane",
)
def ktane() -> None:
    """Solve the Dungeon module of Keep Talking and Nobody Explodes, or check its log."""


@ktane.command(epilog="Example: undercroft ktane solve --serial E76UB3 --fights 2,6,10")
@click.option("--serial", required=True, help="The bomb's serial number.")
@click.option("--bob", is_flag=True, help="The bomb has a BOB indicator, lit or unlit.")
@click.option("--fights", multiple=True, metavar="2,6,10", help="The stages after which the light came on.")
@click.option("--twitch", type=click.IntRange(1), metavar="ID", help="Add Twitch Plays commands for this id.")
@WORKING
@JSON
def solve(
    serial: str, bob: bool, fights: tuple[str, ...], twitch: int | None, working: bool, as_json: bool
) -> None:
    """Print every press, given the fights so far."""
    solution = solved(serial, bob, ",".join(fights), codex=_codex())
    if solution.serial.warning:
        click.echo(solution.serial.warning, err=True)
    if as_json:
        data = solution.as_dict()
        for entry, (step, lines) in zip(data["steps"], solution.with_working(), strict=True):
            entry |= {"working": lines} if working else {}
            entry |= {"twitch": twitch_command(twitch, step.presses)} if twitch else {}
        return click.echo(json.dumps(data))
    for step, lines in solution.with_working():
        click.echo(_step_line(step))
        _indented([*lines * working, *([twitch_command(twitch, step.presses)] if twitch else [])])
    return None


@ktane.command(epilog="Example: undercroft ktane live --serial E76UB3")
@click.option("--serial", help="The bomb's serial number. It is asked for if left out.")
@click.option("--bob/--no-bob", default=None, help="Otherwise it is asked when a Rabbit comes.")
@click.option(
    "--twitch", type=click.IntRange(1, 999), default=1, metavar="ID", help="The module's Twitch Plays id."
)
def live(serial: str | None, bob: bool | None, twitch: int) -> None:
    """Show the next press, and follow the module key by key."""
    read = _ask_for_serial() if serial is None else read_serial(serial)
    console.run(Bomb(_codex(), read, bob).numbered(twitch))


@ktane.command(epilog="Example: undercroft ktane check output_log.txt")
@click.argument("log", type=click.File("rb"))
@click.option("--all", "every", is_flag=True, help=f"Show every run, not just the last {RUNS_SHOWN}.")
@WORKING
@JSON
def check(log: BinaryIO, every: bool, working: bool, as_json: bool) -> None:
    """Explain each Dungeon in the game's log. The log - is standard input."""
    found = find_runs(log.read(LARGEST_LOG + 1))
    codex = _codex()
    runs = [check_run(run, codex) for run in (found if every else found[-RUNS_SHOWN:])]
    if as_json:
        return click.echo(json.dumps({"found": len(found), "runs": to_builtins(runs)}))
    for run in runs:
        bomb = f", serial {run.serial}" if run.serial else ""
        click.secho(f"Dungeon #{run.module}{bomb}: {run.verdict}", bold=True)
        for each in run.steps:
            click.echo(_step_line(each.step))
            _indented(each.working * working)
            _indented((f"Differs: {words}" for words in each.differences), "yellow")
            _indented((f"Strike: {words}" for words in each.strikes), "red")
        click.echo("".join(f"Note: {note}\n" for note in run.notes))
    if len(runs) < len(found):
        click.echo(f"Left out: {count(len(found) - len(runs), 'earlier run')}. Add --all to see them.")
    return None


def _ask_for_serial() -> Serial:
    while True:
        try:
            return read_serial(click.prompt("Serial number"))
        except BadSetup as error:
            if not sys.stdin.isatty():
                raise
            click.echo(printable(str(error)))


def _step_line(step: Step) -> str:
    if isinstance(step, Move):
        return (
            f"Stage {step.stage:>2}  level {step.level}  roll {step.roll}  "
            f"{click.style(step.press, bold=True)}"
        )
    return f"   Fight  level {step.level}  {step.monster}: {click.style(' '.join(step.presses), bold=True)}"


def _indented(lines: Iterable[str], colour: str | None = None) -> None:
    for line in lines:
        click.secho(f"{'':10}{line}", fg=colour)


def _codex() -> Codex:
    codex: Codex = load_content(RULES, click.get_current_context().obj(RULES.name))
    return codex
