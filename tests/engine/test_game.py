"""The driver: seats, secrets, fields, undo, forks and preferences."""

from collections import Counter

import pytest

import undercroft
from undercroft.engine.dice import Dice
from undercroft.engine.game import UNDO_DEPTH

pytestmark = pytest.mark.usefixtures("bluff")


def texts(events):
    return [event.text for event in events]


def test_each_face_comes_up_a_sixth_of_the_time():
    dice = Dice(1)
    counts = Counter(dice.below(6, "any") for _ in range(60_000))
    # 20.5 is the 99.9th percentile of chi-squared with five degrees of freedom.
    assert sorted(counts) == [0, 1, 2, 3, 4, 5]
    assert sum((seen - 10_000) ** 2 / 10_000 for seen in counts.values()) < 20.5


def test_rolling_in_one_stream_does_not_shift_another():
    quiet, busy = Dice(1), Dice(1)
    busy.below(6, "fights")
    assert [quiet.below(100, "dungeon") for _ in range(9)] == [busy.below(100, "dungeon") for _ in range(9)]


def test_events_before_a_pause_are_not_sent_again_after_it():
    game = undercroft.new("bluff", 1)
    assert [event.kind for event in game.choose("play")] == ["roll", "note"]
    assert game.choose("pass") == []


def test_a_secret_reaches_only_its_seat():
    game = undercroft.new("bluff", 1)
    game.choose("play")
    game.choose("pass")
    secret = str(game.state.secrets["north"])
    assert secret in repr(game.view("north")) and secret in repr(game.journal("north"))
    assert game.state.secrets["south"] != game.state.secrets["north"]
    for seat in ("south", None):
        assert secret not in repr(game.view(seat)) + repr(game.journal(seat))
        assert [entry.choice for entry in game.journal(seat)] == ["", "", ""]


def test_only_the_seat_that_is_asked_sees_the_question():
    game = undercroft.new("bluff", 1)
    game.choose("play")
    assert (game.view("north").prompt, game.view("south").prompt) == ("Your guess?", "")
    assert game.view("south").waiting_for == ["north"]
    with pytest.raises(undercroft.BadSetup, match="no seat 'east'"):
        game.view("east")


def test_one_question_can_hold_choices_for_several_seats():
    choices = undercroft.new("bluff", 1).choices
    assert [(each.id, each.seat) for each in choices] == [
        ("play", "north"),
        ("say:north", "north"),
        ("say:south", "south"),
    ]


def test_a_bots_seat_plays_itself_and_undo_returns_to_the_person():
    game = undercroft.new("bluff", 2, rival=True)
    game.choose("play")
    events = game.choose("pass")
    assert [event.kind for event in events] == ["roll"]
    assert (game.state.turn, game.moves) == (2, 2)
    game.undo()
    assert (game.state.turn, game.view().topic) == (0, "guess")


def test_fields_reach_the_rules_as_typed_values():
    game = undercroft.new("bluff", 1)
    assert texts(game.choose("say:south", words=" [b]ho ", times="2")) == ["[b]ho [b]ho"]


@pytest.mark.parametrize(
    ("choice", "fields", "message"),
    [
        ("plya", {}, "Did you mean 'play'"),
        ("play", {"words": "x"}, "takes none"),
        ("say:north", {}, "needs its words"),
        ("say:north", {"words": "x" * 31}, "0 to 30 characters"),
        ("say:north", {"words": "\x1b[2J"}, "control character"),
        ("say:north", {"words": "x", "times": "two"}, "from 1 to 3, not 'two'"),
        ("say:north", {"words": "x", "times": 4}, "from 1 to 3"),
    ],
)
def test_an_illegal_choice_says_why_and_changes_nothing(choice, fields, message):
    game = undercroft.new("bluff", 1)
    before = game.dumps()
    with pytest.raises(undercroft.IllegalChoice, match=message):
        game.choose(choice, **fields)
    assert game.dumps() == before


def test_a_rule_that_crashes_leaves_the_game_as_it_was(monkeypatch):
    game = undercroft.new("bluff", 1)
    before = game.dumps()
    monkeypatch.setattr("tests.engine.bluff.Rolled", None)
    with pytest.raises(TypeError):
        game.choose("play")
    assert game.dumps() == before


def test_undo_is_free_until_it_passes_a_die_or_a_secret():
    game = undercroft.new("bluff", 1)
    game.choose("play")
    game.choose("pass")
    game.undo()
    assert not game.rewound
    for spoiler in (game.copy(), game):
        if spoiler is not game:
            spoiler.choose("guess:100")
        assert not spoiler.undo_is_free
        spoiler.undo()
        assert spoiler.rewound and undercroft.loads(spoiler.dumps()).view("north").rewound


