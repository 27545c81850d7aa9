"""What Frostgrave's own web pages need: its place on the home page, and the form for a new game."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from undercroft.games.frostgrave.campaign.sides import BUILD
from undercroft.games.frostgrave.checks import LARGEST, SMALLEST
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.state import Setup

MODES = {
    "solo": ("Solo", "Your warband against the dungeon"),
    "rival": ("Against the computer", "Race a rival warband for the treasure"),
    "versus": ("Two players", "At one screen, or each on a seat link"),
    "companion": ("Tabletop companion", "You have the miniatures; we roll the dungeon"),
}
_ICONS = {"solo": "swords", "rival": "bot", "versus": "users", "companion": "pencil-ruler"}
# Each is on unless its box is ticked, since a browser sends nothing for an empty box.
SWITCHES = {
    "criticals": "No critical hits",
    "wounded": "Low Health does not make a figure Wounded",
    "pickup_encounters": "Picking up treasure brings no monsters",
    "trapped_treasure": "Treasure is never trapped",
    "force_treasure": "Allow a poor dungeon: no Treasure rooms are forced as space runs out",
}


def invitation(content: Content, today: date) -> dict[str, Any]:
    return {"modes": [(mode, _ICONS[mode], label, hint) for mode, (label, hint) in MODES.items()]}


def setup_form(content: Content, given: Mapping[str, str]) -> dict[str, Any]:
    """Each set of picks maps a value to its label and its hint. The first is the default."""
    stock, usual = content.campaign.warbands, content.campaign.house.default_warband
    ready = {
        key: (stock[key].name, f"{stock[key].school.capitalize()}. {stock[key].text}")
        for key in (usual, *stock)
    }
    build = {BUILD: ("Build my own", f"Choose spells and spend {content.campaign.gold} gc, on the next page")}
    return {
        "modes": MODES,
        "warbands": {usual: ready[usual]} | build | ready,
        "rivals": {"": ("Any other", "A ready-made one, by chance")} | build | ready,
        "players": {"2": ("Two", "Three treasures each"), "1": ("One", "All six treasures")},
        "size": {"usual": Setup().size, "least": SMALLEST, "most": LARGEST},
        "switches": SWITCHES,
    }
