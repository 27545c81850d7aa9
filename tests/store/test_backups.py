import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

import undercroft
from tests.web.visiting import saved, stored
from undercroft.store import Store, StoreError, schema
from undercroft.store.backups import Backup, backups_of, worth_keeping
from undercroft.store.recovery import recover

ADD_COLUMN = "ALTER TABLE games ADD COLUMN colour TEXT"


def ask(file, query):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(query).fetchone()[0]


def reasons(home):
    return [each.reason for each in backups_of(home / "undercroft.db")]


def backdate(home, **age):
    latest = backups_of(home / "undercroft.db")[0]
    latest.path.rename(
        latest.path.with_name(f"{latest.made - timedelta(**age):%Y-%m-%d-%H%M%S.%f}-automatic.db")
    )


def test_a_write_makes_a_backup_if_the_last_is_ten_minutes_old(home):
    with Store() as store:
        store.list()
    assert reasons(home) == []
    saved()
    backdate(home, minutes=9)
    saved()
    assert reasons(home) == ["automatic"]
    backdate(home, minutes=2)
    stored("pocket-1")
    assert reasons(home) == ["automatic"]
    saved()
    counts = [ask(each.path, "SELECT count(*) FROM games") for each in backups_of(home / "undercroft.db")]
    assert counts == [3, 1]


def test_a_backup_from_the_future_does_not_put_off_the_next(home):
    saved()
    backdate(home, days=-400)
    saved()
    assert reasons(home) == ["automatic"] * 2


def twice_a_day(days, size=1):
    last = datetime(2026, 6, 30, 18, tzinfo=UTC)
    return [Backup(Path(), last - timedelta(hours=12 * step), "automatic", size) for step in range(2 * days)]


def test_the_latest_three_are_kept_and_the_last_of_seven_days_and_three_months():
    assert [f"{each.made:%m-%d %H}" for each in worth_keeping(twice_a_day(200))] == [
        "06-30 18",
        "06-30 06",
        *(f"06-{day} 18" for day in range(29, 23, -1)),
        "05-31 18",
        "04-30 18",
    ]


@pytest.mark.parametrize(("megabytes", "kept"), [(512, 4), (5000, 2)])
def test_large_backups_are_kept_to_two_gigabytes_but_never_fewer_than_two(megabytes, kept):
    assert len(worth_keeping(twice_a_day(30, megabytes * 2**20))) == kept


def test_the_commands_list_and_make_backups(cli, home):
    assert "No backups yet" in cli.text("backup")
    assert "neither" in cli.refusal("backup", "restore")
    saved()
    file = cli.json("backup", "now")["file"]
    assert [(each["file"] == file, each["reason"]) for each in cli.json("backup", "list")] == [
        (True, "manual"),
        (False, "automatic"),
    ]


def test_a_database_is_backed_up_before_it_is_migrated(home, monkeypatch):
    game_id = saved()
    before = stored(game_id).dumps()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, (ADD_COLUMN,)])
    assert stored(game_id).dumps() == stored(game_id).dumps() == before
    assert reasons(home) == ["format-1", "automatic"]
    files = (home / "undercroft.db", backups_of(home / "undercroft.db")[0].path)
    assert [ask(file, "PRAGMA user_version") for file in files] == [2, 1]


def test_a_migration_that_fails_leaves_the_old_format_whole(home, monkeypatch):
    game_id = saved()
    with monkeypatch.context() as patch, pytest.raises(StoreError):
        patch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, (ADD_COLUMN, "DROP TABLE nothing")])
        Store()
    assert ask(home / "undercroft.db", "SELECT count(*) FROM pragma_table_info('games')") == 9
    assert stored(game_id).moves == 0


def test_nothing_is_migrated_if_the_backup_cannot_be_made(home, monkeypatch):
    saved()
    (home / "backups").rename(home / "aside")
    (home / "backups").write_text("")
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, (ADD_COLUMN,)])
    with pytest.raises(StoreError):
        Store()
    assert ask(home / "undercroft.db", "PRAGMA user_version") == 1


def test_a_backup_in_an_older_format_can_be_restored(home, monkeypatch):
    game_id = saved()
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, (ADD_COLUMN,)])
    (home / "undercroft.db").write_bytes(b"gone" * 999)
    assert list(recover(home / "undercroft.db").from_backup) == [game_id]
    assert ask(home / "undercroft.db", "PRAGMA user_version") == 2


def test_a_newer_format_is_neither_written_nor_restored_over(home):
    with Store() as store:
        store.add(undercroft.new("pocket", 1))
        with closing(sqlite3.connect(store.path)) as newer:
            newer.execute("PRAGMA user_version = 2")
        with pytest.raises(StoreError, match="newer release"):
            store.add(undercroft.new("pocket", 2))
    with pytest.raises(StoreError, match="newer release"):
        recover(store.path)
    assert ask(store.path, "SELECT count(*) FROM games") == 1
