"""The pictures on tokens. Each is the right half of a symmetrical design, in layers of light and dark."""

import re

from undercroft.draw.shapes import Disc, Paint, Path, Shapes, Stamp

RADIUS = 37

HEROES: dict[str, tuple[str, ...]] = {
    "warrior": (
        "M0 -23C10 -23 16 -15 16 -5L0 -5ZM15 -12C23 -13 26 -19 24 -26C31 -18 29 -6 17 -4Z"
        "M0 -2L16 -2C18 12 10 22 0 30Z",
        "M3 0L12 0L11 5L3 5ZM0 11C4 10 9 13 11 18C6 15 3 15 0 16ZM0 -23L1.5 -23L1.5 -5L0 -5Z",
    ),
    "thief": (
        "M0 -29C12 -23 22 -6 22 10C20 20 10 26 0 27Z",
        "M0 -13C8 -11 14 -2 16 9C10 8 4 9 0 12Z",
        "M3 2L11 -1L10 4Z",
    ),
    "wizard": (
        "M0 -32L13 -9L27 -5L27 -2L0 -2ZM0 1L13 1C15 14 7 22 0 31Z",
        "M3 3L10 3L9 7L3 7ZM0 12C4 11 7 13 9 16C5 15 3 15 0 16ZM0 -21L1.5 -16L6 -14L1.5 -12L0 -7Z",
    ),
    "ranger": (
        "M0 -11C12 -11 23 -3 29 10L24 11C18 0 10 -5 0 -5ZM0 20L25 8L26 10L0 22Z"
        "M0 -32L8 -17L2 -19L2 21L7 30L0 27Z",
    ),
    "cleric": (
        "M0 -26L12 -24L19 -16L19 16L0 28Z",
        "M0 -17L3 -17L3 -7L14 -7L14 -1L3 -1L3 18L0 18ZM9 8L12 8L12 11L9 11Z",
    ),
    "barbarian": (
        "M0 -28L3 -25L3 30L0 30ZM2 -12C10 -12 15 -16 18 -23C30 -13 30 4 18 14C15 6 10 2 2 2Z",
        "M20 -15C24 -9 24 0 20 6C22 0 22 -9 20 -15Z",
    ),
    "monk": (
        "M0 -29C10 -29 10 -13 0 -13ZM0 -10C8 -10 12 -8 14 -2L19 8L26 12C28 19 21 24 0 24Z",
        "M8 -1L13 10L6 11ZM0 14L14 15L0 17Z",
    ),
}
FOES: dict[str, tuple[str, ...]] = {
    "goblin": (
        "M0 -19C9 -19 14 -14 15 -8L31 -16C29 -5 23 2 15 4C14 15 8 23 0 24Z",
        "M3 -1L12 -7L11 1ZM0 10L11 6C9 14 4 17 0 17ZM18 -5L26 -10L19 0Z",
        "M3 8L8 6L5 14Z",
    ),
    "kobold": (
        "M0 -16L7 -17L17 -28L15 -13L24 -7L14 3L8 23L0 27Z",
        "M4 -3L13 -9L11 -1ZM2 15L5 14L4 19L2 19Z",
    ),
    "brute": (
        "M0 -24C10 -24 15 -18 16 -9L25 -12L20 0C25 10 20 25 0 26Z",
        "M3 -5L13 -9L12 -3L4 -2ZM0 11L15 9L13 17L0 18ZM1 3L5 3L4 6L1 6Z",
        "M7 18L13 1L14 17Z",
    ),
    "skull": (
        "M0 -25C14 -25 22 -16 22 -4C22 4 18 9 13 11L12 24L0 25Z",
        "M4 -6C8 -10 16 -9 16 -3C16 4 6 5 4 0ZM0 4L4 12L0 12ZM3 17L5 17L5 25L3 25Z",
    ),
    "vampire": (
        "M0 -11L10 -22C15 -18 17 -12 17 -7L27 -15L17 5C14 16 7 24 0 27Z",
        "M3 0L13 -5L11 2ZM0 10L10 9L7 16L0 17Z",
        "M3 9L7 9L5 20Z",
    ),
    "hood": (
        "M0 -32C7 -20 19 -8 19 8L26 19C18 25 8 28 0 28Z",
        "M0 -12C7 -8 12 0 12 8C9 14 4 18 0 20Z",
        "M3 2L9 0L8 5L3 5Z",
    ),
    "demon": (
        "M0 -13L8 -14C13 -18 15 -23 14 -29C23 -22 23 -11 18 -6C19 8 9 19 0 29Z",
        "M3 1L14 -6L11 3ZM0 12L11 8L6 16L0 18Z",
    ),
    "rat": (
        "M0 -13L8 -13C8 -28 29 -25 26 -10C25 -5 20 -3 17 -3C14 8 8 18 0 25Z"
        "M8 14L26 11L8 16ZM7 18L22 22L6 20Z",
        "M5 1L11 -3L10 4ZM13 -13C14 -21 23 -19 21 -11C19 -8 15 -9 13 -13ZM0 17L3 18L0 22Z",
    ),
    "slime": (
        "M0 -21C14 -21 20 -8 22 5C24 10 30 12 27 18C24 22 20 17 17 21C13 27 8 20 0 24Z",
        "M5 -5C5 -11 13 -11 13 -5C13 1 5 1 5 -5ZM0 8C4 8 8 7 11 5C9 11 4 14 0 14Z",
    ),
    "beast": (
        "M0 -17L10 -18L22 -25L21 -10C27 4 18 24 0 26Z",
        "M3 -3C3 -13 18 -13 18 -3C18 7 3 7 3 -3ZM0 5L5 8L0 20Z",
        "M8 -3C8 -6 13 -6 13 -3C13 1 8 1 8 -3Z",
    ),
    "elemental": (
        "M0 -31C3 -22 9 -18 10 -10C13 -13 15 -17 15 -21C24 -9 26 4 20 15C16 23 8 27 0 27Z",
        "M3 6L14 -1L12 8ZM0 15L8 14L0 21Z",
    ),
    "drow": (
        "M0 -25C12 -25 17 -17 17 -7L29 -15L18 3L20 23L11 15L0 26Z",
        "M0 -18C5 -12 9 -10 13 -9C14 5 8 16 0 21Z",
        "M3 0L11 -4L9 2ZM0 11L4 10L0 13Z",
    ),
    "spider": (
        "M0 -15C10 -15 10 -3 4 -1C16 2 14 25 0 25ZM5 -11L13 -20L12 -29L16 -19L7 -8Z"
        "M6 -7L22 -12L26 -19L24 -9L7 -4ZM7 0L23 1L30 9L21 4L8 4ZM9 8L19 13L20 25L16 15L9 12Z",
        "M0 6L4 6L0 13L4 19L0 19ZM2 -11L5 -11L5 -8L2 -8Z",
    ),
}


def face(name: str) -> str:
    """The stock's name for a face that takes any side's colour."""
    return f"face-{name}"


def faces() -> dict[str, Shapes]:
    """Each is drawn once, in a tint. Under its plain name it has its usual colour, for a portrait."""
    sides: dict[Paint, dict[str, tuple[str, ...]]] = {"hero": HEROES, "danger": FOES}
    stock = {face(name): _token(layers) for name, layers in ({"blank": ()} | HEROES | FOES).items()}
    return stock | {name: [Stamp(face(name), 0, 0, tint=paint)] for paint in sides for name in sides[paint]}


def _token(layers: tuple[str, ...]) -> Shapes:
    halves = [
        Path(half + _mirrored(half), "tint" if index % 2 else "cream") for index, half in enumerate(layers)
    ]
    return [Disc(0, 0, RADIUS, "tint", "ink", 3), *halves]


def _mirrored(path: str) -> str:
    return re.sub(r"(-?[\d.]+) (-?[\d.]+)", lambda pair: f"{-float(pair[1]):g} {pair[2]}", path)
