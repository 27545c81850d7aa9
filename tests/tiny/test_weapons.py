"""Light, heavy and ranged weapons, and hands."""

import pytest

from tests.tiny.tabletop import FAR, HIT, MISS, NEAR, PACK, Play, add_foe, add_hero, duel, fighting, party

SPEAR = {"holding": ("spear",), "groups": ["heavy"]}
SLING = {"holding": ("sling",), "groups": ["ranged"], "away": NEAR}


@pytest.mark.parametrize(
    ("group", "damage", "hands", "weapons"),
    [
        ("light", 1, 1, "dagger short-sword hammer staff"),
        ("heavy", 2, 2, "great-sword war-hammer polearm spear flail"),
        ("ranged", 1, 1, "sling crossbow longbow throwing-knives"),
    ],
)
def test_each_weapon_is_in_its_group(group, damage, hands, weapons):
    items = [PACK.items[key] for key in weapons.split()]
    assert {(each.group, each.deals, each.hands) for each in items} == {(group, damage, hands)}


def test_two_light_weapons_may_attack_in_one_turn():
    assert duel(holding=("dagger", "axe")).attack(*HIT).attack(*HIT, weapon="axe").ogre.hp == 6


def test_one_heavy_weapon_deals_two_and_may_attack_twice():
    assert duel(**SPEAR).attack(*HIT, weapon="spear").attack(*HIT, weapon="spear").ogre.hp == 4


def test_a_table_may_limit_a_heavy_weapon_to_one_attack():
    play = duel(**SPEAR, setup={"heavy_once": True}).attack(*HIT, weapon="spear")
    assert "once a turn" in play.refusal("attack:h1:spear:e1")


@pytest.mark.parametrize(("first", "then"), [("spear", "bolt"), ("bolt", "spear")])
def test_a_heavy_weapon_shares_its_turn_with_no_other_attack(first, then):
    play = duel("spell-touched", **SPEAR).attack(*MISS, weapon=first)
    assert "heavy weapon" in play.refusal(f"attack:h1:{then}:e1")
    assert play.end("h1", "e1").dice_for(f"attack:h1:{then}:e1") == 2


def test_no_harmful_scroll_follows_a_heavy_weapon():
    play = duel("spell-reader", **SPEAR, carrying=("scroll-of-frost",)).attack(*MISS, weapon="spear")
    assert "after a heavy weapon" in play.do("drop:h1:spear").refusal("cast:h1:scroll-of-frost:e1")


def test_a_potion_takes_a_free_hand():
    hurt = {"carrying": ("potion",), "hp": 1}
    assert duel(**hurt).do("use:h1:potion:h1").ada.hp == 3
    assert "a free hand" in duel(**SPEAR, **hurt).refusal("use:h1:potion:h1")


def test_a_heavy_weapon_is_drawn_with_both_hands():
    play = duel(carrying=("spear",))
    assert "attack:h1:spear:e1" not in play.ids() and "both hands" in play.refusal("draw:h1:spear")
    assert play.do("drop:h1:dagger").do("draw:h1:spear").attack(5, weapon="spear").ogre.hp == 6


def test_outside_a_fight_drawing_makes_room():
    items = Play(party(carrying=("spear",))).do("draw:h1:spear").ada.items
    assert [key for key, held in items.items() if held.in_hand] == ["spear"]


def test_a_ranged_weapon_starts_loaded_and_takes_an_action_to_reload():
    play = duel(**SLING).attack(*HIT, weapon="sling")
    assert "must be reloaded" in play.refusal("attack:h1:sling:e1")
    assert play.do("reload:h1:sling").movers() == ["e1"]
    assert play.end("e1").attack(*HIT, weapon="sling").ogre.hp == 6


def test_an_unloaded_weapon_stays_so_between_turns():
    play = duel(**SLING).attack(*HIT, weapon="sling").end("h1", "e1")
    assert "must be reloaded" in play.refusal("attack:h1:sling:e1")


def test_an_enemy_reloads_too_and_starts_each_fight_loaded():
    state = party(initiative="last")
    add_foe(state, away=FAR, reach="ranged")
    play = fighting(state).be_attacked(*HIT)
    assert "must be reloaded" in play.refusal("attack:e1:own:h1")
    assert play.do("end-fight").do("fight", *MISS).be_attacked(*HIT).ada.hp == 4


def test_handing_over_takes_an_action_and_a_close_ally():
    state = party()
    add_hero(state), add_hero(state, at=add_foe(state, away=NEAR).at)
    play = fighting(state)
    assert "Cy is not Close" in play.refusal("give:h1:dagger:h3")
    play.do("give:h1:dagger:h2")
    assert (play.ada.actions, play.ada.items, play.bo.items["dagger"].in_hand) == (1, {}, True)


def test_dropping_is_free_and_grabbing_takes_an_action_within_reach():
    play = duel().do("drop:h1:dagger")
    assert (play.ada.actions, play.copy().do("grab:h1:dagger").ada.actions) == (2, 1)
    assert "not Close" in play.do("withdraw:h1").refusal("grab:h1:dagger")
