"""The trainer. The serial E76UB3 starts right, right, left, forward, left."""

import json
from collections import Counter

import msgspec
import pytest

import undercroft
from undercroft.engine.replay import retrace
from undercroft.games.ktane import solve
from undercroft.games.ktane.serial import read_serial


def trainer(presses="", seed=1, **options):
    game = undercroft.new("ktane", seed, **{"serial": "E76UB3"} | options)
    for press in presses.split():
        game.choose(press)
    return game


def play(game, until=lambda game: False):
    while not game.over and not until(game):
        game.choose(game.suggest())
    return game


def fight_stages(game):
    stages = []
    while not play(game, lambda game: game.state.fight).over:
        stages.append(game.state.fight.after_stage)
        play(game, lambda game: not game.state.fight)
    return stages


def said(events):
    return " ".join(event.text for event in events)


def test_real_fights_come_every_two_to_four_stages():
    runs = [fight_stages(trainer(seed=seed)) for seed in range(300)]
    assert {later - earlier for run in runs for earlier, later in zip([0, *run], run, strict=False)} == {
        2,
        3,
        4,
    }
    assert all(80 < times < 120 for times in Counter(run[0] for run in runs).values())
    assert sum(map(len, runs)) / 300 == pytest.approx(4.37, abs=0.12)
    assert max(run[-1] for run in runs) == 14


@pytest.mark.parametrize("seed", range(10))
def test_a_wrong_arrow_brings_the_fight_closer_but_a_sword_does_not(seed):
    arrows = trainer("left left left", seed, strikes=9)
    assert not arrows.state.fight
    assert "light comes on" in said(arrows.choose("right"))
    assert not trainer("sword shield sword right", seed, strikes=9).state.fight


@pytest.mark.parametrize("seed", range(20))
def test_frequent_fights_reach_the_whole_codex_and_accept_the_solver(seed):
    game = undercroft.new("ktane", seed, fights="frequent")
    assert not read_serial(game.state.serial).warning
    for press in solve(game.state.serial, game.state.bob, fight_stages(game.copy())).presses:
        game.choose(press)
    assert (game.outcome, game.state.strikes, sorted(game.state.trail.fought)) == (
        "won",
        0,
        list(range(1, 14)),
    )


def test_a_strike_is_explained_and_changes_no_stage():
    game = trainer("right")
    words = said(game.choose("forward"))
    assert "the manual says right" in words and "stage 2 + previous roll 7 = 9" in words
    assert "only for when the light is on" in said(game.choose("shield"))
    assert (game.state.trail.stage, game.state.strikes, game.over) == (2, 2, False)
    assert not game.undo_is_free


def test_a_strike_in_a_fight_keeps_the_place():
    game = play(trainer(fights="frequent"), lambda game: game.state.place == 1)
    words = said(game.choose("left"))
    assert "Snake (2)" in words and "press 2 of 2" in words
    assert "light goes off" in said(game.choose("sword"))


def test_in_a_fight_the_next_stage_has_not_begun():
    game = play(
        trainer(fights="frequent"), lambda game: game.state.fight and game.state.fight.after_stage == 5
    )
    view = game.view()
    assert (view.status, view.progress.value) == ("After stage 5, the light is on", 5)
    assert view.own.face.between == "5-6"
    for _ in range(3):
        game.choose("left")
    assert game.view().epilogue[0] == "It ended in the fight after stage 5, with 3 strikes."


def test_three_strikes_lose_unless_set_otherwise():
    assert trainer("left left left").outcome == "lost"
    assert trainer("left", strikes=1).outcome == "lost"
    assert not trainer("left left left", strikes=4).over


def at(game, seconds, choice):
    game.clock = lambda: 1_000_000 + seconds
    game.choose(choice)


def test_the_timer_runs_only_between_start_and_pause():
    game = trainer(timer=60)
    assert [choice.id for choice in game.choices] == ["start"]
    for seconds, choice in ((0, "start"), (10, "right"), (25, "pause"), (500, "start"), (534, "clock")):
        at(game, seconds, choice)
    game = undercroft.loads(game.dumps())
    assert game.view().countdown.left_at(1_000_534.5) == 500
    at(game, 535, "right")
    assert (game.outcome, game.state.trail.stage) == ("lost", 2)
    assert retrace(game)[-1].state == game.state


def test_time_stands_still_for_a_bot():
    assert undercroft.autoplay(trainer(timer=1)).outcome == "won"


def test_the_expert_gets_only_the_manual_and_the_defuser_only_the_bomb():
    game = trainer(seats="two", bob="yes")
    before = game.view("expert")
    for press in ("right", "left"):
        game.choose(press)
    assert game.view("expert") == before
    assert not any(entry.events or entry.choice for entry in game.journal("expert"))
    assert "E76UB3" not in json.dumps(msgspec.to_builtins([before, game.summary]))
    assert "Vampire" in str(before) and "Vampire" not in str(game.view("defuser"))
    assert {choice.seat for choice in game.choices} == {"defuser"}


def test_no_view_names_the_monster_before_a_strike():
    game = play(trainer(seats="two"), lambda game: game.state.fight)
    assert "Bat" not in str([game.view("defuser"), game.journal("defuser")])


def drilled(seed, **options):
    return undercroft.new("ktane", seed, mode="drill", **options)


def test_a_drill_favours_what_was_missed():
    def share(**options):
        return sum(drilled(seed, **options).state.drill.card == "demon" for seed in range(400)) / 400

    assert share() == pytest.approx(1 / 14, abs=0.04)
    assert share(missed="Demon") == pytest.approx(13 / 26, abs=0.07)


def test_a_slip_counts_once_for_its_card_and_a_clean_win_takes_it_off():
    game = next(
        game for game in (drilled(seed, monsters=99) for seed in range(99)) if game.state.drill.card == "bat"
    )
    for press in ("left", "left", "left", "sword"):
        game.choose(press)
    assert (game.over, game.state.misses, game.state.drill.clean) == (False, {"bat": 1}, 0)
    assert not play(game, lambda game: not game.state.misses).over


def test_a_drill_names_the_fight_before_the_last_monster():
    games = (drilled(seed, missed="last-monster") for seed in range(999))
    game = next(game for game in games if game.state.drill.after == "rabbit-bob")
    assert game.view().status == "Last monster, after the Rabbit with BOB"
    assert game.state.fight.presses[6] == "right"


def test_a_drill_offers_another_round():
    game = play(drilled(1, monsters=2), lambda game: game.view().topic == "round")
    game.choose("again")
    assert (play(game).outcome, game.state.drill.clean) == ("won", 4)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"strikes": 0}, "1 to 99"),
        ({"timer": -5}, "seconds"),
        ({"serial": "ABC"}, "no digit"),
        ({"missed": "orc"}, "orc"),
    ],
)
def test_a_bad_set_up_is_refused(options, words):
    with pytest.raises(undercroft.BadSetup, match=words):
        trainer(**options)


@pytest.mark.parametrize("change", [{"place": 3}, {"misses": {"orc": 1}}, {"arrows_without_fight": 4}])
def test_an_impossible_save_is_refused(change):
    save = json.loads(trainer().dumps())
    save["position"]["snapshot"] |= change
    with pytest.raises(undercroft.BadSave):
        undercroft.loads(json.dumps(save))
