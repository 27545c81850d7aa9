"""Making rooms, and what the hero does between fights."""

from collections import Counter

import pytest

from tests.pocket.positions import (
    EMPTY_ROOM,
    ONE_MONSTER,
    STRONG_SWORD,
    already_slain,
    at_a_door,
    explored,
    plain,
    starting_with,
)
from tests.pocket.scenario import new_game
from undercroft.dungeon.squares import distance

LOCKS = ["unlocked"] * 3 + ["locked"] * 2 + ["trapped"]
POTION = [6, 1]  # The treasure type, and then a Healing Potion.


def faces(*rows):
    return list(enumerate(rows, start=1))


def condition(barrier):
    return "locked" if barrier.locked else "trapped" if barrier.trapped else "unlocked"


def new_room(*dice, **options):
    """The first room of a game, which has the whole sheet to grow in."""
    hero = {"profession": "warrior", "race": "human", "strength": 5, "agility": 4, "willpower": 0}
    play = new_game([1, 1, *dice], **hero | options)
    assert not play.dice
    return play


def exits(play):
    return [door for door in play.state.plan.doors.values() if not door.open]


def test_the_hero_starts_just_inside_the_bottom_centre_square():
    assert new_room(*ONE_MONSTER).at() == (16, 19)


@pytest.mark.parametrize(("face", "squares"), faces(4, 4, 5, 6, 7, 8))
def test_the_size_table(face, squares):
    assert len(new_room(face, 1, 1, 1).state.plan.rooms[0]) == squares


@pytest.mark.parametrize(("face", "doors"), faces(1, 1, 2, 2, 2, 3))
def test_the_doors_table_and_that_the_first_door_is_never_rolled_for(face, doors):
    play = new_room(6, face, 1, 1, *[4] * (doors - 1))
    assert [condition(door) for door in exits(play)] == ["unlocked"] + ["locked"] * (doors - 1)


@pytest.mark.parametrize(("face", "monsters"), faces(0, 1, 1, 2, 2, 3, 3, 4))
def test_the_monsters_table(face, monsters):
    assert len(new_room(1, 1, face, 1).monsters) == monsters


@pytest.mark.parametrize(("face", "chests"), faces(0, 0, 1, 1, 1, 2, 2))
def test_the_chests_table(face, chests):
    assert len(new_room(1, 1, 1, face, *[1] * chests).state.chests) == chests


@pytest.mark.parametrize(("face", "status"), faces(*LOCKS))
def test_the_locks_table_serves_doors_and_chests(face, status):
    play = new_room(6, 3, 1, 3, face, face)
    assert condition(exits(play)[1]) == condition(play.state.chests[0]) == status


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("size_face", [1, 3, 6])
def test_six_monsters_are_spread_evenly_and_never_stacked_beside_the_hero(seed, size_face):
    def reseed(state):
        state.dice.seed = seed

    play = at_a_door(tier=2, tweak=reseed).choose("open:door-1", dice=[size_face, 1, 8, 1])
    hero, crowd = play.hero.square, Counter(monster.square for monster in play.monsters.values())
    floor = set(play.state.plan.rooms[1]) - {hero}
    far = [crowd[square] for square in floor if distance(square, hero) > 1]
    assert set(crowd) <= floor
    assert (crowd.total(), len(crowd)) == (6, min(6, len(floor)))
    assert all(crowd[square] <= 1 for square in floor if distance(square, hero) == 1)
    assert max(far) - min(far) <= 1


def test_a_room_without_the_ground_for_its_size_fills_what_there_is():
    play = plain(
        ". H . . \n . # # . \n . # # . \n . . . .", doors={"2,1 south": "closed", "4,4 south": "closed"}
    )
    play.choose("open:door-1", dice=[6, 6, 1, 1])
    assert (len(play.state.plan.rooms[1]), [door.number for door in exits(play)]) == (4, [2])


def test_a_locked_door_or_chest_does_not_simply_open():
    play = plain("$L H", doors={"2,1 south": "locked"})
    assert not {"open:door-1", "open:chest-1"} & set(play.ids)
    assert play.why_not("open:door-1") == play.why_not("open:chest-1") == "it is locked"


