"""Plays a game again from its seed and journal, to step through it. Loading never depends on this."""

from contextlib import suppress

from undercroft.engine.errors import UndercroftError
from undercroft.engine.game import Game
from undercroft.engine.journal import Entry
from undercroft.engine.starting import start_game


def retrace(game: Game) -> list[Game]:
    """The game as it stood after each move that still counts, from the start.

    It needs the whole journal, and stops short if the rules have since changed what a move led to.
    """
    save = game.save()
    first, *rest = save.journal
    frames: list[Game] = []
    with suppress(UndercroftError):
        again = start_game(save.game, save.seed, save.setup | first.fields, save.packs)
        for entry in (first, *rest):
            _repeat(again, entry)
            if _happened(again.last_entry) != _happened(entry):
                break
            frames[again.moves :] = [again.copy(whole=False)]
    return frames


def _repeat(game: Game, entry: Entry) -> None:
    if entry.kind == "move":
        game.clock = lambda: entry.at / 1000
        game.choose(entry.choice, **entry.fields)
    elif entry.kind == "prefer":
        game.prefer(**{name: str(value) for name, value in entry.fields.items()})
    elif entry.kind in ("undo", "reopen", "abandon"):
        getattr(game, entry.kind)()


def _happened(entry: Entry) -> tuple[object, ...]:
    """Without the words, which may be reworded."""
    return entry.kind, entry.choice, entry.faces
