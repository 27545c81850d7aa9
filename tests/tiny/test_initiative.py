"""The order of a fight, two actions a turn, how fights end, and stepping back through turns."""

import pytest

from tests.tiny.tabletop import FAR, HIT, MISS, NEAR, Play, add_foe, add_hero, duel, fighting, party


def pair(**bo):
    state = party()
    add_hero(state, **bo)
    add_foe(state)
    return state


def test_those_who_pass_act_before_the_enemies_and_the_rest_after_in_every_round():
    play = Play(pair()).do("fight", *MISS, *HIT)
    order = []
    for _ in range(6):
        order.append((play.state.fight.round, *play.movers()))
        play.end(*play.movers())
    assert order == [(1, "h2"), (1, "e1"), (1, "h1"), (2, "h2"), (2, "e1"), (2, "h1")]


def test_within_a_phase_the_order_is_free():
    play = fighting(pair()).end("h2")
    assert play.movers() == ["h1"]


def test_nobody_acts_out_of_turn():
    play = fighting(pair(initiative="last"))
    assert "it is not Bo's turn yet" in play.refusal("attack:h2:dagger2:e1")
    assert "Ada's turn is over" in play.end("h1").refusal("focus:h1")
    assert "Ada is not in a fight" in Play(pair()).refusal("attack:h1:dagger:e1")


def test_both_actions_may_be_attacks():
    play = duel().attack(*HIT).attack(*HIT)
    assert (play.ogre.hp, play.movers()) == (6, ["e1"])


@pytest.mark.parametrize("command", ["focus:h1", "evade:h1", "stow:h1:dagger", "draw:h1:axe", "improvise:h1"])
def test_it_takes_one_action(command):
    assert duel(carrying=("axe",)).do(command).ada.actions == 1


def test_starting_a_fight_keeps_initiative_that_was_rolled_early():
    play = Play(pair()).do("initiative:h1", *MISS)
    assert "initiative:h1" not in play.ids()
    play.do("fight", *HIT)
    assert (play.ada.initiative, play.bo.initiative, play.movers()) == ("last", "first", ["h2"])


def test_the_game_master_may_ask_for_initiative_early():
    play = Play(pair()).do("early", *HIT, *MISS, who="everyone").do("fight")
    assert (play.ada.initiative, play.bo.initiative) == ("first", "last")


def test_an_early_roll_that_is_still_awaited_is_not_asked_for_twice():
    play = Play(pair(answers={"routine": "ask"})).do("early", who="h2").do("fight", *HIT)
    assert (play.waiting(), play.movers()) == (["routine"], [])
    assert play.pick("routine", "yes", *HIT).movers() == ["h1", "h2"]


@pytest.mark.parametrize("command", ["join:h2", "enlist:h2"])
@pytest.mark.parametrize(
    ("faces", "now", "last"), [(HIT, ["h1", "h2"], ["h1", "h2"]), (MISS, ["h1"], ["h2"])]
)
def test_a_latecomer_rolls_alone_and_acts_this_round(command, faces, now, last):
    play = Play(pair()).do("fight-without", *HIT, without="h2").do(command, *faces)
    assert play.movers() == now
    assert play.end(*now, "e1").movers() == last


def test_a_latecomer_whose_phase_is_over_waits_for_the_next_round():
    play = Play(pair()).do("fight-without", *HIT, without="h2").end("h1").do("join:h2", *HIT)
    assert play.movers() == ["e1"]
    assert play.end("e1").movers() == ["h1", "h2"]


def test_a_late_enemy_needs_no_initiative():
    play = duel().do("enemy", enemy="wolf").end("h1")
    assert [play.state.figure(each).name for each in play.movers()] == ["Ogre", "Wolf B"]


def test_the_next_fight_has_its_own_initiative():
    play = Play(pair()).do("fight", *HIT, *HIT).do("end-fight")
    assert "overturn" not in play.ids()
    assert play.do("fight", *MISS, *HIT).movers() == ["h2"]


def test_a_fight_ends_with_the_last_enemy():
    state = party()
    add_foe(state, hp=1)
    play = fighting(state).attack(*HIT)
    assert play.state.fight is None and "The fight is won" in play.story()


def test_a_party_that_leaves_is_routed():
    play = duel(away=NEAR)
    assert "every foe must be Far" in play.refusal("leave:h1")
    assert "routed" in play.do("withdraw:h1").do("leave:h1").story() and play.state.fight is None


def test_a_turn_that_ends_far_from_every_foe_may_end_in_leaving():
    assert duel().do("withdraw:h1").do("withdraw:h1").do("leave:h1").state.fight is None


def test_an_enemy_may_flee():
    play = duel(away=FAR, initiative="last").do("leave:e1")
    assert (play.state.fight, play.state.enemies) == (None, {})


def test_a_fight_ends_when_the_party_is_dead():
    play = duel(hp=1, initiative="last").be_attacked(*HIT).do("end-turn:e1", *MISS).do("end-turn:e1", 2)
    assert play.state.fight is None and "The party has fallen" in play.story()


def test_undo_across_turns_keeps_evade_and_focus_right():
    def stance():
        return play.ada.focused, play.ada.evading, dict(play.ada.conditions), play.state.fight.round

    play = duel(conditions={"poisoned": 2}).do("focus:h1").do("evade:h1")
    waiting, next_turn = (True, True, {"poisoned": 1}, 1), (True, False, {"poisoned": 1}, 2)
    for _ in range(2):
        assert stance() == waiting
        play.end("e1")
        assert stance() == next_turn
        play.game.undo()
    play.game.undo()
    assert stance() == (True, False, {"poisoned": 2}, 1) and play.ada.actions == 1
    play.do("evade:h1").be_attacked(*HIT, 5).end("e1").attack(4)
    assert (play.ada.hp, play.ogre.hp, play.ada.focused) == (6, 7, False)
    play.game.undo()
    play.game.undo()
    assert stance() == next_turn and play.ogre.hp == 8
