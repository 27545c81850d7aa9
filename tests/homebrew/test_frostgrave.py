"""What a pack can do to Frostgrave, and what it may not."""

from functools import partial

import pytest

import undercroft
from tests.frostgrave.scenario import door, position
from tests.homebrew.overriding import Loaded, changes_play, pack_of, refusal, starter
from undercroft.dungeon.squares import square_at
from undercroft.engine.packs import load_content
from undercroft.engine.starting import begin
from undercroft.games.frostgrave import tables
from undercroft.games.frostgrave.campaign.legality import spell_problem
from undercroft.games.frostgrave.rules import RULES
from undercroft.games.frostgrave.skirmish import (
    aims,
    casting,
    crowd,
    melee,
    phases,
    placing,
    profile,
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
