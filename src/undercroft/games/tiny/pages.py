"""What Tiny Dungeon's own web pages need: the home page, and the form for a new game."""

from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from undercroft.engine.choices import Offer
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.delve.running import BUILD, LARGEST_PARTY
from undercroft.games.tiny.state import Setup
from undercroft.roleplay.commands import command_name
from undercroft.roleplay.state import MOST_PLAYERS

MODES = {
    "solo": ("Solo", "You play a party, and the program deals the dungeon"),
    "together": ("Together", "Friends take an adventurer each, with no Game Master"),
    "table": ("A campaign", "You are the Game Master, and friends play live or by post"),
}
MEASURES = {
    "ranges": ("Close, Near and Far", "Quick, with no squares to count"),
    "grid": ("A grid", "Tokens on the map, five squares a move"),
}
SWITCHES = {
    "growth": ("xp", "Advance by XP, instead of a trait every third session"),
    "heavy_once": ("yes", "A heavy weapon attacks only once a turn"),
    "two_dice_crits": ("yes", "A lone die makes no critical hit or miss"),
    "prestige": ("yes", "Allow the prestige trait Archmage"),
}
# The table's sections of commands, in order, and those that lie above the enemies' cards.
SECTIONS = (
    "What now",
    "Doors",
    "Help",
    "Fight",
    "Move",
    "Magic",
    "More ways to fight",
    "Game Master",
    "Tests",
    "Camp",
    "Advancement",
    "Party",
    "Enemies",
    "Rulings",
    "Map",
    "Sheets",
    "Results",
    "Notes",
    "Table",
)
ABOVE_FOES = ("What now", "Help", "Fight")
_OFFENSIVE = ("attack", "berserk", "approach", "reload", "draw", "grab")


def invitation(content: Content, today: date) -> dict[str, Any]:
    return {"party": [content.adventurers[key] for key in content.delve.party]}


def setup_form(content: Content, given: Mapping[str, str]) -> dict[str, Any]:
    places = (
        [each for each in given["party"].split(",") if each]
        if "party" in given
        else list(content.delve.party)
    )
    return {
        "modes": MODES,
        "measures": MEASURES,
        "adventurers": {"": "Nobody", BUILD: "Make my own"}
        | {key: f"{key.capitalize()}: {each.text}" for key, each in content.adventurers.items()},
        "party": [*places, *[""] * LARGEST_PARTY][:LARGEST_PARTY],
        "players": {"usual": Setup().players, "most": MOST_PLAYERS},
        "switches": SWITCHES,
    }


def foremost(offers: Sequence[Offer]) -> Offer | None:
    """In a fight, where acts are listed best first: an attack, or what readies one."""
    return next((each for each in offers if each.id.partition(":")[0] in _OFFENSIVE), None)


def actor_of(offer: Offer) -> str:
    return offer.id.split(":")[1]


def aimed_at(offers: Sequence[Offer], actor: str, target: str) -> Offer | None:
    """The likeliest attack on a figure, or else the move towards it."""
    parts = ((each, command_name(each.id).split(":")) for each in offers)
    return next(
        (
            each
            for each, (verb, *rest) in parts
            if verb in ("attack", "approach") and (rest[0], rest[-1]) == (actor, target)
        ),
        None,
    )
