"""Leaving a fight, being followed, and coming back."""

import pytest

from tests.pocket.positions import (
    EMPTY_ROOM,
    ONE_MONSTER,
    STRONG_SWORD,
    TWO_ROOMS,
    already_slain,
    explored,
    plain,
    starting_with,
)

KINDS = {"k": "kobold", "i": "imp", "r": "ragnar", "z": "mozozar", "a": "orc-archer"}


def by_the_door(picture=".1 H2 g2", **options):
    return plain(picture, **{"monsters": KINDS, "doors": TWO_ROOMS} | options)


def test_fleeing_ends_the_fight_with_no_parting_blow_loot_ap_or_tally():
    play = by_the_door(".1 H2 g2$", attributes=(5, 2, 3), ap=0).choose("move:1,1")
    assert (play.state.fight, play.wounds, play.hero.ap, play.state.explored) == (None, 0, 0, 1)
    assert starting_with(play, "open:chest") == []


@pytest.mark.parametrize(
    ("letter", "agility", "ties_pursue", "followed"),
    [
        ("k", 2, False, True),
        ("k", 3, False, False),
        ("k", 3, True, True),
        ("k", 5, True, False),
        ("g", 2, False, False),
        ("g", 2, True, True),
        ("i", 4, False, True),
        ("r", 0, True, False),
    ],
)
def test_only_a_faster_monster_pursues_and_never_a_boss(letter, agility, ties_pursue, followed):
    play = by_the_door(f".1 H2 {letter}2", attributes=(5, agility, 0), setup={"ties_pursue": ties_pursue})
    assert bool(play.choose("move:1,1").monsters) == followed


def test_pursuit_is_decided_for_each_monster():
    play = by_the_door(".1 H2 g2 k2").choose("move:1,1")
    assert [monster.kind for monster in play.monsters.values()] == ["kobold"]
    assert [monster.kind for monster in play.state.rooms[1].lurkers] == ["goblin"]


def test_a_monster_strikes_through_a_doorway_and_the_hero_cannot():
    play = by_the_door(".1 H2 k2", wearing=["bow"], carrying=["ignite-potion"]).choose("move:1,1")
    assert play.at("A") == (2, 1)
    assert starting_with(play, "attack") == starting_with(play, "ignite-potion") == []
    assert play.choose("wait", dice=[1]).wounds == 2


def test_an_archer_shoots_through_an_open_door():
    play = by_the_door(".1 H2 .2 a2").choose("move:1,1", dice=[1])
    assert (play.wounds, play.at("A")) == (4, (4, 1))


def test_a_pursuer_follows_through_room_after_room_and_keeps_its_wounds():
    play = by_the_door(".1 .1 .2 H3 k3", doors={"2,1 east": "open", "3,1 east": "open"})
    play.choose("attack:a", "move:3,1", "move:2,1", "move:1,1", dice=[6, 6])
    assert (play.at("A"), play.hps) == ((2, 1), {"A": 1})
    assert "attack:a" in play.ids


def test_pursuit_is_tested_again_at_each_doorway():
    play = by_the_door(
        ".1 .2 H3 k3",
        doors={"1,1 east": "open", "2,1 east": "open"},
        profession="ranger",
        attributes=(5, 2, 1),
        ap=0,
        carrying=["unstable-potion"],
    )
    play.choose("move:2,1")
    assert play.at("A") == (3, 1)
    play.choose("unstable-potion", "move:1,1", dice=[2])
    assert (play.stats.movement, play.state.fight) == (2, None)
    assert [monster.kind for monster in play.state.rooms[2].lurkers] == ["kobold"]


def test_on_returning_the_slain_stay_dead_the_rest_are_healed_and_the_hero_acts_first():
    play = by_the_door(".1 H2 g2 \n # g2 .2", wearing=[("sword", {"damage": 1})])
    play.choose("attack:a", "attack:a", "attack:b", dice=[6, 6, 6, 6, 6, 6, 6])
    assert play.hps == {"B": 1}
    play.choose("move:1,1", "enter:door-1")
    assert (play.hps, play.at(), play.wounds, play.state.fight.round) == ({"A": 4}, (2, 1), 0, 1)


def test_kills_earn_their_fudge_point_when_the_hero_gets_away():
    play = by_the_door(".1 H2 g2 g2", wearing=STRONG_SWORD, tweak=already_slain(4))
    assert play.choose("attack:a", dice=[1]).hero.fudge == 0
    assert play.choose("move:1,1").hero.fudge == 1


