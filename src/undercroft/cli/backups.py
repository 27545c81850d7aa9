"""`undercroft backup`: the copies of the database, and recovering from damage."""

from collections.abc import Iterator
from datetime import datetime
from typing import TYPE_CHECKING

import click
from msgspec import structs

from undercroft.cli import output
from undercroft.cli.options import JSON
from undercroft.engine.text import count
from undercroft.store import Store
from undercroft.store.backups import ORPHANED, REPLACED, back_up, backups_of, folder_of_backups
from undercroft.store.database import FILE_NAME, data_folder
from undercroft.store.errors import explained

if TYPE_CHECKING:
    from undercroft.store.recovery import Recovered

_MOST_NAMED = 20
_REASONS = {ORPHANED: "orphaned: of a database that went missing", REPLACED: "replaced: by a restore"}


@click.group(epilog="Example: undercroft backup list", no_args_is_help=False, invoke_without_command=True)
@click.pass_context
def backup(context: click.Context) -> None:
    """List the backups, make one, or recover from damage."""
    if context.invoked_subcommand is None:
        context.invoke(list_backups)


@backup.command("list", epilog="Example: undercroft backup list --json")
@JSON
def list_backups(as_json: bool) -> None:
    """List the backups, latest first."""
    database = data_folder() / FILE_NAME
    found = backups_of(database)
    lines = [
        f"{_local(each.made)}  {each.size / 1e6:8.2f} MB  {_REASONS.get(each.reason, each.reason)}"
        for each in found
    ]
    advice = "`undercroft backup restore` rebuilds a damaged or missing database from these."
    words = "\n".join([f"In {folder_of_backups(database)}:", *lines, advice])
    data = [{"file": str(each.path), "made": each.made, "reason": each.reason} for each in found]
    output.done(words if found else "No backups yet. They are made as you play.", data, as_json)


@backup.command(epilog="Example: undercroft backup now")
@JSON
def now(as_json: bool) -> None:
    """Make a backup that is kept until you delete it."""
    with Store() as store, explained(store.path):
        file = back_up(store.path, "manual")
    output.done(f"Backed up to {file}.", {"file": str(file)}, as_json)


@backup.command(epilog="Example: undercroft backup restore")
@JSON
def restore(as_json: bool) -> None:
    """Rebuild a damaged or missing database from its backups.

    Each game comes from the copy in which it got furthest, the damaged one included. That one is kept.
    """
    from undercroft.store.recovery import recover

    result = recover(data_folder().absolute() / FILE_NAME)
    data = structs.asdict(result) | {"kept": result.kept and str(result.kept)}
    output.done("\n".join(_account(result)), data, as_json)


def _account(result: "Recovered") -> Iterator[str]:
    yield f"Restored {count(len(result.whole) + len(result.from_backup), 'game')}."
    if result.whole:
        yield f"Up to the last move: {_some(result.whole)}."
    if result.from_backup:
        when = [f"{name} ({_local(datetime.fromisoformat(at))})" for name, at in result.from_backup.items()]
        yield f"From a backup, as last played then: {_some(when)}."
    if result.shortened:
        yield f"Without the start of the chronicle: {_some(result.shortened)}."
    if result.lost:
        yield f"Not readable in any copy: {_some(result.lost)}."
    if result.renamed:
        changes = [f"{old} is now {new}" for new, old in result.renamed.items()]
        yield f"As another game has its id: {_some(changes)}."
    if not result.all_listed:
        yield "A game begun since the latest backup may be missing."
    if not result.keys_kept:
        yield "Any host or seat links no longer work: restart the server, and give out new ones."
    if result.kept:
        yield f"The old file is kept as {result.kept}."


def _some(names: list[str]) -> str:
    more = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f", and {more} more" if more > 0 else "")


def _local(moment: datetime) -> str:
    return f"{moment.astimezone():%Y-%m-%d %H:%M}"
