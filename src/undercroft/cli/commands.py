"""The commands. Whatever is slow to import is imported by the command that needs it."""

import sys
from collections.abc import Sequence
from pathlib import Path

import click

import undercroft
from undercroft.cli import dice, lab, maps, output, printing
from undercroft.cli.arguments import read_pairs
from undercroft.cli.backups import backup
from undercroft.cli.completion import completion
from undercroft.cli.files import read_export, write_export
from undercroft.cli.helping import Commands, examples
from undercroft.cli.options import FILE, GAME, ID, JSON, PACK, SEAT, SEED, SET, STOCK
from undercroft.cli.packs import pack, packs_to_play
from undercroft.engine.errors import BadSetup
from undercroft.engine.exports import exported
from undercroft.engine.packs import load_reference
from undercroft.engine.registry import find_rules, left_out
from undercroft.engine.starting import start_game
from undercroft.engine.views import find_topics
from undercroft.store import Store
from undercroft.store.shelf import added_packs

REVISION = click.option("--revision", type=int, help="Do it only if the game is still at this revision.")


@click.group(
    cls=Commands,
    epilog=examples("play pocket", "rules pocket fudge points", "print pocket -o sheets.pdf"),
    subcommand_metavar="[COMMAND [ARGS]...]",
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="undercroft", message="%(prog)s %(version)s")
@click.pass_context
def app(context: click.Context) -> None:
    """Tabletop dungeon games, with the dice, maps and bookkeeping done for you.

    `undercroft` alone opens the games in your browser, and `undercroft play` plays them here.
    Every move is saved.

    Each command has its own help: undercroft play --help
    """
    context.obj = added_packs


@app.command(epilog=examples("serve --no-browser --port 8700", "serve --host 0.0.0.0"))
@click.option(
    "--host", default="127.0.0.1", help="By default 127.0.0.1. One that others can reach turns keys on."
)
@click.option("--port", type=click.IntRange(0, 65535), help="By default 8630, or the next that is free.")
@click.option("--url", help="The address that players use, behind a proxy. It turns keys on.")
@click.option("--new-key", is_flag=True, help="Replace the host's key, and lock out the old link.")
@click.option("--no-browser", is_flag=True, help="Do not open the browser.")
def serve(host: str, port: int | None, url: str | None, new_key: bool, no_browser: bool) -> None:
    """Play in the browser. This is what `undercroft` alone does."""
    from undercroft.web.serving import serve_forever

    for trouble in left_out():
        click.echo(trouble, err=True)
    serve_forever(host, port, url, new_key, open_browser=not no_browser)


@app.command(epilog=examples("play", "play pocket --set profession=thief", "play pocket-1"))
@click.argument("target", metavar="[GAME|ID]", required=False)
@SEED
@SET
@SEAT
@PACK
@STOCK
def play(
    target: str | None,
    seed: int | None,
    settings: Sequence[str],
    seat: str | None,
    packs: Sequence[Path],
    stock: bool,
) -> None:
    """Play in the terminal: start a game, or resume a saved one."""
    from undercroft.cli.lobby import play_in_terminal

    with Store() as store:
        play_in_terminal(store, target, seed, settings, seat, packs, stock)


@app.command(epilog=examples("new pocket --seed 7 --set profession=wizard --set monsters=undead"))
@GAME
@SEED
@SET
@PACK
@STOCK
@JSON
def new(
    game: str, seed: int | None, settings: Sequence[str], packs: Sequence[Path], stock: bool, as_json: bool
) -> None:
    """Start a saved game."""
    started = start_game(game, seed, read_pairs(settings), packs_to_play(game, packs, stock))
    with Store() as store:
        game_id = store.add(started)
    output.show(
        game_id, started, None, as_json, [event for entry in started.journal() for event in entry.events]
    )


@app.command(epilog="Example: undercroft show pocket-1 --json")
@ID
@SEAT
@JSON
def show(game_id: str, seat: str | None, as_json: bool) -> None:
    """Show a game and its open choices."""
    with Store() as store:
        output.show(game_id, store.load(game_id), seat, as_json)


@app.command(epilog="Example: undercroft act pocket-1 attack:a")
@ID
@click.argument("choice")
@click.argument("fields", metavar="[FIELD=VALUE]...", nargs=-1)
@REVISION
@JSON
def act(game_id: str, choice: str, fields: Sequence[str], revision: int | None, as_json: bool) -> None:
    """Make one choice, by the id that `show` lists."""
    with Store() as store, store.editing(game_id, revision) as game:
        seat = next((offer.seat for offer in game.choices if offer.id == choice), None)
        events = game.choose(choice, **read_pairs(fields))
    output.show(game_id, game, seat, as_json, events)


