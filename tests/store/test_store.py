import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import undercroft
from tests.web.visiting import serving
from undercroft.store import StaleGame, Store, StoreError, UnknownGame

pytestmark = pytest.mark.usefixtures("bluff")


@pytest.fixture
def store():
    with Store() as opened:
        yield opened


def talk(store, game_id, times=1):
    for _ in range(times):
        with store.editing(game_id) as game:
            game.choose("say:north", words=str(game.moves))


def test_a_stored_game_is_the_game_that_was_played(store):
    played = undercroft.new("pocket", 3)
    game_id = store.add(played)
    while not played.over and played.moves < 40:
        with store.editing(game_id) as game:
            assert game.choose(played.choices[0].id) == played.choose(played.choices[0].id)
    with Store() as reopened:
        assert reopened.load(game_id, whole=True).dumps() == played.dumps()


def test_a_failed_move_writes_nothing(store):
    game_id = store.add(undercroft.new("bluff", 1))
    with pytest.raises(undercroft.IllegalChoice), store.editing(game_id) as game:
        game.choose("play")
        game.choose("nonsense")
    assert store.load(game_id).moves == 0


def test_a_change_based_on_an_old_revision_is_refused(store):
    game_id = store.add(undercroft.new("bluff", 1))
    revision = store.load(game_id).revision
    with Store() as other:
        talk(other, game_id)
        with other.editing(game_id) as game:
            game.undo()
    with pytest.raises(StaleGame), store.editing(game_id, revision) as game:
        game.choose("play")
    assert store.load(game_id).moves == 0


def test_processes_that_write_at_once_lose_no_move(home):
    program = """
import sys, undercroft
from undercroft.store import Store
with Store() as store:
    print(store.add(undercroft.new("pocket", 1)), flush=True)
    input()
    for _ in range(20):
        with store.editing("pocket-1") as game:
            ids = [choice.id for choice in game.choices]
            game.undo() if game.moves else game.choose(ids[0])
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    writers = [subprocess.Popen([sys.executable, "-c", program], **pipes) for _ in range(3)]
    assert sorted(writer.stdout.readline().strip() for writer in writers) == [
        f"pocket-{n}" for n in (1, 2, 3)
    ]
    for writer in writers:
        writer.stdin.write("\n")
        writer.stdin.flush()
    for writer in writers:
        writer.communicate(timeout=60)
        assert writer.returncode == 0
    with Store() as store:
        assert [entry.kind for entry in store.load("pocket-1", whole=True).journal()] == [
            "start",
            *["move", "undo"] * 30,
        ]


def test_an_answered_move_survives_the_process_being_killed(store):
    game_id = store.add(undercroft.new("pocket", 1))
    program = """
from undercroft.store import Store
store = Store()
with store.editing("pocket-1") as game:
    game.choose(game.choices[0].id)
with store.editing("pocket-1") as game:
    game.choose(game.choices[0].id)
    print("half way", flush=True)
    input()
