"""No rule can be repeated for gain without end."""

import pytest

from tests.pocket.positions import (
    EMPTY_ROOM,
    STRONG_SWORD,
    TWO_ROOMS,
    already_slain,
    at_a_door,
    facing,
    in_camp,
    plain,
    starting_with,
)

LAPS = 6
POTION = [6, 1]


def special(key, uses):
    return lambda state: state.change_room(0, special=key, uses=uses)


@pytest.mark.parametrize(("spawn_fudge", "points"), [(False, 0), (True, 2)])
def test_farming_slimes_earns_nothing_unless_the_switch_allows_it(spawn_fudge, points):
    fight = facing("acidic-slime", wearing=STRONG_SWORD, setup={"spawn_fudge": spawn_fudge})
    for _ in range(9):
        fight.choose("wait", "attack:b", dice=[4, 1, 6])
    fight.choose("attack:a", dice=[1, 6, *POTION])
    assert (fight.hero.fudge, fight.pack) == (points, ["healing-potion"])


def test_killing_the_older_half_of_a_slime_counts_only_once():
    fight = facing("acidic-slime", wearing=STRONG_SWORD)
    for _ in range(LAPS):
        [older] = fight.monsters
        fight.choose("wait", f"attack:{older}", dice=[4, 1, 6])
    assert fight.state.kills == 1


def test_farming_a_bosss_summons_earns_nothing():
    fight = facing("mozozar", 2, wearing=STRONG_SWORD, tweak=already_slain(4))
    for _ in range(LAPS):
        fight.choose("wait", "attack:b", dice=[3, 1, 6])
    assert (fight.state.slain, fight.state.kills) == (LAPS, 4)


def test_a_split_slime_is_no_better_a_kill_after_the_hero_has_fled():
    fight = plain(".1 H2 s2", monsters={"s": "acidic-slime"}, doors=TWO_ROOMS, wearing=STRONG_SWORD)
    fight.choose("wait", "move:1,1", "enter:door-1", "attack:a", "attack:b", dice=[4, 1, 6, 1, 6])
    assert (fight.state.slain, fight.state.kills) == (2, 1)


def test_a_summoner_brings_no_new_imp_each_time_the_hero_returns():
    fight = plain(".1 H2 .2 s2", monsters={"s": "summoner"}, doors=TWO_ROOMS, wearing=STRONG_SWORD)
    fight.choose("wait", "attack:b", dice=[1, 6])
    for _ in range(LAPS):
        fight.choose("move:1,1", "enter:door-1", "wait", dice=[6])
    assert fight.hps == {"A": 8}


def test_going_in_and_out_of_a_held_room_gives_nothing():
    play = plain(
        ".1 H2 gg2", doors=TWO_ROOMS, wearing=STRONG_SWORD, attributes=(5, 2, 3), ap=0, tweak=already_slain(4)
    )
    play.choose("attack:a", dice=[1, 6])
    for _ in range(LAPS):
        play.choose("move:1,1", "enter:door-1")
    assert (play.hero.ap, play.hero.fudge, play.hero.rating, play.pack) == (0, 1, 0, [])
    assert (play.state.explored, len(play.monsters)) == (1, 1)


def test_hit_and_run_wears_no_monster_down():
    play = plain(".1 H2 g2", doors=TWO_ROOMS)
    for _ in range(LAPS):
        assert play.choose("attack:a", dice=[6, 6]).hps == {"A": 2}
        play.choose("move:1,1", "enter:door-1")


def test_walking_between_explored_rooms_gives_no_ap_and_no_tally():
    play = plain("$$$1 H2$$$", doors=TWO_ROOMS, attributes=(5, 2, 3), ap=0)
    for chest in (1, 4, 2, 5, 3, 6):
        play.choose(f"open:chest-{chest}", dice=POTION)
    assert (play.hero.ap, play.state.explored, len(play.pack)) == (0, 2, 6)
    assert starting_with(play, "open:chest") == []


def test_a_room_is_finished_once_however_long_its_chest_waits():
    play = plain("$ H g", wearing=STRONG_SWORD, attributes=(5, 2, 3), ap=0)
    assert "finish" not in play.choose("attack:a", "finish", dice=[1, 6]).ids
    play.choose("open:chest-1", dice=POTION)
    assert (play.hero.ap, play.state.explored) == (3, 1)


def test_a_fight_won_in_an_explored_room_does_not_explore_it_again():
    play = plain(
        ".1 .1 H2 k2",
        monsters={"k": "kobold"},
        doors={"2,1 east": "open"},
        wearing=STRONG_SWORD,
        attributes=(5, 2, 3),
        ap=0,
    )
    play.choose("move:2,1", "move:1,1", "attack:a", dice=[1])
    assert (play.hero.ap, play.state.explored, play.pack) == (0, 1, [])


def test_blinking_back_to_a_room_does_not_explore_it_again():
    play = plain(".1 H2 g2", doors=TWO_ROOMS, attributes=(5, 2, 3), ap=0, carrying=["blinking-stone"])
    for _ in range(3):
        play.choose("blinking-stone", "enter:door-1")
    assert (play.hero.ap, play.state.explored, play.pack) == (0, 1, [])


