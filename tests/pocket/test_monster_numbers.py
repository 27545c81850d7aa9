"""Every monster's numbers, copied from the rule book and checked in play."""

from collections import namedtuple

import pytest

from tests.pocket.positions import ONE_MONSTER, at_a_door, explored, facing

Stats = namedtuple("Stats", "defense hp range move att damage")

MANUAL = {
    ("humanoids", 1): {
        "kobold": Stats(9, 3, 1, 2, 2, [2]),
        "goblin": Stats(10, 4, 1, 1, 2, [3]),
        "hobgoblin": Stats(11, 6, 1, 1, 2, [4]),
        "ragnar": Stats(13, 12, 1, 2, 2, [5]),
    },
    ("undead", 1): {
        "skeleton": Stats(9, 3, 1, 2, 2, [2]),
        "zombie": Stats(10, 4, 1, 1, 2, [3]),
        "ghoul": Stats(11, 6, 1, 1, 2, [4]),
        "arkanos": Stats(12, 12, 3, 1, 2, [5]),
    },
    ("cult", 1): {
        "cultist": Stats(9, 3, 1, 1, 2, [2]),
        "fanatic": Stats(10, 4, 1, 2, 2, [3]),
        "dread-priest": Stats(11, 6, 1, 1, 2, [4]),
        "mozozar": Stats(12, 12, 3, 1, 2, [5]),
    },
    ("beast", 1): {
        "giant-rat": Stats(9, 3, 1, 2, 2, [2]),
        "acidic-slime": Stats(2, 8, 1, 1, 3, [1]),
        "owl-bear": Stats(11, 6, 1, 1, 2, [4]),
        "water-elemental": Stats(13, 12, 2, 1, 2, [5]),
    },
    ("depths", 1): {
        "darkling": Stats(9, 3, 1, 2, 2, [2]),
        "drow": Stats(10, 4, 1, 1, 2, [3]),
        "drow-lord": Stats(11, 6, 1, 1, 2, [4]),
        "stythe": Stats(13, 12, 1, 1, 2, [5]),
    },
    ("humanoids", 2): {
        "kobold-skirmisher": Stats(11, 6, 1, 2, 2, [4]),
        "orc": Stats(12, 8, 1, 1, 2, [5]),
        "orc-archer": Stats(13, 8, 4, 2, 2, [4]),
        "murke": Stats(16, 18, 1, 2, 3, [5, 5]),
    },
    ("undead", 2): {
        "skeletal-archer": Stats(11, 6, 4, 2, 2, [4]),
        "wight": Stats(12, 8, 1, 1, 2, [5]),
        "nosferatu": Stats(13, 8, 1, 2, 2, [6]),
        "straud": Stats(16, 18, 1, 2, 3, [4]),
    },
    ("cult", 2): {
        "cursed-fanatic": Stats(11, 6, 1, 2, 2, [4]),
        "shadow-priest": Stats(12, 8, 3, 1, 2, [5]),
        "summoner": Stats(13, 8, 3, 1, 2, [6]),
        "magus": Stats(16, 18, 1, 4, 3, [4, 4, 6]),
    },
    ("beast", 2): {
        "giant-spider": Stats(11, 6, 1, 2, 2, [4]),
        "gelatinous-cube": Stats(2, 10, 1, 1, 3, [5]),
        "basilisk": Stats(13, 8, 1, 2, 2, [6]),
        "fire-elemental": Stats(16, 16, 2, 1, 3, [6]),
    },
    ("depths", 2): {
        "drow-infiltrator": Stats(11, 6, 1, 2, 2, [4]),
        "arachnid-mount": Stats(12, 8, 1, 3, 2, [5]),
        "drow-archer": Stats(13, 8, 4, 2, 2, [4]),
        "drathe": Stats(16, 18, 1, 1, 2, [6]),
    },
}
MONSTERS = {kind: stats for lineup in MANUAL.values() for kind, stats in lineup.items()}
MONSTERS["imp"] = Stats(10, 5, 1, 3, 3, [3])

