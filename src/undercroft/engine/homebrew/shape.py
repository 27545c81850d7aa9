"""Checks a pack against the content's type. msgspec would stop at the first fault, and name no entry."""

import re
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from msgspec import inspect as types

from undercroft.engine.errors import nearest, quoted, unknown
from undercroft.engine.homebrew import die_tables
from undercroft.engine.homebrew.problems import Path, Problem, problem_at
from undercroft.engine.packs import MOST_CHARACTERS, MOST_VALUES, TOO_MUCH, Pack
from undercroft.engine.text import count, listing, printable, slug

MOST_PROBLEMS = 50
LARGEST_NUMBER = 100_000
LONGEST_TEXT = 8000
MOST_ROWS = 1000

_KEY = re.compile(r"\w[\w-]{0,79}")
_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}
_LISTS = (types.VarTupleType, types.ListType)


class _Misfit(Exception):
    """The value is not of its type."""


class _Enough(Exception):
    pass


def fitted(pack: Pack, content_type: type, under: Pack) -> tuple[Pack, list[Problem]]:
    """The pack as it is understood, and its problems. What it lies over need not be given again."""
    walk = _Walk()
    try:
        return walk.fit(pack, _type_of(content_type), (), under), walk.problems
    except _Enough:
        return {}, walk.problems


@cache
def _type_of(content_type: type) -> types.Type:
    return types.type_info(content_type)


class _Walk:
    def __init__(self) -> None:
        self.problems: list[Problem] = []
        self.values = self.characters = 0

    def fit(self, value: Any, kind: types.Type, path: Path, under: Any = None) -> Any:
        self._count(value)
        try:
            return self._as(value, kind, path, under)
        except _Misfit:
            given = (
                "a table"
                if isinstance(value, dict)
                else "a list"
                if isinstance(value, list)
                else quoted(value)
            )
            self._note(path, f"It takes {_described(kind)}, not {given}.{_guess(value, kind)}")
            return value

    def _count(self, value: Any) -> None:
        """A die table's row unfolds into as many as 100. Keys and those rows come by twice."""
        self.values += 1
        self.characters += len(value) if isinstance(value, str) else 0
        if self.values > 2 * MOST_VALUES or self.characters > 2 * MOST_CHARACTERS:
            self.problems.append(Problem("", "", TOO_MUCH))
            raise _Enough

    def _note(self, path: Path, words: str) -> None:
        self.problems.append(problem_at(path, words))
        if len(self.problems) >= MOST_PROBLEMS:
            raise _Enough

    def _as(self, value: Any, kind: types.Type, path: Path, under: Any) -> Any:
        if isinstance(kind, types.Metadata):
            return self._as(value, kind.type, path, under)
        if isinstance(kind, types.UnionType):
            for each in kind.types:
                try:
                    return self._as(value, each, path, under)
                except _Misfit:
                    continue
        elif isinstance(kind, types.StructType) and isinstance(value, dict):
            return self._struct(value, kind, path, under)
        elif isinstance(kind, types.DictType) and isinstance(value, dict):
            return self._dict(value, kind, path, under or {})
        elif isinstance(kind, types.TupleType) and isinstance(value, list):
            if len(value) == len(kind.item_types):
                return [self.fit(value[at], each, (*path, at)) for at, each in enumerate(kind.item_types)]
            self._note(path, f"It needs {len(kind.item_types)} values, and has {len(value)}.")
            return value
        elif isinstance(kind, _LISTS) and isinstance(value, list | dict):
            return (
                self._list(value, kind, path)
                if isinstance(value, list)
                else self._die_table(value, kind, path, under)
            )
        return _plain(value, kind)

    def _struct(
        self, table: dict[str, Any], kind: types.StructType, path: Path, under: Any
    ) -> dict[str, Any]:
        fields, fit = {field.encode_name: field for field in kind.fields}, {}
        meant = set()
        for key, value in table.items():
            if (name := slug(key).replace("-", "_")) not in fields:
                meant.add(nearest(key, fields))
                self._note((*path, key), unknown("field" if path else "section", key, fields))
            elif name == "name" and fields[name].required and not str(value).strip():
                meant.add(name)
                self._note((*path, key), "It is empty: give the entry a name.")
            elif name in fit:
                self._note((*path, key), "It is given twice: leave one out.")
            else:
                fit[name] = self.fit(value, fields[name].type, (*path, name), (under or {}).get(name))
        lacking = [name for name, field in fields.items() if field.required and name not in {*fit, *meant}]
        if lacking and under is None:
            self._note(
                (*path, listing(lacking)),
                f"A new entry needs {'these: add them' if lacking[1:] else 'this: add it'}.",
            )
        return fit

    def _dict(self, table: dict[str, Any], kind: types.DictType, path: Path, under: Mapping[str, Any]) -> Any:
        fit, has_entries = {}, isinstance(_bare(kind.value_type), types.StructType)
        for given, value in table.items():
            key = given if given in under or slug(given) not in under else slug(given)
            key = self.fit(key, kind.key_type, (*path, given))
            if key in fit:
                self._note((*path, given), "It is given twice: leave one out.")
            elif has_entries and key not in under and not (_KEY.fullmatch(key) and key == key.lower()):
                self._note(
                    (*path, given, ""),
                    f"A key is small letters, digits and hyphens: call it {key_for(given)!r}.",
                )
            elif has_entries and key not in under and (close := _probably_misspelt(key, value, kind, under)):
                self._note(
                    (*path, key, ""),
                    f"There is no {key!r} to change, and this is too little "
                    f"for a new one. Did you mean {close!r}?",
                )
            else:
                fit[key] = self.fit(value, kind.value_type, (*path, key), under.get(key))
        return fit

    def _list(self, rows: list[Any], kind: types.CollectionType, path: Path) -> list[Any]:
        least, most = kind.min_length or 0, kind.max_length or MOST_ROWS
        if least <= len(rows) <= most:
            return [self.fit(row, kind.item_type, (*path, at)) for at, row in enumerate(rows)]
        wanted = f"{least}, one for each face of a d{least}" if least == most else f"{least} to {most}"
        self._note(path, f"It has {count(len(rows), 'row')}, and needs {wanted}.")
        return rows

    def _die_table(self, rows: dict[str, Any], kind: types.CollectionType, path: Path, under: Any) -> Any:
        """It is for the same die as the table that it replaces."""
        if not any(map(die_tables.faces_of, rows)):
            raise _Misfit
        faults = die_tables.faults(rows, die_tables.sides_of(kind.min_length, kind.max_length, under))
        for fault in faults[:5]:
            self._note(path, fault)
        if faults:
            return rows
        before = len(self.problems)
        fit = {key: self.fit(row, kind.item_type, (*path, key)) for key, row in rows.items()}
        return (
            rows
            if self.problems[before:]
            else self._list([fit[key] for key in die_tables.row_keys(rows)], kind, path)
        )


