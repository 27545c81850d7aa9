"""The fifteen spells, and how they are memorized and learned."""

import pytest

from tests.pocket.playing import NO_LOOT, WAY_ON, dealt, equip, foes, next_room, offered, play
from tests.pocket.scenario import scenario

FOUR = ["knock", "haste", "fear", "tangle"]
# The hero is in room 1, and rooms 2 and 3 are explored, in that order.
RETREAT = {"doors": {"2,1 east": "open", "3,1 east": "open"}, "monsters": {"k": "kobold"}}


def caster(picture, *spells, **changes):
    """A Wizard with 12 AP, whose spells of H0 hit a Goblin's Def 10 on a 4."""
    usual = {"profession": "wizard", "attributes": (0, 2, 6), "wearing": []}
    return scenario(picture, spells=spells, **(usual | changes))


def hall(distance):
    return "H " + ". " * (distance - 1) + "g"


@pytest.mark.parametrize(
    ("spell", "reach"),
    [
        ("enfeeble", 2),
        ("fear", 2),
        ("fireball", 2),
        ("frost-bolt", 4),
        ("life-drain", 1),
        ("magic-missile", 5),
        ("shocking-grasp", 1),
        ("tangle", 4),
    ],
)
def test_a_combat_spell_reaches_exactly_its_range_and_needs_sight(spell, reach):
    assert offered(caster(hall(reach), spell), spell)
    assert not offered(caster(hall(reach + 1), spell), spell)
    assert not offered(caster("H .\n# g", spell), spell)


@pytest.mark.parametrize(
    ("choice", "ap", "damage"),
    [
        ("enfeeble:a", 2, 0),
        ("fear:a", 2, 0),
        ("fireball:2,1", 3, 4),
        ("frost-bolt:east", 2, 2),
        ("life-drain:a:1", 2, 1),
        ("shocking-grasp:a", 1, 3),
        ("tangle:a", 2, 0),
    ],
)
def test_a_combat_spell_is_the_action_rolls_with_willpower_and_is_paid_for_on_a_miss(choice, ap, damage):
    fight = caster("H g", choice.partition(":")[0], tweak=foes())
    play(fight, choice, "endure", dice=[3, 1])
    assert (dealt(fight), fight.hero.ap, fight.wounds) == ([0], 12 - ap, 3)
    play(fight, choice, dice=[4] if choice == "fear:a" else [4, 6])
    assert (dealt(fight), fight.hero.ap) == ([damage], 12 - 2 * ap)


@pytest.mark.parametrize(
    ("choice", "ap"),
    [("enchant-weapon:hit", 2), ("enwizen:2", 2), ("haste", 3), ("quicken:3", 3), ("strengthen:4", 4)],
)
def test_a_support_spell_needs_no_roll_and_takes_the_action(choice, ap):
    fight = play(caster("H g", choice.partition(":")[0], wearing=["dagger"]), choice, dice=[6])
    assert (fight.hero.ap, fight.state.fight.round) == (12 - ap, 2)


def test_a_spell_cannot_be_cast_without_its_ap():
    assert not offered(caster("H g", "fireball", ap=2), "fireball")
    assert offered(caster("H g", "life-drain", ap=5), "life-drain") == ["life-drain:a:1", "life-drain:a:2"]


def test_blink_flees_to_the_room_explored_last_and_nothing_follows():
    game = caster("k H .2 .3", "blink", **RETREAT).choose("blink")
    assert (game.at(), game.state.fight, game.hero.ap, game.state.explored) == ((4, 1), None, 9, 2)


def test_monsters_left_by_a_blink_heal():
    game = caster("k H .2 .3", "blink", "frost-bolt", **RETREAT)
    assert play(game, "frost-bolt:west", dice=[3, 6]).hps == {"A": 1}
    assert game.choose("blink", "enter:door-1").hps == {"A": 3}


def test_blink_has_nowhere_to_go_from_the_first_room():
    assert not offered(caster("H g", "blink"), "blink")


@pytest.mark.parametrize(("kind", "needed", "damage"), [("hit", 2, 1), ("damage", 4, 3), ("both", 3, 2)])
def test_enchant_weapon_gives_one_of_three_enchantments(kind, needed, damage):
    fight = caster("H g", "enchant-weapon", attributes=(0, 5, 6), wearing=["dagger"])
    play(fight, f"enchant-weapon:{kind}", dice=[6])
    assert dealt(play(fight, "attack:a", dice=[needed - 1, 6])) == [0]
    assert dealt(play(fight, "attack:a", dice=[needed, 6])) == [damage]


