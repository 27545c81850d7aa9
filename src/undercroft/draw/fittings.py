"""Stock pictures for a board: doorways, furniture, things on the floor, and patches by the square."""

from undercroft.draw.shapes import Disc, Path, Shapes, rectangle

_POSTS = Path(rectangle(-50, -11, 13, 22) + rectangle(37, -11, 13, 22), "ink")

FITTINGS: dict[str, Shapes] = {
    "door-arch": [Path(rectangle(-40, -9, 80, 18), "floor"), _POSTS],
    # Its way leads up.
    "door-onward": [
        Path(rectangle(-50, -45, 100, 45), "floor"),
        Path("M-44 -45L50 -45", stroke="quiet", width=3, dash=12),
        Path("M-16 -8L0 -26L16 -8", stroke="quiet", width=6),
    ],
    "door-blind": [
        Path(rectangle(-28, -10, 56, 20), "rock", "ink", 3),
        Path("M-16 -18L16 18M16 -18L-16 18", stroke="ink", width=5),
    ],
    "sign-done": [Disc(0, 0, 16, "cream", "ink", 2), Path("M-8 0L-2 7L8 -7", stroke="void", width=4.5)],
    "fireplace": [
        Path("M-40 38L-40 -34L40 -34L40 38L26 38L26 -4Q0 -34 -26 -4L-26 38Z", "rock", "ink", 3),
        Path("M-26 38L-26 -4Q0 -34 26 -4L26 38Z", "void", "ink", 3),
        Path("M0 -10C6 4 18 10 17 23C16 38 -16 38 -17 23C-17 15 -12 12 -10 6L-6 13C-2 6 -3 0 0 -10Z", "gold"),
        Path("M0 17C10 26 7 34 0 34C-7 34 -9 26 0 17Z", "danger"),
    ],
    "cupboard": [
        Path(rectangle(-30, -32, 60, 66) + rectangle(-35, -39, 70, 8), "wood", "ink", 3),
        Path(
            "M0 -31L0 18M-30 18L30 18M-7 -9L-7 -2M7 -9L7 -2M-5 26L5 26M-24 34L-24 40M24 34L24 40",
            "none",
            "ink",
            3,
        ),
    ],
    "rack": [
        Path(rectangle(-38, 0, 76, 9) + rectangle(-38, 28, 76, 9), "wood", "ink", 2.5),
        Path("M-22 -20L-22 28M22 -36L22 28M0 -36L0 -22M-9 -22L9 -22", stroke="ink", width=4),
        Path(
            "M-22 -41L-16 -22L-28 -22ZM-4 -22L4 -22L4 18L0 27L-4 18ZM22 -30L36 -37L36 -13L22 -20Z",
            "cream",
            "ink",
            2,
        ),
    ],
    "throne": [
        Path("M-26 14L-26 -38L-13 -27L0 -43L13 -27L26 -38L26 14Z", "gold", "ink", 3),
        Path(rectangle(-16, -18, 32, 32) + rectangle(-26, 14, 52, 14), "danger", "ink", 2.5),
        Path(
            rectangle(-38, 0, 12, 40) + rectangle(26, 0, 12, 40) + rectangle(-26, 28, 52, 7), "gold", "ink", 3
        ),
    ],
    "token": [
        Disc(0, 0, 34, "gold", "ink", 4),
        Path("M-21 -5L-12 -16L12 -16L21 -5L0 22Z", "cream", "void", 3),
        Path("M-21 -5L21 -5M0 22L-8 -5L0 -16L8 -5Z", stroke="void", width=2),
    ],
    "dropped": [
        Path("M-7 -12L-13 -25L13 -25L7 -12C30 2 27 26 0 26C-27 26 -30 2 -7 -12Z", "wood", "ink", 3),
        Path("M-10 -12L10 -12L17 -4", stroke="ink", width=4),
    ],
    "rune": [
        Disc(0, 0, 30, "cream", "danger", 3),
        Path("M-8 19L-8 -19L10 -9L-8 2L11 19", stroke="danger", width=5),
    ],
    "growth": [
        Path(
            "M-40 -18C-44 -40 -20 -44 -13 -31C4 -34 6 -11 -9 -8C-14 6 -42 2 -40 -18Z"
            "M10 22C6 6 26 2 31 13C46 14 44 36 29 35C22 45 6 38 10 22Z",
            "moss",
        ),
        Path("M26 -28L26 -27M36 -12L36 -11M-26 26L-26 27M-12 36L-12 37", stroke="moss", width=11),
    ],
    "barrier": [
        Path(rectangle(-46, -46, 92, 92), "reach", "ink", 4),
        Path(
            "M-46 -15L46 -15M-46 15L46 15M0 -46L0 -15M-23 -15L-23 15M23 -15L23 15M0 15L0 46",
            "none",
            "ink",
            2.5,
        ),
    ],
    "mist": [
        Path(
            "M-36 -22C-40 -52 -4 -56 4 -40C28 -58 54 -34 40 -12C60 6 46 40 22 36C10 58 -28 52 -28 32"
            "C-56 30 -58 -12 -36 -22Z",
            "lit",
            "quiet",
            2.5,
        ),
        Path("M-22 -10Q-11 -20 0 -10Q11 0 22 -10M-22 12Q-11 2 0 12Q11 22 22 12", stroke="quiet", width=2.5),
    ],
}
