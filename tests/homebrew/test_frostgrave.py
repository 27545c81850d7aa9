"""What a pack can do to Frostgrave, and what it may not."""

from functools import partial

import pytest
from msgspec import structs

import undercroft
from tests.frostgrave.scenario import door, position
from tests.homebrew.overriding import Loaded, changes_play, pack_of, refusal, results, starter
from undercroft.dungeon.squares import square_at
from undercroft.engine.events import added_up
from undercroft.engine.packs import load_content, load_reference
from undercroft.engine.starting import begin
from undercroft.games.frostgrave import tables
from undercroft.games.frostgrave.campaign import survival
from undercroft.games.frostgrave.campaign.ledger import Ledger
from undercroft.games.frostgrave.campaign.legality import spell_problem
from undercroft.games.frostgrave.companion import discovery
from undercroft.games.frostgrave.companion import turns as companion_turns
from undercroft.games.frostgrave.rules import RULES
from undercroft.games.frostgrave.skirmish import (
    aims,
    casting,
    crowd,
    harm,
    melee,
    phases,
    placing,
    profile,
    reach,
    shooting,
    spells,
    traps,
    turns,
)
from undercroft.games.frostgrave.state import Treasure

FIELD = position(
    """
    W  . 2  . . . . . . . . . . . . . . . . . . . . . . c5
    .  1 c1 . . . . . . . . . c2 . . . . . . . . . . . . .
    .  3 .  . . . . . . . . . . . . . . . . . . . . . . .
    A  . .  . . . . $ . . . . . c3 c4 . . . . . . . . . . .
    """,
    {"c1": "boar", "c2": "bear", "c3": "gnoll-thug", "c4": "gnoll-shaman", "c5": "wraith"},
    phase="wizard",
)
FIELD.figure("3").health = FIELD.figure("W").health = 2
FIELD.figure("W").items, FIELD.figure("W").moves = (), 1
FIELD.figure("c5").conditions["phosphorescent-spray"] = 0
FIELD.figure("c1").conditions["curse"] = 1
FIELD.treasures.append(Treasure(2, square_at(1, 4), carrier="A"))
TRAPS = list(FIELD.content.tables["trap"].faces)


def of(rule, *marks, more=()):
    return lambda state: rule(state, *map(state.figure, marks), *more)


def sprung(trap, *faces, victim="1"):
    return lambda state: traps.spring(
        Loaded(state, TRAPS.index(trap) + 1, *faces), state, state.figure(victim)
    )


def cast(key, target="", square=(8, 2), faces=(1,)):
    def scene(state):
        casting = spells.Casting(key, state.figure("W"), target, square_at(*square), 18)
        spells.take_effect(Loaded(state, *faces), state, casting)

    return scene


def aimed(key, target=""):
    return lambda state: list(aims.squares(state, state.figure("W"), key, target))


def shot_at(mark):
    def scene(state):
        shot = spells.spell_shot(state, state.figure("W"), "elemental-bolt")
        target = state.figure(mark)
        return shooting.attack_parts(state, shot, target), shooting.dodge_parts(state, shot, target)

    return scene


def commanded(state):
    state.now.called = phases.call_up(state)
    state.figure("1").begun = True
    return [each.mark for each in phases.ready(state)]


def slipped(state):
    state.figure("1").where = "slipped"
    turns.upkeep_step(Loaded(state, 10), state)


def wanderers(state):
    placing.send_wanderers(Loaded(state, 1), state, state.figure("W"))


def court(state):
    return tables.roll_court(Loaded(state, 1), state.content)


def number_of(spell):
    return partial(casting.casting_number, side=0, spell=spell)


