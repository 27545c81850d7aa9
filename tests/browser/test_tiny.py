"""Tiny Dungeon in the browser: a Game Master's fight in each way of measuring, and a child's first game."""

import pytest
from playwright.sync_api import expect

import undercroft
from tests.browser.axe import serious_findings
from tests.browser.table import Table, scrolls_sideways
from tests.browser.test_access import PHONE
from tests.browser.test_roleplay import MARKUP, open_seat


def fill_in(table, title, **fields):
    form = table.page.locator("details.fold", has=table.page.locator("summary", has_text=title))
    form.locator("summary").click()
    for name, value in fields.items():
        field = form.locator(f'[name="field:{name}"]')
        field.fill(value) if name in ("many", "name") else field.select_option(value)
    form.locator("[name=choice]").click()
    table.idle()


def press(table, target):
    target.click()
    table.idle()


@pytest.mark.parametrize("measure", ["ranges", "grid"])
def test_a_game_master_and_two_players_fight_it_out(visitors, server, measure):
    game = undercroft.new("tiny", 2, mode="table", players=2, measure=measure)
    game.choose("hero:knight@player-1", name=MARKUP)
    game.choose("hero:archer@player-2")
    game_id = server.store.add(game)
    master, *players = (open_seat(visitors, server, game_id, seat) for seat in game.seats)
    on_grid = measure == "grid"

    fill_in(
        master, "Bring on enemies", enemy="bandit", many="2", **{"room": "r1"} if on_grid else {"shown": "no"}
    )
    expect(master.page.get_by_role("region", name="Bandit")).to_have_count(2)
    for player in players:
        expect(player.page.locator("body")).to_have_attribute("data-revision", str(master.game.revision))
        assert "Bandit" not in player.page.content()
    if on_grid:
        press(master, master.spot("fog:r1@guide"))
        assert len(master.game.view("player-1").map.rooms) == 2
    press(master, master.page.get_by_role("button", name="Start a fight All"))
    expect(players[0].page.get_by_role("list", name="The order of turns")).to_be_visible()
    if not on_grid:
        expect(players[1].page.get_by_role("group", name="Ranges from Lark").first).to_contain_text(
            "Bandit A"
        )
    assert serious_findings(master.page) == serious_findings(players[0].page) == []

    on_the_picture = 0
    while (now := master.game).state.fight:
        choice = now.suggest()
        table = dict(zip(game.seats, (master, *players), strict=True))[choice.partition("@")[2]]
        expect(table.page.locator("body")).to_have_attribute("data-revision", str(now.revision))
        pictured = table.page.locator(f'[data-choice="{choice}"], .blip[value="{choice}"]')
        on_the_picture += pictured.count()
        button = table.page.locator(f'[name=choice][value="{choice}"]').first
        pictured.click() if pictured.count() else button.evaluate("(button) => button.click()")
        table.idle()
        assert master.game.last_entry.choice == choice

    assert on_the_picture >= 2 and master.game.state.foes == []
    for table in (master, *players):
        expect(table.log).to_contain_text("The fight is won")
        expect(table.log).to_contain_text("Advantage (mastered)")
        expect(table.page.locator("img")).to_have_count(0)


def test_a_newcomer_makes_an_adventurer_on_a_phone_in_eight_taps(visitors, server):
    page = visitors.arrive(server, **PHONE)
    page.goto("/")
    page.get_by_role("button", name="Make my own adventurer").click()
    table = Table(page, server)
    for answer in ("Treefolk", "Tough", "Lucky", "Strong", "Heavy melee", "Spear"):
        press(table, page.locator(".waiting .option", has=page.get_by_text(answer, exact=True)))
        assert not scrolls_sideways(page)
    page.get_by_label("Name", exact=True).fill("Twig")
    press(table, page.get_by_role("button", name="Join the party"))
    expect(table.log).to_contain_text("Twig joins: Treefolk, 11 HP, Tough, Lucky and Strong")
    press(table, page.get_by_role("button", name="Enter the dungeon"))
    expect(page.get_by_role("heading", name="Which way?")).to_be_visible()
    assert serious_findings(page) == []


def test_a_phone_has_an_attack_in_sight_and_squares_that_fit_a_finger(sit):
    game = undercroft.new("tiny", 2, measure="grid")
    while not (game.state.fight and game.suggest().startswith("attack")):
        game.choose(game.suggest())
    table = sit(game, **PHONE)
    chart = table.page.locator(".chart").bounding_box()
    (mark,) = (token.mark for token in game.view().map.tokens if token.turn == "acting")
    hero = table.page.locator(f'[data-figure="{mark}"]').bounding_box()
    assert chart["y"] < hero["y"] < chart["y"] + chart["height"] - hero["height"]
    assert table.page.locator(".on-square .hit").first.bounding_box()["width"] >= 40
    attack = table.page.locator(".foremost button")
    expect(attack).to_be_in_viewport(ratio=1)
    press(table, attack)
    assert table.game.last_entry.choice == game.suggest()


def test_squares_stay_folded_away_between_fights(visitors, server):
    game = undercroft.new("tiny", 2, mode="table", players=1, measure="grid")
    game.choose("hero:knight@player-1")
    page = open_seat(visitors, server, server.store.add(game), "player-1").page
    expect(page.get_by_text("Make a Test").first).to_be_in_viewport()
    expect(page.locator('.dock [value^="move:"]').first).to_be_hidden()
