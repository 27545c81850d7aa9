"""What every registered game must do, under random play."""

import hashlib
import json
import os
import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import msgspec
import pytest

import undercroft
from undercroft.engine.bots import random_bot
from undercroft.engine.dice import Dice
from undercroft.engine.starting import reloaded

pytestmark = pytest.mark.usefixtures("bluff")

PROFESSIONS = ("warrior", "thief", "wizard", "ranger", "cleric", "barbarian", "monk")
PACKAGES = ("humanoids", "undead", "cult", "beast", "depths")

# Random play dies young. This pack keeps it alive and rich, through short dungeons and several tiers.
STURDY = {
    "professions": {profession: {"hp": 300} for profession in PROFESSIONS},
    "dungeon": {"boss_room": 4, "bands": [1, 2, 3]},
    "growth": {"kills_per_fudge": 1, "rooms_per_rating": 1},
    "tables": {"chests": [2, 2, 3, "special"]},
}
EXTRA_SETUPS = {
    "pocket": [
        *(
            {"profession": profession, "monsters": PACKAGES[index % 5], "packs": [STURDY]}
            for index, profession in enumerate(PROFESSIONS)
        ),
        {"guided": True, "packs": [STURDY]},
        {"layout": "hand", "fudge": "every", "packs": [STURDY]},
        {"profession": "wizard", "fudge": "flip", "round_end": "ask", "bonus": "all"},
    ],
    "frostgrave": [
        {"mode": "versus", "school": "illusionist", "size": 24},
        {"mode": "companion"},
        {"warband": "build"},
    ],
    "tiny": [{"mode": "table", "players": 2, "measure": "grid"}, {"mode": "together", "players": 2}],
    "quest": [{"mode": "table", "players": 2}],
    "ktane": [{"fights": "frequent", "strikes": 99, "seats": "two"}, {"mode": "drill", "monsters": 2}],
}
NO_DIGITS = str.maketrans("", "", "0123456789")
GAMES = [*undercroft.game_names(), "bluff"]
CASES = [
    pytest.param(name, setup, id=f"{name}-{index}")
    for name in GAMES
    for index, setup in enumerate([{}, *EXTRA_SETUPS.get(name, [])])
]


def pushy_bot(seed):
    """Random, but it takes the first choice often enough to get somewhere."""
    random, coin = random_bot(seed), Dice(seed)

    def choose(state, question, choices):
        first = next(each for each in choices if not any(field.required for field in each.asks_for()))
        return first if coin.below(2, "coin") else random(state, question, choices)

    return choose


def playing(game, bot, limit):
    """Yields the id of each choice before it is made."""
    while not game.over and game.moves < limit:
        choice_id = game.suggest(bot)
        yield choice_id
        game.choose(choice_id)


