"""The lab's commands."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from undercroft.cli import output
from undercroft.cli.arguments import read_pairs
from undercroft.cli.files import write_export
from undercroft.cli.helping import examples
from undercroft.cli.options import FILE, GAME, ID, JSON, PACK, SEAT, SET, STOCK
from undercroft.cli.packs import draft_of, packs_to_play
from undercroft.engine.autoplay import QUESTION_LIMIT
from undercroft.engine.errors import BadSetup, UndercroftError, quoted
from undercroft.engine.packs import Pack
from undercroft.store import Store


@click.command(epilog="Example: undercroft hint pocket-1")
@ID
@SEAT
@JSON
def hint(game_id: str, seat: str | None, as_json: bool) -> None:
    """Ask the advisor for the best few choices."""
    from undercroft.cli.advice_pages import advice_page
    from undercroft.lab import advise

    with Store() as store:
        game = store.load(game_id)
    advice = advise(game, seat)
    output.page(
        advice, as_json, lambda width: advice_page(advice, width, [each.id for each in advice.suggestions])
    )


@click.command(epilog="Example: undercroft review pocket-1")
@ID
@SEAT
@JSON
def review(game_id: str, seat: str | None, as_json: bool) -> None:
    """Find the decisions in a game that cost most."""
    from undercroft.cli.advice_pages import review_page, reviewed

    with Store() as store:
        game = store.load(game_id, whole=True)
    found = reviewed(game, seat)
    output.page(found, as_json, lambda width: review_page(found, width))


@click.command(
    epilog=examples(
        "simulate pocket --games 200 --set profession=monk",
        "simulate pocket --sweep profession --sweep monsters -o report.html",
    )
)
@GAME
@click.option("--games", type=int, default=1000, show_default=True, help="How many, for each set-up.")
@click.option("--seed", type=int, help="The same seed gives the same results, on any number of workers.")
@click.option("--bot", help="random, tactician (the default) or advisor.")
@SET
@click.option(
    "--sweep",
    "sweeps",
    multiple=True,
    metavar="KEY[=A,B]",
    help="Compare an option's values on the same seeds: those listed, or all. Also bot, and pack=none,FILE.",
)
@PACK
@STOCK
@click.option(
    "--limit", type=int, default=QUESTION_LIMIT, show_default=True, help="Cut a game off after so many moves."
)
@click.option("--jobs", type=int, help="Processes. By default, one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")
@click.option(
    "-o", "--output", "files", type=FILE, multiple=True, help="Also write a .json, .csv or .html file."
)
@JSON
def simulate(
    game: str,
    games: int,
    seed: int | None,
    bot: str | None,
    settings: Sequence[str],
    sweeps: Sequence[str],
    packs: Sequence[Path],
    stock: bool,
    limit: int,
    jobs: int | None,
    scheduler: str | None,
    files: Sequence[Path],
    as_json: bool,
) -> int:
    """Let bots play many games, and report how they went. Ctrl-C keeps the results so far."""
    from undercroft.cli.progress import progress_bar
    from undercroft.cli.results_pages import results_page
    from undercroft.lab.report.files import FORMATS
    from undercroft.lab.simulator.job import plan
    from undercroft.lab.simulator.running import INTERRUPTED, Run
    from undercroft.lab.simulator.simulation import crew_for

    writers = {file: FORMATS[_format_of(file, list(FORMATS))][0] for file in files}
    swept = _read_sweeps(sweeps)
    always = _with_packs(game, swept, packs, stock)
    job = plan(game, games, seed, bot, read_pairs(settings), swept, always, limit)
    with crew_for(job, jobs, scheduler) as crew, progress_bar("Playing", job.total) as advance:
        results = Run(job).finish(crew, advance)
    try:
        for file, write in writers.items():
            write_export(file, write(results))
    finally:  # Neither a full disk nor a closed pipe loses the results.
        output.page(results, as_json, lambda width: results_page(results, width, files))
    return 130 if results.stopped == INTERRUPTED else int(bool(results.stopped))


def _format_of(file: Path, known: Sequence[str]) -> str:
    """Checked before the games are played, since they may take long."""
    ending = file.suffix.lower().removeprefix(".")
    if ending not in known:
        raise BadSetup(f"Cannot tell the format of {file}: end its name with .{', .'.join(known)}.")
    folder = file.resolve().parent
    if os.path.isdir(file) or not os.access(f"{folder}{os.sep}.", os.W_OK):  # noqa: PTH112 (it never raises)
        raise UndercroftError(
            f"Cannot write {file} (no such folder, or no leave to write there): choose another path."
        )
    return ending


def _with_packs(game: str, sweeps: dict[str, Any], files: Sequence[Path], stock: bool) -> list[Pack]:
    """The packs for every game. It reads those that are swept, and leaves any added one of their name out."""
    from undercroft.engine.homebrew.reading import checked

    names = sweeps.get("pack") or ()
    drafts = {name: draft_of(Path(name), game) for name in names if name and name != "none"}
    always = packs_to_play(game, files, stock, but=[draft.key for draft in drafts.values()])
    if names:
        sweeps["pack"] = {name: checked(drafts[name], always) if name in drafts else None for name in names}
    return always


def _read_sweeps(sweeps: Sequence[str]) -> dict[str, Any]:
    read: dict[str, Any] = {}
    for sweep in sweeps:
        name, equals, listed = (part.strip() for part in sweep.partition("="))
        if name.lower() in read:
            raise BadSetup(f"{quoted(name)} is swept twice: list its values once, as {name[:40]}=a,b.")
        read[name.lower()] = [value.strip() for value in listed.split(",")] if equals else None
    return read
