"""The house classes, their moves and spells, and the foes."""

import pytest

import undercroft
from tests.quest.tabletop import Play, add_foe, campaign
from undercroft.draw.faces import FOES, HEROES
from undercroft.engine.errors import BadPack
from undercroft.games.quest import kit, sheet
from undercroft.games.quest.kit.carrying import give
from undercroft.games.quest.kit.wording import talent_text
from undercroft.games.quest.moves.growth import learnable
from undercroft.games.quest.state import Boost
from undercroft.games.quest.things import Talent

STRONG, WEAK, MISS = (6, 6), (4, 4), (1, 1)
PACK = campaign().content


def knowing(*talents, holding=(), names=("Ada",), **foe):
    """Ada has every stat at +0 and 10 HP. The Ogre, with 20 HP, is the first foe: f101."""
    state = campaign(*names)
    add_foe(state, **{"hp": 20} | foe)
    state.heroes["h1"].talents = list(talents)
    for key in holding:
        give(state, state.heroes["h1"], PACK.items[key], equip=True)
    return state


def lost(play, foe="f101"):
    return play.state.foes[foe].kind.hp - play.state.foes[foe].hp


def only(play, start):
    (found,) = [each for each in play.ids() if each.startswith(start)]
    return found


def bonus(play, start):
    return next(each.caption.cost for each in play.game.choices if each.id.startswith(start))


def test_the_classes_have_their_hp_and_load():
    assert {key: (each.hp, each.load) for key, each in PACK.classes.items()} == {
        "fighter": (10, 12), "paladin": (10, 12), "ranger": (8, 11), "cleric": (8, 10),
        "thief": (7, 9), "bard": (7, 9), "druid": (7, 6), "wizard": (6, 7),
    }  # fmt: skip


@pytest.mark.parametrize("calling", PACK.classes)
def test_a_class_starts_ready_and_has_a_move_for_every_level(calling):
    state = campaign(plain=False, calling=calling)
    hero = state.heroes["h1"]
    assert not sheet.encumbrances(state, hero)
    assert any(held.item.kind == "weapon" for held in sheet.in_use(hero))
    assert len(PACK.classes[calling].advanced) == 9
    while hero.level < 10:
        hero.talents.append(learnable(state, hero)[-1])
        hero.level += 1


def test_the_content_is_marked_as_ours_and_has_faces():
    assert all(each.house for group in (PACK.classes, PACK.talents, PACK.foes) for each in group.values())
    assert all(each.icon in FOES | HEROES for each in (*PACK.classes.values(), *PACK.foes.values()))


def test_every_class_move_does_something_and_no_class_has_two_alike():
    for calling in PACK.classes.values():
        talents = [PACK.talents[key] for key in (*calling.starting, *calling.advanced)]
        rules = {talent_text(PACK, each).removeprefix(each.text).partition(" Needs")[0] for each in talents}
        assert len(rules - {""}) == len(talents)


def test_the_foes_keep_to_the_scale():
    table = {
        "goblin": (2, 0, 2), "kobold": (2, 0, 2), "bandit": (2, 0, 2), "skeleton": (4, 0, 2),
        "zombie": (6, 0, 2), "ogre": (5, 0, 3), "owlbear": (6, 1, 3), "troll": (10, 0, 4),
        "lich": (10, 1, 4), "dragon": (12, 1, 5),
    }  # fmt: skip
    assert table.items() <= {key: (foe.hp, foe.armor, foe.damage) for key, foe in PACK.foes.items()}.items()
    assert len(PACK.foes) >= 30
    assert max(foe.armor for foe in PACK.foes.values()) == 1
    for habitat in ("road", "forest", "hills", "marsh", "crypt", "cave", "ruin"):
        assert sum(habitat in foe.habitat for foe in PACK.foes.values()) >= 2


@pytest.mark.parametrize("key", [key for key, each in PACK.talents.items() if each.stat])
def test_each_rolled_move_applies_something_on_a_hit(key):
    state = knowing(key, holding=["mace"])
    state.heroes["h1"].hp, state.heroes["h1"].debilities = 5, ["str"] * PACK.talents[key].weak.cure
    for dice in (STRONG, WEAK):
        play = Play(state)
        play.do(only(play, "move:"), *dice)
        (result,) = play.state.results.values()
        assert result.changes
        assert not play.waiting()


@pytest.mark.parametrize(
    ("dice", "damage", "hp", "forwards", "xp", "waiting"),
    [(STRONG, 3, 10, [], 0, []), (WEAK, 2, 10, [-1], 0, []), (MISS, 0, 9, [], 1, ["trouble"])],
)
def test_a_spell_in_each_band(dice, damage, hp, forwards, xp, waiting):
    play = Play(knowing("ember-dart", holding=["leather-armor"])).do("move:ember-dart:f101", *dice)
    assert (lost(play), play.hero.hp, play.hero.xp, play.waiting()) == (damage, hp, xp, waiting)
    assert [each.amount for each in play.hero.forwards] == forwards