def key_for(name: str) -> str:
    """A name as the key of an entry."""
    return "-".join(re.findall(r"[^\W_]+", name.lower()))[:40].rstrip("-")


def _probably_misspelt(key: str, value: Any, kind: types.DictType, known: Collection[str]) -> str:
    entry = _bare(kind.value_type)
    assert isinstance(entry, types.StructType)
    needed = [field.encode_name for field in entry.fields if field.required]
    is_a_change = isinstance(value, dict) and 2 * sum(name in map(str.lower, value) for name in needed) < len(
        needed
    )
    return nearest(key, known) if is_a_change else ""


def _bare(kind: types.Type) -> types.Type:
    return kind.type if isinstance(kind, types.Metadata) else kind


def _plain(value: Any, kind: types.Type) -> Any:
    """A number or a switch may be in quotes, and a word from a fixed list in any letter case."""
    word = slug(value) if isinstance(value, str) else None
    if isinstance(kind, types.BoolType) and (isinstance(value, bool) or word in _SWITCHES):
        return _SWITCHES[word] if word else value
    if isinstance(kind, types.LiteralType):
        for each in kind.values:
            if (type(each), each) == (type(value), value) or slug(str(each)) == word:
                return each
    if isinstance(kind, types.IntType | types.FloatType):
        number = int(word) if word and _WHOLE.fullmatch(word) else value
        least, most = _bounds(kind)
        is_sound = type(number) in (int, float) and least <= number <= most
        if is_sound and isinstance(kind, types.FloatType):
            return number
        if is_sound and number == int(number):
            return int(number)
    is_text = isinstance(value, str) and printable(value) == value
    if (
        isinstance(kind, types.StrType)
        and is_text
        and (kind.min_length or 0) <= len(value) <= (kind.max_length or LONGEST_TEXT)
    ):
        return value
    raise _Misfit


def _bounds(kind: types.IntType | types.FloatType) -> tuple[float, float]:
    return -LARGEST_NUMBER if kind.ge is None else kind.ge, LARGEST_NUMBER if kind.le is None else kind.le


def _described(kind: types.Type) -> str:
    kind = _bare(kind)
    if isinstance(kind, types.UnionType):
        return " or ".join(_described(each) for each in kind.types if not isinstance(each, types.NoneType))
    if isinstance(kind, types.LiteralType):
        return listing([f'"{each}"' if isinstance(each, str) else str(each) for each in kind.values], "or")
    if isinstance(kind, types.IntType | types.FloatType):
        least, most = _bounds(kind)
        return f"a {'whole ' * isinstance(kind, types.IntType)}number from {least:,} to {most:,}"
    if isinstance(kind, types.StrType):
        return (
            f"plain text in quotes, of {kind.min_length or 0} to {kind.max_length or LONGEST_TEXT} characters"
        )
    if isinstance(kind, types.BoolType):
        return "true or false"
    return (
        "a table of fields"
        if isinstance(kind, types.StructType | types.DictType)
        else "a list in square brackets"
    )


def _guess(value: Any, kind: types.Type) -> str:
    kinds = kind.types if isinstance(kind, types.UnionType) else (kind,)
    words = [str(word) for each in kinds if isinstance(each, types.LiteralType) for word in each.values]
    close = nearest(value, words) if isinstance(value, str) else ""
    return f" Did you mean {close!r}?" if close else ""
