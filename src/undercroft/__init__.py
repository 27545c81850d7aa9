"""Tabletop dungeon games on one rules engine. Start with `new` or `loads`."""

from undercroft.engine.autoplay import Playout, autoplay
from undercroft.engine.choices import Field, Offer
from undercroft.engine.errors import BadPack, BadSave, BadSetup, IllegalChoice, UndercroftError
from undercroft.engine.game import Game
from undercroft.engine.homebrew import read_pack
from undercroft.engine.journal import Entry, Report
from undercroft.engine.registry import game_names
from undercroft.engine.starting import loads, new
from undercroft.engine.views import View
from undercroft.lab.registration import register_with_gymnasium as _register_with_gymnasium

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
    "read_pack",
]

_register_with_gymnasium()
