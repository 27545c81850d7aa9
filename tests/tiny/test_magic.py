"""Scrolls, potions and magic items."""

import pytest

from tests.tiny.tabletop import FAR, HIT, MISS, NEAR, Play, add_foe, add_hero, duel, fighting, party


def reader(name, **bo):
    """Ada has the scroll and 1 HP, beside Bo. An Ogre is Close, and another Far."""
    state = party("spell-reader", carrying=(f"scroll-of-{name}",), hp=1)
    add_hero(state, **{"hp": 1} | bo), add_foe(state), add_foe(state, away=FAR)
    return state


def cast(name, target="", faces=HIT, **bo):
    return fighting(reader(name, **bo)).do(f"cast:h1:scroll-of-{name}:{target}".rstrip(":"), *faces)


@pytest.mark.parametrize(
    ("name", "target", "hps"),
    [
        ("lightning", "e2", [1, 1, 8, 5]),
        ("frost", "e1", [1, 1, 6, 8]),
        ("fire", "", [1, 1, 7, 7]),
        ("mending", "h2", [1, 5, 8, 8]),
        ("dawn", "", [3, 3, 8, 8]),
    ],
)
def test_a_scroll_harms_or_heals_for_an_action_and_is_used_up(name, target, hps):
    play = cast(name, target)
    assert [each.hp for each in play.state.figures] == hps
    assert play.ada.actions == 1 and f"scroll-of-{name}" not in play.ada.items


def test_a_failure_keeps_the_scroll():
    play = cast("frost", "e1", MISS)
    assert play.ogre.hp == 8 and "scroll-of-frost" in play.ada.items


def test_only_a_spell_reader_casts():
    assert "only a Spell Reader" in duel(carrying=("scroll-of-frost",)).refusal("cast:h1:scroll-of-frost:e1")


def test_an_onlooker_casts_nothing_into_a_fight():
    play = Play(reader("fire")).do("fight-without", *HIT, without="h1")
    assert "Ada is not in a fight" in play.refusal("cast:h1:scroll-of-fire")


def test_a_scroll_s_fire_is_magical_and_a_torch_s_is_not():
    play = duel("spell-reader", foe=("fire-affinity",), holding=("torch",), carrying=("scroll-of-fire",))
    assert play.do("cast:h1:scroll-of-fire", *HIT).ogre.hp == 7
    assert play.attack(5, weapon="torch").ogre.hp == 8


def test_cursing_gives_disadvantage_for_two_turns():
    play = cast("cursing", "e1")
    for dice in (1, 1, 2):
        assert play.end("h1", "h2").dice_for("attack:e1:own:h1") == dice
        play.end("e1", "e2")


def test_sloth_takes_an_action_from_every_foe_for_one_turn():
    play = cast("sloth")
    for actions in (1, 2):
        assert [each.actions for each in play.end("h1", "h2").state.foes] == [actions] * 2
        play.end("e1", "e2")


def test_blessing_gives_the_party_advantage_for_two_turns():
    play = cast("blessing")
    for dice in (3, 3, 2):
        assert play.dice_for("attack:h2:dagger2:e1") == dice
        play.end("h1", "h2", "e1", "e2")


def test_haste_gives_an_action_for_three_turns():
    play = cast("haste", "h2")
    for actions in (3, 3, 3, 2):
        assert play.bo.actions == actions
        play.end("h1", "h2", "e1", "e2")


def test_no_haste_is_wasted_on_the_unconscious():
    assert "Bo is unconscious" in fighting(reader("haste", hp=0)).refusal("cast:h1:scroll-of-haste:h2")


def test_warding_turns_aside_the_next_damage():
    play = cast("warding", "h2", hp=6)
    assert play.do("damage", who="h2", amount=5).do("damage", who="h2").bo.hp == 5


def test_daylight_ends_darkness_and_dazzles_dwarves():
    state = reader("daylight", heritage="dwarf")
    state.dark = True
    play = fighting(state).do("cast:h1:scroll-of-daylight", 5)
    assert (play.state.dark, play.ada.conditions, play.bo.conditions) == (False, {}, {"dazzled": 1})


@pytest.mark.parametrize(
    ("weapon", "away", "damage"), [("singing-sword", 0, 1), ("thunder-maul", NEAR, 2), ("hawk-bow", 0, 1)]
)
def test_a_magic_weapon_has_advantage_against_all_odds_and_lends_none(weapon, away, damage):
    play = duel("spell-touched", holding=(weapon,), away=away, groups=[], conditions={"cursed": 0})
    assert play.dice_for("attack:h1:bolt:e1") == 1
    assert play.attack(1, 1, 5, weapon=weapon).ogre.hp == 8 - damage


@pytest.mark.parametrize(
    ("item", "command", "form"),
    [
        ("cat-boots", "test:h1", {"skill": "athletics"}),
        ("dusk-cloak", "test:h1", {"skill": "sneaking"}),
        ("owl-lens", "test:h1", {"skill": "noticing"}),
        ("owl-lens", "test:h1", {"skill": "traps"}),
        ("silver-brooch", "test:h1", {"skill": "persuading"}),
        ("acorn-amulet", "ask", {"who": "h1", "kind": "save"}),
        ("hare-ring", "fight", {}),
    ],
)
def test_a_charm_overrides_disadvantage_on_its_own_kind_of_test(item, command, form):
    state = party(carrying=(item,), conditions={"cursed": 0}, answers={"asked": "always"})
    add_foe(state)
    play = Play(state)
    assert (play.dice_for(command, **form), play.dice_for("test:h1")) == (3, 1)


def test_a_weapon_may_be_enchanted_for_another_kind_of_test():
    play = Play(party()).do("gift:h1", item="staff", name="Pilgrim's staff", advantage="athletics")
    assert "Magic (Pilgrim's staff)" in play.do("test:h1", 2, 2, 2, skill="athletics").story()


def test_a_glowstone_gives_light_with_no_hand():
    assert duel(carrying=("glowstone",)).do("dark").dice_for("attack:h1:dagger:e1") == 2


def test_an_endless_quiver_is_never_tested():
    play = duel(holding=("sling",), carrying=("endless-quiver",)).attack(2, weapon="sling").do("end-fight")
    assert not play.ada.items["sling"].empty


def test_an_ox_belt_s_two_hp_go_with_it():
    play = Play(party(carrying=("ox-belt",), hp=1)).do("rest")
    assert (play.ada.hp, play.do("drop:h1:ox-belt").ada.hp) == (8, 6)


def test_a_potion_heals_no_higher_than_the_most_and_is_not_wasted_on_the_unhurt():
    assert Play(party(carrying=("potion",), hp=5)).do("use:h1:potion:h1").ada.hp == 6
    assert "unhurt" in Play(party(carrying=("potion",))).refusal("use:h1:potion:h1")


def test_an_antidote_cures_poison():
    play = Play(party(carrying=("antidote",), holding=(), conditions={"poisoned": 2})).do(
        "use:h1:antidote:h1"
    )
    assert (play.ada.conditions, play.ada.items) == ({}, {})
