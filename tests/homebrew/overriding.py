"""Packs of one value, and a table whose dice all show the same face."""

from importlib.resources import files

import msgspec
import pytest

import undercroft
from undercroft.engine.homebrew import read_pack
from undercroft.engine.packs import load_content
from undercroft.engine.registry import find_rules
from undercroft.engine.table import Table


def pack_of(path, value):
    for key in reversed(path.split(".")):
        value = {key: value}
    return value


def starter(game):
    return read_pack((files("undercroft.games") / game / "starter.toml").read_bytes(), "starter.toml")


def refusal(game, path, value):
    with pytest.raises(undercroft.BadPack) as refused:
        undercroft.new(game, 1, packs=[pack_of(path, value)])
    return str(refused.value)


class Loaded(Table):
    """Its dice show the faces given, and then the last of them again. It takes every first choice."""

    def __init__(self, state, *faces):
        preferences = {each.name: next(iter(each.values)) for each in find_rules("frostgrave").preferences}
        super().__init__(state, preferences, lambda state, question, choices: choices[0])
        self.faces = list(faces)

    def roll(self, sides, *args, **more):
        return min(sides, self.faces.pop(0) if self.faces[1:] else self.faces[0])


def results(game, state, scene, path, value):
    """What a scene returns with the stock content, and with the value."""

    def played(*packs):
        twin = state.copy()
        twin.bind(load_content(find_rules(game), packs))
        return scene(twin)

    return played(), played(pack_of(path, value))


def changes_play(game, state, scene, path, value):
    """Whether what a scene returns, or leaves in the state, depends on the value."""
    stock, changed = results(game, state, lambda twin: msgspec.json.encode((scene(twin), twin)), path, value)
    return stock != changed