def some_of_each_kind(choices):
    """All of them, but for a large group of squares, which is sampled."""
    kinds = {}
    for choice in choices:
        kinds.setdefault(choice.id.partition(":")[0], []).append(choice)
    return [choice for kind in kinds.values() for choice in kind[:: 1 + len(kind) // 16]]


def shape(choice):
    """What choices have in common that differ only in a square, a serial number or a seat's number."""
    return choice.id.translate(NO_DIGITS)


def worth_showing(game, seen):
    """Views and captions cost more than moves: take every fifth, and any that offers a shape not yet seen."""
    shapes = set(map(shape, game.choices))
    fresh = shapes - seen
    seen |= shapes
    return bool(fresh) or game.moves % 5 == 0


def looks(game, shown):
    facts = game.moves, game.outcome, [choice.id for choice in game.choices], game.state
    if not shown:
        return facts
    views = [msgspec.structs.replace(game.view(seat), rewound=False) for seat in game.seats]
    return facts, game.choices, views


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("seed", range(5))
def test_the_default_game_ends_with_nothing_typed(name, seed):
    assert undercroft.autoplay(undercroft.new(name, seed), "random").outcome is not None


@pytest.mark.parametrize(("name", "setup"), CASES)
def test_there_is_always_a_choice_and_all_of_them_can_be_shown(name, setup):
    game, seen = undercroft.new(name, 1, **setup), set()
    for _ in playing(game, pushy_bot(1), 500):
        ids = [choice.id for choice in game.choices]
        assert ids and len(set(ids)) == len(ids)
        assert all(choice.seat in game.seats for choice in game.choices)
        assert game.rules.faults(game.position.snapshot) == []
        if worth_showing(game, seen):
            views = {seat: game.view(seat) for seat in game.seats}
            assert all(choice.label for choice in game.choices)
            assert not {blocked.id for blocked in views[game.choices[0].seat].blocked} & set(ids)
            assert json.dumps(msgspec.to_builtins(views))
    assert bool(game.choices) != game.over
    assert [entry.number for entry in game.journal()] == list(range(1, game.moves + 2))


@pytest.mark.parametrize(("name", "setup"), CASES)
def test_every_open_choice_can_be_made(name, setup):
    """Each shape is tried when it is first offered. At every fourth decision, so are the six least tried."""
    game, tried = undercroft.new(name, 2, **setup), Counter()
    for _ in playing(game, pushy_bot(2), 200):
        bare = [each for each in game.choices if not any(field.required for field in each.fields)]
        again = sorted(some_of_each_kind(bare), key=lambda each: tried[shape(each)])
        new = {shape(each): each for each in bare if not tried[shape(each)]}
        for choice in dict.fromkeys([*new.values(), *(again[:6] if game.moves % 4 == 0 else ())]):
            tried[shape(choice)] += 1
            trial = game.copy()
            trial.choose(choice.id)
            assert trial.moves == game.moves + 1


@pytest.mark.parametrize(("name", "setup"), CASES)
def test_paused_and_inline_play_agree(name, setup):
    bot, asked = pushy_bot(3), []

    def recording_bot(state, question, choices):
        choice = bot(state, question, choices)
        asked.append((msgspec.json.encode(state), [each.id for each in choices], choice.id))
        return choice

    game = undercroft.new(name, 3, **setup)
    playout = undercroft.autoplay(game, recording_bot, limit=250)
    for state, ids, chosen in asked:
        assert (msgspec.json.encode(game.state), [choice.id for choice in game.choices]) == (state, ids)
        game.choose(chosen)
    assert playout.outcome is None or game.state == playout.state


@pytest.mark.parametrize(("name", "setup"), CASES)
def test_copy_undo_and_save_round_trip_at_every_decision(name, setup):
    def saved(game):
        """Loading checks every position kept for undo, so most of these saves keep only one."""
        return game.dumps() if game.moves % 20 == 19 else msgspec.json.encode(game.save(1)).decode()

    game, seen = undercroft.new(name, 4, **setup), set()
    for choice_id in playing(game, pushy_bot(4), 80):
        shown = worth_showing(game, seen)
        text, before = saved(game), looks(game, shown)
        twin, loaded = game.copy(), (undercroft.loads if game.moves == 39 else reloaded)(text)
        assert loaded.dumps() == text
        assert looks(loaded, shown) == before
        assert twin.choose(choice_id) == loaded.choose(choice_id)
        assert looks(twin, shown) == looks(loaded, shown)
        assert saved(game) == text
        twin.undo()
        assert looks(twin, shown) == before


@pytest.mark.parametrize(("name", "setup"), CASES)
def test_typing_the_same_faces_gives_the_same_game(name, setup):
    rolled = undercroft.new(name, 5, **setup)
    typed = undercroft.new(name, 5, dice="own", **setup)

    def all_faces():
        return rolled.save().journal[-1].faces

    for face in all_faces():
        typed.choose(f"face:{face}")
    for _ in range(150):
        if rolled.over:
            break
        choice_id = rolled.suggest(pushy_bot(rolled.moves))
        rolled.choose(choice_id)
        typed.choose(choice_id)
        for face in all_faces():
            typed.choose(f"face:{face}")
        assert typed.state == rolled.state


def print_fingerprints():
    for case in CASES:
        name, setup = case.values
        game = undercroft.new(name, 6, **setup)
        game.clock = lambda: 0
        for _ in playing(game, pushy_bot(6), 150):
            pass
        print(case.id, hashlib.sha256(game.dumps().encode()).hexdigest())


def fingerprints_under(hash_seed):
    program = (
        "from tests import test_conformance as suite; from tests.engine.bluff import RULES;"
        "from undercroft.engine.registry import register; register(RULES); suite.print_fingerprints()"
    )
    return subprocess.check_output(
        [sys.executable, "-c", program],
        env=os.environ | {"PYTHONHASHSEED": hash_seed},
        cwd=Path(__file__).parent.parent,
        text=True,
    ).splitlines()


def test_the_same_seed_gives_the_same_game_under_any_hash_seed():
    with ThreadPoolExecutor() as pool:
        one, other = pool.map(fingerprints_under, ["1", "987"])
    assert one == other and len(one) == len(CASES)
