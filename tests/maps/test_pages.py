"""The map pages, and who may have which copy."""

import re
from io import BytesIO
from zipfile import ZipFile

import pytest

import undercroft
from tests.web.visiting import KEYED, Page, bearer, host_key, saved, seat_key, serving
from undercroft.lab.workers import Inline
from undercroft.web.lab import bench


@pytest.fixture
def no_workers(monkeypatch):
    monkeypatch.setattr(bench, "Workers", lambda *_: Inline())


def test_the_form_previews_and_downloads_what_the_command_makes(cli, tmp_path):
    cli.text("map", "pocket", "--seed", 7, "--set", "monsters=undead", "-o", tmp_path / "a.svg")
    with serving() as client:
        page = Page(client.get("/maps?game=pocket&seed=7&set:monsters=undead").text)
        preview = client.get(page.values("src")[-1])
        form = page.forms[0]
        download = client.get(
            form["action"], params=form["values"] | {"format": "svg", "set:monsters": "undead"}
        )
        refusal = client.get("/maps/download?game=frostgrave&set:size=9")
    assert preview.content == download.content == (tmp_path / "a.svg").read_bytes()
    assert download.headers["content-disposition"] == 'attachment; filename="pocket-7-gm.svg"'
    assert refusal.status_code == 400 and "24 to 60" in refusal.text


def test_several_files_come_as_a_zip_and_no_name_of_a_players_holds_the_seed(no_workers):
    with serving() as client:
        batch = client.get("/maps/download?game=quest&seed=4242&copy=players&format=foundry&count=2")
    assert batch.headers["content-disposition"] == 'attachment; filename="quest-players.zip"'
    names = [f"quest-players-{number}{rest}" for number in (1, 2) for rest in (".json", "-foundry.png")]
    assert ZipFile(BytesIO(batch.content)).namelist() == names


def test_rolling_another_keeps_the_rest_of_the_form_and_names_the_seed():
    with serving() as client:
        address = client.get("/maps?game=tiny&seed=-1&format=png&another=yes").headers["location"]
    assert re.fullmatch(r"/maps\?game=tiny&copy=gm&seed=\d+&count=1&format=png", address)


def test_bad_input_is_explained(no_workers):
    causes = {
        "count=21": "1 to 20",
        "seed=x": "whole number",
        "format=gif": "no map format",
        "copy=all": "no copy",
        "paper=a3": "no paper",
    }
    with serving() as client:
        for query, cause in causes.items():
            download = client.get(f"/maps/download?game=quest&{query}")
            assert download.status_code == 400 and cause in Page(download.text).text
            assert cause in Page(client.get(f"/maps?game=quest&{query}").text).text
        assert "seen none of the dungeon" in Page(client.get(f"/games/{saved('quest')}/map").text).text


def test_who_may_have_which_copy(no_workers):
    table = undercroft.new("tiny", 2, mode="table", players=2, measure="grid")
    table.choose("hero:knight@player-1")
    game_id, other = saved(table), saved("tiny")
    host, guide, player = host_key(), seat_key(game_id, "guide"), seat_key(game_id, "player-1")
    with serving(KEYED) as client:

        def copy_for(key, query=""):
            answers = [
                client.get(f"/games/{game_id}/map{path}?format=svg&{query}", headers=bearer(key))
                for path in ("", "/preview", "/download")
            ]
            (status,) = {each.status_code for each in answers}
            assert status != 200 or answers[1].content == answers[2].content
            return status if status != 200 else "gm" if "Unexplored" in answers[2].text else "players"

        assert [copy_for(key) for key in (guide, player)] == ["gm", "players"]
        assert [copy_for(key, "copy=gm") for key in (host, guide, player)] == ["gm", "gm", 403]
        assert copy_for(guide, "copy=players") == copy_for(host, "seat=player-1") == "players"
        assert copy_for(player, "seat=guide") == copy_for(player, "seat=player-2") == 403
        assert copy_for("no-such-key") == 401
        for address in ("/maps", "/maps/preview", "/maps/download", f"/games/{other}/map/download"):
            assert client.get(address, headers=bearer(guide)).status_code == 403
        assert (
            "Game Master's" not in Page(client.get(f"/games/{game_id}/map", headers=bearer(player)).text).text
        )
