"""Hand-to-hand combat, with the torch and the throne. The attacker's die comes first."""

from itertools import product

import pytest

import undercroft
from tests.frostgrave.scenario import Play, position
from undercroft.dungeon.squares import square_at
from undercroft.games.frostgrave.state import Conjured

DUEL = ". . 1 c1 . . . # 9 ."
RIVALS = ". . 1 r1 . . . # 9 ."


def duel(ours="thug", theirs="ghoul", items=(), torch=False, **setup):
    state = position(DUEL, {"1": ours, "c1": theirs}, **setup)
    state.figure("1").items = items
    if torch:
        state.figure("1").conditions["torch"] = 0
    return state


def losses(state, ours, theirs, target="c1"):
    """The damage that figure 1 takes, and that its target does."""
    before = [state.figure(mark).health for mark in ("1", target)]
    play = Play(state.copy()).choose(f"attack:{target}", ours, theirs)
    return before[0] - play["1"].health, before[1] - play[target].health


def test_the_higher_total_wins_and_does_that_total_less_armour():
    assert losses(duel(), 12, 11) == (0, 4)
    assert losses(duel(), 11, 13) == (5, 0)
    assert losses(duel(), 5, 2) == (0, 0)


def test_on_a_tie_both_strike_and_neither_is_pushed():
    assert losses(duel(), 11, 11) == (3, 3)
    assert Play(duel()).choose("attack:c1", 11, 11).topic == "activation"


def test_a_tie_can_bring_both_down():
    play = Play(duel()).choose("attack:c1", 18, 18)
    assert (play["1"].where, play["c1"].where, play.state.now.selected) == ("down", "down", "9")


@pytest.mark.parametrize(
    ("kind", "damage"),
    [
        ("thief", 12 + 1 - 1),
        ("thug", 12 + 2),
        ("infantryman", 12 + 3 + 2),
        ("tracker", 12 + 2 - 1),
        ("war-hound", 12 + 1),
    ],
)
def test_each_weapon_changes_the_damage(kind, damage):
    assert losses(duel(kind), 12, 1) == (0, damage - 10)


def test_a_staff_takes_one_from_the_enemys_damage_and_is_preferred_to_a_dagger():
    assert losses(duel("apothecary"), 1, 13) == (4, 0)
    assert losses(duel("wizard", items=("dagger", "staff")), 1, 13) == (4, 0)


def test_bare_hands_have_two_less_fight_and_damage():
    assert losses(duel("wizard"), 15, 1) == (0, 15 + 2 - 2 - 2 - 10)


@pytest.mark.parametrize(
    ("weapon", "damage"), [("fine-hand-weapon", 4), ("fine-two-hander", 6), ("fine-spear", 6)]
)
def test_a_weapon_from_a_rack_has_two_more_fight(weapon, damage):
    assert losses(duel(items=(weapon,)), 10, 11) == (0, damage)


def test_a_two_hander_leaves_no_hand_for_a_shield():
    assert losses(duel("knight", items=("fine-hand-weapon",)), 1, 14) == (3, 0)
    assert losses(duel("knight", items=("fine-two-hander",)), 1, 14) == (4, 0)


def test_a_carrier_has_one_less_fight():
    state = position("$ 1 c1 . # 9")
    state.treasures[0].carrier = "1"
    assert losses(state, 12, 11) == (3, 3)


def test_each_friend_fighting_only_that_enemy_adds_two():
    assert losses(position("1 c1 2 ."), 10, 11) == (0, 4)
    assert losses(position("1 c1 2 c2 ."), 10, 11) == (3, 0)


def test_the_two_sides_support_cancels():
    assert losses(position("c2 1 c1 2 ."), 11, 11) == (3, 3)
    assert losses(position("c2 1 c1 . . 9"), 11, 10) == (4, 0)


def test_support_stops_at_six():
    assert losses(position("2 3 4\n1 c1 5\n6 . ."), 5, 1) == (0, 5 + 2 + 6 - 10)


