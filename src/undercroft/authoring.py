"""All that a game in another package needs. docs/new-game.md describes it."""

from undercroft.engine.choices import Caption, Choice, Field, Question
from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup
from undercroft.engine.events import Note, Rolled
from undercroft.engine.rules import Rules
from undercroft.engine.state import State
from undercroft.engine.table import Bot, Table
from undercroft.engine.views import Fact, Meter, Panel, Scene, Topic

__all__ = [
    "BadSetup",
    "Bot",
    "Caption",
    "Choice",
    "Dice",
    "Fact",
    "Field",
    "Meter",
    "Note",
    "Panel",
    "Question",
    "Rolled",
    "Rules",
    "Scene",
    "State",
    "Table",
    "Topic",
]
