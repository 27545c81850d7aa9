"""A damaged database is kept as it is, and `backup restore` gets back all that any copy holds."""

import os
import random
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import undercroft
from tests.web.visiting import serving
from undercroft.store import Store, StoreError, database, schedule
from undercroft.store.backups import back_up, backups_of
from undercroft.store.recovery import recover

pytestmark = pytest.mark.usefixtures("bluff")
PAGE = 4096


def talk(store, game_id, times):
    for _ in range(times):
        with store.editing(game_id) as game:
            game.choose("say:north", words=f"word {game.moves}")


def moves_by_id():
    with Store() as store:
        return {each.id: store.load(each.id, whole=True).moves for each in store.list()}


def edit(file, statement):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute(statement)


@pytest.fixture
def file(home):
    """The backup has bluff-1 and bluff-2 at 3 moves. Since then bluff-1 has reached 5, and bluff-3 1."""
    with Store() as store:
        for seed in (1, 2):
            talk(store, store.add(undercroft.new("bluff", seed)), 3)
    with Store() as store:
        back_up(store.path, "automatic")
        talk(store, "bluff-1", 2)
        talk(store, store.add(undercroft.new("bluff", 3)), 1)
    return home / "undercroft.db"


DAMAGE = {
    "overwritten": lambda data: b"not a database" * 100,
    "emptied": lambda data: b"",
    "cut short": lambda data: data[: 2 * PAGE + 100],
    "a page of zeros": lambda data: data[: 3 * PAGE] + bytes(PAGE) + data[4 * PAGE :],
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_each_command_says_so_offers_the_backup_and_leaves_the_file(cli, file, damage):
    file.write_bytes(damaged := DAMAGE[damage](file.read_bytes()))
    for command in (["list"], ["new", "bluff"], ["act", "bluff-1", "play"], ["serve", "--port", "0"]):
        said = cli.refusal(*command)
        assert "is damaged" in said and "latest backup is from" in said and "backup restore" in said
    assert file.read_bytes() == damaged
    kept = cli.json("backup", "restore")["kept"]
    assert Path(kept).read_bytes() == damaged
    assert moves_by_id() == {"bluff-1": 3, "bluff-2": 3}
    assert cli.json("act", "bluff-1", "play")["moves"] == 4


def test_the_log_of_a_killed_server_is_not_folded_into_a_damaged_file(file, tmp_path):
    with Store() as store:
        talk(store, "bluff-2", 1)
        shutil.copytree(file.parent, tmp_path / "killed")
    file = tmp_path / "killed" / file.name
    file.write_bytes(damaged := file.read_bytes()[:-PAGE] + b"\xff" * PAGE)  # The index of the seats' keys.
    with pytest.raises(StoreError, match="damaged"):
        Store(file.parent)
    assert file.read_bytes() == damaged
    recover(file)
    with Store(file.parent) as store:
        assert [store.load(f"bluff-{number}").moves for number in (1, 2, 3)] == [5, 4, 1]


def test_only_the_damaged_game_goes_back_to_its_backup(cli, file):
    edit(file, "UPDATE heads SET save = x'00' WHERE game = 1")
    assert "bluff-1 is damaged" in (said := cli.refusal("show", "bluff-1")) and "backup restore" in said
    said = cli.text("backup", "restore")
    assert "Up to the last move: bluff-2, bluff-3." in said and "as last played then: bluff-1 (" in said
    assert moves_by_id() == {"bluff-1": 3, "bluff-2": 3, "bluff-3": 1}


def test_a_backup_fills_a_hole_in_a_journal(file):
    with Store() as store:
        whole = store.load("bluff-1", whole=True).dumps()
    edit(file, "UPDATE journal SET entry = x'00' WHERE game = 1 AND number = 2")
    assert not recover(file).shortened
    with Store() as store:
        assert store.load("bluff-1", whole=True).dumps() == whole


def test_a_hole_that_no_backup_fills_costs_the_start_of_the_journal_and_no_move(file):
    edit(file, "UPDATE journal SET entry = x'00' WHERE game = 1 AND number = 5")
    assert recover(file).shortened == ["bluff-1"]
    with Store() as store:
        talk(store, "bluff-1", 1)
        assert undercroft.loads(store.load("bluff-1", whole=True).dumps()).moves == 6


def test_a_game_that_no_copy_holds_is_named_and_its_id_is_not_given_again(cli, file):
    edit(file, "DELETE FROM heads WHERE game = 3")
    assert "Not readable in any copy: bluff-3." in cli.text("backup", "restore")
    assert cli.json("new", "bluff")["id"] == "bluff-4"


def test_restoring_a_sound_database_changes_no_game_deletion_or_key(file):
    with Store() as store:
        store.delete("bluff-2")
        key, before = store.keys.issue("bluff-1", "north"), store.load("bluff-1", whole=True).dumps()
    recover(file)
    with Store() as store:
        assert [each.id for each in store.list(deleted=True)] == ["bluff-2"]
        assert (store.keys.of_game("bluff-1"), store.load("bluff-1", True).dumps()) == (
            {"north": key},
            before,
        )


def test_a_revoked_key_does_not_come_back_with_a_backup(file):
    with Store() as store:
        key = store.keys.issue("bluff-1", "north")
        back_up(file, "automatic")
        store.keys.revoke("bluff-1", "north")
    file.write_bytes(b"gone" * 999)
    assert not recover(file).keys_kept
    with Store() as store:
        assert store.keys.grants([key]) == []


def test_a_running_server_takes_up_the_restored_file(file):
    with serving() as client:
        order = {"revision": 6, "choice": "say:north", "fields": {"words": "before"}}
        assert client.post("/api/games/bluff-1/act", json=order).status_code == 200
        recover(file)
        order = {"revision": 7, "choice": "say:north", "fields": {"words": "after"}}
        assert client.post("/api/games/bluff-1/act", json=order).status_code == 200
        assert client.get("/api/games/bluff-1").json()["moves"] == 7
    assert moves_by_id()["bluff-1"] == 7


def test_the_games_of_a_deleted_database_come_back_beside_the_new_ones(file, caplog):
    file.unlink()
    with Store() as store:
        talk(store, store.add(undercroft.new("bluff", 9)), 1)
    assert "has gone" in caplog.text
    recover(file)
    assert moves_by_id() == {"bluff-1": 3, "bluff-2": 3, "bluff-3": 1}


def test_a_large_database_is_checked_by_its_backup_and_then_no_longer_written(file, monkeypatch, caplog):
    monkeypatch.setattr(database, "LARGEST_CHECKED", 0)
    monkeypatch.setattr(schedule, "SHORTEST_GAP", 0)
    monkeypatch.setattr(schedule, "LONGEST_GAP", 0)
    file.write_bytes(file.read_bytes()[:-PAGE] + b"\xff" * PAGE)
    before = backups_of(file)
    with Store() as store:
        talk(store, "bluff-1", 1)
    assert "is damaged" in caplog.text and backups_of(file) == before
    with pytest.raises(StoreError, match="damaged"):
        Store()
    recover(file)
    assert moves_by_id() == {"bluff-1": 6, "bluff-2": 3, "bluff-3": 1}


@pytest.mark.parametrize("seed", range(25))
def test_whatever_is_scribbled_on_the_file_the_backups_moves_come_back(file, seed):
    luck, data = random.Random(seed), bytearray(file.read_bytes())
    for _ in range(luck.choice([1, 3, 20])):
        size = luck.choice([1, 8, 300, PAGE])
        at = luck.randrange(len(data) - size)
        data[at : at + size] = luck.randbytes(size)
    file.write_bytes(data)
    recover(file)
    found = moves_by_id()
    assert found["bluff-1"] in (3, 5) and found["bluff-2"] == 3


def test_a_seats_key_to_a_lost_game_opens_nothing(file):
    with Store() as store:
        key = store.keys.issue("bluff-3", "north")
    edit(file, "DELETE FROM heads WHERE game = 3")
    recover(file)
    with Store() as store:
        assert store.keys.grants([key]) == []


def test_a_game_that_had_to_take_a_new_id_is_named_and_is_restored_only_once(cli, file, tmp_path):
    with Store(tmp_path / "other") as store:
        talk(store, store.add(undercroft.new("bluff", 9)), 1)
    store.path.replace(file)
    assert "bluff-1 is now bluff-3" in cli.text("backup", "restore")
    recover(file)
    assert moves_by_id() == {"bluff-1": 1, "bluff-2": 3, "bluff-3": 3}


def test_games_begun_in_the_same_millisecond_stay_apart(file):
    for each in (file, *(each.path for each in backups_of(file))):
        edit(each, "UPDATE games SET created = '2026-01-01T00:00:00.000+00:00'")
    edit(file, "UPDATE heads SET save = x'00' WHERE game = 2")
    recover(file)
    assert moves_by_id() == {"bluff-1": 5, "bluff-2": 3, "bluff-3": 1}


@pytest.mark.parametrize("page", [0, 1])
def test_no_move_is_lost_with_the_first_page_or_the_list_of_games(file, page):
    with Store() as store:
        before = [store.load(f"bluff-{number}", whole=True).dumps() for number in (1, 2, 3)]
    data = file.read_bytes()
    file.write_bytes(data[: page * PAGE] + bytes(PAGE) + data[(page + 1) * PAGE :])
    assert recover(file).whole == ["bluff-1", "bluff-2", "bluff-3"]
    recover(file)
    with Store() as store:
        assert [store.load(f"bluff-{number}", whole=True).dumps() for number in (1, 2, 3)] == before
        assert len(store.list()) == 3 and all(each.summary for each in store.list())


def test_a_longer_game_in_a_backup_does_not_replace_one_that_went_another_way(file):
    earlier = backups_of(file)[0].path
    back_up(file, "manual")
    shutil.copy(earlier, file)
    with Store() as store:
        with store.editing("bluff-1") as game:
            game.choose("say:north", words="another way")
        before = store.load("bluff-1", whole=True).dumps()
    recover(file)
    with Store() as store:
        assert store.load("bluff-1", whole=True).dumps() == before


@pytest.mark.parametrize("statement", ["PRAGMA application_id = 7", "PRAGMA user_version = 7654321"])
def test_a_damaged_header_is_not_taken_for_another_programs_or_a_newer_releases(cli, file, statement):
    edit(file, statement)
    assert "is damaged" in cli.refusal("list")
    recover(file)
    assert moves_by_id() == {"bluff-1": 5, "bluff-2": 3, "bluff-3": 1}


def test_a_backup_in_a_newer_format_is_not_read_as_this_one(file):
    edit(back_up(file, "manual"), "PRAGMA user_version = 2")
    before = backups_of(file)
    with pytest.raises(StoreError, match=r"manual\.db is from a newer release"):
        recover(file)
    assert backups_of(file) == before


@pytest.mark.parametrize("moves_on", [True, False])
def test_damage_under_an_open_store_is_noticed_and_not_written_over(file, moves_on):
    os.utime(file, (0, 0))  # A file's clock may tick more slowly than this test runs.
    with Store() as store:
        talk(store, "bluff-1", 1)
        with file.open("r+b") as stream:
            stream.seek(-PAGE, 2)
            stream.write(b"\xff" * PAGE)
        damaged = file.read_bytes()
        if moves_on:
            with pytest.raises(StoreError, match="is damaged"):
                talk(store, "bluff-1", 1)
    assert file.read_bytes() == damaged
    recover(file)
    assert moves_by_id()["bluff-1"] == 6


def test_a_database_deleted_under_an_open_store_loses_no_move(file):
    with Store() as store:
        talk(store, "bluff-1", 1)
        file.unlink()
        with pytest.raises(StoreError, match="has gone"):
            store.list()
        recover(file)
        talk(store, "bluff-1", 1)
    assert moves_by_id() == {"bluff-1": 7, "bluff-2": 3, "bluff-3": 1}


@pytest.mark.parametrize("mend", ["put back", "restore"])
def test_the_log_of_a_database_that_was_moved_away_is_not_thrown_out(file, tmp_path, mend):
    with Store() as store:
        talk(store, "bluff-1", 1)
        shutil.copytree(file.parent, tmp_path / "killed")
    file = tmp_path / "killed" / file.name
    file.rename(tmp_path / "aside")
    log = file.with_name("undercroft.db-wal").read_bytes()
    with pytest.raises(StoreError, match="has gone"):
        Store(file.parent)
    if mend == "restore":
        recover(file)
        assert [each.read_bytes() for each in file.parent.glob("backups/*-wal")] == [log]
    else:
        (tmp_path / "aside").rename(file)
    with Store(file.parent) as store:
        assert store.load("bluff-1").moves == (3 if mend == "restore" else 6)


def test_the_log_of_a_file_that_was_emptied_is_kept(file):
    with Store() as store, Store():  # Two, as a server has.
        talk(store, "bluff-1", 1)
        log = file.with_name("undercroft.db-wal").read_bytes()
        file.write_bytes(b"")
        with pytest.raises(StoreError, match="it is empty"):
            talk(store, "bluff-1", 1)
        assert Path(f"{recover(file).kept}-wal").read_bytes() == log
    assert moves_by_id()["bluff-1"] in (3, 6)


def test_damage_that_sqlite_cannot_put_into_words_is_reported_too(cli, file):
    file.write_bytes(file.read_bytes().replace(b"CREATE TABLE heads", b"CREATE T\xf1BLE heads"))
    assert "is damaged" in cli.refusal("list")
    recover(file)
    assert moves_by_id() == {"bluff-1": 5, "bluff-2": 3, "bluff-3": 1}


@pytest.mark.parametrize("column", ["created", "game"])
def test_a_game_whose_row_in_the_list_is_damaged_is_not_doubled(file, column):
    edit(file, f"UPDATE games SET {column} = 'x' || {column} WHERE number = 1")
    recover(file)
    recover(file)
    assert moves_by_id() == {"bluff-1": 5, "bluff-2": 3, "bluff-3": 1}
