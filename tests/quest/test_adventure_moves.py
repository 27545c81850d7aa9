"""Journeys, camps and watches."""

import pytest

from tests.quest.outfitting import MISS, STRONG, WEAK, facing, forwards, last_roll, party, waiting
from tests.quest.tabletop import Play, campaign
from undercroft.games.quest.state import Place, Route

cases = pytest.mark.parametrize


def mapped(state=None, safe=False, days=3):
    state = state or party()
    state.land.places["keep"] = Place("Keep", 1, 0)
    state.land.routes["home/keep"] = Route(("home", "keep"), days, safe)
    return Play(state)


def set_out(**route):
    return mapped(**route).do("peril:keep", scout="h1", navigator="h2")


def navigating(dice, find="terrain", **route):
    return set_out(**route).pick("scout", "roll", *WEAK).pick("scouted", find).pick("navigate", "roll", *dice)


def night(dice):
    state = party("rations", hp=1)
    state.heroes["h2"].hp = 1
    return Play(state).do("camp:wild").pick("watch", "h1", *dice)


def healths(play):
    return [hero.hp for hero in play.state.party]


def kill(play, hero):
    return play.guide("hurt", hero=hero, damage=20).pick("dying", "roll", *MISS).pick("sealed", "now")


def test_a_journey_takes_its_days_with_no_roll():
    play = mapped(safe=True).do("journey:keep")
    assert (play.state.land.at, play.state.land.day, play.waiting()) == ("keep", 4, ["journey"])
    assert "journey:keep" not in mapped().ids()


def test_a_perilous_journey_is_scouted_and_then_navigated_by_another():
    play = set_out()
    assert (play.waiting(), "peril:keep" in play.ids()) == (["scout"], False)
    assert last_roll(play.pick("scout", "roll", *WEAK)).modifiers == (("WIS", 0),)
    roll = last_roll(play.pick("navigate", "roll", *WEAK))
    assert (roll.actor, roll.modifiers) == ("h2", (("INT", 0),))
    with pytest.raises(Exception, match="pick two"):
        mapped().do("peril:keep", scout="h1", navigator="h1")


def test_scout_ahead_10_picks_two():
    play = set_out().pick("scout", "roll", *STRONG).pick("scouted", "drop")
    assert list(waiting(play, "scouted").options) == ["terrain", "discovery", "sign"]
    assert play.pick("scouted", "terrain").waiting() == ["navigate"]
    assert (play.state.land.has_the_drop, forwards(play)) == (True, [1])


@cases("find", ["discovery", "sign"])
def test_scout_ahead_7_to_9_picks_one(find):
    assert set_out().pick("scout", "roll", *WEAK).pick("scouted", find).waiting() == ["navigate", find]


@cases("miss_xp", [True, False])
def test_adventure_misses_mark_1_xp_whatever_the_switch_says(miss_xp):
    play = set_out(state=campaign("Ada", "Bo", miss_xp=miss_xp))
    play.pick("scout", "roll", *MISS).pick("navigate", "roll", *MISS)
    assert (play.waiting(), play.state.land.travelled) == (["trouble", "trouble"], 0)
    assert [hero.xp for hero in play.state.party] == [1, 1]
    assert play.do("stay-sharp", *MISS).do("parley", *MISS).hero.xp == 2 + miss_xp


def test_navigate_10_makes_good_time():
    assert navigating(STRONG).state.land.travelled == 2
    play = navigating(STRONG, days=2)
    assert (play.state.land.at, play.state.land.heading, play.waiting()) == ("keep", "", [])


@cases(
    ("snag", "days", "then"), [("discovery", 1, ["discovery"]), ("slow", 0, []), ("danger", 1, ["encounter"])]
)
def test_navigate_7_to_9_is_the_guides_pick(snag, days, then):
    play = navigating(WEAK).pick("navigated", snag)
    assert (play.state.land.travelled, play.waiting()) == (days, then)


@cases(("find", "footing"), [("drop", "drop"), ("terrain", "surprise")])
def test_a_danger_surprises_them_unless_the_scout_has_the_drop(find, footing):
    assert waiting(navigating(WEAK, find).pick("navigated", "danger"), "encounter").detail == footing


def test_exploring_leaves_the_end_of_the_day_to_the_guide():
    play = Play(party()).do("peril:explore", way="north", scout="h1", navigator="h2")
    play.pick("scout", "roll", *MISS).pick("navigate", "roll", *STRONG)
    assert (play.waiting(), play.state.land.at) == (["trouble", "progress"], "home")


def test_another_takes_over_from_a_dead_navigator_or_watcher():
    assert waiting(kill(set_out(), "h2").pick("scout", "roll", *MISS), "navigate").owner == "h1"
    assert last_roll(kill(Play(party()).do("camp:wild"), "h2").pick("watch", "h2", *STRONG)).actor == "h1"


def test_camp_heals_half_rounded_up_for_those_who_eat():
    state = party("rations", hp=1)
    state.heroes["h1"].stats["con"] = 1
    play = Play(state).do("camp:safe")
    assert (healths(play), play.hero.items["rations"].uses, play.state.land.day) == ([7, 10], 3, 2)
    assert Play(party(hp=1)).do("camp:safe").hero.hp == 1
    assert "camp:safe" not in facing(party()).ids()


def test_camp_10_is_a_quiet_night():
    play = night(STRONG)
    assert (healths(play), play.waiting(), last_roll(play).modifiers) == ([6, 6], [], ())


@cases(
    ("event", "healed", "then"),
    [
        ("discovery", [6, 6], ["discovery"]),
        ("restless-h2", [6, 1], []),
        ("followers", [6, 6], ["followers"]),
        ("danger", [6, 6], ["approach"]),
    ],
)
def test_camp_7_to_9_is_the_guides_pick(event, healed, then):
    play = night(WEAK).pick("night", event)
    assert (healths(play), play.waiting()) == (healed, then)


def test_camp_6_marks_1_xp_for_all_and_brings_a_danger():
    play = night(MISS)
    assert ([hero.xp for hero in play.state.party], healths(play)) == ([1, 1], [1, 1])
    assert play.waiting() == ["approach"]


def test_fate_changes_the_nights_roll_but_not_yesterdays():
    play = night(MISS).do("fate:roll")
    assert ([hero.xp for hero in play.state.party], healths(play)) == ([0, 0], [6, 6])
    assert (play.state.land.day, play.waiting()) == (2, ["fate"])
    assert "fate:roll" not in Play(party()).do("parley", *MISS).do("camp:safe").ids()


@cases(
    ("dice", "footing", "boosts", "xp"),
    [(STRONG, "ready", [1], 1), (WEAK, "alarm", [], 1), (MISS, "surprise", [], 2)],
)
def test_stay_sharp(dice, footing, boosts, xp):
    play = night(MISS).pick("approach", "roll", *dice)
    assert (forwards(play), forwards(play, "h2"), play.hero.xp) == (boosts, boosts, xp)
    assert [(each.kind, each.detail) for each in play.state.pending.values()] == [("encounter", footing)]


def test_fate_on_stay_sharp_leaves_the_nights_miss_alone():
    play = night(MISS).pick("approach", "roll", *MISS).do("fate:roll")
    assert (play.hero.xp, play.waiting()) == (1, ["encounter", "fate"])
    assert waiting(play, "encounter").detail == "ready"
