"""Custom moves, items and foes, and house rules."""

import pytest

from tests.quest.tabletop import Play, add_foe, campaign
from undercroft.engine.errors import IllegalChoice
from undercroft.games.quest import kit, sheet
from undercroft.games.quest.state import Boost
from undercroft.games.quest.things import FoeKind


@pytest.fixture
def play():
    return Play(campaign("Ada", "Bo"))


def test_a_custom_move_takes_every_modifier():
    state = campaign("Ada", "Bo")
    hero = state.heroes["h1"]
    hero.stats["dex"], hero.debilities, hero.preparation, hero.prepared, hero.aided_by = (
        2,
        ["dex"],
        1,
        True,
        "h2",
    )
    hero.forwards, hero.ongoing = [Boost(2, "a run-up")], [Boost(-1, "rain")]
    play = Play(state).guide("make:move", name="Leap", stat="dex", strong_text="You land well.")
    (result,) = play.do("move:own-101", 3, 3).state.results.values()
    assert result.total == 3 + 3 + 2 - 1 + 2 - 1 + 1 + 1
    assert (play.hero.forwards, play.hero.preparation, play.waiting()) == ([], 0, ["talent"])
    assert "Left to the Guide: Ada, Leap: You land well." in play.story("player-2")


@pytest.mark.parametrize(("face", "foe_hp", "hp", "xp"), [(6, 3, 10, 0), (4, 5, 8, 0), (1, 6, 7, 1)])
def test_a_custom_move_applies_each_band(face, foe_hp, hp, xp):
    state = campaign()
    add_foe(state, armor=1)
    add_foe(state, at="far")
    bands = {"strong_damage": 3, "weak_damage": 1, "weak_extra": "exposed", "miss_harm": 3}
    play = Play(state).guide(
        "make:move", name="Hex", stat="nothing", aim="foe", tags="Close, piercing", **bands
    )
    assert "move:own-103:f102" not in play.ids()
    play.do("move:own-103:f101", face, face)
    assert (play.state.foes["f101"].hp, play.hero.hp, play.hero.xp) == (foe_hp, hp, xp)


def test_a_trait_counts_only_for_the_hero_who_has_it(play):
    play.guide("make:trait", name="Giant's Blood", hp=4, bonus=1, move="parley")
    play.guide("sheet:h1:teach", move="Giant's Blood")
    assert [sheet.max_hp(play.state, hero) for hero in play.state.party] == [14, 10]
    play.do("sheet:change", hp=4).guide("unmake", thing="own-101")
    assert (play.hero.talents, play.hero.hp) == ([], 10)


def test_a_move_can_be_deleted_after_it_has_been_rolled(play):
    play.guide("make:move", name="Leap", stat="dex").do("move:own-101", 1, 1).guide("unmake", thing="Leap")
    assert not {"move:own-101", "fate:roll"} & set(play.ids())
    assert not play.pick("trouble").game.rules.faults(play.state)


def test_a_custom_item_can_be_given_and_outlives_its_deletion(play):
    play.guide("make:item", name="Moon Axe", kind="weapon", tags="close, ignores armor", damage=1)
    play.guide("give", hero="h1", item="Moon Axe").guide("unmake", thing="Moon Axe")
    (held,) = play.hero.items.values()
    assert (held.item.tags, held.item.damage, play.state.own_items) == (("close", "ignores-armor"), 1, {})


def test_a_custom_foe_is_the_guides_secret(play):
    play.guide("make:foe", name="Grue", hp=7, damage=3, tags="piercing").guide("foe", foe="Grue")
    play.guide("unmake", thing="Grue")
    (foe,) = play.state.foes.values()
    assert foe.kind == FoeKind(name="Grue", hp=7, damage=3, tags=("piercing",))
    assert "Grue" in play.story("guide")
    assert "Grue" not in play.story("player-1") + repr(play.game.view("player-1"))


@pytest.mark.parametrize(
    ("command", "fields", "reason"),
    [
        ("make:foe", {"hp": 1, "tags": "peircing"}, "Did you mean 'piercing'"),
        ("make:item", {"kind": "weapon"}, "needs a range"),
        ("make:item", {"kind": "ammo"}, "how much ammo"),
        ("make:move", {"stat": "str", "weak_damage": 1}, "aimed at one"),
        ("make:trait", {"bonus": 1}, "which move"),
    ],
)
def test_a_thing_that_could_not_work_is_refused(play, command, fields, reason):
    with pytest.raises(IllegalChoice, match=reason):
        play.guide(command, name="Thing", **fields)


@pytest.mark.parametrize(("count", "reason"), [(1, "already made"), (50, "holds 50")])
def test_custom_things_are_bounded_and_have_names_of_their_own(count, reason):
    state = campaign()
    state.own_foes = {f"own-{at}": FoeKind(name="Grue", hp=1) for at in range(count)}
    with pytest.raises(IllegalChoice, match=reason):
        Play(state).guide("make:foe", name="grue", hp=1)


def test_a_stock_move_can_be_reworded_and_restored(play):
    play.guide("reword", move="parley", text="Threats count as leverage.")
    (fact,) = kit.detail_panels(play.state, play.hero)[1].facts
    assert (fact.label, fact.value, fact.note) == ("Parley", "house rule", "Threats count as leverage.")
    assert "It now reads: Threats count as leverage." in play.story("player-2")
    assert play.guide("reword", move="parley").state.house_rules == {}


def test_a_mistaken_custom_roll_is_struck_out_in_plain_sight(play):
    play.guide("make:move", name="Leap", stat="dex", miss_harm=2).do("move:own-101", 1, 1)
    play.guide("strike", roll=101)
    assert (play.hero.hp, play.hero.xp, play.waiting()) == (10, 0, [])
    assert all(words in play.story("player-2") for words in ("#101 Ada, Leap", "#101 is struck out"))
