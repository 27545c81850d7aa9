"""The save format. A game loads from its snapshot and tape, never by replaying its journal."""

from codecs import BOM_UTF8
from typing import Any, Generic, TypeVar

import msgspec
from msgspec import Struct

from undercroft.engine.errors import BadSave, BadSetup, quoted
from undercroft.engine.journal import Entry
from undercroft.engine.registry import find_rules
from undercroft.engine.rules import Rules
from undercroft.engine.state import S
from undercroft.engine.tape import Mark
from undercroft.engine.text import printable

FORMAT = "undercroft-save"
VERSION = 1
LARGEST_SAVE = 64 * 2**20

T = TypeVar("T")


class Position(Struct, Generic[S], frozen=True):
    """A decision that the game waits at. Nothing changes its snapshot: steps run on copies."""

    snapshot: S
    tape: tuple[Mark, ...]
    moves: int
    spoiled: bool  # The move that led here rolled a die or revealed a secret.
    reopens: bool = False  # In that move a preference answered a question that may be come back to.


class Save(Struct, Generic[S], kw_only=True):
    format: str = FORMAT
    version: int = VERSION
    game: str
    seed: int
    setup: dict[str, Any]
    packs: list[dict[str, Any]]
    preferences: dict[str, str]
    rewound: bool
    position: Position[S]
    past: list[Position[S]]  # For undo, oldest first.
    journal: list[Entry]


class _Header(Struct):
    format: Any = None
    version: Any = None
    game: Any = None


def read_save(text: str | bytes) -> tuple[Rules[Any], Save[Any]]:
    text = as_utf8(text)
    try:
        header = msgspec.json.decode(text, type=_Header)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        if FORMAT.encode() in text:
            raise damaged(error) from None
        header = _Header()
    if header.format != FORMAT:
        raise BadSave("This is no Undercroft save: give a file that `undercroft export` wrote.")
    if type(header.version) is not int or header.version < 1 or not isinstance(header.game, str):
        raise damaged("it names no format version or no game")
    if header.version > VERSION:
        raise BadSave(
            f"This save has format {header.version}, and this release reads up to {VERSION}: "
            "upgrade Undercroft."
        )
    try:
        rules = find_rules(header.game)
    except BadSetup:
        raise BadSave(f"This save is of the game {quoted(header.game)}: install that game first.") from None
    return rules, decode(text, Save[rules.state_type])  # type: ignore[name-defined]


def read_position(rules: Rules[Any], text: bytes) -> Position[Any]:
    return decode(text, Position[rules.state_type])  # type: ignore[name-defined]


def decode(text: str | bytes, wanted: type[T]) -> T:
    try:
        return msgspec.json.decode(text, type=wanted)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise damaged(error) from None


def damaged(cause: object) -> BadSave:
    words = printable(" ".join(str(cause)[:200].split()))
    return BadSave(f"This save is damaged ({words}): use another copy, or export it again.")


def as_utf8(text: str | bytes) -> bytes:
    """Editors and PowerShell add a byte order mark, or write UTF-16."""
    if len(text) > LARGEST_SAVE:
        raise BadSave(f"This is no Undercroft save: it is over {LARGEST_SAVE >> 20} MB.")
    if isinstance(text, bytes) and b"\0" in text[:4]:
        from json import detect_encoding

        try:
            text = text.decode(detect_encoding(text))
        except UnicodeError:
            return b""
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    return data.removeprefix(BOM_UTF8)
