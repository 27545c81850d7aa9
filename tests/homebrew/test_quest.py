"""What a pack can do to Dungeon Quest, and what it may not."""

import pytest

import undercroft
from tests.homebrew.overriding import Loaded, changes_play, pack_of, refusal, results, starter
from tests.quest.tabletop import add_foe, campaign
from undercroft.engine.packs import load_reference
from undercroft.engine.starting import begin
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.kit import carrying, shop, talents
from undercroft.games.quest.kit.creation import new_hero
from undercroft.games.quest.moves import growth
from undercroft.games.quest.rolling import SETTLERS, WEAK, Attempt, make_move
from undercroft.games.quest.rules import RULES
from undercroft.games.quest.solo import (
    delving,
    effects,
    encounters,
    fights,
    placing,
    responses,
    rulings,
    town,
    wandering,
)
from undercroft.games.quest.solo.content import Turn
from undercroft.games.quest.things import FoeKind, Outcome
from undercroft.roleplay.state import Pending

SCENE = campaign()
ADA = SCENE.heroes["h1"]
ADA.cover, ADA.dazed, ADA.xp = 2, True, 20
SWORD = carrying.give(SCENE, ADA, SCENE.content.items["long-sword"])
for _ in range(3):
    carrying.give(SCENE, ADA, SCENE.content.items["adventuring-gear"])
OGRE, _ = add_foe(SCENE, damage=4), add_foe(SCENE)
ADVENTURE = undercroft.new("quest", 1).position.snapshot


def attacked(state):
    harm.attack(Loaded(state), state, state.foes_in_view, state.heroes["h1"])


def rolled(state):
    return make_move(Loaded(state, 4), state, state.heroes["h1"], Attempt("spout-lore", "int")).total


def countered(state):
    pending = Pending("defend", "", about="h1", target=OGRE.id)
    SETTLERS["defend"](Loaded(state), state, pending, "harm", "")


@pytest.mark.parametrize(
    ("path", "value", "scene"),
    [
        ("numbers.stats", [3, 2, 1, 0, -1, -2], lambda state: new_hero(state, "thief", "Bo", "")),
        ("numbers.top_level", 1, lambda state: growth.why_no_level(state, state.heroes["h1"])),
        ("numbers.full_cover", 3, attacked),
        ("numbers.further_attacker", 0, attacked),
        ("numbers.overloaded", -2, rolled),
        ("numbers.dazed", -2, rolled),
        ("numbers.counter", 3, countered),
        (
            "numbers.resale_percent",
            10,
            lambda state: shop.sell(Loaded(state), state, state.heroes["h1"], SWORD),
        ),
    ],
)
def test_an_overridden_value_changes_play(path, value, scene):
    assert changes_play("quest", SCENE, scene, path, value)


def stunned(state):
    ada = state.heroes["h1"]
    ada.debilities = ["int"]
    return sheet.modifier(state, ada, "int"), rolled(state)


def scouted(state):
    SETTLERS["scouted"](Loaded(state), state, Pending("scouted", "", about="h1"), "terrain", "")
    return state.heroes["h1"].forwards[-1].amount


def backlash(state):
    ada, spell = state.heroes["h1"], next(each for each in state.content.talents.values() if each.spell)
    ada.wild_magic = True
    talents._pay(Loaded(state), state, ada, spell, Outcome(harm=1), WEAK)
    return ada.hp


def treated(state):
    ada = state.heroes["h1"]
    ada.hp, ada.coins = 1, 5
    shop.buy(Loaded(state), state, ada, "treatment")
    return ada.hp


def dull_prices(state):
    ada = state.heroes["h1"]
    key = carrying.give(state, ada, bow := carrying.of_quality(state.content.items["bow"], "dull"))
    return shop.price(state, ada, bow), shop.worth(state, ada.items[key])


@pytest.mark.parametrize(
    ("name", "value", "scene", "stock", "changed"),
    [
        ("debility", -3, stunned, (-1, 5), (-3, 3)),  # Two 4s, dazed and overloaded.
        ("terrain", 2, scouted, 1, 2),
        ("wild_backlash", 4, backlash, 8, 5),  # From 10 HP, with the spell's own 1.
        ("treatment", 3, treated, 2, 4),
        ("dull_discount_percent", 50, dull_prices, (15, 5), (10, 5)),  # Of 20 coins.
        ("dull_resale_percent", 80, dull_prices, (15, 5), (15, 8)),
    ],
)
def test_an_overridden_value_gives_its_result(name, value, scene, stock, changed):
    assert results("quest", SCENE, scene, f"numbers.{name}", value) == (stock, changed)


def navigated(state):
    state.land.heading = next(key for key in state.land.places if key != state.land.at)
    make_move(Loaded(state, 6), state, state.party[0], Attempt("navigate", "int"))


def guarded(state):
    effects.happen(Loaded(state), state, Turn(does={"guard": 1}))


def fled(state):
    responses.respond(Loaded(state), state, Pending("defied", "", target=responses.FLEE), "")


