"""What each spell does. A casting roll of 18 is enough for any of them."""

import pytest
from msgspec import structs

import undercroft
from tests.frostgrave.scenario import Play, door, position
from undercroft.dungeon.squares import point, square_at
from undercroft.games.frostgrave.skirmish.profile import stat
from undercroft.games.frostgrave.state import Conjured

NUMBERS = {
    "chronomancer": {"slowfall": 8, "fleet-feet": 10, "petrify": 12, "slow": 12},
    "elementalist": {"elemental-ball": 12, "elemental-bolt": 12, "wall": 10},
    "enchanter": {"grenade": 10, "strength": 10, "telekinesis": 8, "enchant-weapon": 8},
    "illusionist": {"fools-gold": 8, "teleport": 10, "invisibility": 12},
    "necromancer": {"bone-dart": 8, "steal-health": 10, "raise-zombie": 8},
    "sigilist": {"push": 8, "furious-quill": 10, "explosive-rune": 10},
    "soothsayer": {"reveal-secret": 12, "combat-awareness": 12, "will-power": 10},
    "summoner": {"leap": 8, "imp": 10, "plague-of-insects": 12},
    "thaumaturge": {"heal": 8, "shield": 10, "blinding-light": 10},
    "witch": {"curse": 10, "fog": 8, "poison-dart": 10},
}
FIELD = "W 1 . . . c1 . . . . . . . . . . # 9"
RIVAL = "W . . . . r1 . . . . . . . . . . . ."
ROOM = """
    . . . . . . . . . . . . . .
    . . . . . . . . . . . . . .
    . . . . . . . . . . . . . .
    W . . . . . . . c1 . . . . .
    . . . . . . . . . . . . . .
    . . . . . . . . . . . . . .
    . . . . . . . . . . . . . 9
"""


def knowing(spell, picture=FIELD, kinds=None, **more):
    return position(picture, kinds, spells=[spell], **more)


def cast(choice, *dice, picture=FIELD, kinds=None, **more):
    return Play(knowing(choice.partition(":")[0], picture, kinds, **more)).choose(f"cast:{choice}", 18, *dice)


def cast_at(choice, square, *dice, picture=ROOM, **more):
    play = Play(knowing(choice.partition(":")[0], picture, **more)).choose(f"cast:{choice}")
    return play.choose(f"at:{square}", 18, *dice)


def stats(play, mark, *names):
    return [stat(play.state, play[mark], name) for name in names]


def moves_and_attacks(play):
    return [each for each in play.ids if each.startswith(("move", "shoot", "attack"))]


def next_turn(play):
    """Everybody stands still, nothing wanders in, and initiative is dull."""
    turn, faces = play.state.turn, iter([3, 2] * 9)
    while play.state.turn == turn or "roll" in play.ids:
        play.roll(next(faces)) if "roll" in play.ids else play.choose("end")
    return play


def test_every_spell_has_its_school_and_number():
    wanted = {key: (school, number) for school, spells in NUMBERS.items() for key, number in spells.items()}
    assert {key: (each.school, each.number) for key, each in position("W .").content.spells.items()} == wanted


@pytest.mark.parametrize(
    ("spell", "name", "value"),
    [
        ("shield", "armour", 12),
        ("strength", "fight", 4),
        ("fleet-feet", "move", 8),
        ("will-power", "will", 4),
        ("enchant-weapon", "fight", 3),
    ],
)
def test_a_blessing_lasts_and_does_not_stack(spell, name, value):
    play = next_turn(cast(f"{spell}:1", picture="W . . . . 1"))
    assert stats(play, "1", name) == [value]
    assert (f"cast:{spell}:w" in play.ids, f"cast:{spell}:1" in play.ids) == (True, False)


def test_an_enchanted_weapon_hurts_a_wraith_and_a_hound_has_none_to_enchant():
    play = cast("enchant-weapon:1", picture="W . 1 c1 . 2", kinds={"c1": "wraith"}).choose("end")
    assert play.choose("attack:c1", 10, 1)["c1"].health == 3
    assert "cast:enchant-weapon:1" not in Play(knowing("enchant-weapon", kinds={"1": "war-hound"})).ids


