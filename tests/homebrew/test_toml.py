"""A pack in TOML, for any game."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import undercroft
from tests.pocket.scenario import scenario
from undercroft import BadPack, read_pack
from undercroft.engine.homebrew.contents import stock_part
from undercroft.engine.homebrew.starters import starter
from undercroft.engine.homebrew.text import as_toml
from undercroft.engine.packs import load_content
from undercroft.engine.registry import find_rules

WISP = 'name = "Wisp"\ndefense = 12\nhp = 1\nrange = 2\nmove = 3\nattacks = [{ att = 2, damage = 1 }]\n'
TRAPS = 'game = "frostgrave"\n[tables.trap]\nfaces = '


def read(text, game=None):
    return read_pack(text.encode(), "mine.toml", game)


@pytest.mark.parametrize("game", undercroft.game_names())
def test_the_starter_is_sound_and_playable(game):
    pack = read(starter(find_rules(game), "mine.toml"))
    assert (pack["game"], pack["name"]) == (game, "Mine")
    assert load_content(find_rules(game), [pack]) != load_content(find_rules(game))
    assert undercroft.autoplay(undercroft.new(game, 1, [pack]), limit=30).decisions


@pytest.mark.parametrize("game", undercroft.game_names())
def test_the_stock_content_is_itself_a_sound_pack_that_changes_nothing(game):
    rules = find_rules(game)
    assert load_content(rules, [read(as_toml(stock_part(rules)))]) == load_content(rules)


def test_a_value_of_ours_is_listed_and_can_be_put_right():
    assert "whip" in (ours := stock_part(find_rules("pocket"), only_ours=True))["items"]
    assert "sword" not in ours["items"] or ours["items"]["sword"]["marked"]
    game = undercroft.new("pocket", 1, [read("[items.whip]\ndamage = 7")])
    assert (game.state.content.items["whip"].damage, game.state.content.items["whip"].name) == (7, "Whip")


def test_a_new_potion_works_like_a_stock_one_with_its_own_numbers():
    pack = read(
        '[items.tonic]\nname = "Tonic"\ntype = "potion"\nlike = "healing-potion"\namount = 10', "pocket"
    )
    fight = scenario("H . . g", hp=1, carrying=["tonic", "healing-potion"], packs=[pack]).choose("tonic")
    assert (fight.hero.hp, fight.pack) == (11, ["healing-potion"])


def test_it_is_forgiving_of_case_and_quotes():
    assert read('Game = "Pocket"\n[Monsters.Kobold]\nHP = "9"\nBoss = "no"\nDefense = 4.0')["monsters"] == {
        "kobold": {"hp": 9, "boss": False, "defense": 4}
    }


def test_a_table_by_ranges_has_a_row_for_each_face():
    pack = read(TRAPS + '{ "20" = "siren", "1\u20133" = "pit", "4 - 19" = "caltrops" }')
    assert pack["tables"]["trap"]["faces"] == ["pit"] * 3 + ["caltrops"] * 16 + ["siren"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "[monsters.kobld]\nhp = 9",
            "[monsters.kobld]: There is no 'kobld' to change, and this is too "
            "little for a new one. Did you mean 'kobold'?",
        ),
        ("[monster.kobold]\nhp = 9", "[monster]: There is no section 'monster'. Did you mean 'monsters'?"),
        (
            "[monsters.kobold]\ndef = 9",
            "[monsters.kobold], def: There is no field 'def'. Did you mean 'defense'?",
        ),
        ("[monsters.kobold]\nhp = 0", "[monsters.kobold], hp: It takes a whole number from 1 to 999, not 0."),
        ("[monsters.kobold]\nhp = nan", "[monsters.kobold], hp: It takes a whole number"),
        ("[monsters.kobold]\nhp = true", "[monsters.kobold], hp: It takes a whole number"),
        ("[monsters.kobold]\nhp = 2026-01-02", "[monsters.kobold], hp: It takes a whole number"),
        ("[monsters.kobold]\nhp = 1\nHP = 2", "[monsters.kobold], HP: It is given twice"),
        ('[monsters.kobold]\nname = "\\u001b[2J"', "[monsters.kobold], name: It takes plain text"),
        (
            "[monsters.kobold]\nattacks = [{ att = 7, damage = 1 }]",
            "[monsters.kobold], attacks #1 att: It takes a whole number from 1 to 6",
        ),
        ("[monsters.wisp]\n" + WISP.replace("hp = 1\n", ""), "[monsters.wisp], hp: A new entry needs this"),
        ('[monsters."Will o Wisp"]\n' + WISP, "call it 'will-o-wisp'"),
        (
            "[monsters.wisp]\n" + WISP + 'specials = [{ kind = "stunn" }]',
            "[monsters.wisp], specials #1 kind: There is no special 'stunn'. Did you mean 'stun'?",
        ),
        (
            "[monsters.wisp]\n" + WISP + 'specials = [{ kind = "stun" }]',
            "[monsters.wisp], specials #1: The stun needs faces of the d6",
        ),
        (
            "[monsters.wisp]\n" + WISP + 'specials = [{ kind = "summon", on = 3 }]',
            "[monsters.wisp], specials: Wisp summons no monster",
        ),
        (
            '[packages.x]\nname = "X"\ntiers = [["kobold", "goblen", "orc", "ragnar"]]',
            "[packages.x], tiers #1 #2: There is no monster 'goblen'. Did you mean 'goblin'?",
        ),
        (
            '[packages.x]\nname = "X"\ntiers = [["kobold", "ragnar"]]',
            "[packages.x], tiers #1: It needs 4 values, and has 2.",
        ),
        ('[packages.x]\nname = "X"\ntiers = [["kobold", "goblin", "orc", "imp"]]', "give imp boss = true"),
        (
            '[tables]\nlocks = ["lokced"]',
            'locks #1: It takes "locked", "trapped" or "unlocked", not \'lokced\'. Did you mean \'locked\'?',
        ),
        (
            TRAPS + '{ "1-5" = "pit", "8-20" = "siren" }',
            "[tables.trap], faces: The d20 table has a gap at 6-7",
        ),
        ('[professions.thief.ready]\nrace = "elv"', "[professions.thief], ready: There is no race 'elv'"),
        ('[tables]\nlocks = { "1-4" = "unlocked", "5" = "locked" }', "The d6 table has a gap at 6"),
        (
            'game = "pocket"\n[items.fireball]\nname = "Fire bomb"',
            "[items.fireball]: The item fireball has the key of a spell",
        ),
        (
            'game = "pocket"\n[items.tonic]\nname = "Tonic"\ntype = "potion"',
            "[items.tonic], like: A new potion needs one",
        ),
        ('[professions.warrior]\ngear = ["wepon"]', "Did you mean 'weapon'?"),
        ("[dungeon]\nbands = [20, 10, 1]", "[dungeon], bands: Give the first room"),
        (TRAPS + '{ "1-19" = "pit" }', "The d20 table has a gap at 20"),
        (TRAPS + '{ "1-10" = "pit", "10-20" = "siren" }', '"1-10" and "10-20" overlap on 10'),
        (TRAPS + '{ "1-21" = "pit" }', '"1-21" is no range of faces from 1 to 20'),
        (TRAPS + '["pit", "siren"]', "It has 2 rows, and needs 20, one for each face of a d20."),
        (
            'game = "pokcet"\n[items.whip]\ndamage = 2',
            "game: There is no game 'pokcet'. Did you mean 'pocket'?",
        ),
        ("format = 2\n[items.whip]\ndamage = 2", "format: This release reads format 1"),
        ('game = "pocket"', "It adds and changes nothing"),
        (
            "[items.whip]\nname = \u201cLash\u201d",
            "(at line 2, column 8). The line is `name = \u201cLash\u201d`. Use straight quotes",
        ),
    ],
    ids=lambda value: value[-24:].encode("ascii", "ignore").decode(),
)
def test_an_error_names_the_file_the_entry_the_field_and_the_fix(text, message):
    with pytest.raises(BadPack) as caught:
        read(text)
    assert str(caught.value).startswith("mine.toml: ") and message in str(caught.value)


def test_every_fault_is_found_at_once():
    with pytest.raises(BadPack, match=r"And 2 more\.") as caught:
        read(
            "[monsters.kobold]\n"
            + "".join(f'{field} = "x"\n' for field in ("hp", "move", "range", "boss", "defense"))
        )
    assert [each.field for each in caught.value.problems] == ["hp", "move", "range", "boss", "defense"]


def test_a_pack_for_another_game_is_refused():
    with pytest.raises(BadPack, match="for frostgrave, and cannot be used with pocket"):
        read(TRAPS + "[]", "pocket")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#" * (5 * 2**20 + 1), "over the limit of 5 MB"),
        ("a = " + "[" * 100_000, "nested too deeply"),
        ("a = [" + "1," * 2_000_000 + "]", "over 50,000 lines or values"),
        ("a = " + "{ a = " * 10_000, "nested too deeply"),
        ("a" + ".a" * 40_000 + " = 1", "nested too deeply"),
        ("[" + '"a" . ' * 100 + "a]", "nested too deeply"),
        ("a = " + "9" * 10_000, "not valid TOML"),
    ],
    ids=range(7),
)
def test_what_is_absurd_is_refused(text, message):
    with pytest.raises(BadPack, match=message):
        read(text)


def test_a_packs_words_are_never_run():
    pack = read('[items.whip]\ntext = "{0.__class__} {{ 7 * 7 }} {damage}"')
    whip = next(topic for topic in undercroft.new("pocket", 1, [pack]).reference() if topic.key == "whip")
    assert "{0.__class__} {{ 7 * 7 }}" in whip.text


_KEYS = st.sampled_from(
    ["monsters", "kobold", "specials", "attacks", "on", "att", "kind", "tables", "locks", "1-6", "name", "x"]
)
_VALUES = st.recursive(
    st.sampled_from([0, 1, -1, 2.5, True, "", "1-2", "stun", "locked"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(_KEYS, inner, max_size=2),
    max_leaves=6,
)


@settings(max_examples=120)
@given(st.sampled_from(["monsters", "tables", "packages"]), _KEYS, _VALUES)
def test_any_shape_is_read_or_refused(section, key, value):
    try:
        pack = read(as_toml({section: {key: value}}), "pocket")
    except BadPack as error:
        assert str(error).startswith("mine.toml: ")
    else:
        assert undercroft.new("pocket", 1, [pack]).choices


@pytest.mark.parametrize("game", ["frostgrave", "quest", "tiny"])
def test_a_games_house_numbers_are_listed_as_ours(game):
    assert "numbers" in stock_part(find_rules(game), only_ours=True)