def bribed(state):
    add_foe(state, icon="beast")
    return responses.bribe(state)


def three_dungeons(state):
    return [placing.place_rooms(state) or state.adventure.rooms for _ in range(3)]


@pytest.mark.parametrize(
    ("path", "value", "scene"),
    [
        ("numbers.good_time", 1, navigated),
        ("solo.numbers.most_foes", 1, lambda state: placing.pack_size(state, "goblin")),
        ("solo.numbers.hardest_hit", 1, lambda state: placing.denizens(state, "cave")),
        ("solo.numbers.minion_hp", 8, placing.minions),
        ("solo.numbers.most_guards", 1, guarded),
        ("solo.numbers.cache_one_in", 1, three_dungeons),
        ("solo.numbers.safe_chest_one_in", 1, three_dungeons),
        ("solo.numbers.fleeing", 3, fled),
        ("solo.numbers.bribe_rations", 1, bribed),
    ],
)
def test_an_overridden_value_changes_an_adventure(path, value, scene):
    assert changes_play("quest", ADVENTURE, scene, path, value)


def entered(state, holds, known):
    key = next(key for key, room in state.adventure.rooms.items() if room.holds == "foes")
    room = state.adventure.rooms[key]
    room.holds = holds
    placing.stock(state, room)
    state.adventure.known |= {key: "A hint."} if known else {}
    delving.enter(Loaded(state, 1), state, key)
    return [each.amount for each in state.party[0].forwards]


def with_gear(state):
    hero = state.party[0]
    hero.items, hero.talents, hero.stats = {}, [], dict.fromkeys(hero.stats, 0)
    carrying.give(state, hero, state.content.items["adventuring-gear"])
    entered(state, "hazard", False)
    wandering.hazard_commands(Loaded(state, 4), state, hero)[-1].run()
    return state.results[str(hero.last_roll)].total


def pack_hp_at(level):
    def scene(state):
        state.party[0].level = level
        return placing.pack_hp(state)

    return scene


def wanderers(state):
    state.adventure.prowler = "goblin"
    encounters.wander_in(Loaded(state), state, "alarm")
    return len(state.foes)


def first_guards(state):
    placing.place_rooms(state)
    return state.adventure.rooms[state.adventure.lair].number


def omens(state):
    effects.threaten(Loaded(state), state, 4)
    return state.adventure.omens


def villain_at(state, hp):
    """Of 12."""
    villain = add_foe(state, hp=12)
    villain.hp, state.adventure.villain_id, state.adventure.fight = hp, villain.id, "hostile"
    return villain


def roused(state):
    villain_at(state, 6)
    return rulings._is_roused(state)


def will_parley(state):
    villain_at(state, 6)
    state.adventure.known["want"] = "Gold."
    return any("parley" in each.name for each in fights.fight_commands(Loaded(state), state, state.party[0]))


def wounds_kept(state):
    villain_at(state, 4)
    encounters.disperse(state)
    return state.adventure.villain_wounds


def woken(state):
    hero = state.party[0]
    hero.items, hero.talents, hero.stats["con"], hero.hp, hero.status = {}, [], 0, 0, "stable"
    delving.come_to(Loaded(state), state)
    return hero.hp


def downtime(state):
    hero = state.party[0]
    hero.coins, hero.debilities = 500, ["str", "dex", "con"]
    return {each.name: each for each in town.downtime_commands(Loaded(state), state, hero)}


def rested(state):
    downtime(state)["recover"].run()
    return len(state.party[0].debilities), [each.picks for each in state.pending.values()]


@pytest.mark.parametrize(
    ("name", "value", "scene", "stock", "changed"),
    [
        ("drop", 2, lambda state: entered(state, "foes", True), [1], [2]),
        ("forewarning", 3, lambda state: entered(state, "hazard", True), [1], [3]),
        ("footings", ["drop"], lambda state: entered(state, "foes", False), [], [1]),
        ("gear", 3, with_gear, 9, 11),
        ("armor_hp", 0, lambda state: placing._toughness(state, FoeKind(name="A", hp=4, armor=1)), 7, 4),
        ("pack_growth", 3, pack_hp_at(3), 11, 15),
        ("fewer_wanderers", 0, wanderers, 2, 3),
        ("first_guards", 2, first_guards, 1, 2),
        ("omen_divisor", 5, omens, 1, 2),  # At 4 of 10.
        ("fury_divisor", 3, roused, True, False),
        ("parley_divisor", 2, will_parley, False, True),
        ("villain_mends_percent", 25, wounds_kept, 4, 6),  # Of 8.
        ("waking_percent", 15, woken, 5, 2),  # Of 10, rounded up.
        ("rest_days", 2, rested, (0, []), (3, [1])),  # Two days leave one cure to pick.
        ("most_carousing", 4, lambda state: sum("carouse" in name for name in downtime(state)), 3, 5),
    ],
)
def test_an_overridden_value_gives_its_result_in_an_adventure(name, value, scene, stock, changed):
    assert results("quest", ADVENTURE, scene, f"solo.numbers.{name}", value) == (stock, changed)


