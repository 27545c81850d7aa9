"""A role-playing log as HTML. What was undone or struck out stays in it, marked."""

from collections.abc import Sequence
from datetime import UTC, datetime

import msgspec
from markupsafe import Markup
from msgspec import Struct

from undercroft.engine.events import Event, Rolled
from undercroft.engine.journal import Entry, Report
from undercroft.roleplay.events import BAND_NAMES, Left, MoveRolled, PoolRolled, Post, Struck
from undercroft.web.rendering import render
from undercroft.web.roleplay.markdown import as_html

_SHAPES: dict[str, type[Event]] = {
    each.kind: each for each in (Post, MoveRolled, PoolRolled, Left, Struck, Rolled)
}


class Logged(Struct, frozen=True):
    """`struck` are the numbers of the rolls that have been struck out since."""

    entry: Entry
    told: list[tuple[Report, Event | None]]
    when: datetime | None
    undone: bool
    struck: frozenset[int]


def table_log(entries: Sequence[Entry], seat: str) -> Markup:
    """The entries may hold other seats' secrets. The page's script marks what later ones undo or strike."""
    logged, undos, struck = [], 0, frozenset[int]()
    for entry in reversed(entries):
        seen = entry.seen_by(seat)
        told = [(report, _event(report)) for report in seen.events]
        undone = undos > 0 and entry.kind in ("move", "abandon")
        undos += (entry.kind == "undo") - undone
        if not undone and (strikes := {event.number for _, event in told if isinstance(event, Struck)}):
            struck |= strikes
        # An undone roll's number is given again, so a strike is never meant for it.
        logged.append(Logged(seen, told, _when(entry.at), undone, frozenset() if undone else struck))
    return Markup(render("roleplay/log.html", entries=logged[::-1], markdown=as_html, bands=BAND_NAMES))


def _event(report: Report) -> Event | None:
    """None for one of a kind or a shape that we do not know: that shows its words."""
    try:
        return msgspec.convert(report.data, _SHAPES[report.kind])
    except (KeyError, msgspec.ValidationError):
        return None


def _when(milliseconds: int) -> datetime | None:
    try:
        return datetime.fromtimestamp(milliseconds // 1000, UTC) if milliseconds else None
    except (OverflowError, OSError, ValueError):  # An imported journal may hold any number.
        return None
