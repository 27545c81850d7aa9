"""The terminal itself: its size, its alphabet, printing and reading. And lines of styled text."""

import sys
from collections.abc import Iterable, Sequence

from rich.console import Console
from rich.text import Text

from undercroft.engine.text import printable

TONES = {"plain": "", "heading": "bold", "good": "green", "bad": "red", "minor": "dim", "story": "italic"}
ACCENT = "cyan"

_FANCY = "─│┌┐└┘├┤┬┴┼█░·›…"  # noqa: RUF001
_TO_ASCII = str.maketrans(_FANCY, "-|+++++++++#..>.")


class Quit(Exception):
    """The player has left, or the input has ended."""


class Terminal:
    def __init__(self) -> None:
        self._console = Console(highlight=False, markup=False, emoji=False)
        self.interactive = sys.stdin.isatty() and sys.stdout.isatty() and not self._console.is_dumb_terminal
        try:
            _FANCY.encode(self._console.encoding)
            self._alphabet = {}
        except (UnicodeError, LookupError):
            self._alphabet = _TO_ASCII

    @property
    def width(self) -> int:
        return max(40, min(120, self._console.width))

    @property
    def height(self) -> int | None:
        """None when piped: nothing is then cut to fit."""
        return max(16, self._console.height) if self.interactive else None

    def clear(self) -> None:
        if self.interactive:
            self._console.clear()

    def print(self, lines: Iterable[Text], end: str = "\n") -> None:
        page = Text("\n").join(_stripped(each) if end else each for each in lines)
        page.plain = page.plain.translate(self._alphabet)
        self._console.print(page, soft_wrap=True, end=end)

    def read(self, prompt: Text) -> str:
        self.print([prompt], end="")
        try:
            typed = input()
        except (EOFError, KeyboardInterrupt):
            print()
            raise Quit from None
        if not self.interactive:
            print(printable(typed))
        return typed.lstrip("\ufeff").strip()

    def browse(self, lines: Sequence[Text], from_end: bool = False) -> None:
        """Show more than fits, a screen at a time."""
        if self.height is None:
            return self.print(lines)
        rows = self.height - 1
        starts = range(len(lines) - rows, -rows, -rows) if from_end else range(0, len(lines), rows)
        for start in starts:
            self.clear()
            self.print(lines[max(0, start) : start + rows])
            more = "Enter: earlier" if from_end else "Enter: more"
            if self.read(line("Enter: back " if start == starts[-1] else f"{more}   b: back ", "dim")):
                break
        return None


def line(text: object, style: str = "") -> Text:
    """Any text as one harmless line: nothing in it can steer the terminal."""
    return Text(printable(str(text)).replace("\n", " "), style=style)


def joined(*parts: Text, gap: str = " ") -> Text:
    return Text(gap).join(part for part in parts if part)


def fitted(text: Text, width: int) -> Text:
    """Cut or padded to exactly that many cells."""
    text = text.copy()
    text.truncate(width, overflow="ellipsis", pad=True)
    return text


def flow(parts: Iterable[Text], width: int, gap: str = "  ", indent: int = 0) -> list[Text]:
    """As many parts to a line as fit. One that is too long for a line is broken between its words."""
    lines: list[Text] = []
    for part in parts:
        if lines and lines[-1].cell_len + len(gap) + part.cell_len <= width:
            lines[-1] = joined(lines[-1], part, gap=gap)
        elif part.cell_len + indent * bool(lines) <= width:
            lines.append(Text(" " * indent * bool(lines)) + part)
        else:
            lines += wrapped(part, width, indent)
    return lines


def wrapped(text: Text, width: int, indent: int = 0) -> list[Text]:
    if text.cell_len <= width:
        return [text]
    first, *rest = text.wrap(_MEASURE, width - indent)
    return [_stripped(first), *(Text(" " * indent) + _stripped(each) for each in rest)]


def _stripped(text: Text) -> Text:
    text = text.copy()
    text.rstrip()
    return text


_MEASURE = Console()
