"""A scenario for each monster special."""

import pytest

from tests.pocket.positions import STRONG_SWORD, TWO_ROOMS, facing, monster_hp, plain, starting_with

PLATE_AND_TOWER = ["sword", "platemail", "tower-shield"]

# The kind, the faces of its special, the special's range and its damage.
THROWERS = pytest.mark.parametrize(
    ("kind", "faces", "reach", "damage"),
    [
        ("ragnar", (3, 4), 3, 6),
        ("water-elemental", (3, 4), 4, 6),
        ("stythe", (3, 4), 3, 6),
        ("fire-elemental", (4, 5), 4, 8),
    ],
)


@THROWERS
def test_a_ranged_special_lands_from_its_full_range_and_the_boss_stays_put(kind, faces, reach, damage):
    for face in faces:
        fight = facing(kind, reach).choose("wait", dice=[face])
        assert (fight.wounds, fight.at("A")) == (damage, (1 + reach, 1))


@THROWERS
def test_a_boss_whose_ranged_special_does_not_come_up_moves_instead(kind, faces, reach, damage):
    for face in set(range(1, 7)) - set(faces):
        fight = facing(kind, reach).choose("wait", dice=[face])
        assert fight.wounds == 0
        assert fight.at("A")[0] < 1 + reach


@THROWERS
def test_a_boss_beyond_the_range_of_its_special_rolls_nothing(kind, faces, reach, damage):
    fight = facing(kind, reach + 1).choose("wait")
    assert fight.wounds == 0
    assert fight.at("A")[0] < 2 + reach


@THROWERS
def test_armor_counts_against_a_ranged_special(kind, faces, reach, damage):
    assert facing(kind, reach, wearing=PLATE_AND_TOWER).choose("wait", dice=faces[:1]).wounds == damage - 4


def test_a_boulder_cannot_be_thrown_round_a_corner():
    fight = plain("H . \n # r", monsters={"r": "ragnar"}).choose("wait")
    assert (fight.wounds, fight.at("A")) == (0, (2, 1))


@pytest.mark.parametrize(
    ("face", "minion"), list(enumerate(["skeleton"] * 2 + ["zombie"] * 2 + ["ghoul"] * 2, start=1))
)
def test_arkanos_rolls_for_the_minion_that_he_raises(face, minion):
    fight = facing("arkanos", 3).choose("wait", dice=[3, face])
    assert (fight.monsters["B"].kind, fight.at("B"), fight.wounds) == (minion, (3, 1), 0)


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(
    ("kind", "minion", "table_die"),
    [("mozozar", "imp", []), ("drathe", "arachnid-mount", []), ("arkanos", "ghoul", [6])],
)
def test_a_boss_summons_beside_itself_on_three_or_four(kind, minion, table_die, face):
    summons = face in (3, 4)
    fight = plain("H s . .", monsters={"s": kind}).choose("wait", dice=[face, *table_die * summons])
    minions = [(each.kind, fight.at(letter)) for letter, each in fight.monsters.items() if letter != "A"]
    assert minions == [(minion, (3, 1))] * summons


def test_a_summoned_imp_first_acts_in_the_next_round():
    fight = facing("mozozar", 2).choose("wait", dice=[3])
    assert (fight.at("B"), fight.wounds) == ((2, 1), 0)
    assert fight.choose("wait", dice=[3, 6]).wounds == 3


def test_a_summons_fails_without_a_vacant_square():
    assert facing("mozozar").choose("wait", dice=[3]).hps == {"A": 12}


def test_a_summoning_boss_out_of_range_only_moves():
    fight = facing("mozozar", 5).choose("wait")
    assert (fight.hps, fight.at("A")) == ({"A": 12}, (5, 1))


@pytest.mark.parametrize("distance", [2, 7])
def test_a_summoner_spends_her_first_action_on_an_imp_at_any_range(distance):
    fight = facing("summoner", distance).choose("wait")
    assert (fight.monsters["B"].kind, fight.at("B")) == ("imp", (distance, 1))
    assert (fight.at("A"), fight.wounds) == ((distance + 1, 1), 0)