def test_a_lock_can_be_tried_again_while_ap_lasts():
    play = at_a_door("locked", attributes=(5, 2, 1)).choose("bash:door-1", "bash:door-1", dice=[3, 4])
    play.choose("open:door-1", dice=ONE_MONSTER)
    assert (play.hero.ap, play.at()) == (0, (2, 2))


def test_a_trap_costs_one_hp_whatever_the_armor():
    play = plain("$T H", doors={"2,1 south": "trapped"}, wearing=["platemail", "tower-shield"])
    assert (play.choose("open:chest-1", dice=POTION).wounds, play.pack) == (1, ["healing-potion"])
    assert (play.choose("open:door-1", dice=EMPTY_ROOM).wounds, play.at()) == (2, (2, 2))


@pytest.mark.parametrize(
    ("picture", "deed"), [("$T H", "open:chest-1"), (". H", "open:door-1"), ("g H", "flee:door-1")]
)
def test_a_trap_that_would_kill_is_asked_about_first(picture, deed):
    play = plain(picture, doors={"2,1 south": "trapped"}, hp=1).choose(deed)
    assert play.topic == "fatal-trap"
    assert (play.choose("leave").hero.hp, deed in play.ids) == (1, True)
    assert play.choose(deed, "open-anyway").game.outcome == "lost"
    assert (play.pack, len(play.state.rooms)) == ([], 1)


@pytest.mark.parametrize("options", [{"hp": 2}, {"hp": 1, "carrying": ["amulet-of-shielding"]}])
def test_a_trap_that_the_hero_will_survive_is_not_asked_about(options):
    assert at_a_door("trapped", **options).choose("open:door-1", dice=EMPTY_ROOM).hero.hp == 1


# For each face of the treasure type's die, what each face of the next die gives.
WEAPONS = "hammer sword dagger battle-axe bow mace warhammer pike"
ARMOR = "cloth-armor leather-armor platemail buckler heater-shield tower-shield"
TREASURE = faces(
    WEAPONS,
    WEAPONS,
    "bladed-bracers double-glaive whip elven-bow dwarven-axehammer wand",
    ARMOR,
    ARMOR,
    "healing-potion healing-potion restoration-potion restoration-potion vial-of-acid ignite-potion"
    " explodify-potion unstable-potion",
    "innervate-scroll stoneskin-scroll healing-scroll spell-scroll spell-scroll dark-energy-scroll"
    " arcane-blast-scroll ball-lightning-scroll",
    "mithril-armor lucky-coin spell-book-page archmages-staff boots-of-striding blinking-stone skeleton-key"
    " amulet-of-shielding",
)


@pytest.mark.parametrize(("type_face", "items"), TREASURE, ids=range(1, 9))
def test_a_chest_rolls_a_treasure_type_and_then_an_item(type_face, items):
    for face, item in faces(*items.split()):
        assert plain("H $").choose("open:chest-1", dice=[type_face, face]).pack == [item]


def test_chests_wait_for_the_end_of_the_fight():
    play = plain("$ H g", wearing=STRONG_SWORD)
    assert "open:chest-1" not in play.ids
    assert "open:chest-1" in play.choose("attack:a", dice=[1, 6]).ids


@pytest.mark.parametrize(("slain", "face", "found"), [(1, 1, 1), (1, 2, 0), (3, 3, 1), (3, 4, 0), (6, 6, 1)])
def test_loot_is_found_on_a_die_no_higher_than_the_number_slain(slain, face, found):
    play = plain("H " + "g" * slain, wearing=STRONG_SWORD)
    while len(play.monsters) > 1:
        play.choose(play.ids[0], dice=[1, 6])
    play.choose(play.ids[0], dice=[1, face, *POTION * found])
    assert play.pack == ["healing-potion"] * found


@pytest.mark.parametrize(("before", "after"), [(0, 3), (2, 5), (4, 6), (6, 6)])
def test_exploring_a_room_restores_willpower_in_ap_up_to_the_maximum(before, after):
    won = plain("H g", wearing=STRONG_SWORD, attributes=(5, 2, 3), ap=before).choose("attack:a", dice=[1, 6])
    empty = at_a_door(attributes=(5, 2, 3), ap=before).choose("open:door-1", dice=EMPTY_ROOM)
    assert (won.hero.ap, won.state.explored) == (after, 1)
    assert (empty.hero.ap, empty.state.explored) == (after, 2)


