"""What a pack can do to Tiny Dungeon, and what it may not."""

import pytest

import undercroft
from tests.homebrew.overriding import Loaded, changes_play, pack_of, refusal, results, starter
from tests.tiny.tabletop import add_foe, add_hero, table
from undercroft.games.tiny import blows, fumbles, harm, measure, pools, resting, sheet, trials, turns, weapons
from undercroft.games.tiny.delve import camp, encounters, placing, running, treasure
from undercroft.games.tiny.gm import foes
from undercroft.games.tiny.making import creation, growth, legal, shop
from undercroft.games.tiny.state import Blow, Trial
from undercroft.games.tiny.things import Recipe

SCENE = table()
add_hero(SCENE, "marksman", "diehard", "fleet-of-foot", "brawler", heritage="dwarf", holding=["longbow"])
add_hero(SCENE, "shield-bearer", heritage="goblin", hp=1)
add_hero(SCENE, "brawler", holding=[], hp=0)
add_foe(SCENE, "regenerating").hp = 1
DELVE = undercroft.new("tiny", 1, growth="xp").position.snapshot


def attack(state, berserk=False):
    ada = state.heroes["h1"]
    ada.focused = True
    return weapons.attack_trial(state, ada, "longbow", ada.items["longbow"], state.enemies["e1"], berserk)


def passed(kind, actor, target=""):
    trial = Trial(kind, actor, kind, target=target, detail="heal")
    return lambda state: trials.attempt(Loaded(state, 6), state, trial)


def hours(number, pastime):
    def scene(state):
        creation.gain_trait(state, bo := state.heroes["h2"], "armor-master")
        bo.armor, state.heroes["h1"].hp = 0, 1
        resting.pass_hours(Loaded(state), state, [state.heroes["h1"], bo], number, pastime)

    return scene


def struck(amount, **more):
    return lambda state: harm.wound(Loaded(state), state, Blow("h1", amount, "a rock", **more))


def sold(state):
    shop.shop_commands(Loaded(state), state, state.heroes["h1"])[-1].run()


@pytest.mark.parametrize(
    ("path", "value", "scene"),
    [
        ("traits.marksman.amount", 2, attack),
        ("traits.berserker.amount", 3, lambda state: attack(state, True)),
        ("traits.armor-master.amount", 5, hours(8, "repair")),
        ("traits.diehard.amount", 2, struck(20)),
        ("traits.healer.amount", 1, passed("tend", "h1", "h2")),
        ("traits.unnerving.amount", 3, passed("unnerve", "e1", "h1")),
        ("traits.dark-vision.amount", 3, lambda state: harm.flash(Loaded(state), state)),
        ("traits.fleet-of-foot.amount", 8, lambda state: measure.speed(state, state.heroes["h1"])),
        ("traits.shield-bearer.amount", 3, lambda state: blows.evasion(state, state.heroes["h2"])),
        ("traits.brawler.amount", 3, lambda state: blows.evasion(state, state.heroes["h3"])),
        ("traits.goblin-agility.amount", 2, lambda state: blows.evasion_now(state, state.heroes["h2"])),
        (
            "traits.regenerating.amount",
            2,
            lambda state: turns.begin_turn(Loaded(state), state, state.figure("e1")),
        ),
        ("numbers.revived_hp", 3, passed("dying", "h3")),
        ("numbers.rest_hp", 2, hours(1, "rest")),
        ("numbers.full_sleep", 2, hours(2, "sleep")),
        ("numbers.armor_repair", 2, hours(2, "repair")),
        ("numbers.condition_turns", 5, struck(0, condition="poisoned")),
        ("numbers.resale_percent", 100, sold),
    ],
)
def test_an_overridden_value_changes_play(path, value, scene):
    assert changes_play("tiny", SCENE, scene, path, value)


def actions_when(condition):
    def scene(state):
        state.heroes["h1"].conditions[condition] = 1
        return sheet.actions_a_turn(state, state.heroes["h1"])

    return scene


def rewarded(state):
    foe = state.enemies["e1"]
    foe.hp, foe.last_hit_by = 5, "h1"
    next(each for each in foes._card_commands(Loaded(state), state, foe) if "reward" in each.name).run()
    return foe.hp


def still_broken(state):
    bow = state.heroes["h1"].items["longbow"]
    bow.broken = True
    hours(2, "repair")(state)
    return bow.broken


