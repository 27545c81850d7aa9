"""What the one-shot commands print: JSON for programs, or text for people."""

import json
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from msgspec import to_builtins

from undercroft.engine.game import Game
from undercroft.engine.journal import Report
from undercroft.engine.text import count, printable
from undercroft.engine.views import Topic
from undercroft.store import Listing
from undercroft.store.data import game_as_data, listings_as_data, standing

if TYPE_CHECKING:
    from rich.text import Text


def show(
    game_id: str, game: Game, seat: str | None, as_json: bool, events: Sequence[Report] | None = None
) -> None:
    view = game.view(seat)
    offers = [offer for offer in game.choices if offer.seat == view.seat or seat is None]
    if as_json:
        return _print_json(game_as_data(game_id, game, view, offers, events))
    from undercroft.cli.pages import snapshot_page
    from undercroft.cli.terminal import Terminal

    terminal = Terminal()
    return terminal.print(snapshot_page(terminal, game_id, view, offers, events or ()))


def journal(game_id: str, game: Game, seat: str | None, as_json: bool) -> None:
    entries = game.journal(seat)
    if as_json:
        return _print_json(standing(game_id, game) | {"journal": entries})
    from undercroft.cli.pages import journal_page
    from undercroft.cli.terminal import Terminal

    terminal = Terminal()
    return terminal.print(journal_page(entries, terminal.width))


def topics(found: Sequence[Topic], as_json: bool, contents: bool) -> None:
    if as_json:
        return _print_json(found)
    from undercroft.cli.pages import contents_page, topics_page
    from undercroft.cli.terminal import Terminal

    terminal = Terminal()
    return terminal.print((contents_page if contents else topics_page)(found, terminal.width))


def page(data: object, as_json: bool, lines_for: "Callable[[int], Sequence[Text]]") -> None:
    """`lines_for` takes the terminal's width."""
    if as_json:
        return _print_json(data)
    from undercroft.cli.terminal import Terminal

    terminal = Terminal()
    return terminal.print(lines_for(terminal.width))


def listings(games: Sequence[Listing], deleted: bool, as_json: bool) -> None:
    if as_json:
        _print_json(listings_as_data(games))
    elif not games:
        print("No deleted games." if deleted else "No saved games yet. Start one with `undercroft play`.")
    else:
        width = max(len(game.id) for game in games)
        for game in games:
            progress = ", ".join(filter(None, (game.outcome, count(game.moves, "move"), game.updated[:10])))
            print(printable(f"{game.id:{width}}  {game.summary} ({progress})"))


def preferences(game: Game, as_json: bool) -> None:
    if as_json:
        return _print_json(game.preferences)
    for preference in game.rules.preferences:
        print(f"{preference.label}:")
        for value, meaning in preference.values.items():
            mark = "*" if game.preferences[preference.name] == value else " "
            print(f"  {mark} {preference.name}={value}: {meaning}")
    return None


def done(words: str, data: object, as_json: bool) -> None:
    if as_json:
        _print_json(data)
    else:
        print(printable(words))


def _print_json(data: object) -> None:
    # The standard encoder escapes all but ASCII, so the output is safe in any terminal and code page.
    print(json.dumps(to_builtins(data)))