def test_a_locked_chest_can_be_tried_before_the_refill_and_after_it():
    play = plain("$L H g", wearing=STRONG_SWORD, attributes=(5, 2, 3), ap=1)
    assert play.choose("attack:a", "bash:chest-1", dice=[1, 6, 1]).hero.ap == 0
    play.choose("finish", "bash:chest-1", dice=[4, *POTION])
    assert (play.hero.ap, play.pack) == (2, ["healing-potion"])


@pytest.mark.parametrize(("room", "gain"), [(4, 0), (5, 1), (6, 0), (10, 1), (25, 1)])
def test_every_fifth_room_raises_the_bonus_rating(room, gain):
    assert at_a_door(tweak=explored(room - 1)).choose("open:door-1", dice=EMPTY_ROOM).hero.rating == gain


def test_the_fifth_rooms_own_treasure_comes_before_its_rating():
    play = at_a_door(tweak=explored(4)).choose("open:door-1", "open:chest-1", dice=[1, 1, 1, 3, 1, 1, 2])
    assert (play.hero.pack[0].rating, play.hero.rating) == (0, 1)


@pytest.mark.parametrize(
    ("race", "kill", "gain"),
    [
        ("human", 4, 0),
        ("human", 5, 1),
        ("human", 6, 0),
        ("human", 10, 1),
        ("half-elf", 5, 1),
        ("half-elf", 10, 2),
        ("half-elf", 15, 1),
        ("half-elf", 20, 2),
    ],
)
def test_every_fifth_kill_earns_a_fudge_point_and_a_half_elfs_tenth_another(race, kill, gain):
    play = plain("H g", race=race, wearing=STRONG_SWORD, tweak=already_slain(kill - 1))
    assert play.choose("attack:a", dice=[1, 6]).hero.fudge == gain


def special_room(face, *more_dice, monsters=1, **options):
    return at_a_door(**options).choose("open:door-1", dice=[1, 1, monsters, 8, face, *more_dice])


def test_the_font_heals_to_the_full_and_can_be_revisited():
    play = special_room(1, hp=3, max_hp=30)
    assert play.choose("visit:font").hero.hp == 30
    play.choose("open:door-2", dice=[*EMPTY_ROOM[:3], 3, 6])
    play.choose("open:chest-1", dice=POTION)
    assert play.choose("visit:font").wounds == 0
    assert play.state.here == 1
    assert play.state.room.uses == 1


def test_the_altar_raises_the_rating_before_the_rooms_loot():
    def make_it_the_altar(state):
        state.change_room(0, special="altar", uses=1)

    play = plain("H g", wearing=STRONG_SWORD, tweak=make_it_the_altar)
    play.choose("attack:a", "damage:1", dice=[1, 1, 1, 2])
    assert (play.hero.rating, play.hero.pack[0].damage) == (1, 1)


def test_a_two_on_the_special_table_is_the_altar():
    assert special_room(2).hero.rating == 1


@pytest.mark.parametrize(
    ("face", "key", "dice", "found"),
    [
        (3, "armory", [5, 3, 6], ["bow", "platemail", "wand"]),
        (4, "lab", [1, 5, 8], ["healing-potion", "vial-of-acid", "unstable-potion"]),
        (5, "library", [1, 3, 8], ["innervate-scroll", "healing-scroll", "ball-lightning-scroll"]),
        (6, "forge", [1, 7], ["mithril-armor", "skeleton-key"]),
    ],
)
def test_a_special_room_gives_its_treasure_once(face, key, dice, found):
    play = special_room(face).choose(f"visit:{key}", dice=dice)
    assert (play.pack, play.state.chests, starting_with(play, "visit")) == (found, [], [])


@pytest.mark.parametrize("face", range(1, 7))
def test_a_special_room_gives_nothing_while_its_monsters_live(face):
    play = special_room(face, monsters=2, hp=5)
    assert (len(play.monsters), starting_with(play, "visit"), play.hero.rating) == (1, [], 0)


