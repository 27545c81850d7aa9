"""Solo play: the Guide's answers and moves, the threat clock, and Fate."""

import pytest

import undercroft
from undercroft.engine.bots import random_bot
from undercroft.engine.starting import begin
from undercroft.engine.table import Table
from undercroft.games.quest import harm
from undercroft.games.quest.rules import RULES
from undercroft.games.quest.solo import delving, effects, encounters, knowledge
from undercroft.games.quest.solo.state import SITE
from undercroft.games.quest.things import STATS
from undercroft.web.roleplay.dock import arrange

MISS, WEAK, STRONG = (1, 1), (4, 4), (6, 6)
TURNS = undercroft.new("quest", 1).state.content.solo.turns


def quiet(state):
    return Table(state, {}, random_bot(0))


def inside(holds="nothing", seed=1, calling="fighter"):
    """A hero with every stat at +0, who has walked as far as the first room that holds that."""
    state = undercroft.new("quest", seed, hero=calling).position.snapshot.copy()
    story = state.adventure
    state.heroes[story.hero].stats, state.land.at = dict.fromkeys(STATS, 0), SITE
    state.heroes[story.hero].hp = state.content.classes[calling].hp
    goal = next(key for key, room in story.rooms.items() if room.holds == holds)
    for key in story.way_to(goal)[:-1]:
        story.rooms[key].visited = story.rooms[key].done = True
    delving.enter(quiet(state), state, goal)
    story.menace = ""
    return state


class Alone:
    """Every die is typed in."""

    def __init__(self, state, packs=()):
        self.game = begin(RULES, state, {"dice": "own"}, packs=packs)

    state = property(lambda self: self.game.state)
    story = property(lambda self: self.state.adventure)
    hero = property(lambda self: self.state.heroes[self.story.hero])
    friend = property(lambda self: self.state.heroes[self.story.friend])

    def offers(self, start):
        return [each.id for each in self.game.choices if each.id.startswith(start)]

    def do(self, start, *dice):
        """Returns what was told."""
        told = self.game.choose(self.offers(start)[0])
        for face in dice:
            told += self.game.choose(f"face:{face}")
        return " ".join(each.text for each in told)

    def pick(self, key, *dice):
        return self.do(next(each for each in self.offers("pick") if each.endswith(f":{key}")), *dice)


def fighting(seed=1, kind="skeleton", number=1, footing="alarm"):
    state = inside(seed=seed)
    encounters.meet(quiet(state), state, kind, number, footing)
    if footing == "alarm":
        encounters.close_in(quiet(state), state)
    return state


@pytest.mark.parametrize("seed", range(6))
def test_what_is_said_to_be_behind_a_door_is_there(seed):
    play = Alone(inside(seed=seed))
    play.do("discern", *WEAK)
    told, key = play.pick("next"), play.story.frontier[0]
    assert play.story.known[key] in told
    arrival, room, tables = play.do(f"door:{key}"), play.story.room, play.state.content.solo
    assert room.name.lower() in told.lower() and room.name.lower() in arrival.lower()
    if room.holds == "foes":
        assert len(play.state.foes) == room.number
        assert all(foe.kind.name.lower()[:3] in told for foe in play.state.foes.values())
    elif room.holds == "hazard":
        assert tables.hazards[play.story.hazard].name in told


@pytest.mark.parametrize("seed", range(3))
def test_strong_lore_names_the_room_that_holds_the_bane(seed):
    play = Alone(inside(seed=seed))
    told = play.do("spout-lore", *STRONG)
    assert next(room.name for room in play.story.rooms.values() if room.bane) in told
    assert play.state.content.solo.villains[play.story.villain].bane in told


def test_weak_lore_is_only_of_interest():
    play = Alone(inside())
    play.do("spout-lore", *WEAK)
    assert list(play.story.known) == ["tale"]


