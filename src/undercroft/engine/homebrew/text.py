"""A file's bytes as text, and text as TOML."""

import re
import tomllib
import unicodedata
from json import detect_encoding

from undercroft.engine.homebrew.problems import refused
from undercroft.engine.packs import DEEPEST, TOO_DEEP, Pack, excess

LARGEST_PACK = 5 * 2**20
MOST_PARTS = 50_000

# The parser takes quadratic time over a key of very many parts.
_ENDLESS_KEY = re.compile(
    rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]++|\\.)*+"|'[^'\n]*+')[ \t]*+){{{DEEPEST}}}"""
)
# So does normalising, over a run of accents. This is whatever could be one: no letter, space or box rule.
_MARK = r"(?:[^\w\s\x00-\x7f\u2100-\u2bff]|[\uff9e\uff9f])"
_ENDLESS_ACCENTS = re.compile(rf"{_MARK}(?<!{_MARK}{_MARK}){_MARK}{{200}}")
# And it takes 100 bytes of memory for each digit of a number.
_ENDLESS_NUMBER = re.compile(r"(?<![0-9a-fA-F_])[0-9a-fA-F_]{10001}")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)  # What is copied from a forum comes in one.
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def decoded(data: bytes, file: str) -> str:
    """As editors and spreadsheets really save text."""
    if len(data) > LARGEST_PACK:
        raise refused(file, f"It is over the limit of {LARGEST_PACK >> 20} MB for a pack: split it up.")
    if data.startswith(_WORKBOOKS):
        raise refused(file, "It is a workbook or an archive, and not text: save the sheet as CSV.")
    try:
        text = data.decode(detect_encoding(data))
    except UnicodeError:
        text = data.decode("cp1252", "replace")
    if "\0" in text or "\ufffd" in text:
        raise refused(file, "Some of it is not readable text: save it again as UTF-8.")
    if max(text.count(mark) for mark in "\n\r,=.") > MOST_PARTS:
        raise refused(file, f"It has over {MOST_PARTS:,} lines or values, the limit for a pack: split it up.")
    if not text.isascii() and _ENDLESS_ACCENTS.search(text):
        raise refused(file, "It has over 200 accents or symbols in a row: take them out.")
    text = unicodedata.normalize("NFC", text).replace("\ufeff", "").replace("\u00a0", " ").rstrip("\x1a")
    return _FENCE.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))


def parsed(text: str, file: str) -> Pack:
    if _ENDLESS_KEY.search(text):
        raise refused(file, TOO_DEEP)
    if _ENDLESS_NUMBER.search(text):
        raise refused(file, "A number or a word in it has over 10,000 characters: shorten it.")
    try:
        pack = tomllib.loads(text)
    except RecursionError:
        raise refused(file, TOO_DEEP) from None
    except ValueError as error:
        raise refused(
            file, f"It is not valid TOML: {str(error)[:200]}. {_likely_fix(text, str(error))}"
        ) from None
    if words := excess([pack]):
        raise refused(file, words)
    return pack


def as_toml(pack: Pack) -> str:
    import tomli_w

    return tomli_w.dumps(pack, indent=2)


def _likely_fix(text: str, error: str) -> str:
    place = re.search(r"line (\d+)", error)
    line = text.split("\n")[int(place[1]) - 1].strip() if place else ""
    shown = f"The line is `{line[:60]}`. " * bool(line)
    if re.search("[\u2018\u2019\u201c\u201d]", line):
        return f'{shown}Use straight quotes, as in name = "Imp".'
    if "twice" in error or "overwrite" in error:
        return f"{shown}Give each table and field only once."
    return f'{shown}Write a field as hp = 4 or name = "Imp", under a heading such as [monsters.imp].'
