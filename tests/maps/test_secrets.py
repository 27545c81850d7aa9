"""Player-safe copies, and what each game charts."""

import pytest
from msgspec import structs

import undercroft
from tests.maps.samples import CHART, GAMES, MASTERS, PLAYERS, VIEW, block, export, played, rolled
from undercroft.draw.export.copies import floor_of, players_copy, walked
from undercroft.draw.export.orders import FORMATS, new_dungeon, saved_dungeon
from undercroft.engine.errors import BadSetup
from undercroft.engine.views import MapDoor, MapRoom, MapView, Token

UNDER_WAY = {
    "pocket": lambda state: len(state.rooms) > 3,
    "frostgrave": lambda state: len(state.board.areas) > 2,
    "tiny": lambda state: sum(room.seen for room in state.rooms.values()) > 1 and not state.fight,
    "quest": lambda state: sum(room.visited for room in state.adventure.rooms.values()) > 1,
}


def shapes_of(rooms):
    """Wherever they lie."""
    left, top = (min(axis) for axis in zip(*floor_of(rooms), strict=True))
    return sorted(sorted((x - left, y - top) for x, y in room.squares) for room in rooms)


@pytest.mark.parametrize("name", FORMATS)
def test_a_players_copy_is_byte_for_byte_that_of_a_dungeon_with_no_secrets(name):
    """The innocent one lies elsewhere on a larger sheet, with its rooms in another order."""
    innocent = MapView(
        30,
        30,
        (13, 21),
        [MapRoom("8", block(13, 21, 14, 22), "explored"), MapRoom("9", block(11, 21, 12, 22), "current")],
        [MapDoor("5", (12, 21), (13, 21), "closed"), MapDoor("6", (11, 22), (11, 23), "arch")],
        [Token("feature", (11, 21), "f", "Fireplace", "fireplace")],
    )
    expected = export(players_copy(CHART.title, innocent, PLAYERS.credits), name)
    assert export(PLAYERS, name) == expected != export(MASTERS, name)


def test_nothing_in_a_players_file_names_a_secret():
    for name in ("svg", "foundry", "tiled"):
        content = export(PLAYERS, name)[0].lower()
        assert not [
            each
            for each in (b"secret", b"trap", b"lock", b"spikes", b"ghoul", b"vault", b"4242")
            if each in content
        ]


def test_a_seat_keeps_the_locks_and_figures_that_it_sees_but_no_trap_and_no_unexplored_room():
    rooms = [*VIEW.rooms[:2], structs.replace(VIEW.rooms[2], state="unexplored")]
    doors = [*VIEW.doors, MapDoor("", (3, 1), (3, 0), "trapped"), MapDoor("", (6, 1), (6, 0), "closed")]
    doors.append(MapDoor("", (4, 1), (4, 0), "open", secret=True))
    tokens = [
        *VIEW.tokens,
        Token("hero", (2, 2), "@", "Brokk"),
        Token("treasure", (3, 2), "$T", "Chest 9, trapped", "chest-trapped"),
    ]
    view = players_copy("", structs.replace(VIEW, rooms=rooms, doors=doors, tokens=tokens), "").view
    assert (view.width, view.height) == (4, 2)
    assert [(door.state, door.secret) for door in view.doors] == [
        (each, False) for each in ("arch", "locked", "closed", "open")
    ]
    assert [(each.name, each.icon) for each in view.tokens] == [
        ("Fireplace", "fireplace"),
        ("Brokk", ""),
        ("Chest", "chest-closed"),
    ]


def test_a_room_with_an_ordinary_door_too_is_no_secret():
    doors = [*VIEW.doors, MapDoor("", (4, 1), (5, 1), "trapped")]
    assert len(walked(structs.replace(VIEW, doors=doors)).rooms) == 3 and len(walked(VIEW).rooms) == 2


@pytest.mark.parametrize("game", GAMES)
def test_a_new_dungeon_is_whole_and_its_players_copy_is_bare(game):
    for seed in range(5):
        masters, players = rolled(game, seed), rolled(game, seed, for_players=True)
        floor = floor_of(masters.view.rooms)
        ways_out = [
            door
            for door in masters.view.doors
            if door.state != "blind" and not {door.near, door.far} <= floor
        ]
        assert len(ways_out) == (6 if game == "frostgrave" else 1)
        assert len(masters.view.rooms) == {"pocket": 30, "tiny": 10, "quest": 9}.get(
            game, len(masters.view.rooms)
        )
        assert not players.key and players.subtitle == "Players' copy"
        assert not any(room.label or room.name for room in players.view.rooms)
        assert not any(
            door.secret or door.state in ("locked", "trapped", "open") for door in players.view.doors
        )
        assert {token.kind for token in players.view.tokens} <= {"feature", "scenery"}


