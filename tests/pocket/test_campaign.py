"""Between dungeons, and on into the next."""

import pytest

from tests.pocket.positions import (
    EMPTY_ROOM,
    ONE_MONSTER,
    STRONG_SWORD,
    already_slain,
    facing,
    in_camp,
    plain,
    starting_with,
)


def descend(camp, package="humanoids", healing=0, dice=EMPTY_ROOM):
    return camp.choose(f"descend:{package}", f"healing-potion:{healing}", dice=dice)


def boss_slain(**options):
    return facing("ragnar", wearing=STRONG_SWORD, **options).choose("attack:a", dice=[1, 6])


@pytest.mark.parametrize(
    ("kind", "changes", "gold"),
    [
        ("hammer", {}, 1 + 2),
        ("sword", {}, 1 + 2),
        ("mace", {}, 1 + 2),
        ("dagger", {}, 1 + 1 + 1),
        ("bow", {}, 4 + 2),
        ("warhammer", {}, 1 + 3),
        ("battle-axe", {}, 1 + 3),
        ("pike", {}, 2 + 2),
        ("sword", {"damage": 2, "hit": 1, "rating": 3}, 1 + 4 + 1),
        ("bladed-bracers", {}, 1 + 1 + 1 + 5),
        ("double-glaive", {}, 1 + 2 + 5),
        ("whip", {}, 3 + 1 + 5),
        ("elven-bow", {}, 4 + 2 + 2 + 5),
        ("dwarven-axehammer", {}, 1 + 3 + 2 + 5),
        ("wand", {}, 3 + 1 + 1 + 5),
        ("archmages-staff", {}, 1 + 1 + 1 + 10),
        ("cloth-armor", {}, 0),
        ("buckler", {}, 0),
        ("leather-armor", {}, 3),
        ("heater-shield", {}, 3),
        ("platemail", {}, 6),
        ("tower-shield", {}, 6),
        ("mithril-armor", {}, 6 + 10),
        ("platemail", {"armor": 1, "aspects": ("bear", "cat"), "rating": 7}, 9 + 2 + 2),
        *[
            (f"{name}-potion", {}, 1)
            for name in ("healing", "restoration", "ignite", "explodify", "unstable")
        ],
        ("vial-of-acid", {}, 1),
        *[(f"{name}-scroll", {}, 3) for name in ("innervate", "stoneskin", "healing", "spell")],
        *[(f"{name}-scroll", {}, 3) for name in ("dark-energy", "arcane-blast", "ball-lightning")],
        *[(name, {}, 2 + 10) for name in ("lucky-coin", "spell-book-page", "boots-of-striding")],
        *[(name, {"charges": 1}, 12) for name in ("blinking-stone", "skeleton-key", "amulet-of-shielding")],
    ],
)
def test_each_item_sells_for_its_price(kind, changes, gold):
    camp = in_camp(wearing=[], carrying=[(kind, changes)], gold=100).choose(f"sell:{kind}-1")
    assert (camp.hero.gold, camp.pack) == (100 + gold, [])


def test_equipped_gear_can_be_sold_and_spells_cannot():
    camp = in_camp(profession="wizard", spells=["fireball"])
    assert starting_with(camp, "sell") == ["sell:sword-1"]
    assert (camp.choose("sell:sword-1").hero.weapon, camp.hero.gold) == (None, 3)


@pytest.mark.parametrize(
    ("lot", "gold", "kept"),
    [
        ("unusable", 3 + 12, ["bow", "healing-potion"]),
        ("spare", 6, ["healing-potion", "healing-scroll", "spell-book-page"]),
    ],
)
def test_a_lot_is_sold_in_one_choice(lot, gold, kept):
    camp = in_camp(carrying=["bow", "healing-potion", "healing-scroll", "spell-book-page"])
    assert (camp.choose(f"sell:{lot}").hero.gold, camp.pack, camp.hero.weapon.kind) == (gold, kept, "sword")


def test_nothing_is_sold_or_upgraded_inside_a_dungeon():
    room = plain("H", gold=100, rating=5)
    assert starting_with(room, "sell") == starting_with(room, "upgrade") == []


def test_a_weapon_gains_damage_or_hit_for_ten_gold_and_never_range():
    camp = in_camp(rating=2, gold=25)
    assert starting_with(camp, "upgrade") == ["upgrade:sword-1:damage", "upgrade:sword-1:hit"]
    camp.choose("upgrade:sword-1:damage", "upgrade:sword-1:hit")
    assert (camp.hero.gold, camp.stats.attack.damage, camp.stats.attack.bonus) == (5, 3, 6)


@pytest.mark.parametrize(("step", "gold", "armor", "strength"), [("armor", 30, 3, 5), ("bear", 20, 2, 6)])
def test_armor_is_upgraded_in_whole_steps(step, gold, armor, strength):
    camp = in_camp(wearing=["platemail"], rating=3, gold=100).choose(f"upgrade:platemail-1:{step}")
    assert (camp.hero.gold, camp.stats.armor, camp.stats.strength) == (100 - gold, armor, strength)
    assert starting_with(camp, "upgrade") == []


def test_an_aspect_is_bought_once_for_an_item():
    camp = in_camp(wearing=["buckler"], rating=6, gold=100).choose("upgrade:buckler-1:cat")
    assert "upgrade:buckler-1:cat" not in camp.ids
    assert "upgrade:buckler-1:owl" in camp.ids


