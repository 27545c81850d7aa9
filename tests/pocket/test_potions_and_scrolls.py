"""Potions and scrolls. The two that teach spells are tested with the spells."""

import pytest

from tests.pocket.playing import NO_LOOT, WAY_ON, can_equip, dealt, foes, next_room, offered, play
from tests.pocket.scenario import scenario

SCROLLS = ["innervate", "stoneskin", "healing", "dark-energy", "arcane-blast", "ball-lightning"]


def holder(picture, *carrying, **changes):
    """A Thief with Strength 5, Agility 2 and Willpower 3, and no AP to react with."""
    return scenario(picture, carrying=carrying, **({"profession": "thief", "ap": 0} | changes))


@pytest.mark.parametrize(
    ("item", "before", "after"),
    [
        ("healing-potion", 5, 9),
        ("healing-potion", 18, 20),
        ("healing-scroll", 5, 13),
        ("healing-scroll", 18, 20),
    ],
)
def test_healing_stops_at_max_hp_and_uses_the_item_up(item, before, after):
    room = holder("H", item, hp=before).choose(item)
    assert (room.hero.hp, room.pack) == (after, [])


def test_a_restoration_potion_refills_ap():
    room = holder("H", "restoration-potion", attributes=(5, 2, 7), ap=1).choose("restoration-potion")
    assert (room.hero.ap, room.pack) == (14, [])


def test_each_kind_of_potion_is_a_free_use_once_a_round():
    fight = holder("H g", "healing-potion", "healing-potion", "ignite-potion", hp=5)
    fight.choose("healing-potion", "ignite-potion:a")
    assert offered(fight, "attack")
    assert not offered(fight, "healing-potion")
    assert fight.choose("wait", "healing-potion", dice=[6]).hero.hp == 13


def test_a_potion_may_follow_the_action():
    fight = holder("H g", "healing-potion", hp=2)
    assert play(fight, "attack:a", "healing-potion", dice=[1, 1]).hero.hp == 2 + 4 - 3


def test_potions_have_no_limit_between_fights():
    room = holder("H", "healing-potion", "healing-potion", hp=5).choose("healing-potion", "healing-potion")
    assert room.hero.hp == 13


def test_acid_opens_one_lock_without_a_roll_and_is_no_use_on_a_trap():
    room = holder("H $L $T", "vial-of-acid", "vial-of-acid", doors={"1,1 south": "locked"})
    assert sorted(offered(room, "vial-of-acid")) == ["vial-of-acid:chest-1", "vial-of-acid:door-1"]
    assert "open:door-1" in room.choose("vial-of-acid:door-1").ids
    assert room.choose("vial-of-acid:chest-1", dice=[1, 1]).pack == ["hammer"]


def test_an_ignite_potion_deals_three_to_one_monster_within_three_squares():
    fight = holder("H . . gg g", "ignite-potion")
    assert offered(fight, "ignite-potion") == ["ignite-potion:a", "ignite-potion:b"]
    assert (dealt(fight.choose("ignite-potion:b")), fight.pack) == ([0, 3, 0], [])


@pytest.mark.parametrize("potion", ["ignite-potion", "explodify-potion"])
def test_a_potion_cannot_be_thrown_round_a_corner(potion):
    assert not offered(holder("H . #\n# . #\n# g #", potion), potion)


def test_explodify_deals_three_in_its_square_and_two_beside_it_but_not_diagonally():
    fight = holder("H . . gg g\n. . g g .", "explodify-potion")
    assert "explodify-potion:5,1" not in fight.ids
    assert dealt(fight.choose("explodify-potion:4,1")) == [3, 3, 2, 0, 2]
    assert fight.pack == []


def test_explodify_may_be_thrown_at_an_empty_square():
    fight = holder("H . g . g", "explodify-potion").choose("explodify-potion:4,1")
    assert dealt(fight) == [2, 2]


@pytest.mark.parametrize(
    ("wearing", "face", "wounds"), [([], 6, 2), (["leather-armor"], 6, 1), (["mithril-armor"], 1, 2 + 3 - 2)]
)
def test_the_heros_own_splash_joins_the_rounds_total_before_armor(wearing, face, wounds):
    fight = holder("H g", "explodify-potion", wearing=wearing)
    assert fight.choose("explodify-potion:2,1", "wait", dice=[face]).wounds == wounds


def test_the_splash_still_hurts_when_it_wins_the_fight():
    game = holder("H k", "explodify-potion", monsters={"k": "kobold"})
    assert game.choose("explodify-potion:2,1", dice=[NO_LOOT]).wounds == 2


def test_dying_with_the_boss_is_a_loss():
    game = holder("H r", "explodify-potion", monsters={"r": "ragnar"}, hp=2, tweak=foes(hp=3))
    assert game.choose("explodify-potion:2,1").game.outcome == "lost"


@pytest.mark.parametrize(
    ("face", "after"),
    [
        (1, (6, 2, 3, 20)),
        (2, (5, 3, 3, 20)),
        (3, (5, 2, 4, 20)),
        (4, (5, 2, 3, 23)),
        (5, (5, 2, 3, 20)),
        (6, (4, 2, 3, 20)),
    ],
)
def test_an_unstable_potion_changes_the_hero_for_good(face, after):
    room = holder("H", "unstable-potion").choose("unstable-potion", dice=[face])
    hero = room.hero
    assert (hero.strength, hero.agility, hero.willpower, hero.max_hp) == after
    assert (hero.hp, hero.ap, room.pack) == (20, 0, [])