@pytest.mark.parametrize("aspect", ["mountain", "youth", "owl"])
def test_putting_armor_on_and_off_restores_no_hp_or_ap(aspect):
    play = plain("H", carrying=[("cloth-armor", {"aspects": (aspect,)})], attributes=(5, 2, 3), hp=9, ap=1)
    for _ in range(LAPS):
        play.choose("equip:cloth-armor-2")
        assert (play.hero.hp, play.hero.ap) == (9, 1)
        play.choose("unequip:armor")
    assert (play.hero.hp, play.hero.ap, play.stats.max_hp, play.stats.max_ap) == (9, 1, 20, 6)


def test_two_pieces_of_armor_cannot_lend_each_other_the_strength_to_go_on():
    bear = {"aspects": ("bear",)}
    play = plain("H", attributes=(4, 2, 0), carrying=[("platemail", bear), ("tower-shield", bear)])
    assert starting_with(play, "equip") == []


@pytest.mark.parametrize(
    ("kind", "step", "loss"),
    [
        ("sword", "damage", 10 - 1),
        ("wand", "hit", 10 - 1),
        ("buckler", "armor", 30 - 3),
        ("buckler", "cat", 20 - 2),
    ],
)
def test_an_upgrade_costs_more_than_it_adds_to_the_price(kind, step, loss):
    def gold_after(*deeds):
        return in_camp(wearing=[kind], rating=6, gold=50).choose(*deeds, f"sell:{kind}-1").hero.gold

    assert gold_after() - gold_after(f"upgrade:{kind}-1:{step}") == loss


def test_the_new_potions_come_too_late_to_be_sold():
    camp = in_camp(wearing=[]).choose("descend:cult")
    assert (camp.pack, starting_with(camp, "sell")) == ([], [])
    camp.choose("healing-potion:2", dice=EMPTY_ROOM)
    assert (len(camp.pack), starting_with(camp, "sell")) == (3, [])


def test_dark_rituals_and_life_drain_lose_two_hp_a_lap_even_with_a_stronger_spell():
    fight = facing(
        "gelatinous-cube",
        profession="wizard",
        attributes=(3, 2, 3),
        hp=20,
        ap=0,
        spells=[("life-drain", {"damage": 1})],
    )
    for lap in (1, 2, 3):
        fight.choose("dark-rituals", "life-drain:a:2", dice=[6, 6])
        assert (fight.hero.hp, fight.hero.ap) == (20 - 2 * lap, 0)


def test_dark_rituals_stop_short_of_death_and_the_amulet_does_not_pay_for_them():
    play = plain(
        "H", profession="wizard", attributes=(3, 2, 9), hp=12, ap=0, carrying=["amulet-of-shielding"]
    )
    play.choose("dark-rituals", "dark-rituals")
    assert (play.hero.hp, play.hero.ap, "dark-rituals" in play.ids) == (4, 8, False)


def test_enwizen_buys_no_ap_at_the_end_of_a_room():
    fight = plain("H g", profession="wizard", attributes=(3, 2, 3), wearing=STRONG_SWORD, spells=["enwizen"])
    fight.choose("enwizen:6", "attack:a", dice=[6, 1, 6])
    assert (fight.hero.ap, fight.stats.max_ap) == (3, 6)


def test_an_ethereal_link_pays_nothing_to_a_wizard_who_idles():
    fight = plain("H g", profession="wizard", attributes=(3, 2, 3)).choose("ethereal-link")
    assert fight.choose(*["wait"] * LAPS, dice=[6] * LAPS).hero.ap == 2


def test_a_cleric_cannot_pray_for_ap_between_fights():
    play = at_a_door(profession="cleric", attributes=(5, 2, 4), hp=5, ap=4, wearing=[]).choose("heal")
    assert (play.hero.hp, play.hero.ap, play.ids) == (6, 0, ["open:door-1"])


def test_the_altar_blesses_once():
    play = plain("$ H g", wearing=STRONG_SWORD, tweak=special("altar", 1)).choose("attack:a", dice=[1, 6])
    assert starting_with(play, "visit") == []
    play.choose("finish", "open:chest-1", dice=POTION)
    assert (play.hero.rating, starting_with(play, "visit")) == (1, [])


def test_the_font_runs_dry_after_three_draughts():
    play = plain("H", profession="wizard", attributes=(3, 2, 9), ap=0, tweak=special("font", 3))
    for _ in range(3):
        assert play.choose("dark-rituals", "visit:font").wounds == 0
    assert (play.choose("dark-rituals").wounds, starting_with(play, "visit")) == (4, [])


def test_fudging_a_roll_back_refunds_nothing():
    fight = plain("H g", fudge=2, preferences={"fudge": "every"})
    fight.choose("attack:a", "fudge:5", "fudge:4", dice=[4, 6])
    assert (fight.hero.fudge, fight.hps) == (0, {"A": 4})