def test_enchantments_stack_and_do_nothing_for_a_spell():
    fight = caster("H g", "enchant-weapon", "shocking-grasp", wearing=["wand"], tweak=foes())
    play(fight, "enchant-weapon:damage", dice=[6])
    play(fight, "enchant-weapon:both", dice=[6])
    assert dealt(play(fight, "attack:a", dice=[2, 6])) == [1 + 2 + 1]
    assert dealt(play(fight, "shocking-grasp:a", dice=[3, 6])) == [4]
    assert dealt(play(fight, "shocking-grasp:a", dice=[4, 6])) == [4 + 3]


def test_an_enchantment_cast_early_lasts_for_the_next_fight_and_no_longer():
    game = caster(
        "H .2 k2", "enchant-weapon", wearing=["wand"], monsters={"k": "kobold"}, doors={"1,1 east": "open"}
    )
    game.choose("enchant-weapon:damage", "enter:door-1", "attack:a", dice=[2, NO_LOOT])
    assert (game.state.fight, game.stats.attack.damage) == (None, 1)


def test_enchant_weapon_needs_a_weapon():
    assert not offered(caster("H g", "enchant-weapon"), "enchant-weapon")


def test_enfeeble_stacks_down_to_no_damage_and_lasts_the_fight():
    fight = caster("H k", "enfeeble", monsters={"k": "kobold"}, ap=2, carrying=["restoration-potion"])
    assert play(fight, "enfeeble:a", dice=[3, 1]).wounds == 1
    assert fight.choose("wait", dice=[1]).wounds == 2
    assert play(fight, "restoration-potion", "enfeeble:a", dice=[3, 1]).wounds == 2
    assert play(fight, "enfeeble:a", dice=[3, 1]).wounds == 2


def test_enfeeble_weakens_each_attack_of_a_boss():
    fight = caster("H m", "enfeeble", monsters={"m": "murke"}, attributes=(0, 2, 10), ap=2)
    assert play(fight, "enfeeble:a", dice=[6, 1, 1]).wounds == 4 + 4


def test_enwizen_helps_spells_but_raises_neither_max_ap_nor_the_refill():
    game = caster("H k", "enwizen", "shocking-grasp", monsters={"k": "kobold"}, attributes=(0, 2, 4))
    play(game, "enwizen:4", dice=[6])
    assert (game.stats.willpower, game.stats.max_ap, game.hero.ap) == (8, 8, 4)
    game.choose("shocking-grasp:a", dice=[1, NO_LOOT])
    assert (game.state.fight, game.hero.ap) == (None, 3 + 4)


def test_quicken_raises_agility_for_attacks_and_movement():
    fight = play(caster("H g", "quicken", wearing=["dagger"]), "quicken:3", dice=[6])
    assert fight.stats.movement == 3
    assert dealt(play(fight, "attack:a", dice=[3, 6])) == [0]
    assert dealt(play(fight, "attack:a", dice=[4, 6])) == [1]


def test_strengthen_raises_strength_for_attacks():
    fight = caster("H g", "strengthen", attributes=(3, 0, 6), wearing=["sword"])
    play(fight, "strengthen:4", dice=[6])
    assert dealt(play(fight, "attack:a", dice=[2, 6])) == [0]
    assert dealt(play(fight, "attack:a", dice=[3, 6])) == [2]


@pytest.mark.parametrize(
    ("choice", "stat", "usual"),
    [
        ("enwizen:2", "willpower", 6),
        ("quicken:2", "agility", 2),
        ("strengthen:2", "strength", 0),
        ("haste", "movement", 1),
    ],
)
def test_a_boost_outlasts_the_fight_and_ends_at_the_next_door(choice, stat, usual):
    game = caster("H g", choice.partition(":")[0], "fireball", doors=WAY_ON)
    play(game, choice, dice=[6]).choose("fireball:2,1", dice=[6, NO_LOOT])
    assert getattr(game.stats, stat) == usual + 2
    assert getattr(next_room(game).stats, stat) == usual


def test_fear_sends_a_monster_away_for_three_rounds():
    fight = play(caster("H g . . . . .", "fear"), "fear:a", dice=[4])
    assert [fight.at("A")[0], *(fight.choose("wait").at("A")[0] for _ in range(3))] == [3, 4, 5, 4]


