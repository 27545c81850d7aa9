"""Squares, walls, tokens and fog."""

import pytest

from tests.tiny.tabletop import HIT, Play, add_foe, add_hero, fighting, table
from undercroft.dungeon.squares import point, square_at, square_id
from undercroft.games.tiny.state import Room


def hall(*traits, seen=False, rows=5, **hero):
    """A hall from (1, 1) to (12, 5), with Ada in its first square. A door at its far end leads to a vault."""
    state = table(measure="grid")
    squares = tuple(square_at(x, y) for x in range(1, 13) for y in range(1, rows + 1))
    vault = tuple(square_at(x, y) for x in range(13, 16) for y in range(1, 6))
    state.rooms = {
        "r0": Room("Hall", squares, square_at(0, 1), "", True),
        "r1": Room("Vault", vault, square_at(12, 1), "r0", seen),
    }
    add_hero(state, *traits, **{"at": square_at(1, 1)} | hero)
    return state


def against(state, x, y, *traits):
    add_foe(state, *traits, at=square_at(x, y))
    return fighting(state)


def move(x, y, verb="move", who="h1"):
    return f"{verb}:{who}:{square_id(square_at(x, y))}"


@pytest.mark.parametrize(("traits", "squares"), [((), 5), (("fleet-of-foot",), 6)])
def test_a_move_is_five_squares_or_six_for_the_fleet_and_a_diagonal_is_one(traits, squares):
    play = against(hall(*traits), 12, 5)
    assert "out of reach of one move" in play.refusal(move(2 + squares, 1))
    play.do(move(1 + squares, 5))
    assert (point(play.ada.at), play.ada.actions) == ((1 + squares, 5), 1)


@pytest.mark.parametrize(("x", "band"), [(2, "Close"), (3, "Near"), (7, "Near"), (8, "Far")])
def test_close_is_one_square_near_two_to_six_and_far_seven(x, band):
    card = next(each for each in against(hall(), x, 2).game.view("player-1").panels if each.title == "Ogre")
    assert card.facts[0].label.startswith(band)


def test_a_sword_must_be_carried_to_a_foe_five_squares_off():
    play = against(hall(), 6, 1)
    assert "reaches only Close" in play.refusal("attack:h1:dagger:e1")
    assert play.do("approach:h1:e1").attack(*HIT).ogre.hp == 7


def test_allies_can_be_passed_and_foes_cannot():
    state = hall(rows=1)
    add_hero(state, at=square_at(2, 1))
    open_to_ada = [each for each in against(state, 4, 1).ids() if each.startswith("move:h1")]
    assert open_to_ada == [move(3, 1)]


def test_a_wall_stops_shots_and_stares():
    state = hall(seen=True, holding=("sling",), at=square_at(12, 5))
    play = against(state, 13, 5, "unnerving")
    assert "a wall hides Ogre" in play.refusal("attack:h1:sling:e1")
    assert "a wall hides Ada" in play.end("h1").refusal("unnerve:e1:h1")


def test_fog_hides_a_room_and_its_enemies_until_it_is_lifted():
    play = Play(hall(at=square_at(12, 1))).do("enemy", enemy="troll", room="r1")

    def known(seat):
        return repr((play.game.view(seat), play.game.journal(seat), play.ids(seat)))

    assert "Troll" in known("guide") and "Vault" in known("guide")
    assert "Troll" not in known("player-1") and "Vault" not in known("player-1")
    assert move(13, 1) not in play.ids() and "Lift the fog" in play.refusal("send", who="h1", room="r1")
    play.do("fog:r1")
    assert "Troll" in known("player-1") and move(13, 1) in play.ids()


def test_only_an_empty_room_is_covered_again():
    play = Play(hall(seen=True)).do("send", who="party", room="r1")
    assert "Ada is in that room" in play.refusal("cover", room="r1")
    assert not play.do("send", who="h1", room="r0").do("cover", room="r1").state.rooms["r1"].seen


def test_a_hidden_enemy_bars_no_square_and_steps_aside_when_it_is_revealed():
    state = hall()
    add_foe(state, at=square_at(3, 3)).mark = ""
    play = Play(state).do(move(3, 3)).do("reveal:e1")
    assert max(abs(each - 3) for each in point(play.ogre.at)) == 1


def test_the_game_master_moves_any_token_for_no_action():
    play = against(hall(), 12, 5).do("lift:h1").do(move(4, 4, "put")).do("lift")
    assert (point(play.ada.at), play.ada.actions, play.state.chosen) == ((4, 4), 2, "")


def test_a_table_may_change_how_it_measures_and_the_dead_come_back_on_the_new_map():
    state = table()
    add_hero(state, hp=0, status="dead")
    play = Play(state).do("grid").do("sheet:h1", hp=1)
    assert [room.seen for room in play.state.rooms.values()] == [True] + [False] * 7
    assert play.ada.at in play.state.rooms["r0"].squares
    assert play.do("ranges").game.view("guide").map is None
