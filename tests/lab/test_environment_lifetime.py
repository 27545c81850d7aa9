"""An environment that is copied, interrupted, dropped, or stepped from another thread or process."""

import copy
import gc
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import pytest

import undercroft
from tests.lab.episodes import ID, STURDY, Pair, check_all, make, wander
from undercroft.engine.dice import Dice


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
