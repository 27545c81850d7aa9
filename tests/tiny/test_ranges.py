"""Close, Near and Far."""

import pytest

from tests.tiny.tabletop import CLOSE, FAR, NEAR, add_foe, add_hero, duel, fighting, party


def bands(play, seat="player-1"):
    return [[each.name for each in band] for band in play.game.view(seat).own.ranges[0].bands]


@pytest.mark.parametrize(
    ("weapon", "dice"),
    [("dagger", (2, 0, 0)), ("spear", (2, 1, 0)), ("sling", (1, 2, 2)), ("bolt", (2, 2, 2))],
)
@pytest.mark.parametrize("away", [CLOSE, NEAR, FAR])
def test_the_dice_of_each_kind_of_attack_at_each_range(weapon, dice, away):
    holding = (weapon,) * (weapon != "bolt")
    play = duel("spell-touched", away=away, holding=holding, groups=["light", "heavy", "ranged"])
    if dice[away]:
        assert play.dice_for(f"attack:h1:{weapon}:e1") == dice[away]
    else:
        assert "it reaches only" in play.refusal(f"attack:h1:{weapon}:e1")


@pytest.mark.parametrize(("weapon", "away"), [("spear", NEAR), ("sling", CLOSE)])
def test_a_bad_range_overrides_mastery(weapon, away):
    assert duel(away=away, holding=(weapon,), mastered=[weapon]).dice_for(f"attack:h1:{weapon}:e1") == 1


def test_each_action_moves_one_range():
    play = duel(away=FAR)
    assert bands(play) == [[], [], ["Ogre"]]
    assert bands(play.do("approach:h1:e1")) == [[], ["Ogre"], []]
    assert bands(play.do("approach:h1:e1")) == [["Ogre"], [], []] and play.movers() == ["e1"]
    assert "Close already" in play.refusal("approach:e1:h1")
    assert bands(play.do("withdraw:e1")) == [[], ["Ogre"], []]


def test_the_game_master_may_put_an_enemy_more_moves_away():
    play = duel().do("range", who="e1", distance="3", origin="h1")
    assert bands(play.do("approach:h1:e1"))[FAR] == ["Ogre"]
    assert bands(play.do("approach:h1:e1"))[NEAR] == ["Ogre"]


def test_each_adventurer_has_ranges_of_its_own():
    state = party()
    add_hero(state), add_foe(state, away=NEAR)
    play = fighting(state).do("approach:h1:e1")
    assert bands(play) == [["Ogre"], ["Bo"], []]
    assert bands(play, "player-2") == [[], ["Ada", "Ogre"], []]
    assert "Ogre is Near" in play.refusal("attack:h2:dagger2:e1")
