"""After a game: experience, survival, loot, and going on to the next."""

import msgspec
import pytest
from msgspec import structs

from tests.frostgrave.test_warbands import CONTENT, ScriptedTable, band, kinds, new_state
from undercroft.engine.bots import random_bot
from undercroft.engine.table import Table
from undercroft.games.frostgrave.campaign import (
    campaign_choice,
    campaign_scene,
    muster_step,
    tally_step,
    warband_faults,
)
from undercroft.games.frostgrave.content import Stats
from undercroft.games.frostgrave.state import Figure, Treasure
from undercroft.games.frostgrave.warband import member_stats

WIZARD, APPRENTICE, THUG, APOTHECARY = range(4)


def ended(result="won", down=(), tokens=0, **options):
    """A game just over. The south has no gold, and those whose places are in `down` are down."""
    state = new_state(**{"soldiers": ("thug", "apothecary")} | options)
    state.sides[0].warband = structs.replace(band(state), gold=0)
    end_game(state, result, tokens)
    for place in down:
        state.figures[place].where = "down"
    return state


def end_game(state, result="won", tokens=0):
    state.phase, state.result = "tally", result
    state.treasures = [Treasure(number + 1, 0, gone=True, secured_by=0) for number in range(tokens)]
    state.figures = [
        Figure(
            f"{side}{place}",
            member.kind,
            member.name,
            side,
            member_stats(CONTENT, band(state, side), member),
            health=1,
            where="left",
            member=place,
            items=member.items + CONTENT.figures[member.kind].brings,
        )
        for side in range(len(state.sides))
        for place, member in enumerate(band(state, side).members)
        if not member.absent
    ]


def tally(state, *dice, then="finish"):
    table = ScriptedTable(state, lambda state, question, choices: {c.id: c for c in choices}[then], dice)
    while state.phase == "tally" and not state.outcome:
        tally_step(table, state)
        assert warband_faults(state) == []
    assert table.dice == []
    assert sum(event.kind == "roll" for event in table.events) == len(dice)
    return table.events


def test_experience_is_10_a_spell_50_a_treasure_and_more_for_the_wizards_kills():
    state = ended(tokens=2)
    state.sides[0].spells_cast, state.sides[0].kills = 3, ("thug", "knight", "apprentice", "wizard")
    tally(state, 1, 1, 1, 1)
    assert band(state).experience == 30 + 100 + 2 * 40 + 80 + 150
    assert "Ysolde gains 4 levels." in state.sides[0].report


def test_a_bounty_is_paid():
    state = ended()
    state.sides[0].bounty = 20
    tally(state)
    assert band(state).gold == 20


@pytest.mark.parametrize(("face", "absent"), [(1, []), (4, []), (5, [True]), (8, [True]), (9, [False])])
def test_a_soldier_dies_on_1_to_4_and_misses_a_game_on_5_to_8(face, absent):
    state = ended(down=[THUG])
    tally(state, face)
    assert [member.absent for member in band(state).members if member.kind == "thug"] == absent


@pytest.mark.parametrize(
    ("dice", "change"),
    [
        ((1,), None),
        ((2,), None),
        ((3, 1), {"injuries": Stats(move=-1)}),
        ((4, 20), {"injuries": Stats(health=-1)}),
        ((5,), {"hurt": 3}),
        ((6,), {"hurt": 3}),
        ((7,), {"items": ("staff",)}),
        ((8,), {"items": ("staff",)}),
        ((9,), {}),
    ],
)
def test_a_caster_dies_is_injured_is_badly_hurt_or_loses_its_items(dice, change):
    state = ended(down=[APPRENTICE])
    state.figures[APPRENTICE].items = ("magic-sword", "potion")
    before = structs.replace(band(state).members[APPRENTICE], items=("magic-sword", "potion"))
    tally(state, *dice)
    after = [member for member in band(state).members if member.kind == "apprentice"]
    assert after == ([] if change is None else [structs.replace(before, **change)])


