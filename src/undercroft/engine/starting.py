"""The ways into a game: a new one, one from a state made by hand, and one from a save."""

from collections.abc import Mapping, Sequence
from typing import Any

import msgspec

from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup, UndercroftError
from undercroft.engine.game import Game
from undercroft.engine.options import read_options, read_seed
from undercroft.engine.packs import load_content
from undercroft.engine.registry import find_rules
from undercroft.engine.rules import Rules
from undercroft.engine.saves import Position, Save, damaged, read_save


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
    return resume(*read_save(text))


def resume(rules: Rules[Any], save: Save[Any]) -> Game:
    """Take up a save that came from outside, refusing one that could not be played."""
    positions = [*save.past, save.position]
    first, last = positions[0].moves, save.position.moves
    if not 0 <= first <= last < 2**31 or [each.moves for each in positions] != list(range(first, last + 1)):
        raise damaged("its moves are out of order")
    numbers = [entry.number for entry in save.journal]
    if not numbers or not 0 < numbers[0] < 2**31 or numbers != [numbers[0] + n for n in range(len(numbers))]:
        raise damaged("its journal is out of order")
    try:
        content = load_content(rules, save.packs)
        for position in positions:
            position.snapshot.bind(content)
            for fault in rules.faults(position.snapshot):
                raise BadSetup(fault)
        return Game(rules, save)
    except UndercroftError as error:
        raise damaged(str(error).rstrip(".")) from None
    except (LookupError, ValueError, TypeError, AttributeError, AssertionError) as error:
        raise damaged(f"the rules cannot play on from it: {error!r}") from error