def test_a_summoner_attacks_from_the_second_round_on():
    fight = facing("summoner", 2).choose("wait", "wait", dice=[6, 1])
    assert (fight.wounds, len(fight.monsters)) == (6, 2)


def test_each_summoner_brings_her_own_imp():
    fight = plain("s . H . s", monsters={"s": "summoner"}).choose("wait")
    assert [each.kind for each in fight.monsters.values()] == ["summoner", "summoner", "imp", "imp"]


def test_a_summoner_slain_by_the_first_blow_summons_nothing():
    fight = plain("H s .", monsters={"s": "summoner"}, wearing=STRONG_SWORD)
    assert fight.choose("attack:a", dice=[1, 6]).state.fight is None


@pytest.mark.parametrize(("hp", "half"), [(8, 4), (5, 3), (2, 1), (1, 1)])
def test_a_slime_splits_on_four_into_halves_rounded_up(hp, half):
    fight = facing("acidic-slime", tweak=monster_hp(hp)).choose("wait", dice=[4])
    assert (fight.hps, fight.at("A"), fight.at("B"), fight.wounds) == (
        {"A": half, "B": half},
        (2, 1),
        (2, 1),
        0,
    )


@pytest.mark.parametrize("face", [1, 2, 3, 5, 6])
def test_a_slime_stays_whole_on_any_other_face(face):
    assert facing("acidic-slime").choose("wait", dice=[face]).hps == {"A": 8}


def test_every_slime_of_a_stack_beside_the_hero_attacks():
    assert facing("acidic-slime").choose("wait", "wait", dice=[4, 1, 3]).wounds == 2


def test_slimes_crowd_onto_one_square_beside_the_hero():
    fight = plain("H s s", monsters={"s": "acidic-slime"}).choose("wait", dice=[6])
    assert fight.at("A") == fight.at("B") == (2, 1)


def test_slimes_stop_splitting_at_twenty_four():
    fight = plain("H " + "s" * 22, monsters={"s": "acidic-slime"}).choose("wait", dice=[4] * 22)
    assert sorted(fight.hps.values()) == [4] * 4 + [8] * 20


def test_split_slimes_heal_only_to_their_halves_when_the_hero_flees():
    fight = plain(".1 H2 s2", monsters={"s": "acidic-slime"}, doors=TWO_ROOMS)
    fight.choose("wait", "attack:a", "move:1,1", "enter:door-1", dice=[4, 1, 6, 6])
    assert fight.hps == {"A": 4, "B": 4}


@pytest.mark.parametrize(("kind", "face"), [("gelatinous-cube", 4), ("basilisk", 3)])
def test_a_stun_takes_the_next_rounds_action_and_no_more(kind, face):
    fight = plain(". H m", monsters={"m": kind}).choose("wait", dice=[face])
    assert (fight.wounds, fight.ids) == (0, ["wait"])
    fight.choose("wait", dice=[6])
    assert {"attack:a", "move:1,1"} <= set(fight.ids)


def test_two_stuns_in_one_round_cost_one_action():
    fight = plain("c H c", monsters={"c": "gelatinous-cube"}).choose("wait", "wait", dice=[4, 4, 6, 6])
    assert starting_with(fight, "attack") == ["attack:a", "attack:b"]


def test_a_stunned_hero_may_drink_but_not_read():
    fight = facing(
        "gelatinous-cube", profession="thief", hp=10, carrying=["healing-potion", "healing-scroll"]
    )
    fight.choose("wait", dice=[4])
    assert "healing-scroll" not in fight.ids
    assert fight.choose("healing-potion").hero.hp == 14


@pytest.mark.parametrize(
    ("kind", "face", "distance"),
    [("giant-spider", 3, 1), ("basilisk", 4, 1), ("arachnid-mount", 3, 1), ("drow-archer", 3, 4)],
)
def test_poison_costs_one_hp_through_any_armor_and_does_not_linger(kind, face, distance):
    fight = facing(kind, distance, wearing=PLATE_AND_TOWER).choose("wait", dice=[face])
    assert (fight.wounds, fight.state.fight.actions) == (1, 1)
    assert fight.choose("wait", dice=[6]).wounds == 1


