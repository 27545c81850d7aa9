"""Kept HTML and left-out regions save work, and must never change what a page shows."""

import pytest
from markupsafe import Markup

from benchmarks.campaigns import campaign
from undercroft.web import fragments
from undercroft.web.roleplay.frame import RoleplayFrame


def update(game, seat, ink=""):
    return RoleplayFrame("table-1", game, seat, is_host=seat == "guide").update([game.last_entry], ink, True)


@pytest.mark.parametrize("table", [0, 1, 3])
def test_a_page_kept_up_by_updates_equals_one_made_from_nothing(table, monkeypatch):
    game, moves = campaign(table, 24)
    pages, inks, left_out = {seat: {} for seat in game.seats}, dict.fromkeys(game.seats, ""), 0
    for move in moves:
        game.choose(move.choice, **move.fields)
        for seat in game.seats[:2]:
            sent = update(game, seat, inks[seat])
            pages[seat] |= sent["regions"]
            inks[seat] = sent["ink"]
            with monkeypatch.context() as patch:
                patch.setattr(fragments.FRAGMENTS, "remembered", lambda _, make, *given: make(*given))
                fresh = update(game, seat)["regions"]
            assert pages[seat] == fresh, move
            left_out += len(fresh) - len(sent["regions"])
    assert left_out > 2 * len(moves) * len(fresh) / 2


def test_a_whole_page_has_the_revision_in_each_form_even_after_updates():
    game, _ = campaign(0, 0)
    update(game, "guide")
    html = "".join(RoleplayFrame("table-1", game, "guide", is_host=True).regions().values())
    assert html.count('name="revision"') == html.count(f'name="revision" value="{game.revision}"') > 5


def test_a_fragment_is_forgotten_after_two_generations_without_use(monkeypatch):
    monkeypatch.setattr(fragments, "MOST_CHARACTERS", 0)
    kept, made = fragments.Fragments(), []

    def make(word):
        made.append(word)
        return Markup(word)

    for word in "aabacda":
        assert kept.remembered("word", make, word) == word
    assert "".join(made) == "abcda"
