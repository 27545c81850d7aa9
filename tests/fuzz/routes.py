"""Requests made up for every route that the application has, on saved games of every kind.

Nothing is listed by route. A request's names and values come from the form that a GET of its address shows,
from the strings in its endpoint's source, and from the game's open choices.
"""

import ast
import inspect
import json
import re
import sqlite3
from contextlib import closing, contextmanager
from functools import cache
from unittest import mock
from urllib.parse import quote, urlencode

from starlette.routing import Route

from tests.fuzz import targets
from tests.fuzz.picks import Picks, places, replaced
from tests.fuzz.wire import FORM, MULTIPART, ask, multipart
from tests.web.visiting import KEYED, Page, serving
from undercroft.store import Store
from undercroft.web.lab import bench, errands
from undercroft.web.refusals import Refusal

_WORD = re.compile(r"[a-z][a-z_:-]{0,20}")
_PART = re.compile(r"\{(\w+)(?::\w+)?\}")
_PARTS = {
    "tool": ["log", "solver"],
    "form": ["markdown", "bbcode", "character"],
    "ending": ["toml", "csv", "txt", "json", "html"],
    "key": ["my-pack", "mine", "homebrew"],
    "path": ["style.css", "ktane.css"],
}
_NUMBERS = ["0", "1", "2", "3", "12"]
_HEADERS = ("accept", "accept-language", "accept-encoding", "cookie", "range", "if-none-match", "origin")
_HEADERS += ("if-modified-since", "last-event-id", "content-type", "content-length", "authorization", "host")


@contextmanager
def fuzzed_server(folder, draws=False):
    """It starts no process and no simulation. If it `draws`, maps and sheets are made in this one."""

    async def at_once(desk, work, *arguments):
        if not draws or work.__module__ == errands.__name__:
            raise Refusal(429, "Too much work is waiting already.")
        return work(*arguments)

    with Store(folder) as store:
        games = {store.add(targets.sample_game(name).copy()): name for name in targets.SAVES}
        host = store.keys.host()
    with (
        mock.patch.object(bench.Desk, "ask", at_once),
        mock.patch.object(bench, "MOST_WAITING", 0),
        serving(KEYED, folder) as client,
        Store(folder) as store,
        closing(sqlite3.connect(folder / "undercroft.db")) as watcher,
    ):
        yield Visit(client, store, watcher, folder, games, host)