@pytest.mark.parametrize(
    ("path", "value", "scene"),
    [
        ("numbers.wounded_roll", -4, of(profile.on_every_roll, "3")),
        ("numbers.carrier_fight", -3, of(profile.stat, "A", more=["fight"])),
        ("numbers.unarmed_fight", 0, of(melee.fight_parts, "W", "c1")),
        ("numbers.unarmed_damage", 0, of(melee.blow_of, "W", "c1")),
        ("numbers.support", 1, of(melee.fight_parts, "1", "c1")),
        ("numbers.most_support", 1, of(melee.fight_parts, "1", "c1")),
        ("numbers.charge_fight", 4, of(melee.fight_parts, "c1", "1", more=[True])),
        ("numbers.strong_damage", 4, of(melee.blow_of, "c2", "1")),
        ("numbers.shaman_will", 4, of(profile.stat, "c3", more=["will"])),
        ("numbers.shaman_reach", 0, of(profile.stat, "c3", more=["will"])),
        ("numbers.large_dodge", -4, shot_at("c2")),
        ("numbers.in_the_way", 2, shot_at("c5")),
        ("numbers.shooter_moved", 2, shot_at("c2")),
        ("numbers.glowing_shot", 1, shot_at("c5")),
        ("numbers.glowing_sight", 30, lambda state: crowd.sees(state, square_at(1, 1), state.figure("c5"))),
        ("numbers.command_reach", 1, phases.call_up),
        ("numbers.most_commanded", 1, commanded),
        ("numbers.apprentice_casting", -4, of(casting.casting_parts, "A")),
        ("numbers.aligned_casting", 1, number_of("leap")),
        ("numbers.neutral_casting", 1, number_of("heal")),
        ("numbers.opposed_casting", 1, number_of("teleport")),
        ("numbers.backlash", [], partial(casting.backlash, missed_by=10)),
        ("numbers.most_creatures", 5, wanderers),
        ("numbers.wanderers_distance", 16, wanderers),
        ("court.ruler", "vampire", court),
        ("court.guards", 1, court),
        ("traps.explosive-rune.shot", 1, sprung("explosive-rune", 10, 1)),
        ("traps.explosive-rune.blast", 0, sprung("explosive-rune", 10)),
        ("traps.explosive-rune.magic", False, sprung("explosive-rune", 15, 1, victim="c5")),
        ("traps.nullwave.damage", 3, sprung("nullwave", 1)),
        ("traps.personal-demon.creature", "imp", sprung("personal-demon")),
        ("traps.personal-demon.will", 2, sprung("personal-demon")),
        ("traps.pit.damage", 3, sprung("pit", 1)),
        ("traps.poison-dart.shot", 1, sprung("poison-dart", 10, 1)),
        ("traps.siren.distance", 1, sprung("siren")),
        ("traps.smoke-bomb.blast", 3, sprung("smoke-bomb", 1)),
        ("traps.spring-loaded-axe.damage", 5, sprung("spring-loaded-axe", 10, 1)),
        ("traps.teleport-pad.distance", 0, sprung("teleport-pad", 1, victim="c2")),
        ("traps.time-slip.will", 15, slipped),
        ("traps.wall-of-force.distance", 0, sprung("wall-of-force", 1, victim="c2")),
        ("traps.whispers.distance", 0, sprung("whispers", 1, victim="c2")),
        ("spells.heal.amount", 1, cast("heal", "3")),
        ("spells.steal-health.amount", 1, cast("steal-health", "c2")),
        ("spells.combat-awareness.amount", 3, cast("combat-awareness", "1")),
        ("spells.curse.amount", 1, of(aims.targets, "W", more=["curse"])),
        ("spells.bone-dart.magic", True, cast("bone-dart", "c5", faces=(15, 1))),
        ("spells.poison-dart.leaves", "poisoned", cast("poison-dart", "c2", faces=(15, 1))),
        ("spells.imp.creature", "minor-demon", cast("imp")),
        ("spells.raise-zombie.creature", "skeleton", cast("raise-zombie")),
        ("spells.wall.distance", 2, cast("wall", "across")),
        ("spells.fog.distance", 2, cast("fog", "across")),
        ("spells.imp.distance", 5, aimed("imp")),
        ("spells.leap.distance", 5, aimed("leap", "A")),
        ("spells.telekinesis.distance", 2, aimed("telekinesis", "1")),
    ],
)
def test_an_overridden_value_changes_play(path, value, scene):
    assert changes_play("frostgrave", FIELD, scene, path, value)


