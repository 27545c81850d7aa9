"""Cinematic ammo."""

import pytest

from tests.tiny.tabletop import HIT, MISS, NEAR, add_foe, add_hero, fighting, party


def shot(*, bo=("longbow",), **hero):
    """Ada has fired her sling, and not her crossbow. Bo has not fired."""
    state = party(holding=("sling", "crossbow"), groups=["ranged"], **hero)
    add_hero(state, holding=bo), add_foe(state, away=NEAR)
    return fighting(state).attack(*MISS, weapon="sling")


def empty(hero):
    return [key for key, held in hero.items.items() if held.empty]


@pytest.mark.parametrize(("faces", "out"), [(HIT, []), (MISS, ["sling"])])
def test_only_a_weapon_that_was_fired_is_tested(faces, out):
    assert empty(shot().do("end-fight", *faces).ada) == out


def test_each_weapon_has_its_own_test():
    assert empty(shot().attack(*MISS, weapon="crossbow").do("end-fight", *HIT, *MISS).ada) == ["crossbow"]


def test_dropping_a_weapon_does_not_spare_it_the_test():
    assert empty(shot().do("drop:h1:sling").do("end-fight", *MISS).do("grab:h1:sling").ada) == ["sling"]


def test_an_empty_weapon_is_useless_until_it_is_refilled():
    play = shot(carrying=("ammo",)).do("end-fight", *MISS).do("fight", *HIT, *HIT)
    assert "out of ammo" in play.refusal("attack:h1:sling:e1")
    play.do("stow:h1:crossbow").do("use:h1:ammo:h1").end("h2", "e1")
    assert play.attack(*HIT, weapon="sling").ogre.hp == 7


@pytest.mark.parametrize("taker", [5, 4])
@pytest.mark.parametrize("giver", [5, 4])
def test_sharing_is_one_die_each_and_either_may_run_out(taker, giver):
    play = shot().do("end-fight", *MISS).do("share:h2:h1:sling", taker, giver)
    assert (empty(play.ada), empty(play.bo)) == (["sling"] * (taker < 5), ["longbow2"] * (giver < 5))


def test_a_weapon_gets_one_retest():
    play = shot().do("end-fight", *MISS).do("share:h2:h1:sling", 4, 5)
    assert "shared once" in play.refusal("share:h2:h1:sling")


def test_sharing_takes_ammo_to_share():
    assert "no ammo to share" in shot(bo=()).do("end-fight", *MISS).refusal("share:h2:h1:sling")


def test_a_test_that_is_owed_outlasts_the_next_fight():
    play = shot(answers={"routine": "ask"}).do("end-fight").do("fight", *HIT).do("end-fight")
    assert empty(play.pick("routine", "yes", *MISS).ada) == ["sling"] and play.waiting() == []