def test_the_player_breaks_a_tie_between_the_highest_permanent_attributes():
    room = holder(
        "H", "unstable-potion", attributes=(4, 3, 4), ap=8, wearing=[("cloth-armor", {"aspects": ("cat",)})]
    )
    assert room.choose("unstable-potion", dice=[6]).ids == ["lose:strength", "lose:willpower"]
    assert (room.choose("lose:willpower").hero.willpower, room.hero.ap) == (3, 6)


@pytest.mark.parametrize("scroll", [f"{name}-scroll" for name in SCROLLS])
@pytest.mark.parametrize(
    "profession", ["warrior", "barbarian", "thief", "wizard", "ranger", "cleric", "monk"]
)
def test_only_warriors_and_barbarians_cannot_read_scrolls(profession, scroll):
    fight = holder("H g", scroll, profession=profession, wearing=[], hp=10)
    assert bool(offered(fight, scroll)) is (profession not in ("warrior", "barbarian"))


@pytest.mark.parametrize(("action", "dice"), [("healing-scroll", []), ("attack:a", [1])])
def test_a_scroll_is_the_rounds_action(action, dice):
    carrying = ["healing-scroll", "arcane-blast-scroll", "healing-potion"]
    fight = holder("H g", *carrying, hp=5, preferences={"round_end": "ask"}).choose(action, dice=dice)
    assert fight.ids == ["end-round", "healing-potion"]


def test_innervate_adds_one_to_each_attribute_and_all_that_follows_from_them():
    fight = play(holder("H g", "innervate-scroll"), "innervate-scroll", dice=[6])
    now = fight.stats
    assert (now.strength, now.agility, now.willpower, now.movement, now.max_ap) == (6, 3, 4, 2, 8)
    assert (fight.hero.ap, fight.pack) == (0, [])
    assert dealt(play(fight, "attack:a", dice=[4, 6])) == [2]


def test_innervate_does_not_help_to_carry_heavy_gear():
    room = holder("H", "innervate-scroll", "sword", attributes=(2, 2, 3), wearing=[])
    assert not can_equip(room.choose("innervate-scroll"), "sword")


def test_stoneskin_adds_one_armor_and_three_max_hp_without_healing():
    fight = play(holder("H g", "stoneskin-scroll"), "stoneskin-scroll", dice=[1])
    assert (fight.hero.hp, fight.stats.max_hp, fight.pack) == (20 - 2, 23, [])


TIMED = pytest.mark.parametrize(
    ("scroll", "stat", "boosted", "usual"),
    [("innervate-scroll", "strength", 6, 5), ("stoneskin-scroll", "armor", 1, 0)],
)


@TIMED
def test_a_scroll_read_between_rooms_covers_the_next_five(scroll, stat, boosted, usual):
    game = holder("H", scroll, doors=WAY_ON).choose(scroll)
    assert [getattr(next_room(game).stats, stat) for _ in range(6)] == [boosted] * 5 + [usual]


@TIMED
def test_a_scroll_read_in_a_fight_counts_that_room(scroll, stat, boosted, usual):
    game = holder("H g", scroll, doors=WAY_ON, wearing=[("sword", {"damage": 2})])
    game.choose(scroll, "attack:a", dice=[6, 6, NO_LOOT])
    assert [getattr(next_room(game).stats, stat) for _ in range(5)] == [boosted] * 4 + [usual]


@TIMED
def test_a_second_scroll_restarts_the_count_and_does_not_stack(scroll, stat, boosted, usual):
    game = holder("H", scroll, scroll, doors=WAY_ON).choose(scroll)
    next_room(next_room(game)).choose(scroll)
    assert [getattr(next_room(game).stats, stat) for _ in range(6)] == [boosted] * 5 + [usual]


def test_hp_above_the_usual_maximum_go_with_the_stoneskin():
    game = holder("H", "stoneskin-scroll", "healing-potion", doors=WAY_ON)
    game.choose("stoneskin-scroll", "healing-potion")
    assert [next_room(game).hero.hp for _ in range(6)] == [23] * 5 + [20]


def test_dark_energy_deals_four_along_five_squares_of_one_line():
    fight = holder("H . gg . . g g\n. . g . . . .", "dark-energy-scroll", tweak=foes())
    assert (dealt(play(fight, "dark-energy-scroll:east")), fight.pack) == ([4, 4, 4, 0, 0], [])


def test_dark_energy_neither_runs_diagonally_nor_passes_a_wall():
    assert not offered(holder("H # g\n. . .\n. . g", "dark-energy-scroll"), "dark-energy-scroll")


def test_arcane_blast_deals_three_to_each_monster_in_the_room_seen_or_not():
    fight = play(holder("H . . . . . gg\n# # # # # # g", "arcane-blast-scroll"), "arcane-blast-scroll")
    assert (dealt(fight), fight.wounds, fight.pack) == ([3, 3, 3], 0, [])


def test_ball_lightning_deals_five_to_one_adjacent_monster():
    fight = holder("H r g", "ball-lightning-scroll", monsters={"r": "ragnar"})
    assert offered(fight, "ball-lightning-scroll") == ["ball-lightning-scroll:a"]
    assert (dealt(play(fight, "ball-lightning-scroll:a", dice=[6])), fight.pack) == ([5, 0], [])
