"""Finding, lifting and carrying out treasure, and the two spells that are cast before the game."""

import pytest

from tests.frostgrave.delving import (
    SKELETON,
    asks_for_a_die,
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
from undercroft.dungeon.squares import square_at
from undercroft.games.frostgrave.rules import RULES
from undercroft.games.frostgrave.skirmish.ground import inches
from undercroft.games.frostgrave.skirmish.profile import stat
from undercroft.games.frostgrave.state import Treasure

HALL = "1 $ . . . . . . . . . . . 9"


def carrying(picture=HALL, **options):
    state = position(picture, **options)
    state.treasures[0].carrier, state.treasures[0].touched = "1", True
    return state


def test_lifting_takes_an_action_and_then_move_is_halved_and_fight_one_less():
    play = Play(position(HALL)).choose("pick-up:1", 5)
    assert (play["1"].acted, stat(play.state, play["1"], "fight")) == (True, 1)
    assert offered(play, "move") == ["move:2,1", "move:3,1", "move:4,1"]


def test_a_carriers_two_moves_make_four_and_a_half_inches():
    assert offered(Play(carrying()), "move")[-1] == "move:5,1"


def test_it_can_be_reached_with_one_move_but_not_two():
    assert [bool(offered(Play(position("1" + " ." * gap + " $")), "pick-up")) for gap in (6, 7)] == [
        True,
        False,
    ]


def test_it_cannot_be_lifted_near_an_enemy_or_by_a_hound_or_a_carrier():
    for state in (position("1 . $ c1"), position(HALL, kinds={"1": "war-hound"}), carrying("1 $ $ .")):
        assert not offered(Play(state), "pick-up")


def test_the_first_lift_brings_an_encounter_on_fourteen_and_a_trap_on_one():
    assert not asks_for_a_die(Play(position(HALL)).choose("pick-up:1", 13))
    assert [where(each) for each in wild(Play(position(HALL)).choose("pick-up:1", 14, *SKELETON))] == [(9, 1)]
    assert Play(position(HALL)).choose("pick-up:1", 1, 11, 1)["1"].health == 4


def test_each_of_those_has_a_switch():
    assert not asks_for_a_die(Play(position(HALL, trapped_treasure=False)).choose("pick-up:1", 1))
    assert not asks_for_a_die(Play(position(HALL, pickup_encounters=False)).choose("pick-up:1", 20))


def test_the_encounter_does_not_appear_behind_a_shut_door():
    state = position("1 $ . . . . , , , , , ,", doors=[door(1, (6, 1), (7, 1))])
    assert where(wild(Play(state).choose("pick-up:1", 14, *SKELETON))[0]) == (6, 1)


def test_dropping_takes_an_action_and_a_second_lift_rolls_nothing():
    play = Play(carrying("1 $ 9 .")).choose("drop")
    assert (play["1"].acted, where(play.state.treasures[0])) == (True, (1, 1))
    play.choose("end").choose("pick-up:1")
    assert (play.state.treasures[0].carrier, "Lifting" in play.story) == ("9", False)


def test_it_falls_where_its_carrier_does():
    play = Play(carrying("1 c1 $ . 9")).choose("attack:c1", 1, 19)
    assert (play["1"].where, play.state.treasures[0].carrier, where(play.state.treasures[0])) == (
        "down",
        "",
        (1, 1),
    )


def test_carrying_it_out_secures_it():
    play = Play(carrying(doors=[door(1, (3, 0), (3, 1), "entry", "open", side=1)])).choose("leave:door-1")
    assert (play["1"].where, play.state.secured(0)) == ("left", 1)


def opened(found=(), fools_room=None, kind="treasure", feature="nothing", row="r1 . . 9 1"):
    """The south opens a room, when those sides have found a token each."""
    state = threshold(row)
    state.treasures = [Treasure(at, square_at(2, 12), side) for at, side in enumerate(found, 1)]
    state.sides[-1].fools_room = fools_room
    return Play(state).choose("open:door-1", *room(kind, feature))


def test_each_side_finds_three_tokens_and_a_lone_warband_six():
    assert [len(opened(found).state.treasures) for found in ((0, 0, 1), (0, 0, 0))] == [4, 3]
    assert [len(opened((0,) * count, row="9 . . . 1").state.treasures) for count in (5, 6)] == [6, 6]


def test_a_hazard_room_may_hold_treasure():
    assert len(opened(kind="hazard", feature="magic circle + treasure").state.treasures) == 1


def test_fools_gold_is_in_the_room_named_and_crumbles_when_touched():
    assert opened(fools_room=("treasure", 2)).state.treasures[0].faked_by == ()
    assert opened(fools_room=("treasure", 1)).state.treasures[0].faked_by == (1,)
    state = position("1 $ . . r1")
    state.treasures[0].faked_by = (1,)
    play = Play(state).choose("pick-up:1")
    assert (play.state.treasures[0].gone, play.state.treasures[0].carrier, asks_for_a_die(play)) == (
        True,
        "",
        False,
    )


def received(play, seat="south"):
    game = play.game
    choices = [each.as_dict() for each in game.choices if each.seat == seat]
    return game.view(seat), game.journal(seat), choices, game.revision, game.summary, game.undo_is_free


def test_a_fake_looks_like_a_real_token_to_the_opponent():
    real, fake = opened(), opened(fools_room=("treasure", 1))
    assert received(real) == received(fake)
    assert received(real, None) == received(fake, None)
    assert "your fake" in str(fake.game.view("north").panels)


def preparing(spell, **options):
    state = outside("W A rW rA", "prepare", spells=[spell], **options)
    state.turn, state.sides[1].prepared = 0, False
    return state


def test_fools_gold_is_cast_in_secret_by_either_caster():
    def cast(named, *dice):  # It is the opposed school's, so it needs 14.
        play = Play(preparing("fools-gold")).choose(named)
        assert (play.game.view("south").prompt, "Fool" in str(play.game.journal("south"))) == ("", False)
        return reloaded(play).roll(*dice)

    plays = [cast("treasure-2", 14, 1), cast("lair-1", 13, 16), cast("throne-1", 13, 15)]
    assert [each.state.sides[1].fools_room for each in plays] == [("treasure", 2), ("lair", 1), None]
    assert received(plays[0]) == received(plays[1]) == received(plays[2])


def test_fools_gold_cannot_name_a_room_where_its_token_would_stand_out():
    assert not [each for each in Play(preparing("fools-gold")).ids if each.startswith("hazard")]


def test_a_player_with_real_dice_never_rolls_for_the_computers_fools_gold():
    play = Play(preparing("fools-gold", mode="rival"))
    assert (play.state.turn, "Fool" in str(play.game.journal("south"))) == (1, False)


def test_a_search_redraws_the_opponents_secret_the_same_whatever_it_was():
    states = [play.state.copy() for play in (opened(), opened(fools_room=("treasure", 1)))]
    for state in states:
        RULES.redraw_secrets(state, "south")
    assert (states[0].sides, states[0].treasures) == (states[1].sides, states[1].treasures)


@pytest.mark.parametrize(("dice", "cast"), [((16, 1), True), ((15, 18), True), ((15, 17), False)])
def test_reveal_secret_is_rolled_before_the_game(dice, cast):  # A neutral school's: 16.
    assert Play(preparing("reveal-secret"), dice).state.sides[1].reveals_secret == cast


def test_reveal_secret_puts_one_extra_token_within_six_inches_of_the_first_door():
    state = outside()
    state.sides[0].reveals_secret = True
    play = Play(state).choose("open:door-2", *passage("8")).choose("end").choose("open:door-1", *passage())
    (token,) = play.state.treasures
    assert (token.extra, inches(token.square, square_at(18, 37)) <= 6) == (True, True)
