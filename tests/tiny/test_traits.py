"""Chosen, prestige and enemy traits."""

import pytest

from tests.tiny.tabletop import FAR, HIT, MISS, NEAR, Play, add_foe, add_hero, duel, fighting, party

SLING = {"holding": ("sling",), "groups": ["ranged"], "away": NEAR}


@pytest.mark.parametrize(
    ("trait", "skill"),
    [
        ("acrobat", "athletics"),
        ("alchemist", "alchemy"),
        ("charismatic", "persuading"),
        ("dungeoneer", "dungeons"),
        ("educated", "knowledge"),
        ("fleet-of-foot", "chase"),
        ("insightful", "lies"),
        ("nimble-fingers", "locks"),
        ("perceptive", "noticing"),
        ("perceptive", "waking"),
        ("sneaky", "sneaking"),
        ("strong", "force"),
        ("survivalist", "survival"),
        ("tracker", "tracking"),
        ("trapmaster", "traps"),
    ],
)
def test_it_gives_advantage_on_its_own_kind_of_test(trait, skill):
    play = Play(party(trait))
    assert (play.dice_for("test:h1", skill=skill), play.dice_for("test:h1", skill="recall")) == (3, 2)


@pytest.mark.parametrize(
    ("trait", "skill"), [("beastspeaker", "animals"), ("familiar", "scouting"), ("spell-touched", "magic")]
)
def test_it_opens_a_kind_of_test(trait, skill):
    assert Play(party(trait)).dice_for("test:h1", skill=skill) == 2
    assert "it takes the trait" in Play(party()).refusal("test:h1", skill=skill)


def test_resolute_has_advantage_on_every_save():
    state = party("resolute", answers={"asked": "always"})
    add_hero(state, "resolute", hp=0)
    play = Play(state)
    assert (play.dice_for("ask", who="h1", kind="save"), play.dice_for("ask", who="h1")) == (3, 2)
    assert (play.dice_for("save:h2"), play.dice_for("rouse:h1:h2")) == (3, 3)
    assert play.do("save:h2", 2, 2, 2).dice_for("save:h2") == 1


def test_vigilant_has_advantage_on_initiative():
    state = party("vigilant")
    add_foe(state)
    assert Play(state).do("fight", 1, 1, 5).movers() == ["h1"]


@pytest.mark.parametrize(("skill", "verdict"), [("recall", "Success"), ("knowledge", "Failure")])
def test_eidetic_memory_recalls_on_a_four(skill, verdict):
    assert verdict in Play(party("eidetic-memory")).do("test:h1", 4, 1, skill=skill).story()


def test_tough_has_two_more_hp():
    assert Play(party("tough", hp=1)).do("rest").ada.hp == 8


def test_an_alchemist_brews_once_a_day():
    play = Play(party("alchemist", holding=())).do("brew:h1", 2, 2, 2)
    assert play.ada.items == {} and "once a day" in play.refusal("brew:h1")
    assert [each.item.name for each in play.do("rest").do("brew:h1", 2, 2, 5).ada.items.values()] == [
        "Healing potion"
    ]


@pytest.mark.parametrize(
    ("trait", "holding", "dice"),
    [
        ("brawler", (), 2),
        ("brawler", ("dagger",), 1),
        ("shield-bearer", (), 2),
        ("shield-bearer", ("spear",), 1),
    ],
)
def test_it_evades_on_two_dice_with_the_right_things_in_hand(trait, holding, dice):
    play = duel(trait, holding=holding).do("evade:h1").end("h1")
    assert play.be_attacked(*HIT, *[1, 5][-dice:]).ada.hp == 6


@pytest.mark.parametrize(("weapon", "damage"), [("dagger", 2), ("spear", 3)])
def test_a_berserker_may_take_disadvantage_for_one_more_damage(weapon, damage):
    play = duel("berserker", holding=(weapon,), mastered=[weapon])
    assert play.dice_for(f"attack:h1:{weapon}:e1") == 3
    assert play.do(f"berserk:h1:{weapon}:e1", 5).ogre.hp == 8 - damage


def test_nobody_goes_berserk_with_a_sling():
    assert "berserk:h1:sling:e1" not in duel("berserker", **SLING).ids()


