"""The commands. Whatever is slow to import is imported by the command that needs it."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import undercroft
from undercroft.cli import output
from undercroft.cli.arguments import read_pairs, start_game
from undercroft.cli.files import read_export, write_export
from undercroft.engine.errors import BadSetup
from undercroft.engine.packs import load_content
from undercroft.engine.registry import find_rules
from undercroft.engine.views import find_topics
from undercroft.store import Store

app = typer.Typer(
    help="Tabletop dungeon games, with the dice, maps and bookkeeping done for you.",
    epilog="Start with: undercroft play pocket",
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)

Id = Annotated[str, typer.Argument(metavar="ID", help="A saved game, as `undercroft list` shows it.")]
GameName = Annotated[str, typer.Argument(metavar="GAME", help="The game, such as pocket.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Seat = Annotated[str | None, typer.Option(help="Whose view to show.")]
Seed = Annotated[int | None, typer.Option(help="The same seed and choices give the same game.")]
Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="A set-up option or a preference.")
]
Revision = Annotated[int | None, typer.Option(help="Do it only if the game is still at this revision.")]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"undercroft {version('undercroft')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command(epilog="Example: undercroft play pocket --set profession=thief")
def play(
    target: Annotated[
        str | None, typer.Argument(metavar="[GAME|ID]", help="A game to start or resume.")
    ] = None,
    seed: Seed = None,
    settings: Settings = None,
    seat: Seat = None,
) -> None:
    """Play in the terminal. Every move is saved."""
    from undercroft.cli.lobby import play_in_terminal

    with Store() as store:
        play_in_terminal(store, target, seed, settings or [], seat)


@app.command(epilog="Example: undercroft new pocket --seed 7 --set profession=wizard --set monsters=undead")
def new(game: GameName, seed: Seed = None, settings: Settings = None, as_json: Json = False) -> None:
    """Start a saved game."""
    started = start_game(game, seed, read_pairs(settings or []))
    with Store() as store:
        game_id = store.add(started)
    output.show(
        game_id, started, None, as_json, [event for entry in started.journal() for event in entry.events]
    )


@app.command(epilog="Example: undercroft show pocket-1 --json")
def show(game_id: Id, seat: Seat = None, as_json: Json = False) -> None:
    """Show a game and its open choices."""
    with Store() as store:
        output.show(game_id, store.load(game_id), seat, as_json)


@app.command(epilog="Example: undercroft act pocket-1 attack:a")
def act(
    game_id: Id,
    choice: Annotated[str, typer.Argument(metavar="CHOICE", help="A choice's id, as `show` lists it.")],
    fields: Annotated[list[str] | None, typer.Argument(metavar="[FIELD=VALUE]...")] = None,
    revision: Revision = None,
    as_json: Json = False,
) -> None:
    """Make one choice."""
    with Store() as store, store.editing(game_id, revision) as game:
        seat = next((offer.seat for offer in game.choices if offer.id == choice), None)
        events = game.choose(choice, **read_pairs(fields or []))
    output.show(game_id, game, seat, as_json, events)


@app.command(epilog="Example: undercroft undo pocket-1")
def undo(game_id: Id, revision: Revision = None, as_json: Json = False) -> None:
    """Take back the last choice. Past a die, this marks the game as rewound."""
    with Store() as store, store.editing(game_id, revision) as game:
        game.undo()
    output.show(game_id, game, None, as_json)


@app.command(epilog="Example: undercroft prefer pocket-1 fudge=flip dice=own")
def prefer(
    game_id: Id,
    settings: Annotated[list[str] | None, typer.Argument(metavar="[KEY=VALUE]...")] = None,
    as_json: Json = False,
) -> None:
    """Change how a game asks you things. With nothing to change, list the settings."""
    with Store() as store:
        if not settings:
            return output.preferences(store.load(game_id), as_json)
        with store.editing(game_id) as game:
            events = game.prefer(**read_pairs(settings))
    return output.show(game_id, game, None, as_json, events)


@app.command(epilog="Example: undercroft abandon pocket-1")
def abandon(game_id: Id, as_json: Json = False) -> None:
    """End a game unfinished. It can be undone."""
    with Store() as store, store.editing(game_id) as game:
        game.abandon()
    output.show(game_id, game, None, as_json)


@app.command("list", epilog="Example: undercroft list --deleted")
def list_games(
    deleted: Annotated[bool, typer.Option("--deleted", help="List the deleted games instead.")] = False,
    as_json: Json = False,
) -> None:
    """List the saved games, most recently played first."""
    with Store() as store:
        output.listings(store.list(deleted), deleted, as_json)


@app.command(epilog="Example: undercroft replay pocket-1")
def replay(game_id: Id, seat: Seat = None, as_json: Json = False) -> None:
    """Print a game's whole story: each choice, roll and result."""
    with Store() as store:
        output.journal(game_id, store.load(game_id, whole=True), seat, as_json)


@app.command(epilog="Example: undercroft delete pocket-1")
def delete(game_id: Id, as_json: Json = False) -> None:
    """Hide a game. `restore` brings it back."""
    with Store() as store:
        store.delete(game_id)
    words = f"Deleted {game_id}. `undercroft restore {game_id}` brings it back."
    output.done(words, {"id": game_id, "deleted": True}, as_json)


@app.command(epilog="Example: undercroft restore pocket-1")
def restore(game_id: Id, as_json: Json = False) -> None:
    """Bring back a deleted game."""
    with Store() as store:
        store.restore(game_id)
    output.done(f"Restored {game_id}.", {"id": game_id, "deleted": False}, as_json)


@app.command(epilog="Example: undercroft export pocket-1 -o brokk.json")
def export(
    game_id: Id,
    file: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="- is standard output.")],
    as_json: Json = False,
) -> None:
    """Write a whole game to one file."""
    with Store() as store:
        text = store.load(game_id, whole=True).dumps()
    if str(file) == "-":
        sys.stdout.buffer.write(text.encode() + b"\n")
    else:
        write_export(file, text, store.path)
        output.done(f"Wrote {game_id} to {file}.", {"id": game_id, "file": str(file)}, as_json)


@app.command("import", epilog="Example: undercroft import brokk.json")
def import_game(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="An export. - is standard input.")],
    as_json: Json = False,
) -> None:
    """Add a copy of an exported game, under a new id."""
    game = undercroft.loads(read_export(file))
    with Store() as store:
        game_id = store.add(game)
    output.show(game_id, game, None, as_json)


@app.command(epilog="Example: undercroft rules pocket fudge points")
def rules(
    game: GameName,
    words: Annotated[list[str] | None, typer.Argument(metavar="[WORD]...", help="What to look up.")] = None,
    as_json: Json = False,
) -> None:
    """Look up a rule, an ability, an item or a monster."""
    game_rules = find_rules(game)
    topics = game_rules.reference(load_content(game_rules))
    found = find_topics(topics, " ".join(words)) if words else topics
    if words and not found:
        raise BadSetup(f"Nothing in the rules matches that: `undercroft rules {game}` lists every topic.")
    output.topics(found, as_json, contents=not words)