@app.command(epilog="Example: undercroft undo pocket-1")
@ID
@REVISION
@JSON
def undo(game_id: str, revision: int | None, as_json: bool) -> None:
    """Take back the last choice. Past a die, this marks the game as rewound."""
    with Store() as store, store.editing(game_id, revision) as game:
        game.undo()
    output.show(game_id, game, None, as_json)


@app.command(epilog="Example: undercroft prefer pocket-1 fudge=flip dice=own")
@ID
@click.argument("settings", metavar="[KEY=VALUE]...", nargs=-1)
@JSON
def prefer(game_id: str, settings: Sequence[str], as_json: bool) -> None:
    """Change how a game asks you things. With nothing to change, list the settings."""
    with Store() as store:
        if not settings:
            return output.preferences(store.load(game_id), as_json)
        with store.editing(game_id) as game:
            events = game.prefer(**read_pairs(settings))
    return output.show(game_id, game, None, as_json, events)


@app.command(epilog="Example: undercroft abandon pocket-1")
@ID
@JSON
def abandon(game_id: str, as_json: bool) -> None:
    """End a game unfinished. It can be undone."""
    with Store() as store, store.editing(game_id) as game:
        game.abandon()
    output.show(game_id, game, None, as_json)


@app.command("list", epilog="Example: undercroft list --deleted")
@click.option("--deleted", is_flag=True, help="List the deleted games instead.")
@JSON
def list_games(deleted: bool, as_json: bool) -> None:
    """List the saved games, most recently played first."""
    with Store() as store:
        output.listings(store.list(deleted), deleted, as_json)


@app.command(epilog="Example: undercroft replay pocket-1")
@ID
@SEAT
@JSON
def replay(game_id: str, seat: str | None, as_json: bool) -> None:
    """Print a game's whole story: each choice, roll and result."""
    with Store() as store:
        output.journal(game_id, store.load(game_id, whole=True), seat, as_json)


@app.command(epilog="Example: undercroft delete pocket-1")
@ID
@JSON
def delete(game_id: str, as_json: bool) -> None:
    """Hide a game. `restore` brings it back."""
    with Store() as store:
        store.delete(game_id)
    words = f"Deleted {game_id}. `undercroft restore {game_id}` brings it back."
    output.done(words, {"id": game_id, "deleted": True}, as_json)


@app.command(epilog="Example: undercroft restore pocket-1")
@ID
@JSON
def restore(game_id: str, as_json: bool) -> None:
    """Bring back a deleted game."""
    with Store() as store:
        store.restore(game_id)
    output.done(f"Restored {game_id}.", {"id": game_id, "deleted": False}, as_json)


@app.command(epilog="Example: undercroft export pocket-1 -o brokk.json")
@ID
@click.option("-o", "--output", "file", type=FILE, required=True, help="The file, or - for standard output.")
@click.option("--as", "form", help="For a role-playing game: markdown, bbcode, character or party.")
@SEAT
@JSON
def export(game_id: str, file: Path, form: str | None, seat: str | None, as_json: bool) -> None:
    """Write a game to one file. With --as, it holds only what one seat knows."""
    if seat and not form:
        raise BadSetup("A whole game holds every seat's secrets: use --seat with --as.")
    with Store() as store:
        game = store.load(game_id, whole=True)
    text = exported(game, form, seat)[0].rstrip("\n") if form else game.dumps()
    if str(file) == "-":
        sys.stdout.buffer.write(text.encode() + b"\n")
    else:
        write_export(file, text, store.path)
        output.done(f"Wrote {game_id} to {file}.", {"id": game_id, "file": str(file)}, as_json)


@app.command("import", epilog="Example: undercroft import brokk.json")
@click.argument("file", type=FILE)
@JSON
def import_game(file: Path, as_json: bool) -> None:
    """Add a copy of an exported game, under a new id. The file - is standard input."""
    game = undercroft.loads(read_export(file))
    with Store() as store:
        game_id = store.add(game)
    output.show(game_id, game, None, as_json)


@app.command(epilog="Example: undercroft rules pocket fudge points")
@GAME
@click.argument("words", metavar="[WORD]...", nargs=-1)
@JSON
def rules(game: str, words: Sequence[str], as_json: bool) -> None:
    """Look up a rule, an ability, an item or a monster."""
    topics = load_reference(find_rules(game), packs_to_play(game, (), only_these=False))
    found = find_topics(topics, " ".join(words)) if words else topics
    if words and not found:
        raise BadSetup(f"Nothing in the rules matches that: `undercroft rules {game}` lists every topic.")
    output.topics(found, as_json, contents=not words)


for command in (
    dice.roll,
    dice.odds,
    lab.hint,
    lab.review,
    lab.simulate,
    pack,
    backup,
    completion,
    *maps.COMMANDS,
    *printing.COMMANDS,
):
    app.add_command(command)