def test_undo_appends_to_the_journal_and_brings_the_same_dice_back():
    game = undercroft.new("bluff", 1)
    first = game.choose("play")
    game.undo()
    assert game.choose("play") == first
    assert [(entry.number, entry.kind) for entry in game.journal()] == list(
        enumerate(["start", "move", "undo", "move"], start=1)
    )
    assert game.moves == 1


def test_undo_reaches_back_a_bounded_way():
    game = undercroft.new("bluff", 1)
    for _ in range(UNDO_DEPTH + 5):
        game.choose("say:north", words="hm")
    for _ in range(UNDO_DEPTH):
        game.undo()
    with pytest.raises(undercroft.IllegalChoice, match="nothing more to undo"):
        game.undo()
    assert game.moves == 5


def test_an_abandoned_game_is_over_until_that_is_undone():
    game = undercroft.new("bluff", 1)
    game.choose("play")
    game.abandon()
    assert (undercroft.loads(game.dumps()).outcome, game.choices) == ("abandoned", [])
    with pytest.raises(undercroft.IllegalChoice, match="over"):
        game.choose("pass")
    game.undo()
    assert game.view("north").topic == "guess"


def test_a_fork_keeps_the_rolls_seen_and_redraws_the_rest():
    game = undercroft.new("bluff", 1)
    game.choose("play")
    forks = [game.fork("north", seed) for seed in range(40)]
    assert all(fork.view("north") == game.view("north") for fork in forks)
    assert all(fork.position.tape[:-1] == game.position.tape for fork in forks)
    assert len({fork.state.secrets["south"] for fork in forks}) == 6
    next_faces = set()
    for fork in forks:
        fork.choose("pass")
        next_faces.add(fork.choose("play")[0].data["face"])
    assert next_faces == {1, 2, 3, 4, 5, 6}


def test_own_dice_can_be_switched_off_in_the_middle_of_a_roll():
    game = undercroft.new("bluff", 1, dice="own")
    game.choose("play")
    assert [choice.id for choice in game.choices] == [*(f"face:{face}" for face in range(1, 7)), "roll"]
    game.prefer(dice="auto")
    plain = undercroft.new("bluff", 1)
    plain.choose("play")
    assert (game.view("north"), game.journal()[-1].events) == (
        plain.view("north"),
        plain.journal()[-1].events,
    )


def test_autoplay_starts_in_the_middle_of_a_step_and_leaves_the_game_alone():
    game = undercroft.new("bluff", 1)
    game.choose("play")
    before, right = game.dumps(), game.state.secrets["south"]
    playout = undercroft.autoplay(game, lambda state, question, choices: choices[right - 100])
    assert (playout.outcome, playout.decisions, game.dumps()) == ("won", 1, before)


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("pockt", {}, "Did you mean 'pocket'"),
        ("bluff", {"rivals": True}, "Did you mean 'rival'"),
        ("bluff", {"rival": "maybe"}, "yes or no"),
        ("bluff", {"dice": "loaded"}, "auto, own"),
        ("bluff", {"seed": "seven"}, "whole number"),
        ("bluff", {"seed": 2**70}, "whole number"),
    ],
)
def test_a_wrong_set_up_names_the_fix(name, options, message):
    with pytest.raises(undercroft.BadSetup, match=message):
        undercroft.new(name, **options)


def test_a_pack_lies_over_the_stock_content_and_travels_with_the_save():
    pack = {"professions": {"monk": {"hp": 100}}}
    game = undercroft.loads(undercroft.new("pocket", 1, packs=[pack], profession="monk").dumps())
    assert game.state.content.professions["monk"].hp == 100
    assert game.state.content.professions["monk"].name == "Monk"
    assert undercroft.new("pocket", 1).state.content.professions["monk"].hp == 8


@pytest.mark.parametrize(
    ("pack", "message"),
    [
        ({"monsters": {"goblin": {"hp": 0}}}, "hp"),
        ({"monsters": {"goblin": {"hit_points": 3}}}, "hit_points"),
        ({"tables": {"special": ["spa"]}}, "no special room 'spa'"),
    ],
)
def test_a_bad_pack_is_refused(pack, message):
    with pytest.raises(undercroft.BadPack, match=message):
        undercroft.new("pocket", packs=[pack])


def test_undo_returns_to_a_typed_die_even_after_own_dice_are_switched_off():
    game = undercroft.new("bluff", 1, dice="own")
    game.choose("play")
    game.choose("face:6")
    game.prefer(dice="auto")
    game.undo()
    assert game.choose("face:2")[0].data["face"] == 2


def test_a_fork_at_a_typed_die_does_not_know_the_next_roll():
    game = undercroft.new("bluff", 1, dice="own")
    game.choose("play")
    assert len({game.fork("north", seed).choose("roll")[0].data["face"] for seed in range(40)}) == 6
