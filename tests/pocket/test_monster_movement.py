"""Where monsters go, and how many of them can get at the hero."""

from tests.pocket.positions import facing, plain

KOBOLDS = {"k": "kobold"}


def test_a_monster_that_moves_up_attacks_only_in_the_next_round():
    fight = facing("kobold", 3).choose("wait")
    assert (fight.at("A"), fight.wounds) == ((2, 1), 0)
    assert fight.choose("wait", dice=[1]).wounds == 2


def test_a_diagonal_neighbour_is_not_adjacent():
    fight = plain("H . \n . g").choose("wait")
    assert fight.wounds == 0
    assert fight.at("A") in [(2, 1), (1, 2)]


def test_an_archer_stops_as_soon_as_it_is_in_range():
    assert facing("orc-archer", 5).choose("wait").at("A") == (5, 1)


def test_an_archer_shoots_from_beside_the_hero_too():
    assert facing("orc-archer").choose("wait", dice=[1]).wounds == 4


def test_an_archer_without_sight_walks_until_it_has_it():
    fight = plain("H . . \n # # a", monsters={"a": "orc-archer"}).choose("wait")
    assert (fight.at("A"), fight.wounds) == ((3, 1), 0)


def test_archers_shoot_past_each_other_and_from_a_stack():
    assert plain("H a aa", monsters={"a": "orc-archer"}).choose("wait", dice=[1, 1, 1]).wounds == 12


def test_a_monster_follows_the_floor_round_rock():
    fight = plain("H # k \n . . .", monsters=KOBOLDS)
    assert fight.choose("wait").at("A") == (2, 2)
    assert fight.choose("wait").at("A") == (1, 2)


def test_in_a_corridor_one_attacks_and_the_rest_pile_up_behind():
    fight = plain("H k k k", monsters=KOBOLDS).choose("wait", "wait", dice=[1, 1])
    assert [fight.at(letter) for letter in "ABC"] == [(2, 1), (3, 1), (3, 1)]
    assert fight.wounds == 4


def test_a_monster_goes_round_to_a_free_side():
    fight = plain("H k k \n . . .", monsters=KOBOLDS).choose("wait", "wait", dice=[6, 6])
    assert fight.at("B") == (1, 2)
    assert fight.choose("wait", dice=[1, 1]).wounds == 4


def test_a_monster_passes_through_another_to_reach_a_free_side():
    fight = plain("H i i \n . . #", monsters={"i": "imp"}).choose("wait", dice=[6])
    assert (fight.at("A"), fight.at("B")) == ((2, 1), (1, 2))


def test_no_monster_passes_through_the_hero():
    fight = plain(". H i i", monsters={"i": "imp"}).choose("wait", dice=[6])
    assert fight.at("B") == (4, 1)


def test_the_nearer_monster_takes_the_last_free_side():
    fight = plain("k k . H", monsters=KOBOLDS).choose("wait")
    assert (fight.at("A"), fight.at("B")) == ((2, 1), (3, 1))


def test_four_at_most_can_surround_the_hero():
    fight = plain("g g g \n g H g \n g g g").choose("wait", "wait", dice=[1, 6, 6, 1] * 2)
    beside = [fight.at(letter) for letter in fight.monsters if sum(fight.at(letter)) % 2]
    assert (sorted(beside), fight.wounds) == ([(1, 2), (2, 1), (2, 3), (3, 2)], 12)


def test_only_one_of_a_stack_attacks_a_hero_who_steps_up_to_it():
    fight = plain("H . ggg").choose("move:2,1", dice=[1])
    assert fight.wounds == 3


def test_a_chest_is_in_nobodys_way():
    assert plain("H $ g").choose("wait").at("A") == (2, 1)
    assert plain("H $ . . g").choose("move:2,1").at() == (2, 1)
