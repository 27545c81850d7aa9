"""The casting roll, scrolls and the magic circle. The wizard is an Elementalist."""

import pytest
from msgspec import structs

import undercroft
from tests.frostgrave.scenario import Play, position
from undercroft.games.frostgrave.skirmish.acts.magic import why_not_cast

STUDY = "W . . . c1 . . # 9"
SCHOOLS = {  # Aligned, and then opposed.
    "chronomancer": "elementalist necromancer soothsayer enchanter",
    "elementalist": "chronomancer enchanter summoner illusionist",
    "enchanter": "elementalist sigilist witch chronomancer",
    "illusionist": "sigilist soothsayer thaumaturge elementalist",
    "necromancer": "chronomancer summoner witch thaumaturge",
    "sigilist": "enchanter illusionist thaumaturge summoner",
    "soothsayer": "chronomancer illusionist thaumaturge witch",
    "summoner": "elementalist necromancer witch sigilist",
    "thaumaturge": "illusionist sigilist soothsayer necromancer",
    "witch": "enchanter necromancer summoner soothsayer",
}


def study(*spells, picture=STUDY, health=None, **more):
    state = position(picture, spells=spells, **more)
    if health:
        state.figure("W").health = health
    return state


def in_a_circle(*spells, picture="W * . . c1 # 9 8"):
    state = study(*spells, picture=picture, areas={1: ("small", "circle")})
    area = state.board.areas[0]
    circle = (area.squares[0], *area.feature_squares)
    state.board = state.board.with_area(structs.replace(area, feature_squares=circle))
    return state


@pytest.mark.parametrize("school", SCHOOLS)
def test_a_spell_is_harder_by_two_four_or_six_outside_the_wizards_school(school):
    pack, (*aligned, opposed) = study().content, SCHOOLS[school].split()
    extra = {school: 0, opposed: 6} | dict.fromkeys(aligned, 2)
    for key, spell in pack.spells.items():
        assert pack.casting_number(school, key) == spell.number + extra.get(spell.school, 4)


@pytest.mark.parametrize(
    ("choice", "odds"),
    [("elemental-bolt:c1", 0.45), ("strength:w", 0.45), ("shield:w", 0.35), ("invisibility:w", 0.15)],
)
def test_the_chance_to_cast_is_shown(choice, odds):
    assert Play(study(choice.partition(":")[0])).caption(f"cast:{choice}").odds == odds


def test_a_spell_is_cast_on_its_number_and_earns_experience():
    play = Play(study("strength")).choose("cast:strength:w", 12)
    assert ("strength" in play["W"].conditions, play.state.sides[0].spells_cast) == (True, 1)
    play = Play(study("strength")).choose("cast:strength:w", 11).choose("accept")
    assert (play["W"].conditions, play.state.sides[0].spells_cast) == ({}, 0)
    assert "cast:strength:w" not in play.ids


def test_an_apprentice_and_a_wounded_caster_have_two_less():
    assert Play(study("strength", picture="A . .")).caption("cast:strength:a").odds == 0.35
    assert Play(study("strength", health=4)).caption("cast:strength:w").odds == 0.35


def test_practice_lowers_the_number():
    state = study()
    state.sides[0].warband = structs.replace(state.sides[0].warband, spells={"strength": 3})
    assert Play(state).caption("cast:strength:w").odds == 0.6


@pytest.mark.parametrize(("missed_by", "damage"), [(1, 0), (4, 0), (5, 1), (9, 1), (10, 2), (17, 2)])
def test_a_failure_hurts_by_how_far_it_missed(missed_by, damage):
    play = Play(study("invisibility")).choose("cast:invisibility:w", 18 - missed_by)
    assert (play.choose("accept") if "accept" in play.ids else play)["W"].health == 14 - damage


@pytest.mark.parametrize(("face", "where"), [(3, "board"), (2, "down")])
def test_missing_by_twenty_does_five_and_can_bring_the_caster_down(face, where):
    state = study("invisibility", picture="A . . # 9")
    state.figure("A").health = 4
    play = Play(state).choose("cast:invisibility:a", face)
    assert (play["A"].where, play.state.now.selected) == (where, "9")


def test_health_raises_the_roll_one_for_one_and_spares_the_damage():
    play = Play(study("strength")).choose("cast:strength:w", 5)
    assert play.ids == ["accept", "empower:7"]
    assert play.choose("empower:7")["W"].health == 7
    assert "strength" in play["W"].conditions


def test_empowering_warns_of_a_wound_and_cannot_take_the_last_point():
    play = Play(study("strength", health=8)).choose("cast:strength:w", 5)
    assert "Wounded" in play.caption("empower:7").detail
    assert Play(study("strength", health=7)).choose("cast:strength:w", 5).topic == "activation"


