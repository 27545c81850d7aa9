"""Where two rules meet."""

import pytest

from tests.pocket.playing import offered, play
from tests.pocket.positions import EMPTY_ROOM, at_a_door
from tests.pocket.scenario import scenario


def test_a_monster_queues_behind_one_that_stands_on_a_trap():
    fight = scenario("H . g . . g", profession="ranger", wearing=["bow"]).choose("set-trap:2,1", "wait")
    assert (fight.at("A"), fight.at("B")) == ((2, 1), (5, 1))


@pytest.mark.parametrize("means", ["blink", "blinking-stone"])
def test_a_blink_shakes_off_monsters_that_have_followed_into_the_room_explored_last(means):
    game = scenario(
        "k . H .2 .2 .2",
        profession="wizard",
        spells=["blink"],
        carrying=["blinking-stone"],
        monsters={"k": "kobold"},
        doors={"3,1 east": "open"},
    )
    play(game, "move:4,1")
    assert game.state.fight
    assert game.choose(means).state.fight is None


def test_blinding_dust_is_an_attack_and_ends_a_sneak():
    fight = scenario("H g", profession="thief").choose("sneak", "blinding-dust:a", dice=[6])
    assert not fight.state.fight.sneaking


def test_cripple_does_not_stack_with_itself():
    fight = scenario("H . . . m", profession="ranger", wearing=["bow"], monsters={"m": "imp"})
    fight.choose("cripple:a", "wait")
    assert not offered(fight, "cripple")


def test_a_special_room_must_be_searched_or_given_up_before_going_on():
    game = at_a_door().choose("open:door-1", dice=[1, 1, 1, 8, 3])
    assert game.ids[:2] == ["visit:armory", "finish"]
    assert "give up the Armory" in game.caption("finish").detail
    game.choose("finish", "open:door-2", dice=EMPTY_ROOM)
    assert "visit:armory" not in game.ids


def test_ethereal_link_cannot_buy_willpower_without_end():
    fight = scenario(
        "H g", profession="wizard", wearing=[("mithril-armor", {"armor": 1})], spells=["enwizen"]
    ).choose("ethereal-link")
    for _ in range(10):
        fight.choose("enwizen:2", dice=[1])
    assert (fight.stats.willpower, fight.why_not("enwizen")) == (3 + 20, "it is at its limit")


def test_a_lock_can_be_forced_in_a_fight_to_flee_through_it():
    fight = scenario("g H", doors={"2,1 east": "locked"})
    assert "flee:door-1" not in fight.ids
    assert "flee:door-1" in fight.choose("bash:door-1", dice=[4]).ids


def test_explodify_does_not_splash_through_a_doorway():
    def stand_outside(state):
        state.fight.monsters[1].square += 1

    fight = scenario(
        "H g g .2", carrying=["explodify-potion"], doors={"3,1 east": "open"}, tweak=stand_outside
    )
    assert fight.choose("explodify-potion:3,1").hps == {"A": 2, "B": 4}


def test_haste_and_quick_strike_make_four_actions():
    fight = scenario(
        "H . . . g", profession="ranger", wearing=["bow"], spells=["haste"], preferences={"round_end": "ask"}
    )
    fight.choose("haste", "end-round", "quick-strike", "attack:a", "attack:a", "attack:a", dice=[1, 1, 1])
    assert offered(fight, "move") and not offered(fight, "attack")


def test_gear_that_can_only_be_sold_takes_its_rating_without_a_question():
    room = scenario("H $", profession="monk", wearing=[], rating=5).choose("open:chest-1", dice=[4, 3])
    plate = room.hero.pack[-1]
    assert (room.topic, plate.kind, plate.armor, len(plate.aspects)) == ("explore", "platemail", 1, 1)


def test_a_hero_who_cannot_hurt_anything_is_told_of_the_ways_out():
    assert "abandon" in scenario("H g", wearing=[]).game.view().warnings[0]
    assert not scenario("H g").game.view().warnings


def test_a_caster_with_no_ap_is_told_too():
    assert scenario("H g", profession="ranger", wearing=[], spells=["fireball"], ap=2).game.view().warnings


def test_a_sneaking_move_into_sight_shows_what_being_seen_would_cost():
    fight = scenario("H . \n # h", profession="thief", monsters={"h": "hobgoblin"}).choose("sneak")
    assert fight.caption("move:2,1").detail == "33% unseen, else risk 4 HP"


def test_the_round_waits_for_radiance_or_for_a_potion_that_would_finish_a_monster():
    cleric = scenario("H z . .", profession="cleric", wearing=["mace"], monsters={"z": "zombie"})
    assert "radiance" in cleric.choose("attack:a", dice=[1]).ids
    thrower = scenario("H g", ap=0, carrying=["ignite-potion"])
    assert thrower.choose("attack:a", dice=[1, 6]).state.fight.round == 2
    assert thrower.choose("attack:a", dice=[6]).ids == ["end-round", "ignite-potion:a"]


@pytest.mark.parametrize("monster", ["acidic-slime", "wight"])
def test_no_vigil_is_kept_beside_a_monster_with_a_special(monster):
    plate = [("platemail", {"armor": 3})]
    fight = scenario("H m", profession="cleric", wearing=plate, hp=5, monsters={"m": monster})
    assert "pray-until-healed" not in fight.ids
    assert fight.caption("wait").detail.endswith("risk a special")


def test_monsters_of_a_room_fled_into_reply_to_a_quick_strike():
    fight = scenario(
        "k H g2",
        profession="ranger",
        wearing=["bow"],
        monsters={"k": "kobold"},
        doors={"2,1 east": "open"},
        tweak=lambda state: state.plan.extend_room(1, (state.plan.rooms[1][0] + 1,)),
    )
    fight.choose("quick-strike", "move:3,1", "attack:b", dice=[1, 1])
    assert fight.wounds == 3


def test_a_summons_onto_spikes_is_hurt_by_them():
    fight = scenario("H . m", profession="ranger", wearing=["bow"], monsters={"m": "mozozar"})
    assert fight.choose("set-trap:2,1", "wait", dice=[3]).hps == {"A": 12, "B": 3}
