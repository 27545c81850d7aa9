"""Making an environment: its options, its packs and its id."""

import subprocess
import sys

import gymnasium
import pytest

import undercroft
from tests.lab.episodes import ID, Pair, check_all, make
from undercroft.engine.registry import find_rules
from undercroft.lab import environment


def run_python(code):
    done = subprocess.run([sys.executable, "-W", "error", "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_options_given_to_reset_last_for_one_episode():
    env = make(profession="thief", monsters="cult")
    env.reset(seed=1, options={"profession": "monk"})
    assert env.to_game().dumps() == Pair(1, profession="monk", monsters="cult").game.dumps()
    assert env.reset()[0][env.feature_names.index("profession.thief")] == 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"profesion": "thief"}, "Did you mean 'profession'"),
        ({"profession": "bard"}, "no profession 'bard'"),
        ({"dice": "own"}, "its own dice"),
        ({"guided": True}, "leave guided out"),
        ({"layout": "hand"}, "draws the rooms"),
        ({"seed": 3}, r"reset\(seed=N\)"),
    ],
)
def test_a_bad_set_up_is_refused_and_the_episode_goes_on(options, words):
    with pytest.raises(undercroft.BadSetup, match=words):
        make(**options)
    pair = Pair(4)
    with pytest.raises(undercroft.BadSetup, match=words):
        pair.env.reset(options=options)
    for state in pair.play("tactician", moves=3):
        check_all(pair, state)


def test_a_pack_may_add_to_the_spaces_and_so_is_given_to_make():
    pack = {"items": {"cleaver": {"name": "Cleaver", "type": "weapon", "range": 1, "damage": 9}}}
    pack["aspects"] = {"ox": {"name": "Ox's Back", "gives": {"max_hp": 2}}}
    pack["creation"] = {"kit": ["cleaver"]}
    pair = Pair(4, [pack])
    assert 9 in (pair["gear.weapon.damage"], pair["gear.0.damage"])
    assert "add:ox" in pair.env.action_names
    with pytest.raises(undercroft.BadSetup, match="give them to make"):
        pair.env.reset(options={"packs": [pack]})
    with pytest.raises(undercroft.BadPack):
        make(packs=[{"dungeon": {"width": 1}}])


def test_a_game_without_observations_has_no_environment():
    assert find_rules("quest").observations is None
    assert "undercroft/Quest-v0" not in gymnasium.registry
    with pytest.raises(undercroft.BadSetup, match="has no environment"):
        environment.Environment("quest")


@pytest.mark.parametrize(
    "code",
    [
        f"import gymnasium; gymnasium.make('undercroft:{ID}')",
        "import sys, undercroft; assert not {'gymnasium', 'numpy', 'greenlet'} & sys.modules.keys()\n"
        f"import gymnasium; gymnasium.make('{ID}')",
    ],
    ids=["gymnasium first", "undercroft first"],
)
def test_the_id_is_known_whichever_is_imported_first(code):
    run_python(code)


@pytest.mark.parametrize("missing", ["gymnasium", "greenlet"])
def test_without_the_extra_the_error_names_the_command(missing, monkeypatch):
    monkeypatch.setitem(sys.modules, missing, None)
    monkeypatch.delitem(sys.modules, environment.__name__)
    with pytest.raises(ImportError, match=r'pip install "\.\[gymnasium\]"'):
        __import__(environment.__name__)
