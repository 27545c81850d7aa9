"""Every figure's numbers, the encounter table, and what wild creatures do."""

import pytest

from tests.frostgrave.scenario import Play, door, position
from undercroft.dungeon.squares import square_at
from undercroft.engine.dice import Dice
from undercroft.games.frostgrave.content import Stats
from undercroft.games.frostgrave.skirmish.profile import stat
from undercroft.games.frostgrave.state import Conjured
from undercroft.games.frostgrave.tables import kinds_in

# Move, Fight, Shoot, Armour, Will, Health, cost and gear.
FIGURES = """
    wizard 6 2 0 10 4 14 0
    apprentice 6 0 -2 10 2 10 200
    war-hound 8 1 0 10 2 8 10
    thug 6 2 0 10 -1 10 20 hand-weapon
    thief 7 1 0 10 0 10 20 dagger
    archer 6 2 2 11 0 10 50 bow dagger
    crossbowman 6 2 2 11 0 10 50 crossbow dagger
    infantryman 6 3 0 11 0 10 50 two-hander
    tracker 7 2 2 11 1 12 80 staff bow
    man-at-arms 6 3 0 12 1 12 80 hand-weapon shield
    treasure-hunter 7 4 0 11 2 12 80 hand-weapon dagger
    knight 5 4 0 13 1 12 100 hand-weapon shield
    templar 5 4 0 12 1 12 100 two-hander
    ranger 7 2 2 11 2 12 100 bow hand-weapon
    barbarian 6 4 0 10 3 14 100 two-hander
    apothecary 6 0 0 10 0 12 100 staff potion
    marksman 5 2 3 12 1 12 100 crossbow hand-weapon
    trap-expert 6 2 0 11 1 12 50 dagger dagger
    tunnel-fighter 6 3 0 11 1 12 80 hand-weapon hand-weapon
"""
# Move, Fight, Armour, Will, Health, the damage's multiplier and traits: the first edition's where known.
CREATURES = """
    skeleton 6 0 10 0 1 1 undead
    armoured-skeleton 6 2 12 0 1 1 undead
    zombie 4 0 12 0 6 1 undead
    ghoul 6 2 10 2 10 1 undead
    wraith 6 2 10 3 6 2 undead magic-only immaterial
    vampire 7 4 12 5 14 1 undead magic-only
    bear 6 4 10 0 14 1 large strong
    boar 6 2 12 2 8 1 charges
    giant-rat 6 0 6 0 1 1
    ice-spider 6 1 8 0 4 1 poison
    ice-toad 3 2 10 0 5 3
    snow-leopard 8 2 10 2 10 1
    white-gorilla 6 4 12 8 14 1 strong
    wild-dog 8 0 8 0 4 1
    wolf 8 1 10 0 6 1
    small-construct 6 0 11 0 10 1 construct
    medium-construct 5 1 12 0 12 1 construct
    large-construct 4 3 13 0 14 1 construct large strong
    imp 6 1 10 4 6 1 demon
    minor-demon 6 3 11 4 12 1 demon
    frost-giant 6 5 15 4 25 1 large strong
    snow-troll 4 4 14 2 16 1 large strong
    werewolf 7 4 11 5 12 1
    giant-worm 7 4 10 5 20 1 large burrows
    gnoll-chieftain 7 4 12 5 14 1 gnoll
    gnoll-shaman 6 1 11 5 12 1 gnoll wounds shaman
    hyena 7 0 10 3 6 1
"""
ENCOUNTERS = """
    skeleton, 2 armoured-skeleton, 3 armoured-skeleton
    2 skeleton, ghoul, ghoul
    armoured-skeleton, 2 ghoul, 2 ghoul
    zombie, wraith, 2 ghoul
    2 zombie, bear, wraith
    ghoul, bear, wraith
    bear, boar, vampire
    boar, boar, white-gorilla
    giant-rat, ice-spider, white-gorilla
    2 giant-rat, 2 ice-spider, large-construct
    4 giant-rat, snow-leopard, large-construct
    ice-spider, white-gorilla, minor-demon
    snow-leopard, 2 wolf, minor-demon
    wild-dog, medium-construct, frost-giant
    2 wild-dog, minor-demon, snow-troll
    wolf, ice-toad, snow-troll
    2 wolf, 2 ice-toad, 2 snow-troll
    small-construct, snow-troll, werewolf
    imp, giant-worm, giant-worm
    ice-toad, werewolf, giant-worm
"""