def test_combat_awareness_needs_a_touch_and_lasts_to_the_end_of_the_next_turn():
    play = Play(knowing("combat-awareness", "W 1 2 ."))
    assert "cast:combat-awareness:2" not in play.ids
    next_turn(play.choose("cast:combat-awareness:1", 18))
    assert stats(play, "1", "fight", "armour") == [4, 12]
    assert stats(next_turn(play), "1", "fight", "armour") == [2, 10]


@pytest.mark.parametrize(("before", "after"), [(2, 7), (8, 10), (10, 10)])
def test_heal_gives_five_by_touch_and_cures_a_wound(before, after):
    state = knowing("heal", "W 1 2 .")
    state.figure("1").health, state.figure("1").conditions = before, {"wounded": 0}
    state.figure("2").health = 5
    play = Play(state)
    assert [each for each in play.ids if each.startswith("cast")] == ["cast:heal:1"]
    assert (play.choose("cast:heal:1", 18)["1"].health, play["1"].conditions) == (after, {})


@pytest.mark.parametrize(
    ("spell", "bonus", "magic"),
    [("elemental-bolt", 8, True), ("bone-dart", 5, False), ("poison-dart", 0, True)],
)
def test_a_spell_shot_has_its_own_bonus(spell, bonus, magic):
    assert cast(f"{spell}:c1", 11, 1)["c1"].health == 10 - (1 + bonus)
    assert (cast(f"{spell}:c1", 11, 1, kinds={"c1": "wraith"})["c1"].health < 6) == magic


def test_cover_and_moving_count_against_a_spell():
    def health_left(dodge):  # 5 + 8, against Fight +2, a figure in the way and the move.
        play = Play(knowing("elemental-bolt", "W . 1 . . c1")).choose("move:2,1")
        return play.choose("cast:elemental-bolt:c1", 18, 5, dodge)["c1"].health

    assert [health_left(8), health_left(9)] == [7, 10]


@pytest.mark.parametrize(("face", "wounded"), [(11, True), (10, False)])
def test_a_poison_dart_wounds_if_it_does_damage(face, wounded):
    assert ("wounded" in cast("poison-dart:c1", face, 1, kinds={"c1": "bear"})["c1"].conditions) == wounded


def test_elemental_ball_needs_a_clear_line_and_shoots_everyone_near_its_target():
    assert "cast:elemental-ball:c1" not in Play(knowing("elemental-ball")).ids
    picture = "W . . . c1 c2 c3\n. . . . . 1 ."
    assert (
        "catches Thug (1)"
        in Play(knowing("elemental-ball", picture)).caption("cast:elemental-ball:c1").detail
    )
    play = cast("elemental-ball:c1", 10, 1, 9, 1, 8, 1, picture=picture)
    assert ([play[mark].health for mark in ("c1", "c2", "1", "c3")], play.topic) == (
        [5, 6, 7, 10],
        "activation",
    )


def test_a_grenade_goes_twelve_inches_and_spares_nobody():
    play = Play(knowing("grenade", f"W{' .' * 11} c1 . c2")).choose("cast:grenade")
    assert play.ids == ["at:12,1", "at:13,1"]
    play = cast_at("grenade", "2,1", 10, 1, 11, 1, picture="W . c1 . # 9")
    assert (play["W"].health, play["c1"].health) == (11, 6)


def test_a_grenade_can_be_dropped_beside_an_enemy_that_is_round_a_corner():
    play = Play(knowing("grenade", "W . . . .\n# # # # c1\n9 # # # .")).choose("cast:grenade")
    assert play.choose("at:5,1", 18, 10, 1)["c1"].health == 7


def test_a_wizard_that_falls_to_its_own_grenade_still_finishes_the_blast():
    play = cast_at("grenade", "2,1", 20, 1, 19, 1, picture="W . c1 . # 9")
    assert (play["W"].where, play["c1"].where, play.state.sides[0].kills) == ("down", "down", ())


