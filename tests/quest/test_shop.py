"""Prices, buying, selling and services."""

import pytest

from tests.quest.outfitting import alone, facing, party
from tests.quest.tabletop import Play
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.games.quest.kit import shop
from undercroft.games.quest.things import Item

cases = pytest.mark.parametrize

LISTED = """
adventuring-gear 20/5, healers-kit 5/1, antitoxin 10/0, healing-potion 50/0, bag-of-books 10/2, pipeleaf 5/0,
keg-of-ale 10/4, whiskey 5/0, rations 3/1, bow 20/1, crossbow 30/2, arrows 1/1, club 1/1, shillelagh 1/1,
staff 1/1, dagger 1/1, shiv 1/1, knife 1/1, throwing-daggers 1/1, short-sword 10/1, axe 10/1, warhammer 10/1,
mace 10/1, long-sword 15/1, battle-axe 15/1, flail 15/1, great-sword 20/2, maul 20/2, spear 5/1, halberd 10/2,
rapier 25/1, shield 5/1, oil-of-tagit 15/0, bloodweed 12/0, elders-lament 15/0, goldenroot 15/0,
moonkiss 15/0, serpents-tears 10/0, widows-milk 20/0, cart-and-donkey 50/0, horse 75/0, river-boat 150/0,
merchant-ship 5000/0, war-ship 20000/0, safe-passage 1/0, tough-passage 10/0, dangerous-passage 100/0,
treatment 5/0, song-and-dance 18/0, companionship 20/0, peasant-inn 10/0, civilized-inn 20/0, fancy-inn 40/0,
labor 10/0, soldier 30/0, bandit-escort 20/0, monster-escort 50/0, killing 5/0, assassination 120/0,
prayers 1/0, hearty-meal 1/0, poor-meal 1/0, feast 5/0
"""


def only_item(play):
    (found,) = play.hero.items.items()
    return found


def test_prices_and_weights_are_those_of_the_rules():
    items, listed = alone().content.items, dict(each.split() for each in LISTED.split(","))
    assert {key: f"{items[key].price}/{items[key].weight}" for key in listed} == listed


@cases(
    ("cha", "debilities", "listed", "paid"),
    [(2, [], 10, 8), (-1, [], 10, 11), (2, ["cha"], 10, 9), (3, [], 2, 1)],
)
def test_a_charisma_price_takes_off_the_modifier_down_to_1(cha, debilities, listed, paid):
    state = alone(debilities=debilities)
    hero = state.heroes["h1"]
    hero.stats["cha"] = cha
    assert shop.price(state, hero, Item(name="Bed", price=listed, less_charisma=True)) == paid
    assert shop.price(state, hero, Item(name="Rope", price=listed)) == listed


def test_buying_takes_coins_and_is_refused_without_them():
    play = Play(alone(coins=7)).do("buy:gear", item="rations", number=2)
    assert (play.hero.coins, [held.uses for held in play.hero.items.values()]) == (1, [5, 5])
    with pytest.raises(IllegalChoice, match="costs 3 coins, and Ada has 1"):
        play.do("buy:gear", item="rations")


def test_the_shop_is_a_few_commands_and_shut_in_a_fight():
    names = {"buy:weapon", "buy:gear", "buy:service", "commission", "sell", "repair"}
    assert names <= set(Play(alone("mace")).ids())
    assert not names & set(facing(alone("mace")).ids())


@cases(("quality", "paid", "damage"), [("plain", 20, 0), ("dull", 15, -1), ("masterwork", 70, 1)])
def test_a_weapon_is_sold_in_three_qualities(quality, paid, damage):
    play = Play(alone(coins=100)).do("buy:weapon", item="bow", quality=quality)
    assert (play.hero.coins, only_item(play)[1].item.damage) == (100 - paid, damage)


def test_a_repair_costs_a_quarter_and_sharpens_only_what_is_dull():
    play = Play(party(coins=25)).do("buy:weapon", item="bow", quality="dull")
    for left in (5, 0):
        item = only_item(play.do("repair", item=only_item(play)[0]))[1].item
        assert (play.hero.coins, item.name, item.damage) == (left, "Bow", 0)


def test_a_custom_item_costs_50_more():
    play = Play(alone(coins=65)).do("commission", item="long-sword", name="Thorn")
    item = only_item(play)[1].item
    assert (play.hero.coins, item.name, item.damage) == (0, "Thorn", 1)


def test_passage_is_by_the_day_and_a_feast_by_the_head():
    play = Play(alone(coins=100)).do("buy:service", item="tough-passage", number=3)
    assert (play.hero.coins, play.hero.items) == (70, {})
    assert play.do("buy:service", item="feast", number=4).hero.coins == 50


@cases(("meal", "fed"), [("hearty-meal", [True, False]), ("poor-meal", [True, True])])
def test_a_meal_counts_for_the_next_camp(meal, fed):
    play = Play(party(coins=1, hp=1)).do("buy:service", item=meal)
    assert [hero.fed for hero in play.state.party] == fed
    assert play.do("camp:safe").hero.hp == 6


def test_a_healer_treats_and_an_inn_gives_a_weeks_rest():
    play = Play(alone(coins=15, hp=1, poisons=["moonkiss"], debilities=["str", "dex"]))
    assert (play.do("buy:service", item="treatment").hero.hp, play.hero.poisons) == (2, [])
    assert (play.do("buy:service", item="peasant-inn").hero.hp, play.hero.debilities) == (10, [])


@cases(("item", "coins"), [("rapier", 12), ("valuable", 100), ("precious", 1000)])
def test_gear_sells_for_half_and_treasure_for_its_worth(item, coins):
    play = Play(alone(item, coins=0)).do("sell", item=item)
    assert (play.hero.coins, play.hero.items) == (coins, {})


def test_used_gear_sells_for_less_and_the_priceless_not_at_all():
    play = Play(alone("adventuring-gear", "priceless", coins=0)).do("use:adventuring-gear:large")
    assert play.do("sell", item="adventuring-gear").hero.coins == 6
    assert "sell" not in play.ids()


@cases("repairing", [False, True])
def test_no_buying_and_selling_gains(repairing):
    state = alone()
    state.own_items["charm"] = Item(name="Charm", price=4, less_charisma=True)
    hero, table = state.heroes["h1"], Table(state, {}, None)
    hero.stats["cha"] = 3
    for key, item in (state.content.items | state.own_items).items():
        for quality in ("plain", "dull", "masterwork")[: 3 if item.kind == "weapon" else 1]:
            hero.coins = 50_000
            if shop.is_for_sale(item):
                shop.buy(table, state, hero, key, quality=quality)
                for bought in list(hero.items):
                    if repairing:
                        shop.repair(table, hero, bought)
                    shop.sell(table, state, hero, bought)
                assert hero.coins < 50_000, key
    with pytest.raises(IllegalChoice, match="not for sale"):
        shop.buy(table, state, hero, "precious")
