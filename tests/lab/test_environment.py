"""The Gymnasium environment, checked against a `Game` that is given the same choices."""

import copy
import gc
import pickle
import random
import subprocess
import sys
import warnings
import weakref
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import undercroft
from undercroft.dungeon.squares import EAST, SOUTH, edge, point, square_at
from undercroft.engine.dice import Dice
from undercroft.engine.registry import find_rules
from undercroft.games.pocket.stats import stats
from undercroft.lab import environment

ID = "undercroft/Pocket-v0"
PROFESSIONS = ["warrior", "thief", "wizard", "ranger", "cleric", "barbarian", "monk"]
PACKAGES = ["humanoids", "undead", "cult", "beast", "depths"]
STURDY = {"professions": {"warrior": {"hp": 500}, "thief": {"hp": 500}}}
EASY = STURDY | {"dungeon": {"boss_room": 4}, "items": {"sword": {"damage": 90, "hit": 20}}}


def make(**options):
    return gymnasium.make(ID, **options).unwrapped


class Pair:
    """An environment and a game, kept in step."""

    def __init__(self, seed, packs=(), **options):
        self.env = make(packs=packs, **options)
        self.game = undercroft.new("pocket", seed, packs, **{"last_tier": 1, **options})
        self.observation, self.info = self.env.reset(seed=seed)
        self.places = {name: place for place, name in enumerate(self.env.feature_names)}
        self.rewards = []

    def __getitem__(self, feature):
        return self.observation[self.places[feature]]

    def action_for(self, choice_id):
        for _ in range(100):
            actions = {each: action for action, each in self.env.choice_ids().items()}
            if choice_id in actions:
                return actions[choice_id]
            self.env.step(actions["more"])
        raise AssertionError(f"{choice_id} is on no page")

    def choose(self, choice_id):
        self.observation, reward, over, _, self.info = self.env.step(self.action_for(choice_id))
        self.game.choose(choice_id)
        self.rewards.append(reward)
        assert over == self.game.over

    def play(self, bot, moves=3000):
        """Stops before each move."""
        while not self.game.over and self.game.moves < moves:
            yield self.game.state
            self.choose(self.game.suggest(bot))

    def play_until(self, topic, bot="tactician"):
        return next(state for state in self.play(bot) if self.game.view().topic == topic)


def wander(env, moves, seed=0):
    """Random legal actions, and what each gave."""
    chance, seen = random.Random(seed), []
    for _ in range(moves):
        observation, reward, over, _, info = env.step(chance.choice(list(env.choice_ids())))
        seen.append((observation.tobytes(), reward, info["action_mask"].tobytes()))
        if over:
            env.reset()
    return seen


def run_python(code):
    done = subprocess.run([sys.executable, "-W", "error", "-c", code], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_gymnasiums_own_check_passes_without_a_warning():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(render_mode="ansi"))


def test_each_action_and_feature_has_a_name_of_its_own():
    env = make()
    assert len(set(env.action_names)) == env.action_space.n
    assert (len(set(env.feature_names)),) == env.observation_space.shape


def check_mask(pair):
    legal, ids = pair.env.choice_ids(), [choice.id for choice in pair.game.choices]
    mask = pair.info["action_mask"]
    assert list(mask.nonzero()[0]) == list(pair.env.action_masks().nonzero()[0]) == sorted(legal)
    assert list(legal.values()) == ids or "more" in legal.values()


