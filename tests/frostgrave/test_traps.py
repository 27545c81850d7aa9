"""The twenty traps, and what springs them."""

import pytest
from msgspec import structs

from tests.frostgrave.delving import (
    area_of,
    asks_for_a_die,
    face,
    offered,
    outside,
    passage,
    reloaded,
    room,
    threshold,
    wild,
)
from tests.frostgrave.scenario import Play, door, position
from undercroft.dungeon.squares import square_at
from undercroft.engine.dice import Dice
from undercroft.engine.table import Table
from undercroft.games.frostgrave.rules import RULES
from undercroft.games.frostgrave.skirmish import traps
from undercroft.games.frostgrave.skirmish.ground import inches
from undercroft.games.frostgrave.skirmish.profile import actions_left, pace, stat
from undercroft.games.frostgrave.state import Conjured

CALTROPS, PIT, TELEPORT = 1, 11, 16


def armed(rest=", , , , , , , , , 9", **options):
    state = position(f"1 . {rest}", doors=[door(1, (2, 1), (3, 1), state="open")], **options)
    state.armed = (2,)
    return state


def sprung(*dice, state=None):
    """By thug 1, stepping onto (3, 1)."""
    return Play(state or armed()).choose("move:3,1", *dice)


def carrying():
    state = armed(", , , , $ 9")
    state.treasures[0].carrier = "1"
    return state


def next_turn(play):
    """Everyone stands still, no wanderers come, and initiative is rolled."""
    while "end" in play.ids:
        play.choose("end")
    return play.roll(1, 10)


def test_a_rooms_trap_hits_whoever_opens_the_door_and_enters():
    play = Play(threshold()).choose("open:door-1", *room("small", "trap"), CALTROPS, 1)
    assert ("caltrops" in play["1"].conditions, play.state.armed) == (True, ())


def test_a_passageways_trap_hits_the_first_figure_in():
    play = Play(outside()).choose("open:door-2", *passage(feature="trap"), CALTROPS, 1)
    assert "caltrops" in play["W"].conditions


def test_behind_a_picked_lock_the_trap_waits_for_somebody_to_go_in():
    play = Play(threshold(kind="locked", state="locked"))
    play.choose("pick:door-1", 20, 2, face("room-feature", "trap"), face("room-doors", "nothing"))
    play.choose("end").choose("move:7,12", CALTROPS, 1)
    assert (play["1"].conditions, play["9"].conditions, play.at("9")) == ({}, {"caltrops": 0}, (6, 12))


def test_a_trap_stops_a_move_and_takes_only_the_actions_used_so_far():
    play = Play(armed()).choose("move:10,1", CALTROPS, 20)
    assert (play.at("1"), play["1"].actions) == ((3, 1), 1)
    assert not asks_for_a_die(play.choose("move:5,1"))


def test_a_figure_killed_on_its_way_does_not_do_its_errand():
    state = armed(", , $ 9")
    state.figure("1").health = 6
    play = Play(state).choose("pick-up:1", PIT, 1)
    assert (play["1"].where, play.state.treasures[0].touched) == ("down", False)


@pytest.mark.parametrize(
    ("trap", "least"),  # A thug has Move 6, Fight +2 and Will -1.
    [
        (1, 8),
        (2, 8),
        (4, 12),
        (6, 13),
        (7, 15),
        (9, 10),
        (10, 10),
        (11, 8),
        (14, 13),
        (17, 13),
        (18, 15),
        (19, 15),
        (20, 15),
    ],
)
def test_each_test_is_passed_on_its_number(trap, least):
    assert "fails" in sprung(trap, least - 1).story
    play = sprung(trap, least)
    assert (play.at("1"), play["1"].health, play["1"].conditions, "end" in play.ids) == ((3, 1), 10, {}, True)


def test_caltrops_take_two_move_until_healed():
    state = armed()
    state.figure("1").items = ("potion",)
    play = sprung(1, 1, state=state)
    assert pace(play.state, play["1"]) == 40
    assert pace(play.choose("drink:potion").state, play["1"]) == 60


def test_cement_stops_taking_and_dropping():
    assert not offered(sprung(2, 1, state=armed(", $ 9")), "pick-up")
    assert "drop" not in sprung(2, 1, state=carrying()).ids


def test_death_from_above_lands_a_first_level_encounter():
    play = sprung(3, 2)
    assert [(each.kind, inches(each.square, play["1"].square)) for each in wild(play)] == [
        ("skeleton", 1)
    ] * 2


