"""The Dungeon module on one page: the manual, the codex, and a worksheet for one bomb."""

from collections.abc import Iterator

from reportlab.pdfgen.canvas import Canvas

from undercroft.draw.pdf import Painter
from undercroft.draw.shapes import Disc, Label, Path, Shapes, Stamp
from undercroft.draw.sheets import (
    Block,
    Column,
    Order,
    Page,
    Row,
    Sheet,
    Text,
    Words,
    bold,
    entry,
    section,
    sized,
    table,
    written,
)
from undercroft.games.ktane.content import ECHO, Presses
from undercroft.games.ktane.manual import HARD, HARDER_ON_ENTERING, STAGES, direction
from undercroft.games.ktane.state import Trainer
from undercroft.games.ktane.view import Manual, Shown, manual

_SMALL_PRINT = (
    "Where the manual is silent we follow the module's first release, which is unverified for today's.\n"
)
_ARROW = [Path("M0 26L0 -24M-19 -6L0 -26L19 -6", stroke="ink", width=7)]
_PICTURES: dict[str, Shapes] = {
    "arrow": _ARROW,
    "sword": [
        Path("M-13 6L20 -27L29 -29L27 -20L-6 13Z", "ink"),
        Path("M-21 1L-1 21M-11 11L-25 25", stroke="ink", width=6),
    ],
    "shield": [Path("M-21 -24L21 -24L21 2Q19 20 0 29Q-19 20 -21 2Z", stroke="ink", width=5)],
    "echo": [Disc(0, 0, 27, stroke="ink", width=3)],
}
_TURNS = {"left": 270, "forward": 0, "right": 90}


class _Presses(Block):
    """Each as a picture, with its name underneath for reading aloud."""

    _WIDE, _TALL = 22.5, 21.5

    def __init__(self, presses: Presses) -> None:
        super().__init__()
        self._presses = presses

    def _across(self, width: float) -> int:
        return max(1, int(width // self._WIDE))

    def measure(self, width: float) -> float:
        return -(-len(self._presses) // self._across(width)) * self._TALL

    def draw(self, canvas: Canvas, left: float, top: float, width: float, height: float) -> None:
        painter, scale = Painter(canvas, _PICTURES), self._WIDE / 110
        for index, press in enumerate(self._presses):
            down, across = divmod(index, self._across(width))
            picture = "arrow" if press in _TURNS else "echo" if press == ECHO else press
            name = Label(0, 0, press, 40) if press == ECHO else Label(0, 48, press, 28, "quiet", "italic")
            place = left + across * self._WIDE, top - down * self._TALL
            painter.paint(
                [Stamp(picture, 0, 0, _TURNS.get(press, 0)), name], (-55, -34, 110, 100), *place, scale
            )

    def cut(self, width: float, room: float) -> tuple[Block | None, Block | None]:
        fit = int(max(0, room) // self._TALL) * self._across(width)
        return (_Presses(self._presses[:fit]), _Presses(self._presses[fit:])) if fit else (None, self)


def _pages(order: Order) -> Iterator[Page]:
    """With two seats, the expert has only the manual and the defuser only the bomb."""
    shown: Shown = order.game.view(order.seat).own if order.game else Shown(None, manual(order.content))
    bomb: Trainer | None = order.state if shown.face and shown.face.serial else None
    book = shown.manual
    blocks = (
        [_rules(book), _codex(book)] if book else [Text("The manual is the expert's: it is on their sheet.")]
    )
    yield Page(
        [
            *blocks,
            _worksheet("This bomb", bomb, worked=book is not None),
            _worksheet("The next", None, False),
        ],
        small_print=_SMALL_PRINT,
    )


def _rules(book: Manual) -> Block:
    rolls = table(
        (Column("", 5), Column("", 11)),
        [[bold(when.replace(", ", ",\n")), how] for when, how in book.rolls.items()],
    )
    rules = [entry(f"{name}.", text) for name, text in book.rules.items()]
    return Row([section("The roll", rolls, hint="one for each stage", gap=0), section("The rules", *rules)])


def _codex(book: Manual) -> Block:
    columns = (
        Column("Level", 20, "centre"),
        Column("No.", 15, "centre"),
        Column("Monster", 62),
        Column("Presses", 445),
    )
    rows: list[list[Words | Block]] = [
        [row.level or "-", row.number, bold(row.name), _Presses(row.presses)]
        for row in sorted(book.codex, key=lambda row: row.level or HARD + 1)
    ]
    return section(
        "The codex",
        table(columns, rows),
        hint="each level's list, in order; a BOB indicator counts whether lit or not",
        gap=0,
    )


def _worksheet(title: str, bomb: Trainer | None, worked: bool) -> Block:
    """It is filled in as far as the last press, and so gives away no answer."""
    rolls = bomb.trail.rolls if bomb and worked else []
    facts: dict[str, Words] = dict.fromkeys(("Serial", "BOB", "Strikes", "Monsters beaten"), "")
    if bomb:
        facts |= {"Serial": bomb.serial, "BOB": "yes" if bomb.bob else "no", "Strikes": bomb.strikes}
        facts["Monsters beaten"] = ", ".join(
            bomb.content.numbered[number].name for number in bomb.trail.fought if worked
        )
    stages = range(1, STAGES + 1)
    columns = [
        Column("Stage", 3),
        *(Column(f"{stage}" + " (+1)" * (stage in HARDER_ON_ENTERING), 2, "centre") for stage in stages),
    ]
    blank, ahead = [""] * STAGES, [""] * (STAGES - len(rolls))
    level = [bomb.trail.level if bomb and stage == len(rolls) else "" for stage in stages]
    rows: list[list[Words]] = [
        [bold("Level"), *level],
        [bold("Roll"), *rolls, *ahead],
        [bold("Press"), *(sized(direction(roll), 6.4) for roll in rolls), *ahead],
        [bold("Then fight"), *blank],
    ]
    where = (
        f"{len(bomb.trail.rolls)} of {STAGES} stages done" + ", and the light is on" * bool(bomb.fight)
        if bomb
        else ""
    )
    return section(
        title,
        written(facts, (3, 2, 2, 8)),
        table(columns, rows, pencil=True, divided=True),
        hint=where or "the level rises on entering a stage marked +1",
    )


SHEETS = {"reference": Sheet("Reference", "The manual, the codex and a worksheet, on one page.", _pages)}
