"""What a pack does to a game, and what the game has for a pack to change."""

from collections.abc import Iterator, Sequence
from typing import Any

from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.homebrew.brewer import brewer_of
from undercroft.engine.packs import Pack, load_content, stock_pack, without_header
from undercroft.engine.registry import find_rules
from undercroft.engine.rules import Rules
from undercroft.engine.text import listing

MOST_NAMED = 8
_MARKS = ("marked", "house", "source")


def summary(pack: Pack) -> list[str]:
    """A line for what it adds, and one for what it changes."""
    rules = find_rules(pack["game"])
    if headline := brewer_of(rules).headline(pack):
        return [headline]
    found = list(_entries(without_header(pack), stock_pack(rules.pack_package), ()))
    lines = []
    for verb, is_new in (("Adds", True), ("Changes", False)):
        if names := [".".join(path) for path, new in found if new == is_new]:
            more = [f"{len(names) - MOST_NAMED} more"] * (len(names) > MOST_NAMED)
            lines.append(f"{verb} {listing(names[:MOST_NAMED] + more)}.")
    return lines


def clashes(pack: Pack, others: Sequence[Pack]) -> list[str]:
    """A sentence for each other pack that sets some of the same things."""
    stock = stock_pack(find_rules(pack["game"]).pack_package)

    def paths(each: Pack) -> list[str]:
        return [".".join(path) for path, _ in _entries(without_header(each), stock, ())]

    own = set(paths(pack))
    shared = {other["name"]: [path for path in paths(other) if path in own] for other in others}
    return [
        f"The pack {name} also sets {listing(both[:MOST_NAMED])}. Whichever is later in the alphabet wins."
        for name, both in shared.items()
        if both
    ]


def description(pack: Pack, under: list[Pack]) -> list[str]:
    rules = find_rules(pack["game"])
    return brewer_of(rules).describe(pack, load_content(rules, [*under, pack]))


def stock_part(rules: Rules[Any], path: str = "", only_ours: bool = False) -> Pack:
    """Some of the stock content, as a pack that changes nothing until it is edited."""
    if rules.content_type is None:
        raise BadSetup(f"{rules.title} takes no packs: choose another game.")
    part: Any = stock_pack(rules.pack_package)
    keys = path.lower().split(".") if path else []
    for key in keys:
        if not isinstance(part, dict) or key not in part:
            raise BadSetup(unknown("part", key, part if isinstance(part, dict) else ()))
        part = part[key]
    for key in reversed(keys):
        part = {key: part}
    return {"game": rules.name} | (_ours(part) if only_ours else part)


def _entries(table: Pack, stock: Pack, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], bool]]:
    """Each with whether it is new."""
    for key, value in table.items():
        if key in stock and isinstance(value, dict) and isinstance(stock[key], dict):
            yield from _entries(value, stock[key], (*path, key))
        elif stock.get(key) != value:
            yield (*path, key), key not in stock and (isinstance(value, dict) or "name" not in stock)


def _ours(table: Pack) -> Pack:
    if any(table.get(mark) for mark in _MARKS if not isinstance(table.get(mark), dict) or mark == "marked"):
        return table
    parts = {
        key: value if key == "house" else _ours(value)
        for key, value in table.items()
        if isinstance(value, dict)
    }
    return {key: part for key, part in parts.items() if part}
