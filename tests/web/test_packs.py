import tomllib

from tests.homebrew.test_packages import CLEAN, LINES, PACK
from tests.lab.positions import MARKUP
from tests.web.visiting import Page, stored
from undercroft.engine.homebrew.contents import stock_part
from undercroft.engine.packs import load_content
from undercroft.games.pocket.brewing import editor
from undercroft.games.pocket.rules import RULES
from undercroft.store.shelf import Shelf


def sent_by(form, **changes):
    return {name: values[0] for name, values in form["values"].items()} | changes


def test_a_file_is_checked_then_added_played_and_removed(client):
    checked = Page(client.post("/packs", files={"file": ("cave.csv", CLEAN.encode("utf-16"))}).text)
    assert "cave is a sound pack" in checked.text and Shelf().every() == []
    shelf = client.post("/packs", data=sent_by(checked.forms[0], do="add")).headers["location"]
    assert Shelf().packs("pocket") == [PACK]
    assert "/new/pocket?monsters=cave" in Page(client.get(shelf).text).links
    assert "With your homebrew : cave" in Page(client.get("/new/pocket?monsters=cave").text).text
    game_id = client.post("/new/pocket", data={"monsters": "cave"}).headers["location"].rpartition("/")[2]
    assert tomllib.loads(client.get("/packs/pocket/added/cave").text) == PACK

    removed = Page(client.post("/packs/pocket/added/cave/remove").text)
    assert Shelf().every() == [] and stored(game_id).state.package == "cave"
    assert client.get(f"/games/{game_id}").status_code == 200
    client.post("/packs", data=sent_by(removed.forms[0], do="add"))
    assert Shelf().packs("pocket") == [PACK]


def test_what_is_pasted_comes_back_with_all_its_faults(client):
    response = client.post("/packs", data={"text": LINES.replace("R1", "R0")})
    assert response.status_code == 400 and "Kobolds (Def9 HP3 R0" in response.text
    assert Page(response.text).text.count("range: It takes a whole number") == 3


def test_cells_pasted_from_a_spreadsheet_come_back_as_they_were(client):
    cells = CLEAN.replace(",", "\t").replace("'", "")
    assert cells in client.post("/packs", data={"text": cells.replace("\n", "\r\n")}).text


def test_a_packs_text_stays_text(client):
    client.post("/packs", data={"text": CLEAN.replace("Kobolds", MARKUP), "name": MARKUP, "do": "add"})
    (shelved,) = Shelf().every()
    assert shelved.key == "img-src-x-onerror-alert-1"
    for address in (
        "/packs",
        "/new/pocket",
        "/rules/pocket",
        "/lab/pocket",
        f"/packs/pocket/editor?monsters={shelved.key}",
    ):
        page = Page(client.get(address).text)
        assert MARKUP in page.text and "img" not in dict(page.elements), address


def test_the_editor_holds_every_stock_monster_as_it_is():
    content = load_content(RULES)
    for key, package in content.packages.items():
        rows = [row for tier in editor.shown(content, {"monsters": key})["tiers"] for row in tier]
        given = {f"{field}-{at}": cell for at, row in enumerate(rows) for field, cell in row.items()}
        copied = load_content(RULES, [editor.read(given | {"name": "Copy"})])
        for ours, theirs in zip(sum(copied.packages["copy"].tiers, ()), sum(package.tiers, ()), strict=True):
            assert facts(copied, ours) == facts(content, theirs)


def facts(content, key):
    kind = content.monsters[key]
    attacks = [(each.att, each.damage) for each in kind.attacks]
    specials = [
        (
            each.kind,
            each.name,
            each.on,
            each.range,
            each.damage,
            each.amount,
            [content.monsters[m].name for m in each.monsters],
        )
        for each in kind.specials
    ]
    return (
        kind.name,
        kind.defense,
        kind.hp,
        kind.range,
        kind.move,
        kind.boss,
        kind.unholy,
        kind.stacks,
        attacks,
        specials,
    )


def test_the_editor_keeps_what_was_typed_when_it_is_wrong(client):
    form = Page(client.get("/packs/pocket/editor").text).forms[0]
    response = client.post(form["action"], data=sent_by(form, do="add", **{"hp-1": "lots", "name-0": "Newt"}))
    page = Page(response.text)
    assert (
        response.status_code == 400 and "Tier 1, monster 2 (Goblin), hp: It takes a whole number" in page.text
    )
    assert (page.forms[0]["values"]["name-0"], Shelf().every()) == (["Newt"], [])
    longer = Page(client.post(form["action"], data=sent_by(page.forms[0], do="more")).text)
    assert longer.forms[0]["values"]["name-4"] == ["Newt"]


def test_the_editor_asks_before_it_replaces_a_pack(client):
    form = Page(client.get("/packs/pocket/editor").text).forms[0]
    client.post(form["action"], data=sent_by(form, do="add"))
    asked = Page(client.post(form["action"], data=sent_by(form, do="add", **{"hp-0": "7"})).text)
    assert "You have a pack called My monsters" in asked.text
    assert Shelf().packs("pocket")[0]["monsters"]["my-monsters-kobold"]["hp"] == 3
    client.post(form["action"], data=sent_by(asked.forms[0], do="add"))
    assert Shelf().packs("pocket")[0]["monsters"]["my-monsters-kobold"]["hp"] == 7


def test_starters_and_stock_content_can_be_downloaded(client):
    assert tomllib.loads(client.get("/packs/pocket/stock.toml").text) == stock_part(RULES)
    assert client.get("/packs/pocket/starter.csv").text.startswith("name,def,hp")
    assert client.get("/packs/tiny/editor").status_code == 404
