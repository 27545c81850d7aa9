"""The bot: positions with an evident best act, what it may not know, and whole games."""

from itertools import count

import msgspec
import pytest
from msgspec import structs

import undercroft
from tests.frostgrave.scenario import Play, door, position
from undercroft.dungeon.squares import point, square_at
from undercroft.engine.autoplay import autoplay
from undercroft.engine.dice import Dice
from undercroft.games.frostgrave.rules import RULES
from undercroft.games.frostgrave.state import SEATS
from undercroft.games.frostgrave.tactician import tactician

EXIT = door(1, (0, 1), (1, 1), "entry", "open", side=0)
HALL = ". " * 14


def best(state):
    return Play(state).game.suggest()


def carrying(state, mark):
    state.treasures[0].carrier, state.treasures[0].touched = mark, True
    return state


def column(choice_id):
    return int(choice_id.partition(":")[2].partition(",")[0])


def test_it_picks_up_treasure():
    assert best(position("1 . . $ .")) == "pick-up:1"


def test_it_walks_towards_far_treasure():
    assert best(position(f"1 {HALL} $")) == "move:10,1"


@pytest.mark.parametrize(("faker", "takes_it"), [(0, False), (1, True)])
def test_it_knows_its_own_fools_gold_but_not_the_rivals(faker, takes_it):
    state = position("1 . . $ . # # r1 ,")
    state.treasures[0].faked_by = (faker,)
    assert (best(state) == "pick-up:1") == takes_it


def test_a_carrier_goes_out_rather_than_fight():
    assert best(carrying(position(". . 1 . . c1 $ 2", doors=[EXIT]), "1")) == "leave:door-1"


def test_a_carrier_takes_a_longer_way_out_to_avoid_a_bear():
    doors = [EXIT, door(2, (21, 1), (20, 1), "entry", "open", side=0)]
    state = carrying(position(f"c1 {'. ' * 7} 1 {'. ' * 9} 2 $", {"c1": "bear"}, doors=doors), "1")
    assert column(best(state)) > 9


def test_the_last_figure_does_not_hand_the_dungeon_to_the_rival():
    picture = ". 1 . $ # , $ r1"
    assert best(carrying(position(picture, doors=[EXIT]), "1")) != "leave:door-1"
    state = carrying(position(picture, doors=[EXIT]), "1")
    state.treasures.pop()
    assert best(state) == "leave:door-1"


def test_a_warband_that_has_won_alone_leaves_before_the_wanderers_swarm():
    state = position(". . 1 2 3 4 $ $ $ .", doors=[EXIT, door(2, (10, 1), (11, 1))])
    for treasure in state.treasures:
        treasure.touched, treasure.gone, treasure.secured_by = True, True, 0
    assert best(state.copy()) != "leave:door-1"
    state.turn = 22
    assert best(state) == "leave:door-1"


def test_two_soldiers_split_up_to_explore():
    doors = [door(1, (1, 1), (1, 2)), door(2, (23, 1), (23, 2))]
    play = Play(position(f"{'. ' * 10} 1 . 2 {'. ' * 10}", doors=doors))
    for _ in range(2):
        play.choose(play.game.suggest())
    assert play.at("1")[0] < 5 and play.at("2")[0] > 19


def test_it_picks_a_lock():
    state = position("1 . .", {"1": "thief"}, doors=[door(1, (3, 1), (4, 1), "locked", "locked")])
    assert best(state) == "pick:door-1"


def test_it_searches_when_it_is_out_of_doors():
    assert best(position(". . .\n. 1 .\n. . .", {"1": "treasure-hunter"})) == "search"


def test_it_joins_a_friends_fight_before_starting_another():
    assert best(position(". . . . . . .\nc2 . . 1 . c1 2\n. . . . . . .")) == "attack:c1"


def test_a_figure_in_combat_waits_for_support():
    play = Play(position("1 c1 . . 2\n. . . . ."))
    assert play.game.suggest() == "select:2"
    assert play.choose("select:2").game.suggest() == "attack:c1"


def test_a_thug_does_not_charge_what_it_cannot_hurt():
    assert best(position(f"{HALL} 1 . . c1", {"c1": "wraith"})) != "attack:c1"


def test_it_takes_a_torch_against_the_undead():
    state = position("* . 1 . . . . . . . . . c1", {"c1": "wraith"}, {1: ("small", "fireplace")})
    assert best(state) == "torch"


def test_a_crossbowman_shoots_or_reloads():
    state = position(f"1 {HALL} c1", {"1": "crossbowman"})
    assert best(state.copy()) == "shoot:c1"
    state.figure("1").conditions["unloaded"] = 0
    assert best(state) == "reload"


def test_an_archer_does_not_shoot_into_its_wizards_fight():
    assert best(position(f"1 {HALL} c1 W", {"1": "archer", "c1": "giant-rat"})) != "shoot:c1"


def test_it_jumps_a_chasm_only_for_something():
    areas = {1: ("chasm", "chasm")}
    assert best(position("1 * * . $", areas=areas)).startswith("jump:")
    assert not best(position("1 * * . .", areas=areas)).startswith("jump:")


def wizard_with(spell, picture, kinds=None, **more):
    """One who has practised it, so that only its use is in question."""
    state = position(picture, kinds, spells=[spell], phase="wizard", **more)
    state.sides[0].warband = structs.replace(state.sides[0].warband, spells={spell: 6})
    return state


