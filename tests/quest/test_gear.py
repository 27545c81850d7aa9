"""Holding gear, and what each item does."""

import pytest

from tests.quest.outfitting import MISS, STRONG, WEAK, alone, carry, facing, forwards, hp, last_roll, party
from tests.quest.tabletop import Play, campaign
from undercroft.engine.errors import IllegalChoice
from undercroft.games.quest.things import Item

cases = pytest.mark.parametrize


def in_use(play):
    return [key for key, held in play.hero.items.items() if held.equipped]


def reason(play, name):
    return next(each.reason for each in play.game.view("player-1").blocked if each.id == name)


def test_a_hero_has_two_hands_and_wears_one_suit():
    play = Play(alone("mace", "shield", "dagger", "staff", "leather-armor", "heavy-armor"))
    assert in_use(play) == ["mace", "shield", "leather-armor"]
    assert in_use(play.do("wield:dagger")) == ["shield", "dagger", "leather-armor"]
    assert in_use(play.do("wield:staff").do("wear:heavy-armor")) == ["staff", "heavy-armor"]


def test_armor_counts_only_while_worn_and_is_not_changed_in_a_fight():
    play = Play(alone("heavy-armor", hp=12))
    assert play.guide("hurt", hero="h1", damage=2).hero.hp == 11
    assert play.do("stow:heavy-armor").guide("hurt", hero="h1", damage=2).hero.hp == 8
    assert "foe in sight" in reason(facing(alone("heavy-armor")), "stow:heavy-armor")


def test_a_worn_item_is_used_only_while_worn():
    play = Play(carry(alone(), "whiskey", tags=("worn",))).do("stow:whiskey")
    assert reason(play, "use:whiskey") == "it must be worn"
    assert "use:whiskey" in play.do("wear:whiskey").ids()


def test_items_and_coins_are_dropped_or_handed_over():
    play = Play(party("mace", "rations", coins=5)).do("drop", item="rations")
    bo = play.do("hand", item="mace", ally="h2").do("pay", coins=3, ally="h2").state.heroes["h2"]
    assert (play.hero.items, play.hero.coins, list(bo.items)) == ({}, 2, ["mace"])
    assert bo.coins == party().heroes["h2"].coins + 3
    with pytest.raises(IllegalChoice):
        play.do("pay", coins=3, ally="h2")


def test_a_potion_heals_6_or_one_debility():
    play = Play(alone("healing-potion", hp=1, debilities=["dex"])).do("use:healing-potion:heal")
    assert (play.hero.hp, play.hero.debilities, play.hero.items, play.state.results) == (7, ["dex"], {}, {})
    play = Play(alone("healing-potion", hp=1, debilities=["dex"])).do("use:healing-potion:dex")
    assert (play.hero.hp, play.hero.debilities) == (1, [])


@cases(("dice", "resistant"), [(STRONG, False), (WEAK, False), (MISS, True)])
def test_a_days_second_potion_heals_in_full_and_then_defies_danger(dice, resistant):
    play = Play(alone("healing-potion", hp=1, potions_today=1)).do("use:healing-potion:heal", *dice)
    assert (play.hero.hp, play.hero.potion_resistant, play.waiting()) == (7, resistant, [])
    assert last_roll(play).modifiers == (("CON", 0),)


def test_fate_takes_back_a_resistance_but_not_the_potion():
    play = (
        Play(alone("healing-potion", hp=1, potions_today=1))
        .do("use:healing-potion:heal", *MISS)
        .do("fate:roll")
    )
    assert (play.hero.hp, play.hero.potion_resistant, play.hero.items) == (7, False, {})


def test_a_resistant_hero_heals_3_and_camp_begins_a_new_day():
    assert (
        Play(alone("healing-potion", hp=1, potion_resistant=True)).do("use:healing-potion:heal").hero.hp == 4
    )
    play = Play(alone("healing-potion", hp=1, potions_today=1)).do("camp:safe").do("use:healing-potion:heal")
    assert (play.hero.hp, play.hero.potions_today, play.state.results) == (7, 1, {})


@cases(("item", "healed"), [("healing-potion", 6), ("healers-kit", 1)])
def test_healing_wakes_a_senseless_ally(item, healed):
    play = Play(party(item)).guide("hurt", hero="h2", damage=10).pick("dying", "roll", *STRONG)
    bo = play.do(f"use:{item}:h2").state.heroes["h2"]
    assert (bo.hp, bo.status) == (healed, "up")


def test_a_healers_kit_is_slow_and_for_others_unless_the_switch_is_set():
    assert "treats others" in reason(Play(alone("healers-kit", hp=1)), "use:healers-kit")
    state = carry(campaign(self_healing=True), "healers-kit")
    state.heroes["h1"].hp = 1
    assert "too long" in reason(facing(state.copy()), "use:healers-kit")
    play = Play(state).do("use:healers-kit:h1")
    assert (play.hero.hp, play.hero.items["healers-kit"].uses) == (2, 2)