HORDES = {"kobold-skirmisher", "nosferatu", "cursed-fanatic", "drow-infiltrator"}
THROWERS = {"ragnar", "water-elemental", "stythe", "fire-elemental"}
# The HP lost on each face above Att. A face that is not listed costs nothing.
HARM_ABOVE_ATT = {
    "ragnar": {3: 6, 4: 6},
    "water-elemental": {3: 6, 4: 6},
    "stythe": {3: 6, 4: 6},
    "fire-elemental": {4: 8, 5: 8},
    "giant-spider": {3: 1},
    "basilisk": {4: 1},
    "arachnid-mount": {3: 1},
    "drow-archer": {3: 1},
}


def past_any_opening_summons(state):
    state.fight.monsters[0].has_summoned = True


def duel(kind, distance=1):
    return facing(kind, distance, tweak=past_any_opening_summons)


@pytest.mark.parametrize(("package", "tier"), MANUAL)
@pytest.mark.parametrize(("room", "row"), [(2, 0), (9, 0), (10, 1), (19, 1), (20, 2), (29, 2)])
def test_a_rooms_number_picks_the_monster_and_only_hordes_bring_two_more(package, tier, room, row):
    kind = list(MANUAL[package, tier])[row]
    play = at_a_door(package=package, tier=tier, tweak=explored(room - 1))
    play.choose("open:door-1", dice=ONE_MONSTER)
    assert [monster.kind for monster in play.monsters.values()] == [kind] * (3 if kind in HORDES else 1)


@pytest.mark.parametrize(("package", "tier"), MANUAL)
def test_room_thirty_holds_the_boss_alone_without_a_monster_roll(package, tier):
    play = at_a_door(package=package, tier=tier, tweak=explored(29))
    play.choose("open:door-1", dice=[1, 1, 1])
    assert [monster.kind for monster in play.monsters.values()] == list(MANUAL[package, tier])[3:]
    assert play.state.room.boss


@pytest.mark.parametrize(("face", "number"), list(enumerate([0, 3, 3, 4, 4, 5, 5, 6], start=1)))
def test_a_horde_adds_two_to_any_count_but_none(face, number):
    play = at_a_door(tier=2).choose("open:door-1", dice=[1, 1, face, 1])
    assert len(play.monsters) == number


@pytest.mark.parametrize("kind", MONSTERS)
def test_a_monster_has_its_defense_and_hp(kind):
    monster = duel(kind).monsters["A"]
    assert (monster.defense, monster.hp) == MONSTERS[kind][:2]


@pytest.mark.parametrize("kind", MONSTERS)
def test_each_face_of_a_monsters_die_costs_what_the_book_says(kind):
    stats = MONSTERS[kind]
    hit = sum(stats.damage) + (kind == "straud")
    for face in range(1, 7):
        fight = duel(kind).choose("wait", dice=[face] * len(stats.damage))
        assert fight.wounds == (hit if face <= stats.att else HARM_ABOVE_ATT.get(kind, {}).get(face, 0)), face


@pytest.mark.parametrize("kind", MONSTERS)
def test_a_monster_attacks_from_its_range_and_steps_up_from_one_square_more(kind):
    stats = MONSTERS[kind]
    near = duel(kind, stats.range).choose("wait", dice=[1] * len(stats.damage))
    assert near.wounds >= sum(stats.damage)
    far = duel(kind, stats.range + 1).choose("wait", dice=[1] if kind in THROWERS else [])
    assert (far.wounds, far.at("A")) == (0, (1 + stats.range, 1))


@pytest.mark.parametrize("kind", MONSTERS)
def test_a_distant_monster_covers_its_move(kind):
    assert duel(kind, 10).choose("wait").at("A") == (11 - MONSTERS[kind].move, 1)
