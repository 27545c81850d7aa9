"""Plain, locked and secret doors, and what is found behind them."""

import pytest
from msgspec import structs

from tests.frostgrave.delving import (
    SKELETON,
    area_of,
    face,
    offered,
    outside,
    passage,
    reloaded,
    room,
    threshold,
    where,
    wild,
)
from tests.frostgrave.scenario import Play, door, position

CELL = "#\n" * 11 + "# " * 11 + "1 . . . 9\n" + "# " * 11 + ". . . . ."
FURNISHED = (face("room-feature", "nothing"), face("room-doors", "nothing"))


def locked(kind="thug", state="locked", **more):
    doors = [door(1, (2, 1), (3, 1), "locked", state, **more)]
    return position("1 . , , 9", kinds={"1": kind}, doors=doors)


def test_a_plain_door_takes_two_inches_of_a_move_and_no_action():
    play = Play(position("1 . , , , , , , , $", doors=[door(1, (2, 1), (3, 1))])).choose("open:door-1")
    assert (play.at("1"), play["1"].actions, play["1"].acted) == ((3, 1), 1, False)
    assert [play.caption(f"move:{x},1").cost for x in (5, 6, 8)] == ["0 actions", "1 action", "1 action"]
    assert "move:9,1" not in play.ids


def test_a_door_opens_from_either_side_and_stays_open():
    play = Play(position(". . . . . . , 1 2", doors=[door(1, (6, 1), (7, 1))])).choose("open:door-1")
    assert play.choose("end").caption("move:3,1").cost == "1 action"


def test_a_door_too_far_off_cannot_be_opened():
    for steps, within in ((6, True), (7, False)):
        state = position("1" + " ." * steps + " ,", doors=[door(1, (steps + 1, 1), (steps + 2, 1))])
        assert ("open:door-1" in Play(state).ids) == within


def test_an_enemy_behind_a_door_keeps_the_opener_on_its_own_side():
    state = position(". 1 , ,", doors=[door(1, (2, 1), (3, 1))])
    state.figures += position(". . c1").figures
    play = Play(state).choose("open:door-1")
    assert (play.at("1"), "attack:c1" in play.ids) == ((2, 1), True)


def test_a_full_room_keeps_the_opener_out_and_does_not_send_it_elsewhere():
    state = position(". . 1 ,", doors=[door(1, (3, 1), (4, 1))])
    state.figures += position(". . . 2").figures
    assert Play(state).choose("open:door-1").at("1") == (3, 1)


def test_any_monster_fits_through_a_doorway():
    doors = [door(1, (3, 1), (4, 1), state="open")]
    state = position("1 . . , , c1", kinds={"c1": "frost-giant"}, doors=doors, phase="creature")
    assert Play(state).at("c1") == (2, 1)


def test_a_creature_opens_no_door():
    state = position("1 . . , , c1", doors=[door(1, (3, 1), (4, 1))], phase="creature")
    assert Play(state).state.board.door(1).state == "closed"


def test_a_blind_door_leaves_its_opener_where_it_was():
    state = position(". 1\n. 9", areas={1: ("passage", "")}, doors=[door(1, (2, 1), (2, 0))])
    play = Play(state).choose("open:door-1", *room("small"))
    assert (play.at("1"), play.state.board.door(1).state) == ((2, 1), "blind")
    assert "open:door-1" not in play.ids


def test_a_wandering_monster_stands_at_the_far_end_of_its_passageway():
    play = Play(outside()).choose("open:door-2", *passage("8", "monster"), *SKELETON)
    assert [where(each)[1] for each in wild(play)] == [29]


def test_a_wandering_monster_appears_in_the_room_it_was_rolled_for():
    play = Play(threshold()).choose("open:door-1", *room("hazard", "monster"), 1, 11)
    assert [(each.kind, area_of(play, each.mark).number) for each in wild(play)] == [("giant-rat", 2)] * 4


def test_a_lair_holds_one_encounter_and_a_token():
    play = Play(threshold()).choose("open:door-1", *room("lair", "monster"), *SKELETON)
    assert (len(wild(play)), len(play.state.treasures), "end" in play.ids) == (1, 1, True)


def test_a_locked_door_does_not_simply_open():
    play = Play(locked())
    assert (offered(play, "open"), "move:3,1" in play.ids) == ([], False)


