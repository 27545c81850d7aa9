"""Shorthand for tests that visit the server, and read its pages as a browser with no scripts would."""

from contextlib import contextmanager
from html.parser import HTMLParser

from starlette.testclient import TestClient

import undercroft
from undercroft.store import Store
from undercroft.web.app import create_app
from undercroft.web.guard import Site

ADDRESS = "http://127.0.0.1:1234"
LOCAL, KEYED = Site(), Site(url=ADDRESS)
JSON = {"accept": "application/json"}


@contextmanager
def serving(site=LOCAL, folder=None):
    app = create_app(site, ADDRESS, folder)
    with TestClient(app, base_url=ADDRESS, follow_redirects=False) as client:
        yield client


def bearer(key):
    return {"authorization": f"Bearer {key}"}


def saved(game="pocket", seed=7, **options):
    """The id of a new game in the store. `game` is a name, or a game."""
    with Store() as store:
        return store.add(undercroft.new(game, seed, **options) if isinstance(game, str) else game)


def stored(game_id):
    with Store() as store:
        return store.load(game_id, whole=True)


def host_key():
    with Store() as store:
        return store.keys.host()


def seat_key(game_id, seat):
    with Store() as store:
        return store.keys.issue(game_id, seat)


def everything():
    """All that a request could change."""
    with Store() as store:
        games = {each.id: (store.load(each.id).dumps(), store.keys.of_game(each.id)) for each in store.list()}
        return games, store.list(deleted=True)


class Page(HTMLParser):
    """Its elements as (tag, attributes), its words, and what each of its forms would send."""

    def __init__(self, markup):
        super().__init__()
        self.elements, self.forms, self._words, self._form = [], [], [], None
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.elements.append((tag, attributes))
        if tag == "form":
            self._form = {"action": attributes.get("action"), "id": attributes.get("id")}
            self._form |= {"values": {}, "buttons": []}
            self.forms.append(self._form)
        elif self._form is None or "disabled" in attributes:
            return
        elif tag == "button":
            self._form["buttons"].append(attributes.get("value"))
        elif tag == "input" and "name" in attributes:
            unticked = attributes.get("type") in ("radio", "checkbox") and "checked" not in attributes
            if not unticked:
                self._form["values"].setdefault(attributes["name"], []).append(attributes.get("value") or "")

    def handle_endtag(self, tag):
        if tag == "form":
            self._form = None

    def handle_data(self, data):
        self._words.append(data)

    @property
    def text(self):
        return " ".join(" ".join(self._words).split())

    @property
    def links(self):
        return [attributes["href"] for tag, attributes in self.elements if tag == "a"]

    @property
    def choices(self):
        """The ids that its buttons would send."""
        return {
            attributes["value"]
            for tag, attributes in self.elements
            if tag == "button" and attributes.get("name") == "choice" and "disabled" not in attributes
        }

    def values(self, attribute):
        return [attributes[attribute] for _, attributes in self.elements if attribute in attributes]
