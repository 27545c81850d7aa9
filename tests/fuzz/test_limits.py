"""Each limit refuses what is past it, and takes what is just inside it."""

import asyncio
from itertools import repeat
from urllib.parse import urlencode

import pytest

import undercroft
from tests.fuzz.wire import CHUNK, FORM, MULTIPART, ask, exchange, multipart
from tests.ktane.checking import check_log
from tests.web.visiting import JSON, KEYED, saved, seat_key, serving, stored
from undercroft import BadPack, BadSetup
from undercroft.engine.homebrew import read_pack
from undercroft.games.ktane import logs

HEADER = "name,def,hp,range,move,att,damage,special\n"
IMP = "Imp,9,3,1,2,1-2,2,"
STAGE = "[Dungeon #1] Stage 1\n"
LOGS = "/tools/ktane/log"
MB = 2**20


def tips(count):
    return {"look": {"tips": {f"t{number}": "A tip." for number in range(count)}}}


def wilds(count):
    """Each unfolds to 100 rows of 7,900 characters."""
    entry = "[solo.wilds.w{}]\nnames = ['W']\ndays.1-100 = '{}'\n"
    return 'game = "quest"\n' + "".join(entry.format(number, "x" * 7900) for number in range(count))


PAST = {
    "a key with long parts": ("a" + f'.a.a."{"b" * 300}"' * 11 + " = 1", "a.toml", "nested too deeply"),
    "a key with escapes": ("a" + '."\\""' * 40 + " = 1", "a.toml", "nested too deeply"),
    "lists in lists": ("a = " + "[" * 40 + "]" * 40, "a.toml", "nested too deeply"),
    "accents": ("# a" + "\u0301\u0316" * 101, "a.toml", "over 200 accents"),
    "a long number": ("[dungeon]\nwidth = 0x" + "f" * 5000, "a.toml", "over 100 digits"),
    "an endless number": ("[dungeon]\nwidth = 0x" + "f" * 10_001, "a.toml", "over 10,000 characters"),
    "entries": ("".join(f"look.tips.t{number} = ''\n" for number in range(1001)), "a.toml", "1,001 entries"),
    "die tables": (wilds(7), "a.toml", "5 MB of text"),
    "a spreadsheet": (HEADER + "x" * 200_000, "a.csv", "over 200,000 characters"),
    "stat lines": ("Imp (Def9)\n" + "tier 1 " * 30_000, "a.txt", "over 200,000 characters"),
    "a cell": (
        HEADER + f"{IMP}summon 3 {'imp/' * 250}imp\n" * 4,
        "a.csv",
        "special: A cell takes up to 1,000",
    ),
}


@pytest.mark.parametrize("name", PAST)
def test_a_pack_past_a_limit_is_refused(name):
    text, file, words = PAST[name]
    with pytest.raises(BadPack, match=words):
        read_pack(text.encode(), file)


def test_long_text_in_other_scripts_and_a_drawn_rule_are_no_run_of_accents():
    text = "\u7adc\u304b\u3099" * 500
    pack = read_pack(f"# {chr(0x2500) * 300}\n[items.whip]\ntext = '{text}'".encode(), "a.toml", "pocket")
    assert pack["items"]["whip"]["text"] == "\u7adc\u304c" * 500


def test_packs_from_python_or_a_save_have_the_same_limits():
    for packs in ([tips(1000)], [tips(1)] * 100):
        assert undercroft.new("pocket", 1, packs).save().packs == packs
    for packs, words in (
        ([tips(1001)], "1,001 entries"),
        ([tips(1)] * 101, "at most 100 packs"),
        ([tips(1000)] * 100, "over 100,000 values"),
    ):
        with pytest.raises(BadPack, match=words):
            undercroft.new("pocket", 1, packs)


@pytest.mark.parametrize("soldiers", ["thug," * 801, ["thug"] * 801], ids=["text", "list"])
def test_an_overlong_option_is_refused(soldiers):
    with pytest.raises(BadSetup, match="soldiers is over the limit of 4,000 characters"):
        undercroft.new("frostgrave", 1, soldiers=soldiers)


def test_only_the_dungeons_lines_count_towards_a_logs_limit(monkeypatch):
    monkeypatch.setattr(logs, "MOST_LINES", 10)
    log = (STAGE + "[Other #1] Stage 1\n") * 10
    assert len(logs.find_runs(log)[0].lines) == 10
    with pytest.raises(BadSetup, match="over 10 lines"):
        logs.find_runs(log + STAGE)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_a_line_or_a_character_is_not_cut_between_the_pieces_of_a_log(monkeypatch, encoding):
    monkeypatch.setattr(logs, "_PIECE", 101)
    (run,) = logs.find_runs(("[Dungeon #1] Fighting \N{DRAGON}\r\n" * 120).strip().encode(encoding))
    assert run.lines == ["Fighting \N{DRAGON}"] * 120


