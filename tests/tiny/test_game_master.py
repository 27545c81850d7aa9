"""Enemies, secrets, rulings, sheets, changing results, and the difficulty estimate."""

import pytest

from tests.tiny.tabletop import FAR, HIT, MISS, PACK, Play, add_foe, add_hero, duel, fighting, party
from undercroft.games.tiny.estimate import estimate


def test_there_are_at_least_25_ready_enemies_and_some_of_every_threat():
    levels = {PACK.threat_of(each.hp).name for each in PACK.enemies.values()}
    assert len(PACK.enemies) >= 25 and levels == {"Fodder", "Low", "Medium", "High", "Heroic", "Solo"}


@pytest.mark.parametrize(
    ("threat", "least", "most"),
    [("fodder", 1, 1), ("low", 2, 2), ("medium", 3, 5), ("high", 6, 8), ("heroic", 9, 14), ("solo", 15, 999)],
)
def test_a_threat_level_bounds_a_built_enemy_s_hp(threat, least, most):
    play = Play(party()).do("build-enemy", name="Blob", threat=threat)
    assert least <= play.state.foes[0].hp <= most
    assert f"{least} to {most} HP" in play.refusal(
        "build-enemy", name="Blob", threat=threat, hp=least - 1 or 2
    )


def test_a_built_enemy_fights_as_it_was_built():
    form = {"style": "heavy", "mastered": "yes", "actions": 1, "traits": "Venomous", "distance": "close"}
    play = Play(party()).do("build-enemy", name="Wyrm", threat="high", **form).do("fight", *MISS)
    play.do("attack:e101:own:h1", 1, 1, 5, *MISS)
    assert (play.ada.hp, list(play.ada.conditions), play.movers()) == (4, ["poisoned"], ["h1"])
    assert "wings" in play.refusal("build-enemy", name="Wyrm", threat="high", traits="wings")


def test_enemies_are_lettered_and_a_scene_holds_24():
    play = Play(party()).do("enemy", enemy="wolf", many=12).do("enemy", enemy="kobold", many=12)
    assert [each.name for each in play.state.foes[:2]] == ["Wolf A", "Wolf B"]
    assert "holds 24" in play.refusal("enemy", enemy="wolf")


def test_a_fight_needs_an_enemy():
    assert "bring on an enemy first" in Play(party()).game.view("guide").blocked[0].reason


@pytest.mark.parametrize("seat", ["player-1", "player-2", None])
def test_nothing_that_is_done_to_a_hidden_enemy_reaches_the_players(seat):
    play = duel()
    before = play.game.view(seat), play.story(seat), play.ids("player-1")
    play.do("enemy", enemy="troll", shown="no").do("edit:e101", hp=3)
    play.do("range", who="e101", distance="close", origin="h1").do("flash")
    assert (play.game.view(seat), play.ids("player-1")) == (before[0], before[2])
    play.do("remove:e101")
    assert play.story(seat) == before[1] + " There is a sudden bright light."
    assert "troll" not in repr(play.game.journal(seat)).lower() and "Troll" in play.story()


def test_a_hidden_enemy_fights_once_it_is_revealed():
    play = duel().do("enemy", enemy="wolf", shown="no").end("h1")
    assert play.movers() == ["e1"] and play.do("reveal:e101").movers() == ["e1", "e101"]


def test_hidden_enemies_spring_out_if_a_fight_starts_with_none_in_sight():
    play = Play(party()).do("enemy", enemy="wolf", shown="no").do("fight", *MISS)
    assert "Wolf A appears" in play.story("player-1")


def test_the_game_master_picks_which_enemy_acts_or_lets_them_finish():
    state = party(initiative="last")
    add_foe(state, actions=1), add_foe(state, actions=1)
    play = fighting(state).do("play:e2").do("attack:e2:own:h1", *HIT).do("play-out", *HIT)
    assert (play.ada.hp, play.movers()) == (4, ["h1"])


def test_an_enemy_can_be_edited_in_a_fight():
    play = duel().do("edit:e1", name="Chief", hp=12, damage=4, actions=1).end("h1").be_attacked(*HIT)
    assert (play.ogre.name, play.ogre.hp, play.ada.hp, play.movers()) == ("Chief", 12, 2, ["h1"])


