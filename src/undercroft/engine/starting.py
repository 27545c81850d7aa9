"""The ways into a game: a new one, one from a state made by hand, and one from a save."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup
from undercroft.engine.game import Game
from undercroft.engine.options import read_options, read_seed
from undercroft.engine.packs import load_content
from undercroft.engine.registry import find_rules
from undercroft.engine.rules import Rules
from undercroft.engine.saves import Position, Save, read_save
from undercroft.engine.vetting import vetted


def new(
    game: str, /, seed: int | None = None, packs: Sequence[Mapping[str, Any]] = (), **options: object
) -> Game:
    """Start a game. `options` are its set-up options and preferences; `packs` lie over its stock content."""
    rules = find_rules(game)
    seed = read_seed(seed)
    setup, preferences = read_options(rules, options)
    state = rules.start(setup, load_content(rules, packs), Dice(seed))
    return begin(rules, state, preferences, setup=setup, packs=packs)


def start_game(
    name: str, seed: int | None, options: Mapping[str, Any], packs: Sequence[Mapping[str, Any]] = ()
) -> Game:
    """As `new`, for options that a user typed, which must not pass for its own arguments."""
    if "seed" in options:
        raise BadSetup("The seed is no set-up option: give it apart, as with --seed N.")
    if "packs" in options:
        raise BadSetup("Packs are no set-up option: pass them to undercroft.new in Python.")
    return new(name.strip().lower(), seed, packs, **options)


def begin(
    rules: Rules[Any],
    state: Any,
    preferences: Mapping[str, str],
    setup: object = None,
    packs: Sequence[Mapping[str, Any]] = (),
) -> Game:
    """Start a game from a state made by any means."""
    save = Save(
        game=rules.name,
        seed=state.dice.seed,
        setup=msgspec.json.decode(msgspec.json.encode(setup or {})),
        packs=msgspec.json.decode(msgspec.json.encode(packs)),
        preferences=dict(preferences),
        rewound=False,
        position=Position(state, (), 0, spoiled=False),
        past=[],
        journal=[],
    )
    return Game(rules, save)


def loads(text: str | bytes) -> Game:
    """Take up a game from what `Game.dumps` wrote, or raise BadSave."""
    return vetted(text)


def reloaded(text: str | bytes) -> Game:
    """As `loads`, for text that this program has just written. It skips the costly checks."""
    return Game(*read_save(text))
