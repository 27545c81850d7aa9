"""Each target takes any bytes, and fails only if we do: input gets a result, or a refusal of one line."""

import json
from contextlib import contextmanager
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from random import Random
from typing import get_args

from msgspec import structs

import undercroft
from tests.fuzz.picks import Picks, places, replaced
from tests.ktane.checking import check_log
from undercroft.engine.homebrew import read_pack
from undercroft.engine.homebrew.brewer import brewer_of
from undercroft.engine.homebrew.contents import description, summary
from undercroft.engine.homebrew.text import as_toml
from undercroft.engine.packs import stock_pack
from undercroft.engine.registry import all_rules, find_rules
from undercroft.engine.starting import start_game
from undercroft.roleplay.notation import distribution, parse
from undercroft.web.roleplay.markdown import as_html

TESTS = Path(__file__).parent.parent
SAMPLES = TESTS / "samples" / "format-1"
GAMES = ("pocket", "ktane", "frostgrave", "quest", "tiny")
SAVES = (*GAMES, "quest-solo", "tiny-solo")
LONGEST_MESSAGE = 2000
_TAGS = {"p", "br", "em", "strong", "a", "code", "pre", "blockquote", "ul", "ol", "li", "h4", "hr"}


@contextmanager
def refusable():
    try:
        yield
    except undercroft.UndercroftError as error:
        assert_one_line(str(error))


def assert_one_line(message):
    assert message.strip() and "\n" not in message and len(message) <= LONGEST_MESSAGE, message[:3000]


@cache
def sample_game(name):
    return undercroft.loads((SAMPLES / f"{name}.json").read_bytes())


def pack(data, file="mine.toml"):
    """What is taken can be described, and reads back the same from the file that the shelf would keep."""
    found = None
    with refusable():
        found = read_pack(data, file)
    if found:
        assert all([*summary(found), *description(found, [])])
        assert read_pack(as_toml(found).encode(), "kept.toml") == found
    return found


def spreadsheet(data):
    return pack(data, "mine.csv")


def stat_lines(data):
    return pack(data, "mine.txt")


def played_pack(data, moves=150):
    """A few of a game's own values are changed. If the pack is taken, the game can be played with it."""
    picks = Picks(data)
    name = picks.of(GAMES)
    stock, spots, words = stock_of(name)
    changes = {}
    for _ in range(1 + picks.below(2)):
        path, old = picks.of(picks.of(spots))
        depth = next((at for at, key in enumerate(path) if isinstance(key, int)), len(path))
        whole, into = replaced(stock, path, picks.value(old, words[path[0]])), changes
        for key in path[: depth - 1]:
            whole, into = whole[key], into.setdefault(key, {})
            if not isinstance(into, dict):
                return
        into[path[depth - 1]] = json.loads(json.dumps(whole[path[depth - 1]]))
    if found := pack(as_toml({"game": name} | changes).encode()):
        _start_and_play(name, _some_options(picks, name, odds=1000, most=1), [found], picks, moves)


def options(data, moves=3):
    picks = Picks(data)
    name = picks.of(GAMES)
    _start_and_play(name, _some_options(picks, name, odds=3, most=4), [], picks, moves)


def fields(data, moves=12):
    """Choices are made with anything typed in their fields. One that is refused changes nothing."""
    picks = Picks(data)
    game = sample_game(picks.of(("quest", "tiny", *SAVES))).copy(whole=False)
    if picks.one_in(6):
        game.prefer(dice="own")
    for _ in range(moves):
        if not game.over:
            offer = some_offer(picks, game)
            _choose(game, offer.id if not picks.one_in(20) else picks.text(), filled(picks, offer))
    _show_and_reload(game)


def character(data):
    text = data.decode("utf-8", "replace")
    game = _empty_table("tiny" if "heritage" in text else "quest").copy()
    if _choose(
        game, next(each.id for each in game.choices if each.id.startswith("import")), {"character": text}
    ):
        _show_and_reload(game)
        return game
    return None


def edited_character(data, moves=6):
    picks = Picks(data)
    file = json.loads((SAMPLES / f"{picks.of(('quest', 'tiny'))}-character.json").read_bytes())
    words = sorted({each for _, each in places(file) if isinstance(each, str)})
    for _ in range(1 + picks.below(2)):
        path, old = picks.of(places(file))
        file = replaced(file, path, picks.value(old, words))
    if game := character(json.dumps(file).encode()):
        for _ in range(moves):
            if not game.over:
                offer = some_offer(picks, game)
                _choose(game, offer.id, filled(picks, offer, odds=1000))


def dice(data):
    with refusable():
        expression = parse(data.decode("utf-8", "replace"), {"STR": 2})
        fall = expression.roll(lambda sides: 1 + len(data) % sides)
        assert expression.meaning and str(fall.total) in fall.words
        if sum(pool.number * pool.sides for pool in expression.pools) <= 120:
            chances = distribution(expression)
            assert sum(chances.values()) == 1 and chances[fall.total] > 0


def log(data):
    with refusable():
        for run in check_log(data):
            assert_one_line(run.verdict)
            for note in run.notes:
                assert_one_line(note)