def wild(picture, kinds=None, **more):
    return position(picture, kinds, phase="creature", **more)


def line(*cells):
    """A row, in which a number stands for so many squares of floor."""
    return " ".join(". " * cell if isinstance(cell, int) else cell for cell in cells)


def test_every_warband_figure_has_its_line():
    figures, rows = position("1 .").content.figures, [row.split() for row in FIGURES.strip().splitlines()]
    assert [row[0] for row in rows] == list(figures)
    for key, *row in rows:
        found = figures[key]
        assert (found.stats, found.cost) == (Stats(*map(int, row[:6])), int(row[6])), key
        assert [*found.gear, *found.brings] == row[7:], key
    assert [figures[key].slots for key in ("wizard", "apprentice", "thug")] == [5, 4, 1]


def test_every_creature_has_its_line():
    pack = position("1 .").content
    for key, *row in map(str.split, CREATURES.strip().splitlines()):
        found, (move, fight, armour, will, health, multiplier) = pack.creatures[key], map(int, row[:6])
        assert (found.stats, found.multiplier) == (Stats(move, fight, 0, armour, will, health), multiplier), (
            key
        )
        assert set(found.traits) - {"animal"} == set(row[6:]), key
    for key in ("thug", "archer", "infantryman", "man-at-arms"):
        gnoll, soldier = pack.creatures[f"gnoll-{key}"], pack.figures[key]
        assert (gnoll.stats, gnoll.gear) == (soldier.stats, soldier.gear)


def test_the_encounter_table_has_three_columns():
    tables = position("1 .").content.tables
    assert "".join(tables["encounter-level"].faces) == "1" * 12 + "2" * 6 + "3" * 2
    columns = zip(*(row.strip().split(", ") for row in ENCOUNTERS.strip().splitlines()), strict=True)
    assert [tables[f"encounter-{level}"].faces for level in "123"] == list(columns)
    assert kinds_in("4 giant-rat") == ["giant-rat"] * 4


def test_in_combat_it_attacks_the_weakest_and_stays():
    state = wild(". 1 c1 2 .")
    state.figure("2").health = 9
    play = Play(state, (12, 1))
    assert (play["1"].health, play["2"].health, play.at("c1")) == (10, 5, (3, 1))


def test_after_a_kill_it_moves_on_to_the_next_but_does_not_fight_again():
    play = Play(wild("1 c1 . . . . 2"), (19, 1))
    assert (play["1"].where, play.at("c1"), play.story.count("fights back")) == ("down", (6, 1), 1)


def test_pushed_off_it_comes_back_if_it_has_an_action_left():
    assert Play(wild("1 c1 . ."), (1, 8)).choose("push").at("c1") == (2, 1)
    play = Play(wild("1 . . c1"), (1, 8)).choose("push")
    assert (play.at("c1"), play["c1"].actions) == ((3, 1), 2)


def test_it_closes_on_the_nearest_that_it_sees_and_fights():
    play = Play(wild(line("1", 7, "c1", 6, "2")), (12, 1))
    assert (play.at("c1"), play["2"].health) == ((15, 1), 6)


def test_too_far_off_to_fight_it_moves_twice():
    play = Play(wild(line("c1", 9, "1")))
    assert (play.at("c1"), "fights" in play.story) == ((10, 1), False)


def wanderings(picture, conjured=(), **more):
    """Where it ends, over enough seeds for every direction."""
    ends, start = set(), wild(picture, **more)
    for seed in range(40):
        state = start.copy()
        state.dice, state.conjured = Dice(seed), conjured
        ends.add(Play(state).at("c1"))
    return ends


def test_seeing_nobody_within_ten_inches_it_wanders_and_goes_on_if_it_then_does():
    assert wanderings(line(2, "c1", 10, "1")) == {(1, 1), (3, 1), (12, 1)}


def test_it_opens_no_door():
    assert wanderings("c1 . . , 1", doors=[door(1, (3, 1), (4, 1))]) == {(1, 1), (3, 1)}


def test_a_wanderer_does_not_slip_past_a_rune():
    rune = Conjured("rune", (square_at(4, 1),), 1, 0)
    assert wanderings(line("c1", 7, "#", "1"), (rune,)) == {(1, 1), (3, 1)}