def test_disease_and_willsap_last():
    assert "disease" in next_turn(sprung(4, 1))["1"].conditions
    for kind, will in (("barbarian", 0), ("thief", -1)):
        play = next_turn(sprung(20, 1, state=armed(kinds={"1": kind})))
        assert stat(play.state, play["1"], "will") == will


def test_the_rune_is_a_magic_shot_at_all_within_two_inches():
    play = sprung(5, 10, 1, 8, 1, state=armed(", , c1 9", kinds={"c1": "vampire"}))
    assert [play[mark].health for mark in ("1", "c1", "9")] == [5, 13, 10]


def test_a_mind_maze_ends_the_activation_and_catches_whoever_engages():
    play = sprung(6, 1, state=armed(", , , r1 # 9 # r2")).choose("end")
    assert play["1"].done
    play.choose("attack:1", 1)
    assert (play["r1"].done, play["1"].health, "mind-maze" in play["r1"].conditions) == (True, 10, True)


def test_a_nullwave_ends_every_spell_even_if_resisted():
    state = armed()
    state.figure("9").conditions = {"shield": 12, "caltrops": 0}
    state.conjured = (Conjured("wall", (square_at(8, 1),), 2),)
    play = sprung(7, 20, state=state)
    assert (play["9"].conditions, play.state.conjured) == ({"caltrops": 0}, ())
    assert sprung(7, 1)["1"].health == 9


def test_a_personal_demon_hunts_its_victim():
    (demon,) = wild(sprung(8))
    assert (demon.kind, demon.base.will, demon.hunts) == ("minor-demon", 10, "1")


def test_shots_at_a_glowing_figure_have_three_more():
    play = sprung(9, 1, state=armed(", , , , r1 # 9", kinds={"r1": "archer"})).choose("end").choose("end")
    assert play.choose("shoot:1", 8, 1)["1"].health == 10 - (8 + 2 + 3 - 10)


def test_a_pickpocket_takes_the_treasure_or_else_an_item():
    state = carrying()
    state.figure("1").items = ("potion",)
    play = sprung(10, 1, state=state)
    assert (play.state.treasures[0].gone, play.state.secured(0), play["1"].items) == (True, 0, ("potion",))
    state.treasures[0].carrier = ""
    assert sprung(10, 1, state=state)["1"].items == ()


def test_a_pit_does_six_unless_slowfall_is_cast():
    assert sprung(PIT, 1)["1"].health == 4
    play = sprung(PIT, 1, state=armed(", , W", spells=["slowfall"]))
    assert play.choose("cast", 10)["1"].health == 10


@pytest.mark.parametrize(("dice", "health", "actions"), [((7, 1), 8, 1), ((4, 1), 10, 1), ((4, 7), 10, 2)])
def test_a_poison_dart_that_hits_leaves_one_action(dice, health, actions):
    play = next_turn(sprung(12, *dice))
    assert (play["1"].health, actions_left(play.state, play["1"])) == (health, actions)


def test_a_siren_draws_every_creature_six_inches():
    play = sprung(13, state=armed(", " * 12 + "c1 # 9"))
    assert play.at("c1") == (9, 1)


def test_a_smoke_bomb_ends_the_turn_in_a_cloud():
    play = sprung(14, 1)
    assert (play["1"].done, [each.kind for each in play.state.conjured]) == (True, ["smoke"])


def test_the_axe_has_three_to_hit_and_two_to_damage():
    assert sprung(15, 9, 1)["1"].health == 10 - (9 + 3 + 2 - 10)


def pad(picture, seed, *dice):
    """Figure 1 lifts a trapped treasure. The seed gives the direction."""
    state = position(picture)
    state.dice = Dice(seed)
    return Play(state).choose("pick-up:1", 1, TELEPORT, *dice)


ISLAND = "#\n" * 17 + "# " * 17 + "1 $ ."


def test_a_teleport_goes_five_inches_more_than_its_die_and_takes_the_treasure():
    hall = [". " * 21] * 10
    for seed in range(4):
        play = pad("\n".join([*hall, ". " * 10 + "1 $ " + ". " * 9, *hall]), seed, 3)
        assert inches(play["1"].square, square_at(11, 11)) == pytest.approx(8, abs=0.71)
        assert play.state.treasures[0].carrier == "1"


