"""Last Breath, Invoke Fate, I Know a Guy, Encumbrance, Level Up and Milestone."""

import pytest

from tests.quest.outfitting import (
    MISS,
    STRONG,
    WEAK,
    alone,
    carry,
    facing,
    forwards,
    hp,
    last_roll,
    party,
    waiting,
)
from tests.quest.tabletop import Play
from undercroft.games.quest.state import Bond, Boost

cases = pytest.mark.parametrize


def felled(**sheet):
    """By a blow that came of her own roll."""
    return facing(alone("mace", hp=1, **sheet)).do("hack:f1:mace", *WEAK)


def test_0_hp_brings_last_breath_and_nothing_else_can_be_done():
    play = felled()
    assert (play.hero.hp, play.hero.status, play.waiting()) == (0, "dying", ["dying"])
    assert "parley" not in play.ids()


def test_last_breath_takes_no_modifier_of_any_kind():
    state = party(forwards=[Boost(1, "luck")], ongoing=[Boost(1, "a blessing")], preparation=1, prepared=True)
    play = Play(state).do("aid:h1@player-2").guide("hurt", hero="h1", damage=10).pick("dying", "roll", *WEAK)
    assert (last_roll(play).modifiers, forwards(play), play.hero.preparation) == ((), [1], 1)
    assert f"aid:{last_roll(play).number}" not in play.ids("player-2")


def test_last_breath_10_is_stable_until_healed_or_hurt_again():
    play = felled().pick("dying", "roll", *STRONG)
    assert (play.hero.hp, play.hero.status, play.waiting()) == (0, "stable", [])
    assert play.guide("attack:f1", hero="h1").waiting() == ["dying"]


@cases(("answer", "status"), [("take", "stable"), ("refuse", "dead")])
def test_last_breath_7_to_9_is_a_bargain(answer, status):
    play = felled().pick("dying", "roll", *WEAK)
    assert play.waiting() == ["deaths-price", "bargain"]
    assert play.pick("bargain", answer).hero.status == status


def test_last_breath_6_seals_her_fate_until_the_guide_says():
    play = felled().pick("dying", "roll", *MISS)
    assert (play.hero.status, play.hero.xp, play.waiting()) == ("sealed", 1, ["sealed"])
    assert play.guide("attack:f1", hero="h1").waiting() == ["sealed"]
    assert play.pick("sealed", "now").hero.status == "dead"


def test_death_drops_her_decisions_and_her_aid():
    play = Play(party()).do("aid:h2").do("discern-realities", *STRONG).guide("hurt", hero="h1", damage=10)
    play.pick("dying", "roll", *WEAK).pick("bargain", "refuse")
    assert (play.waiting(), play.state.heroes["h2"].aided_by) == ([], "")


def test_fate_cancels_only_the_latest_wound():
    play = (
        Play(alone()).guide("hurt", hero="h1", damage=2).guide("hurt", hero="h1", damage=3).do("fate:wound")
    )
    assert (play.hero.hp, play.hero.fate, play.waiting()) == (8, 6, ["fate"])
    assert "fate:wound" not in play.ids()


@cases("dice", [None, STRONG, WEAK, MISS])
def test_fate_on_a_wound_cancels_its_last_breath(dice):
    play = felled().pick("dying", "roll", *dice) if dice else felled()
    play.do("fate:wound")
    assert (hp(play), play.hero.status, play.hero.xp, play.waiting()) == ((1, 4), "up", 0, ["fate"])


def test_a_blow_to_the_dying_does_not_hide_the_wound_that_felled_her():
    play = felled().guide("attack:f1", hero="h1").do("fate:wound")
    assert (play.hero.hp, play.hero.status, play.waiting()) == (1, "up", ["fate"])


def test_fate_on_a_later_wound_does_not_unseal_her():
    play = Play(alone("healing-potion")).guide("hurt", hero="h1", damage=10).pick("dying", "roll", *MISS)
    play.do("use:healing-potion:heal").guide("hurt", hero="h1", damage=2).do("fate:wound")
    assert (play.hero.hp, play.hero.status, play.waiting()) == (6, "sealed", ["sealed", "fate"])


