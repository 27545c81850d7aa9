"""The special rooms."""

import pytest
from msgspec import structs

from tests.frostgrave.delving import (
    SKELETON,
    area_of,
    asks_for_a_die,
    offered,
    reloaded,
    room,
    threshold,
    where,
    wild,
)
from tests.frostgrave.scenario import Play, door, position
from undercroft.dungeon.squares import point, square_at
from undercroft.games.frostgrave.skirmish.ground import inches
from undercroft.games.frostgrave.skirmish.profile import is_wounded, stat
from undercroft.games.frostgrave.state import Conjured

OPEN = [door(1, (2, 1), (3, 1), state="open")]


def furnished(feature, picture="1 . * . 9", **options):
    return position(picture, areas={1: ("small", feature)}, **options)


def with_torch(foe, picture="1 c1 . . . . . 9", **options):
    state = position(picture, kinds={"c1": foe}, **options)
    state.figure("1").conditions["torch"] = 0
    return state


@pytest.mark.parametrize(
    ("kind", "can"),
    [("thug", True), ("archer", True), ("barbarian", False), ("knight", False), ("war-hound", False)],
)
def test_a_torch_goes_with_a_one_handed_weapon_and_a_free_hand(kind, can):
    assert ("torch" in Play(furnished("fireplace", kinds={"1": kind})).ids) == can


def test_taking_a_torch_is_an_action_and_the_move_may_start_outside_the_room():
    play = Play(position("1 . , , * 9", areas={2: ("small", "fireplace")}, doors=OPEN)).choose("torch")
    assert (play.at("1"), "torch" in play["1"].conditions, play["1"].done) == ((4, 1), True, True)


@pytest.mark.parametrize(
    ("foe", "rolled", "health"),
    [
        ("white-gorilla", 11, 14 - 4),  # 11 + 2 Fight + 3 - 12 Armour
        ("ghoul", 7, 10 - 2 * 3),
        ("vampire", 9, 14 - 2 * 3),
        ("medium-construct", 9, 12 - 2 * 2),
        ("minor-demon", 11, 12 - 2),  # The hand weapon alone.
    ],
)
def test_the_torchs_damage(foe, rolled, health):
    assert Play(with_torch(foe)).choose("attack:c1", rolled, 1)["c1"].health == health


def test_the_torch_wounds_whatever_it_damages():
    for foe, rolled, wounded in (
        ("white-gorilla", 11, True),
        ("white-gorilla", 7, False),
        ("minor-demon", 11, False),
    ):
        play = Play(with_torch(foe)).choose("attack:c1", rolled, 1)
        assert is_wounded(play.state, play["c1"]) == wounded


def test_the_torch_goes_out_on_an_even_roll_after_doing_its_damage():
    assert "torch" in Play(with_torch("white-gorilla")).choose("attack:c1", 11, 1)["1"].conditions
    play = Play(with_torch("white-gorilla")).choose("attack:c1", 12, 1)
    assert (play["1"].conditions, play["c1"].health) == ({}, 9)


def test_undead_need_will_10_to_face_a_torch_or_keep_three_inches_off():
    def approach(rolled):
        return Play(with_torch("ghoul", "1 . c1 . . . . .", phase="creature"), [rolled])

    assert approach(8).at("c1") == (2, 1)
    assert approach(7).at("c1")[0] >= 4


@pytest.mark.parametrize(
    ("feature", "faces", "item"),
    [
        ("cupboard", (1, 4), "potion"),
        ("cupboard", (5, 17), None),
        ("cupboard", (20,), "grimoire"),
        ("rack", (1, 4), "fine-spear"),
        ("rack", (5, 9, 14, 19), None),
        ("rack", (10, 11), "fine-hand-weapon"),
        ("rack", (12, 13), "fine-two-hander"),
    ],
)
def test_a_search_takes_the_whole_turn_and_is_made_once(feature, faces, item):
    for rolled in faces:
        play = Play(furnished(feature)).choose("rummage", rolled)
        if item:
            play.choose("take")
        assert (play["1"].items, play["1"].done) == ((item,) if item else (), True)
        assert (play.state.now.selected, "rummage" in play.ids) == ("9", False)


def test_no_search_with_one_action_or_in_combat():
    assert "rummage" not in Play(furnished("rack")).choose("move:2,1").ids
    assert "rummage" not in Play(furnished("rack", "1 c1 * .")).ids