class Visit:
    def __init__(self, client, store, watcher, folder, games, host):
        self.client, self.store, self.watcher, self.folder, self.host = client, store, watcher, folder, host
        self.games, self._forms = list(games), {}
        self.routes = [
            (method, route)
            for route in client.app.routes
            for method in sorted(getattr(route, "methods", None) or ["GET"])
            if method != "HEAD"
        ]

    def any_route(self, data):
        picks = Picks(data)
        return self.request(picks, *picks.of(self.routes))

    def request(self, picks, method, route):
        """Sends one, and checks that it is no server error, and that a refusal changes nothing."""
        game_id = picks.of(self.games)
        game = self.store.load(game_id)
        likely = _PARTS | {"game_id": [game_id], "game": [game.name]}
        template = route.path if isinstance(route, Route) else route.path + "/{path}"
        path = _PART.sub(lambda part: quote(picks.text(likely.get(part[1], ()), 10), safe=""), template)
        words = [*_words_of(getattr(route, "endpoint", None)), "seat"]
        values = {"seat": game.seats, "game": [game.name, game_id]} | targets.option_values(game.name)
        query = self._pairs(picks, words, values, self._form_at(path) if method == "GET" else {})
        headers = {"authorization": f"Bearer {self._key(picks, game_id, game)}"}
        body = b""
        if method != "GET":
            query = query if picks.one_in(5) else []
            headers["content-type"], body = self._body(picks, path, game, words, values)
        if picks.one_in(2):
            headers["accept"] = "application/json"
        if picks.one_in(8):
            headers[picks.of(_HEADERS)] = re.sub(r"[\0\r\n]", "", picks.text(["gzip", "bytes=1-0"])).strip()
        address, before = f"{path}?{urlencode(query)}", self._everything()
        try:
            answer = ask(self.client, method, address, body, headers)
            self._check(method, answer, before)
        except Exception as error:
            error.add_note(f"{method} {address[:1000]} {headers} {body[:2000]!r}")
            raise
        if answer.status < 400 and method != "GET":
            self._put_back(game_id)
        return answer

    def _check(self, method, answer, before):
        assert answer.status < 500, answer.body[:500]
        if answer.status >= 400 or method == "GET":
            assert self._everything() == before
        is_json = answer.headers.get("content-type") == "application/json"
        if answer.status >= 400 and is_json and "content-encoding" not in answer.headers:
            targets.assert_one_line(json.loads(answer.body)["error"])

    def _everything(self):
        """SQLite changes that number whenever another connection has written."""
        packs = {file: file.read_bytes() for file in self.folder.glob("packs/*/*")}
        return self.watcher.execute("PRAGMA data_version").fetchone(), packs

    def _put_back(self, game_id):
        """So that later requests still find a game to play."""
        for deleted in self.store.list(deleted=True):
            self.store.restore(deleted.id)
        with self.store.editing(game_id) as game:
            if game.over:
                game.undo()

    def _key(self, picks, game_id, game):
        if not picks.one_in(5):
            return self.host
        seat = picks.of(game.seats)
        return self.store.keys.of_game(game_id).get(seat) or self.store.keys.issue(game_id, seat)

    def _form_at(self, path):
        """What the largest form on that page would send, and what else its inputs and buttons could."""
        if path not in self._forms:
            self._forms[path] = {}
            if re.fullmatch(r"/(new|lab|tools|packs|maps)(/[a-z]+)*", path):
                page = Page(self.client.get(path, headers={"authorization": f"Bearer {self.host}"}).text)
                name = ""
                for tag, attributes in page.elements:
                    name = attributes.get("name") or name
                    if tag != "meta" and name and (tag == "option" or "name" in attributes):
                        self._forms[path].setdefault(name, []).append(attributes.get("value") or "")
        return self._forms[path]

    def _pairs(self, picks, words, values, form):
        pairs = {}
        if form and picks.one_in(2):
            pairs = {name: each[0] for name, each in form.items() if "-" in name or name == "name"}
        for _ in range(picks.below(4)):
            name = picks.text(list(form) if form and not picks.one_in(4) else words, 10)
            name += picks.of(values) * name.endswith(":")
            likely = form.get(name) or values.get(name.rpartition(":")[2]) or picks.of((words, _NUMBERS))
            pairs[name] = picks.text(likely)
        return list(pairs.items())

    def _body(self, picks, path, game, words, values):
        pairs = self._pairs(picks, words, values, self._form_at(path))
        data = {"game": game.name, "seed": 1, "options": dict(pairs)}
        if path.endswith("/act"):
            offer = targets.some_offer(picks, game)
            do = picks.text(["choose"] * 12 + ["undo", "reopen", "prefer", "abandon"], 20)
            order = {"revision": game.revision - picks.one_in(10), "choice": offer.id, "do": do}
            typed = dict(pairs) if do == "prefer" else targets.filled(picks, offer)
            data = order | {"fields": typed}
            pairs = [(name, str(each)) for name, each in order.items()]
            pairs += [(f"field:{name}", each) for name, each in typed.items()]
        if picks.one_in(4):
            spot, old = picks.of(places(data))
            data = replaced(data, spot, picks.value(old))
        file = picks.of(_files()) if picks.one_in(2) else None
        if file and picks.one_in(3):
            pairs, file = [*pairs, (picks.of(("text", "log")), file[1].decode())], None
        elif file and picks.one_in(3):
            file = picks.text(), file[1]
        kinds = [(FORM, urlencode(pairs).encode()), (MULTIPART, multipart(pairs, file))]
        as_json = "application/json", file[1] if file and "import" in path else json.dumps(data).encode()
        kind, body = as_json if path.startswith("/api/") != picks.one_in(12) else picks.of(kinds)
        if picks.one_in(8):
            at = picks.below(len(body) + 1)
            body = body[:at] + picks.take(picks.below(4)) + body[at + picks.below(4) :] * picks.below(2)
        return kind, body


@cache
def _words_of(endpoint):
    module = inspect.getmodule(endpoint) if endpoint else None
    nodes = ast.walk(ast.parse(inspect.getsource(module))) if module else ()
    texts = {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}
    return sorted(filter(_WORD.fullmatch, texts))


@cache
def _files():
    samples = targets.samples()
    endings = {
        targets.pack: "toml",
        targets.spreadsheet: "csv",
        targets.stat_lines: "txt",
        targets.log: "log",
    }
    files = [(f"mine.{ending}", data) for target, ending in endings.items() for data in samples[target]]
    return [*files, *[("save.json", targets.sample_game("ktane").copy(whole=False).dumps().encode())] * 3]