@pytest.mark.parametrize("kind", ["goblin", "ragnar"])
def test_a_frightened_monster_stays_in_its_room_and_does_not_attack(kind):
    fight = caster("H m .2", "fear", monsters={"m": kind}, attributes=(0, 2, 7), doors={"2,1 east": "open"})
    play(fight, "fear:a", dice=[6]).choose("wait", "wait")
    assert (fight.at("A"), fight.wounds) == ((2, 1), 0)
    assert fight.choose("wait", "endure", dice=[1]).wounds


@pytest.mark.parametrize(("face", "damage"), [(4, [0, 0, 0]), (5, [4, 4, 0])])
def test_fireball_is_one_roll_against_a_squares_best_defense_and_spares_the_hero(face, damage):
    fight = caster("H gh g", "fireball", monsters={"h": "hobgoblin"}, tweak=foes())
    play(fight, "fireball:2,1", dice=[face, 6])
    assert (dealt(fight), fight.wounds) == (damage, 0)


@pytest.mark.parametrize(("face", "damage"), [(4, [0, 0, 0, 0, 0]), (5, [2, 2, 2, 0, 0])])
def test_frost_bolt_is_one_roll_against_the_best_defense_in_its_line(face, damage):
    fight = caster("H . gg . h o\n. . g . . .", "frost-bolt", monsters={"h": "hobgoblin", "o": "orc"})
    assert dealt(play(fight, "frost-bolt:east", dice=[face])) == damage


def test_frost_bolt_neither_runs_diagonally_nor_passes_a_wall():
    assert not offered(caster("H .\n. g", "frost-bolt"), "frost-bolt")
    assert not offered(caster("H # g\n. . .", "frost-bolt"), "frost-bolt")


def test_haste_gives_three_actions_of_any_kind_in_the_next_round_only():
    fight = caster("H . . . g", "haste", "shocking-grasp", wearing=["wand"], tweak=foes(move=0))
    play(fight, "haste")
    play(fight, "move:4,1", "shocking-grasp:a", "attack:a", dice=[4, 3, 6])
    assert (dealt(fight), fight.state.fight.round) == ([3 + 1], 3)
    assert play(fight, "attack:a", dice=[3, 6]).state.fight.round == 4


def test_haste_neither_stacks_nor_lifts_the_limit_of_once_a_round():
    fight = play(caster(hall(9), "haste", hp=5, carrying=["healing-potion"] * 2), "haste")
    fight.choose("healing-potion", "haste", "haste")
    assert not offered(fight, "healing-potion")
    fight.choose("end-round")
    assert (fight.stats.movement, fight.state.fight.actions) == (3, 3)


@pytest.mark.parametrize(("willpower", "needed"), [(2, 5), (3, 4), (5, 4), (6, 3)])
def test_knock_opens_a_door_on_five_with_one_for_each_three_willpower(willpower, needed):
    room = caster("H", "knock", attributes=(9, 9, willpower), ap=3, doors={"1,1 south": "locked"})
    room.choose("knock:door-1", dice=[needed - 1])
    assert ("open:door-1" in room.ids, room.hero.ap) == (False, 2)
    room.choose("knock:door-1", dice=[needed])
    assert ("open:door-1" in room.ids, room.hero.ap) == (True, 1)


def test_enwizen_helps_knock_open_a_chest():
    room = caster("H $L", "knock", "enwizen").choose("enwizen:3", "knock:chest-1", dice=[2, 6, 1])
    assert room.pack == ["healing-potion"]


@pytest.mark.parametrize(("bonus", "face", "damage", "healed"), [(0, 4, 3, 3), (2, 4, 5, 3), (0, 3, 0, 0)])
def test_life_drain_moves_one_hp_for_each_two_ap_and_bonus_damage_heals_nothing(bonus, face, damage, healed):
    fight = caster("H g", ("life-drain", {"damage": bonus}), hp=10, tweak=foes())
    play(fight, "life-drain:a:3", dice=[face, 6])
    assert (dealt(fight), fight.hero.hp, fight.hero.ap) == ([damage], 10 + healed, 6)


def test_life_drain_heals_no_more_than_the_monster_had():
    assert caster("H g", "life-drain", hp=10).choose("life-drain:a:6", dice=[4, NO_LOOT]).hero.hp == 14


