"""The basic moves, band by band, with tags, ranges and cover. Ada has 10 HP; the Ogre 6, and hits for 2."""

import pytest

from tests.quest.outfitting import (
    MISS,
    STRONG,
    WEAK,
    alone,
    carry,
    facing,
    forwards,
    hp,
    last_roll,
    party,
    waiting,
)
from tests.quest.tabletop import Play, add_foe
from undercroft.games.quest.things import STATS

cases = pytest.mark.parametrize


@cases(
    ("extra", "left", "adas", "bos", "at"),
    [
        ("avoid", (10, 4), [], [], "close"),
        ("harm", (8, 3), [], [], "close"),
        ("forward", (8, 4), [1], [], "close"),
        ("give-h2", (8, 4), [], [1], "close"),
        ("force", (8, 4), [], [], "reach"),
    ],
)
def test_hack_and_slash_10_hits_and_an_extra_costs_an_attack(extra, left, adas, bos, at):
    play = facing(party("mace")).do("hack:f1:mace", *STRONG).pick("hack", extra)
    assert (hp(play), forwards(play), forwards(play, "h2")) == (left, adas, bos)
    assert (play.state.foes["f1"].range, play.waiting()) == (at, [])


@cases("dice", [WEAK, (4, 5)])
def test_hack_and_slash_7_to_9_trades_blows(dice):
    play = facing(alone("mace")).do("hack:f1:mace", *dice)
    assert (hp(play), play.hero.xp, play.waiting()) == ((8, 4), 0, [])


@cases(
    "move",
    ["hack:f1:spear", "defend:f1", "defy:str", "spout-lore", "discern-realities", "parley"],
)
def test_a_miss_marks_xp_and_leaves_the_trouble_to_the_guide(move):
    play = facing(alone("spear")).do(move, *MISS)
    assert (hp(play), play.hero.xp, forwards(play), play.waiting()) == ((10, 6), 1, [], ["trouble"])


@cases(
    ("move", "stat"),
    [
        ("hack:f1:mace", "STR"),
        ("hack:f1:rapier", "DEX"),
        ("defend:f1", "CON"),
        ("spout-lore", "INT"),
        ("discern-realities", "WIS"),
        ("parley", "CHA"),
        ("i-know-a-guy", "CHA"),
        ("stay-sharp", "WIS"),
        *((f"defy:{stat}", stat.upper()) for stat in STATS),
    ],
)
def test_each_move_rolls_its_own_stat(move, stat):
    stats = {"str": 1, "dex": 2, "con": 3, "int": -1, "wis": -2, "cha": -3}
    roll = last_roll(facing(alone("mace", "rapier", stats=stats)).do(move, 4, 4))
    assert (roll.modifiers, roll.total) == (((stat, stats[stat.lower()]),), 8 + stats[stat.lower()])


def test_volley_10_is_a_clear_shot():
    play = facing(alone("bow", "arrows"), "far").do("volley:f1:bow", *STRONG)
    assert (hp(play), play.hero.items["arrows"].ammo, last_roll(play).modifiers) == (
        (10, 4),
        3,
        (("DEX", 0),),
    )


@cases(
    ("cost", "left", "ammo", "then"), [("weak", 5, 3, []), ("ammo", 4, 2, []), ("danger", 4, 3, ["danger"])]
)
def test_volley_7_to_9_hits_at_a_cost(cost, left, ammo, then):
    play = facing(alone("bow", "arrows"), "near").do("volley:f1:bow", *WEAK).pick("volley", cost)
    assert (hp(play), play.hero.items["arrows"].ammo, play.waiting()) == ((10, left), ammo, then)


def test_volley_6_misses():
    play = facing(alone("bow", "arrows"), "near").do("volley:f1:bow", *MISS)
    assert (hp(play), play.hero.xp, play.waiting()) == ((10, 6), 1, ["trouble"])


@cases(("gear", "source"), [(("bow", "arrows"), "arrows"), (("throwing-daggers",), "throwing-daggers")])
def test_the_last_ammo_ends_the_shooting(gear, source):
    state = alone(*gear)
    state.heroes["h1"].items[source].ammo = 1
    play = facing(state, "near").do(f"volley:f1:{gear[0]}", *WEAK).pick("volley", "ammo")
    assert f"volley:f1:{gear[0]}" not in play.ids()
    assert "arrows" not in play.hero.items


def test_ammo_dropped_while_the_pick_waits_does_not_make_the_shot_free():
    play = facing(alone("bow", "arrows"), "near").do("volley:f1:bow", *WEAK).do("drop", item="arrows")
    assert hp(play.pick("volley", "ammo")) == (10, 5)


