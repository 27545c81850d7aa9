"""Initiative, the order of phases, upkeep, experience and the end of the game."""

import pytest
from msgspec import structs

from tests.frostgrave.scenario import Play, door, position
from undercroft.games.frostgrave.state import Treasure

ARMIES = "W . . . A . . . 1 # rW , , , rA , , , r1"
EXIT = [door(1, (1, 0), (1, 1), "entry", "open", side=0)]


def order_of_play(play):
    marks = []
    while "end" in play.ids:
        marks.append(play.state.now.selected)
        play.choose("end")
    return " ".join(marks)


def with_treasures(state, *fates):
    """Each is the side that has carried one out, or None for one that lies under the first figure."""
    square = state.figures[0].square
    state.treasures = [
        Treasure(number, square) if side is None else Treasure(number, square, gone=True, secured_by=side)
        for number, side in enumerate(fates, 1)
    ]
    return state


def test_the_higher_initiative_goes_first_in_every_phase():
    assert order_of_play(Play(position(ARMIES, phase="initiative"), (12, 5))) == "W rW A rA 1 r1"
    assert order_of_play(Play(position(ARMIES, phase="initiative"), (5, 12))) == "rW W rA A r1 1"


def test_a_tie_for_initiative_is_rolled_again():
    assert Play(position(ARMIES, phase="initiative"), (1, 1, 20, 20, 4, 9)).state.now.order == (1, 0)


def test_creatures_act_last_and_then_everybody_is_fresh():
    play = Play(position("1 . . c1 . . #  2"))
    assert (order_of_play(play), play.state.phase) == ("1 2", "creature")
    play.roll(3, 3, 3, 3)
    assert (play.state.turn, play.state.now.selected, "attack:c1" in play.ids) == (3, "1", True)


def test_a_1_springs_a_trap_on_a_figure_of_that_sides_choice():
    play = Play(position("1 . # r1 ,", phase="initiative"), (9, 1))
    assert (play.ids, play.game.choices[0].seat) == (["trap:1", "pass", "trap:r1"], "north")
    assert play.choose("trap:1", 11, 1)["1"].health == 4  # A pit.


@pytest.mark.parametrize(
    ("kind", "face", "passes"), [("thug", 20, True), ("thug", 19, False), ("tunnel-fighter", 19, True)]
)
def test_a_20_opens_a_way_through_a_wall(kind, face, passes):
    assert ("slip:4,1" in Play(position("1 . # , ,", {"1": kind}, phase="initiative"), (face,)).ids) == passes


@pytest.mark.parametrize(("choices", "health"), [(("end", "end"), 8), (("end", "move:1,1", "end"), 6)])
def test_a_figure_that_rests_in_a_circle_heals_two(choices, health):
    state = position(". W 1 .", areas={1: ("small", "circle")})
    area = state.board.areas[0]
    state.board = state.board.with_area(structs.replace(area, feature_squares=area.squares))
    state.figure("1").health = 6
    play, drawn_on = Play(state.copy()), state
    for choice in choices:
        play.choose(choice)
    assert play["1"].health == health
    drawn_on.sides[0].warband = structs.replace(state.sides[0].warband, spells={"shield": 0})
    assert Play(drawn_on).choose("cast:shield:w", 18).choose("end").choose("end")["1"].health == 6


@pytest.mark.parametrize(("turn", "needed"), [(2, 20), (10, 16), (29, 7)])
def test_alone_wanderers_grow_likelier(turn, needed):
    def arrivals(*dice):
        state = position("1" + " ." * 12, phase="upkeep")
        state.turn = turn
        return [each.kind for each in Play(state, dice).state.figures[1:]]

    assert (arrivals(needed - 1), arrivals(needed, 12, 17)) == ([], ["wolf", "wolf"])


def test_against_a_rival_nothing_wanders_in():
    assert Play(position(ARMIES, phase="upkeep")).state.phase == "initiative"


@pytest.mark.parametrize(("secured", "result"), [(1, "lost"), (2, "won")])
def test_alone_three_treasures_win_when_the_last_figure_leaves(secured, result):
    state = with_treasures(position("1 . .", doors=EXIT), None, None, *[0] * secured)
    state.treasures[0].carrier = "1"
    play = Play(state).choose("leave:door-1")
    assert (play.state.result, play.state.secured(0)) == (result, secured + 1)