def test_only_combat_spells_are_upgraded_and_they_may_gain_range():
    camp = in_camp(profession="wizard", wearing=[], spells=["fireball", "knock"], rating=1, gold=30)
    assert set(starting_with(camp, "upgrade")) == {
        f"upgrade:fireball:{n}" for n in ("damage", "hit", "range")
    }
    assert (camp.choose("upgrade:fireball:range").hero.spell("fireball").range, camp.hero.gold) == (1, 20)


@pytest.mark.parametrize(("rating", "gold", "reason"), [(1, 9, "gold"), (0, 100, "Bonus Rating")])
def test_an_upgrade_needs_both_the_gold_and_the_rating(rating, gold, reason):
    camp = in_camp(rating=rating, gold=gold)
    assert starting_with(camp, "upgrade") == []
    assert reason in camp.why_not("upgrade:sword-1")


@pytest.mark.parametrize(("tier", "healing"), [(2, 0), (2, 1), (2, 2), (3, 1)])
def test_a_new_dungeon_brings_a_healing_potion_and_one_of_choice_for_each_tier(tier, healing):
    play = descend(in_camp(tier=tier - 1), healing=healing)
    assert sorted(play.pack) == ["healing-potion"] * (1 + healing) + ["restoration-potion"] * (tier - healing)


def test_the_hero_keeps_what_they_own_and_have_earned():
    camp = in_camp(
        profession="ranger",
        attributes=(6, 7, 4),
        max_hp=23,
        wearing=[("bow", {"hit": 2, "rating": 2})],
        carrying=[("skeleton-key", {"charges": 2})],
        spells=[("fireball", {"damage": 1, "rating": 1})],
        fudge=2,
        rating=6,
        gold=7,
    )
    hero = descend(camp).hero
    assert (hero.strength, hero.agility, hero.willpower, hero.max_hp) == (6, 7, 4, 23)
    assert (hero.fudge, hero.rating, hero.gold) == (2, 6, 7)
    assert (hero.weapon.hit, hero.pack[0].charges, hero.spell("fireball").damage) == (2, 2, 1)


def test_wounds_passing_effects_tallies_and_the_map_are_left_behind():
    play = facing(
        "ragnar",
        profession="thief",
        attributes=(5, 2, 3),
        hp=25,
        ap=0,
        wearing=STRONG_SWORD,
        carrying=["stoneskin-scroll"],
        tweak=already_slain(2),
    )
    assert play.choose("stoneskin-scroll", dice=[6]).stats.armor == 1
    descend(play.choose("attack:a", dice=[1, 6]), dice=ONE_MONSTER)
    assert (play.hero.hp, play.hero.ap, play.stats.armor, play.stats.max_hp) == (40, 6, 0, 40)
    assert (play.state.kills, play.state.explored, len(play.state.rooms), play.at()) == (0, 0, 1, (16, 19))


def test_the_boss_counts_towards_a_fudge_point_that_can_be_spent_in_camp():
    camp = boss_slain(fudge=2, tweak=already_slain(4)).choose("train:max-hp")
    assert (descend(camp).hero.hp, camp.hero.fudge) == (43, 0)


@pytest.mark.parametrize(("race", "rating"), [("gnome", 8), ("human", 7)])
def test_a_gnome_gains_a_rating_with_every_dungeon(race, rating):
    assert descend(in_camp(race=race, rating=7)).hero.rating == rating


def test_the_second_dungeon_takes_any_package_at_tier_two():
    play = descend(boss_slain(), "undead", dice=ONE_MONSTER)
    assert (play.state.tier, play.monsters["A"].kind, play.hps) == (2, "skeletal-archer", {"A": 6})


@pytest.mark.parametrize(("tier", "marked"), [(1, False), (2, True)])
def test_tiers_past_the_second_are_marked_as_an_extension(tier, marked):
    camp = in_camp(tier=tier)
    assert ("extension" in camp.caption("descend:cult").group) == marked
    assert ("campaign is complete" in camp.game.view().prompt) == marked


@pytest.mark.parametrize(
    ("kind", "tier", "face", "defense", "hp", "damage"),
    [
        ("orc", 2, 1, 12, 8, 5),
        ("orc", 3, 1, 14, 11, 7),
        ("orc", 4, 1, 16, 14, 9),
        ("fire-elemental", 3, 1, 19, 22, 8),
        ("fire-elemental", 3, 4, 19, 22, 10),
    ],
)
def test_each_tier_of_the_extension_strengthens_the_monsters(kind, tier, face, defense, hp, damage):
    fight = facing(kind, tier=tier).choose("wait", dice=[face])
    assert (fight.monsters["A"].defense, fight.hps["A"], fight.wounds) == (defense, hp, damage)


@pytest.mark.parametrize(
    ("tier", "last_tier", "outcome"), [(1, 1, "won"), (1, 2, None), (2, 2, "won"), (2, 0, None)]
)
def test_the_game_is_won_on_clearing_the_last_tier_chosen(tier, last_tier, outcome):
    assert boss_slain(tier=tier, setup={"last_tier": last_tier}).game.outcome == outcome


@pytest.mark.parametrize("tier", [1, 2, 3])
def test_a_hero_may_retire_a_winner_after_any_dungeon(tier):
    camp = boss_slain(tier=tier).choose("retire")
    assert (camp.game.outcome, camp.ids) == ("won", [])