def test_a_crossbow_pierces_and_must_be_reloaded():
    play = facing(alone("crossbow", "arrows"), "near", armor=1).do("volley:f1:crossbow", *STRONG)
    assert hp(play) == (10, 4)
    assert "volley:f1:crossbow" not in play.ids()
    assert "volley:f1:crossbow" in play.do("reload:crossbow").ids()


def test_a_thrown_spear_has_no_ammo_and_is_gone_until_recovered():
    play = facing(alone("spear", "arrows"), "near").do("volley:f1:spear", *WEAK)
    assert list(waiting(play, "volley").options) == ["weak", "danger"]
    assert "volley:f1:spear" not in play.ids()
    assert "volley:f1:spear" in play.do("retrieve:spear").ids()


@cases(
    ("weapon", "attacks"),
    [
        ("dagger", "hack - - - -"),
        ("mace", "hack hack - - -"),
        ("spear", "hack hack hack volley -"),
        ("crossbow", "unarmed - - volley -"),
        ("bow", "unarmed - - volley volley"),
    ],
)
def test_a_weapon_works_at_its_ranges(weapon, attacks):
    play = facing(alone(weapon, "arrows"), "far")
    for at, attack in zip(("hand", "close", "reach", "near", "far"), attacks.split(), strict=True):
        found = [each for each in play.do(f"range:f1:{at}").ids() if each.startswith(("hack", "volley"))]
        assert found == {"-": [], "unarmed": ["hack:f1:unarmed"]}.get(attack, [f"{attack}:f1:{weapon}"])


def test_bare_hands_do_1_and_a_great_sword_3_but_it_is_clumsy():
    assert hp(facing(alone(), "hand").do("hack:f1:unarmed", *WEAK)) == (8, 5)
    play = facing(alone("great-sword")).do("hack:f1:great-sword", 4, 4)
    assert (hp(play), last_roll(play).total) == ((8, 3), 7)


@cases(("tag", "damage"), [("messy", 0), ("piercing", 1), ("ignores-armor", 2)])
def test_tags_work_in_both_directions(tag, damage):
    state = carry(alone("leather-armor", cover=1), "mace", tags=("close", tag))
    play = facing(state, armor=2, tags=(tag,)).do("hack:f1:mace", *WEAK)
    assert hp(play) == (10 - damage, 6 - damage)


def test_piercing_adds_nothing_against_no_armor():
    state = carry(alone(), "mace", tags=("close", "piercing"))
    assert hp(facing(state, tags=("piercing",)).do("hack:f1:mace", *WEAK)) == (8, 4)


def test_armored_counts_once_and_plus_armor_stacks():
    state = carry(alone("leather-armor"), "shield", tags=("armored",), armor=1)
    assert Play(state).guide("hurt", hero="h1", damage=5).hero.hp == 7
    assert hp(facing(alone("mace"), tags=("armored",)).do("hack:f1:mace", *WEAK)) == (8, 5)


@cases(("cover", "left"), [(1, 8), (2, 9)])
def test_cover_is_armor_for_heroes_and_foes(cover, left):
    play = facing(alone("mace"), damage=3).do(f"cover:{cover}")
    play.guide("edit:f1", name="Ogre", hp=6, armor=0, damage=3, range="close", cover=cover)
    assert hp(play.do("hack:f1:mace", *WEAK)) == (left, 4 + cover)


def test_stun_dazes_instead_of_wounding_in_both_directions():
    play = facing(carry(alone(), "mace", tags=("close", "stun")), tags=("stun",)).do("hack:f1:mace", *WEAK)
    assert (hp(play), play.hero.dazed, play.hero.debilities) == ((10, 6), True, [])
    assert last_roll(play.do("parley", 4, 4)).total == 7
    assert not play.guide("attack:f1", hero="h1").hero.dazed
    assert play.guide("attack:f1", hero="h1").hero.dazed


def test_forceful_knocks_back_and_messy_is_told_in_both_directions():
    tags = ("close", "forceful", "messy")
    play = facing(carry(alone(cover=1), "mace", tags=tags), hp=4, tags=tags).do("hack:f1:mace", *WEAK)
    assert (play.hero.cover, play.state.foes["f1"].range) == (0, "reach")
    assert "Left to the Guide: The blow is messy" in play.story()
    assert "torn apart" in play.do("range:f1:close").do("hack:f1:mace", *WEAK).story()


