"""What users stored with each format version must still open. Never regenerate these files."""

import shutil
from pathlib import Path
from random import Random

import pytest

import undercroft
from tests.edited_saves.playing import move
from undercroft.store import Store

FORMAT_1 = Path(__file__).parent / "samples" / "format-1"


def check_plays_on(game):
    hero = game.state.hero
    assert (hero.name, hero.profession, game.view().topic) == ("Zoë", "wizard", "adjust")
    assert game.state.content.items["whip"].damage == 2
    assert game.journal()[0].events[0].text == "Zoë, Gnome Wizard"
    assert len(game.journal()) == game.moves + 1
    game.undo()
    assert undercroft.autoplay(game).outcome in ("won", "lost")


def check_the_table_plays_on(game):
    """No bot runs a table, so every seat plays at random."""
    random, moves = Random(1), game.moves
    for _ in range(20):
        move(game, random, "curious")
    assert undercroft.loads(game.dumps()).moves == moves + 20


def test_a_format_1_export_opens_in_the_middle_of_a_roll():
    check_plays_on(undercroft.loads((FORMAT_1 / "pocket.json").read_bytes()))


def test_a_format_1_database_opens_with_its_deleted_game(tmp_path):
    shutil.copy(FORMAT_1 / "undercroft.db", tmp_path)
    with Store(tmp_path) as store:
        check_plays_on(store.load("pocket-1", whole=True))
        store.restore("pocket-2")
        assert store.load("pocket-2").view().topic == "hero"


def test_a_format_1_module_opens_paused_in_the_middle_of_a_fight():
    game = undercroft.loads((FORMAT_1 / "ktane.json").read_bytes())
    game.choose("start")
    assert (game.state.fight.monster, game.state.strikes, game.suggest()) == ("Cyclops", 1, "sword")
    assert undercroft.autoplay(game).outcome == "won"


def test_a_format_1_skirmish_opens_in_the_middle_of_a_roll():
    game = undercroft.loads((FORMAT_1 / "frostgrave.json").read_bytes())
    assert (game.view(game.choices[0].seat).topic, game.state.sides[0].warband.name) == (
        "empower",
        "The False Dawn",
    )
    game.choose("accept")
    game.undo()
    assert undercroft.autoplay(game).outcome in ("south won", "north won", "drawn")


def test_a_format_1_campaign_opens_with_its_secrets_and_its_open_pick():
    game = undercroft.loads((FORMAT_1 / "quest.json").read_bytes())
    assert "The reeve" in str(game.view("guide")) and "The reeve" not in str(game.view("player-1"))
    game.choose("fate:roll@player-1")
    assert (game.state.hero_at("player-1").name, game.state.hero_at("player-1").xp) == ("Zoë", 0)
    check_the_table_plays_on(game)


def test_a_format_1_solo_adventure_opens_in_the_dungeon():
    game = undercroft.loads((FORMAT_1 / "quest-solo.json").read_bytes())
    assert game.view().map is not None
    assert undercroft.autoplay(game).outcome in ("won", "lost")


@pytest.mark.parametrize("pasted_as", ["{}", "```json\n{}\n```"])
def test_a_format_1_adventurer_is_imported(pasted_as):
    game = undercroft.new("tiny", 1, mode="table")
    game.choose(
        "import@player-1", character=pasted_as.format((FORMAT_1 / "tiny-character.json").read_text("utf-8"))
    )
    hero = game.state.hero_at("player-1")
    assert (hero.name, hero.heritage, hero.hp, hero.mastered) == ("Zoë", "salimar", 5, ["staff"])
    check_the_table_plays_on(game)


def test_a_format_1_hero_is_imported():
    game = undercroft.new("quest", 1, mode="table")
    game.choose("import@player-1", character=(FORMAT_1 / "quest-character.json").read_text("utf-8"))
    hero = game.state.hero_at("player-1")
    assert (hero.name, hero.calling, hero.level, hero.poisons) == ("Zoë", "ranger", 2, ["bloodweed"])
    check_the_table_plays_on(game)


def test_a_format_1_pack_is_played():
    pack = undercroft.read_pack((FORMAT_1 / "pack.toml").read_bytes(), "pack.toml")
    playout = undercroft.autoplay(undercroft.new("pocket", 3, [pack], monsters="swamp"))
    assert playout.state.package == "swamp" and playout.state.slain and playout.outcome in ("won", "lost")


def test_a_format_1_fight_opens_on_an_evade_with_its_hidden_enemy():
    game = undercroft.loads((FORMAT_1 / "tiny.json").read_bytes())
    assert "Ogre" in str(game.view("guide")) and "Ogre" not in str(game.view("player-1"))
    evade = next(each for each in game.choices if each.seat == "player-1")
    assert evade.label.startswith("Evade") and game.choose(evade.id)[1].kind == "pool-roll"
    check_the_table_plays_on(game)


def test_a_format_1_delve_opens_in_a_fight():
    game = undercroft.loads((FORMAT_1 / "tiny-solo.json").read_bytes())
    assert game.state.fight.round == 2
    assert undercroft.autoplay(game).outcome in ("won", "lost")
