"""The downtime moves."""

import pytest

from tests.quest.outfitting import MISS, STRONG, WEAK, alone, facing, forwards, last_roll, waiting
from tests.quest.tabletop import Play
from undercroft.games.quest.things import STATS

cases = pytest.mark.parametrize


@cases(
    ("dice", "boosts", "xp", "then"),
    [(STRONG, [1], 1, []), (WEAK, [], 0, ["absence"]), (MISS, [], 1, ["trouble"])],
)
def test_im_back(dice, boosts, xp, then):
    play = Play(alone()).do("im-back:int", *dice)
    assert (forwards(play), play.hero.xp, play.waiting()) == (boosts, xp, then)
    assert last_roll(play).modifiers == (("INT", 0),)
    assert {f"im-back:{stat}" for stat in STATS} <= set(play.ids())


def test_a_goal_has_one_to_four_requirements():
    play = Play(alone()).do("goal", goal="Build a tower")
    assert len(waiting(play, "requirement").options) == 8
    play.pick("requirement", "coin", text="500 coins, OR")
    assert not Play(play.game.position.snapshot.copy()).pick("requirement", "enough").waiting()
    play.pick("requirement", "time").pick("requirement", "help").pick("requirement", "risk")
    (goal,) = play.state.goals.values()
    assert (goal.split(" / ")[:2], goal.count(" / "), play.waiting()) == (
        ["Ada: Build a tower", "500 coins, OR"],
        4,
        [],
    )


@cases(("dice", "then"), [(STRONG, ["caroused"]), (WEAK, ["caroused", "hangover"]), (MISS, ["trouble"])])
def test_carouse(dice, then):
    assert Play(alone()).do("carouse", *dice).waiting() == then


@cases(("gain", "cost"), [("friend", "tricked"), ("lore", "enemy"), ("chance", "plea")])
def test_the_player_picks_a_revels_gain_and_the_guide_its_cost(gain, cost):
    play = Play(alone()).do("carouse", *WEAK)
    assert [each.owner for each in play.state.pending.values()] == ["h1", ""]
    assert play.pick("caroused", gain).pick("hangover", cost).waiting() == ["windfall"]
    assert waiting(play, "windfall").detail == gain


def test_carouse_adds_triumph_whole_hundreds_and_a_keg():
    play = (
        Play(alone("keg-of-ale", coins=300))
        .do("use:keg-of-ale")
        .do("carouse", 1, 1, coins=299, triumphant="yes")
    )
    assert (last_roll(play).total, play.hero.coins) == (6, 1)
    assert play.do("fate:roll").hero.coins == 1
    with pytest.raises(Exception, match="0 to 1"):
        play.do("carouse", coins=2)


@cases(
    ("days", "healer", "left"),
    [(1, "no", 3), (2, "no", 3), (3, "no", 2), (2, "yes", 2), (6, "no", 1), (6, "yes", 0)],
)
def test_recover_heals_all_and_cures_in_time(days, healer, left):
    play = Play(alone(hp=1, debilities=["str", "dex", "wis"], wild_magic=True, potions_today=1))
    play.do("recover", days=days, healer=healer)
    while play.waiting():
        play.pick("cure", play.hero.debilities[-1])
    assert (play.hero.hp, play.hero.debilities) == (10, ["str", "dex", "wis"][:left])
    assert (play.hero.wild_magic, play.hero.potions_today) == (False, 0)


def test_bolster_gives_1_or_3_and_a_roll_takes_only_one_when_asked():
    play = Play(alone()).do("bolster:week").do("bolster:month")
    assert (last_roll(play.do("parley", 4, 4)).total, play.hero.preparation) == (8, 4)
    assert (last_roll(play.do("ready:preparation").do("parley", 4, 4)).total, play.hero.preparation) == (9, 3)
    assert last_roll(play.do("parley", 4, 4)).total == 8


@cases(("dice", "known", "then"), [(STRONG, True, []), (WEAK, True, ["wanted"]), (MISS, False, ["trouble"])])
def test_outstanding_warrants_is_rolled_on_returning(dice, known, then):
    play = (
        Play(alone())
        .guide("trouble", hero="h1")
        .guide("put-party", place="home")
        .pick("warrants", "roll", *dice)
    )
    assert ("everyone knows Ada" in play.story(), play.waiting()) == (known, then)
    assert last_roll(play).modifiers == (("CHA", 0),)


@cases(("snag", "words"), [("warrant", "The law"), ("bounty", "a bounty"), ("friend", "A friend")])
def test_the_guide_picks_a_warrants_complication(snag, words):
    assert words in Play(alone()).do("warrants", *WEAK).pick("wanted", snag).story("player-1")


def test_there_is_no_downtime_with_a_foe_in_sight():
    assert not {"recover", "carouse", "bolster:week", "goal"} & set(facing(alone()).ids())