def test_antitoxin_cures_one_poison():
    play = Play(alone("antitoxin", poisons=["bloodweed", "moonkiss"])).do("use:antitoxin:moonkiss")
    assert (play.hero.poisons, play.hero.items) == (["bloodweed"], {})


@cases(("item", "move", "left"), [("bag-of-books", "spout-lore", 4), ("pipeleaf", "parley", 4)])
def test_books_and_pipeleaf_help_their_own_move_once(item, move, left):
    play = Play(alone(item)).do(f"use:{item}")
    assert (play.hero.items[item].uses, f"use:{item}" in play.ids()) == (left, False)
    assert [last_roll(play.do(each, 4, 4)).total for each in ("defy:int", move, move)] == [8, 9, 8]


def test_one_use_of_pipeleaf_is_too_little_to_share():
    assert "too little" in reason(Play(carry(alone(), "pipeleaf", uses=1)), "use:pipeleaf")


def test_whiskey_helps_a_roll_that_the_player_calls_bold():
    play = Play(alone("whiskey")).do("use:whiskey")
    assert (last_roll(play.do("parley", 4, 4)).total, play.hero.items["whiskey"].uses) == (8, 1)
    assert last_roll(play.do("ready:forwards-1").do("defy:wis", 4, 4)).total == 9


def test_a_keg_drunk_alone_helps_nothing():
    play = Play(alone("keg-of-ale")).do("use:keg-of-ale:alone")
    assert (play.hero.debilities, forwards(play), play.hero.items) == (["con"], [], {})


def test_rummaging_costs_0_1_or_2_uses_while_any_remain():
    play, use = Play(alone("adventuring-gear")), "use:adventuring-gear:"
    sizes = ("small", "large", "large", "small")
    assert [play.do(use + size).hero.items["adventuring-gear"].uses for size in sizes] == [5, 3, 1, 1]
    assert use + "large" not in play.ids()
    assert play.do(use + "medium").hero.items == {}


def test_a_ration_eaten_early_is_not_eaten_again_at_camp():
    play = Play(carry(campaign(), "rations")).do("use:rations").do("camp:safe")
    assert play.hero.items["rations"].uses == 4


@cases(("poison", "left"), [("bloodweed", (7, 2)), ("serpents-tears", (6, 1))])
def test_a_touch_poison_goes_on_a_blade_and_works_after_the_next_hit(poison, left):
    play = (
        facing(alone("mace", poison)).do(f"use:{poison}:mace").pick("spill", "safe").do("hack:f1:mace", *WEAK)
    )
    assert (hp(play), play.hero.items["mace"].coating, poison in play.hero.items) == ((8, 4), "", False)
    assert hp(play.do("hack:f1:mace", *WEAK)) == left


@cases(("poison", "left"), [("bloodweed", (8, 5)), ("serpents-tears", (7, 4))])
def test_a_dangerous_poison_handled_in_haste_may_work_on_its_user(poison, left):
    assert Play(alone("mace", poison)).do(f"use:{poison}:mace").waiting() == []
    play = facing(alone("mace", poison)).do(f"use:{poison}:mace").pick("spill", "spill")
    assert hp(play.do("hack:f1:mace", *WEAK)) == left


@cases(("answer", "poisons"), [("taken", ["oil-of-tagit"]), ("refused", [])])
def test_an_applied_poison_coats_nothing_and_the_guide_says_if_it_is_taken(answer, poisons):
    play = facing(alone("mace", "oil-of-tagit"))
    assert "use:oil-of-tagit:mace" not in play.ids()
    foe = play.do("use:oil-of-tagit:f1").pick("dose", answer).state.foes["f1"]
    assert (foe.poisons, foe.dazed) == (poisons, bool(poisons))


@cases(("quality", "left"), [("dull", 5), ("plain", 4), ("masterwork", 3)])
def test_the_guide_gives_a_weapon_of_any_quality_and_takes_it_back(quality, left):
    play = facing(alone()).guide("give", hero="h1", item="mace", quality=quality)
    (key,) = play.hero.items
    assert hp(play.do(f"wield:{key}").do(f"hack:f1:{key}", *WEAK)) == (8, left)
    assert play.guide("take", item=key).hero.items == {}
    assert "The Guide takes from Ada" in play.story("player-1")


def test_a_custom_items_use_is_counted_and_left_to_the_guide():
    state = alone()
    state.own_items["wand"] = Item(name="Wand", text="It sparks.", uses=2)
    play = Play(state).guide("give", hero="h1", item="wand")
    (key,) = play.hero.items
    assert play.do(f"use:{key}").hero.items[key].uses == 1
    assert "Left to the Guide: Say what the Wand does. It sparks." in play.story()
    with pytest.raises(IllegalChoice, match="Only a weapon"):
        play.guide("give", hero="h1", item="wand", quality="dull")