@pytest.mark.parametrize(
    ("kind", "way", "least"),
    [
        ("thug", "pick", 16),
        ("thief", "pick", 14),
        ("trap-expert", "pick", 12),
        ("treasure-hunter", "pick", 13),
        ("thug", "break", 17),
        ("barbarian", "break", 15),
    ],
)
def test_picking_is_will_and_trap_bonus_against_15_and_breaking_is_fight_against_19(kind, way, least):
    assert Play(locked(kind)).caption(f"{way}:door-1").odds == pytest.approx((21 - least) / 20)
    for rolled, state in ((least - 1, "locked"), (least, "open")):
        play = Play(locked(kind)).choose(f"{way}:door-1", rolled)
        assert (play.state.board.door(1).state, play["1"].acted) == (state, True)


def test_there_is_one_try_a_turn():
    state = locked()
    state.figure("1").square += 1
    play = Play(state).choose("pick:door-1", 1)
    assert (play.state.now.selected, offered(play, "pick") + offered(play, "break")) == ("1", [])


def test_a_caster_may_empower_picking_and_locking_but_not_breaking():
    play = reloaded(Play(locked("wizard")).choose("pick:door-1", 6)).choose("empower:5")
    assert (play["1"].health, play.state.board.door(1).state) == (9, "open")
    assert "empower:1" in Play(locked("apprentice", "open")).choose("lock:door-1", 12).ids
    assert not offered(Play(locked("wizard")).choose("break:door-1", 16), "empower")


def test_a_picked_door_can_be_locked_again_from_the_next_turn():
    assert not offered(Play(locked()).choose("pick:door-1", 20), "lock")
    for rolled, state in ((15, "open"), (16, "locked")):
        play = Play(locked(state="open", picked_on=1)).choose("lock:door-1", rolled)
        assert play.state.board.door(1).state == state


def test_a_broken_door_is_never_locked_again():
    state = Play(locked()).choose("break:door-1", 20).state.copy()
    state.turn += 1
    assert not offered(Play(state), "lock")


def test_a_hound_can_break_a_door_but_not_pick_it():
    play = Play(locked("war-hound"))
    assert (offered(play, "pick"), offered(play, "break")) == ([], ["break:door-1"])


@pytest.mark.parametrize(("rolled", "kind", "creatures"), [(7, "lair", 1), (8, "treasure", 0)])
def test_behind_a_locked_door_odd_is_a_lair_and_even_a_treasure_room(rolled, kind, creatures):
    play = Play(threshold(kind="locked", state="locked"))
    play.choose("pick:door-1", 20, rolled, *FURNISHED, *SKELETON * creatures)
    assert (play.state.board.areas[1].kind, len(wild(play)), len(play.state.treasures)) == (
        kind,
        creatures,
        1,
    )


@pytest.mark.parametrize(
    ("kind", "odds"), [("wizard", 0.25), ("treasure-hunter", 0.35), ("thief", 0.15), ("thug", 0)]
)
def test_the_odds_of_finding_a_secret_door(kind, odds):
    assert Play(position(CELL, kinds={"1": kind})).caption("search").odds == pytest.approx(odds)


def test_the_finder_places_a_secret_door_and_it_stays_open_once_passed():
    assert not Play(position(CELL, kinds={"1": "thief"})).choose("search", 17).state.board.doors
    play = reloaded(Play(position(CELL, kinds={"1": "thief"})).choose("search", 18))
    play.choose(play.ids[0])
    assert "search" not in play.ids
    play.choose("open:door-1", face("behind-door", "room"), *room("small"))
    found = play.state.board.door(1)
    assert (found.kind, found.state, area_of(play, "1").number) == ("secret", "open", 2)


def test_a_caster_may_empower_a_search():
    play = Play(position(CELL, kinds={"1": "apprentice"})).choose("search", 10).choose("empower:8")
    assert (play["1"].health, bool(offered(play, "wall"))) == (2, True)


def test_no_search_with_a_monster_about_or_another_way_on_or_no_dead_space():
    assert "search" not in Play(position(CELL.replace("9", "c1"))).ids
    assert "search" not in Play(position(CELL, doors=[door(1, (16, 12), (17, 12))])).ids
    assert "search" not in Play(position("1 . , ,\n, , , ,\n, , , ,")).ids


def hidden(first):
    doors = [door(1, (2, 1), (3, 1), "secret", "hidden")]
    state = position("1 . , 2", kinds={"2": "thief"}, doors=doors)
    state.now = structs.replace(state.now, selected=first)
    return Play(state)


def test_a_hidden_passage_opens_from_its_room_and_then_stays_open():
    assert "move:2,1" in hidden("1").choose("open:door-1").choose("end").ids


def test_from_the_corridor_a_hidden_passage_must_be_searched_for():
    assert not offered(hidden("2"), "open") + offered(hidden("2").choose("search", 17), "open")
    assert hidden("2").choose("search", 18).choose("open:door-1").at("2") == (2, 1)
