"""One look at a game from one seat, as the named regions of its page."""

import time
from collections.abc import Sequence
from functools import lru_cache
from hashlib import blake2b
from itertools import groupby
from typing import Any

import msgspec
from markupsafe import Markup
from msgspec import Struct, structs

from undercroft.draw import maps, svg
from undercroft.draw.shapes import Box, box_round
from undercroft.engine.choices import Offer, Point
from undercroft.engine.events import Rolled
from undercroft.engine.game import Game
from undercroft.engine.journal import Entry, Report
from undercroft.engine.views import MapView, View
from undercroft.web import bar, overlay
from undercroft.web.rendering import own_or_shared, render

REGIONS = (
    "progress",
    "undo",
    "sheet",
    "foes",
    "centre",
    "prompt",
    "bar",
    "marks",
    "targets",
    "notes",
    "options",
)
INKED = ("ink", "outline")
_ANIMATED = (
    "hero-moved",
    "monster-moved",
    "monster-hurt",
    "hero-hurt",
    "recovered",
    "figure-moved",
    "figure-hurt",
)


class Forms(Struct, frozen=True):
    """What a form needs in order to work without scripts."""

    game_id: str
    revision: int


class Frame:
    template = "table.html"

    def __init__(self, game_id: str, game: Game, seat: str, is_host: bool, playing: bool = True) -> None:
        """One that is not `playing` is of a replay, and offers nothing."""
        self.game, self.seat = game, seat
        self.view = view = game.view(seat)
        offers = [offer for offer in game.choices if offer.seat == seat and playing]
        self.context: dict[str, Any] = {
            "id": game_id,
            "game": game,
            "view": view,
            "offers": offers,
            "arrows": overlay.arrows(view),
            "is_host": is_host,
            "playing": playing,
            "advised": playing and game.rules.has_advisor(game.state, seat),
            "shared": {"seed": game.seed}
            | {name: game.setup.get(name, "") for name in game.rules.shared_with_seed},
            "forms": Forms(game_id, game.revision),
        }
        on_a_bar = bool(offers) and all(offer.caption.slot for offer in offers)
        self._asked_about = [] if on_a_bar else [o.caption.square for o in offers if o.caption.square]
        self.mode = _mode(view, on_a_bar, playing)
        self._arrange(offers)

    def _arrange(self, offers: list[Offer]) -> None:
        view = self.view
        sections = bar.sections(view, offers)
        cards = [card for _, members in sections for card in members]
        self.context |= {
            "groups": bar.grouped(offers),
            "sections": sections,
            "cards": cards,
            "layers": overlay.layers(view.map, offers, cards) if view.map else {},
            "rule_texts": {topic.key: topic.text for topic in self.game.reference()},
        }

    def parts(self, already_open: bool) -> dict[str, str]:
        """Each region's template. An open page keeps its bar while a prompt dims it."""
        names = [name for name in REGIONS if not (name == "bar" and self.mode == "prompt" and already_open)]
        return {name: own_or_shared(self.game.name, f"parts/{name}.html") for name in names}

    def regions(self, known_ink: str = "") -> dict[str, Markup]:
        """The ink is left out if the page already has it."""
        regions = {
            name: Markup(render(template, mode=self.mode, **self.context))
            for name, template in self.parts(bool(known_ink)).items()
        }
        ink, outline, figures = _drawn(self.view.map) if self.view.map else ("", "", "")
        self.ink = blake2b(ink.encode(), digest_size=8).hexdigest()
        if self.ink not in known_ink.split("."):
            regions |= {"ink": Markup(ink), "outline": Markup(outline)}
        return regions | {"figures": Markup(figures)}

    @property
    def entries(self) -> Sequence[Entry]:
        """As much of the journal as was loaded, secrets and all: `log` and `update` leave those out."""
        return self.game.save(undo_depth=0).journal

    def log(self, entries: Sequence[Entry]) -> Markup:
        return chronicle([entry.seen_by(self.seat) for entry in entries])

    def facts(self) -> dict[str, Any]:
        """What the page's scripts need to know. Call `regions` first."""
        view = self.view
        return {
            "revision": self.game.revision,
            "seat": self.seat,
            "mode": self.mode,
            "ink": self.ink,
            "bounds": maps.bounds(view.map) if view.map else None,
            "focus": _focus(view.map, view, self._asked_about) if view.map else None,
            "hero": view.map.focus if view.map else None,
            "countdown": _countdown(view) if self.context["playing"] else None,
            "title": f"{view.status} · {view.title}",
        }

    def update(self, entries: Sequence[Entry], known_ink: str, follows_on: bool) -> dict[str, Any]:
        """For a page that is already open. Unless the entries follow on from its log, they replace it."""
        # Its scripts fill in the revision. Without that, most forms stay as they were.
        self.context["forms"] = Forms(self.context["id"], 0)
        regions = self.regions(known_ink)
        # Catching up on several moves is quiet: only a single new one is animated.
        latest = entries[0].seen_by(self.seat).events if follows_on and len(entries) == 1 else ()
        motions = [{"kind": event.kind, **event.data} for event in latest if event.kind in _ANIMATED]
        return self.facts() | {
            "regions": regions,
            "log": self.log(entries),
            "followsOn": follows_on,
            "motions": motions,
        }