def test_alone_a_warband_that_is_wiped_out_keeps_what_it_got_out():
    play = Play(with_treasures(position("1 c1 ."), 0, 0, 0, None)).choose("attack:c1", 1, 19)
    assert (play.state.phase, play.state.result, play.state.secured(0)) == ("tally", "won", 3)


@pytest.mark.parametrize(
    ("mode", "fates", "result"),
    [
        ("versus", (0, 0, 0, 1, 1), "south won"),
        ("versus", (0, 1, 1, 1, 1), "north won"),
        ("versus", (0, 0, 1, 1, 1), "drawn"),
        ("rival", (0, 0, 0, 1, 1), "won"),
        ("rival", (0, 1, 1, 1, 1), "lost"),
    ],
)
def test_the_game_ends_at_once_when_the_sixth_treasure_leaves(mode, fates, result):
    state = with_treasures(position("1 . 2 . . r1", doors=EXIT, mode=mode), None, *fates)
    state.treasures[0].carrier = "1"
    assert Play(state).choose("leave:door-1").state.result == result


def test_the_game_goes_on_while_a_treasure_has_yet_to_appear_or_an_extra_one_is_left():
    five = with_treasures(position("1 . ."), 0, 0, 0, 0, 0)
    extra = with_treasures(position("1 . ."), None, 0, 0, 0, 0, 0, 0)
    extra.treasures[0].extra = True
    assert [Play(state).topic for state in (five, extra)] == ["activation"] * 2


def test_the_last_warband_in_the_dungeon_takes_the_real_treasure_left():
    state = with_treasures(position("1 r1 ."), None, None, None, 1)
    state.treasures[2].faked_by = (1,)
    play = Play(state).choose("attack:r1", 19, 1)
    assert (play.state.result, play.state.secured(0)) == ("south won", 2)


def test_when_both_warbands_fall_together_nobody_takes_what_is_left():
    play = Play(with_treasures(position("1 r1 ."), None, None, 1)).choose("attack:r1", 19, 19)
    assert (play.state.result, play.state.secured(0)) == ("north won", 0)


@pytest.mark.parametrize(("turn", "result"), [(29, ""), (30, "north won")])
def test_turn_30_is_the_last_and_what_is_still_carried_does_not_count(turn, result):
    state = with_treasures(position("1 . # r1 ,", phase="upkeep"), None, 1)
    state.turn, state.treasures[0].carrier = turn, "1"
    assert Play(state).state.result == result


def test_a_figure_in_a_time_slip_keeps_the_game_going_and_returns_beside_its_square():
    state = position("c1 . . # 1", phase="upkeep")
    state.figure("1").where, state.figure("1").square = "slipped", state.figure("c1").square
    assert Play(state.copy(), (8,))["1"].where == "slipped"
    assert Play(state, (9,)).at("1") == (2, 1)


@pytest.mark.parametrize(
    ("picture", "target", "kills"),
    [
        ("W r1 . r2", "r1", ("thug",)),
        ("W rA . r2", "ra", ("apprentice",)),
        ("A r1 . r2", "r1", ()),
        ("W c1 . r2", "c1", ()),
    ],
)
def test_only_the_wizards_kills_of_warband_figures_earn_experience(picture, target, kills):
    assert Play(position(picture)).choose(f"attack:{target}", 20, 1).state.sides[0].kills == kills


def test_a_kill_by_a_spell_counts_but_not_of_a_raised_zombie():
    state = position("W . r1 . . r2", {"r1": "zombie"}, spells=["bone-dart"])
    state.figure("r1").member = -1
    for target, kills in (("r1", ()), ("r2", ("thug",))):
        play = Play(state.copy()).choose(f"cast:bone-dart:{target}", 18, 19, 1)
        assert (play[target].where, play.state.sides[0].kills) == ("down", kills)


def test_a_werewolf_has_a_bounty():
    assert Play(position("1 c1 .", {"c1": "werewolf"})).choose("attack:c1", 20, 1).state.sides[0].bounty == 20
