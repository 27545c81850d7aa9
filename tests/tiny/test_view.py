"""Whose eyes a seat sees a fight through."""

import undercroft
from undercroft.games.tiny import pages


def test_a_game_master_who_acts_for_a_player_sees_that_adventurers_ranges():
    game = undercroft.new("tiny", 2, mode="table", players=2)
    game.choose("hero:knight@player-1")
    game.choose("hero:mage@player-2")
    game.choose("enemy@guide", enemy="zombie")
    game.choose("fight@guide")
    (knight, mage), (zombie,) = game.state.party, game.state.foes
    while not game.state.heroes[mage.id].to_act:
        game.choose(f"end-turn:{knight.id}@player-1")
    game.choose("stand-in@guide", player="player-2")
    assert game.view("guide").own.ranges[0].viewer.name == "Cinder"
    assert pages.aimed_at([each for each in game.choices if each.seat == "guide"], mage.id, zombie.id)
