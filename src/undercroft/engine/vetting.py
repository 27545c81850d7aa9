"""Takes up a save that came from outside, refusing one that could not be played."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Raw, Struct, structs

from undercroft.engine.errors import BadSave, UndercroftError, quoted
from undercroft.engine.game import UNDO_DEPTH_IN_TEXT, Game
from undercroft.engine.options import read_seed
from undercroft.engine.packs import load_content
from undercroft.engine.rules import Rules
from undercroft.engine.saves import Save, as_utf8, damaged, read_save
from undercroft.engine.tape import Reseed

# These two bound the memory that reading takes. A played game of 64 MB has 1.7 and 4.1 million at most.
MOST_BRACKETS = 2_500_000
MOST_COMMAS = 6_000_000
MOST_DIGITS = 15  # A clock's reading has 13.
LONGEST_TEXT = 100_000
LONGEST_LIST = 10_000
DEEPEST = 24
MOST_VALUES = 200_000  # In one position, one entry of the journal, or the set-up.

_MOST_MARKS_IN_A_PART = 10 * MOST_VALUES
_TOO_LARGE = 10**MOST_DIGITS


class _Excess(Exception):
    def __init__(self, what: str) -> None:
        self.what = what
        self.path: list[object] = []


class _Unread(Struct):
    setup: Raw = Raw()
    packs: Raw = Raw()
    position: Raw = Raw()
    past: list[Raw] = []
    journal: list[Raw] = []


def vetted(text: str | bytes) -> Game:
    data = as_utf8(text)
    if data.count(b"[") + data.count(b"{") > MOST_BRACKETS or data.count(b",") > MOST_COMMAS:
        raise BadSave("This is no Undercroft save: it holds millions more values than a game could.")
    _refuse_a_vast_part(data)
    rules, save = read_save(data)
    del data, save.past[:-UNDO_DEPTH_IN_TEXT]
    try:
        for fault in _faults(rules, save):
            raise UndercroftError(fault)
        game = Game(rules, save)
        _show_each_position(game.copy())
    except UndercroftError as error:
        raise damaged(str(error).rstrip(".")) from None
    except Exception as error:  # The rules trust their state, so one that is impossible can raise anything.
        raise damaged(f"the rules cannot play on from it: {error!r}") from error
    return game


def _refuse_a_vast_part(data: bytes) -> None:
    """Before it is read, which would take many times its size. Texts may hold a few of these marks too."""
    try:
        save = msgspec.json.decode(data, type=_Unread)
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        return  # Reading it says why.
    for part in (save.setup, save.packs, save.position, *save.past, *save.journal):
        if len(part) > _MOST_MARKS_IN_A_PART and sum(map(bytes(part).count, b"[{,")) > _MOST_MARKS_IN_A_PART:
            raise damaged(f"one part of it holds over {MOST_VALUES:,} values")


def _faults(rules: Rules[Any], save: Save[Any]) -> Iterator[str]:
    """Only the first is taken, so each check can lean on those before it."""
    positions = [*save.past, save.position]
    if not _count_up([each.moves for each in positions], 0):
        yield "its moves are out of order"
    if not _count_up([each.number for each in save.journal], 1):
        yield "its journal is out of order"
    if any(each.snapshot.outcome is not None for each in save.past):
        yield "it goes on after its end"
    read_seed(save.seed)
    yield from _size_faults(save)
    msgspec.convert(save.setup, rules.setup_type)
    content = load_content(rules, save.packs)
    for position in positions:
        dice = position.snapshot.dice
        if not all(-(2**63) <= each < 2**64 for each in (dice.seed, *dice.streams.values())):
            yield "its dice are impossible"
        position.snapshot.bind(content)
        yield from rules.faults(position.snapshot)
    yield from rules.import_faults([each.snapshot for each in positions], save.journal)


def _count_up(numbers: list[int], least: int) -> bool:
    first = numbers[0] if numbers else -1
    return least <= first < 2**31 - len(numbers) and numbers == list(range(first, first + len(numbers)))


def _size_faults(save: Save[Any]) -> Iterator[str]:
    for name, part in _parts(save):
        try:
            if _values_in(msgspec.to_builtins(part), DEEPEST) > MOST_VALUES:
                yield f"{name} holds over {MOST_VALUES:,} values"
        except _Excess as excess:
            place = ".".join(map(str, reversed(excess.path)))
            yield f"{name} has {excess.what}, at {quoted(place)}"


def _parts(save: Save[Any]) -> Iterator[tuple[str, object]]:
    """Seeds and dice are left out, as they take 64 bits. Packs have limits of their own."""
    yield "its set-up", save.setup
    for position in (*save.past, save.position):
        fields = structs.asdict(position.snapshot) | {"dice": list(position.snapshot.dice.streams)}
        tape = [mark.seat if isinstance(mark, Reseed) else mark for mark in position.tape]
        yield f"the position after move {position.moves}", fields | {"tape": tape}
    for entry in save.journal:
        yield f"entry {entry.number} of its journal", entry


def _values_in(plain: Any, depth: int) -> int:
    """How many there are in a list or a table, or _Excess."""
    if not depth:
        raise _Excess(f"over {DEEPEST} levels of nesting")
    if (count := len(plain)) > LONGEST_LIST:
        raise _Excess(f"a list of over {LONGEST_LIST:,}")
    key: object = ""
    try:
        for key, value in plain.items() if type(plain) is dict else enumerate(plain):
            kind = type(value)
            if (kind is str and len(value) > LONGEST_TEXT) or (type(key) is str and len(key) > LONGEST_TEXT):
                raise _Excess(f"a text of over {LONGEST_TEXT:,} characters")
            if (kind is int or kind is float) and not -_TOO_LARGE < value < _TOO_LARGE:
                raise _Excess(f"a number of over {MOST_DIGITS} digits")
            if kind is dict or kind is list or kind is tuple:
                count += _values_in(value, depth - 1)
    except _Excess as excess:
        excess.path.append(key)
        raise
    return count


def _show_each_position(game: Game) -> None:
    """Replays each one's tape, and works out all that a front end would first ask for."""
    while True:
        seats = game.seats
        for seat in seats:
            game.view(seat)
        shown = game.summary and all(each.caption and each.seat in seats for each in game.choices)
        if not shown or not (game.over or game.choices):
            raise UndercroftError("nobody has a choice to make")
        if not game.can_undo:
            return
        game.undo()
