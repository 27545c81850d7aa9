"""Reading a bomb's serial number."""

import re
import unicodedata

from msgspec import Struct

from undercroft.engine.errors import BadSetup, quoted
from undercroft.engine.text import printable

LONGEST = 40
LETTERS = "ABCDEFGHIJKLMNPQRSTUVWXZ"
DIGITS = "0123456789"
SHAPE = (LETTERS + DIGITS, LETTERS + DIGITS, DIGITS, LETTERS, LETTERS, DIGITS)
_USUAL = re.compile("".join(f"[{allowed}]" for allowed in SHAPE))


class Serial(Struct, frozen=True):
    text: str
    first_digit: int
    warning: str = ""


def read_serial(given: object) -> Serial:
    """Any text with a digit will do, since modded bombs vary. One of an unusual shape gets a warning."""
    text = printable("".join(unicodedata.normalize("NFKC", str(given)).split()).upper())
    if len(text) > LONGEST:
        raise BadSetup(f"That serial is over {LONGEST} characters long: a usual one has six, as E76UB3 does.")
    digit = re.search("[0-9]", text)
    if digit is None:
        hint = "An O may be a zero." if "O" in text else "A usual one looks like E76UB3."
        raise BadSetup(f"The serial {quoted(str(given))} has no digit, and stage 1 needs one. {hint}")
    return Serial(text, int(digit[0]), "" if _USUAL.fullmatch(text) else _warning(text, digit))


def _warning(text: str, digit: re.Match[str]) -> str:
    if "O" in text[: digit.start()] and digit[0] != "0":
        return f"A serial never has the letter O. If the O in {text} is a zero, every answer changes."
    return (
        f"{text} is not of the usual shape (two letters or digits, a digit, two letters, a digit; "
        "no O or Y). "
        f"Its first digit is taken to be {digit[0]}."
    )
