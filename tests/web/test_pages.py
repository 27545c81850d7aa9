"""The pages, as a browser with no scripts gets them."""

import re
from datetime import date
from pathlib import Path
from zipfile import ZipFile

import lucide
import pytest

import undercroft
from tests.pocket.positions import in_camp
from tests.web.visiting import JSON, Page, saved, stored
from undercroft.engine.packs import load_content
from undercroft.games.pocket.deeds import slot_for
from undercroft.games.pocket.rules import RULES
from undercroft.web import home
from undercroft.web.frames import Frame

CONTENT = load_content(RULES)
MARKUP = "<img src=x onerror=alert(1)>"
QUOTES = "\"' onerror=alert(1) </title><img>"


def check_frame(game):
    """Every open choice is a button, the map offers nothing else, and no key or card is there twice."""
    frame = Frame("pocket-1", game, "player", is_host=True)
    regions = frame.update([game.last_entry], "", follows_on=True)["regions"]
    page = Page("".join(regions[name] for name in ("foes", "centre", "prompt", "bar", "targets")))
    open_ids = {offer.id for offer in game.choices}
    assert page.choices == open_ids, game.summary
    assert set(page.values("data-choice")) <= open_ids
    bar = Page(regions["bar"])
    for names in (bar.values("data-card"), bar.values("aria-keyshortcuts")):
        assert len(names) == len(set(names)), (game.summary, names)
    assert set(page.values("data-picker")) <= set(bar.values("data-card"))


def test_every_frame_from_the_first_room_to_the_second_dungeon_offers_every_choice():
    seed = next(
        seed
        for seed in range(50)
        if undercroft.autoplay(undercroft.new("pocket", seed, last_tier=2)).state.tier == 2
    )
    game = undercroft.new("pocket", seed, last_tier=2)
    while game.state.tier == 1:
        check_frame(game)
        game.choose(game.suggest())
    check_frame(game)
    game.abandon()
    check_frame(game)


@pytest.mark.parametrize(
    "options",
    [
        *({"profession": each} for each in ("cleric", "ranger", "barbarian", "monk")),
        {"profession": "wizard", "layout": "hand"},
        {"profession": "thief", "dice": "own", "monsters": "undead"},
        {"guided": True, "monsters": "beast"},
    ],
    ids=lambda options: "-".join(map(str, options.values())),
)
def test_every_frame_of_random_play_offers_every_choice(options):
    game = undercroft.new("pocket", 3, **options)
    check_frame(game)
    while not game.over and game.moves < 40:
        game.choose(game.suggest("random"))
        check_frame(game)


def test_the_camp_offers_every_choice():
    check_frame(in_camp(gold=500, rating=3, carrying=["dagger", "healing-potion"]).game)


def test_a_game_is_started_and_played_by_forms_alone(client):
    start = next(form for form in Page(client.get("/").text).forms if "thief" in form["buttons"])
    address = client.post(start["action"], data={"profession": "thief", "seed": "7"}).headers["location"]
    twin = undercroft.new("pocket", 7, profession="thief")
    for _ in range(4):
        page, choice = Page(client.get(address).text), twin.suggest()
        assert choice in page.choices
        form = next(form for form in page.forms if form["id"] == "act")
        address = client.post(form["action"], data=form["values"] | {"choice": choice}).headers["location"]
        twin.choose(choice)
    assert stored("pocket-1").dumps() == twin.dumps()


def test_a_form_sent_twice_starts_one_game_and_another_hero_starts_another(client):
    form = next(form for form in Page(client.get("/").text).forms if "thief" in form["buttons"])
    first, again, other = (
        client.post(form["action"], data=form["values"] | {"profession": profession}).headers["location"]
        for profession in ("thief", "thief", "monk")
    )
    assert first == again != other


def test_a_game_with_no_pages_of_its_own_gets_plain_ones(client, bluff):
    assert "Bluff" in Page(client.get("/").text).text
    assert "rival" in Page(client.get("/new/bluff").text).values("name")
    assert client.post("/new/bluff", data={"rival": "perhaps"}).status_code == 400
    address = client.post("/new/bluff", data={"rival": "yes"}).headers["location"]
    assert Page(client.get(address).text).choices == {"play", "say:north"}