@pytest.mark.parametrize(("hero", "hp"), [(SLING | {"focused": True}, 7), (SLING, 8), ({"focused": True}, 8)])
def test_a_marksman_s_focused_shot_hits_on_a_three(hero, hp):
    assert duel("marksman", **hero).attack(3, 3, weapon=hero.get("holding", ["dagger"])[0]).ogre.hp == hp


def test_quick_shot_reloads_and_fires_in_one_action():
    assert duel("quick-shot", **SLING).attack(*HIT, weapon="sling").attack(*HIT, weapon="sling").ogre.hp == 6


def test_a_diehard_stays_at_one_hp_once_a_day():
    state = party("diehard")
    add_hero(state)
    play = Play(state).do("damage", who="h1", amount=9)
    assert (play.ada.hp, play.copy().do("damage", who="h1").ada.hp) == (1, 0)
    assert play.do("rest").do("damage", who="h1", amount=9).ada.hp == 1


def with_bo(*traits, ada=None, **bo):
    state = party(*traits, **ada or {})
    add_hero(state, **bo), add_foe(state)
    return fighting(state)


@pytest.mark.parametrize(("faces", "hp"), [(HIT, 3), (MISS, 1)])
def test_a_healer_gives_another_two_hp_for_an_action(faces, hp):
    play = with_bo("healer", ada={"hp": 1}, hp=1).do("heal:h1:h2", *faces)
    assert (play.bo.hp, play.ada.actions) == (hp, 1) and "heal:h1:h1" not in play.ids()


def test_a_healer_cures_an_ailment_from_close_by():
    play = with_bo("healer", conditions={"poisoned": 0})
    assert "Bo is not Close" in play.copy().do("withdraw:h1").refusal("cure:h1:h2")
    assert play.do("cure:h1:h2", *HIT).bo.conditions == {}


def test_an_opportunist_answers_a_miss_at_disadvantage():
    play = duel("opportunist", initiative="last", mastered=["dagger"]).be_attacked(*MISS, 5).be_attacked(*HIT)
    assert (play.ogre.hp, play.ada.actions) == (7, 2)


def test_an_opportunist_needs_the_foe_in_reach():
    state = party("opportunist", initiative="last")
    add_foe(state, away=FAR, reach="ranged")
    assert fighting(state).be_attacked(*MISS).waiting() == []


def test_a_free_attack_provokes_no_other():
    assert duel("opportunist", foe=("opportunist",)).attack(*MISS, 2).ada.actions == 1


def test_cleave_follows_each_felled_foe_with_an_attack_at_disadvantage():
    state = party("cleave")
    add_foe(state, hp=1), add_foe(state, hp=1), add_foe(state)
    play = fighting(state).attack(*HIT, 5, 5)
    assert ([each.hp for each in play.state.enemies.values()], play.ada.actions) == ([0, 0, 7], 1)


def test_cleave_obeys_the_rule_for_heavy_weapons_after_the_last_action_too():
    state = party("cleave", "spell-touched", "lucky", holding=("spear",), groups=["heavy"])
    add_hero(state), add_foe(state, hp=1), add_foe(state, away=FAR)
    play = fighting(state).do("evade:h1").attack(*MISS, weapon="spear").pick("luck", "yes", *HIT)
    assert [each.hp for each in play.state.enemies.values()] == [0, 8]


def test_a_defender_takes_a_hit_before_anyone_evades():
    play = with_bo("defender").do("evade:h1").do("evade:h2").end("h1", "h2")
    play.be_attacked(*HIT, target="h2").pick("defend", "yes", 2)
    assert (play.ada.hp, play.bo.hp) == (5, 6)
    assert play.be_attacked(*HIT, target="h2").pick("defend", "no", 2).bo.hp == 5


def test_a_defender_must_be_close():
    play = with_bo("defender").do("withdraw:h1").end("h1", "h2").be_attacked(*HIT, target="h2")
    assert (play.waiting(), play.bo.hp) == ([], 5)


def test_an_armor_master_s_three_hp_come_back_only_by_eight_hours_of_repair():
    play = Play(party("armor-master")).do("damage", who="h1", amount=4)
    assert (play.ada.armor, play.ada.hp) == (0, 5)
    assert play.do("rest", hours=8).do("rest", pastime="repair", hours=7).ada.armor == 0
    assert play.do("rest", pastime="repair", hours=8).ada.armor == 3
    assert play.do("take:h1", item="Armor").do("damage", who="h1").ada.hp == 5