def test_a_spell_that_can_be_resisted_may_be_raised_as_far_as_eighteen():
    assert Play(study("slow")).choose("cast:slow:c1", 13).ids == [
        "accept",
        *(f"empower:{n}" for n in range(1, 6)),
    ]
    play = Play(study("slow")).choose("cast:slow:c1", 16)
    assert (play.topic, play.ids) == ("strengthen", ["accept", "empower:1", "empower:2"])
    assert "25% that it resists" in play.caption("empower:2").detail
    assert play.choose("empower:2", 15)["c1"].conditions == {"slow": 18}


@pytest.mark.parametrize(("face", "slowed"), [(15, True), (16, False)])
def test_a_will_roll_that_matches_the_casting_total_resists(face, slowed):
    assert ("slow" in Play(study("slow")).choose("cast:slow:c1", 18, face)["c1"].conditions) == slowed


def test_the_chance_of_resisting_is_shown():
    # Totals of 14 to 20 leave Will +2 from 9 faces down to 3.
    assert Play(study("slow")).caption("cast:slow:c1").detail == "35% to cast, then 30% that it resists"


def test_a_caster_may_spend_health_to_resist():
    play = Play(study("slow", picture="W . . rW")).choose("cast:slow:rw", 18, 11)
    assert (play.ids, play.game.choices[0].seat) == (["accept", "empower:3"], "north")
    assert (play.choose("empower:3")["rW"].health, play["rW"].conditions) == (11, {})


def test_there_is_no_casting_in_combat_even_from_hiding():
    state = study("strength", picture="W c1 .")
    with pytest.raises(undercroft.IllegalChoice):
        Play(state.copy()).choose("cast:strength:w")
    state.figure("W").conditions["invisibility"] = 0
    assert "cast:strength:w" not in Play(state).ids


@pytest.mark.parametrize(
    ("choice", "reason"),
    [
        ("cast:heal:w", "it has no target here"),
        ("cast:strength:c1", "that is no target for it"),
        ("cast:fog", "it knows no such spell"),
        ("cast", "it knows no such spell"),
        ("read:heal:w", "it has no such scroll"),
        ("move:1,1", ""),
    ],
)
def test_a_refused_spell_has_a_reason(choice, reason):
    state = study("heal", "strength")
    assert why_not_cast(state, state.figure("W"), choice) == reason


def test_a_scroll_is_read_once_with_no_roll_and_no_experience():
    state = study()
    state.figure("W").items = ("scroll:slow", "scroll:slow", "scroll:reveal-secret")
    play = Play(state)
    assert [each for each in play.ids if each.startswith("read")] == ["read:slow:c1"]
    play.choose("read:slow:c1", 9)
    assert (play["c1"].conditions, play.state.sides[0].spells_cast) == ({"slow": 12}, 0)
    assert play["W"].items == ("scroll:slow", "scroll:reveal-secret")


def test_a_soldier_cannot_read_a_scroll():
    state = study(picture="1 . . c1")
    state.figure("1").items = ("scroll:slow",)
    assert "read:slow:c1" not in Play(state).ids


def test_casting_over_and_over_stops_earning_experience():
    state = study("strength")
    state.sides[0].spells_cast = 15
    play = Play(state).choose("cast:strength:w", 12)
    assert ("strength" in play["W"].conditions, play.state.sides[0].spells_cast) == (True, 15)


def test_a_circle_adds_three_until_it_is_drained():
    state = in_a_circle("strength")
    assert Play(state.copy()).caption("cast:strength:w").odds == 0.6
    state.board = state.board.with_area(structs.replace(state.board.areas[0], spent=True))
    assert Play(state).caption("cast:strength:w").odds == 0.45


def test_a_stored_spell_is_a_20_once():
    state = in_a_circle("slow")
    state.sides[0].banked = "slow"
    play = Play(state).choose("unleash:slow:c1", 17)
    assert (play["c1"].conditions, play.state.sides[0].banked) == ({"slow": 20}, "")


def test_only_the_wizard_stores_a_spell_and_that_drains_the_circle():
    play = Play(in_a_circle("slow")).choose("store:slow")
    assert (play.state.sides[0].banked, play.state.board.areas[0].spent) == ("slow", True)
    assert "store:slow" not in Play(in_a_circle("slow", picture="A * . .")).ids


def test_a_resurrected_figure_is_whole_and_keeps_its_gear():
    state = in_a_circle()
    fallen = state.figure("8")
    fallen.where, fallen.health, fallen.items, fallen.conditions = "down", 0, ("potion",), {"wounded": 0}
    play = Play(state).choose("resurrect:8")
    assert (play.at("8"), play["8"].health, play["8"].items, play["8"].conditions) == (
        (2, 1),
        10,
        ("potion",),
        {},
    )
    assert play.state.board.areas[0].spent


def test_a_game_saved_while_aiming_or_empowering_goes_on_the_same():
    play = Play(study("grenade")).choose("cast:grenade")
    for choice in ("at:5,1", "face:9", "empower:3", "face:12", "face:1"):
        play.game = undercroft.loads(play.game.dumps())
        play.choose(choice)
    assert (play["W"].health, play["c1"].health) == (11, 5)
