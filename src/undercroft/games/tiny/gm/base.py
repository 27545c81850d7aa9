"""What the Game Master's forms have in common."""

from collections.abc import Callable, Sequence

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.games.tiny.state import Figure, Hero, Tiny
from undercroft.roleplay.commands import Command, pick

RUNNING, ENEMIES, RULINGS, MAP, SHEETS = "Game Master", "Enemies", "Rulings", "Map", "Sheets"
EVERYONE = "everyone"
ELEMENT = pick("element", "Of", {"plain": "No element", "fire": "Fire", "cold": "Cold"}, False, "plain")


def order(
    name: str,
    label: str,
    slot: Slot,
    run: Callable[..., object],
    *form: Field,
    detail: str = "",
    rule: str = "",
) -> Command:
    return Command(name, Caption(label, detail, rule=rule, slot=slot), run, form)


def number(name: str, label: str, default: int, least: int, most: int) -> Field:
    """It is never required: whoever reads it has the same default."""
    return Field(name, label, "number", False, least, most, default=default)


def named(figures: Sequence[Figure]) -> dict[str, str]:
    return {each.id: each.name for each in figures}


def who_field(state: Tiny) -> Field:
    return pick("who", "Who", named(state.party) | {EVERYONE: "Everyone"})


def heroes_meant(state: Tiny, who: str) -> list[Hero]:
    return state.party if who == EVERYONE else [state.heroes[who]]


def standing_figures(state: Tiny) -> list[Figure]:
    """Hidden ones too."""
    return [*state.party, *state.standing_enemies]


def is_secret(state: Tiny, figure: Figure) -> bool:
    return figure.id in state.enemies and state.enemies[figure.id].hidden