@pytest.mark.parametrize(("rolled", "kind"), [(15, "passage"), (16, "treasure")])
def test_a_teleport_into_the_unknown_makes_a_corridor_or_a_room(rolled, kind):
    play = reloaded(pad(ISLAND, 1, 5, rolled)).roll(*(passage() if kind == "passage" else room(kind)))
    assert (area_of(play, "1").kind, RULES.faults(play.state)) == (kind, [])


def test_a_teleport_never_leaves_the_board_and_meets_what_it_finds():
    for seed in range(4):
        play = pad(ISLAND, seed, 20, 1, *passage(feature="trap"), CALTROPS, 1)
        assert all(1 <= each <= 36 for each in play.at("1"))
        assert "caltrops" in play["1"].conditions


def test_a_time_slip_holds_a_figure_and_its_treasure_until_will_8():
    def after(rolled):
        return sprung(17, 1, state=carrying()).choose("end", rolled)

    assert after(8)["1"].where == "slipped"
    assert (after(9).at("1"), after(9)["1"].where, after(9).state.treasures[0].carrier) == (
        (3, 1),
        "board",
        "1",
    )


def test_a_wall_of_force_strikes_and_throws_five_inches():
    hall = [". " * 13] * 6
    state = position("\n".join([*hall, ". " * 6 + "1 $ " + ". " * 5, *hall]))
    play = Play(state).choose("pick-up:1", 1, 18, 1, 13, 1)
    assert (play["1"].health, 4 < inches(play["1"].square, square_at(7, 7)) <= 5) == (7, True)


def test_whispers_let_the_opponent_move_it_six_inches_even_into_another_trap():
    state = armed(", , : : : : : : # r1")
    state.board = structs.replace(
        state.board, doors=(*state.board.doors, door(2, (4, 1), (5, 1), state="open"))
    )
    play = reloaded(sprung(19, 1, state=state))
    assert (play.game.choices[0].seat, "move:9,1" in play.ids, "move:10,1" in play.ids) == (
        "north",
        True,
        False,
    )
    assert play.choose("move:9,1").at("1") == (9, 1)
    state.armed = (2, 3)
    assert "caltrops" in sprung(19, 1, state=state).choose("move:9,1", CALTROPS, 1)["1"].conditions


def initiative(picture):
    return position(picture, phase="initiative")


def test_an_initiative_of_one_springs_a_trap_on_any_figure_of_the_rollers_choice():
    play = Play(initiative("1 . c1 . r1"), [5, 1])
    assert (play.game.choices[0].seat, set(play.ids)) == ("north", {"trap:1", "trap:c1", "trap:r1", "pass"})
    assert reloaded(play).choose("trap:1", PIT, 1)["1"].health == 4


def test_a_mind_maze_sprung_at_initiative_takes_that_turns_activation():
    play = Play(initiative("1 2 . . r1"), [5, 1]).choose("trap:1", 6, 1)
    assert (play["1"].done, play.state.now.selected) == (True, "2")


def test_a_demon_sent_after_a_creature_is_an_ordinary_one():
    assert Play(initiative("1 . . . c1 ."), [1]).choose("trap:c1", 8)["c2"].hunts == ""


class Loaded(Table):
    """The trap's die is fixed, the others are low, and the last choice is always taken."""

    def __init__(self, state, trap):
        super().__init__(state, {}, lambda state, question, choices: choices[-1])
        self.faces = [trap, 1]

    def roll(self, sides, what, stream):
        return self.faces.pop(0) if self.faces else super().roll(sides, what, stream)


@pytest.mark.parametrize("trap", range(1, 21))
def test_no_trap_breaks_the_state_whoever_it_catches_in_a_full_room(trap):
    crowded = position("W c1 r1 .\n1 c2 c3 c4", kinds={"c1": "wraith", "c2": "gnoll-chieftain"})
    crowded.figure("c2").throne, crowded.figure("1").health = crowded.figure("c2").square, 1
    for seed, mark in enumerate(("W", "1", "c1", "c2", "r1")):
        state = crowded.copy()
        state.dice = Dice(seed)
        traps.spring(Loaded(state, trap), state, state.figure(mark))
        assert RULES.faults(state) == []


def test_a_figure_pushed_into_a_room_springs_its_trap():
    state = position("W . r1 . , , r2", doors=[door(1, (4, 1), (5, 1), state="open")], spells=["push"])
    state.armed = (2,)
    play = Play(state).choose("cast:push:r1", 20, 2, 1)  # 2 + 10 - 10 Armour: it is pushed 2".
    assert (play.at("r1"), play.state.armed) == ((5, 1), ())