def test_a_stat_takes_at_most_two_injuries():
    state = ended()
    for _ in range(3):
        end_game(state)
        state.figures[WIZARD].where = "down"
        tally(state, 3, 1, then="next")
    assert band(state).members[WIZARD].injuries == Stats(move=-2)


@pytest.mark.parametrize("where", ["left", "rescued", "board", "waiting", "slipped"])
def test_only_the_fallen_roll_and_a_raised_zombie_never_does(where):
    state = ended()
    state.figures[THUG].where = where
    state.figures.append(Figure("z", "zombie", "Zombie", 0, Stats(), 0, where="down"))
    tally(state)
    assert len(kinds(state)) == 4


def test_each_roll_is_for_the_right_figure_after_a_death():
    state = ended(down=[APPRENTICE, THUG, APOTHECARY])
    tally(state, 5, 1, 5)
    assert [(m.kind, m.absent, m.hurt) for m in band(state).members[1:]] == [
        ("apprentice", False, 3),
        ("apothecary", True, 0),
    ]


@pytest.mark.parametrize(("apprentices_die", "inherits"), [(20, True), (1, False)])
def test_a_dead_wizard_is_succeeded_by_the_apprentice_or_a_newcomer(apprentices_die, inherits):
    state = ended(down=[WIZARD, APPRENTICE])
    grown = {"experience": 250, "levels": 2, "gains": Stats(fight=1), "spells": {"wall": 1}, "gold": 70}
    state.sides[0].warband = structs.replace(band(state), **grown)
    tally(state, apprentices_die, 2)
    warband = band(state)
    assert kinds(state) == ["wizard", "thug", "apothecary"]
    assert (warband.members[0].name == "Cinder") == inherits
    assert (warband.experience, warband.gains, warband.spells, warband.gold) == (0, Stats(), {"wall": 0}, 70)


def test_the_diseased_and_the_hurt_are_well_again_after_one_game():
    state = ended(down=[WIZARD])
    state.figures[THUG].conditions["disease"] = 1
    tally(state, 5, then="next")
    assert (band(state).members[THUG].absent, band(state).members[WIZARD].hurt) == (True, 3)
    end_game(state)
    tally(state)
    assert not any(member.absent or member.hurt for member in band(state).members)


def test_a_warband_with_nobody_fit_waits_for_its_wizard():
    state = ended()
    for figure in state.figures:
        figure.conditions["disease"] = 1
    tally(state, then="next")
    assert [member.absent for member in band(state).members] == [False, True, True, True]


def test_finds_are_kept_but_not_what_a_figure_brings_to_each_game():
    state = ended()
    state.figures[THUG].items = ("fine-spear",)
    state.figures[APOTHECARY].items = ("potion",)
    tally(state)
    assert [member.items for member in band(state).members[THUG:]] == [("fine-spear",), ()]


@pytest.mark.parametrize(("dice", "vault"), [((9, 19, 1), ("grimoire:curse",)), ((1,), ())])
def test_a_grimoire_from_a_cupboard_is_rolled_for_if_its_finder_lives(dice, vault):
    state = ended(down=[THUG])
    state.figures[THUG].items = ("grimoire",)
    tally(state, *dice)
    assert band(state).vault == vault
    assert not any("grimoire" in member.items for member in band(state).members)


FLEET_FEET, HEAL = (1, 1), (17, 3)  # The dice for a school, and for one of its spells.


