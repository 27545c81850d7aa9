"""What a pack can do to Dungeon Quest, and what it may not."""

import pytest

import undercroft
from tests.homebrew.overriding import Loaded, changes_play, pack_of, refusal, starter
from tests.quest.tabletop import add_foe, campaign
from undercroft.engine.starting import begin
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.kit import carrying, shop
from undercroft.games.quest.kit.creation import new_hero
from undercroft.games.quest.moves import growth
from undercroft.games.quest.rolling import SETTLERS, Attempt, make_move
from undercroft.games.quest.rules import RULES
from undercroft.games.quest.solo import effects, encounters, placing, responses
from undercroft.games.quest.solo.content import Turn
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