def test_the_reference_quotes_overridden_values():
    solo = {"omen_divisor": 5, "fury_divisor": 3, "parley_divisor": 4, "villain_mends_percent": 25}
    pack = {"numbers": {"debility": -2, "wild_backlash": 3}, "solo": {"numbers": solo}}
    texts = " ".join(topic.text for topic in load_reference(RULES, [pack]))
    quoted = ("Weak is -2", "does 3 more", "At 2/5", "At 1/3 HP", "at 1/4 of", "mends 25% of")
    assert all(each in texts for each in quoted)


def test_a_miss_can_add_more_threat():
    game = undercroft.new("quest", 1, packs=[pack_of("solo.numbers.miss", 4)], dice="own")
    for choice in (next(each.id for each in game.choices if "spout-lore" in each.id), "face:1", "face:1"):
        game.choose(choice)
    assert game.state.adventure.clock == 4


def test_the_starters_foe_is_dealt_and_its_pick_is_sold():
    games = [undercroft.new("quest", seed, packs=[starter("quest")]) for seed in range(6)]
    game = next(
        each for each in games if "grave-moth" in [r.what for r in each.state.adventure.rooms.values()]
    )
    game.choose(next(each.id for each in game.choices if each.id.startswith("buy:war-pick")))
    assert "War Pick" in [held.item.name for held in game.state.party[0].items.values()]
    assert undercroft.autoplay(undercroft.loads(game.dumps())).outcome


def test_the_starters_move_is_rolled():
    packs = [starter("quest")]
    state = undercroft.new("quest", 1, packs=packs, mode="table", players=1).position.snapshot.copy()
    hero, foe = new_hero(state, "fighter", "Ada", "player-1"), add_foe(state)
    game = begin(RULES, state, {"dice": "own"}, packs=packs)
    for choice in (f"move:war-cry:{foe.id}@player-1", "face:6", "face:6"):
        game.choose(choice)
    assert (game.state.foes[foe.id].dazed, sheet.max_hp(state, hero)) == (True, 13)


def test_braces_in_a_foes_name_are_only_letters():
    state = undercroft.new("quest", 1, packs=[pack_of("foes.wolf.name", "{x}")]).position.snapshot.copy()
    encounters.meet(Loaded(state), state, "wolf", 1, "alarm")
    assert state.foes_in_view[0].name == "{x}"


def test_an_added_row_is_drawn():
    pack = pack_of("solo.turns.chest", [{"text": "Coins!", "does": {"coins": 777}}])
    state = undercroft.new("quest", 1, packs=[pack]).position.snapshot.copy()
    effects.draw_turn(Loaded(state), state, "chest")
    assert state.party[0].coins > 777


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("foes.wolf.name", "", "give it one of 1 to 40 characters"),
        ("foes.wolf.damage", -1, "has damage -1: make it 0 to 999"),
        ("foes.wolf.habitat", ["forrest"], "Did you mean 'forest'?"),
        ("items.bow.effect", "poton", "Did you mean 'potion'?"),
        ("items.bow.uses", 10**6, "has uses 1000000"),
        ("classes.bard.hp", 0, "has hp 0: make it 1 to 999"),
        ("classes.bard.kit", ["bow"] * 31, "list at most 30 items"),
        ("classes.bard.starting", ["drilled"] * 2, "lists 'drilled' twice"),
        ("classes.bard.advanced", ["drilled"] * 40, "too many moves"),
        ("talents.rebuke.strong.cover", 3, "has cover 3: make it 0 to 2"),
        ("talents.rebuke.weak.forward", 9, "has forward 9"),
        ("talents.drilled.damage.mele", 1, "Did you mean 'melee'?"),
        ("talents.drilled.spell", True, "say which it is rolled with"),
        ("moves.volley.options.cost.A b", "", "lower-case letters"),
        ("solo.wares", ["priceless"], "give it a price"),
        ("solo.bonds", ["{freind} owes me."], "Did you mean 'friend'?"),
        ("solo.villains.gorm.site", "caves", "Did you mean 'cave'?"),
        ("solo.villains.gorm.foe.hp", 0, "has hp 0"),
        ("solo.villains.gorm.foe.name", "", "has no name"),
        ("solo.turns.death", [], "give it at least one"),
        ("solo.turns.chest", [{"does": {"attack": 0}}], "does attack 0: make it 1 to 99"),
        ("solo.turns.chest", [{"item": "potion"}], "no item 'potion'"),
        ("solo.hazards.fury", {"text": "", "ways": {"str": ""}, "miss": {}}, "give it another"),
        (
            "solo.hazards",
            {key: {"outdoors": False} for key in ("gorge", "ford", "stones")},
            "no hazard is outdoors",
        ),
    ],
)
def test_a_faulty_pack_is_refused_with_its_fix(path, value, words):
    assert words in refusal("quest", path, value)