def test_a_typed_choice_leaves_the_host_in_the_same_seat(client, bluff):
    page = Page(client.get(f"/games/{saved('bluff')}?seat=south").text)
    form = next(form for form in page.forms if "say:south" in form["buttons"])
    response = client.post(form["action"], data=form["values"] | {"choice": "say:south", "field:words": "Hi"})
    assert response.headers["location"].endswith("?seat=south")


def test_a_finished_game_is_in_the_hall_and_can_be_replayed(client):
    game = undercroft.new("pocket", 7, name="Maud")
    for _ in range(5):
        game.choose(game.suggest())
    game.undo()
    game.abandon()
    game_id = saved(game)
    assert "Maud" in Page(client.get("/").text).text.partition("Hall of heroes")[2]
    for path in (f"/games/{game_id}", f"/games/{game_id}/story"):
        assert "went down into the dark" in client.get(path).text
    for move in (-1, 0, 3, 5, 99):
        page = Page(client.get(f"/games/{game_id}/replay?move={move}").text)
        assert f"Move {max(0, min(5, move))} of 5" in page.text and not page.choices


def test_the_rules_are_searched(client):
    text = Page(client.get("/rules/pocket?q=ragnar").text).text
    assert "Ragnar the Ogre" in text and "Arkanos" not in text
    assert client.get("/rules/poker").status_code == 404


def hero_form(client, **query):
    response = client.get("/new/pocket", params=query)
    assert response.status_code == 200
    page = Page(response.text)
    return page, next(form for form in page.forms if form["action"] == "/new/pocket")


@pytest.mark.parametrize("profession", CONTENT.professions)
def test_the_hero_form_as_it_comes_starts_that_hero(client, profession):
    for race in CONTENT.races:
        _, form = hero_form(client, profession=profession, race=race, seed=7)
        response = client.post(form["action"], data=form["values"])
        assert response.status_code == 303, (race, form["values"])
        hero = stored(response.headers["location"].removeprefix("/games/")).state.hero
        assert (hero.profession, hero.race) == (profession, race)


@pytest.mark.parametrize(
    "query",
    [
        {"strength": "5"},
        {"strength": "5", "agility": "5", "willpower": "5"},
        {"strength": "0", "agility": "0", "willpower": "0", "race": "elf"},
        {"strength": "10", "agility": "0", "willpower": "0"},
        {"strength": "0", "agility": "4", "willpower": "5", "weapon": "sword"},
        {"strength": "0", "agility": "4", "willpower": "5", "profession": "barbarian"},
        {"strength": "-1", "agility": "x", "willpower": "\N{SUPERSCRIPT TWO}", "points": "10"},
        {"profession": "bard", "race": "ent", "race_bonus": "luck", "monsters": "\0", "weapon": "spoon"},
        {"profession": "Wizard", "race": " ELF", "monsters": "Undead", "race_bonus": "Agility"},
        {"profession": "wizard", "weapon": "", "spells": "magic-missile"},
        {"profession": "wizard", "weapon": "", "spells": "magic-missile,magic-missile"},
        {"profession": "wizard", "weapon": "", "spells": ",".join(CONTENT.spells)},
        {"profession": "wizard", "weapon": "dagger", "spells": "magic-missile,knock"},
        {"profession": "cleric", "weapon": ""},
        {"profession": "monk", "weapon": "", "spells": "knock"},
    ],
    ids=str,
)
def test_the_hero_form_lets_you_begin_only_when_the_hero_is_legal(client, query):
    _, form = hero_form(client, seed=7, **query)
    response = client.post(form["action"], data=form["values"])
    assert response.status_code in ((303,) if form["buttons"] else (303, 400)), form["values"]


def test_the_hero_form_says_what_is_wrong_and_keeps_what_was_typed(client):
    page, _ = hero_form(client, strength=4, agility=4, willpower=4)
    assert "12 of your 9 points" in page.text
    response = client.post("/new/pocket", data={"name": "Maud", "seed": "soon"})
    page = Page(response.text)
    assert (response.status_code, "whole number" in page.text) == (400, True)
    assert {"Maud", "soon"} <= set(page.values("value"))