def test_creatures_ignore_each_other_and_the_invisible():
    state = wild("c1 c2 1 .")
    state.figure("1").conditions["invisibility"] = 12
    play = Play(state)
    assert (play.state.phase, "fights" in play.story) == ("upkeep", False)


def test_with_a_bow_it_shoots_the_nearest_and_stops():
    play = Play(wild(line("1", 6, "c1", 4, "2"), {"c1": "gnoll-archer"}), (12, 1))
    assert (play.at("c1"), play["2"].health, play.state.phase) == ((8, 1), 6, "upkeep")


@pytest.mark.parametrize(
    ("kind", "gap", "damage"),
    [
        ("bear", 0, 11 + 4 + 2 - 10),
        ("wraith", 0, 3 * 2),
        ("ice-toad", 0, 3 * 3),
        ("boar", 0, 3),
        ("boar", 2, 5),
    ],
)
def test_some_hit_harder(kind, gap, damage):
    assert Play(wild(line("c1", gap, "1", 1), {"c1": kind}), (11, 1))["1"].health == 10 - damage


@pytest.mark.parametrize(("kind", "left"), [("ice-spider", "poisoned"), ("gnoll-shaman", "wounded")])
def test_some_leave_a_lasting_hurt(kind, left):
    after = [list(Play(wild("c1 1 .", {"c1": kind}), (face, 1))["1"].conditions) for face in (10, 9)]
    assert after == [[left], []]


def test_a_shaman_steadies_the_gnolls_within_six_inches():
    state = wild(line("c1", 5, "c2", "c3"), {"c1": "gnoll-shaman", "c2": "gnoll-thug", "c3": "gnoll-thug"})
    assert [stat(state, figure, "will") for figure in state.figures] == [5, 1, -1]


@pytest.mark.parametrize(("kind", "column"), [("wraith", 5), ("giant-worm", 5), ("ghoul", 2)])
def test_only_a_wraith_or_a_worm_crosses_a_chasm(kind, column):
    assert Play(wild("c1 . * * . 1", {"c1": kind}, areas={1: ("chasm", "chasm")})).at("c1") == (column, 1)


def facing_a_torch(picture, *dice, kind="ghoul"):
    state = wild(picture, {"c1": kind})
    state.figure("1").conditions["torch"] = 0
    return Play(state, dice)


def test_undead_need_a_will_of_ten_to_attack_a_torch_bearer():
    assert facing_a_torch("1 . . . c1 . .", 8, 12, 1)["1"].health == 6
    assert facing_a_torch("1 . . . c1 . .", 7).at("c1") == (5, 1)
    assert facing_a_torch("1 . . . c1 . .", 12, 1, kind="snow-leopard")["1"].health == 6


def test_undead_that_fail_back_off_to_three_inches_even_round_a_corner():
    assert facing_a_torch("1 c1 . . . . .", 7).at("c1") == (4, 1)
    assert facing_a_torch("1 c1\n# .\n# .\n# .\n# .", 7).at("c1") == (2, 4)


def test_the_monster_on_the_throne_fights_but_never_moves():
    for picture, dice, health in (("c1 . . 1", (), 10), ("c1 1 . .", (10, 1), 6), ("c1 . # 1", (), 10)):
        state = wild(picture, {"c1": "gnoll-chieftain"})
        state.figure("c1").throne = state.figure("c1").square
        play = Play(state, dice)
        assert (play.at("c1"), play["1"].health, play.state.phase) == ((1, 1), health, "upkeep")


def test_a_wounded_creature_has_one_action_and_a_petrified_one_none():
    hurt, stone = wild("c1 . . 1", {"c1": "bear"}), wild("c1 . . 1")
    hurt.figure("c1").health, stone.figure("c1").conditions = 4, {"petrify": 0}
    assert [(play.at("c1"), play.state.phase) for play in map(Play, (hurt, stone))] == [
        ((3, 1), "upkeep"),
        ((1, 1), "upkeep"),
    ]


def test_a_creature_that_falls_in_its_own_attack_ends_there():
    play = Play(wild("c1 . 1 . 2", {"c1": "giant-rat"}), (1, 9))
    assert ([each.mark for each in play.state.figures], play.state.phase) == (["1", "2"], "upkeep")
