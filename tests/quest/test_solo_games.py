"""Solo play as a whole: secrets, games from start to end, set-ups and packs."""

import msgspec
import pytest

import undercroft
from undercroft.engine.errors import BadPack, BadSetup
from undercroft.games.quest.rules import RULES
from undercroft.games.quest.solo.state import PORCH


@pytest.mark.parametrize("seed", range(3))
def test_no_view_or_event_names_a_room_that_is_not_known(seed):
    game = undercroft.new("quest", seed)
    while not game.over and game.moves < 45:
        told = [each.text for each in game.choose(game.suggest())]
        story = game.state.adventure
        seen = msgspec.json.encode([game.view(), [each.caption for each in game.choices], told]).decode()
        hidden = [room for key, room in story.rooms.items() if not room.visited and key not in story.known]
        assert not [room.name for room in hidden if room.name[4:] in seen]
        drawn = game.view().map.rooms if story.at else []
        assert len(drawn) == sum(room.visited for room in story.rooms.values()) * bool(story.at)


def test_a_fork_looks_the_same_and_hides_a_different_dungeon():
    game = undercroft.new("quest", 1)
    assert game.fork(None, 2).state.adventure.rooms != game.state.adventure.rooms
    while game.state.adventure.at in ("", PORCH):
        game.choose(game.suggest())
        fork = game.fork(None, game.moves)
        assert (fork.view(), fork.choices) == (game.view(), game.choices)


@pytest.mark.parametrize("bot", ["tactician", "random"])
@pytest.mark.parametrize("hero", ["ranger", "wizard", "bard", "build"])
def test_whole_games_end_soundly(hero, bot):
    playout = undercroft.autoplay(undercroft.new("quest", 7, hero=hero), bot)
    assert playout.outcome in ("won", "lost") and RULES.faults(playout.state) == []


def test_the_tactician_ends_a_shared_campaign():
    assert undercroft.autoplay(undercroft.new("quest", 1, mode="table")).outcome == "finished"


def test_an_unknown_class_is_refused():
    with pytest.raises(BadSetup, match="Did you mean 'wizard'"):
        undercroft.new("quest", 1, hero="wizzard")


@pytest.mark.parametrize(
    ("solo", "fault"),
    [
        ({"bonds": ["{nobody} owes me."]}, "no blank 'nobody'"),
        ({"wares": ["moon"]}, "no item 'moon'"),
        ({"towns": []}, "solo.towns"),
        ({"numbers": {"clock": 0}}, "solo.numbers.clock"),
    ],
)
def test_a_pack_that_would_break_an_adventure_is_refused(solo, fault):
    with pytest.raises(BadPack, match=fault):
        undercroft.new("quest", 1, packs=[{"solo": solo}])