@pytest.mark.parametrize(
    ("command", "form"), [("remove:e1", {}), ("edit:e1", {"hp": 0}), ("damage", {"who": "e1", "amount": 9})]
)
def test_the_fight_ends_when_the_game_master_takes_out_the_last_enemy(command, form):
    assert duel().do(command, **form).state.fight is None


def test_a_question_goes_with_the_enemy_that_raised_it():
    state = party(answers={"evade": "ask"}, heritage="goblin", initiative="last")
    add_foe(state), add_foe(state)
    assert fighting(state).be_attacked(*HIT).do("remove:e1").waiting() == []


def test_damage_and_healing():
    play = Play(party()).do("damage", who="h1", amount=3, why="a falling anvil")
    assert "takes 3 from a falling anvil: HP 6 -> 3" in play.story("player-1")
    assert play.do("heal", who="h1", amount=9).ada.hp == 6 and "unhurt" in play.refusal("heal", who="h1")


@pytest.mark.parametrize(("ruling", "dice"), [("advantage", 3), ("disadvantage", 1), ("neither", 2)])
def test_a_ruling_sways_one_test(ruling, dice):
    play = duel().do("sway", who="h1", dice=ruling).attack(*[2] * dice)
    assert play.dice_for("attack:h1:dagger:e1") == 2


def test_a_condition_is_given_and_lifted():
    play = duel().do("condition", who="h1", condition="slowed")
    assert (play.ada.actions, play.do("condition", who="h1", condition="slowed").ada.actions) == (1, 2)


@pytest.mark.parametrize(("turns", "left"), [(0, {"cursed": 0}), (5, {})])
def test_a_condition_that_lasts_until_a_rest_outlasts_a_fight(turns, left):
    assert (
        duel().do("condition", who="h1", condition="cursed", turns=turns).do("end-fight").ada.conditions
        == left
    )


def test_a_second_dose_does_not_shorten_the_first():
    play = duel(foe=("venomous",), initiative="last", conditions={"poisoned": 0}).be_attacked(*HIT, *MISS)
    assert play.ada.conditions == {"poisoned": 0}


def test_an_extra_action_adds_to_a_turn():
    assert duel().do("action", who="h1").ada.actions == 3


def test_an_action_out_of_turn_neither_replaces_a_turn_nor_counts_as_one():
    play = duel(initiative="last", conditions={"blessed": 1}).do("action", who="h1").attack(5, 5, 5).end("e1")
    assert (play.ogre.hp, play.movers(), play.ada.actions, play.ada.conditions) == (
        7,
        ["h1"],
        2,
        {"blessed": 1},
    )


def test_a_sheet_can_be_edited_past_the_rules_and_each_edit_is_told():
    play = Play(party()).do("sheet:h1", gold=50, extra_hp=4, hp=99).do("trait:h1", trait="regenerating")
    play.do("training:h1", training="spear").do("training:h1", training="group-light")
    play.do("gift:h1", item="trinket", name="Odd key").do("take:h1", item="dagger")
    ada = play.ada
    assert (ada.gold, ada.hp, ada.traits[1:], ada.mastered, ada.groups) == (
        50,
        10,
        ["regenerating"],
        ["spear"],
        [],
    )
    assert [each.item.name for each in ada.items.values()] == ["Odd key"]
    assert play.story("player-1").count("The Game Master edits Ada") == 6


def test_tough_raises_no_hp_past_a_lowered_most():
    assert Play(party()).do("sheet:h1", extra_hp=-20).do("trait:h1", trait="tough").ada.hp == 1


def test_restocking_mends_everything():
    state = party("armor-master", holding=("sling",), armor=0)
    state.heroes["h1"].items["sling"].empty = state.heroes["h1"].items["sling"].broken = True
    ada = Play(state).do("restock:h1").ada
    assert (ada.armor, ada.items["sling"].empty, ada.items["sling"].broken) == (3, False, False)


def test_the_game_master_may_act_for_an_absent_player():
    play = duel().do("stand-in", player="player-1").do("for-attack:h1:dagger:e1", *HIT)
    assert play.ogre.hp == 7 and "The Game Master acts for Ada" in play.story("player-1")


def test_no_player_has_the_game_master_s_commands():
    assert not {"damage", "end-fight", "edit:e1", "sheet:h1", "overturn"} & set(
        duel().attack(*HIT).ids("player-1")
    )