@pytest.mark.parametrize("game", GAMES)
def test_a_saved_games_players_copy_is_the_seats_view(game):
    saved = played(game, 3, UNDER_WAY[game])
    before, seen = saved.dumps(), saved.view().map
    players, masters = (saved_dungeon(saved, saved.seats[0], each) for each in (True, False))
    assert shapes_of(players.view.rooms) == shapes_of(
        [each for each in seen.rooms if each.state != "unexplored"]
    )
    assert len(players.view.tokens) <= len(seen.tokens) and len(players.view.doors) <= len(seen.doors)
    assert len(masters.view.rooms) == {"tiny": 10, "quest": 9}.get(game, len(seen.rooms))
    assert "seed" not in masters.subtitle and saved.dumps() == before


def test_a_hidden_enemy_and_a_fogged_room_are_the_game_masters_alone():
    table = undercroft.new("tiny", 2, mode="table", players=1, measure="grid")
    table.choose("hero:knight@player-1")
    before = saved_dungeon(table, "player-1", True)
    table.choose("enemy@guide", enemy="ogre", shown="no", room="r0")
    assert saved_dungeon(table, "player-1", True) == before and len(before.view.rooms) == 1
    assert "Ogre" not in str(saved_dungeon(table, "guide", True))
    key = saved_dungeon(table, "guide", False).key
    assert key[0].text == "Ogre." and key[1].text == "Unexplored."


def test_a_trap_that_waits_on_a_board_is_the_game_masters_alone():
    saved = played("frostgrave", 1, lambda state: state.board.areas)
    before = saved_dungeon(saved, None, True)
    saved.state.armed = (1,)
    assert saved_dungeon(saved, None, True) == before
    assert "A trap" in saved_dungeon(saved, None, False).key[0].text


def test_a_game_with_nothing_to_map_says_why():
    with pytest.raises(BadSetup, match="seen none of the dungeon"):
        saved_dungeon(undercroft.new("quest", 1), None, True)
    for game, options, cause in (
        ("quest", {"mode": "table"}, "keeps no dungeon"),
        ("quest", {"hero": "build"}, "not made yet"),
        ("tiny", {"mode": "table"}, "plays by ranges"),
        ("pocket", {"guided": True}, "not gone in"),
        ("ktane", {}, "no dungeon to map"),
    ):
        with pytest.raises(BadSetup, match=cause):
            saved_dungeon(undercroft.new(game, 1, **options), None, False)


def test_a_new_dungeon_uses_homebrew_and_options():
    pack = {"monsters": {"kobold": {"name": "Кобольд"}}, "dungeon": {"boss_room": 12}}
    copy = new_dungeon("pocket", 7, {}, [pack], False)
    assert len(copy.view.rooms) == 12 and "Кобольд" in [entry.name for entry in copy.key]
    assert new_dungeon("frostgrave", 7, {"size": "30", "mode": "companion"}, [], False).view.width == 30
    assert new_dungeon("quest", 7, {"mode": "table"}, [], False) == rolled("quest")


def test_no_stub_of_passage_points_at_a_secret_door_and_no_mould_is_foretold():
    masters, players = (new_dungeon("frostgrave", 7, {}, [], each) for each in (False, True))
    floor, secret = floor_of(players.view.rooms), [door for door in masters.view.doors if door.secret]
    assert secret and all((door.near in floor, door.far in floor) == (False, True) for door in secret)
    assert all(
        door.near in floor
        for door in players.view.doors
        if door.far in floor and min(door.near) > 0 and max(door.near) < 37
    )
    assert ["Mould" in [each.name for each in copy.view.patches] for copy in (masters, players)] == [
        True,
        False,
    ]
    key = " ".join(entry.text for entry in masters.key)
    assert key.count("Secret door") == len(secret) and "Mould (Move 12" in key and "x3 damage" in key


def test_no_lock_bars_the_way_to_a_new_dungeons_boss():
    for seed in range(5):
        view = rolled("pocket", seed).view
        unlocked = structs.replace(view, doors=[door for door in view.doors if door.state != "locked"])
        assert "30" in [room.label for room in walked(unlocked).rooms]


def test_the_key_has_the_numbers_that_it_takes_to_run_the_dungeon():
    cult = {entry.name: entry.text for entry in new_dungeon("pocket", 7, {"monsters": "cult"}, [], False).key}
    assert cult["Imp"] == "Def10 HP5 R1 M3 Att 1-3 D3."
    tiny, quest = (" ".join(entry.text for entry in rolled(game).key) for game in ("tiny", "quest"))
    assert "Icicle (2d6, 1 cold, ranged)" in tiny and "A failed Test" in tiny
    assert "Defy Danger with STR, DEX or INT. On 6-: 2 damage past armor and Shaky." in quest
