"""Who in a delving party gets what: treasure, a dead friend's gear, and a say in what comes next."""

import pytest

import undercroft
from tests.tiny.tabletop import PACK
from tests.tiny.test_delve import PASS, Delving, wounded
from undercroft.engine.starting import begin
from undercroft.games.tiny import sheet
from undercroft.games.tiny.rules import RULES
from undercroft.games.tiny.state import Held


def kill(hero):
    hero.hp, hero.status = 0, "dead"


def in_hand(hero):
    return [held.item.name for held in hero.items.values() if held.in_hand]


def carries(hero, key):
    return PACK.items[key] in [held.item for held in hero.items.values()]


def inheriting(party, key, prepare=lambda state: None):
    """The last of the party has died with that item, and the rest win a fight."""

    def change(state):
        *living, dead = state.party
        sheet.give(state, dead, Held(PACK.items[key]))
        kill(dead)
        for hero in living:
            hero.extra_hp, hero.hp = 50, hero.hp + 50
        prepare(state)
        state.delve.stage = "fighting"

    return Delving(party=party, change=change).state


def test_a_weapon_that_nobody_can_use_goes_into_the_pack():
    (knight,) = inheriting("knight,archer", "hawk-bow").party
    assert carries(knight, "hawk-bow") and in_hand(knight) == ["War hammer"]


def test_a_weapon_is_not_put_away_for_one_that_there_are_no_hands_for():
    def train(state):
        state.party[0].groups.append("heavy")

    (healer,) = inheriting("healer,knight", "thunder-maul", train).party
    assert carries(healer, "thunder-maul") and in_hand(healer) == ["Hammer", "Shield"]


def test_a_second_ox_belt_adds_no_hp():
    def gird(state):
        sheet.give(state, state.party[0], Held(PACK.items["ox-belt"]))
        state.party[0].hp += 2

    state = inheriting("knight,archer", "ox-belt", gird)
    assert state.party[0].hp == 10 + 50 + 2 and RULES.faults(state) == []


def test_what_one_has_no_room_for_goes_to_another():
    def load(state):
        while not sheet.why_full(state.party[0]):
            sheet.give(state, state.party[0], Held(PACK.items["potion"]))

    assert carries(inheriting("archer,knight,mage", "hawk-bow", load).party[1], "hawk-bow")


@pytest.fixture
def bereaved():
    """Player 1's adventurer has died, and player 2's stands before a door with kobolds behind it."""
    game = undercroft.new("tiny", 1, mode="together", players=2)
    for choice in ("hero:archer@player-1", "hero:knight@player-2", "set-out@player-1"):
        game.choose(choice)
    state = game.position.snapshot.copy()
    kill(state.party[0])
    state.rooms["r1"].holds, state.rooms["r1"].what = "enemies", "kobold"
    return begin(RULES, state, {})


def test_a_dead_adventurers_player_need_not_wait_for_an_absent_friend(bereaved):
    friend = bereaved.state.party[0].id
    for name in ("door:r1", "fight", f"hurry:{friend}"):
        bereaved.choose(f"{name}@player-1")


def test_a_dead_adventurers_player_is_told_when_another_may_be_made(bereaved):
    with pytest.raises(undercroft.IllegalChoice, match=r"Lark is dead.*next dungeon"):
        bereaved.choose("make@player-1")


def test_at_the_next_gate_the_seat_is_free_of_the_dead_adventurer(bereaved):
    state = bereaved.position.snapshot.copy()
    state.delve.stage = "won"
    game = begin(RULES, state, {})
    game.choose("again@player-2")
    assert game.state.name_of("player-1") == "Player 1"
    game.choose("hero:mage@player-1")


def test_setting_out_warns_of_a_friend_who_is_not_ready():
    game = undercroft.new("tiny", 1, mode="together", players=2)
    game.choose("hero:knight@player-1")
    (offer,) = [each for each in game.choices if each.id == "set-out@player-1"]
    assert "Player 2 has no adventurer yet" in offer.caption.detail


def test_one_who_rolls_their_own_dice_is_told_how_many():
    game = Delving().do("scout:r1", 5).game
    assert "die 2 of 2" in game.view().prompt


def test_nobody_elses_hp_is_shown_as_ones_own_while_making_an_adventurer():
    assert undercroft.new("tiny", 1, party="build,knight").view().own.own_hero == ""


def test_prowlers_that_are_fled_from_are_not_said_to_wait():
    delving = Delving(change=wounded(9)).do("sleep", 2, 5, *PASS)
    while "leave:h1" not in delving.ids:
        delving.do("withdraw:h1")
    told = " ".join(getattr(each, "text", "") for each in delving.game.choose("leave:h1"))
    assert "falls back" in told and "recovered" not in told
