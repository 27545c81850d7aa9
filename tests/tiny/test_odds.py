"""The odds that are shown, and the odds that happen when every face is played."""

from collections import Counter
from fractions import Fraction
from itertools import permutations

import pytest

from tests.tiny.tabletop import HIT, NEAR, Play, add_hero, duel, party

SUCCESS = {5: ("1/3", "5/9", "19/27"), 4: ("1/2", "3/4", "7/8"), 3: ("2/3", "8/9", "26/27")}
ALL_ALIKE = ("1/6", "1/36", "1/216")
LANDS_ON_AN_EVADER = {5: ("2/9", "10/27", "38/81"), 4: ("1/3", "1/2", "7/12")}
SHOT = "attack:h1:sling:e1"


def throws(play, dice, faces=()):
    """Each distinct throw of so many dice, once it has been played, with its chance."""
    if len(faces) == dice:
        yield play, Fraction(len(set(permutations(faces))), 6**dice)
        return
    for face in range(max(faces, default=1), 7):
        yield from throws(play.copy().roll(face), dice, (*faces, face))


def slinger(dice, needs, foe=()):
    """With one die or three, the sling is mastered."""
    training = {"mastered": ["sling"] * (dice != 2), "conditions": {"cursed": 0} if dice == 1 else {}}
    aim = {"holding": ("sling",), "groups": ["ranged"], "away": NEAR, "focused": needs < 5}
    return duel(*["marksman"] * (needs == 3), foe=foe, **training, **aim)


@pytest.mark.parametrize("needs", SUCCESS)
@pytest.mark.parametrize("dice", [1, 2, 3])
def test_hits_and_criticals(dice, needs):
    play, hit, alike = slinger(dice, needs), Fraction(SUCCESS[needs][dice - 1]), Fraction(ALL_ALIKE[dice - 1])
    assert play.odds(SHOT) == pytest.approx(hit)
    assert f"miss {('17%', '3%', '0.5%')[dice - 1]}" in play.offer(SHOT).caption.detail
    found = Counter()
    for after, chance in throws(play.start(SHOT), dice):
        found["fumble" if after.waiting() else 8 - after.ogre.hp] += chance
    assert (found[1] + found[2], found[2], found["fumble"]) == (hit, alike * (dice != 2), alike)


@pytest.mark.parametrize(("traits", "dice", "evades"), [((), 1, "1/3"), (("shield-bearer",), 2, "5/9")])
def test_evading(traits, dice, evades):
    play = duel(*traits)
    assert f"{float(Fraction(evades)):.0%}" in play.offer("evade:h1").caption.detail
    play.do("evade:h1").end("h1").start("attack:e1:own:h1").roll(*HIT)
    assert sum(chance for after, chance in throws(play, dice) if after.ada.hp == 6) == Fraction(evades)


@pytest.mark.parametrize("needs", LANDS_ON_AN_EVADER)
@pytest.mark.parametrize("dice", [1, 2, 3])
def test_an_attack_landing_on_one_who_evades(dice, needs):
    play = slinger(dice, needs, foe=("goblin-agility",))
    assert "evades 33%" in play.offer(SHOT).caption.detail
    hits = [each for each in throws(play.start(SHOT), dice) if each[0].wants_a_die]
    lands = sum(chance for after, chance in throws(hits[0][0], 1) if after.ogre.hp < 8)
    assert sum(chance for _, chance in hits) * lands == Fraction(LANDS_ON_AN_EVADER[needs][dice - 1])


def test_dying_unaided():
    state = party(hp=0)
    add_hero(state)
    play = Play(state)
    failures = [each for each in throws(play.copy().start("save:h1"), 2) if not each[0].ada.up]
    last = failures[0][0]
    assert (play.odds("save:h1"), last.odds("save:h1")) == pytest.approx((5 / 9, 1 / 3))
    dies = sum(chance for after, chance in throws(last.start("save:h1"), 1) if after.ada.status == "dead")
    assert sum(chance for _, chance in failures) * dies == Fraction(8, 27)
