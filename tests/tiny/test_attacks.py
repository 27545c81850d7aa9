"""Attack Tests, criticals, Focus and Evade."""

import pytest

from tests.tiny.tabletop import HIT, MISS, NEAR, add_foe, add_hero, duel, fighting, party

MASTER = {"mastered": ["dagger"]}


@pytest.mark.parametrize(
    ("hero", "weapon", "dice", "reason"),
    [
        (MASTER, "dagger", 3, "Advantage (mastered)"),
        ({"mastered": ["axe"]}, "dagger", 2, "(5+, 56%)"),
        ({"groups": ["heavy"]}, "dagger", 1, "Disadvantage (not proficient)"),
        ({}, "unarmed", 1, "Disadvantage (unarmed)"),
        ({"holding": ("improvised",)}, "improvised", 1, "Disadvantage (improvised)"),
    ],
)
def test_training_sets_the_dice_and_a_hit_deals_one(hero, weapon, dice, reason):
    play = duel(**hero).attack(*[5] * dice, weapon=weapon)
    assert play.ogre.hp == 7 and reason in play.story()


def test_a_miss_does_nothing():
    assert duel().attack(4, 4).ogre.hp == 8


@pytest.mark.parametrize(
    ("hero", "weapon", "faces", "damage"),
    [
        (MASTER, "dagger", (6, 6, 6), 2),
        (MASTER, "dagger", (6, 6, 5), 1),
        ({}, "dagger", (6, 6), 1),
        ({}, "unarmed", (6,), 1),
        (MASTER | {"conditions": {"cursed": 2}}, "dagger", (6,), 2),
        (MASTER | {"conditions": {"cursed": 2}, "setup": {"two_dice_crits": True}}, "dagger", (6,), 1),
        ({"mastered": ["spear"], "holding": ("spear",)}, "spear", (6, 6, 6), 3),
    ],
)
def test_all_sixes_with_a_mastered_weapon_deal_one_more(hero, weapon, faces, damage):
    assert duel(**hero).attack(*faces, weapon=weapon).ogre.hp == 8 - damage


@pytest.mark.parametrize(
    ("hero", "weapon", "faces", "critical"),
    [
        (MASTER, "dagger", (1, 1, 1), True),
        ({}, "dagger", (1, 1), True),
        ({}, "dagger", (1, 2), False),
        ({}, "unarmed", (1,), True),
        ({"setup": {"two_dice_crits": True}}, "unarmed", (1,), False),
    ],
)
def test_all_ones_leave_a_mishap_to_the_game_master(hero, weapon, faces, critical):
    play = duel(**hero).attack(*faces, weapon=weapon)
    assert [(each.kind, each.owner) for each in play.state.pending.values()] == [("fumble", "")] * critical


def fumbled(mishap):
    state = party()
    add_hero(state)
    add_foe(state)
    return fighting(state).attack(1, 1).pick("fumble", mishap)


def test_a_mishap_may_break_the_weapon_until_it_is_repaired():
    play = fumbled("break")
    assert "it is broken" in play.refusal("attack:h1:dagger:e1")
    assert not play.do("end-fight").do("rest", pastime="repair", hours=1).ada.items["dagger"].broken


def test_a_mishap_may_drop_the_weapon():
    play = fumbled("drop")
    assert play.ada.items == {} and play.do("grab:h1:dagger").ada.items["dagger"].in_hand


def test_a_mishap_may_hit_an_ally():
    assert fumbled("ally").bo.hp == 5


@pytest.mark.parametrize(("mishap", "dice"), [("stumble", 1), ("other", 2)])
def test_a_stumble_hinders_the_next_test(mishap, dice):
    assert fumbled(mishap).dice_for("attack:h1:dagger:e1") == dice


def test_a_die_picks_the_mishap_of_enemies_that_act_by_themselves():
    state = party(initiative="last")
    add_foe(state, actions=1), add_foe(state, name="Imp", actions=0)
    state.enemies_act = True
    assert fighting(state).roll(1, 1, 1).state.enemies["e2"].hp == 7


def test_the_game_master_may_add_damage_once_for_a_good_description():
    play = duel()
    assert "reward:e1" not in play.attack(*MISS).ids()
    assert play.attack(*HIT).do("reward:e1").ogre.hp == 6 and "reward:e1" not in play.ids()


@pytest.mark.parametrize(("faces", "hp"), [((4, 1), 7), ((3, 3), 8)])
def test_focus_hits_on_a_four_and_is_spent_either_way(faces, hp):
    play = duel().do("focus:h1").attack(*faces)
    assert (play.ogre.hp, play.ada.focused) == (hp, False)


def test_focus_carries_over_turns_and_other_tests_neither_gain_by_it_nor_spend_it():
    play = duel().do("focus:h1").do("test:h1", 4, 4).end("e1")
    assert "Failure" in play.story() and play.attack(4, 4).ogre.hp == 7


def test_focus_does_not_stack_and_ends_with_the_fight():
    play = duel().do("focus:h1")
    assert "adds nothing" in play.refusal("focus:h1")
    assert not play.do("end-fight").ada.focused


def test_evade_is_one_die_against_every_hit_and_focus_and_advantage_do_not_help():
    play = duel(conditions={"blessed": 0}).do("evade:h1").do("focus:h1")
    assert play.be_attacked(*HIT, 5).ada.hp == 6
    assert play.be_attacked(*HIT, 4).ada.hp == 5


def test_evade_is_not_rolled_for_a_miss_and_ends_as_the_next_turn_starts():
    play = duel().do("evade:h1")
    assert "already evading" in play.refusal("evade:h1")
    play.end("h1").be_attacked(*MISS).end("e1", "h1")
    assert play.be_attacked(*HIT).ada.hp == 5


def test_evade_taken_after_the_enemies_lasts_into_the_next_round():
    assert duel(initiative="last").end("e1").do("evade:h1").end("h1").be_attacked(*HIT, 6).ada.hp == 6


@pytest.mark.parametrize(("face", "hp"), [(6, 6), (1, 4)])
def test_a_critical_hit_can_be_evaded(face, hp):
    state = party()
    add_foe(state, mastered=True)
    assert fighting(state).do("evade:h1").end("h1").be_attacked(6, 6, 6, face).ada.hp == hp


def test_an_enemy_may_focus_and_evade():
    play = duel(initiative="last").do("focus:e1").do("evade:e1").attack(*HIT, 5).end("h1")
    assert (play.ogre.hp, play.be_attacked(4, 4).ada.hp) == (8, 5)


def test_enemies_that_act_by_themselves_close_in_and_attack():
    play = duel(away=NEAR).do("enemies-act").do("end-turn:h1", *HIT)
    assert (play.ada.hp, play.state.fight.round) == (5, 2)