@pytest.mark.parametrize(
    ("dice", "gold", "vault"),
    [
        ((1, 7), 70, []),
        ((2, 7), 140, []),
        ((3, 20), 500, []),
        ((4,), 30, ["potion"] * 3),
        ((5,), 50, ["potion"] * 2),
        ((6, *HEAL, *HEAL, *FLEET_FEET), 30, ["scroll:heal", "scroll:heal", "scroll:fleet-feet"]),
        ((7, *HEAL, 7, 1), 50, ["scroll:heal", "scroll:invisibility"]),  # Never one of Fool's Gold.
        ((8, 10), 20, ["magic-sword"]),
        ((9, 11), 40, ["magic-mail"]),
        ((10, 1), 20, ["swift-boots"]),
        ((11, 20), 40, ["warding-ring"]),
        ((12, 20), 60, ["warding-ring"]),
        *(
            ((face, *HEAL), gold, ["grimoire:heal"])
            for face, gold in enumerate((20, 40, 60, 80, 100, 120, 150, 200), 13)
        ),
    ],
)
def test_each_row_of_the_loot_table(dice, gold, vault):
    state = ended(tokens=1)
    tally(state, *dice)
    assert (band(state).gold, list(band(state).vault)) == (gold, vault)


@pytest.mark.parametrize(
    ("mode", "result", "wins"),
    [
        ("solo", "won", [1]),
        ("solo", "lost", [0]),
        ("rival", "lost", [0, 1]),
        ("rival", "drawn", [0, 0]),
        ("versus", "south won", [1, 0]),
        ("versus", "north won", [0, 1]),
    ],
)
def test_finishing_makes_the_last_result_the_outcome(mode, result, wins):
    state = ended(result, mode=mode)
    table = ScriptedTable(state, campaign_choice)
    while not state.outcome:
        tally_step(table, state)
    assert (state.outcome, [side.wins for side in state.sides]) == (result, wins)
    assert campaign_scene(state, "south").epilogue and campaign_scene(state, None).epilogue


@pytest.mark.parametrize(("mode", "mustered"), [("rival", [False, True]), ("versus", [False, False])])
def test_people_muster_for_the_next_game(mode, mustered):
    state = ended("drawn", mode=mode)
    tally(state, then="next")
    assert (state.game, state.phase, [side.mustered for side in state.sides]) == (2, "muster", mustered)


def test_the_computers_warband_spends_its_level_and_fills_its_ranks():
    state = ended("lost", mode="rival", rival="witch")
    state.figures[-1].where, state.sides[1].spells_cast = "down", 5
    state.treasures = [Treasure(1, 0, gone=True, secured_by=1)]
    tally(state, 1, 1, 10, then="next")
    assert (band(state, 1).levels, len(band(state, 1).members), state.roller) == (1, 10, 1)
    assert band(state, 1).gold < 100


def test_a_sides_tally_is_hidden_from_the_other():
    state = ended("south won", tokens=1, mode="versus", school="illusionist", rival="witch")
    state.sides[0].spells_cast, state.sides[0].fools_room = 1, ("lair", 2)
    events = tally(state, 13, 7, 1)
    assert band(state).vault == ("grimoire:fools-gold",)
    seen = [event.text() for event in events if "north" in (event.audience() or ["north"])]
    seen.append(msgspec.json.encode(campaign_scene(state, "north")).decode())
    assert not any(secret in " ".join(seen).lower() for secret in ("fool", "lair", "spell cast"))


def test_a_long_campaign_of_random_choices_stays_sound_and_can_be_saved():
    state, random = new_state(mode="rival"), random_bot(1)

    def bot(state, question, choices):
        ids = [choice.id for choice in choices] + [blocked.id for blocked in question.blocked(state)]
        assert len(set(ids)) == len(ids)
        return choices[1] if question.topic == "campaign" else random(state, question, choices)

    table = Table(state, {}, bot)
    for _ in range(8):
        end_game(state, tokens=3)
        for figure in state.figures[::3]:
            figure.where = "down"
        while state.phase == "tally" or not state.sides[0].mustered:
            (tally_step if state.phase == "tally" else muster_step)(table, state)
            assert warband_faults(state) == []
        assert campaign_scene(state, "south").panels
    assert msgspec.json.decode(msgspec.json.encode(state), type=type(state)) == state