@pytest.mark.parametrize("trapped", [True, False])
def test_a_chest_is_called_false_only_if_it_is(trapped):
    state = inside("chest")
    state.adventure.room.trapped, state.adventure.room.cache = trapped, False
    play = Alone(state)
    play.do("discern", *WEAK)
    assert ("needle" in play.pick("false")) == trapped
    assert "needle" not in play.do("chest")


@pytest.mark.parametrize(
    ("name", "turn"),
    [(name, turn) for name, turns in TURNS.items() for turn in turns if name.startswith(("miss-", "fate-"))],
)
def test_every_move_on_a_miss_and_every_price_of_fate_changes_something(name, turn):
    state = fighting() if name == "miss-fight" else inside()
    before = state.copy()
    assert effects.bites(state, turn)
    effects.happen(quiet(state), state, turn)
    before.dice, before.serial = state.dice, state.serial
    assert state != before


@pytest.mark.parametrize(
    ("does", "measure", "change"),
    [
        ({"harm": 2}, lambda play: play.hero.hp, -2),
        ({"rations": -2}, lambda play: effects.rations(play.hero), -2),
        ({"coins": -10}, lambda play: play.hero.coins, -10),
        ({"friend": 2}, lambda play: play.friend.hp, -2),
        ({"forward": -1}, lambda play: sum(min(0, each.amount) for each in play.hero.forwards), -1),
        ({"guard": 1}, lambda play: play.story.rooms[play.story.lair].number, 1),
        ({"ambush": 1}, lambda play: bool(play.state.foes and play.story.menace), 1),
        ({"wanted": 1}, lambda play: len(play.state.land.places["home"].trouble), 1),
    ],
)
def test_a_miss_has_its_consequence_and_fate_takes_it_back(does, measure, change):
    play = Alone(inside(), [{"solo": {"turns": {"miss-dungeon": [{"does": does}]}}}])
    before = measure(play)
    play.do("discern", *MISS)
    assert (measure(play), play.story.clock, play.hero.xp) == (before + change, 1, 1)
    play.do("fate:roll", 6)  # The d8 finds something odd, which changes none of these.
    assert (measure(play), play.story.clock, play.hero.xp, play.hero.fate) == (before, 0, 0, 6)
    assert play.offers("pick")


def test_the_doomed_draw_only_hard_moves():
    soft = [turn.text for turn in TURNS["miss-dungeon"] if not turn.hard]
    for seed in range(8):
        state = inside(seed=seed)
        state.heroes[state.adventure.hero].fate = 0
        told = Alone(state).do("discern", *MISS)
        assert not any(text in told for text in soft)


def test_knowledge_aid_and_healing_work_once_a_scene():
    state = inside(calling="cleric")
    state.heroes[state.adventure.hero].hp = 1
    play = Alone(state)
    play.do("aid")
    play.do("move:knit-flesh", *STRONG)
    play.do("spout-lore", *STRONG)
    play.do("discern", *WEAK)
    play.pick("control")
    assert not any(map(play.offers, ("aid", "move:knit-flesh", "spout-lore", "discern")))


def test_a_rest_adds_threat_and_cannot_be_repeated():
    state = inside()
    state.heroes[state.adventure.hero].hp = 1
    play = Alone(state)
    play.do("camp", *STRONG)
    assert (play.hero.hp, play.story.clock, play.offers("camp")) == (6, 2, [])


def test_fate_cannot_reach_back_through_a_door():
    play = Alone(inside())
    play.do("spout-lore", *WEAK)
    assert play.offers("fate")
    play.do("door")
    assert not play.offers("fate:roll")


@pytest.mark.parametrize("way_out", ["lose", "fate:roll"])
def test_a_full_clock_waits_for_fate(way_out):
    state = inside()
    state.adventure.clock, state.adventure.omens = state.content.solo.numbers.clock - 1, 2
    play = Alone(state)
    play.do("spout-lore", *MISS)
    assert not play.game.over and not play.offers("door")
    play.do(way_out, *[6] * (way_out != "lose"))
    assert (play.game.outcome, bool(play.offers("door"))) == (
        ("lost", False) if way_out == "lose" else (None, True)
    )


