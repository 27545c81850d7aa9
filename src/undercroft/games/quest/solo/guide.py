"""The program as Guide: what the rules call in solo play."""

from collections.abc import Iterator

from undercroft.engine.table import Table
from undercroft.engine.views import Scene, Topic
from undercroft.games.quest import playing, view
from undercroft.games.quest.content import Content
from undercroft.games.quest.solo.state import Adventure
from undercroft.games.quest.state import Quest


def begin(state: Quest) -> None:
    state.adventure = Adventure()


def step(table: Table, state: Quest) -> None:
    playing.table_step(table, state)


def scene(state: Quest, seat: str | None) -> Scene:
    return view.scene(state, seat)


def faults(state: Quest) -> list[str]:
    return []


def content_faults(content: Content) -> Iterator[str]:
    yield from ()


def topics(content: Content) -> list[Topic]:
    return []


def redraw_secrets(state: Quest) -> None:
    pass