def check_figures(pair, state):
    hero, current = state.hero, stats(state)
    for name in ("hp", "ap", "fudge", "rating"):
        assert pair[f"hero.{name}"] == getattr(hero, name)
    assert (pair["hero.armor"], pair["hero.max_hp"]) == (current.armor, current.max_hp)
    assert pair["attack.damage"] == (current.attack.damage if current.attack else 0)
    assert pair["gear.weapon.is_weapon"] == (hero.weapon is not None)
    assert pair["pack.healing-potion"] == sum(item.kind == "healing-potion" for item in hero.pack)
    assert pair["spell.fireball.memorized"] == ("fireball" in hero.memorized)
    assert pair[f"question.{pair.game.view().topic}"] == 1
    monsters = state.fight.monsters if state.fight else []
    x, y = point(hero.square)
    for slot, monster in enumerate(monsters[:12]):
        assert pair[f"monster.{slot}.hp"] == monster.hp
        assert (x + pair[f"monster.{slot}.dx"], y + pair[f"monster.{slot}.dy"]) == point(monster.square)
    assert len(monsters) >= 12 or pair[f"monster.{len(monsters)}.max_hp"] == 0


def check_map(pair, state):
    plan = state.plan
    squares = [monster.square for monster in state.fight.monsters] if state.fight else []
    for dx, dy in [(0, 0), (1, 0), (-1, 0), (0, -1), (0, 1), (2, -1), (-4, -4), (4, 4), (-3, 2)]:
        square = state.hero.square + square_at(dx, dy)
        assert pair[f"map.{dx},{dy}.floor"] == (square in plan.owner)
        assert pair[f"map.{dx},{dy}.monsters"] == squares.count(square)
        for name, step in (("east", EAST), ("south", SOUTH)):
            door = plan.doors.get(edge(square, square + step))
            passable = square in plan.owner and square + step in plan.exits(square)
            assert pair[f"map.{dx},{dy}.{name}"] == (2 if door and not door.open else passable)


def check_meanings(pair, state):
    """An action's name, read with the observation, says what its choice's id says."""
    x, y = point(state.hero.square)
    for action, choice_id in pair.env.choice_ids().items():
        name = pair.env.action_names[action]
        verb, _, rest = name.partition(":")
        thing, _, slot = rest.partition(":")[0].partition("-")
        named = choice_id.partition(":")[2].partition(":")[0]
        if verb == "move":
            dx, dy = map(int, rest.split(","))
            assert choice_id == f"move:{x + dx},{y + dy}"
        elif thing == "monster":
            monster = state.fight.monsters[int(slot)]
            assert choice_id.startswith(f"{verb}:")
            assert named in (monster.letter.lower(), "{},{}".format(*point(monster.square)))
        elif thing == "door":
            door = next(each for each in state.plan.doors.values() if named == f"door-{each.number}")
            assert (pair[f"door.{slot}.x"], pair[f"door.{slot}.y"]) == point(door.near)
            assert (pair[f"door.{slot}.locked"], pair[f"door.{slot}.open"]) == (door.locked, door.open)
        elif thing == "chest":
            chest = next(each for each in state.chests if named == f"chest-{each.number}")
            assert (pair[f"chest.{slot}.x"], pair[f"chest.{slot}.y"]) == point(chest.square)
            assert pair[f"chest.{slot}.trapped"] == chest.trapped
        elif thing == "gear":
            item = next(each for each in state.hero.pack if each.id == named)
            assert pair[f"gear.{slot}.kind"] == list(state.content.items).index(item.kind) + 1
            assert pair[f"gear.{slot}.rating"] == item.rating
        elif verb == "fudge":
            assert choice_id in (name.replace("roll-0:", ""), name.replace(f"-{slot}:", f"-{int(slot) + 1}:"))
        elif verb not in ("spare", "more"):
            assert verb == choice_id.partition(":")[0]


def check_all(pair, state):
    check_mask(pair)
    check_figures(pair, state)
    check_map(pair, state)
    check_meanings(pair, state)


@pytest.mark.parametrize(("seed", "profession"), list(enumerate(PROFESSIONS)))
@pytest.mark.parametrize("bot", ["random", "tactician"])
def test_an_episode_is_the_game_of_its_seed(bot, seed, profession):
    pair = Pair(seed, profession=profession, monsters=PACKAGES[seed % 5], fudge=["every", "flip"][seed % 2])
    for state in pair.play(bot, moves=70):
        check_all(pair, state)
    assert pair.env.to_game().dumps() == pair.game.dumps()