@cases(("tags", "at"), [(("hand", "reach"), "reach"), (("far",), "near"), ((), "near")])
def test_a_foe_closes_to_its_own_range_to_attack(tags, at):
    assert facing(alone(), "near", tags=tags).guide("attack:f1", hero="h1").state.foes["f1"].range == at


def test_a_foe_that_must_reload_attacks_every_other_time():
    play = facing(alone(), "near", tags=("reload",))
    assert [play.guide("attack:f1", hero="h1").hero.hp for _ in range(3)] == [8, 8, 6]


def test_several_attackers_do_the_worst_damage_and_1_for_each_other():
    state = alone()
    add_foe(state, damage=3), add_foe(state, damage=1)
    assert facing(state).guide("gang-up", hero="h1").hero.hp == 5


@cases(("dice", "then"), [(STRONG, []), (WEAK, ["falter"])])
def test_defy_danger_succeeds_or_falters(dice, then):
    assert Play(alone()).do("defy:dex", *dice).waiting() == then


def test_defend_7_to_9_takes_the_blow():
    assert hp(facing(alone()).do("defend:f1", *WEAK)) == (8, 6)
    assert Play(alone()).do("defend:other", *WEAK).waiting() == ["defended"]


@cases(
    ("extra", "left", "after_it_attacks_bo"),
    [
        ("less", (9, 6), (9, 8)),
        ("harm", (8, 5), (8, 8)),
        ("hold", (8, 6), (8, 10)),
        ("focus", (8, 6), (6, 10)),
    ],
)
def test_defend_10_takes_the_blow_with_an_extra(extra, left, after_it_attacks_bo):
    play = facing(party()).do("defend:f1", *STRONG).pick("defend", extra)
    assert hp(play) == left
    play.guide("attack:f1", hero="h2")
    assert (play.hero.hp, play.state.heroes["h2"].hp) == after_it_attacks_bo


def test_deflecting_helps_the_roll_and_stacks_with_less_harm():
    assert hp(facing(alone("shield"), damage=3).do("defend:f1", *MISS)) == (8, 6)
    assert hp(facing(alone("shield"), damage=3).do("defend:f1", 4, 5).pick("defend", "less")) == (9, 6)
    assert hp(facing(alone("shield"), damage=1).do("defend:f1", 4, 5).pick("defend", "less")) == (10, 6)
    assert hp(facing(alone("shield")).guide("attack:f1", hero="h1")) == (8, 6)


@cases(("dice", "useful"), [(STRONG, True), (WEAK, False)])
def test_spout_lore_is_useful_only_on_10(dice, useful):
    play = Play(alone()).do("spout-lore", *dice)
    assert ("useful" in waiting(play, "lore").prompt) == useful
    assert "Trolls fear fire." in play.pick("lore", text="Trolls fear fire.").story("player-1")


@cases(("dice", "asked"), [(STRONG, ["past", "false", "control"]), (WEAK, ["next"])])
def test_discern_realities_gives_questions_and_a_forward(dice, asked):
    play = Play(alone()).do("discern-realities", *dice)
    assert len(waiting(play, "ask").options) == 6
    for question in asked:
        play.pick("ask", question)
    assert [(each.kind, each.detail) for each in play.state.pending.values()] == [
        ("answer", q) for q in asked
    ]
    assert forwards(play) == [1]


@cases(("dice", "price"), [(STRONG, "for a promise"), (WEAK, "for proof")])
def test_parley_needs_a_promise_or_proof(dice, price):
    assert price in waiting(Play(alone()).do("parley", *dice), "parley").prompt


@cases(
    ("dice", "words"), [(MISS, "Bo helped, and shares any cost"), ((1, 1), "Bo helped, and shares the risk")]
)
def test_aid_gives_1_once_and_exposes_the_helper(dice, words):
    play = Play(party()).do("aid:h1@player-2")
    assert "aid:h1" not in play.ids("player-2")
    assert last_roll(play.do("parley", *dice)).total == sum(dice) + 1
    assert words in play.story()
    assert last_roll(play.do("parley", *dice)).total == sum(dice)


@cases("gone", ["remove:f1", "clear"])
@cases(
    ("move", "dice", "kind", "key"),
    [
        ("hack:f1:mace", STRONG, "hack", "force"),
        ("defend:f1", STRONG, "defend", "harm"),
        ("volley:f1:bow", WEAK, "volley", "danger"),
    ],
)
def test_a_pick_outlives_its_foe(gone, move, dice, kind, key):
    play = facing(alone("mace", "bow", "arrows"), "near" if kind == "volley" else "close")
    assert play.do(move, *dice).guide(gone).pick(kind, key).hero.hp == 10
