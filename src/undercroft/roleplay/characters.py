"""A character as one file: how any game writes one, and reads one that may have been tampered with."""

import re
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import Any, NoReturn, TypeVar

import msgspec
from msgspec import Struct

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import BadSetup, IllegalChoice
from undercroft.engine.text import printable
from undercroft.roleplay.commands import Command

T = TypeVar("T")
F = TypeVar("F", bound="Header")

LONGEST_FILE = 60_000
_LONGEST_LIST = 100
_FENCED = re.compile(r"```\w*\n(.*)\n```", re.DOTALL)  # As it is copied from a chat or a forum.


class Header(Struct):
    kind: str
    format: int


class FileForm(Struct, frozen=True):
    """A game's kind of file, and its bounds. Only the keys in `prose` may hold long text."""

    kind: str
    format: int
    title: str
    prose: Collection[str]
    longest_text: int
    longest_line: int
    largest_number: int


def as_text(file: Header) -> str:
    return msgspec.json.format(msgspec.json.encode(file), indent=1).decode() + "\n"


def last_of(characters: Sequence[T]) -> T:
    """Of those that a seat has had."""
    if not characters:
        raise BadSetup("That seat has no character: name a player's seat, such as player-1.")
    return characters[-1]


def import_command(section: str, bring: Callable[..., object]) -> Command:
    pasted = Field("character", "The exported file's text", "text", least=1, most=LONGEST_FILE)
    shown = Caption("Import a character", "It makes a copy", slot=Slot(section, "upload", 9))
    return Command("import", shown, bring, (pasted,))


def refuse(fault: str) -> NoReturn:
    raise IllegalChoice(f"That character cannot be imported: {' '.join(printable(fault).split())[:200]}.")


def read_file(text: str, form: FileForm, shape: type[F]) -> F:
    text = fenced[1] if (fenced := _FENCED.fullmatch(text)) else text
    stranger = f"it is not a {form.title} character. Paste the whole of the exported file"
    try:
        header = msgspec.json.decode(text, type=Header)
    except (msgspec.DecodeError, RecursionError) as error:
        refuse(f"{stranger} ({error})")
    if header.kind != form.kind:
        refuse(stranger)
    if header.format != form.format:
        refuse(f"it is in format {header.format}, and this release reads format {form.format}")
    try:
        file = msgspec.json.decode(text, type=shape)
    except msgspec.DecodeError as error:
        refuse(str(error))
    for fault in _excesses(form, msgspec.to_builtins(file)):
        refuse(fault)
    return file


def _excesses(form: FileForm, value: Any, key: str = "") -> Iterator[str]:
    """Bounds on everything in the file, however deep."""
    if isinstance(value, dict):
        for name, each in value.items():
            yield from _excesses(form, each, name)
    elif isinstance(value, list | tuple):
        yield from [f"it has too many {key}"] * (len(value) > _LONGEST_LIST)
        for each in value:
            yield from _excesses(form, each, key)
    elif isinstance(value, str):
        prose = key in form.prose
        if printable(value) != value or ("\n" in value and not prose):
            yield f"its {key} holds a control character"
        if len(value) > (form.longest_text if prose else form.longest_line):
            yield f"its {key} is too long"
        if key == "name" and not value.strip():
            yield "a name is empty"
    elif isinstance(value, int) and abs(value) > form.largest_number:
        yield f"its {key} is too large"
