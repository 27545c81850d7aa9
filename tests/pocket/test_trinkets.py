"""The trinkets of the Magic Item table. Its armor, its staff and its page are tested with gear and spells."""

import pytest

from tests.pocket.playing import dealt, offered, play
from tests.pocket.scenario import scenario

RETREAT = {"doors": {"2,1 east": "open"}, "monsters": {"k": "kobold"}}


def lucky(picture, charges=5, **changes):
    """A Warrior who hits a Goblin on a 5, and is asked about every roll."""
    coin = ("lucky-coin", {"charges": charges})
    return scenario(picture, carrying=[coin], ap=0, preferences={"fudge": "every"}, **changes)


def charges(game):
    return [item.charges for item in game.hero.pack]


@pytest.mark.parametrize(
    ("face", "kind", "uses"),
    [(2, "lucky-coin", 5), (6, "blinking-stone", 3), (7, "skeleton-key", 5), (8, "amulet-of-shielding", 5)],
)
def test_a_trinket_is_found_with_all_its_uses(face, kind, uses):
    room = scenario("H $").choose("open:chest-1", dice=[8, face])
    assert (room.pack, charges(room)) == ([kind], [uses])


@pytest.mark.parametrize("flip", [4, 6])
def test_a_lucky_flip_moves_a_roll_by_one_either_way(flip):
    fight = lucky("H . g", wearing=["pike"]).choose("attack:a", "coin", dice=[4, flip])
    assert sorted(fight.ids) == ["face:3", "face:5"]
    assert (dealt(fight.choose("face:5")), charges(fight)) == ([2], [4])


@pytest.mark.parametrize("flip", [1, 3])
def test_an_unlucky_flip_changes_nothing_and_uses_a_charge(flip):
    fight = lucky("H . g", wearing=["pike"]).choose("attack:a", "coin", dice=[4, flip])
    assert (dealt(fight), charges(fight), fight.topic) == ([0], [4], "fight")


def test_the_coin_works_on_a_monsters_roll():
    assert lucky("H g").choose("wait", "coin", "face:3", dice=[2, 4]).wounds == 0


def test_the_coin_works_once_a_round():
    fight = lucky("H g").choose("attack:a", "coin", dice=[4, 1, 2])
    assert (fight.wounds, fight.topic) == (3, "fight")
    assert "coin" in fight.choose("attack:a", dice=[4]).ids


def test_between_fights_the_coin_works_once_on_each_roll():
    room = lucky("H $").choose("open:chest-1", "coin", "face:8", "coin", "face:1", dice=[7, 4, 2, 4])
    assert (room.pack, charges(room)[0]) == (["lucky-coin", "mithril-armor"], 3)


def test_the_coin_cannot_take_a_die_past_its_faces():
    room = lucky("H $").choose("open:chest-1", "coin", "keep", dice=[8, 4, 3])
    assert room.pack == ["lucky-coin", "healing-scroll"]


def test_the_coin_comes_before_fudge_points_and_its_own_die_cannot_be_fudged():
    fight = lucky("H . g", wearing=["pike"], fudge=2).choose("attack:a", "fudge:4", dice=[3])
    assert "coin" not in fight.ids
    fight = lucky("H . g", wearing=["pike"], fudge=1).choose("attack:a", "coin", dice=[4, 3])
    assert sorted(fight.ids) == ["fudge:3", "fudge:5", "keep"]
    assert dealt(fight.choose("fudge:5")) == [2]


def test_the_coin_is_gone_after_its_last_flip():
    assert lucky("H g", charges=1).choose("wait", "coin", dice=[2, 1]).pack == []


@pytest.mark.parametrize(("pairs", "farthest"), [(0, "move:2,1"), (1, "move:3,1"), (2, "move:3,1")])
def test_boots_of_striding_add_one_movement_from_the_pack_and_do_not_stack(pairs, farthest):
    fight = scenario("H . . . . g", carrying=["boots-of-striding"] * pairs)
    assert offered(fight, "move")[-1] == farthest


def test_the_blinking_stone_is_a_free_escape_that_can_follow_an_attack():
    game = scenario("k H .2", carrying=["blinking-stone"], **RETREAT)
    game.choose("attack:a", "blinking-stone", dice=[1])
    assert (game.at(), game.state.fight, game.hero.ap, charges(game)) == ((3, 1), None, 6, [2])


def test_the_blinking_stone_vanishes_after_three_uses():
    game = scenario(
        "k . H .2", carrying=["blinking-stone"], monsters={"k": "kobold"}, doors={"3,1 east": "open"}
    )
    game.choose("blinking-stone", "enter:door-1", "blinking-stone", "enter:door-1", "blinking-stone")
    assert (game.at(), game.pack) == ((4, 1), [])


def test_the_blinking_stone_has_nowhere_to_go_from_the_first_room():
    assert not offered(scenario("H g", carrying=["blinking-stone"]), "blinking-stone")


def test_the_skeleton_key_opens_five_locks_without_a_roll_and_no_trap():
    room = scenario("H $L $L $L $L $T", carrying=["skeleton-key"], doors={"1,1 south": "locked"})
    assert "skeleton-key:chest-5" not in room.ids
    assert "open:door-1" in room.choose("skeleton-key:door-1").ids
    room.choose(*(f"skeleton-key:chest-{number}" for number in range(1, 5)), dice=[1, 1] * 4)
    assert (room.pack, room.hero.ap) == (["hammer"] * 4, 6)


def test_the_amulet_takes_five_points_that_get_past_armor_and_then_vanishes():
    fight = scenario("H g", wearing=["leather-armor"], carrying=["amulet-of-shielding"])
    fight.choose("wait", "wait", dice=[1, 1])
    assert (fight.wounds, charges(fight)) == (0, [1])
    fight.choose("wait", dice=[1])
    assert (fight.wounds, fight.pack) == (1, [])


@pytest.mark.parametrize(("kind", "face"), [("giant-spider", 3), ("straud", 1)])
def test_the_amulet_takes_poison_and_drain(kind, face):
    fight = scenario(
        "H m", monsters={"m": kind}, wearing=["platemail", "tower-shield"], carrying=["amulet-of-shielding"]
    )
    assert (play(fight, "wait", dice=[face]).wounds, charges(fight)) == (0, [4])


def test_the_amulet_takes_a_trap():
    room = scenario("H $T", carrying=["amulet-of-shielding"]).choose("open:chest-1", dice=[1, 1])
    assert (room.wounds, charges(room)[0]) == (0, 4)