def test_a_win_earns_1_and_a_campaign_goes_through_the_camp():
    pair, phases = Pair(3, [EASY], weapon="sword", last_tier=2), set()
    for state in pair.play("tactician"):
        phases.add(state.phase)
        check_all(pair, state)
    assert phases == {"dungeon", "camp"}
    assert (pair.game.outcome, pair.info["outcome"]) == ("won", "won")
    assert pair.rewards == [0] * (pair.game.moves - 1) + [1]


def test_by_default_one_dungeon_is_the_whole_game():
    pair = Pair(3, [EASY], weapon="sword")
    assert {state.tier for state in pair.play("tactician")} == {1}
    assert pair.info["outcome"] == "won"


def test_death_costs_1_and_only_once():
    pair = Pair(1, [{"professions": {"warrior": {"hp": 1}}}])
    list(pair.play("random"))
    assert pair.game.outcome == "lost"
    assert pair.rewards == [0] * (pair.game.moves - 1) + [-1]
    assert not pair.info["action_mask"].any()
    assert pair.env.step(0)[1:3] == (0, True)


def test_the_roll_being_adjusted_is_shown_and_then_is_not():
    pair = Pair(2, [STURDY], fudge="every")
    pair.play_until("adjust")
    while not pair["roll.0.needs"] or pair["roll.0.monster"] or pair["roll.1.sides"]:
        pair.choose("keep" if pair["question.adjust"] else pair.game.suggest())
    before = {name: int(pair[f"roll.0.{name}"]) for name in ("sides", "face", "modifier", "needs")}
    worths = [pair[f"roll.0.worth_{face}"] for face in range(1, 7)]
    assert worths == [face + before["modifier"] >= before["needs"] for face in range(1, 7)]
    faces = {choice.caption.die[1] for choice in pair.game.choices if choice.caption.die}
    reach = pair.game.state.hero.fudge
    assert faces == {face for face in range(1, 7) if 0 < abs(face - before["face"]) <= reach}
    pair.play_until("explore")
    assert not any(pair[name] for name in pair.places if name.startswith("roll."))


def test_the_observation_holds_nothing_of_the_dice():
    env, game = make(), undercroft.new("pocket", 5)
    observation, _ = env.reset(seed=5)
    env._stepper.state.dice = Dice(99)
    masked_out = int(np.argmin(env.action_masks()))
    assert (env.step(masked_out)[0] == observation).all()
    assert list(env.choice_ids().values()) == [choice.id for choice in game.choices]


def test_nothing_is_left_over_from_earlier_moves_or_episodes():
    env = make(profession="wizard", fudge="every")
    env.reset(seed=0)
    for turn in range(25):
        wander(env, 20, turn)
        fresh = copy.deepcopy(env)
        assert wander(env, 1) == wander(fresh, 1)


def test_choices_without_a_number_of_their_own_are_all_reached_by_spare_actions():
    # Berzerker may spend all but 1 HP, and amounts past 20 have no action.
    pair = Pair(3, [{"professions": {"barbarian": {"hp": 70}}}], profession="barbarian")
    state = pair.play_until("fight")
    offered = [choice.id for choice in pair.game.choices]
    assert f"berzerker:{state.hero.hp - 1}" in offered
    assert all(pair.env.action_masks()[pair.action_for(each)] for each in offered)
    assert pair.env.choice_label(pair.action_for("more")) == "More choices"
    hp = state.hero.hp
    pair.choose("berzerker:60")
    assert pair["hero.hp"] == hp - 60


def test_a_masked_out_action_changes_nothing():
    pair = Pair(4)
    observation, reward, over, cut, info = pair.env.step(pair.env.action_names.index("retire"))
    assert (observation == pair.observation).all()
    assert (reward, over, cut, info["illegal_action"]) == (0, False, False, True)
    for state in pair.play("tactician", moves=5):
        check_all(pair, state)
        assert pair.info["illegal_action"] is False


