"""Errors that a user can cause. Each message is one line that names the cause and the fix."""

from collections.abc import Iterable, Iterator

_MOST_LISTED = 16
_LONGEST_QUOTE = 60


class UndercroftError(Exception):
    """The base of every error that is the input's fault and not ours."""


class IllegalChoice(UndercroftError):
    """The choice is not open, or its fields are wrong. The game is unchanged."""


class BadSetup(UndercroftError):
    """An unknown game, option, seat or bot, or a set-up that the rules forbid."""


class BadSave(UndercroftError):
    """A save that is damaged, foreign, or from a newer release."""


class BadPack(UndercroftError):
    """A content pack that the game cannot use."""


def quoted(given: object) -> str:
    """What the user gave, short and with control characters escaped."""
    text = repr(given)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."


def unknown(what: str, given: object, known: Iterable[str]) -> str:
    """A message for a name that is not among the known ones."""
    names = list(known)
    close = nearest(given, names)
    guess = f" Did you mean {close!r}?" if close else ""
    listed = ", ".join(names[:_MOST_LISTED]) + (", ..." if len(names) > _MOST_LISTED else "")
    return f"There is no {what} {quoted(given)}.{guess}" + (f" Choose from: {listed}." if names else "")


def nearest(given: object, known: Iterable[str]) -> str:
    """The name that was probably meant, or ""."""
    from difflib import get_close_matches

    return "".join(get_close_matches(str(given)[:_LONGEST_QUOTE].lower(), list(known), n=1))


def missing(what: str, wanted: Iterable[str], known: Iterable[str]) -> Iterator[str]:
    """A pack's fault for each key that it uses and does not have."""
    names = dict.fromkeys(known)
    for key in wanted:
        if key not in names:
            yield "t" + unknown(what, key, names)[1:].removesuffix(".")