@pytest.mark.parametrize(
    "spell",
    [
        *("elemental-bolt", "elemental-ball", "bone-dart", "poison-dart", "grenade", "steal-health", "imp"),
        *("curse", "slow", "petrify", "blinding-light", "furious-quill", "plague-of-insects"),
    ],
)
def test_it_attacks_with(spell):
    state = wizard_with(spell, ". . W . . . . . . . . . r1 . . . .", {"r1": "barbarian"})
    assert best(state).startswith(f"cast:{spell}")


@pytest.mark.parametrize("spell", ["wall", "fog", "push", "explosive-rune", "combat-awareness"])
def test_a_cornered_wizard_defends_itself_with(spell):
    assert best(wizard_with(spell, "W . . . c1 .", {"c1": "bear"})).startswith(f"cast:{spell}")


@pytest.mark.parametrize(
    "spell", ["strength", "shield", "enchant-weapon", "fleet-feet", "will-power", "raise-zombie"]
)
def test_a_quiet_moment_goes_on(spell):
    assert best(wizard_with(spell, "W 1 . .", doors=[door(1, (4, 1), (5, 1))])).startswith(f"cast:{spell}")


@pytest.mark.parametrize("spell", ["leap", "invisibility", "slowfall", "fleet-feet"])
def test_it_helps_a_carrier_with(spell):
    state = wizard_with(spell, f"{HALL} W 1 * * $ # c1 ,", areas={1: ("chasm", "chasm")}, doors=[EXIT])
    assert best(carrying(state, "1")) == f"cast:{spell}:1"


def test_a_leap_goes_towards_the_exit():
    play = Play(carrying(wizard_with("leap", f"{HALL} W 1 $", doors=[EXIT]), "1")).choose("cast:leap:1")
    assert play.game.suggest() == "at:6,1"


def test_it_draws_treasure_over_a_chasm():
    play = Play(wizard_with("telekinesis", ". W . * * . $", areas={1: ("chasm", "chasm")}, doors=[EXIT]))
    assert play.game.suggest() == "cast:telekinesis:1"
    assert column(play.choose("cast:telekinesis:1").game.suggest()) < 4


def test_it_teleports_a_long_way():
    assert best(wizard_with("teleport", f"W {HALL} . . . . $")) == "cast:teleport"


def test_it_heals_the_wounded():
    state = wizard_with("heal", "1 W 2 .")
    state.figure("1").health, state.figure("2").health = 9, 3
    assert best(state) == "cast:heal:2"


def test_it_goes_to_a_wounded_friend_to_heal_it():
    state = wizard_with("heal", "W . . . . 1")
    state.figure("1").health = 3
    play = Play(state)
    assert play.choose(play.game.suggest()).game.suggest() == "cast:heal:1"


def test_it_throws_no_fireball_among_friends():
    state = wizard_with("elemental-ball", "W . . . . c1 1\n. . . . . 2 3", {"c1": "giant-rat"})
    assert not best(state).startswith("cast:")


@pytest.mark.parametrize(("face", "answer"), [(11, "empower:1"), (2, "accept")])
def test_it_empowers_only_a_near_miss(face, answer):
    state = position(f"W {HALL} c1", spells=["elemental-bolt"], phase="wizard")
    assert Play(state).choose("cast:elemental-bolt:c1", face).game.suggest() == answer


def test_it_raises_the_fallen_in_a_circle():
    state = position("W * . 1", areas={1: ("small", "circle")}, spells=[], phase="wizard")
    state.figure("W").square, state.figure("1").where = square_at(2, 1), "down"
    assert best(state) == "resurrect:1"


def test_a_warband_enters_by_all_three_of_its_doors():
    game = undercroft.new("frostgrave", 3)
    while game.state.turn < 2:
        game.choose(game.suggest())
    used = [each for each in game.state.board.exits if each.state == "open"]
    assert len({point(each.far) for each in used}) == 3
    assert all(figure.where != "waiting" for figure in game.state.figures)


def with_other_secrets(state, side):
    """All that the side cannot know is changed: the dice, and the rival's spells and Fool's Gold."""
    twin, other = state.copy(), 1 - side
    twin.dice, twin.figures = Dice(12345), state.figures  # A question names the very figures.
    rival = twin.sides[other]
    rival.fools_room = None if rival.fools_room else ("lair", 1)
    rival.warband = structs.replace(rival.warband, spells={})
    for treasure in twin.treasures:
        if not treasure.touched and not treasure.gone:
            treasure.faked_by = tuple(sorted({*treasure.faked_by} ^ {other}))
    return twin


@pytest.mark.parametrize(
    ("seed", "setup"),
    [(1, {"mode": "solo"}), (2, {"mode": "versus", "warband": "false-dawn", "rival": "false-dawn"})],
)
def test_a_whole_game_is_sound_and_the_bot_neither_peeks_nor_meddles(seed, setup):
    bot, activations = tactician(0), count()

    def checked(state, question, choices):
        if question.topic == "activation" and next(activations) % 4:  # Checking them all is slow.
            return bot(state, question, choices)
        before = msgspec.msgpack.encode(state)
        choice = bot(state, question, choices)
        assert msgspec.msgpack.encode(state) == before
        assert question.topic != "activation" or RULES.faults(state) == []
        if len(state.sides) > 1 and state.phase != "tally":
            unknown = with_other_secrets(state, SEATS.index(question.seat(choice)))
            assert tactician(1)(unknown, question, choices) is choice
        return choice

    playout = autoplay(undercroft.new("frostgrave", seed, size=26, **setup), checked, limit=2000)
    assert playout.outcome and RULES.faults(playout.state) == []
    assert playout.state.secured(0) + playout.state.secured(1) > 0


def test_it_ends_a_companion_game():
    assert autoplay(undercroft.new("frostgrave", 1, mode="companion"), limit=20).outcome
