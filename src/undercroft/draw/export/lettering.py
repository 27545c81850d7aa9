"""Sets the words round a map: its heading, legend, key and credits. Lengths are in points."""

from collections.abc import Iterator, Sequence

from msgspec import Struct, structs

from undercroft.draw.atlas import KeyEntry
from undercroft.draw.export.copies import Copy
from undercroft.draw.export.inking import pictures, ways_in
from undercroft.draw.pdf import text_width
from undercroft.draw.shapes import Face, Label, Paint, Stamp
from undercroft.engine.text import printable
from undercroft.engine.views import MapView

TEXT = 8
GUTTER = 12
_LEADING = 1.32
_HANG = 17  # The width kept for a room's number.
_LONGEST_TEXT = 500
_DOORS = {
    "closed": "Door",
    "open": "Open door",
    "onward": "Way on",
    "blind": "False door",
    "locked": "Locked",
    "trapped": "Trapped",
    "secret": "Secret door",
}
_SIGNS = {"locked": ("sign-locked", 0.36), "trapped": ("sign-trapped", 0.36), "secret": ("door-secret", 0.22)}
_THINGS = {
    "chest-closed": "Chest",
    "chest-locked": "Locked chest",
    "chest-trapped": "Trapped chest",
    "chest-open": "Empty chest",
    "spikes": "Hazard",
    "token": "Treasure",
    "dropped": "Item",
    "feature": "Feature",
}

Mark = Label | Stamp


class Lettering(Struct, frozen=True):
    """Marks that hang from the origin."""

    marks: Sequence[Mark]
    height: float

    def placed(self, left: float, top: float, scale: float = 1) -> list[Mark]:
        """Scaled, and then moved."""
        return [
            structs.replace(
                _scaled(mark, scale), x=round(left + mark.x * scale, 2), y=round(top + mark.y * scale, 2)
            )
            for mark in self.marks
        ]


def stacked(*blocks: Lettering, gap: float = 0) -> Lettering:
    marks, top = [], 0.0
    for block in blocks:
        if block.marks:
            marks += block.placed(0, top)
            top += block.height + gap
    return Lettering(marks, max(0, top - gap))


def paragraph(
    text: str, width: float, size: float = TEXT, face: Face = "plain", paint: Paint = "ink"
) -> Lettering:
    lines: list[str] = []
    line_width, space = width, text_width(" ", face, size)
    for word in (piece for whole in _words(text) for piece in _pieces(whole, width, face, size)):
        length = text_width(word, face, size)
        if line_width + space + length > width:
            lines, line_width = [*lines, word], length
        else:
            lines[-1] += f" {word}"
            line_width += space + length
    step = size * _LEADING
    marks = [
        Label(0, (row + 0.5) * step, line, size, paint, face, "start", text_width(line, face, size))
        for row, line in enumerate(lines)
    ]
    return Lettering(marks, len(lines) * step)


def heading(copy: Copy, width: float) -> Lettering:
    return stacked(
        paragraph(copy.title, width, 18, "bold"), paragraph(copy.subtitle, width, 9, paint="quiet")
    )


def credits(copy: Copy, width: float) -> Lettering:
    return paragraph(f"{copy.credits} Map made with Undercroft.", width, 6.5, paint="quiet")


def legend(view: MapView, width: float) -> Lettering:
    """Only the signs that the map has."""
    marks: list[Mark] = []
    left, row = 0.0, 0
    for picture, scale, name in _signs(view):
        name = " ".join(_words(name))
        name_width = text_width(name, "plain", TEXT)
        length = 20 + name_width + GUTTER
        if left and left + length - GUTTER > width:
            left, row = 0, row + 1
        y = row * 17 + 8
        corner = 50 * scale * (picture == "square-unexplored")  # Its origin is not its middle.
        marks += [
            Stamp(picture, left + 8 - corner, y - corner, 0, scale),
            Label(left + 20, y, name, TEXT, "ink", "plain", "start", name_width),
        ]
        left += length
    return Lettering(marks, (row + 1) * 17)


def key(entries: Sequence[KeyEntry], width: float, columns: int) -> Lettering:
    """In columns of much the same height, with no entry split."""
    column_width = (width - GUTTER * (columns - 1)) / columns
    blocks = [_entry(entry, column_width) for entry in entries]
    height = sum(block.height for block in blocks) / columns
    while len(filled := _filled(blocks, height)) > columns:
        height += TEXT
    stacks = [stacked(*column) for column in filled]
    marks = [
        mark for index, each in enumerate(stacks) for mark in each.placed(index * (column_width + GUTTER), 0)
    ]
    return Lettering(marks, max((each.height for each in stacks), default=0))


def _scaled(mark: Mark, scale: float) -> Mark:
    if isinstance(mark, Stamp):
        return structs.replace(mark, scale=round(mark.scale * scale, 3))
    return structs.replace(mark, size=round(mark.size * scale, 2), length=round(mark.length * scale, 2))


def _words(text: str) -> list[str]:
    clipped = text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}..."
    return [printable(word) for word in clipped.split()]


def _pieces(word: str, width: float, face: Face, size: float) -> list[str]:
    """A word is cut only if it is wider than a line."""
    if len(word) < 2 or text_width(word, face, size) <= width:
        return [word]
    middle = len(word) // 2
    return _pieces(word[:middle], width, face, size) + _pieces(word[middle:], width, face, size)


def _entry(entry: KeyEntry, width: float) -> Lettering:
    hang = _HANG if entry.label else 0
    body = stacked(paragraph(entry.name, width - hang, face="bold"), paragraph(entry.text, width - hang))
    number = paragraph(entry.label, width, face="bold", paint="danger")
    return Lettering([*number.marks, *body.placed(hang, 0)], body.height + 3.5)


def _filled(blocks: Sequence[Lettering], height: float) -> list[list[Lettering]]:
    columns: list[list[Lettering]] = []
    used = height
    for block in blocks:
        if not columns or used + block.height > height:
            columns.append([])
            used = 0
        columns[-1].append(block)
        used += block.height
    return columns


def _signs(view: MapView) -> Iterator[tuple[str, float, str]]:
    if ways_in(view):
        yield "way-in", 0.22, "Way in"
    kinds = {"secret" if door.secret else door.state for door in view.doors}
    for kind, name in _DOORS.items():
        if kind in kinds:
            yield *_SIGNS.get(kind, (f"door-{kind}", 0.18 if kind == "onward" else 0.24)), name
    things = {
        token.icon if token.icon in pictures() else "feature": token.name.removesuffix(", searched")
        for token in view.tokens
        if token.kind not in ("hero", "foe")
    }
    for picture, name in sorted(things.items()):
        yield picture, 0.19, _THINGS.get(picture, name[:40])
    for picture, name in sorted({each.kind: each.name for each in view.patches}.items()):
        if picture in pictures():
            yield picture, 0.15, name
    if any(room.state == "unexplored" for room in view.rooms):
        yield "square-unexplored", 0.12, "Unexplored"
