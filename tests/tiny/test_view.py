"""What a seat is shown, and what it can take away."""

import undercroft
from undercroft.engine.exports import exported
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


def test_only_the_seat_whose_turn_it_is_is_told_so():
    game = undercroft.new("tiny", 2, mode="table", players=2)
    game.choose("hero:knight@player-1", name="Ada")
    game.choose("enemy@guide", enemy="zombie")
    assert game.view("player-1").own.table.turn == ""
    game.choose("fight@guide")
    game.choose(f"focus:{game.state.party[0].id}@player-1")
    turns = [game.view(seat).own.table.turn for seat in ("guide", "player-1", "player-2")]
    assert turns == ["", "Your turn: Ada has 1 action.", ""]


def test_hidden_enemies_leave_no_gap_in_the_numbers_of_the_rolls():
    game = undercroft.new("tiny", 2, mode="table")
    game.choose("roll@player-1", dice="d6")
    game.choose("enemy@guide", enemy="zombie", many=3)
    assert "#2 " in game.choose("roll@player-1", dice="d6")[-1].text


def test_every_adventurer_of_a_solo_party_can_be_taken_to_a_table():
    text, _ = exported(undercroft.new("tiny", 1), "party", "player")
    table = undercroft.new("tiny", 1, mode="table")
    for number, block in enumerate(text.strip().split("\n\n"), 1):
        table.choose(f"import@player-{number}", character=block)
    assert [hero.name for hero in table.state.party] == ["Brunna", "Lark", "Tansy"]


def test_a_story_names_its_dungeon_once():
    game = undercroft.new("tiny", 1)
    for form in ("markdown", "bbcode"):
        assert exported(game, form, "player")[0].count(game.state.title) == 1