@pytest.mark.parametrize(
    ("name", "value", "scene", "stock", "changed"),
    [
        ("hasted_actions", 2, actions_when("hasted"), 3, 4),
        ("slowed_actions", -2, actions_when("slowed"), 1, 0),
        ("description_damage", 3, rewarded, 4, 2),
        ("weapon_repair", 3, still_broken, False, True),
    ],
)
def test_an_overridden_value_gives_its_result(name, value, scene, stock, changed):
    assert results("tiny", SCENE, scene, f"numbers.{name}", value) == (stock, changed)


def mishap(state):
    hero, foe = state.party[0], add_foe(state)
    key, held = next(iter(hero.items.items()))
    fumbles.fumble(Loaded(state, 6), state, weapons.attack_trial(state, hero, key, held, foe))


def sleep(state):
    state.party[0].hp = 1
    next(each for each in camp.camp_commands(Loaded(state, 6), state) if each.name == "sleep").run()


def again(state):
    state.delve.stage = "won"
    running.story_commands(Loaded(state), state, state.party)[-1].run()


@pytest.mark.parametrize(
    ("path", "value", "scene"),
    [
        ("delve.on_the_way", [{"holds": "trap"}] * 5, placing.place_dungeon),
        ("delve.aside", [{"holds": "trap"}] * 3, placing.place_dungeon),
        ("delve.numbers.dark_one_in", 1, placing.place_dungeon),
        ("delve.numbers.most_in_a_pack", 2, lambda state: encounters.pack_of(state, "kobold")),
        ("delve.numbers.gold_die", 20, lambda state: treasure.find_gold(Loaded(state, 20), state)),
        ("delve.numbers.prowlers_on", 6, sleep),
        ("numbers.mishaps", ["break"] * 6, mishap),
        ("growth.most_xp_a_session", 5, again),
    ],
)
def test_an_overridden_value_changes_the_delve(path, value, scene):
    assert changes_play("tiny", DELVE, scene, path, value)


def toughened(state):
    hero = state.party[0]
    hero.xp, before = 6, hero.hp
    growth.growth_commands(Loaded(state), state, hero)[0].run()
    return hero.extra_hp, hero.hp - before


def third_lair(state):
    state.delve.number = 3
    return encounters.lair_of(state)[0].hp


def young(state):
    state.heroes, state.delve.size = {"h1": state.party[0]}, 1
    return encounters.pack_of(state, "goblin-king")[0].actions


class Highest(Loaded):
    def draw(self, sides, *args):
        return sides - 1


def met(state):
    encounters.meet(Highest(state), state, [state.content.enemies["kobold"]])
    return measure.gap(state.foes[0].at, measure.CENTRE)


def finds_a_scroll(state):
    state.party[0].traits.append("spell-reader")
    for _ in range(6):
        treasure.find_prize(Loaded(state, 1), state)
    return any(held.item.kind == "scroll" for hero in state.party for held in hero.items.values())


def hours_after(pastime):
    def scene(state):
        camp._spend(Loaded(state, 1), state, pastime)
        return state.delve.hours

    return scene


def fled(state):
    add_foe(state)
    encounters.aftermath(Loaded(state), state)
    return state.delve.hours


def stumbled(spare):
    def scene(state):
        obstacles, hero = state.content.delve.obstacles, state.party[0]
        placing.here(state).what = next(
            key for key, each in obstacles.items() if not (each.harm or each.prize)
        )
        state.delve.hours, hero.armor, before = spare, 0, hero.hp
        trials.attempt(Loaded(state, 1), state, Trial("obstacle", hero.id, "get by"))
        return state.delve.hours, before - hero.hp

    return scene


@pytest.mark.parametrize(
    ("path", "value", "scene", "stock", "changed"),
    [
        ("growth.hp_bought", 2, toughened, (1, 1), (2, 2)),
        ("delve.numbers.lair_harder", 5, third_lair, 25, 31),  # 21, and two delves won.
        ("delve.numbers.young_actions", 2, young, 1, 2),
        ("delve.numbers.farthest_start", 4, met, 2, 4),
        ("delve.numbers.potion_one_in", 1, finds_a_scroll, True, False),
        ("delve.numbers.ammo_hours", 3, hours_after("gather"), 7, 5),  # Of 8.
        ("delve.numbers.broken_sleep_percent", 34, hours_after("sleep"), 5, 6),
        ("delve.numbers.fleeing_hours", 3, fled, 7, 5),
        ("delve.numbers.fleeing_hours", 24, fled, 7, 0),
        ("delve.numbers.obstacle_hours", 3, stumbled(8), (7, 0), (5, 0)),
        ("delve.numbers.haste_harm", 3, stumbled(0), (0, 1), (0, 3)),
    ],
)
def test_an_overridden_value_gives_its_result_in_the_delve(path, value, scene, stock, changed):
    assert results("tiny", DELVE, scene, path, value) == (stock, changed)


