"""Reads dice notation. It is bounded in every way, and where tools disagree on a form it says so."""

import re
import unicodedata
from collections.abc import Mapping

from undercroft.engine.errors import IllegalChoice, quoted, unknown
from undercroft.roleplay.notation.expression import Constant, Expression, Pool

LONGEST, MOST_DICE, MOST_SIDES, LARGEST_NUMBER = 200, 100, 1000, 1_000_000
_TERM = re.compile(
    r"""\s*(?P<signs>(?:[+-]\s*){0,2})(?:
        (?P<number>\d*)\s*d\s*(?P<sides>\d+|%)
        (?:\s*(?P<keep>k[hl]?|d[hl])\s*(?P<kept>\d*))?
        (?:\s*(?:cs\s*(?P<comparison>[<>]=?|=)?|(?P<maiden>t))\s*(?P<target>\d+))?
        |(?P<constant>\d+)|@?(?P<name>[a-z]+)
    )\s*""",
    re.VERBOSE | re.ASCII,
)
_CLASHES = {
    r"[<>=]": (
        "Tools disagree on a bare comparison: Roll20 counts the dice, with > meaning 'or equal', and others "
        "compare the sum. To count successes, write 3d6cs>=5 or 3d6 t5."
    ),
    r"!": "Tools disagree on !: in Roll20 dice explode, and in Dice Maiden a comment starts. Leave it out.",
    r"e\d": "Tools disagree on e: in some dice explode, and others count successes. To count, write cs>=.",
    r"d\d": "Tools disagree on a second d. To drop dice, write dl for the lowest or dh for the highest.",
    r"[()*/x]": "Dice and numbers can only be added and subtracted, with no brackets.",
}


class BadDice(IllegalChoice):
    """Notation that cannot be read, or that is over a limit."""


def parse(text: str, stats: Mapping[str, int] | None = None) -> Expression:
    """`stats` are the names that may be added, such as STR."""
    if len(text) > LONGEST:
        raise BadDice(f"Dice take at most {LONGEST} characters, and that has {len(text)}.")
    plain = (
        unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-").lower()
    )
    known = {name.lower(): value for name, value in (stats or {}).items()}
    terms: list[Pool | Constant] = []
    notes, at = [], 0
    while at < len(plain) or not terms:
        found = _TERM.match(plain, at)
        if not found or (terms and not found["signs"]):
            raise _unreadable(text, plain[at:].strip())
        terms.append(_term(found, known))
        if found["comparison"] in (">", "<"):
            notes.append(
                f"{found['comparison']} is strict here, as in Foundry; Roll20 would count "
                f"{found['target']} too"
            )
        at = found.end()
    expression = Expression(tuple(terms), tuple(notes))
    _check(expression)
    return expression


def _unreadable(text: str, rest: str) -> BadDice:
    hint = next(
        (words for start, words in _CLASHES.items() if re.match(start, rest)),
        "Write dice as 2d6+1, 4d6kh3, d% or 3d6cs>=5.",
    )
    return BadDice(
        f"Cannot read {quoted(text)}{f' at {quoted(rest)}' * (rest != text.strip().lower())}. {hint}"
    )


def _term(found: re.Match[str], stats: Mapping[str, int]) -> Pool | Constant:
    sign = (-1) ** found["signs"].count("-")
    if found["constant"]:
        if int(found["constant"]) > LARGEST_NUMBER:
            raise BadDice(f"A number in a roll is at most {LARGEST_NUMBER:,}.")
        return Constant(sign * int(found["constant"]))
    if name := found["name"]:
        if name not in stats:
            hint = "" if stats else " Write its number, or roll as a character who has it."
            raise BadDice(unknown("stat", name.upper(), [each.upper() for each in stats]) + hint)
        return Constant(sign * stats[name], name.upper())
    number, sides = int(found["number"] or 1), 100 if found["sides"] == "%" else int(found["sides"])
    if not 1 <= number <= MOST_DICE:
        raise BadDice(f"A roll has 1 to {MOST_DICE} dice, not {quoted(number)}.")
    if not 1 <= sides <= MOST_SIDES:
        raise BadDice(f"A die has 1 to {MOST_SIDES:,} sides, not {quoted(sides)}.")
    keep, amount = found["keep"] or "", int(found["kept"] or 1)
    kept = number - amount if keep.startswith("d") else amount if keep else number
    if not 1 <= kept <= number:
        raise BadDice(f"Of {number} dice, 1 to {number} must be kept.")
    return Pool(sign, number, sides, kept, keep not in ("kl", "dh"), _hits(found, sides))


def _hits(found: re.Match[str], sides: int) -> range | None:
    if not found["target"]:
        return None
    target = int(found["target"])
    spans = {
        ">=": (target, sides),
        ">": (target + 1, sides),
        "<=": (1, target),
        "<": (1, target - 1),
        "=": (target, target),
    }
    least, most = spans[">=" if found["maiden"] else found["comparison"] or "="]
    hits = range(max(1, least), min(sides, most) + 1)
    if not hits:
        raise BadDice(f"No face of a d{sides} could succeed there: check the target of {quoted(target)}.")
    return hits


def _check(expression: Expression) -> None:
    if (dice := sum(pool.number for pool in expression.pools)) > MOST_DICE:
        raise BadDice(f"A roll has at most {MOST_DICE} dice, and that has {dice}.")
    if not dice:
        raise BadDice("There are no dice in that: write it as 2d6+1.")
    counted = [isinstance(term, Pool) and term.hits is not None for term in expression.terms]
    if any(counted) and not all(counted):
        raise BadDice(
            "Tools disagree on adding to a count of successes: some add to each die, and some to the count. "
            "Change the number of dice or the target instead."
        )