def test_a_searcher_stopped_on_the_way_leaves_the_room_unsearched():
    state = furnished("cupboard", "1 . . . . * 9")
    state.conjured = (Conjured("rune", (square_at(3, 1),), 2),)
    play = Play(state).choose("rummage", 1, 20)
    assert (play.at("1"), play.state.board.areas[0].spent, asks_for_a_die(play)) == ((2, 1), False, False)


@pytest.mark.parametrize("rolled", [18, 19])
def test_the_rat_does_one_damage_and_wounds(rolled):
    play = Play(furnished("cupboard")).choose("rummage", rolled)
    assert (play["1"].health, is_wounded(play.state, play["1"]), wild(play)) == (9, True, [])


def test_a_potion_may_be_drunk_at_once_or_later_and_heals_five_at_most():
    for health, healed in ((5, 10), (8, 10)):
        state = furnished("cupboard")
        state.figure("1").health = health
        play = Play(state).choose("rummage", 1).choose("use")
        assert (play["1"].health, play["1"].items) == (healed, ())
    state.figure("1").health, state.figure("1").items = 2, ("potion",)
    assert Play(state).choose("drink:potion")["1"].health == 7


def test_with_no_slot_one_item_or_the_other_stays_in_the_room_for_anyone():
    state = furnished("rack")
    state.figure("1").items = ("potion",)
    play = reloaded(Play(state).choose("rummage", 10))
    assert play.ids == ["swap:potion", "leave"]
    play.choose("swap:potion").choose("take:potion:2,1").choose("take")
    assert (play["1"].items, play["9"].items, play.state.dropped) == (("fine-hand-weapon",), ("potion",), ())
    left = Play(state).choose("rummage", 10).choose("leave").state.dropped
    assert [each.item for each in left] == ["fine-hand-weapon"]


def test_a_twenty_at_the_rack_gives_a_choice_and_just_one_more_roll():
    play = Play(furnished("rack", kinds={"1": "wizard"})).choose("rummage", 20)
    assert play.ids == ["fine-spear", "fine-hand-weapon", "fine-two-hander"]
    play.choose("fine-spear").choose("take", 20).choose("fine-two-hander").choose("take")
    assert (play["1"].items[1:], asks_for_a_die(play)) == (("fine-spear", "fine-two-hander"), False)


@pytest.mark.parametrize(
    ("item", "damage"), [("fine-hand-weapon", 2), ("fine-two-hander", 4), ("fine-spear", 4)]
)
def test_a_rack_weapon_has_two_fight_and_is_not_magic(item, damage):
    for foe, health in (("white-gorilla", 14 - damage), ("vampire", 14)):
        state = position("1 c1 . 9", kinds={"c1": foe})
        state.figure("1").items = (item,)
        assert Play(state).choose("attack:c1", 10, 1)["c1"].health == health


def test_the_spear_is_thrown_twelve_inches_with_fight_and_is_lost():
    state = position("1" + " ." * 11 + " c1 c2 9")
    state.figure("1").items = ("fine-spear",)
    play = Play(state)
    assert offered(play, "throw") == ["throw:c1"]
    state.figures.remove(state.figure("9"))
    play = Play(state).choose("throw:c1", 10, 1)
    assert (play["c1"].health, play["1"].items, play.state.dropped) == (6, (), ())


def mouldy(picture="1 . , , , , , , , , 9", doors=OPEN, **options):
    return position(picture, areas={2: ("hazard", "mould")}, doors=doors, **options)


def test_spores_test_move_12_for_all_within_two_inches_of_the_door():
    play = Play(threshold(". 3 2 . 1")).choose("open:door-1", *room("hazard", "mould"), 6, 5)
    assert [is_wounded(play.state, play[mark]) for mark in "123"] == [False, True, False]
    assert not asks_for_a_die(play)


def test_a_second_door_of_the_room_stirs_them_too_but_not_from_inside():
    shut = [door(1, (2, 1), (3, 1))]
    assert "wounded" in Play(mouldy(doors=shut)).choose("open:door-1", 5)["1"].conditions
    assert not asks_for_a_die(Play(mouldy(". . , 1", shut)).choose("open:door-1"))


