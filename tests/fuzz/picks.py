"""Decisions read from bytes, so that Hypothesis and atheris can drive the same generators."""

from collections.abc import Sequence

ODD_TEXTS = (
    *("", " ", "0", "1", "2", "7", "-1", "99", "1000", "100001", "1.5", "1e3", "nan", "--1", "+1", " 3 "),
    *(str(2**31), str(2**63), "9" * 18, "-" + "9" * 18, "9" * 400, "\N{SUPERSCRIPT TWO}", "\u0663"),
    *("yes", "no", "null", "a,b", ",", "a=b", "a:b", "a@b", "a\nb", "\r\n", "\t", "\0", "\x1b[2J", "\u202e"),
    *(
        "..",
        "../a",
        "a/b",
        "\\",
        "%",
        "%s",
        "{}",
        "{name}",
        "{{ 7 * 7 }}",
        "<b>",
        '"',
        "'",
        "&",
        "#",
        "[[d6]]",
    ),
    *("\N{LATIN SMALL LETTER SHARP S}", "\u0130", "\N{DRAGON}", "\u7adc", "x" * 41, "x " * 150, "x" * 1100),
)


class Picks:
    """Once the bytes run out, every decision is the first."""

    def __init__(self, data: bytes):
        self._data, self._at = data, 0

    def take(self, size):
        self._at += size
        return self._data[self._at - size : self._at]

    def below(self, number):
        return int.from_bytes(self.take(1 if number <= 128 else 2), "little") % number

    def one_in(self, number):
        return self.below(number) == number - 1

    def of(self, items):
        items = items if isinstance(items, Sequence) else list(items)
        return items[self.below(len(items))]

    def text(self, likely=(), odds=3):
        """One of the likely ones; or, one time in `odds`, something strange."""
        if likely and not self.one_in(odds):
            return str(self.of(likely))
        if self.one_in(6):
            return self.take(self.below(16)).decode("utf-8", "replace")
        return self.of(ODD_TEXTS)

    def value(self, like, words=()):
        """Something to put in the place of a value in a pack or a JSON file: mostly of the same type."""
        if self.one_in(8):
            return self.of((0, -1, 2.5, True, "", "x", [], [[]], [0], ["x"], {}, {"x": {}}, {"1-6": "x"}))
        if isinstance(like, bool):
            return not like
        if isinstance(like, int | float):
            return self.of(
                (0, 1, -1, 2, 3, like + 1, like * 2, 6, 12, 20, 30, 60, 99, 999, -999, 100_000, 2**63)
            )
        if isinstance(like, list):
            return self.of(([], like[:1], like[1:], like[::-1], like[-1:] * len(like), like * 2, like * 30))
        if isinstance(like, dict):
            gone = self.of(like) if like else None
            return {key: each for key, each in like.items() if key != gone}
        return self.text(words)


def places(value, path=()):
    """The path of everything within nested tables and lists, with what is there."""
    if isinstance(value, dict | list):
        for key, each in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, key), each
            yield from places(each, (*path, key))


def replaced(whole, path, value):
    if not path:
        return value
    changed = whole.copy()
    changed[path[0]] = replaced(whole[path[0]], path[1:], value)
    return changed