def having_seen(*specials):
    def tweak(state):
        explored(len(specials))(state)
        for index, special in enumerate(specials):
            state.change_room(index, special=special)

    return tweak


def test_a_special_room_that_has_appeared_is_rolled_again():
    assert special_room(1, 4, 1, 5, tweak=having_seen("font", "lab")).state.room.special == "library"


def test_once_all_six_have_appeared_a_special_room_is_bare():
    play = at_a_door(tweak=having_seen("font", "altar", "armory", "lab", "library", "forge"))
    play.choose("open:door-1", dice=[1, 1, 1, 8])
    assert (play.state.room.special, play.state.chests, play.state.explored) == ("", [], 7)


ROW_OF_ROOMS = {"1,1 east": "open", "2,1 east": "open", "1,1 south": "closed"}


def test_travel_through_explored_rooms_is_free_and_is_no_turn():
    play = plain("$1 .2 H3", doors=ROW_OF_ROOMS, attributes=(5, 2, 3), ap=1)
    play.choose("open:chest-1", dice=POTION)
    assert (play.at(), play.hero.ap, play.state.explored) == ((1, 1), 1, 3)


def test_a_door_of_an_earlier_room_can_be_opened_from_anywhere():
    play = plain(".1 .2 H3", doors=ROW_OF_ROOMS).choose("open:door-3", dice=ONE_MONSTER)
    assert (play.at(), play.state.room.number) == ((1, 2), 4)


def test_a_room_that_still_holds_monsters_bars_the_way_to_all_behind_it():
    play = plain("$1 .2 g2 H3", doors={"1,1 east": "open", "3,1 east": "open", "1,1 south": "closed"})
    assert starting_with(play, "open") == []
    assert starting_with(play, "enter") == ["enter:door-2"]


def test_a_secret_door_is_found_when_every_other_is_locked():
    play = at_a_door("locked")
    assert [door.secret for door in exits(play)] == [False, True]
    assert play.choose("open:door-2", dice=EMPTY_ROOM).state.explored == 2


def test_no_secret_door_is_found_while_a_free_door_or_a_fled_room_is_left():
    assert len(exits(at_a_door())) == 1
    assert exits(plain("H1 .2 g2", doors={"1,1 east": "open"})) == []


def test_a_full_sheet_is_widened_for_a_secret_door():
    def fill_the_sheet(state):
        state.plan.width, state.plan.height = 2, 7

    play = plain("H ." + "\n . ." * 6, tweak=fill_the_sheet).choose("open:door-1", dice=EMPTY_ROOM)
    assert (play.at()[0], len(play.state.plan.rooms[1]), play.state.explored) == (3, 4, 2)


def test_the_boss_comes_even_if_an_old_room_took_the_number_thirty():
    play = at_a_door(tweak=explored(30)).choose("open:door-1", dice=[1, 1, 1])
    assert [monster.kind for monster in play.monsters.values()] == ["ragnar"]


def test_the_boss_room_has_its_size_doors_and_chests_like_any_other():
    play = at_a_door(tweak=explored(29)).choose("open:door-1", dice=[6, 1, 6, 4, 6])
    assert (len(play.state.plan.rooms[-1]), len(exits(play))) == (8, 1)
    assert [condition(chest) for chest in play.state.chests] == ["locked", "trapped"]


def test_the_boss_room_is_looted_and_tallied_before_the_dungeon_ends():
    play = plain("$ H r", monsters={"r": "ragnar"}, wearing=STRONG_SWORD, tweak=explored(29))
    assert play.choose("attack:a", dice=[1, 1, *POTION]).state.phase == "dungeon"
    assert starting_with(play, "open") == ["open:chest-1"]
    play.choose("open:chest-1", dice=POTION)
    assert (play.state.phase, play.hero.rating, len(play.pack)) == ("camp", 1, 2)


def test_the_dungeon_is_not_won_until_the_bosss_minions_are_dead_too():
    play = plain("i H z", monsters={"i": "imp", "z": "mozozar"}, wearing=STRONG_SWORD)
    assert play.choose("attack:b", dice=[1, 6]).state.phase == "dungeon"
    assert play.choose("attack:a", dice=[1, 6]).state.phase == "camp"
