"""0 HP, rousing, and rest."""

import pytest

from tests.tiny.tabletop import HIT, MISS, NEAR, Play, add_foe, add_hero, duel, fighting, party


def fallen(**bo):
    """Ada is at 0 HP, with Bo beside her."""
    state = party(hp=0)
    add_hero(state, **bo), add_foe(state)
    return state


def test_hp_stops_at_nothing_and_the_fallen_are_not_attacked():
    state = party(hp=1, initiative="last")
    add_hero(state, initiative="last"), add_foe(state, weight="heavy")
    play = fighting(state).be_attacked(*HIT)
    assert (play.ada.hp, play.ada.status) == (0, "dying") and "attack:e1:own:h1" not in play.ids()


def test_a_turn_at_no_hp_is_one_save_and_a_success_gives_one_hp():
    play = fighting(fallen())
    assert "Ada is unconscious" in play.refusal("attack:h1:dagger:e1")
    play.do("save:h1", *HIT)
    assert (play.ada.hp, play.ada.status, play.movers()) == (1, "up", ["h2"])


@pytest.mark.parametrize(("face", "status"), [(5, "up"), (4, "dead")])
def test_a_failure_leaves_a_last_save_on_one_die_next_turn(face, status):
    play = fighting(fallen()).do("save:h1", *MISS)
    assert "save:h1" not in play.ids()
    assert play.end("h2", "e1").do("save:h1", face).ada.status == status


def test_a_save_is_rolled_unasked_once_the_others_have_acted():
    assert fighting(fallen()).do("end-turn:h2", *HIT).ada.hp == 1


@pytest.mark.parametrize(("faces", "hp"), [(HIT, 1), (MISS, 0)])
def test_a_close_ally_may_spend_an_action_on_a_save(faces, hp):
    play = fighting(fallen()).do("rouse:h2:h1", *faces)
    assert (play.ada.hp, play.bo.actions) == (hp, 1)


def test_rousing_needs_a_close_ally():
    assert "Ada is not Close" in fighting(fallen()).do("withdraw:h2").refusal("rouse:h2:h1")


def test_outside_a_fight_an_ally_has_one_try_between_saves():
    play = Play(fallen()).do("rouse:h2:h1", *MISS)
    assert "must Save before" in play.refusal("rouse:h2:h1")
    assert play.do("save:h1", *MISS).do("rouse:h2:h1", *HIT).ada.up


def test_healing_wakes_the_dying_and_the_next_fall_starts_afresh():
    play = Play(fallen(carrying=("potion",))).do("save:h1", *MISS).do("use:h2:potion2:h1")
    assert (play.ada.hp, play.ada.status) == (2, "up")
    assert play.do("damage", who="h1", amount=2).ada.status == "dying"


def test_the_player_of_the_dead_may_make_another():
    play = Play(fallen()).do("save:h1", *MISS).do("save:h1", 1).do("hero:rogue@player-1")
    assert play.state.hero_at("player-1").name == "Nib"
    assert "has another adventurer" in play.refusal("sheet:h1", hp=1)


@pytest.mark.parametrize(
    ("pastime", "hours", "hp"),
    [("rest", 2, 3), ("rest", 6, 7), ("sleep", 5, 6), ("sleep", 6, 8), ("rest", 20, 8), ("repair", 8, 1)],
)
def test_an_hour_heals_one_and_six_hours_of_sleep_all(pastime, hours, hp):
    play = Play(party(heritage="dwarf", hp=1, conditions={"poisoned": 0}))
    play.do("rest", pastime=pastime, hours=hours)
    assert (play.ada.hp, play.ada.conditions) == (hp, {})


def test_there_is_no_rest_in_a_fight_or_beside_the_dying():
    assert "rest" not in duel(away=NEAR).ids() and "rest" not in Play(fallen()).ids()
