"""The live solver's reports. A serial whose first digit is 7 starts right, right, left, forward, left."""

import pytest

from undercroft import BadSetup
from undercroft.games.ktane import solve
from undercroft.games.ktane.content import stock_codex
from undercroft.games.ktane.live import Bomb, read_modules, write_modules
from undercroft.games.ktane.serial import read_serial

TO_THE_RABBIT = "light " * 21  # Ten stages with their fights, and the eleventh.


def after(reports="", bomb=None, serial="E76UB3"):
    bomb = bomb or Bomb(stock_codex(), read_serial(serial))
    for name in reports.split():
        bomb = bomb.actions()[name].leads_to
    return bomb


def test_it_shows_the_press_and_previews_the_next_four():
    now = after("done").standing
    assert (now.step.stage, now.press, now.twitch) == (2, "right", "!1 right")
    assert [(move.stage, move.press) for move in now.preview] == [
        (3, "left"),
        (4, "forward"),
        (5, "left"),
        (6, "left"),
    ]


def test_the_light_brings_the_monster_and_keeps_the_place_in_its_sequence():
    now = after("light done light").standing
    assert (now.fight.monster, now.press, now.twitch, now.spoken) == (
        "Snake",
        "shield",
        "!1 block sword",
        "Snake: shield, sword",
    )
    now = after("light done light done").standing
    assert (now.place, now.press, now.twitch) == (1, "sword", "!1 sword")
    assert after("light done light done done").standing.step.stage == 3


def test_the_light_may_be_reported_after_done():
    assert after("done done lit").standing.step == after("done light").standing.step
    assert after("").actions()["lit"].leads_to is None
    assert after("light done").actions()["lit"].leads_to is None


def test_a_strike_changes_nothing_and_back_takes_back_any_report():
    struck = after("light done light done strike")
    assert (struck.strikes, struck.standing.place) == (1, 1)
    assert after("back", struck) == after("light done light done")
    assert after("light done light done done back").standing.place == 1


def test_back_takes_back_a_module_added_by_a_slip():
    assert after("done add back") == after("done")
    assert after("add done").showing(0).actions()["back"].leads_to is None


def test_no_fight_follows_the_last_stage():
    last = after("done " * 14)
    assert last.actions()["light"].leads_to is None
    solved = after("done", last)
    assert solved.standing.step is None
    assert [name for name, each in solved.actions().items() if each.leads_to] == ["back", "add"]


def test_bob_is_asked_only_for_the_rabbit_and_once_for_the_bomb():
    assert not any(after("light " * count, serial="0").standing.asks_bob for count in range(21))
    rabbit = after(TO_THE_RABBIT, serial="0")
    assert rabbit.standing.asks_bob and rabbit.actions()["done"].leads_to is None
    assert len(after("yes", rabbit).standing.fight.presses) == 9
    assert after("yes done done done done no", rabbit).standing.press == "sword"
    assert not after(f"no add {TO_THE_RABBIT}", rabbit).standing.asks_bob


def test_modules_are_kept_apart_and_share_the_strikes():
    bomb = after("done strike add light strike")
    assert [each.press for each in bomb.standings] == ["right", "sword"]
    assert (bomb.strikes, bomb.numbered(42).standing.twitch) == (2, "!42 sword")
    assert read_modules(write_modules(bomb.modules)) == bomb.modules


def test_following_it_press_by_press_gives_the_solvers_answer():
    bomb, presses = after(serial="4"), []
    while bomb.standing.step:
        now = bomb.standing
        presses.append(now.press)
        bomb = after("light" if not now.fight and now.step.stage in (3, 6, 9, 12) else "done", bomb)
    assert presses == solve("4", fights=[3, 6, 9, 12]).presses


@pytest.mark.parametrize("written", ["", "1-z", "1-e", "0-d", "1-" + "d" * 16, ".".join(["1-"] * 13)])
def test_impossible_reports_are_refused(written):
    with pytest.raises(BadSetup, match="cut or changed"):
        Bomb(stock_codex(), read_serial("7"), None, read_modules(written)).actions()