def test_mould_is_crossed_safely_at_half_speed():
    play = Play(mouldy())
    assert [play.caption(f"move:{x},1").cost for x in (4, 5)] == ["1 action", "2 actions"]
    assert ("move:7,1" in play.ids, asks_for_a_die(play.choose("move:6,1"))) == (False, False)


def test_at_full_speed_the_test_comes_after_the_move():
    for rolled, wounded in ((5, True), (6, False)):
        play = Play(mouldy()).choose("dash:10,1", rolled)
        assert (play.at("1"), is_wounded(play.state, play["1"])) == ((10, 1), wounded)


def test_a_dash_reaches_mould_that_a_careful_move_could_not():
    assert "dash:10,1" in Play(mouldy("1" + " ." * 8 + " ,", [door(1, (9, 1), (10, 1), state="open")])).ids


@pytest.mark.parametrize(
    ("spell", "rolled", "cleared"),
    [("elemental-ball", 12, True), ("grenade", 12, True), ("grenade", 11, False)],
)
def test_a_blast_cast_with_twelve_clears_the_mould(spell, rolled, cleared):
    state = mouldy("W . , , , , , , , , 9", spells=[spell])
    state.sides[0].warband.spells[spell] = 2 * (spell == "grenade")  # Back to its printed 10.
    play = Play(state).choose(f"cast:{spell}:mould").choose("at:6,1", rolled)
    if not cleared:
        play.choose("accept")
    assert play.state.board.areas[1].spent == cleared


def circle(marks="W 1", **options):
    """The first two figures stand in it."""
    state = position(
        f"{marks} . . . . 9", areas={1: ("small", "circle")}, spells=["elemental-bolt"], **options
    )
    inside = (square_at(1, 1), square_at(2, 1))
    state.board = state.board.with_area(structs.replace(state.board.areas[0], feature_squares=inside))
    return state


def with_target(state):
    state.figures += position(". . . . c1").figures
    state.figure("c1").done = True
    return state


def test_the_circle_gives_three_to_cast():
    assert Play(with_target(circle())).caption("cast:elemental-bolt:c1").odds == pytest.approx(0.6)
    assert Play(with_target(circle("A 1"))).caption("cast:elemental-bolt:c1").odds == pytest.approx(0.5)
    assert Play(with_target(circle(". . W"))).caption("cast:elemental-bolt:c1").odds == pytest.approx(0.45)


def test_resting_in_the_circle_heals_two_unless_it_acts_or_a_spell_was_cast_there():
    def after(*choices):
        state = with_target(circle())
        state.figure("1").health = 5
        play = Play(state)
        for choice in choices:
            play.choose(choice)
        return play.choose("end")["1"].health

    assert after("end", "end") == 7
    assert after("move:3,1", "end", "move:1,1", "end") == 5
    assert after("cast:elemental-bolt:c1", "face:8", "accept", "end", "end") == 5


def test_a_wizard_stores_one_spell_as_a_twenty_and_drains_the_circle():
    assert not offered(Play(circle("A 1")), "store")
    play = Play(with_target(circle())).choose("store:elemental-bolt")
    assert (play.state.board.areas[0].spent, "stores Elemental Bolt" in play.story) == (True, True)
    state = play.state.copy()
    state.figure("W").acted, state.figure("W").actions = False, 0
    play = Play(state)
    assert play.caption("cast:elemental-bolt:c1").odds == pytest.approx(0.45)
    play.choose("unleash:elemental-bolt:c1", 5, 1)  # The two dice of the shot: 5 + 8 - 10.
    assert (play["c1"].health, play.state.sides[0].banked) == (7, "")


def test_the_fallen_return_whole_and_equipped_and_the_circle_is_drained():
    state = circle("A . 1")
    fallen = state.figure("1")
    fallen.where, fallen.health, fallen.items, fallen.conditions = "down", 0, ("potion",), {"wounded": 0}
    play = Play(state).choose("resurrect:1")
    assert (play.at("1"), play["1"].health, play["1"].items, play["1"].conditions) == (
        (2, 1),
        10,
        ("potion",),
        {},
    )
    assert (play.state.board.areas[0].spent, play["A"].acted) == (True, True)


def chasm(picture="1 . * * . . 9", **options):
    return position(picture, areas={1: ("chasm", "chasm")}, **options)


