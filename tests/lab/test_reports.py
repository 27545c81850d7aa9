import csv
import io
import json

import pytest

from tests.lab.positions import DEADLY, MARKUP
from tests.web.visiting import Page
from undercroft.lab import simulate
from undercroft.lab.report import charts, wording
from undercroft.lab.report.files import as_csv, as_html, as_json


@pytest.fixture(scope="module")
def results():
    """Two packs by two professions. One pack's monster kills in room 1, and has a hostile name."""
    hostile = {
        "monsters": {"kobold": DEADLY["monsters"]["kobold"] | {"name": MARKUP}},
        "tables": DEADLY["tables"],
    }
    harmless = {
        "tables": {"monsters": [0], "locks": ["unlocked"]},
        "monsters": {"ragnar": {"hp": 1, "defense": 0, "attacks": [{"att": 1, "damage": 0}]}},
    }
    sweeps = {"pack": {"easy": harmless, "=1+1": hostile}, "profession": ["warrior", "monk"]}
    return simulate("pocket", 4, seed=1, jobs=1, sweeps=sweeps, packs=[{"dungeon": {"boss_room": 3}}])


def test_json(results):
    data = json.loads(as_json(results))
    assert (data["games"], data["wins"], data["cut_off"], data["win_rate"]) == (16, 8, 0, 0.5)
    assert data["decisions"] > 0 and data["seconds"] > 0
    assert data["variants"][2]["deaths"] == [{"stage": 1, "cause": MARKUP, "count": 4}]


def test_csv_has_a_row_for_each_set_up_and_no_formula(results):
    rows = list(csv.DictReader(io.StringIO(as_csv(results).removeprefix("\ufeff"))))
    assert [(row["pack"], row["profession"], row["wins"], row[f"deaths: {MARKUP}"]) for row in rows] == [
        ("easy", "warrior", "4", "0"),
        ("easy", "monk", "4", "0"),
        ("'=1+1", "warrior", "0", "4"),
        ("'=1+1", "monk", "0", "4"),
    ]
    assert (rows[0]["difference"], rows[2]["difference"]) == ("", "-1.0")


def test_the_report_stands_alone_and_keeps_text_as_text(results):
    page = Page(text := as_html(results))
    assert {"img", "script", "link", "a"}.isdisjoint(tag for tag, _ in page.elements)
    assert "url(" not in text and "@import" not in text
    assert MARKUP in page.text
    assert "Warrior Monk All easy 100% 100% 100% =1+1 0% 0% 0%" in page.text


def test_the_survival_curves(results):
    curves = {curve.label: curve.points for curve in charts.survival(results).curves}
    # The plot is 600 by 240, for three rooms.
    assert curves["easy, Monk"] == "M0 0H0.0V0.0H200.0V0.0H400.0V0.0H600.0V0.0"
    assert curves["=1+1, Monk"] == "M0 0H0.0V0.0H200.0V240.0H400.0V240.0H600.0V240.0"


def test_the_map_of_deaths(results):
    deaths = charts.death_map(results)
    assert (deaths.columns, deaths.rows) == (["1", "2", "3"], {MARKUP: [8, 0, 0]})


def test_a_run_stopped_before_any_game_still_makes_every_file(monkeypatch):
    def interrupted(*given):
        raise KeyboardInterrupt

    monkeypatch.setattr("undercroft.lab.simulator.running.play_games", interrupted)
    empty = simulate("pocket", 5, jobs=1, sweeps={"profession": None, "tier": None})
    assert "These are 0 of the 70 games planned." in Page(as_html(empty)).text
    assert (json.loads(as_json(empty))["games"], len(as_csv(empty).splitlines())) == (0, 15)


def test_a_share_is_rounded_to_all_or_nothing_only_if_it_is():
    assert list(map(wording.share, (0, 0.0001, 0.5, 0.9999, 1))) == ["0%", "<0.1%", "50.0%", ">99.9%", "100%"]