def critical_damage(state):
    return harm.damage_of(state, state.figure("1"), 22, harm.Blow(), True)[0]


def critical_worth(state):
    """What critical hits add to the mean damage of a thug's blow at a thug, in 400ths."""
    pair, means = (state.figure("1"), state.figure("2")), []
    for on in (True, False):
        state.setup = structs.replace(state.setup, criticals=on)
        means.append(melee.melee_outlook(state, *pair).damage)
    return round(400 * (means[0] - means[1]))


def parried(state):
    state.figure("A").items = ("staff",)
    return dict(melee.blow_of(state, state.figure("1"), state.figure("A")).bonuses)["enemy's staff"]


def shieldless(state):
    knight = state.figure("1")
    knight.kind, knight.base, knight.items = "knight", state.content.figures["knight"].stats, ("two-hander",)
    return profile.stat(state, knight, "armour")


def under(condition, stat, mark="1"):
    def scene(state):
        state.figure(mark).conditions[condition] = 0
        return profile.stat(state, state.figure(mark), stat)

    return scene


def carrier(state):
    figure = state.figure("A")
    return profile.pace(state, figure), added_up(profile.roll_parts(state, figure, "move"))


def initiative(face):
    def scene(state):
        state.figure("1").kind = "tunnel-fighter"
        turns.initiative_step(Loaded(state, face, TRAPS.index("pit") + 1, 1), state)
        return state.sides[0].wall_pass, sum(each.where == "down" for each in state.figures)

    return scene


def late_wanderers(state):
    state.turn, before = 6, len(state.figures)
    turns._roll_for_wanderers(Loaded(state, 15, 1), state)
    return len(state.figures) - before


def dropped(state):
    sprung("death-from-above", 7)(state)
    return state.figures[-1].kind


def injured(state):
    ledger = Ledger(Loaded(state, 3, 1), state, 0)
    survival.roll_survival(ledger, 0)
    return ledger.warband.members[0].injuries.move


@pytest.mark.parametrize(
    ("path", "value", "scene", "stock", "changed"),
    [
        ("numbers.critical_multiplier", 3, critical_damage, 24, 36),  # 22 less Armour 10.
        (
            "numbers.critical_multiplier",
            3,
            critical_worth,
            12 * 20,
            24 * 20,
        ),  # A 20 beats all 20 faces.
        ("numbers.parried_damage", -3, parried, -1, -3),
        ("numbers.shieldless_armour", -2, shieldless, 12, 11),
        ("numbers.blinded_move", 3, under("blinding-light", "move"), 1, 3),
        ("numbers.blinded_fight", -2, under("blinding-light", "fight"), 0, -2),
        ("numbers.sapped_will", -2, under("willsap", "will", "W"), 0, -2),
        ("numbers.carrier_move_percent", 75, carrier, (30, 3), (45, 4)),  # Of Move 6.
        ("numbers.second_move_percent", 100, of(reach.allowances, "1"), [60, 30], [60, 60]),
        ("numbers.tunneller_passes", 17, initiative(17), (False, 0), (True, 0)),
        ("numbers.initiative_trap", 2, initiative(2), (False, 0), (False, 1)),  # The pit fells a hurt figure.
        ("numbers.solo_wanderers_turns", 1, late_wanderers, 0, 1),  # 15 + 3, or 15 + 6, against 21.
        ("traps.death-from-above.level", 3, dropped, "bear", "vampire"),
        ("campaign.house.injury_loss", 2, injured, -1, -2),
        ("campaign.house.injury_loss", 5, injured, -1, -2),  # No stat loses more than 2.
    ],
)
def test_an_overridden_value_gives_its_result(path, value, scene, stock, changed):
    assert results("frostgrave", FIELD, scene, path, value) == (stock, changed)


def test_mould_can_be_slower_to_cross():
    def two_squares(state):
        return reach.Reach(state, state.figure("1")).lengths[square_at(3, 1)]

    room = position("1 * * .", areas={1: ("plain", "mould")})
    assert results("frostgrave", room, two_squares, "numbers.rough_cost", 3) == (40, 60)