@pytest.mark.parametrize("action", [-1, 10**6, 1.5, "wait", None])
def test_what_is_no_action_at_all_is_refused(action):
    with pytest.raises(undercroft.IllegalChoice, match="whole number from 0"):
        Pair(4).env.step(action)


def test_an_episode_is_cut_off_at_the_move_limit():
    assert gymnasium.spec(ID).max_episode_steps == 5000
    env = gymnasium.make(ID, max_episode_steps=3)
    env.reset(seed=4)
    retire = env.unwrapped.action_names.index("retire")
    assert [env.step(retire)[2:4] for _ in range(3)] == [(False, False), (False, False), (False, True)]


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


def test_the_text_shows_the_question_and_each_legal_action():
    env, game = make(render_mode="ansi"), undercroft.new("pocket", 3)
    env.reset(seed=3)
    text = env.render()
    assert game.view().prompt in text
    assert text.count("@") == 1
    for action, choice in zip(env.choice_ids(), game.choices, strict=True):
        assert f"{action}  {choice.label}\n" in text


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike_and_apart(clone):
    env = make(profession="thief", fudge="every", packs=[STURDY])
    assert clone(env).action_names == env.action_names
    env.reset(seed=6)
    wander(env, 30)
    twin = clone(clone(env))
    assert wander(twin, 150) == wander(env, 150)


def test_any_thread_may_take_the_next_step():
    pair = Pair(2, [STURDY], profession="thief", fudge="every")
    with ThreadPoolExecutor(1) as thread:
        while pair.game.moves < 80:
            thread.submit(pair.choose, pair.game.suggest()).result()
            pair.choose(pair.game.suggest())
            check_all(pair, pair.game.state)
        thread.submit(pair.choose, pair.game.suggest()).result()
    pair.choose(pair.game.suggest())
    check_all(pair, pair.game.state)


def test_an_interrupted_step_can_be_taken_again(monkeypatch):
    pair = Pair(3)
    attack, below = pair.game.choices[0].id, Dice.below

    def interrupt(*_):
        monkeypatch.setattr(Dice, "below", below)
        raise KeyboardInterrupt

    monkeypatch.setattr(Dice, "below", interrupt)
    with pytest.raises(KeyboardInterrupt):
        pair.env.step(pair.action_for(attack))
    for state in pair.play("tactician", moves=10):
        check_all(pair, state)


@pytest.mark.parametrize("leave", [lambda envs: envs[0].reset(), lambda envs: envs[0].close(), list.clear])
def test_a_game_that_is_left_is_freed(leave):
    envs = [make()]
    envs[0].reset(seed=1)
    record = weakref.ref(envs[0]._stepper.record)
    leave(envs)
    if record():
        gc.collect()
    assert record() is None


def test_stepping_needs_a_reset_first():
    with pytest.raises(gymnasium.error.ResetNeeded):
        make().step(0)


@pytest.mark.parametrize(("mode", "how"), [("sync", {}), ("async", {"context": "spawn"})])
def test_vector_environments_play_the_games_of_their_seeds(mode, how):
    envs = gymnasium.make_vec(ID, 2, mode, how, max_episode_steps=8, profession="ranger")
    try:
        _, info = envs.reset(seed=10)
        games = [undercroft.new("pocket", seed, profession="ranger") for seed in (10, 11)]
        envs.action_space.seed(0)
        for _ in range(8):
            actions = envs.action_space.sample(tuple(info["action_mask"]))
            for game, ids, action in zip(games, envs.call("choice_ids"), actions, strict=True):
                assert list(ids.values()) == [choice.id for choice in game.choices]
                game.choose(ids[action])
            observations, _, _, cut, info = envs.step(actions)
        assert cut.all()
        assert list(observations[:, 0]) == [game.state.hero.hp for game in games]
        assert envs.step(actions)[4]["action_mask"].any(axis=1).all()
    finally:
        envs.close()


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