def test_the_winner_may_stay_push_or_step_back():
    def after(choice):
        play = Play(duel()).choose("attack:c1", 9, 1)
        assert play.ids == ["stay", "push", "step-back"]
        play.choose(choice)
        return play.at("1")[0], play.at("c1")[0], "move:1,1" in play.ids

    assert [after(each) for each in ("stay", "push", "step-back")] == [
        (3, 4, False),
        (3, 5, True),
        (2, 4, True),
    ]


def test_a_wall_stops_a_push():
    assert Play(position(". 1 c1 # 9")).choose("attack:c1", 9, 1).ids == ["stay", "step-back"]


def test_a_defender_who_wins_chooses_and_a_creature_stays():
    play = Play(position(RIVALS)).choose("attack:r1", 1, 9)
    assert (play.topic, play.game.choices[0].seat) == ("recoil", "north")
    play = Play(duel()).choose("attack:c1", 1, 9)
    assert (play.at("1"), play.at("c1")) == ((3, 1), (4, 1))


@pytest.mark.parametrize(("kind", "column"), [("thug", 4), ("archer", 5)])
def test_left_to_itself_an_archer_breaks_off_and_a_thug_stays(kind, column):
    assert Play(duel(kind), after_a_win="sensible").choose("attack:c1", 9, 1).at("c1")[0] == column


def test_a_figure_pushed_beside_a_rune_sets_it_off():
    state = duel()
    state.conjured = (Conjured("rune", (square_at(6, 1),), 1, 0),)
    play = Play(state).choose("attack:c1", 8, 1).choose("push", 10, 1)
    assert (play["c1"].health, play.state.conjured) == (5, ())


def test_a_natural_20_wins_outright_and_doubles_what_gets_past_armour():
    assert losses(duel("thief", "frost-giant"), 20, 19) == (0, 2 * (20 + 1 - 1 - 15))
    assert losses(duel("barbarian", "frost-giant", criticals=False), 20, 1) == (0, 20 + 4 + 2 - 15)
    assert losses(duel("thief", "frost-giant", criticals=False), 20, 17) == (10, 0)


@pytest.mark.parametrize(
    ("health", "switch", "wounded"), [(5, True, False), (4, True, True), (4, False, False)]
)
def test_at_four_health_a_figure_has_one_action_and_two_less_on_its_rolls(health, switch, wounded):
    state = duel(wounded=switch)
    state.figure("1").health = health
    assert losses(state, 12, 1) == (0, 2 if wounded else 4)
    state = position("1 . . . . . . . . .", wounded=switch)
    state.figure("1").health = health
    assert ("move:7,1" in Play(state).ids, "move:8,1" in Play(state).ids) == (True, not wounded)


@pytest.mark.parametrize(("kind", "damage"), [("ghoul", 4), ("medium-construct", 3), ("snow-leopard", 2)])
def test_undead_and_constructs_are_never_wounded(kind, damage):
    state = duel(theirs=kind)
    state.figure("c1").health = 2
    assert losses(state, 1, 12) == (damage, 0)


def test_a_figure_that_falls_drops_its_treasure():
    state = position("$ . 1 c1 # 9")
    state.treasures[0].carrier = "1"
    treasure = Play(state).choose("attack:c1", 1, 19).state.treasures[0]
    assert (treasure.carrier, treasure.square) == ("", square_at(3, 1))


def test_only_magic_hurts_a_wraith_and_a_figure_draws_the_weapon_that_can():
    assert losses(duel(theirs="wraith", items=("fine-hand-weapon",)), 12, 1) == (0, 0)
    assert losses(duel(theirs="wraith", items=("magic-sword",)), 10, 1) == (0, 3)
    assert losses(duel("wizard", "wraith", ("fine-two-hander", "magic-sword")), 10, 1) == (0, 3)