def companion_trap(trap):
    def scene(state):
        discovery.spring_trap(Loaded(state, TRAPS.index(trap) + 1, 7), state, "a thug")
        return state

    return scene


def companion_turn(*faces):
    def scene(state):
        state.turn = 5
        companion_turns.next_turn(Loaded(state, *faces, TRAPS.index("siren") + 1, 1), state)
        return state

    return scene


@pytest.mark.parametrize(
    ("path", "value", "scene", "words"),
    [
        ("traps.death-from-above.level", 3, companion_trap("death-from-above"), "Vampire"),
        ("traps.personal-demon.creature", "imp", companion_trap("personal-demon"), "Imp"),
        ("traps.personal-demon.will", 2, companion_trap("personal-demon"), "with Will +2"),
        ("numbers.tunneller_passes", 17, companion_turn(17), "rolled 17: a tunnel fighter"),
        ("numbers.initiative_trap", 2, companion_turn(2), "A trap for"),
        ("numbers.solo_wanderers_turns", 1, companion_turn(5, 15), "Put them"),
    ],
)
def test_the_companion_follows_an_overridden_value(path, value, scene, words):
    state = undercroft.new("frostgrave", 1, mode="companion", players=1).position.snapshot
    assert [words in repr(each) for each in results("frostgrave", state, scene, path, value)] == [False, True]


def test_the_reference_quotes_overridden_values():
    numbers = {"critical_multiplier": 3, "carrier_move_percent": 75, "rough_cost": 3, "tunneller_passes": 17}
    texts = " ".join(topic.text for topic in load_reference(RULES, [{"numbers": numbers}]))
    assert all(each in texts for each in ("does x3 damage", "75% of Move", "1/3 speed", "or 17+ with"))


def test_cover_can_be_overridden():
    doorway = position("W . . c1 ,", doors=[door(1, (3, 1), (4, 1), state="open")])
    furnished = position("W . * c1 .", areas={1: ("plain", "cupboard")})
    assert changes_play("frostgrave", doorway, shot_at("c1"), "numbers.light_cover", 1)
    assert changes_play("frostgrave", furnished, shot_at("c1"), "numbers.heavy_cover", 1)


def test_thicker_rock_can_be_crossed():
    def crossings(*packs):
        state = position("1 . # # # # , ,")
        state.sides[0].wall_pass = True
        return len(begin(RULES, state, {"dice": "own", "pace": "ask"}, packs=packs).choices)

    assert crossings(pack_of("numbers.thickest_wall", 4)) > crossings()


def test_a_revealed_secret_can_lie_nearer():
    def lies(*packs):
        state = undercroft.new("frostgrave", 1, packs=packs).position.snapshot.copy()
        state.sides[0].reveals_secret = True
        game = begin(RULES, state, {"dice": "auto", "pace": "ask"}, packs=packs)
        game.choose("open:door-2")
        return game.state.treasures[0].square

    assert lies(pack_of("spells.reveal-secret.distance", 1)) != lies()


def test_a_new_wizard_can_know_fewer_spells():
    stock = FIELD.content.campaign.warbands
    fewer = {key: {"spells": [*each.spells[:2], *each.spells[3:7]]} for key, each in stock.items()}
    pack = {"campaign": {"own_spells": 2, "neutral_spells": 1, "warbands": fewer}}
    assert len(undercroft.new("frostgrave", 1, packs=[pack]).state.sides[0].warband.spells) == 6


def brewed(*packs):
    state = FIELD.copy()
    state.bind(load_content(RULES, packs))
    return state


def test_the_starters_creature_is_met_and_its_spell_works():
    state = brewed(starter("frostgrave"))
    wanderers(state)
    assert state.figures[-1].name == "Frost hound"
    cast("rime", "c2")(state)
    assert profile.stat(state, state.figure("c2"), "move") == 3
    known = ["rime", *state.content.campaign.warbands["ember-company"].spells[1:]]
    assert not spell_problem(state.content, "elementalist", known)


