"""Loading what is old, odd or broken."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import undercroft
from tests.engine.bluff import BluffRules


@pytest.fixture(scope="module")
def text():
    game = undercroft.new("pocket", 3, profession="monk", name="Zoë")
    while not (game.moves > 10 and game.state.fight):
        game.choose(game.choices[0].id)
    return game.dumps()


def edited(text, path, value):
    save = parent = json.loads(text)
    for key in path[:-1]:
        parent = parent[key]
    parent[path[-1]] = value
    return json.dumps(save)


def test_a_save_survives_having_its_keys_sorted(text):
    game, resorted = undercroft.loads(text), undercroft.loads(json.dumps(json.loads(text), sort_keys=True))
    assert undercroft.autoplay(resorted, "random") == undercroft.autoplay(game, "random")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_save_survives_an_editor(text, encoding):
    pretty = json.dumps(json.loads(text), indent=2, ensure_ascii=False).replace("\n", "\r\n")
    assert undercroft.loads(pretty.encode(encoding)).dumps() == text


@pytest.mark.parametrize(
    "foreign", ["", "hello", "[]", "{}", '{"format": "other"}', b"\x89PNG\xff\xfe", "[" * 99999]
)
def test_something_else_is_called_no_save(foreign):
    with pytest.raises(undercroft.BadSave, match="no Undercroft save"):
        undercroft.loads(foreign)


def test_a_save_cut_short_is_called_damaged(text):
    with pytest.raises(undercroft.BadSave, match="damaged"):
        undercroft.loads(text[: len(text) // 2])


HERO = ("position", "snapshot", "hero")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("version",), 2, "upgrade Undercroft"),
        (("game",), "chess", "install that game"),
        (("journal",), [], "journal"),
        (("preferences", "dice"), "loaded", "damaged"),
        (("position", "moves"), 0, "out of order"),
        ((*HERO, "hp"), "lots", "hp"),
        ((*HERO, "hp"), 9000, "impossible HP"),
        ((*HERO, "square"), 1, "outside the dungeon"),
        ((*HERO, "race"), "robot", "no race 'robot'"),
        (("position", "snapshot", "fight", "monsters", 0, "kind"), "dragon", "no monster 'dragon'"),
    ],
)
def test_an_impossible_save_is_refused_in_one_line(text, path, value, message):
    with pytest.raises(undercroft.BadSave, match=message) as refusal:
        undercroft.loads(edited(text, path, value))
    assert "\n" not in str(refusal.value)


def leaves(value, path=()):
    if not isinstance(value, dict | list):
        return [path]
    keys = value if isinstance(value, dict) else range(len(value))
    return [leaf for key in keys for leaf in leaves(value[key], (*path, key))]


@settings(max_examples=300)
@given(st.data())
def test_a_save_with_any_one_value_changed_is_refused_or_playable(text, data):
    path = data.draw(st.sampled_from(leaves(json.loads(text)["position"], ("position",))))
    value = data.draw(st.sampled_from([None, -1, 0, 1, 7, 2449, 10**18, "", "x", "camp", True, [], {}]))
    try:
        game = undercroft.loads(edited(text, path, value))
    except undercroft.BadSave as error:
        assert "damaged" in str(error)
        return
    for _ in range(15):
        if not game.over:
            assert game.view().title and game.choices[0].label
            game.choose(game.suggest("random"))


def test_a_tape_that_no_longer_fits_the_rules_is_kept_as_far_as_it_does(bluff, monkeypatch):
    game = undercroft.new("bluff", 1)
    game.choose("play")
    old_step = BluffRules.step

    def step_with_a_d8(rules, table, state):
        roll = table.roll
        monkeypatch.setattr(table, "roll", lambda sides, what, stream: roll(8, what, stream))
        old_step(rules, table, state)

    monkeypatch.setattr(BluffRules, "step", step_with_a_d8)
    mended = undercroft.loads(game.dumps())
    assert mended.position.tape[0] == game.position.tape[0]
    assert mended.position.tape[1].sides == 8
    assert mended.view("north").topic == "guess"
    assert "rules have changed" in mended.journal()[-1].events[0].text