def test_poison_adds_to_what_gets_past_armor():
    fight = plain("s H s", monsters={"s": "giant-spider"}, wearing=["leather-armor"])
    assert fight.choose("wait", dice=[1, 3]).wounds == (4 - 1) + 1


def test_a_wights_hit_stops_healing_until_the_fight_ends():
    fight = facing("wight", hp=20, wearing=STRONG_SWORD, carrying=["healing-potion"])
    assert "healing-potion" in fight.choose("wait", dice=[3]).ids
    assert "healing-potion" not in fight.choose("wait", "wait", dice=[1, 6]).ids
    assert fight.choose("attack:a", "healing-potion", dice=[1, 6]).hero.hp == 20 - 5 + 4


def test_a_wights_hit_chills_even_when_armor_stops_all_of_it():
    fight = facing("wight", hp=20, wearing=[("platemail", {"armor": 3})], carrying=["healing-potion"])
    fight.choose("wait", dice=[1])
    assert fight.hero.hp == 20
    assert "chill" in fight.why_not("healing-potion")


def test_a_chilled_wizard_drains_life_and_gains_none():
    fight = facing("wight", profession="wizard", attributes=(3, 0, 6), ap=2, hp=20, spells=["life-drain"])
    fight.choose("wait", "life-drain:a:1", dice=[1, 6, 6])
    assert (fight.hps, fight.hero.hp) == ({"A": 7}, 15)


def test_strauds_drain_gets_past_armor_and_a_miss_does_not_count():
    fight = facing("straud", wearing=PLATE_AND_TOWER, tweak=monster_hp(10))
    fight.choose("wait", "wait", "wait", dice=[1, 4, 1])
    assert (fight.wounds, fight.hps) == (1 + 2, {"A": 13})


def test_straud_heals_no_higher_than_he_began():
    assert facing("straud", tweak=monster_hp(17)).choose("wait", "wait", dice=[1, 1]).hps == {"A": 18}


def test_strauds_drain_starts_again_at_one_in_a_new_fight():
    fight = plain(".1 H2 s2", monsters={"s": "straud"}, doors=TWO_ROOMS, max_hp=40)
    fight.choose("wait", "wait", "move:1,1", "enter:door-1", "wait", dice=[1, 1, 1])
    assert fight.wounds == 5 + 6 + 5


@pytest.mark.parametrize(("face", "gain"), list(enumerate([1, 1, 2, 2, 3, 3], start=1)))
def test_murke_regains_half_a_die_before_each_round(face, gain):
    assert facing("murke", tweak=monster_hp(10)).choose("wait", dice=[6, 6, face]).hps == {"A": 10 + gain}


def test_murke_regains_no_more_than_he_has_lost():
    assert facing("murke", tweak=monster_hp(17)).choose("wait", dice=[6, 6, 6]).hps == {"A": 18}


@pytest.mark.parametrize(
    ("kind", "dice", "damage"),
    [
        ("murke", [3, 4], 5),
        ("murke", [4, 3], 5),
        ("murke", [1, 1], 10),
        ("magus", [3, 4, 4], 4),
        ("magus", [4, 3, 4], 4),
        ("magus", [4, 4, 3], 6),
        ("magus", [1, 2, 3], 14),
    ],
)
def test_several_attacks_are_rolled_apart_and_meet_armor_once(kind, dice, damage):
    assert facing(kind, wearing=["platemail"]).choose("wait", dice=dice).wounds == damage - 2


def crying(kind):
    return facing(kind, attributes=(5, 2, 1)).choose("battle-cry")


@pytest.mark.parametrize(("face", "wounds"), [(1, 3), (2, 0), (6, 0)])
def test_a_penalty_adds_one_to_the_monsters_die(face, wounds):
    assert crying("goblin").choose("wait", dice=[face]).wounds == wounds


@pytest.mark.parametrize(("face", "wounds"), [(1, 5), (2, 6), (3, 6), (4, 0), (6, 0)])
def test_a_special_is_read_from_the_die_after_its_penalty(face, wounds):
    assert crying("ragnar").choose("wait", dice=[face]).wounds == wounds


def test_a_penalty_falls_on_each_of_several_attacks():
    assert crying("magus").choose("wait", dice=[3, 2, 3]).wounds == 4