def chronicle(entries: Sequence[Entry]) -> Markup:
    """Each entry's events. Rolls on tables that follow one another are shown together."""

    def on_a_table(told: tuple[Report, Rolled | None]) -> bool:
        return told[1] is not None and told[0].tone == "minor"

    runs = []
    for entry in entries:
        told = [(event, _as_roll(event)) for event in entry.events]
        runs.append((entry, [(tables, list(run)) for tables, run in groupby(told, on_a_table)]))
    return Markup(render("parts/log.html", entries=runs))


def _as_roll(event: Report) -> Rolled | None:
    """None for any other event, and for a roll of a shape that we do not know: those show their words."""
    try:
        return msgspec.convert(event.data, Rolled) if event.kind == "roll" else None
    except msgspec.ValidationError:
        return None


def _mode(view: View, has_bar: bool, playing: bool) -> str:
    """What the page is mostly for. Its layout follows from this."""
    if playing and view.outcome:
        return "over"
    if view.map is None:
        return "desk"
    return "bar" if has_bar else "prompt" if playing else "watch"


def _countdown(view: View) -> dict[str, Any] | None:
    """By the server's clock, since the browser's may be wrong."""
    if (timer := view.countdown) is None:
        return None
    return {"left": timer.left_at(time.time()), "running": bool(timer.since), "choice": timer.choice}


def _drawn(view: MapView) -> tuple[str, str, str]:
    figures = "".join(
        Markup('<g class="figure" data-figure="{}"><title>{}</title>{}</g>').format(
            token.mark, token.name, Markup(svg.markup(shapes))
        )
        for token, shapes in maps.figures(view)
    )
    furniture = [token for token in view.tokens if token.kind not in ("hero", "foe")]
    unpeopled = structs.replace(view, tokens=furniture, focus=(0, 0), legend=())
    return *_inked(msgspec.msgpack.encode(unpeopled)), figures


@lru_cache(maxsize=64)
def _inked(packed_view: bytes) -> tuple[str, str]:
    """Most moves leave the ink as it was."""
    view = msgspec.msgpack.decode(packed_view, type=MapView)
    return svg.markup(maps.ink(view)), svg.markup(maps.outline(view))


def _focus(chart: MapView, view: View, asked_about: Sequence[Point]) -> Box:
    """What the camera keeps in sight: the room, its doors, the foes, and any squares on offer."""
    if chart.interest:
        return box_round([*chart.interest, *asked_about], 120)
    room = [square for each in chart.rooms if each.state == "current" for square in each.squares]
    shut = [door.far for door in chart.doors if door.near in room and door.state != "open" and not view.foes]
    return box_round(
        [chart.focus, *room, *(foe.path[0] for foe in view.foes), *shut, *asked_about],
        50 if view.foes else 10,
    )