@pytest.mark.parametrize(("dice", "hp", "debilities"), [(STRONG, 10, []), (WEAK, 9, []), (MISS, 8, ["int"])])
def test_wild_magic_makes_backlash_worse(dice, hp, debilities):
    state = knowing("ember-dart")
    state.heroes["h1"].wild_magic = True
    play = Play(state).do("move:ember-dart:f101", *dice)
    assert (play.hero.hp, play.hero.debilities) == (hp, debilities)


def test_wild_magic_and_spell_bonuses_leave_other_moves_alone():
    state = knowing("loose-the-hawk", "overdraw", "marginalia")
    state.heroes["h1"].wild_magic = True
    play = Play(state)
    assert bonus(play, "move:") == "+0"
    assert (lost(play.do("move:loose-the-hawk:f101", *WEAK)), play.hero.hp) == (1, 10)


def test_backlash_can_bring_last_breath_and_fate_takes_it_back():
    state = knowing("ember-dart")
    state.heroes["h1"].hp = 1
    play = Play(state).do("move:ember-dart:f101", *MISS)
    assert play.hero.status == "dying"
    play.do("fate:roll")
    assert (play.hero.status, play.hero.hp, play.hero.xp, lost(play)) == ("up", 1, 0, 3)


def test_spell_damage_counts_moves_poisons_and_armor():
    state = knowing("ember-dart", "overdraw", "marginalia", armor=1)
    state.heroes["h1"].poisons, state.foes["f101"].poisons = ["bloodweed"], ["serpents-tears"]
    play = Play(state)
    assert bonus(play, "move:") == "+1"
    assert lost(play.do("move:ember-dart:f101", *STRONG)) == 3 + 1 - 1 + 1 - 1


def test_a_spell_that_ignores_armor_heals_its_caster():
    state = knowing("thief-of-warmth", armor=1)
    state.heroes["h1"].hp = 5
    play = Play(state).do("move:thief-of-warmth:f101", *STRONG)
    assert (lost(play), play.hero.hp) == (2, 7)


def test_a_move_is_offered_only_for_foes_in_sight_and_in_range():
    state = knowing("shoulder-charge", "low-blow", "ember-dart", at="near", holding=["mace"])
    add_foe(state, hidden=True)
    assert only(Play(state), "move:") == "move:ember-dart:f101"


def test_an_area_spell_spares_the_hidden_and_the_distant():
    state = knowing("noonday")
    foes = [add_foe(state, at="near"), add_foe(state, at="far"), add_foe(state, hidden=True)]
    play = Play(state).do("move:noonday", *STRONG)
    assert [lost(play), *(lost(play, foe.id) for foe in foes)] == [2, 2, 0, 0]
    assert [foe.dazed for foe in play.state.foes.values()] == [True, True, False, False]


def test_a_weapon_move_uses_the_weapon_its_poison_and_the_foes_answer():
    state = knowing("oathblow", "heavy-hand", holding=["mace"])
    next(iter(state.heroes["h1"].items.values())).coating = "bloodweed"
    play = Play(state).do("move:oathblow:f101", *WEAK)
    assert (lost(play), play.hero.hp, play.state.foes["f101"].poisons) == (2 + 1 + 1, 8, ["bloodweed"])


def test_a_challenge_draws_attacks_and_a_charge_drives_back():
    play = Play(knowing("call-them-out", "shoulder-charge", names=("Ada", "Bo")))
    play.do("move:call-them-out", *WEAK).guide("attack:f101", hero="h2")
    assert [hero.hp for hero in play.state.party] == [8, 10]
    assert play.do("move:shoulder-charge:f101", *STRONG).state.foes["f101"].range == "reach"


def test_healing_wakes_the_stable_and_its_cost_falls_on_the_healer():
    state = knowing("knit-flesh", "infirmarian", names=("Ada", "Bo", "Cy"))
    for key, status in (("h2", "stable"), ("h3", "dying")):
        state.heroes[key].hp, state.heroes[key].status = 0, status
    play = Play(state)
    assert "move:knit-flesh:h3" not in play.ids()
    bo = play.do("move:knit-flesh:h2", *WEAK).state.heroes["h2"]
    assert (bo.hp, bo.status, bo.forwards, play.hero.forwards) == (3, "up", [], [Boost(-1, "Knit Flesh")])


def test_a_cure_takes_a_poison_first_and_then_a_debility():
    state = knowing("wash-clean")
    state.heroes["h1"].poisons, state.heroes["h1"].debilities = ["bloodweed"], ["str"]
    play = Play(state).do("move:wash-clean:h1", *STRONG)
    assert (play.hero.poisons, play.hero.debilities) == ([], ["str"])
    assert play.do("move:wash-clean:h1", *STRONG).hero.debilities == []


