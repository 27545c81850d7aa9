import pytest

from tests.tiny.tabletop import HIT, NEAR, Play, add_foe, add_hero, duel, fighting, party, table

HP = {"human": 6, "fey": 6, "dwarf": 8, "goblin": 4, "salimar": 5, "treefolk": 9, "karhu": 7, "lizardfolk": 6}


@pytest.mark.parametrize(("heritage", "hp"), [*HP.items(), ("frost-salimar", 5)])
def test_each_has_its_hp_and_only_a_human_a_fourth_trait(heritage, hp):
    traits = "strong, sneaky, tracker" + ", educated" * (heritage == "human")
    play = Play(table(1)).do("build", heritage=heritage, traits=traits, group="light", mastered="axe")
    assert play.state.hero_at("player-1").hp == hp


@pytest.mark.parametrize(("weapon", "dice"), [("longbow", 3), ("shortbow", 3), ("crossbow", 1)])
def test_a_fey_has_mastered_bows_whatever_its_group(weapon, dice):
    assert duel(heritage="fey", holding=(weapon,), away=NEAR).dice_for(f"attack:h1:{weapon}:e1") == dice


def test_a_dwarf_sees_in_the_dark():
    play = duel(heritage="dwarf").do("dark")
    assert (play.dice_for("attack:h1:dagger:e1"), play.end("h1").dice_for("attack:e1:own:h1")) == (2, 1)


def test_sudden_light_dazzles_a_dwarf_for_its_next_turn():
    play = duel(heritage="dwarf", initiative="last").do("flash")
    assert play.dice_for("attack:e1:own:h1") == 2
    assert play.end("e1").dice_for("attack:h1:dagger:e1") == 1
    assert play.end("h1", "e1").dice_for("attack:h1:dagger:e1") == 2


def test_a_goblin_always_evades_and_the_action_adds_nothing():
    play = duel(heritage="goblin")
    assert "always evades" in play.refusal("evade:h1")
    assert play.end("h1").be_attacked(*HIT, 5).be_attacked(*HIT, 4).ada.hp == 3


def test_a_goblin_with_a_shield_gains_by_the_action():
    assert (
        duel("shield-bearer", heritage="goblin").do("evade:h1").end("h1").be_attacked(*HIT, 1, 5).ada.hp == 4
    )


@pytest.mark.parametrize(
    ("heritage", "element", "magic", "hp"),
    [
        ("salimar", "fire", "no", 4),
        ("salimar", "fire", "yes", 2),
        ("salimar", "cold", "no", 2),
        ("frost-salimar", "cold", "no", 4),
        ("frost-salimar", "fire", "no", 2),
    ],
)
def test_its_own_element_heals_a_salimar_unless_it_is_magical(heritage, element, magic, hp):
    assert (
        Play(party(heritage=heritage, hp=3)).do("damage", who="h1", element=element, magic=magic).ada.hp == hp
    )


def test_fire_wakes_a_dying_salimar():
    state = party(heritage="salimar", hp=0)
    add_hero(state)
    assert Play(state).do("damage", who="h1", element="fire").ada.up


def test_a_salimar_does_not_evade_a_flame_that_would_heal_it():
    state = party(heritage="salimar", hp=3)
    add_foe(state, element="fire")
    assert fighting(state).do("evade:h1").end("h1").be_attacked(*HIT).ada.hp == 4


@pytest.mark.parametrize(("pastime", "hours", "hp"), [("rest", 3, 1), ("sun", 3, 4), ("sleep", 6, 9)])
def test_treefolk_heal_by_sleep_or_sun(pastime, hours, hp):
    assert Play(party(heritage="treefolk", hp=1)).do("rest", pastime=pastime, hours=hours).ada.hp == hp


def test_treefolk_gain_nothing_by_potions_or_healers_but_can_be_roused():
    state = party(heritage="treefolk", hp=0)
    add_hero(state, "healer", carrying=("potion",))
    play = Play(state)
    assert all("sleep or sunlight" in play.refusal(each) for each in ("use:h2:potion2:h1", "heal:h2:h1"))
    assert play.do("rouse:h2:h1", *HIT).ada.hp == 1


def test_a_karhu_has_mastered_its_claws_and_cannot_shoot():
    play = duel(heritage="karhu", holding=("sling",))
    assert "cannot use ranged" in play.refusal("attack:h1:sling:e1")
    assert play.attack(6, 6, 6, weapon="claws").ogre.hp == 6


@pytest.mark.parametrize(("heritage", "dice"), [("lizardfolk", 1), ("human", 2)])
def test_appeals_to_lizardfolk_have_disadvantage(heritage, dice):
    play = duel(heritage=heritage, initiative="last", foe=("unnerving",))
    assert play.dice_for("test:e1", skill="appeal", against="h1") == play.dice_for("unnerve:e1:h1") == dice
