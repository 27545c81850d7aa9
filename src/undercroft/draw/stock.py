"""Every ready-made picture that a map can stamp: hatching, doors, furniture, litter and tokens."""

from functools import cache

from undercroft.draw.faces import faces
from undercroft.draw.fittings import FITTINGS
from undercroft.draw.hatching import hatching
from undercroft.draw.shapes import Disc, Paint, Path, Shape, Shapes, rectangle

LITTER: dict[str, Shapes] = {
    "crack": [Path("M-20 -18L-9 -9L-11 1L1 7L5 20M-9 -9L4 -13M1 7L13 3", stroke="quiet", width=1.2)],
    "pebbles": [
        Path("M-12 -3L-5 -8L1 -3L-2 4L-9 4Z", stroke="quiet", width=1.2),
        Disc(10, 8, 2.5, stroke="quiet", width=1.2),
        Disc(9, -9, 1.5, "quiet"),
    ],
    "bone": [
        Path(
            "M-8 -2L8 -2C9 -8 17 -5 13 0C17 5 9 8 8 2L-8 2C-9 8 -17 5 -13 0C-17 -5 -9 -8 -8 -2Z",
            stroke="quiet",
            width=1.2,
        )
    ],
}


def _door(leaf: Paint, planks: bool) -> list[Shape]:
    """It lies along the x axis."""
    return [
        Path(rectangle(-23, -8, 46, 16), leaf, "ink", 3),
        *([Path("M-11 -8L-11 8M0 -8L0 8M11 -8L11 8", stroke="ink", width=1.5)] if planks else ()),
        Path(rectangle(-33, -11, 10, 22) + rectangle(23, -11, 10, 22), "ink"),
    ]


def _chest(*extra: Shape) -> Shapes:
    return [
        Path("M-28 22L-28 -8Q-28 -23 -13 -23L13 -23Q28 -23 28 -8L28 22Z", "wood", "ink", 3),
        Path("M-28 -4L28 -4M-17 -23L-17 22M17 -23L17 22", stroke="ink", width=3),
        Path(rectangle(-5, -9, 10, 13), "ink"),
        *extra,
    ]


def _padlock() -> list[Shape]:
    return [
        Disc(0, 0, 17, "cream", "ink", 2),
        Path("M-5 -2L-5 -6C-5 -13 5 -13 5 -6L5 -2", stroke="hatch", width=2.5),
        Path(rectangle(-8, -3, 16, 13), "hatch"),
        Disc(0, 3, 2, "cream"),
    ]


def _warning() -> list[Shape]:
    return [
        Path("M0 -18L18 14L-18 14Z", "danger", "cream", 2),
        Path("M0 -7L0 3M0 9L0 9.2", stroke="cream", width=3.5),
    ]


def _feature(outline: str, detail: str, fill: Paint = "wood") -> Shapes:
    return [Path(outline, fill, "ink", 2.5), Path(detail, stroke="ink", width=2)]


@cache
def stock() -> dict[str, Shapes]:
    return {
        **hatching(),
        **faces(),
        **LITTER,
        **FITTINGS,
        "door-open": _door("lit", planks=False),
        "door-closed": _door("wood", planks=True),
        "door-locked": _door("wood", planks=True),
        "door-trapped": _door("danger", planks=True),
        "sign-locked": _padlock(),
        "sign-trapped": _warning(),
        "chest-closed": _chest(),
        "chest-locked": _chest(*_padlock()),
        "chest-trapped": _chest(*_warning()),
        "chest-open": [
            Path("M-18 15L-18 -2L18 -2L18 15ZM-18 -2L-14 -16L14 -16L18 -2M-4 3L4 3", "none", "quiet", 2)
        ],
        "spikes": [Path("M-30 18L-22 -10L-14 18L-7 -18L1 18L9 -14L16 18L23 -6L30 18Z", "quiet", "ink", 2)],
        "claim": [Path(rectangle(-38, -38, 76, 76), "none", "quiet", 1.5, dash=7)],
        "font": _feature(
            "M-28 0L28 0Q26 14 7 16L12 27L-12 27L-7 16Q-26 14 -28 0Z",
            "M0 -3L0 -16C0 -28 -17 -26 -18 -8M0 -16C0 -28 17 -26 18 -8",
            "reach",
        ),
        "altar": _feature(
            "M-29 -4L29 -4L29 4L22 4L22 24L-22 24L-22 4L-29 4Z",
            "M-16 -4L-16 -18M16 -4L16 -18M0 -4L0 -26M-7 -18L7 -18",
        ),
        "armory": _feature(
            "M-15 -14L15 -14L15 4Q12 17 0 22Q-12 17 -15 4Z",
            "M-27 -27L-15 -14M27 -27L15 -14M-26 26L-11 13M26 26L11 13M-23 15L-15 24M23 15L15 24M0 -14L0 22",
        ),
        "lab": _feature(
            "M-7 -26L7 -26L7 -8L23 20Q24 26 17 26L-17 26Q-24 26 -23 20L-7 -8Z", "M-15 7L15 7", "reach"
        ),
        "library": _feature(
            "M0 -14Q-13 -22 -29 -18L-29 18Q-13 14 0 22Q13 14 29 18L29 -18Q13 -22 0 -14Z",
            "M0 -14L0 22M-22 -8L-7 -6M-22 2L-7 4M22 -8L7 -6M22 2L7 4",
            "cream",
        ),
        "forge": _feature(
            "M-31 -10L26 -10L26 0Q10 2 10 12L20 23L-16 23L-7 12Q-7 2 -14 1Q-26 -1 -31 -10Z",
            "M0 -17L0 -27M-10 -17L-15 -24M10 -17L15 -24",
            "quiet",
        ),
        "feature": _feature("M0 -26L7 -7L26 0L7 7L0 26L-7 7L-26 0L-7 -7Z", "M0 0L0 0.1"),
    }
