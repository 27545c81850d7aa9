"""What the server asks of a worker process: all that goes in or comes out can be pickled."""

from collections.abc import Mapping, Sequence
from io import BytesIO
from zipfile import ZipFile, ZipInfo

from msgspec import Struct

from undercroft.draw.export.copies import Copy
from undercroft.draw.export.orders import MapForm, new_dungeon, saved_dungeon, write_map
from undercroft.engine.packs import Pack
from undercroft.engine.starting import reloaded


class New(Struct, frozen=True):
    game: str
    seed: int
    options: Mapping[str, str]
    packs: Sequence[Pack]
    for_players: bool

    def copy(self) -> Copy:
        return new_dungeon(self.game, self.seed, self.options, self.packs, self.for_players)


class Saved(Struct, frozen=True):
    text: str
    seat: str | None
    for_players: bool

    def copy(self) -> Copy:
        return saved_dungeon(reloaded(self.text), self.seat, self.for_players)


def described(dungeon: New | Saved) -> str:
    copy = dungeon.copy()
    return f"{copy.title}, {copy.view.width} by {copy.view.height} squares"


def preview(dungeon: New | Saved, form: MapForm) -> bytes:
    """As SVG. For a virtual tabletop it is the picture that the tabletop will show."""
    from undercroft.draw.export.images import as_svg, backdrop_svg

    return (backdrop_svg if form.format.is_for_tabletop else as_svg)(dungeon.copy())


def files(dungeon: New | Saved, form: MapForm, stem: str) -> dict[str, bytes]:
    content, beside = write_map(dungeon.copy(), form, stem)
    return {f"{stem}.{form.format.endings[0]}": content, **beside}


def zipped(contents: Mapping[str, bytes]) -> bytes:
    """With no dates, so that the same maps give the same bytes. Pictures are compressed already."""
    archive = BytesIO()
    with ZipFile(archive, "w") as parcel:
        for name, content in contents.items():
            entry = ZipInfo(name)
            entry.external_attr = 0o644 << 16
            parcel.writestr(entry, content)
    return archive.getvalue()