@cases("dice", [WEAK, MISS])
def test_fate_makes_last_breath_a_12(dice):
    play = felled().pick("dying", "roll", *dice).do("fate:roll")
    assert (play.hero.status, play.hero.xp, play.waiting(), hp(play)) == ("stable", 0, ["fate"], (0, 4))


def test_fate_on_the_roll_that_felled_her_raises_her():
    play = felled().do("fate:roll")
    assert (hp(play), play.hero.status, play.waiting()) == ((1, 6), "up", ["hack", "fate"])


def test_fate_on_both_the_wound_and_its_roll_gives_the_hp_back_once():
    play = facing(alone("mace", hp=5)).do("hack:f1:mace", *WEAK).do("fate:wound").do("fate:roll")
    assert (hp(play), play.hero.fate) == ((5, 6), 5)


def test_fate_has_eight_consequences_and_backlash_lasts_until_camp():
    play = Play(alone()).do("parley", *MISS).do("fate:roll")
    assert len(waiting(play, "fate").options) == 8
    assert play.pick("fate", "backlash").hero.wild_magic
    assert not play.do("camp:safe").hero.wild_magic


def test_the_last_fate_dooms_her():
    play = Play(alone(fate=1)).guide("hurt", hero="h1", damage=1).do("fate:wound")
    assert play.waiting() == ["fate", "doom"]
    assert "fate:roll" not in play.do("parley", *MISS).ids()


def test_i_know_a_guy_10_helps():
    assert Play(alone()).do("i-know-a-guy", *STRONG).waiting() == ["contact"]


@cases(("dice", "owner", "xp", "worse"), [(WEAK, "h1", 0, False), (MISS, "", 1, True)])
def test_i_know_a_guy_has_a_snag_that_the_player_or_the_guide_picks(dice, owner, xp, worse):
    play = Play(alone()).do("i-know-a-guy", *dice)
    assert (waiting(play, "snag").owner, len(waiting(play, "snag").options), play.hero.xp) == (owner, 7, xp)
    assert play.pick("snag", "debt").waiting() == ["contact"]
    assert ("worse" in waiting(play, "contact").prompt) == worse


@cases(
    ("weight", "more", "total"),
    [(12, (), 8), (13, (), 7), (13, ("horse",), 8), (8, ("maul", "heavy-armor"), 5)],
)
def test_encumbrance_begins_above_capacity_and_stacks_with_clumsy(weight, more, total):
    state = carry(alone(*more), "valuable", weight=weight)
    assert last_roll(Play(state).do("parley", 4, 4)).total == total


def levels(play):
    return [each for each in play.ids() if each.startswith("level-up")]


def test_level_up_costs_level_plus_7_and_keeps_the_rest():
    assert not levels(Play(alone(xp=7))) + levels(facing(alone(xp=8))) + levels(Play(alone(xp=99, level=10)))
    play = Play(alone(xp=16))
    chosen = levels(play)[0]
    play.do(chosen)
    assert (play.hero.level, play.hero.xp, play.hero.talents) == (2, 8, [chosen.partition(":")[2]])
    assert (set(play.hero.stats.values()), levels(play)) == ({0}, [])


@cases(("answer", "xp", "bonds"), [("agree", 1, 0), ("disagree", 0, 1)])
def test_a_bond_is_resolved_only_if_the_other_player_agrees(answer, xp, bonds):
    play = (
        Play(party()).do("bond", ally="h2", text="Bo owes me.").guide("milestone").pick("resolve-bond", "1")
    )
    assert waiting(play, "agree-bond").owner == "h2"
    play.pick("agree-bond", answer)
    assert (play.hero.xp, len(play.hero.bonds), play.state.heroes["h2"].xp) == (xp, bonds, 0)


def test_each_yes_at_a_milestone_gives_everyone_xp():
    play = Play(party(bonds=[Bond("h2", "Bo owes me.")])).guide("milestone").pick("resolve-bond", "none")
    play.pick("milestone", "yes").pick("milestone", "no").pick("milestone", "yes")
    assert ([hero.xp for hero in play.state.party], play.waiting()) == ([2, 2], [])