def post(data):
    """Its Markdown makes only harmless elements, and its rolls are made or refused."""
    text = data.decode("utf-8", "replace")
    _Harmless().feed(as_html(text))
    game = _empty_table("quest").copy()
    _choose(game, next(each.id for each in game.choices if each.id.startswith("post")), {"text": text})


def some_offer(picks, game):
    """Each kind of choice is as likely as any other."""
    by_verb = {}
    for offer in game.choices:
        by_verb.setdefault(offer.id.partition("@")[0].partition(":")[0], []).append(offer)
    by_verb.pop("estimate", None)  # It plays 200 fights.
    return picks.of(picks.of(by_verb.values()))


def filled(picks, offer, odds=6):
    values = {}
    for field in offer.fields:
        if field.required or picks.one_in(2):
            likely = {
                "pick": list(field.options),
                "number": [field.least, field.most, max(field.least, min(field.most, 2))],
            }.get(field.kind, [field.default or "Pip", "2d6", "x" * min(field.most, 1000)])
            values[field.name] = picks.text(likely, odds)
    return values | ({picks.text(): picks.text()} if picks.one_in(10 * odds) else {})


@cache
def option_values(name):
    """Each option and preference, with values that it might take."""
    rules, stock = find_rules(name), stock_of(name)[0]
    keys = sorted(
        {path[-1] for path, each in places(stock) if isinstance(each, dict) and len(path) in (2, 3)}, key=str
    )
    likely = {each.name: list(each.values) for each in rules.preferences}
    for field in structs.fields(rules.setup_type):
        named = [each for each in get_args(field.type) if isinstance(each, str | int)]
        section = next((list(each) for key, each in stock.items() if key.startswith(field.name[:4])), keys)
        numbers = [0, 1, 2, 4, 8, 24, 60] if int in (field.type, *get_args(field.type)) else []
        likely[field.name] = named or numbers or (["yes", "no"] if field.type is bool else section)
    return likely


def _some_options(picks, name, odds, most):
    likely = option_values(name)
    chosen = [picks.text(list(likely), 10 * odds) for _ in range(picks.below(most + 1))]
    return {key: picks.text(likely.get(key, ()), odds) for key in chosen}


def _start_and_play(name, given, packs, picks, moves):
    game = None
    with refusable():
        game = start_game(name, picks.below(1000), given, packs)
    if game:
        random = Random(game.seed)
        for _ in range(moves):
            if not game.over:
                each = Picks(random.randbytes(64))
                offer = some_offer(each, game)
                assert offer.label
                _choose(game, offer.id, filled(each, offer, odds=1000))
        assert game.reference()
        _show_and_reload(game)


def _choose(game, choice, values):
    before = game.position, game.revision
    with refusable():
        game.choose(choice, **values)
        return True
    assert (game.position, game.revision) == before
    return False


def _show_and_reload(game):
    assert all(game.view(seat).title for seat in game.seats) and all(each.label for each in game.choices)
    again = undercroft.loads(game.copy(whole=False).dumps())
    assert [each.id for each in again.choices] == [each.id for each in game.choices]


@cache
def _empty_table(name):
    return undercroft.new(name, 1, mode="table", players=1)


@cache
def stock_of(name):
    """Its content; the places in it, grouped so that a field of many entries counts once; and its words."""
    stock, groups, words = stock_pack(find_rules(name).pack_package), {}, {}
    for path, each in places(stock):
        if len(path) > 1:
            kind = (
                path[0],
                len(path),
                None if isinstance(each, dict) or isinstance(path[-1], int) else path[-1],
            )
            groups.setdefault(kind, []).append((path, each))
        short = (word for word in (path[-1], each) if isinstance(word, str) and len(word) < 25)
        words.setdefault(path[0], {}).update(dict.fromkeys(short))
    return stock, list(groups.values()), {section: list(each) for section, each in words.items()}


class _Harmless(HTMLParser):
    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        assert tag in _TAGS and attributes.keys() <= {"href", "rel", "target", "title", "class", "start"}
        assert (attributes.get("href") or "http:").lower().startswith(("http:", "https:", "mailto:"))


def starters(ending):
    return [
        brewer_of(rules).starter(ending).encode()
        for rules in all_rules()
        if ending in brewer_of(rules).endings
    ]


@cache
def samples():
    """Real input for each target that reads text, to be mutated."""
    return {
        pack: [*starters("toml"), (SAMPLES / "pack.toml").read_bytes()],
        spreadsheet: [text.replace(b",", mark) for text in starters("csv") for mark in (b",", b"\t")],
        stat_lines: starters("txt"),
        dice: [b"2d6+STR", b"4d6kh3 - 1", b"3d6cs>=5", b"3d6 t5", b"d%-2d4dl1"],
        log: [(TESTS / "ktane" / "sample.log").read_bytes()],
        character: [(SAMPLES / f"{name}-character.json").read_bytes() for name in ("quest", "tiny")],
        post: [
            b"# Hm\n> *I* **run** [[2d6+1]]\n\n1. `a`\n- [b](https://a.example 't') <mailto:a@b>\n/roll d6"
        ],
    }