@pytest.mark.parametrize(("loot_dice", "found"), [([2, 6, 1], ["healing-potion"]), ([3], [])])
def test_a_room_won_on_returning_is_looted_for_every_kill_and_gives_its_ap(loot_dice, found):
    play = by_the_door(".1 H2 gg2", wearing=STRONG_SWORD, attributes=(5, 2, 3), ap=0)
    play.choose("attack:a", "move:1,1", "enter:door-1", dice=[1, 6])
    play.choose("attack:a", dice=[1, *loot_dice])
    assert (play.pack, play.hero.ap, play.state.explored) == (found, 3, 2)


def test_a_room_whose_monsters_died_elsewhere_is_finished_on_going_back():
    play = by_the_door(".1 .1 H2 k2", doors={"2,1 east": "open"}, wearing=STRONG_SWORD)
    play.choose("move:2,1", "move:1,1", "attack:a", dice=[1])
    assert (play.state.fight, play.state.explored) == (None, 1)
    play.choose("enter:door-1", dice=[1, 6, 1])
    assert (play.pack, play.state.explored) == (["healing-potion"], 2)


def test_the_entrance_is_no_way_out():
    assert plain("H g").ids == ["attack:a", "wait"]


def cornered(letter="g", door="closed", **options):
    return plain(f"{letter} H", monsters=KINDS, doors={"2,1 south": door}, **options)


def test_fleeing_by_an_unopened_door_makes_a_room_with_the_same_number():
    play = cornered().choose("flee:door-1", dice=ONE_MONSTER)
    assert (play.at(), play.state.room.number, play.state.explored) == ((2, 2), 1, 0)
    assert [monster.kind for monster in play.monsters.values()] == ["kobold"]


def test_a_locked_door_is_no_way_out():
    assert starting_with(cornered(door="locked"), "flee") == []


def test_fleeing_by_a_trapped_door_springs_the_trap():
    assert cornered(door="trapped", wearing=["platemail"]).choose("flee:door-1", dice=EMPTY_ROOM).wounds == 1


@pytest.mark.parametrize(("agility", "reached"), [(2, False), (3, True)])
def test_going_through_the_door_takes_a_step_of_the_move(agility, reached):
    play = plain("g H .", doors={"3,1 south": "closed"}, attributes=(5, agility, 0))
    assert ("flee:door-1" in play.ids) == reached


def test_a_pursuer_joins_the_fight_in_the_new_room():
    play = cornered("i").choose("flee:door-1", dice=ONE_MONSTER)
    assert [monster.kind for monster in play.monsters.values()] == ["imp", "kobold"]
    assert (play.at("A"), play.wounds) == ((2, 1), 0)


def test_an_empty_room_is_not_explored_while_a_pursuer_lives():
    play = cornered("k").choose("flee:door-1", dice=EMPTY_ROOM)
    assert (list(play.monsters), play.state.explored) == (["A"], 0)


def test_a_boss_stays_and_heals_while_its_summons_give_chase():
    play = by_the_door(".1 H2 z2 .2", wearing=[("sword", {"hit": 6})])
    play.choose("attack:a", "move:1,1", dice=[1, 3])
    assert [monster.kind for monster in play.monsters.values()] == ["imp"]
    assert [(monster.kind, monster.hp) for monster in play.state.rooms[1].lurkers] == [("mozozar", 12)]


def boss_left_for_later():
    play = plain(
        ". . . . . . . . . . . H",
        doors={"1,1 south": "closed", "12,1 south": "closed"},
        wearing=STRONG_SWORD,
        tweak=explored(29),
    )
    return play.choose("open:door-2", "move:12,1", dice=[1, 1, 1])


def test_after_fleeing_the_boss_new_rooms_have_no_exits_and_hold_the_third_monster():
    play = boss_left_for_later()
    doors = len(play.state.plan.doors)
    play.choose("open:door-1", dice=[1, 2, 1])
    assert [monster.kind for monster in play.monsters.values()] == ["hobgoblin"]
    assert len(play.state.plan.doors) == doors


def test_rooms_after_the_boss_earn_rating_and_then_only_the_boss_is_left():
    play = boss_left_for_later().choose("open:door-1", dice=[1, 1, 1])
    assert (play.state.explored, play.hero.rating, play.state.phase) == (30, 1, "dungeon")
    assert starting_with(play, "open") == []
    assert [monster.kind for monster in play.choose("enter:door-2").monsters.values()] == ["ragnar"]


def test_going_back_and_slaying_the_boss_ends_the_dungeon():
    play = by_the_door(".1 H2 r2", wearing=STRONG_SWORD).choose("move:1,1", "enter:door-1")
    assert play.choose("attack:a", dice=[1, 6]).state.phase == "camp"