def test_a_chasm_room_has_its_token_door_and_monster_on_the_far_side():
    play = Play(threshold()).choose("open:door-1", *room("chasm"), *SKELETON)
    board = play.state.board
    brink = max(point(square)[0] for square in board.areas[1].feature_squares)
    (onward,) = (each for each in board.doors[1:] if board.owner.get(each.near) == 2)
    assert (play.at("1"), brink, point(onward.near)[1]) == ((6, 12), 8, 12)
    assert where(wild(play)[0])[0] > brink
    assert inches(play.state.treasures[0].square, onward.near) == 1


def test_move_six_clears_the_chasm_85_percent_of_the_time_and_a_carrier_70():
    state = chasm("1 * * . $")
    assert (offered(Play(state), "move"), Play(state).caption("jump:4,1").odds) == ([], pytest.approx(0.85))
    state.treasures[0].carrier = "1"
    assert Play(state).caption("jump:4,1").odds == pytest.approx(0.7)


def test_a_jump_is_made_or_bought_with_health_or_kills():
    assert Play(chasm()).choose("jump:5,1", 4).at("1") == (5, 1)
    play = reloaded(Play(chasm()).choose("jump:5,1", 1)).choose("empower:3")
    assert (play.at("1"), play["1"].health) == ((5, 1), 7)
    assert Play(chasm()).choose("jump:5,1", 3).choose("accept")["1"].where == "down"


def test_three_health_is_the_most_and_a_fallers_treasure_stays_on_the_brink():
    state = chasm("1 * * . $ 9")
    state.treasures[0].carrier = "1"
    play = Play(state).choose("jump:4,1", 3)
    assert (play["1"].where, where(play.state.treasures[0]), play.state.treasures[0].carrier) == (
        "down",
        (1, 1),
        "",
    )


def test_slowfall_saves_a_faller_for_the_next_game():
    state = chasm()
    state.figure("1").conditions["slowfall"] = 10
    assert Play(state).choose("jump:5,1", 1).choose("accept")["1"].where == "rescued"
    play = Play(chasm("1 . * * . . W", spells=["slowfall"])).choose("jump:5,1", 1).choose("accept")
    assert reloaded(play).choose("cast", 10)["1"].where == "rescued"


def test_a_wizard_killed_by_its_own_slowfall_falls_only_once():
    state = chasm("W . * * . . 9", spells=["slowfall"])
    state.figure("W").health = 1
    play = Play(state).choose("jump:5,1", 1).choose("cast", 1)
    assert (play["W"].where, play.state.now.selected) == ("down", "9")


def test_nobody_jumps_onto_another_figure():
    assert not offered(Play(chasm("1 . * * 9 .")), "jump")


def test_a_throne_room_has_five_gnolls_at_the_back_and_a_token_by_the_throne():
    play = Play(threshold()).choose("open:door-1", *room("throne"), 5, 5, 5, 5)
    (seat,), gnolls = area_of(play, "1").feature_squares, wild(play)
    back = max(point(square)[0] for square in area_of(play, "1").squares)
    assert [each.square == seat for each in gnolls] == [True, False, False, False, False]
    assert all(where(each)[0] >= back - 1 for each in gnolls)
    assert inches(play.state.treasures[0].square, seat) == 1


def court(picture, **options):
    kinds = {"c1": "gnoll-chieftain", "c2": "gnoll-thug", "c3": "gnoll-thug"}
    state = position(picture, kinds=kinds, **options)
    state.figure("c1").throne = state.figure("c1").square
    return state


def test_the_throne_gives_the_rooms_other_monsters_armour_and_damage():
    state = court("1 c2 . c1 . , c3")
    assert [stat(state, state.figure(mark), "armour") for mark in ("c1", "c2", "c3")] == [12, 11, 10]
    assert Play(state).choose("attack:c2", 1, 10)["1"].health == 10 - (10 + 2 + 2 - 10)


def test_the_bonus_dies_with_the_first_monster_whoever_sits_there_next():
    state = court("1 c2 . c1 c3")
    state.figure("c1").where, state.figure("c3").square = "down", state.figure("c1").square
    assert stat(state, state.figure("c2"), "armour") == 10


def test_the_enthroned_monster_fights_but_never_moves():
    assert Play(court("1 . . c1", phase="creature")).at("c1") == (4, 1)
    assert Play(court(". . 1 c1", phase="creature"), [10, 1])["1"].health == 6
