import pytest

import undercroft
from tests.printing.paper import NAME, blank, filled, played_until, stock
from tests.quest import tabletop as quest
from undercroft.engine.errors import BadSetup
from undercroft.engine.packs import load_content
from undercroft.engine.registry import find_rules
from undercroft.engine.starting import begin
from undercroft.games.quest.state import Held


def content_of(game):
    return load_content(find_rules(game))


def test_the_codex_is_the_manuals():
    text = stock("ktane", "reference")
    assert "2 7 Lich sword left shield right shield sword 2 8 Ghoul" in text
    assert "Rabbit with BOB shield shield shield shield shield left shield right shield 3 12" in text
    assert "Last monster sword shield shield shield left forward ? shield right forward" in text


def test_the_expert_gets_no_bomb_and_the_defuser_no_manual():
    game = undercroft.new("ktane", 1, seats="two", serial="AB7CD2")
    expert, defuser = filled(game, seat="expert").text, filled(game, seat="defuser").text
    assert ("AB7CD2" in expert, "Cyclops" in expert) == (False, True)
    assert ("AB7CD2" in defuser, "Cyclops" in defuser) == (True, False)


def test_the_worksheet_stops_at_the_last_press():
    game = played_until(undercroft.new("ktane", 1, serial="AB7CD2"), lambda state: state.trail.stage == 3)
    assert "Roll 7 9 Press right right Then fight" in filled(game).text


def test_a_roster_holds_the_warband_as_it_stands():
    game = played_until(undercroft.new("frostgrave", 3, name=NAME), lambda state: state.turn == 2)
    printed, warband = filled(game, paper="letter"), game.state.sides[0].warband
    assert (len(printed), printed.faults()) == (1, [])
    text = printed.text
    assert NAME in text
    assert all(member.name in text for member in warband.members)
    assert "Wizard (W) 6 +2 +0 10 +4 14" in text
    assert "Elemental Bolt Elementalist 12 14" in text


def test_a_roster_keeps_the_rivals_spells_secret():
    game = undercroft.new("frostgrave", 3, mode="versus")
    south, north = (set(side.warband.spells) for side in game.state.sides)
    names = {key: spell.name for key, spell in content_of("frostgrave").spells.items()}
    text = filled(game, seat="north").text
    assert all(names[key] in text for key in north)
    assert south - north
    assert not any(
        f"{names[key]} {content_of('frostgrave').spells[key].school.title()}" in text for key in south - north
    )
    with pytest.raises(BadSetup, match="--seat south or north"):
        filled(game)


def test_the_companion_has_no_warband_and_gets_a_blank_roster():
    assert filled(undercroft.new("frostgrave", 1, mode="companion")).text.count("Soldier") == 8


def test_a_quest_class_has_its_moves_marked_as_ours():
    content = content_of("quest")
    bard, text = content.classes["bard"], blank("quest", "character", **{"class": "bard"}).text
    assert all(f"{content.talents[key].name}*" in text for key in (*bard.starting, *bard.advanced))


def test_the_quest_reference_has_every_move():
    text = stock("quest", "reference")
    assert all(move.text in text for move in content_of("quest").moves.values())


def test_a_quest_player_gets_their_own_hero_and_no_hidden_foe():
    state = quest.campaign(NAME, "Bo")
    quest.add_foe(state, name="Lurker", hidden=True)
    quest.add_foe(state, name="Brigand")
    game = begin(find_rules("quest"), state, {}, setup=state.setup)
    player, guide = filled(game, "character", seat="player-1"), filled(game, "character", seat="guide")
    assert (len(player), len(guide)) == (1, 2)
    assert [word in player.text for word in (NAME, "Brigand", "Lurker")] == [True, True, False]
    assert "Lurker" in guide.text


def test_an_overladen_hero_runs_on_and_loses_nothing():
    state = quest.campaign("Ada")
    hero, items = state.party[0], list(state.content.items.values())[:60]
    hero.items = {f"i{state.next_number()}": Held(item) for item in items}
    hero.look = "Ж" * 500
    printed = filled(begin(find_rules("quest"), state, {}, setup=state.setup), "character", seat="player-1")
    text = printed.text
    assert (printed.faults(), text.count("Ж")) == ([], 500)
    assert all(item.name in text for item in items)


def test_a_ready_made_adventurer_is_worked_out():
    text = blank("tiny", "character", adventurer="knight").text
    assert "HP / max 10/10" in text  # A Dwarf's 8, and 2 for Tough.
    assert "War hammer Heavy melee 3 2" in text
    assert "Dwarf†" in text


def test_the_tiny_reference_has_the_odds():
    assert "Disadvantage 1 33% 50% Standard 2 56% 75% Advantage 3 70% 88%" in stock("tiny", "reference")


def test_a_tiny_player_sees_no_hidden_enemy():
    game = undercroft.new("tiny", 2, mode="table", players=2)
    game.choose("hero:knight@player-1", name=NAME)
    game.choose("hero:mage@player-2")
    game.choose("enemy@guide", enemy="ogre", shown="no", distance="far")
    player = filled(game, "character", seat="player-1")
    assert (len(player), NAME in player.text, "Ogre" in player.text) == (1, True, False)
    assert "Ogre" in filled(game, "character", seat="guide").text


def test_house_numbers_come_from_the_pack():
    numbers = {"numbers": {"apprentice_casting": -3, "aligned_casting": 1}}
    text = blank("frostgrave", "muster", "spells", packs=[numbers]).text
    assert "An apprentice rolls at -3" in text and "aligned school (+1" in text
