"""Editing sheets, by their players and by the Guide."""

import pytest

from tests.quest.tabletop import Play, campaign
from undercroft.engine.errors import IllegalChoice
from undercroft.games.quest.kit.carrying import give
from undercroft.games.quest.state import Bond, Boost


@pytest.fixture
def play():
    return Play(campaign("Ada", "Bo"))


def test_every_edit_is_logged_with_before_and_after(play):
    play.do("sheet:change", hp=-3, xp=2, coins=5).guide("sheet:h1:numbers", fate=2, level=4, preparation=1)
    play.guide("sheet:h1:stats", dex=-2).guide("sheet:h1:class", calling="thief")
    story = play.story("player-2")
    assert "Ada edits Ada's sheet: HP 10 -> 7; XP 0 -> 2; coins 10 -> 15." in story
    assert "The Guide edits Ada's sheet: level 1 -> 4; Fate 7 -> 2; preparation 0 -> 1." in story
    assert "DEX +0 -> -2." in story
    assert "class Fighter -> Thief; max HP 10 -> 7." in story


def test_an_edit_to_gear_is_logged():
    state = campaign()
    first, _ = (give(state, state.heroes["h1"], state.content.items["arrows"]) for _ in range(2))
    play = Play(state).guide("sheet:h1:supply", item=first, left=1)
    assert "Arrows ammo 3 -> 1." in play.story("player-1")


def test_a_form_keeps_what_it_does_not_mention(play):
    play.guide("hurt", hero="h1", damage=4).guide("sheet:h1:numbers", xp=0, coins=0).do(
        "sheet:name", look="Grim"
    )
    assert (play.hero.hp, play.hero.coins, play.hero.name, play.hero.look) == (6, 0, "Ada", "Grim")


def test_a_new_name_is_the_seats_too(play):
    assert play.do("sheet:name", name="Adela").state.name_of("player-1") == "Adela"


def test_an_empty_edit_says_so(play):
    assert "no change" in play.do("sheet:change").story()


def test_a_player_edits_only_their_own_sheet(play):
    assert not [each for each in play.ids() if each.startswith("sheet:h")]


@pytest.mark.parametrize(
    ("command", "fields", "reason"),
    [
        ("sheet:change", {"coins": -11}, "has 10 coins"),
        ("sheet:boost", {"kind": "forward", "amount": 0, "source": "x"}, "cannot be 0"),
        ("sheet:h1:numbers@guide", {"hp": 11}, "at most 10 HP"),
        ("sheet:h1:status@guide", {"seat": "player-2"}, "Bo has that seat"),
    ],
)
def test_an_impossible_edit_is_refused(play, command, fields, reason):
    before = play.state.copy()
    with pytest.raises(IllegalChoice, match=reason):
        play.do(command, **fields)
    assert play.state == before


def test_a_list_on_a_sheet_is_bounded():
    state = campaign()
    state.heroes["h1"].followers = ["A mule"] * 12
    with pytest.raises(IllegalChoice, match="12 followers"):
        Play(state).do("sheet:follower", follower="Another")


def test_forwards_and_followers_come_and_go(play):
    play.guide(
        "sheet:h1:boost", kind="forward", amount=2, source="a tip", move="parley", condition="with Odo"
    )
    play.do("sheet:boost", kind="ongoing", amount=-1, source="mud").do("sheet:follower", follower="Pip")
    assert (play.hero.forwards, play.hero.ongoing) == (
        [Boost(2, "a tip", "parley", "with Odo")],
        [Boost(-1, "mud")],
    )
    play.do("sheet:unboost", which="Ongoing -1 (mud)").do("sheet:dismiss", which="Pip")
    assert (len(play.hero.forwards), play.hero.ongoing, play.hero.followers) == (1, [], [])
    assert "followers Pip -> none" in play.story()


@pytest.mark.parametrize(
    ("name", "part", "value"),
    [
        ("Shaky", "debilities", ["dex"]),
        ("Serpent's Tears", "poisons", ["serpents-tears"]),
        ("Wild magic", "wild_magic", True),
    ],
)
def test_the_guide_adds_and_removes_conditions(play, name, part, value):
    assert getattr(play.guide("sheet:h1:afflict", condition=name).hero, part) == value
    assert not getattr(play.guide("sheet:h1:cure", which=name.replace("'", "")).hero, part)


def test_the_guide_adds_and_removes_moves_and_bonds():
    state = campaign("Ada", "Bo")
    state.heroes["h1"].bonds = [Bond("h2", "Cousins")]
    play = Play(state).guide("sheet:h1:teach", move="old-scars").do("sheet:change", hp=9)
    assert play.hero.hp == 13
    with pytest.raises(IllegalChoice, match="already has"):
        play.guide("sheet:h1:teach", move="old-scars")
    play.guide("sheet:h1:unteach", which="Old Scars").guide("sheet:h1:unbond", which="Bo: Cousins")
    assert (play.hero.hp, play.hero.talents, play.hero.bonds) == (10, [], [])


def test_hp_and_status_follow_each_other(play):
    play.do("sheet:change", hp=-30)
    assert (play.hero.hp, play.hero.status, play.waiting()) == (0, "dying", ["dying"])
    assert "sheet:change" not in play.ids()
    play.guide("sheet:h1:numbers", hp=2)
    assert (play.hero.status, play.waiting()) == ("up", [])
    assert play.guide("sheet:h1:status", status="stable").hero.hp == 0
    assert play.guide("sheet:h1:status", status="up").hero.hp == 1


def test_fate_cannot_undo_a_wound_from_before_an_edit(play):
    play.guide("hurt", hero="h1", damage=4).guide("sheet:h1:numbers", hp=2)
    assert "fate:wound" not in play.ids()


def test_retiring_frees_the_seat_and_the_guide_can_reverse_it(play):
    play.guide("ask", hero="h1", move="parley").do("sheet:retire")
    assert (play.waiting(), play.state.name_of("player-1")) == ([], "Player 1")
    play.do("hero:bard", name="Cy")
    with pytest.raises(IllegalChoice, match="Cy has that seat"):
        play.guide("sheet:h1:status", status="up")
    play.do("sheet:retire").guide("sheet:h1:status", status="up")
    assert (play.state.hero_at("player-1"), play.state.name_of("player-1")) == (play.hero, "Ada")