@pytest.mark.parametrize(
    ("kind", "face", "damage"),
    [
        ("bear", 9, 4),
        ("ghoul", 7, 2 * 3),
        ("vampire", 9, 2 * 3),
        ("small-construct", 9, 3 * 2),
        ("imp", 9, 1),
    ],
)
def test_a_torch_adds_three_burns_some_worse_and_is_nothing_to_a_demon(kind, face, damage):
    assert losses(duel(theirs=kind, torch=True), face, 1) == (0, damage)


@pytest.mark.parametrize(
    ("face", "wounds", "burns_on"), [(9, True, True), (10, True, False), (5, False, True)]
)
def test_a_torch_wounds_whom_it_damages_and_goes_out_on_an_even_roll(face, wounds, burns_on):
    play = Play(duel(theirs="bear", torch=True)).choose("attack:c1", face, 1)
    assert ("wounded" in play["c1"].conditions, "torch" in play["1"].conditions) == (wounds, burns_on)


def test_a_raised_zombie_must_dare_to_attack_a_torch_and_the_odds_allow_for_it():
    state = position(RIVALS, {"1": "zombie"})
    plain = Play(state.copy()).caption("attack:r1").odds
    state.figure("r1").conditions["torch"] = 0
    assert Play(state.copy()).caption("attack:r1").odds == pytest.approx(0.55 * plain)
    assert Play(state).choose("attack:r1", 9).topic == "activation"


def court():
    state = position(". 1 c1 . c2 . # 9", {"c1": "gnoll-thug", "c2": "gnoll-chieftain"})
    state.figure("c2").throne = state.figure("c2").square
    return state


def test_the_throne_gives_the_other_monsters_armour_and_damage():
    assert [losses(court(), *dice) for dice in ((12, 1), (1, 12))] == [(0, 3), (6, 0)]


def test_the_throne_does_nothing_once_its_monster_is_dead_or_off_it():
    dead, moved = court(), court()
    dead.figure("c2").where, dead.figure("c2").health = "down", 0
    moved.figure("c2").square += 1
    moved.figure("1").square, moved.figure("c1").square = square_at(4, 1), square_at(5, 1)
    assert [losses(state, 12, 1) for state in (dead, moved)] == [(0, 4), (0, 4)]


def test_the_monster_on_the_throne_gains_nothing_and_cannot_be_pushed():
    state = position(". 1 c1 . # 9", {"c1": "gnoll-chieftain"})
    state.figure("c1").throne = state.figure("c1").square
    assert losses(state, 12, 1) == (0, 2)
    assert Play(state).choose("attack:c1", 12, 1).ids == ["stay", "step-back"]


@pytest.mark.parametrize("criticals", [True, False])
def test_the_odds_shown_are_those_of_all_400_rolls(criticals):
    state = position("1 . c1 2", {"1": "thief", "c1": "bear"}, criticals=criticals)
    start = Play(state, after_a_win="sensible")
    caption, hurts, hurt = start.caption("attack:c1"), 0, 0
    for ours in range(1, 21):
        half = start.game.copy(whole=False)
        for choice in ("attack:c1", f"face:{ours}"):
            half.choose(choice)
        for theirs in range(1, 21):
            game = half.copy(whole=False)
            game.choose(f"face:{theirs}")
            hurts += game.state.figure("c1").health < 14
            hurt += game.state.figure("1").health < 10
    assert caption.odds == hurts / 400
    assert caption.detail.endswith(f"{hurt / 400:.0%} to be hurt")


def test_an_invisible_attackers_odds_count_the_support_that_it_will_meet():
    state = position("c2 1 c1 . # 9")
    state.figure("1").conditions["invisibility"] = 0
    ways = sum(a > 8 and (a == 20 or (b < 20 and a + 2 >= b + 4)) for a, b in product(range(1, 21), repeat=2))
    assert Play(state).caption("attack:c1").odds == ways / 400


def test_a_game_saved_in_the_middle_of_a_fight_goes_on_the_same():
    play = Play(duel()).choose("attack:c1", 12)
    for choice in ("face:3", "push"):
        play.game = undercroft.loads(play.game.dumps())
        play.choose(choice)
    assert (play["c1"].health, play.at("c1")) == (6, (5, 1))
