"""What the sheet, the foes' cards and the ending say, in words that need no rulebook."""

import pytest

import undercroft
from tests.pocket.scenario import scenario
from undercroft.games.pocket.harm import killer


def test_the_sheet_spells_out_the_shorthand():
    game = undercroft.new("pocket", 1, profession="thief", weapon="dagger")
    equipped = next(panel for panel in game.view().panels if panel.key == "equipped")
    assert {fact.label: fact.note for fact in equipped.facts} == {
        "Dagger": "1 damage, +1 to hit, range 1",
        "Cloth Armor": "0 Armor",
    }


def test_a_foes_card_spells_out_its_range_and_move():
    games = (undercroft.new("pocket", seed) for seed in range(20))
    kobold = next(foe for game in games for foe in game.view().foes if foe.name.startswith("Kobold"))
    assert kobold.numbers == "Def 9, Att 1-2 for 2, range 1, move 2"


@pytest.mark.parametrize(
    ("cause", "words"),
    [("Kobold", "a Kobold"), ("Orc", "an Orc"), ("Ragnar the Ogre", "Ragnar the Ogre"), ("a trap", "a trap")],
)
def test_only_a_common_monster_takes_an_article(cause, words):
    state = undercroft.new("pocket", 1).state.copy()
    state.killed_by = cause
    assert killer(state) == words


def test_a_round_that_could_kill_is_called_out():
    # A Goblin's hit does 3.
    assert scenario("H g", hp=3).game.view().warnings == ["The monsters could kill you this round."]
    assert scenario("H g", hp=4).game.view().warnings == []
