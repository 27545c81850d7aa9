"""One look at a role-playing table from one seat."""

from collections.abc import Sequence
from typing import Any

from markupsafe import Markup

from undercroft.engine.choices import Offer
from undercroft.engine.game import Game
from undercroft.engine.journal import Entry
from undercroft.roleplay.shown import ShownTable
from undercroft.roleplay.state import Tabletop
from undercroft.web import bar, overlay
from undercroft.web.frames import INKED, Frame
from undercroft.web.rendering import own_or_shared, pages_of
from undercroft.web.roleplay.dock import arrange
from undercroft.web.roleplay.log import table_log
from undercroft.web.roleplay.markdown import as_html

_OWN_REGIONS = ("progress", "undo", "scene", "sheet", "picks", "composer", "dock", "land", "rules")
_SHARED_REGIONS = ("marks", "targets", "options")


def is_roleplay(game: Game) -> bool:
    return issubclass(game.rules.state_type, Tabletop)


class RoleplayFrame(Frame):
    """The game's `Scene.own` has a `table`. Its pages may list `SECTIONS`, and those `ABOVE_FOES`."""

    template = "roleplay/table.html"

    def _arrange(self, offers: list[Offer]) -> None:
        game, view, playing = self.game, self.view, self.context["playing"]
        pages = pages_of(game.name)
        self.table: ShownTable = view.own.table
        foes = [panel for panel in view.panels if panel.tone == "bad"]
        topics = {topic.key: topic for topic in (*game.reference(), *self.table.own_rules)}
        self.dock = dock = arrange(
            offers,
            view.blocked if playing else (),
            {each.key: each.title for each in foes} | {each.key: each.title for each in self.table.notes},
            [*view.sections, *getattr(pages, "SECTIONS", ())],
            view.tucked,
            topics,
        )
        self.mode = "over" if playing and view.outcome else "roleplay"
        self.context |= {
            "table": self.table,
            "dock": dock,
            "foes": foes,
            "groups": bar.grouped(dock.asked),
            "layers": overlay.layers(view.map, offers, ()) if view.map else {},
            "topics": [topics[key] for key in sorted(dock.rules)],
            "details_of": lambda hero: [each for each in view.panels if each.key.startswith(f"{hero.key}-")],
            "markdown": as_html,
            "pages": pages,
        }

    def parts(self, already_open: bool) -> dict[str, str]:
        names = {name: f"roleplay/{name}.html" for name in _OWN_REGIONS}
        shared = (*_SHARED_REGIONS, *["bar"] * (not self.context["playing"]))
        if already_open and not self.dock.composer and self.mode != "over":
            del names["composer"]  # Somebody is asked for a die's face: whoever is writing may go on.
        names |= {name: f"parts/{name}.html" for name in shared}
        return {name: own_or_shared(self.game.name, path) for name, path in names.items()}

    def regions(self, known_ink: str = "") -> dict[str, Markup]:
        """Here the digest of the ink is followed by each region's, and all that the page has is left out."""
        regions, known = super().regions(known_ink), known_ink.split(".")
        digests = {name: f"{hash((name, html)):x}" for name, html in regions.items() if name not in INKED}
        self.ink = ".".join([self.ink, *digests.values()])
        return {name: html for name, html in regions.items() if digests.get(name) not in known}

    def log(self, entries: Sequence[Entry]) -> Markup:
        return table_log(entries, self.seat)

    def facts(self) -> dict[str, Any]:
        waiting = bool(self.dock.picks or self.dock.asked or self.table.turn) and not self.table.solo
        title = f"{'Waiting on you · ' * waiting}{self.table.title} · {self.view.title}"
        return super().facts() | {"title": title, "held": not self.dock.composer}
