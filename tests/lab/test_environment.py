"""The Gymnasium environment, checked against a `Game` that is given the same choices."""

import copy
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import undercroft
from tests.lab.episodes import EASY, ID, STURDY, Pair, check_all, make, wander
from undercroft.engine.dice import Dice

PROFESSIONS = ["warrior", "thief", "wizard", "ranger", "cleric", "barbarian", "monk"]
PACKAGES = ["humanoids", "undead", "cult", "beast", "depths"]


def test_gymnasiums_own_check_passes_without_a_warning():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(render_mode="ansi"))


def test_each_action_and_feature_has_a_name_of_its_own():
    env = make()
    assert len(set(env.action_names)) == env.action_space.n
    assert (len(set(env.feature_names)),) == env.observation_space.shape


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


def test_the_text_shows_the_question_and_each_legal_action():
    env, game = make(render_mode="ansi"), undercroft.new("pocket", 3)
    env.reset(seed=3)
    text = env.render()
    assert game.view().prompt in text
    assert text.count("@") == 1
    for action, choice in zip(env.choice_ids(), game.choices, strict=True):
        assert f"{action}  {choice.label}\n" in text
