"""A full disk and a read-only folder, in real processes."""

import errno
import os
import shutil
import subprocess
import sys

import httpx
import pytest

import undercroft
from tests.browser.server import Server
from tests.web.visiting import KEYED, bearer, host_key, saved, serving, stored
from undercroft.store import Store, StoreError, recovery

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It limits a process as only Linux can.")


def run_bound_by_permissions(*arguments):
    """Root may write anywhere, until it gives that right up."""
    prefix = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    command = [*prefix, sys.executable, "-m", "undercroft", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize(("name", "words"), [(".", "its folder"), ("undercroft.db", "the file")])
def test_what_is_read_only_is_named_and_the_game_goes_on_once_it_is_mended(home, name, words):
    game_id = saved()
    choice = stored(game_id).choices[0].id
    (home / name).chmod(0o500)
    refused = run_bound_by_permissions("act", game_id, choice)
    (home / name).chmod(0o700)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (2, "", 1)
    assert f"{words} is read-only" in refused.stderr and "nothing was changed" in refused.stderr
    assert run_bound_by_permissions("act", game_id, choice).returncode == 0
    assert stored(game_id).moves == 1


def test_a_server_that_cannot_write_says_so_and_goes_on_once_it_can(tmp_path):
    import resource

    twin = undercroft.new("pocket", 1)
    with Server(tmp_path) as server, httpx.Client(base_url=server.url, trust_env=False) as client:
        game_id = server.store.add(twin)

        def move():
            order = {"revision": twin.revision, "choice": twin.suggest()}
            response = client.post(f"/api/games/{game_id}/act", json=order)
            if response.status_code == 200:
                twin.choose(order["choice"])
            return response

        assert move().status_code == 200
        limits = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1000, limits[1]))
        for refused in (move(), move()):
            assert refused.status_code == 503 and "free space" in refused.json()["error"]
        resource.prlimit(server.pid, resource.RLIMIT_FSIZE, limits)
        assert client.get(f"/api/games/{game_id}").json()["moves"] == 1
        assert move().json()["repeated"] is False
        assert server.store.load(game_id, whole=True).dumps() == twin.dumps()


def test_a_full_disk_is_named_as_the_cause():
    with Store() as store:
        game_id = store.add(undercroft.new("quest", 1, mode="table"))
        with store._database.transaction(write=False) as connection:
            connection.execute("PRAGMA max_page_count = 1")  # SQLite now acts as on a disk with no room.
        with pytest.raises(StoreError, match="The disk is full"), store.editing(game_id) as game:
            game.choose("post@guide", text="word " * 1900)
        with store.editing(game_id) as game:
            game.choose("post@guide", text="Again.")
        assert [entry.fields for entry in store.load(game_id).journal("guide")[1:]] == [{"text": "Again."}]


def test_a_restore_that_runs_out_of_room_leaves_everything_as_it_was(home, monkeypatch):
    def no_room(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    saved()
    before = sorted(home.glob("backups/*"))
    monkeypatch.setattr(recovery, "_restore_game", no_room)
    with pytest.raises(StoreError, match="The disk is full"):
        recovery.recover(home / "undercroft.db")
    assert sorted(home.glob("backups/*")) == before and stored("pocket-1").moves == 0


def test_a_backup_never_takes_the_last_of_the_disk(cli, home, monkeypatch, caplog):
    usage = shutil.disk_usage("/")._replace(free=2**20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert stored(saved()).moves == 0
    assert "no backup could be made" in caplog.text and not list(home.glob("backups/*"))
    assert "needs 17 MB free" in cli.refusal("backup", "now")


def test_a_server_whose_database_is_taken_away_loses_no_move_to_it(home):
    game_id, host = saved(), bearer(host_key())
    order = {"revision": 1, "choice": stored(game_id).choices[0].id}
    with serving(KEYED) as client:
        (home / "undercroft.db").rename(home / "aside")
        refused = client.post(f"/api/games/{game_id}/act", json=order, headers=host)
        assert refused.status_code == 503 and "has gone" in refused.text and str(home) not in refused.text
        (home / "aside").rename(home / "undercroft.db")
        assert client.post(f"/api/games/{game_id}/act", json=order, headers=host).json()["moves"] == 1
    assert stored(game_id).moves == 1
