"""Specials in a few words each, as in `poison 3 D1; horde 2`."""

import re
from collections.abc import Callable
from typing import Any

from undercroft.engine.errors import quoted, unknown
from undercroft.games.pocket.brewing.cells import BadCell, plain
from undercroft.games.pocket.content import Content, MonsterKind

EXAMPLES = {
    "ranged": "ranged 3-4 R3 D6 boulder",
    "poison": "poison 3 D1",
    "stun": "stun 4",
    "summon": "summon 3-4 imp",
    "opening-summon": "opening-summon imp",
    "split": "split 4",
    "chill": "chill",
    "drain": "drain 1",
    "regenerate": "regenerate",
    "horde": "horde 2",
    "stacks": "stacks",
    "unholy": "unholy",
}
_FLAGS = ("stacks", "unholy")
_ON = r"(?:on )?(?P<low>[1-6])(?: ?- ?(?P<high>[1-6]))?"
_PATTERNS = {
    "ranged": rf"{_ON},? r ?(?P<range>[1-9]\d?),? d ?(?P<damage>\d{{1,3}})(?: (?P<name>[^\d,]{{1,40}}))?",
    "poison": rf"{_ON},? d ?(?P<damage>\d{{1,3}})",
    "stun": _ON,
    "split": _ON,
    "summon": rf"{_ON} (?P<monsters>.+)",
    "opening-summon": "(?P<monsters>.+)",
    "drain": r"\+?(?P<amount>[1-9]\d?)",
    "horde": r"\+?(?P<amount>[1-9])",
}


def read_specials(cell: str, monster_key: Callable[[str], str]) -> dict[str, Any]:
    """As a monster's fields. `monster_key` finds one that is summoned, or raises BadCell."""
    fields: dict[str, Any] = {}
    for part in filter(None, (each.strip(" .") for each in plain(cell).split(";"))):
        kind, _, rest = part.partition(" ")
        if part in ("-", "none"):
            continue
        if kind not in EXAMPLES and len(part.split()) > 5:
            short = ", ".join(f"`{example}`" for example in EXAMPLES.values())
            raise BadCell(f"A special cannot be read from a sentence: write it short, as in {short}.")
        if kind not in EXAMPLES:
            raise BadCell(f"{unknown('special', kind, EXAMPLES)} Write it as in `{EXAMPLES['ranged']}`.")
        found = re.fullmatch(_PATTERNS.get(kind, ""), rest)
        if not found or _is_amiss(found.groupdict()):
            raise BadCell(f"Write it as in `{EXAMPLES[kind]}`, not {quoted(part)}. Put ; between specials.")
        if kind in _FLAGS:
            fields[kind] = True
        else:
            fields.setdefault("specials", []).append({"kind": kind} | _fields(found.groupdict(), monster_key))
    return fields


def written(content: Content, kind: MonsterKind) -> str:
    """What `read_specials` would read as this monster's."""
    parts = []
    for rule in kind.specials:
        low, high = rule.on
        on = "" if not low else str(low) if low == high else f"{low}-{high}"
        numbers = [
            f"R{rule.range}" * bool(rule.range),
            f"D{rule.damage}" * (rule.kind in ("ranged", "poison")),
        ]
        summoned = "/".join(content.monsters[key].name for key in rule.monsters)
        parts.append(
            " ".join(filter(None, (rule.kind, on, *numbers, str(rule.amount or ""), rule.name, summoned)))
        )
    return "; ".join([*parts, *(flag for flag in _FLAGS if getattr(kind, flag))])


def _is_amiss(found: dict[str, Any]) -> bool:
    """Its faces run backwards, or a missile's name has swallowed the next special."""
    backwards = bool(found.get("high")) and found["high"] < found["low"]
    return backwards or not set((found.get("name") or "").split()).isdisjoint(
        EXAMPLES.keys() - {"poison", "unholy"}
    )


def _fields(found: dict[str, Any], monster_key: Callable[[str], str]) -> dict[str, Any]:
    fields: dict[str, Any] = {
        name: int(found[name]) for name in ("range", "damage", "amount") if name in found
    }
    if "low" in found:
        fields["on"] = [int(found["low"]), int(found["high"] or found["low"])]
    if "name" in found:
        fields["name"] = found["name"] or "a missile"
    if "monsters" in found:
        fields["monsters"] = [monster_key(name) for name in re.split(r"[,/]", found["monsters"])]
    return fields