@pytest.mark.parametrize(
    ("faces", "verb", "hp"), [(HIT, "overturn", 6), (MISS, "overturn", 5), (HIT, "strike", 6)]
)
def test_a_result_can_be_changed_and_later_damage_stays(faces, verb, hp):
    play = duel().attack(*faces).do("damage", who="e1", amount=2)
    assert play.do(verb, roll=play.last_roll()).ogre.hp == hp


def test_what_came_of_a_roll_falls_with_it():
    play = duel(foe=("venomous",), initiative="last").be_attacked(*HIT, *MISS).do("overturn", roll=101)
    assert (play.ada.hp, play.ada.conditions) == (6, {}) and "Roll #102 is struck out" in play.story(
        "player-1"
    )


def test_an_overturned_miss_takes_its_mishap_with_it():
    play = duel().attack(1, 1).do("overturn", roll=101)
    assert (play.waiting(), play.ogre.hp) == ([], 7)


def test_a_dropped_weapon_that_is_given_back_is_neither_doubled_nor_in_a_third_hand():
    state = party(holding=("spear",), carrying=("axe",))
    add_hero(state), add_foe(state)
    play = (
        fighting(state).attack(1, weapon="spear").pick("fumble", "drop").do("draw:h1:axe").do("grab:h2:spear")
    )
    play.do("strike", roll=101)
    assert (sorted(play.ada.items), list(play.bo.items), play.state.ground) == (
        ["axe", "spear"],
        ["dagger2"],
        {},
    )


def test_an_enemy_that_a_struck_roll_brings_back_is_in_the_fight():
    state = party()
    add_foe(state, hp=2), add_foe(state)
    play = fighting(state).attack(*HIT).do("damage", who="e1").do("strike", roll=101)
    assert play.attack(*HIT).ogre.status == "dead"


def test_only_its_own_roll_or_the_sheet_undoes_a_save_or_die():
    play = Play(party(answers={"asked": "always"})).do("ask", *MISS, who="h1", damage=1)
    play.do("save-or-die", who="h1").pick("confirm", "yes", *MISS).do("strike", roll=101)
    assert play.ada.status == "dead"
    assert play.copy().do("sheet:h1", hp=2).ada.up and play.do("overturn", roll=play.last_roll()).ada.up


def test_a_struck_initiative_is_rolled_again():
    state = party()
    add_foe(state)
    play = Play(state).do("fight", *MISS).do("strike", roll=101).do("end-turn:e1", *MISS)
    assert (play.state.fight.round, play.movers()) == (1, ["h1"])


def test_an_overturned_initiative_moves_a_turn_that_has_not_begun():
    state = party()
    add_foe(state)
    play = Play(state).do("fight", *HIT).do("overturn", roll=101)
    assert play.movers() == ["e1"] and play.end("e1").movers() == ["h1"]


def test_the_estimate_is_a_secret_and_changes_nothing():
    state = party()
    add_foe(state, hp=1, actions=0)
    play = Play(state)
    before = play.state.copy()
    assert "Easy: bots win 100%" in play.do("estimate").story() and play.story("player-1") == ""
    assert (play.state.figures, play.state.dice) == (before.figures, before.dice)


def test_a_dragon_is_hopeless_for_one():
    state = party(hp=1)
    found = estimate(state, [add_foe(state, away=FAR, hp=60, reach="magic", actions=4)])
    assert (found.grade, found.won, found.deaths) == ("Hopeless", 0, 1)


def test_a_retired_adventurer_frees_its_seat():
    play = duel().attack(*HIT).do("sheet:retire:h1")
    assert play.state.heroes == {} and "make" in play.ids("player-1")


def test_an_enemy_can_be_restyled_and_takes_only_traits_that_do_something():
    play = duel().do("edit:e1", style="heavy")
    assert play.ogre.kind.weapon().deals == 2
    assert "enemy trait" in play.refusal("edit:e1", traits="healer")


def test_dropped_items_can_be_cleared_away():
    play = duel().do("drop:h1:dagger").do("sweep")
    assert "grab:h1:dagger" not in play.ids()


def test_rest_shopping_and_learning_are_refused_with_their_reasons():
    assert "there is a fight on" in duel().refusal("rest@guide")
    play = Play(party(gold=1))
    assert "costs 6 gold, and Ada has 1" in play.refusal("buy:h1:spear@player-1")
    assert "every 3 sessions" in play.refusal("learn:h1@player-1")
