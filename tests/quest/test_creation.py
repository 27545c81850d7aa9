"""Making, exporting and importing characters."""

import json
from pathlib import Path

import pytest
from msgspec import structs

import undercroft
from tests.quest.tabletop import Play, campaign
from undercroft.engine.errors import IllegalChoice
from undercroft.games.quest import kit, sheet
from undercroft.games.quest.kit.carrying import give
from undercroft.games.quest.kit.characters import character_text
from undercroft.games.quest.kit.creation import new_hero
from undercroft.games.quest.state import Bond, Boost
from undercroft.games.quest.things import Item, Talent

SAMPLE = Path(__file__).parents[1] / "samples" / "format-1" / "quest-character.json"
ARRAY = {"str": -1, "dex": 0, "con": 2, "int": 1, "wis": 1, "cha": 0}


def empty_seat():
    """Bo is h2, and player-1 has nobody."""
    state = campaign("Ada", "Bo")
    del state.heroes["h1"], state.names["player-1"]
    return Play(state)


def newcomer(play):
    return play.state.hero_at("player-1")


def veteran():
    state = campaign("Zoë", "Bo", plain=False, calling="ranger")
    hero = state.heroes["h1"]
    hero.look, hero.level, hero.xp, hero.fate, hero.hp, hero.preparation = "Tall.\nTired.", 2, 3, 5, 4, 1
    hero.debilities, hero.poisons, hero.followers = ["cha"], ["bloodweed"], ["Pip, who carries the torch"]
    hero.forwards, hero.ongoing = [Boost(1, "a map", "navigate", "in the fens")], [Boost(-1, "a curse")]
    hero.bonds, hero.potion_resistant = [Bond("h2", "He owes me a boat.")], True
    state.own_moves["own-1"] = Talent(name="Fen-born", hp=1)
    hero.talents += ["full-draw", "own-1"]
    give(state, hero, Item(name="Eel Charm", tags=("worn",), armor=1, uses=2), equip=True)
    return state


def test_a_ready_made_hero_needs_nothing_typed():
    play = empty_seat().do("hero:fighter")
    hero = newcomer(play)
    assert hero.stats == {"str": 2, "dex": 1, "con": 1, "int": -1, "wis": 0, "cha": 0}
    assert (hero.hp, hero.level, hero.xp, hero.fate) == (11, 1, 0, 7)
    assert play.state.name_of("player-1") == hero.name != ""
    assert len(sheet.in_use(hero)) == 3
    assert "hero:fighter" not in play.ids()


def test_companions_have_no_seat_and_names_of_their_own():
    state = campaign()
    names = {new_hero(state, "wizard", "", "").name for _ in range(15)}
    assert (len(names), "" in state.names) == (15, False)


def test_a_built_hero_has_what_was_typed():
    hero = newcomer(empty_seat().do("build", name="<b>Ann</b>", calling="Wizard", look="Inky", **ARRAY))
    assert (hero.name, hero.calling, hero.look, hero.stats, hero.hp) == (
        "<b>Ann</b>",
        "wizard",
        "Inky",
        ARRAY,
        8,
    )


def test_an_illegal_array_is_refused_with_its_reason():
    with pytest.raises(IllegalChoice, match=r"You gave \+2, \+2, \+1, \+1, \+0 and \+0"):
        empty_seat().do("build", name="Ann", calling="wizard", **ARRAY | {"str": 2})


def test_one_file_holds_the_whole_character():
    state = veteran()
    text, original = character_text(state, state.heroes["h1"]), state.heroes["h1"]
    play = empty_seat().do("import", character=text)
    copy = newcomer(play)
    assert character_text(play.state, copy) == text
    assert list(copy.items.values()) == list(original.items.values())
    assert sheet.talents(play.state, copy) == sheet.talents(state, original)
    assert structs.replace(copy, id="h1", items=original.items, talents=original.talents) == original
    assert "Eel Charm and Fen-born" in play.story()
    assert newcomer(play) == undercroft.loads(play.game.dumps()).state.hero_at("player-1")


def test_an_import_is_a_copy_and_replaces_nothing():
    state = veteran()
    state.players.append("player-3")
    play = Play(state).do("import@player-3", character=character_text(state, state.heroes["h1"]))
    copy = play.state.hero_at("player-3")
    play.do("sheet:change@player-3", hp=-1)
    assert {key: play.state.heroes[key] for key in state.heroes} == state.heroes
    assert (len(play.state.heroes), len(play.state.own_moves)) == (3, 1)
    assert not copy.items.keys() & play.hero.items.keys()


def test_a_format_1_character_opens():
    play = empty_seat().do("import", character=SAMPLE.read_text(encoding="utf-8"))
    hero = newcomer(play)
    assert (hero.name, hero.level, hero.hp, sheet.max_hp(play.state, hero)) == ("Zoë", 2, 4, 8 + 1 + 1)
    assert hero.bonds == [Bond("h2", "He owes me a boat.")]


def test_a_bond_with_somebody_absent_keeps_its_words():
    play = empty_seat().guide("sheet:h2:name", name="Cy")
    hero = newcomer(play.do("import", character=SAMPLE.read_text(encoding="utf-8")))
    assert "Bo: He owes me a boat." in [fact.note for fact in kit.detail_panels(play.state, hero)[2].facts]
    assert json.loads(character_text(play.state, hero))["bonds"] == [["", "Bo: He owes me a boat."]]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("{", "", "not a Dungeon Quest character"),
        ('"format": 1', '"format": 1, "x": ' + "[" * 20_000, "not a Dungeon Quest character"),
        ('"format": 1', '"format": 2', "format 2"),
        ('"ranger"', '"cook"', "unknown class"),
        ('"full-draw"', '"own-1"', "unknown move"),
        ('"full-draw"', '"trailwise"', "twice"),
        ('"Fen-born"', '"Fen-born", "stat": "str"', "only the Guide"),
        ('"level": 2', '"level": 11', "level from 1 to 10"),
        ('"level": 2', '"level": "two"', "sheet.level"),
        ('"dex": 2', '"dex": 9', "six stats"),
        ('"xp": 3', '"xp": 1000000000000000000000000', "too large"),
        ('"Zoë"', '"Zo\\u001b"', "control character"),
        ('"Zoë"', '" "', "empty"),
        ('"Zoë"', '"' + "z" * 41 + '"', "over 40"),
        ('"amount": -1', '"amount": 50', "beyond 5"),
        ('"worn"', '"two-handed"', "cannot be in use"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_file_is_refused_whole(old, new, reason):
    play = empty_seat()
    before = play.state.copy()
    with pytest.raises(IllegalChoice, match=reason):
        play.do("import", character=SAMPLE.read_text(encoding="utf-8").replace(old, new))
    assert play.state == before


def test_the_detail_panels_show_gear_moves_and_people():
    state = veteran()
    gear, moves, bonds = panels = kit.detail_panels(state, state.heroes["h1"])
    assert [(each.key, each.side) for each in panels] == [
        (f"h1-{key}", False) for key in ("gear", "moves", "bonds")
    ]
    marks = {fact.label: fact.value for fact in gear.facts}
    assert (marks["Bow"], marks["Eel Charm"]) == ("in hand, near, far, weight 1", "worn, +1 armor, 2 uses")
    assert (moves.facts[-1].label, moves.facts[-1].note) == ("Fen-born", "+1 max HP.")
    assert [fact.label for fact in bonds.facts] == ["Look", "Bond", "Follower"]