def test_near_can_be_widened():
    grid = table(measure="grid")
    assert changes_play("tiny", grid, lambda state: measure.band(state, 1, 9), "numbers.near_squares", 8)


def test_a_human_can_have_no_extra_trait():
    packs = [
        pack_of("traits.versatile.amount", 0),
        pack_of("adventurers.healer.traits", ["healer", "tough", "lucky"]),
    ]
    assert legal.traits_to_choose(undercroft.new("tiny", 1, packs=packs).state.content, "human") == 3


def test_the_starters_enemy_is_dealt_and_fought():
    game = undercroft.new("tiny", 1, packs=[starter("tiny")])
    assert "moss-lurker" in [room.what for room in game.state.rooms.values()]
    assert any(each.id.startswith("buy:") and ":sickle" in each.id for each in game.choices)
    state = game.position.snapshot.copy()
    assert encounters.pack_of(state, "moss-lurker")[0].name == "Moss lurker"
    assert undercroft.autoplay(undercroft.loads(game.dumps())).outcome


def test_the_starters_trait_and_weapon_can_be_chosen():
    state = undercroft.new("tiny", 1, packs=[starter("tiny")], mode="table").position.snapshot.copy()
    traits = ("cave-born", "lucky", "sneaky")
    recipe = Recipe(name="Ash", heritage="treefolk", traits=traits, group="light", mastered="sickle")
    hero = creation.new_hero(state, recipe, "player-1")
    assert (hero.hp, pools.pool_for(state, Trial("test", hero.id, "track", "tracking")).dice) == (13, 3)
    assert sheet.has_mastered(hero, state.content.items["sickle"])


def test_an_added_trap_is_dealt():
    net = pack_of("delve.traps.net", {"name": "A net", "harm": 0, "condition": "slowed"})
    game = undercroft.new("tiny", 1, packs=[net, pack_of("delve.on_the_way", [{"holds": "trap"}] * 5)])
    assert "net" in [room.what for room in game.state.rooms.values()]
    assert undercroft.autoplay(game).outcome


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("enemies.Big Rat", {"name": "Rat", "hp": 1}, "lower-case letters"),
        ("enemies.wolf.name", " ", "give it one of 1 to 38 characters"),
        ("enemies.wolf.hp", 0, "has 0 HP: give it at least 1"),
        ("enemies.wolf.hp", 1000, "at most 999"),
        ("enemies.wolf.actions", 9, "has actions 9: make it 0 to 8"),
        ("enemies.wolf.attack", "", "attack has no name"),
        ("enemies.wolf.traits", ["venemous"], "Did you mean 'venomous'?"),
        ("threats.low.least", 9, "make most 9 or more"),
        ("heritages.fey.trait", "tough", "whose kind is heritage"),
        ("heritages.fey.trait", "claw", "Did you mean 'claws'?"),
        ("traits.tough.amount", 1, "no rule uses the amount"),
        ("traits.brawler.amount", 4, "make it 1 to 3"),
        ("traits.tough.advantage", ["forse"], "Did you mean 'force'?"),
        ("traits.tough.gives", "sheild", "Did you mean 'shield'?"),
        ("skills.save.needs_trait", "tough", "take out its needs_trait"),
        ("items.potion.effect", "heel", "Did you mean 'heal'?"),
        ("items.potion.effect", "harm", "make its kind scroll"),
        ("items.potion.amount", -1, "has amount -1: make it 0 to 20"),
        ("items.stick", {"name": "Stick", "kind": "weapon"}, "give it a reach"),
        ("items.axe.type", "potion", "no type of weapon 'potion'"),
        (
            "items",
            {key: {"magic": True} for key in SCENE.content.weapon_types("heavy")},
            "no heavy melee weapon",
        ),
        ("delve.party", ["night"], "Did you mean 'knight'?"),
        ("delve.sites.mill.denizens", [], "denizens"),
        ("delve.sites.mill.foe", "spider-qeen", "Did you mean 'spider-queen'?"),
        ("delve.traps.pit.condition", "poison", "Did you mean 'poisoned'?"),
        (
            "delve.obstacles.ward",
            {"name": "A ward", "ways": {"magic": ""}, "passed": "", "failed": ""},
            "add a way",
        ),
        ("delve.numbers.lair_actions", [4], "lair_actions"),
        ("adventurers.knight.traits", [], "Brunna is illegal"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_fix(path, value, words):
    assert words in refusal("tiny", path, value)
