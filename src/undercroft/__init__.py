"""Tabletop dungeon games on one rules engine. Start with `new` or `loads`."""

from undercroft.engine.autoplay import Playout, autoplay
from undercroft.engine.choices import Field, Offer
from undercroft.engine.errors import BadPack, BadSave, BadSetup, IllegalChoice, UndercroftError
from undercroft.engine.game import Game
from undercroft.engine.journal import Entry, Report
from undercroft.engine.registry import game_names
from undercroft.engine.starting import loads, new
from undercroft.engine.views import View

__all__ = [
    "BadPack",
    "BadSave",
    "BadSetup",
    "Entry",
    "Field",
    "Game",
    "IllegalChoice",
    "Offer",
    "Playout",
    "Report",
    "UndercroftError",
    "View",
    "autoplay",
    "game_names",
    "loads",
    "new",
]
