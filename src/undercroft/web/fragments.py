"""Pieces of HTML, kept under all that they were made from. Most of a page is the same after a move."""

import threading
from collections.abc import Callable
from hashlib import blake2b

import msgspec
from jinja2 import Template
from markupsafe import Markup

from undercroft.engine.choices import Offer

MOST_CHARACTERS = 16_000_000  # In each of two generations: enough for the pages of 200 players.


class Fragments:
    """What goes unused for a generation is forgotten."""

    def __init__(self) -> None:
        self._young: dict[bytes, Markup] = {}
        self._old: dict[bytes, Markup] = {}
        self._characters = 0
        self._lock = threading.Lock()

    def remembered(self, name: str, make: Callable[..., Markup], *arguments: object) -> Markup:
        key = blake2b(_encode((name, arguments)), digest_size=16).digest()
        html = self._young.get(key)
        if html is None:
            html = self._old.get(key) or make(*arguments)
            with self._lock:
                if self._characters > MOST_CHARACTERS:
                    self._young, self._old, self._characters = {}, self._young, 0
                self._young[key] = html
                self._characters += len(html) + 100
        return html


class KeptMacros:
    """A template's macros, each remembering its results. They have no context, so their arguments are all."""

    def __init__(self, template: Template) -> None:
        self._template = template

    def __getattr__(self, name: str) -> Callable[..., Markup]:
        macro, path = getattr(self._template.module, name), f"{self._template.name} {name}"

        def kept(*arguments: object) -> Markup:
            return FRAGMENTS.remembered(path, macro, *arguments)

        setattr(self, name, kept)
        return kept


def _plain(value: object) -> object:
    if isinstance(value, Offer):
        return value.id, value.seat, value.fields, value.caption
    raise NotImplementedError(f"A fragment cannot be kept under a {type(value).__name__}.")


_encode = msgspec.json.Encoder(enc_hook=_plain).encode
FRAGMENTS = Fragments()