@pytest.mark.parametrize(
    ("face", "choice", "cleared"), [(12, None, True), (10, "accept", False), (10, "empower:2", True)]
)
def test_a_grenade_cast_with_twelve_burns_mould(face, choice, cleared):
    state = knowing(
        "grenade",
        "W . , , # 9 .",
        areas={2: ("hazard", "mould")},
        doors=[door(1, (2, 1), (3, 1), state="open")],
    )
    state.sides[0].warband = structs.replace(state.sides[0].warband, school="enchanter")
    play = Play(state).choose("cast:grenade:mould").choose("at:4,1", face)
    assert (play.choose(choice) if choice else play).state.board.areas[1].spent == cleared


def test_push_moves_an_inch_for_each_point_and_does_no_damage():
    play = cast("push:c1", 4, 1)
    assert (play.at("c1"), play["c1"].health) == ((10, 1), 10)
    assert cast("push:c1", 19, 1).at("c1") == (16, 1)
    assert cast("push:c1", 2, 9).at("c1") == (6, 1)


def test_steal_health_moves_three_and_fails_on_what_is_not_alive():
    state = knowing("steal-health", kinds={"c1": "bear"})
    state.figure("W").health = 9
    play = Play(state).choose("cast:steal-health:c1", 18, 17)
    assert (play["W"].health, play["c1"].health) == (12, 11)
    for kind in ("ghoul", "imp", "small-construct"):
        assert "cast:steal-health:c1" not in Play(knowing("steal-health", kinds={"c1": kind})).ids


def test_a_curse_stacks_five_times():
    state = knowing("curse")
    state.figure("c1").conditions["curse"] = 4
    play = Play(state).choose("cast:curse:c1", 18, 19)  # Its Will is down to -2.
    assert stats(play, "c1", "fight", "shoot", "will") == [-3, -5, -3]
    state = knowing("curse")
    state.figure("c1").conditions["curse"] = 5
    assert "cast:curse:c1" not in Play(state).ids


def test_petrify_costs_one_activation():
    play = cast("petrify:r1", 1, picture=RIVAL).choose("end")
    assert (play.state.turn, play["r1"].conditions) == (3, {})
    assert play.roll(3, 2).choose("end").state.now.selected == "r1"


def test_petrify_catches_a_soldier_that_was_passed_over_in_a_casters_phase():
    state = knowing("petrify", RIVAL)
    state.figure("r1").woken = True
    play = Play(state).choose("cast:petrify:r1", 18, 1).choose("end")
    assert (play.state.turn, play["r1"].conditions) == (3, {})


@pytest.mark.parametrize(("face", "still"), [(18, True), (19, False)])
def test_slow_leaves_one_action_and_is_resisted_after_the_activation(face, still):
    play = cast("slow:r1", 1, picture=RIVAL).choose("end")
    assert ("move:12,1" in play.ids, "move:13,1" in play.ids) == (True, False)
    assert ("slow" in play.choose("move:12,1", face)["r1"].conditions) == still


@pytest.mark.parametrize(
    ("spell", "weakened"), [("furious-quill", [5, 0, -4]), ("plague-of-insects", [6, -2, -4])]
)
def test_a_pest_weakens_until_it_is_resisted_at_an_activation(spell, weakened):
    def after(face):
        return stats(
            cast(f"{spell}:r1", 1, picture=RIVAL).choose("end", face), "r1", "move", "fight", "shoot"
        )

    assert [after(18), after(19)] == [weakened, [6, 2, 0]]


def test_blinding_light_stops_attacks_and_is_resisted_each_turn():
    play = cast("blinding-light:r1", 1, picture="W . r1 . . . .", kinds={"r1": "archer"}).choose("end")
    assert (stats(play, "r1", "fight", "move"), moves_and_attacks(play)) == ([0, 1], ["move:2,1", "move:4,1"])
    assert play.choose("end", 18)["r1"].conditions == {}