"""
    with subprocess.Popen(
        [sys.executable, "-c", program], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as writer:
        assert writer.stdout.readline().strip() == b"half way"
        writer.kill()
    assert store.load(game_id).moves == 1


def test_undo_reaches_two_hundred_moves_back_and_older_snapshots_thin_out(store):
    game_id = store.add(undercroft.new("bluff", 1))
    talk(store, game_id, 310)
    with closing(sqlite3.connect(store.path)) as connection:
        kept = [moves for (moves,) in connection.execute("SELECT moves FROM snapshots ORDER BY moves")]
    assert kept == [0, 50, 100, *range(110, 310)]
    for _ in range(200):
        with store.editing(game_id) as game:
            game.undo()
    assert (store.load(game_id).moves, store.load(game_id).can_undo) == (110, False)
    assert len(store.load(game_id, whole=True).journal()) == 511


def test_a_deleted_game_is_hidden_until_it_is_restored(store):
    first, second = (store.add(undercroft.new("bluff", seed)) for seed in (1, 2))
    store.delete(first)
    assert ([each.id for each in store.list()], [each.id for each in store.list(deleted=True)]) == (
        [second],
        [first],
    )
    with pytest.raises(UnknownGame, match="restore"):
        store.load(first)
    store.restore(first)
    assert store.load(first).seed == 1


@pytest.mark.parametrize(
    "game_id", ["bluff-2", "pocket-1", "", "1", "bluff-" + "9" * 30, "x' OR 1=1 --", "\udcff-1"]
)
def test_an_unknown_id_is_refused(store, game_id):
    store.add(undercroft.new("bluff", 1))
    with pytest.raises(UnknownGame, match="undercroft list"):
        store.load(game_id)


@pytest.mark.parametrize(
    ("statement", "message"),
    [("CREATE TABLE recipes (name)", "another program's"), ("PRAGMA user_version = 99", "newer release")],
)
def test_a_foreign_or_newer_database_is_left_alone(home, statement, message):
    home.mkdir()
    with closing(sqlite3.connect(home / "undercroft.db")) as connection:
        connection.execute(statement)
    before = (home / "undercroft.db").read_bytes()
    with pytest.raises(StoreError, match=message):
        Store()
    assert (home / "undercroft.db").read_bytes() == before


def test_a_damaged_database_is_left_alone(home):
    home.mkdir()
    (home / "undercroft.db").write_bytes(b"not a database" * 100)
    with pytest.raises(StoreError, match="damaged"):
        Store()
    assert (home / "undercroft.db").read_bytes() == b"not a database" * 100


def test_one_damaged_game_does_not_spoil_the_others(store):
    spoiled, sound = (store.add(undercroft.new("bluff", seed)) for seed in (1, 2))
    with closing(sqlite3.connect(store.path)) as connection, connection:
        connection.execute("UPDATE heads SET save = x'00' WHERE game = 1")
    with pytest.raises(undercroft.BadSave, match="damaged"):
        store.load(spoiled)
    assert store.load(sound).seed == 2


def test_a_home_that_is_no_folder_is_explained(home):
    home.write_text("")
    with pytest.raises(StoreError, match="UNDERCROFT_HOME"):
        Store()


@pytest.mark.parametrize("error", [FileNotFoundError(2, "No such file"), sqlite3.OperationalError("Theirs")])
def test_the_callers_own_error_is_not_blamed_on_the_database(store, error):
    game_id = store.add(undercroft.new("bluff", 1))
    with pytest.raises(type(error)), store.editing(game_id) as game:
        game.choose("say:north", words="unsaid")
        raise error
    assert store.load(game_id).moves == 0


def test_while_a_game_is_edited_the_store_can_be_read_but_not_changed(store):
    game_id = store.add(undercroft.new("bluff", 1))
    with store.editing(game_id) as game:
        game.choose("say:north", words="said")
        assert store.load(game_id).moves == store.list()[0].moves == 0
        with pytest.raises(StoreError, match="one change at a time"):
            store.add(game)
    assert [each.moves for each in store.list()] == [1]


def test_the_home_page_offers_back_a_game_deleted_after_many_later_ones(store):
    oldest, *later = [store.add(undercroft.new("bluff", seed)) for seed in range(15)]
    for game_id in (*later, oldest):
        store.delete(game_id)
    with serving() as client:
        assert "Bring it back" in client.get(f"/?deleted={oldest}").text


def test_a_seats_key_opens_nothing_once_its_game_is_lost(tmp_path):
    with Store(tmp_path) as store:
        key = store.keys.issue(store.add(undercroft.new("pocket", 1)), "player")
        assert len(store.keys.grants([key])) == 1
        with closing(sqlite3.connect(store.path)) as connection, connection:
            connection.execute("DELETE FROM games")
        assert store.keys.grants([key]) == []