def test_an_endless_run_is_checked_as_far_as_the_limit():
    (run,) = check_log(STAGE + "[Dungeon #1] Wrong move : the correct direction was left.\n" * 600)
    assert (run.strikes, run.notes[-1]) == (499, "It has 601 lines, and only the first 500 are checked.")


def test_a_note_names_only_a_few_of_many_bombs():
    serials = "".join(f"[SerialNumber] Randomizing Serial Number: A{number}\n" for number in range(500))
    (run,) = check_log(serials + STAGE)
    assert run.notes[0].endswith("on: A92, A93, A94, A95, A96, A97, A98, A99 and others fit equally.")


@pytest.fixture
def client():
    with serving() as client:
        yield client


def test_each_kind_of_body_has_its_own_limit(client):
    for path, kind, size, words in (
        ("/packs", MULTIPART, 6 * MB, "6 MB"),
        ("/lab/pocket", MULTIPART, 6 * MB, "6 MB"),
        ("/import", MULTIPART, 64 * MB, "64 MB"),
        (LOGS, MULTIPART, 64 * MB, "64 MB"),
        (LOGS, FORM, MB // 4, "256 kB"),
        ("/packs/pocket/editor", MULTIPART, MB // 4, "256 kB"),
    ):
        answer = ask(client, "POST", path, [], JSON | {"content-type": kind, "content-length": str(size + 1)})
        assert (answer.status, words.encode() in answer.body) == (413, True), path


def test_an_endless_body_is_read_no_further_than_the_limit_and_a_person_gets_a_page(client):
    answer = ask(client, "POST", LOGS, repeat(b"%41" * 1000), {"content-type": FORM})
    assert (answer.status, answer.taken <= 256 * 1024 + 3000) == (413, True)
    stated = ask(client, "POST", LOGS, [], {"content-length": str(MB)})
    assert stated.headers["content-type"].startswith("text/html") and b"256 kB" in stated.body


def test_an_overlong_paste_is_told_to_come_as_a_file(client):
    answer = ask(
        client, "POST", LOGS, multipart([("log", "x" * (8 * MB + 1))]), JSON | {"content-type": MULTIPART}
    )
    assert (answer.status, b"8 MB: shorten it, or send a file" in answer.body) == (413, True)


def test_overlong_headers_are_refused(client):
    assert ask(client, "GET", "/api/games", headers={"cookie": "a" * 60_000}).status == 200
    assert ask(client, "GET", "/api/games", headers={"cookie": "a" * 66_000}).status == 431


def test_the_longest_post_fits_in_a_request_in_any_script(client):
    game_id, text = saved("quest", mode="table"), "\N{DRAGON}" * 10_000
    post = next(each.id for each in stored(game_id).choices if each.id.startswith("post"))
    form = urlencode({"revision": 1, "choice": post, "field:text": text}).encode()
    assert ask(client, "POST", f"/games/{game_id}/act", form, {"content-type": FORM}).status == 303
    assert stored(game_id).last_entry.fields["text"] == text


def test_no_route_reads_a_body_before_it_has_a_key():
    with serving(KEYED) as client:
        paths = [route.path for route in client.app.routes if "POST" in (getattr(route, "methods", 0) or ())]
        assert "/import" in paths
        for path in paths:
            answer = ask(client, "POST", path, repeat(bytes(CHUNK)), JSON | {"content-type": MULTIPART})
            assert (answer.status, answer.taken) == (401, 0), path


def test_seats_keys_have_four_uploads_under_way_at_most():
    key = seat_key(saved(), "player")
    headers, is_held = {"authorization": f"Bearer {key}", "content-type": MULTIPART}, True

    def slowly():
        start, end = multipart([], ("log.txt", f"{STAGE}@".encode())).split(b"@")
        yield start
        while is_held:
            yield b" "
        yield end

    async def five(app):
        nonlocal is_held
        uploads = [asyncio.create_task(exchange(app, "POST", LOGS, slowly(), headers)) for _ in range(5)]
        await asyncio.wait(uploads, timeout=30, return_when=asyncio.FIRST_COMPLETED)
        is_held = False
        return sorted(answer.status for answer in await asyncio.gather(*uploads))

    with serving(KEYED) as client:
        assert client.portal.call(five, client.app) == [200, 200, 200, 200, 429]
        assert ask(client, "POST", LOGS, slowly(), headers).status == 200