def test_a_blinded_caster_keeps_only_the_spells_that_need_no_sight():
    state = position(FIELD, spells=["heal", "shield", "bone-dart", "teleport"])
    state.figure("1").health, state.figure("W").conditions = 5, {"blinding-light": 12}
    assert [each for each in Play(state).ids if each.startswith("cast")] == ["cast:heal:1"]


def test_leap_goes_ten_inches_not_into_combat_and_ends_that_figures_turn():
    play = Play(knowing("leap")).choose("cast:leap:1")
    assert play.ids == [f"at:{x},1" for x in (3, 4, 8, 9, 10, 11, 12)]
    play.choose("at:12,1", 18)
    assert (play.at("1"), play["1"].done, play["W"].done) == ((12, 1), True, False)


def test_teleport_goes_anywhere_in_sight_but_into_combat_and_ends_the_activation():
    play = Play(knowing("teleport")).choose("cast:teleport")
    assert play.ids == [f"at:{x},1" for x in (3, 4, *range(8, 17))]
    assert (play.choose("at:16,1", 18).at("W"), play["W"].done) == ((16, 1), True)


def test_a_wizard_can_teleport_onto_a_rune_and_fall():
    state = knowing("teleport", "W . . . . . . . r1 # 9")
    state.conjured = (Conjured("rune", (square_at(4, 1),), 1, 1),)
    play = Play(state).choose("cast:teleport").choose("at:4,1", 18, 19, 1)
    assert (play["W"].where, play.state.now.selected) == ("down", "9")


def test_telekinesis_moves_a_treasure_that_nobody_carries_six_inches():
    state = knowing("telekinesis", "W . . . . . . . . $ 1 $")
    state.treasures[0].touched = state.treasures[1].touched = True
    state.treasures[1].carrier = "1"
    play = Play(state)
    assert "cast:telekinesis:2" not in play.ids
    assert "at:3,1" not in play.choose("cast:telekinesis:1").ids
    assert point(play.choose("at:4,1", 18).state.treasures[0].square) == (4, 1)


def test_a_wall_is_six_inches_within_six_and_blocks_sight_and_the_way():
    assert "at:8,4" not in Play(knowing("wall", ROOM)).choose("cast:wall:down").ids
    assert len(cast_at("wall:down", "5,4").state.conjured[0].squares) == 6
    picture = "W 1 . . . . c1"
    play = cast_at("wall:down", "4,1", picture=picture, kinds={"1": "archer"}).choose("end")
    assert moves_and_attacks(play) == ["move:3,1"]


def test_a_wall_buries_neither_a_figure_nor_a_treasure():
    picture = "W . . . $ . # 9"
    assert "at:5,1" not in Play(knowing("wall", picture)).choose("cast:wall:across").ids
    squares = cast_at("wall:across", "3,1", picture=picture).state.conjured[0].squares
    assert [point(each)[0] for each in squares] == [2, 3, 4]


def test_a_wall_across_a_doorway_keeps_a_creature_out():
    doors = [door(1, (4, 1), (5, 1), state="open")]
    play = cast_at("wall:down", "4,1", picture="W . . . , c1 , , ,", doors=doors).choose("end")
    assert play.at("c1")[0] > 4


@pytest.mark.parametrize(("face", "stands"), [(14, True), (15, False)])
def test_a_wall_may_fall_at_the_end_of_each_later_turn(face, stands):
    play = next_turn(cast_at("wall:down", "3,1", picture="W . . ."))
    assert "The wall" not in play.story
    assert bool(play.choose("end", face).state.conjured) == stands


@pytest.mark.parametrize(("face", "stays"), [(18, True), (19, False)])
def test_fog_blocks_sight_but_not_the_way_and_may_lift_as_a_turn_starts(face, stays):
    play = cast_at("fog:down", "4,1", picture="W 1 . . . . r1", kinds={"1": "archer"}).choose("end")
    assert ("shoot:r1" in play.ids, "move:5,1" in play.ids) == (False, True)
    assert bool(play.choose("end").choose("end", face).state.conjured) == stays


