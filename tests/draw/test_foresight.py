"""What the map says of a room before the player commits: each foe's plan, and the room in words."""

import re

import pytest

from tests.pocket.positions import facing, plain
from undercroft.web.overlay import arrows

KOBOLDS = {"k": "kobold"}


def foes(fight):
    return {foe.mark: foe for foe in fight.game.view().foes}


@pytest.mark.parametrize(
    ("kind", "distance", "path", "intent"),
    [
        ("goblin", 4, [5, 4], "closer"),  # Move 1
        ("kobold", 5, [6, 5, 4], "closer"),  # Move 2
        ("kobold", 2, [3, 2], "next to you"),
        ("orc-archer", 5, [6, 5], "into range"),  # Range 4
    ],
)
def test_a_foe_out_of_range_shows_where_it_will_go(kind, distance, path, intent):
    foe = foes(facing(kind, distance))["A"]
    assert list(foe.path) == [(x, 1) for x in path]
    assert intent in foe.intent and not foe.attacks


@pytest.mark.parametrize(
    ("kind", "distance", "numbers"),
    [
        ("goblin", 1, ["33%", "3"]),  # 1 or 2 on a d6
        ("orc-archer", 4, ["33%", "4"]),
        ("murke", 1, ["2", "50%", "5"]),  # Each claw on 1 to 3
        ("ragnar", 1, ["67%", "5-6"]),  # 5 damage on 1 or 2, and the boulder's 6 on 3 or 4
        ("ragnar", 3, ["33%", "6"]),  # The boulder alone
    ],
)
def test_a_foe_in_range_shows_its_odds_and_damage(kind, distance, numbers):
    foe = foes(facing(kind, distance))["A"]
    assert foe.attacks and list(foe.path) == [(distance + 1, 1)]
    assert re.findall(r"\d[\d%-]*", foe.intent) == numbers


@pytest.mark.parametrize(
    "picture",
    ["k k . H", "H k k k", "H k k \n . . .", "H # k \n . . .", "k . k \n . H . \n k . kk", "H . . kkk"],
)
def test_foes_go_where_they_said_they_would(picture):
    fight = plain(picture, monsters=KOBOLDS)
    said = foes(fight)
    fight.choose("wait", dice=[6] * sum(foe.attacks for foe in said.values()))
    assert {mark: fight.at(mark) for mark in said} == {mark: foe.path[-1] for mark, foe in said.items()}


def test_looking_ahead_moves_nobody():
    fight = plain("k k . H", monsters=KOBOLDS)
    foes(fight)
    assert (fight.at("A"), fight.at("B")) == ((1, 1), (2, 1))


def test_arrows_point_the_way_of_each_attack_and_move():
    attack, move = arrows(plain("H g \n . # \n g #").game.view())
    assert (attack.attacks, attack.turn % 360, attack.y) == (True, 180, 150)
    assert (move.attacks, move.turn % 360, move.x) == (False, 270, 150)
    assert 150 < attack.x < 250 and 250 <= move.y < 300


def test_the_room_in_words():
    fight = plain("$L . g \n H . .", doors={"3,2 south": "trapped"})
    words = fight.game.view().description
    assert "Room 1: 6 squares. The floor goes on north and east." in words
    assert "4 of 4 HP: 1 north, 2 east." in words
    assert "Door 1, trapped, in the south wall: 2 east." in words
    assert "Chest 1, locked: 1 north." in words


def test_the_words_leave_out_other_rooms_and_see_a_door_from_this_side():
    words = plain("$ . H2", doors={"2,1 east": "open"}).game.view().description
    assert "Room 2: 1 square." in words and "Door 1, open, in the west wall: here." in words
    assert "Chest" not in words