def test_the_starters_axe_is_found_on_a_rack():
    state = position("1 * . # 9", areas={1: ("plain", "rack")})
    game = begin(RULES, state, {"dice": "own", "pace": "ask"}, packs=[starter("frostgrave")])
    for choice in (next(each.id for each in game.choices if "rack" in each.label), "face:1", "take"):
        game.choose(choice)
    assert profile.melee_weapon(game.state, game.state.figure("1")).name == "Ice axe"


def test_an_added_soldier_can_be_hired():
    porter = {"name": "Porter", "stats": {"move": 6, "armour": 10, "health": 9}, "cost": 5}
    game = undercroft.new("frostgrave", 1, packs=[pack_of("figures.porter", porter)], soldiers="porter")
    assert game.state.figure("1").health == 9


def test_an_added_trap_does_its_damage_and_leaves_its_condition():
    state = brewed(
        pack_of("traps.tar", {"name": "Hot tar", "text": "", "damage": 2}),
        pack_of("conditions.tar", {"name": "Tarred", "bonus": {"move": -1}}),
        pack_of("tables.trap.faces", ["tar"] * 20),
    )
    sprung("pit")(state)
    assert (state.figure("1").health, profile.stat(state, state.figure("1"), "move")) == (8, 5)


SPELL = {"name": "Zap", "school": "witch", "number": 8, "aim": "enemy", "text": ""}
BEAST = {"name": "Beast", "stats": {"move": 6, "health": 5}}


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        ("creatures.Big Beast", BEAST, "lower-case letters"),
        ("creatures.thug", BEAST, "both a figure and a creature"),
        ("creatures.wolf.stats.health", 0, "Wolf has health 0: make it 1 to 500"),
        ("creatures.wolf.gear", ["dager"], "Did you mean 'dagger'?"),
        ("items.shield.bonus.armour", 99, "make it -30 to 30"),
        ("tables.encounter1.faces", ["wolf"] * 20, "Did you mean 'encounter-1'?"),
        ("tables.encounter-1.faces", ["2 wolfs"] * 20, "Did you mean 'wolf'?"),
        ("tables.encounter-1.faces", ["0 wolf"] * 20, "is no encounter"),
        ("tables.encounter-1.faces", [""] * 20, "is no encounter"),
        ("tables.gnolls.faces", ["2 hyena"] * 20, "Did you mean 'hyena'?"),
        ("tables.encounter-level.faces", ["4"] * 20, "no encounter level '4'"),
        ("tables.cupboard.faces", ["choose"] * 20, "no find 'choose'"),
        ("tables.rack.faces", ["choose"] * 20, "nothing to choose from"),
        ("tables.trap.faces", ["pits"] * 20, "Did you mean 'pit'?"),
        ("court.ruler", "king", "no creature 'king'"),
        ("traps.dud", {"name": "Dud", "text": ""}, "Dud does nothing"),
        ("traps.personal-demon.creature", "", "no creature ''"),
        ("traps.pit.creature", "wolf", "cannot bring a creature"),
        ("schools.witch.opposed", "seer", "no school 'seer'"),
        ("spells.zap", SPELL, "Zap does nothing"),
        ("spells.zap", SPELL | {"shot": 1, "aim": "self"}, "make it enemy"),
        ("spells.zap", SPELL | {"shot": 1, "creature": "wolf"}, "cannot bring a creature"),
        ("spells.zap", SPELL | {"shot": 1, "leaves": "woundd"}, "Did you mean 'wounded'?"),
        ("spells.heal.aim", "square", "make it friend or touch"),
        ("spells.teleport.resisted", True, "set resisted to false"),
        ("spells.grenade.blast", 0, "needs a blast"),
        ("spells.reveal-secret.distance", 0, "at least 1"),
        ("figures.wizard.slots", 0, "no slot for its weapon"),
        ("figures.wizard.traits", ["animal"], "take that trait out"),
        ("campaign.house.default_warband", "ember", "no warband 'ember'"),
        ("numbers.last_turn", 10**9, "last_turn"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_fix(path, value, words):
    assert words in refusal("frostgrave", path, value)