def test_a_rune_waits_for_a_foe_and_shoots_all_within_two_inches():
    play = cast_at("explosive-rune", "3,1", picture=". W . . . . . c1").choose("end", 10, 1, 11, 1)
    assert (play["W"].health, play["c1"].health, play.state.conjured) == (9, 4, ())


def test_runes_do_not_pile_up_or_harm_a_friend_who_passes():
    play = next_turn(
        cast_at("explosive-rune", "3,1", picture=". W . . .\n. # # # #\n1 # # # #").choose("move:5,1")
    )
    assert (play["W"].health, len(play.state.conjured)) == (14, 1)
    play.choose("move:2,1").choose("cast:explosive-rune")
    assert play.ids == ["at:1,1", "at:1,2"]


def test_an_imp_is_wild_and_appears_three_inches_from_everybody():
    play = Play(knowing("imp", "W . . . . . . 1")).choose("cast:imp")
    assert play.ids == ["at:4,1", "at:5,1"]
    assert (play.choose("at:5,1", 18)["c1"].kind, play["c1"].side) == ("imp", -1)


def test_a_raised_zombie_takes_orders_and_there_is_one_at_a_time():
    play = cast("raise-zombie", picture="W . . . . . . . . .", phase="wizard").choose("end")
    assert (play.state.now.selected, play["c1"].side, "move:8,1" in play.ids) == ("c1", 0, True)
    assert "cast:raise-zombie" not in next_turn(play).ids
    assert not play.game.rules.faults(play.state)


@pytest.mark.parametrize("where", ["down", "left", "rescued"])
def test_another_zombie_can_be_raised_once_the_last_is_gone(where):
    state = knowing("raise-zombie", "W . 1", {"1": "zombie"})
    state.figure("1").where, state.figure("1").done = where, True
    assert "cast:raise-zombie" in Play(state).ids


def test_an_invisible_figure_is_no_target_until_it_acts():
    play = cast("invisibility:w", picture="W . . . . r1", kinds={"r1": "archer"}).choose("end")
    assert not [each for each in play.ids if each.startswith(("shoot", "attack"))]
    for choice, dice in (("attack:c1", (5, 5)), ("cast:shield:w", (18,)), ("pick-up:1", (5,))):
        state = knowing("shield", "$ W . . c1 # 9")
        state.figure("W").conditions["invisibility"] = 18
        assert "invisibility" not in Play(state).choose(choice, *dice)["W"].conditions


def chasm(picture):
    return knowing("slowfall", picture, areas={1: ("chasm", "chasm")})


def test_slowfall_saves_a_figure_that_it_is_on():
    play = Play(chasm(". W 1 * * . # 9")).choose("cast:slowfall:1", 18).choose("end").choose("jump:6,1", 1)
    assert play.choose("accept")["1"].where == "rescued"


@pytest.mark.parametrize(("face", "where"), [(10, "rescued"), (9, "down")])
def test_slowfall_can_be_cast_as_a_figure_falls(face, where):
    play = (
        Play(chasm(". W 1 * * . # 9"))
        .choose("end")
        .choose("jump:6,1", 1)
        .choose("accept")
        .choose("cast", face)
    )
    assert (play.choose("accept") if "accept" in play.ids else play)["1"].where == where


def before_the_game(spell):
    game = undercroft.new("frostgrave", 1, mode="versus")
    state = game.position.snapshot.copy()
    state.phase = "prepare"
    state.sides[0].prepared, state.sides[1].prepared = False, True
    state.sides[0].warband = structs.replace(state.sides[0].warband, spells={spell: 0})
    return Play(state)


@pytest.mark.parametrize(("faces", "works"), [((16, 1), True), ((15, 18), True), ((15, 17), False)])
def test_each_caster_may_try_reveal_secret_before_the_game(faces, works):
    assert before_the_game("reveal-secret").roll(*faces).state.sides[0].reveals_secret == works


@pytest.mark.parametrize(("faces", "room"), [((14, 1), ("lair", 2)), ((13, 15), None)])
def test_fools_gold_names_its_room_before_the_game(faces, room):
    assert before_the_game("fools-gold").choose("lair-2", *faces).state.sides[0].fools_room == room