def felled():
    state = fighting(kind="ogre")
    state.heroes[state.adventure.hero].hp = 1
    play = Alone(state)
    play.do("hack", *WEAK)
    return play


@pytest.mark.parametrize(
    ("way_out", "status"), [("die", "dead"), ("fate:roll", "stable"), ("fate:wound", "up")]
)
def test_death_waits_for_fate(way_out, status):
    play = felled()
    play.pick("roll", *MISS)
    assert play.game.choices[0].id == "fate:wound"
    (scene, *_) = arrange(play.game.choices, (), {}, (), (), {}).sections
    assert [group.offers[0].id for group in scene.groups] == ["fate:wound", "fate:roll", "die"]
    play.do(way_out, *[6] * (way_out != "die"))
    assert (play.hero.status, play.game.outcome) == (status, "lost" if way_out == "die" else None)


def test_deaths_bargain_is_collected_on_waking():
    play = felled()
    play.pick("roll", *WEAK)
    play.pick("take")
    owed = play.story.owed
    play.do("wake")
    assert (play.hero.debilities, play.hero.hp, play.story.clock, play.state.foes) == ([owed], 5, 2, {})


def test_a_defended_companion_strikes_back():
    state = fighting()
    state.adventure.menace = foe = next(iter(state.foes))
    play = Alone(state)
    unhurt = play.friend.hp
    play.do("defend", *WEAK)
    assert (play.friend.hp, play.state.foes[foe].hp, play.story.menace) == (unhurt, 2, "")


def test_a_foe_that_is_ignored_attacks_on_a_weak_hit():
    play = Alone(fighting(number=2))
    play.do("hack", *WEAK)
    assert play.hero.hp == 8


@pytest.mark.parametrize(("dice", "paid"), [(STRONG, 0), (WEAK, 15)])
def test_watching_foes_can_be_bought_off(dice, paid):
    play = Alone(fighting(kind="bandit", footing="wary"))
    coins = play.hero.coins
    play.do("parley", *dice)
    assert (play.state.foes, play.hero.coins) == ({}, coins - paid)


def test_a_gambit_works_once_and_at_half_hp_the_villain_answers():
    state = inside("lair")
    villain = state.foes[state.adventure.villain_id]
    villain.hp = villain.kind.hp // 2 + 4
    play = Alone(state)
    play.do(next(each for each in play.offers("defy") if each.endswith("gambit")), *STRONG)
    assert play.story.hazard == "fury" and not play.offers("hack")
    play.do("defy", *MISS)
    assert (play.hero.hp, len(play.hero.debilities), play.story.hazard) == (7, 1, "")
    assert play.offers("close") and not any(each.endswith("gambit") for each in play.offers("defy"))


def test_terms_need_the_villains_want_and_its_wounds_and_lead_to_the_end():
    state = inside("lair")
    villain = state.foes[state.adventure.villain_id]
    harm.hurt_foe(quiet(state), state, villain, harm.Blow([("a test", villain.hp - 1)], ("ignores-armor",)))
    assert not Alone(state.copy()).offers("parley")
    knowledge.learn(quiet(state), state, ["want"])
    play = Alone(state)
    play.do("parley", *STRONG)
    play.do("home")
    play.pick("1")
    assert (play.story.victory, play.hero.xp) == ("spared", 3)
    play.do("settle")
    assert play.game.choices[0].id == "finish"
    first = play.story
    play.do("again")
    assert (play.story.number, play.story.hero, play.story.clock) == (2, first.hero, 0)
    assert play.story.villain != first.villain and play.offers("im-back") and play.hero.bonds


def test_two_doors_in_one_wall_are_told_apart():
    game, doors = undercroft.new("quest", 5), []
    while not any("(door 2)" in each for each in doors):
        game.choose(game.suggest())
        doors = [each.label for each in game.choices if each.id.startswith("door:")]
        assert len(doors) == len(set(doors))