def test_a_barfighter_has_one_more_attack_with_what_is_lying_about_and_no_mastery():
    play = duel("barfighter", holding=("improvised", "dagger"), mastered=["dagger"])
    assert play.dice_for("attack:h1:dagger:e1") == 2
    for _ in range(3):
        play.attack(*HIT, weapon="improvised")
    assert (play.ogre.hp, play.movers()) == (5, ["e1"])


def test_a_dark_fighter_minds_neither_darkness_nor_glare():
    assert duel("dark-fighter").do("dark").dice_for("attack:h1:dagger:e1") == 2
    assert duel("dark-fighter", heritage="dwarf").do("flash").ada.conditions == {}


def test_a_drunken_master_evades_for_nothing_while_drunk():
    play = duel("drunken-master", carrying=("ale",))
    assert play.copy().do("evade:h1").ada.actions == 1
    play.do("use:h1:ale:h1")
    assert [play.dice_for("test:h1", skill=each) for each in ("locks", "persuading", "force")] == [1, 1, 2]
    assert play.attack(*HIT).do("evade:h1").ada.evading


def test_lucky_rerolls_one_failure_a_session():
    play = duel("lucky").attack(1, 1).pick("luck", "yes", *HIT).attack(*MISS)
    assert (play.ogre.hp, play.waiting()) == (7, [])
    assert play.do("end-fight").do("rest").do("test:h1", *MISS).waiting() == []
    assert play.do("session").do("test:h1", *MISS).waiting() == ["luck"]


def test_a_failure_that_waits_on_luck_still_counts_after_the_fight():
    play = (
        duel("lucky").do("ask", who="h1", kind="save", damage=2).pick("asked", "yes", *MISS).do("end-fight")
    )
    assert (play.pick("luck", "no").ada.hp, play.ada.spent) == (4, [])


def test_a_martial_artist_is_proficient_unarmed_and_may_master_it():
    assert duel("martial-artist").dice_for("attack:h1:unarmed:e1") == 2
    assert duel("martial-artist", mastered=["unarmed"]).attack(6, 6, 6, weapon="unarmed").ogre.hp == 6


def test_a_martial_artist_who_brawls_has_one_free_focus_a_day():
    assert "free-focus:h1" not in duel("martial-artist").ids()
    play = duel("martial-artist", "brawler").do("free-focus:h1").attack(4, 4)
    assert (play.ogre.hp, play.ada.actions) == (7, 1) and "free-focus:h1" not in play.ids()


def test_a_bolt_is_two_dice_for_one_damage_and_needs_no_reloading_or_ammo():
    play = duel("spell-touched", away=FAR).attack(6, 6, weapon="bolt").attack(*HIT, weapon="bolt")
    assert play.do("end-fight").ogre.hp == 6


def test_an_archmage_has_advantage_on_all_magic():
    play = duel("spell-touched", "spell-reader", "archmage", carrying=("scroll-of-frost",))
    commands = ("attack:h1:bolt:e1", "cast:h1:scroll-of-frost:e1", "attack:h1:dagger:e1")
    assert [*map(play.dice_for, commands), play.dice_for("test:h1", skill="magic")] == [3, 3, 2, 3]


def test_venom_hinders_attacks_for_two_turns_unless_it_is_saved_against():
    play = duel(foe=("venomous",), initiative="last").be_attacked(*HIT, *HIT)
    assert play.ada.conditions == {}
    play.be_attacked(*HIT, *MISS)
    for dice in (1, 1, 2):
        assert play.dice_for("attack:h1:dagger:e1") == dice
        play.end("h1", "e1")


def test_an_unnerving_enemy_shakes_an_adventurer_for_a_turn_once_a_fight():
    play = duel(foe=("unnerving",), initiative="last").do("unnerve:e1:h1", *HIT)
    assert "unnerve:e1:h1" not in play.ids()
    assert play.end("e1").dice_for("test:h1") == 1
    assert play.end("h1", "e1").dice_for("test:h1") == 2


def test_a_regenerating_enemy_regains_one_hp_as_its_turn_starts():
    assert duel(foe=("regenerating",)).attack(*HIT).attack(*HIT).ogre.hp == 7