@pytest.mark.parametrize(
    ("second", "dice", "damage"), [("a", [3, 3], [2, 0]), ("b", [3, 3], [1, 1]), ("b", [2, 3], [0, 1])]
)
def test_magic_missile_aims_both_missiles_and_then_rolls_for_each(second, dice, damage):
    fight = caster("H . . g g", "magic-missile").choose("magic-missile:a")
    play(fight, f"target:{second}", dice=dice)
    assert (dealt(fight), fight.hero.ap) == (damage, 11)


def test_tangle_holds_a_monster_for_three_rounds():
    fight = play(caster(hall(4), "tangle"), "tangle:a", dice=[4])
    assert [fight.at("A")[0], *(fight.choose("wait").at("A")[0] for _ in range(3))] == [5, 5, 5, 4]


def test_tangle_holds_a_boss_and_a_tangled_monster_still_attacks():
    fight = caster("H . . . r", "tangle", monsters={"r": "ragnar"}, attributes=(0, 2, 7))
    assert play(fight, "tangle:a", dice=[6]).at("A") == (5, 1)
    assert play(caster("H g", "tangle", ap=2), "tangle:a", dice=[4, 1]).wounds == 3


def test_a_wizard_holds_three_spells_and_changes_them_freely_between_fights():
    room = caster("H", *FOUR).choose("memorize:tangle", "forget:haste")
    assert (sorted(room.hero.memorized), room.hero.ap) == (["fear", "knock", "tangle"], 12)
    assert not offered(room, "haste")


def test_a_ranger_holds_one_spell():
    room = caster("H", "knock", "haste", profession="ranger").choose("memorize:haste")
    assert room.hero.memorized == ("haste",)
    assert room.choose("haste").stats.movement == 3


def test_a_spell_in_the_book_cannot_be_cast_or_memorized_in_a_fight():
    fight = caster("H g", *FOUR)
    assert offered(fight, "fear")
    assert not offered(fight, "tangle") + offered(fight, "memorize")


def test_the_archmages_staff_holds_a_fourth_spell_only_while_it_is_in_hand():
    room = equip(caster("H", *FOUR, carrying=["archmages-staff"]), "archmages-staff")
    assert len(room.choose("memorize:tangle").hero.memorized) == 4
    assert len(room.choose("unequip:weapon").hero.memorized) == 3


@pytest.mark.parametrize("profession", ["wizard", "ranger"])
def test_a_spell_scroll_teaches_any_one_of_the_fifteen_spells(profession):
    room = caster("H", profession=profession, carrying=["spell-scroll"]).choose("spell-scroll")
    assert len(offered(room, "learn")) == 15
    room.choose("learn:haste")
    assert ([spell.kind for spell in room.hero.book], room.pack) == (["haste"], [])


def test_a_spell_book_page_teaches_two_different_spells():
    room = caster("H", carrying=["spell-book-page"]).choose("spell-book-page", "learn:fear")
    assert "learn:fear" not in room.ids
    room.choose("learn:knock")
    assert ([spell.kind for spell in room.hero.book], room.pack) == (["fear", "knock"], [])


def test_a_spell_learned_in_a_fight_is_not_memorized():
    fight = play(caster("H g", carrying=["spell-scroll"]), "spell-scroll", "learn:fireball", dice=[6])
    assert fight.hero.book
    assert not offered(fight, "fireball")


def test_relearning_a_spell_replaces_it_at_the_current_rating():
    known = ("fireball", {"rating": 1, "range": 1})
    room = caster("H", known, rating=2, carrying=["spell-scroll"])
    [spell] = room.choose("spell-scroll", "learn:fireball", "damage:2").hero.book
    assert (spell.range, spell.damage, room.hero.memorized) == (0, 2, ("fireball",))


@pytest.mark.parametrize("profession", ["warrior", "thief", "cleric", "barbarian", "monk"])
def test_the_other_professions_learn_no_spells_even_with_the_staff(profession):
    staff = ["archmages-staff"] if profession in ("warrior", "barbarian") else []
    room = caster("H", profession=profession, wearing=staff, carrying=["spell-scroll", "spell-book-page"])
    assert (offered(room, "spell-scroll"), offered(room, "spell-book-page")) == ([], [])
    assert room.stats.spell_slots == 0


def test_a_hero_with_no_slots_cannot_memorize_from_a_book():
    play = scenario("H .", profession="warrior", spells=["magic-missile"], doors={"2,1 east": "closed"})
    assert play.hero.book and not [each for each in play.ids if each.startswith("memorize")]