def test_a_blessing_reaches_the_party_and_does_not_pile_up():
    play = Play(knowing("benediction", "pane-of-force", names=("Ada", "Bo")))
    play.do("move:benediction", *STRONG).do("move:benediction", *STRONG)
    assert [hero.forwards for hero in play.state.party] == [[Boost(1, "Benediction")]] * 2
    assert play.do("move:pane-of-force:h2", *STRONG).state.heroes["h2"].cover == 1


@pytest.mark.parametrize(
    ("talent", "holding", "foe", "damage"),
    [
        ("heavy-hand", ["mace"], {}, 3),
        ("full-draw", ["mace"], {}, 2),
        ("full-draw", ["bow", "arrows"], {"at": "far"}, 3),
        ("more-beast-than-not", [], {"at": "hand"}, 3),
        ("more-beast-than-not", ["mace"], {}, 2),
        ("find-the-seam", ["mace"], {"armor": 2}, 1),
        ("between-the-ribs", ["mace"], {"armor": 2}, 2),
    ],
)
def test_passive_damage_and_tags(talent, holding, foe, damage):
    play = Play(knowing(talent, holding=holding, **foe))
    play.do(only(play, ("hack:", "volley:")), *STRONG)
    assert lost(play.pick("hack", "avoid") if play.waiting() else play) == damage


def test_passive_armor_hp_and_load():
    state = knowing("weathered", "roll-with-it")
    assert (sheet.max_hp(state, state.heroes["h1"]), sheet.capacity(state, state.heroes["h1"])) == (12, 14)
    assert Play(state).guide("attack:f101", hero="h1").hero.hp == 9


@pytest.mark.parametrize(
    ("talents", "expected"),
    [((), "-1"), (("drilled",), "+0"), (("master-at-arms",), "+0"), (("stage-fencing",), "+1")],
)
def test_passive_bonuses_to_a_roll(talents, expected):
    state = knowing(*talents, holding=["great-sword"])
    state.heroes["h1"].stats["cha"] = 2
    assert bonus(Play(state), "hack:") == expected


def test_the_rules_of_a_move_are_written_from_its_numbers():
    assert talent_text(PACK, PACK.talents["ember-dart"]) == (
        "A spark with a grudge. Cast with INT against a foe. 10+: 3 damage. "
        "7-9: 2 damage, you take -1 forward. 6-: you take 1 damage past armor."
    )
    assert (
        talent_text(PACK, Talent(name="X", hp=2, stat_for={"parley": "str"}))
        == "+2 max HP. Parley may use STR."
    )


def test_the_reference_has_each_thing_once_and_marks_what_is_ours():
    listed = undercroft.new("quest", 1, mode="table").rules.reference(PACK)
    topics = {each.key: each for each in listed}
    assert len(topics) == len(listed)
    assert {*PACK.classes, *PACK.talents, *PACK.foes, *PACK.items, "cover", "tag-piercing"} <= topics.keys()
    assert ["House content" in topics[key].text for key in ("wizard", "dragon", "bow")] == [True, True, False]


@pytest.mark.parametrize(
    ("pack", "fault"),
    [
        ({"classes": {"bard": {"kit": ["lute"]}}}, "no item 'lute'"),
        ({"classes": {"bard": {"starting": ["hum"]}}}, "no move 'hum'"),
        ({"classes": {"bard": {"stats": ["cha"]}}}, "six stats"),
        ({"talents": {"drilled": {"needs": "overdraw"}}}, "can never learn"),
        ({"talents": {"drilled": {"bonus": {"hack": 1}}}}, "no move 'hack'"),
        ({"talents": {"ember-dart": {"aim": "self"}}}, "aimed at one"),
        ({"talents": {"volley": {"name": "Mine"}}}, "stock move's key"),
        ({"foes": {"Big Rat": {"name": "Rat", "hp": 1}}}, "lower-case"),
        ({"foes": {"wolf": {"hp": 0}}}, "hp 0: make it 1"),
        ({"items": {"bow": {"weight": -1}}}, "weight -1"),
    ],
)
def test_a_faulty_pack_is_refused_with_its_reason(pack, fault):
    with pytest.raises(BadPack, match=fault):
        undercroft.new("quest", 1, mode="table", packs=[pack])


@pytest.mark.parametrize(
    ("part", "value"),
    [("calling", "cook"), ("talents", ["hum"]), ("stats", {}), ("fate", 8), ("hp", -1), ("seat", "player-2")],
)
def test_an_impossible_hero_is_found(part, value):
    state = campaign("Ada", "Bo")
    assert not kit.hero_faults(state)
    setattr(state.heroes["h1"], part, value)
    assert kit.hero_faults(state)