def test_the_daily_dungeon_is_the_days_own(client, monkeypatch):
    def link(day):
        today = type("Day", (date,), {"today": staticmethod(lambda: date(2030, 1, day))})
        monkeypatch.setattr(home, "date", today)
        return next(each for each in Page(client.get("/").text).links if "seed=" in each)

    def begun(address):
        form = Page(client.get(address).text).forms[0]
        table = client.post(form["action"], data=form["values"]).headers["location"]
        return stored(table.removeprefix("/games/")).dumps()

    assert begun(link(1)) == begun(link(1)) != begun(link(2))
    assert len({link(day) for day in range(1, 8)}) == 7


def assert_harmless(markup):
    """Nothing that the security policy would block, and so nothing that was smuggled in."""
    for tag, attributes in Page(markup).elements:
        assert tag not in ("img", "style") and (tag != "script" or "src" in attributes)
        assert not [name for name in attributes if name.startswith("on") or name == "style"]
        assert "//" not in attributes.get("src", "") + attributes.get("href", "")


def assert_stays_text(client, game_id, text):
    table = f"/games/{game_id}"
    for path in ("/", table, f"{table}/story", f"{table}/replay?move=1", f"{table}/seats"):
        assert_harmless(client.get(path).text)
    for path in (f"{table}/frame", f"{table}/replay?move=1"):
        frame = client.get(path, headers=JSON).json()
        assert_harmless("".join([*frame["regions"].values(), frame["log"]]))
    assert text in Page(client.get(table).text).text


@pytest.mark.parametrize("text", [MARKUP, QUOTES])
def test_a_heros_name_stays_text(client, text):
    game = undercroft.new("pocket", 7, name=text)
    assert_stays_text(client, saved(game), text)
    game.abandon()
    assert_stays_text(client, game_id := saved(game), text)
    client.post(f"/games/{game_id}/delete")
    assert_harmless(client.get("/", params={"deleted": game_id}).text)


@pytest.mark.parametrize("text", [MARKUP, QUOTES])
def test_what_a_page_echoes_stays_text(client, text):
    for path in ("/new/pocket", "/rules/pocket", f"/games/{saved()}/replay"):
        assert_harmless(client.get(path, params=dict.fromkeys(["name", "seed", "q", "move"], text)).text)
    assert_harmless(client.get(f"/games/{text}").text)
    assert_harmless(client.post("/new/pocket", data={"race": text}).text)


def test_free_text_stays_text(client, bluff):
    game = undercroft.new("bluff", 1)
    game.choose("say:south", words=MARKUP)
    assert_stays_text(client, saved(game), MARKUP)


@pytest.mark.parametrize("text", [MARKUP, QUOTES])
def test_a_packs_names_stay_text(client, text):
    tables = ("monsters", "items", "abilities", "spells", "professions", "races", "packages")
    pack = {table: {key: {"name": text} for key in getattr(CONTENT, table)} for table in tables}
    pack["look"] = {"icons": dict.fromkeys(CONTENT.look.icons, text), "tokens": {"kobold": text}}
    game = undercroft.new("pocket", 7, packs=[pack], profession="wizard")
    while not game.view().foes:
        game.choose(game.suggest())
    assert_stays_text(client, saved(game), text)


def test_every_icon_is_one_of_lucides():
    known = {Path(name).stem for name in ZipFile(Path(lucide.__file__).with_name("lucide.zip")).namelist()}
    source, state = Path(undercroft.__file__).parent, undercroft.new("pocket", 7).state
    keys = [*CONTENT.items, *CONTENT.spells, *CONTENT.abilities]
    used = {*CONTENT.look.icons.values(), *(slot_for(state, key).icon for key in keys)}
    for file in source.rglob("*.html"):
        for call in re.findall(r"\bicon\(([^)]*)\)", file.read_text(encoding="utf-8")):
            used |= set(re.findall(r'(?:^|else |or )"([\w-]+)"', call))
    for file in (source / "games").rglob("*.py"):
        used |= set(re.findall(r'(?:Slot\("\w+", |icon=)"([\w-]+)"', file.read_text(encoding="utf-8")))
    assert {"castle", "hourglass"} <= used
    assert used - known == set()
