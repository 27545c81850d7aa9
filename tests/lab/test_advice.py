import math

import pytest

import undercroft
from tests.lab.positions import in_a_fight, last_stand
from tests.tiny.tabletop import add_foe, add_hero, duel, fighting, table
from tests.web.test_fools_gold import twins
from undercroft.engine.dice import Dice
from undercroft.engine.starting import begin
from undercroft.games.pocket.judge import CONSUMABLE
from undercroft.lab import advise
from undercroft.lab.advisor.bot import next_move
from undercroft.lab.advisor.decision import decision_in


def hint(game, seat=None, **given):
    return advise(game, seat, seconds=math.inf, **given)


def holds(estimate, value):
    return estimate.interval[0] <= value <= estimate.interval[1]


def with_other_dice(game, seed):
    state = game.position.snapshot.copy()
    state.dice = Dice(seed)
    return begin(game.rules, state, game.preferences)


def test_the_estimates_are_the_odds_worked_by_hand():
    # Attacking: p = 1/3 + (2/3)(2/3)p, so 3/5. Waiting first gives the Goblin a free swing: 2/3 of that.
    attack, wait = hint(last_stand().game).suggestions
    assert (attack.id, wait.id) == ("attack:a", "wait")
    assert [each.name for each in attack.estimates] == ["survive", "hp", "ap"]
    assert holds(attack.estimates[0], 3 / 5) and holds(attack.estimates[1], 3 * 3 / 5)
    assert holds(wait.estimates[0], 2 / 5) and not holds(wait.estimates[0], 3 / 5)
    assert wait.cost_interval[0] > 0
    assert "likelier to die" in wait.verdict


def test_the_intervals_hold_the_true_odds_about_as_often_as_they_say(hasty):
    game = last_stand().game
    tried = [
        each for seed in range(40) for each in hint(game, seed=seed).suggestions if each.id == "attack:a"
    ]
    assert sum(holds(each.estimates[0], 3 / 5) for each in tried) >= 34
    assert len({each.estimates[0].mean for each in tried}) > 5


def test_it_keeps_a_sure_kill_in_reserve():
    # Throwing takes no action, so the potion can follow a miss. One time in three it is saved.
    attack, throw = hint(last_stand(carrying=["ignite-potion"]).game).suggestions[:2]
    assert (attack.id, throw.id) == ("attack:a", "ignite-potion:a")
    assert attack.estimates[0].mean == throw.estimates[0].mean == 1
    assert throw.cost_interval[0] < CONSUMABLE / 3 < throw.cost_interval[1]


def test_a_roll_already_seen_stays_as_it_fell():
    fight = last_stand(fudge=1, preferences={"fudge": "every"}).choose("attack:a", dice=[4])
    assert fight.topic == "adjust"
    best, *others = hint(fight.game).suggestions
    # A point makes the 4 a 5, which wins at once. If the 4 were rolled again, it could not be sure to.
    assert (best.label, best.estimates[0].mean) == ("Make it a 5", 1)
    assert next(each for each in others if each.id == "keep").estimates[0].mean < 0.9


@pytest.mark.parametrize("name", ["pocket", "tiny"])
def test_the_games_own_dice_play_no_part(name, hasty):
    game = in_a_fight(name)
    advice = hint(game)
    assert advice.suggestions[0].trials > 1
    futures = set()
    for seed in range(4):
        other = with_other_dice(game, seed)
        assert hint(other) == advice
        futures.add(str(undercroft.autoplay(other, limit=20).state))
    assert len(futures) == 4


def test_a_hidden_enemy_plays_no_part(hasty):
    def ambushed(by_a_giant):
        state = table()
        add_hero(state)
        add_foe(state)
        play = fighting(state)
        state = play.game.position.snapshot.copy()
        if by_a_giant:
            add_foe(state, hp=50).mark = ""
        return begin(play.game.rules, state, {})

    assert len(ambushed(True).state.enemies) == 2
    assert hint(ambushed(True), "player-1") == hint(ambushed(False), "player-1")


def test_the_other_seats_fools_gold_plays_no_part(hasty):
    games = twins()
    while not (games[0].choices[0].seat == "south" and decision_in(games[0], "south").candidates()):
        choice = games[1].suggest()
        for game in games:
            game.choose(choice)
    faked, real = (game.state for game in games)
    assert [each.faked_by for each in faked.treasures] != [each.faked_by for each in real.treasures]
    assert decision_in(games[0], "south").state == decision_in(games[1], "south").state
    assert hint(games[0], "south") == hint(games[1], "south")
    assert hint(games[0], "south").suggestions[0].estimates


def test_a_hint_changes_nothing(hasty):
    game, twin = in_a_fight(), in_a_fight()
    hint(game)
    assert game.dumps() == twin.dumps()
    assert game.choose(game.suggest()) == twin.choose(twin.suggest())


def test_a_tiny_hint_is_of_the_seats_own_choices(hasty):
    game = duel().game
    own = {each.id for each in game.choices if each.seat == "player-1"}
    assert {each.id for each in hint(game, "player-1").suggestions} <= own
    for seat in ("guide", "player-2"):
        with pytest.raises(undercroft.IllegalChoice, match="nothing for the advisor"):
            advise(game, seat)


def test_time_cuts_a_search_short_but_never_below_two_trials():
    assert advise(in_a_fight(), seconds=1e-9).suggestions[0].trials == 2


def test_with_nothing_to_play_out_it_says_so():
    (only,) = (advice := advise(undercroft.new("pocket", 1, guided=True))).suggestions
    assert (only.estimates, advice.spans) == ((), [])
    assert "rule of thumb" in advice.method


def test_it_lets_the_program_roll_a_die_that_is_asked_for():
    game = last_stand().game
    game.choose("attack:a")
    assert [each.id for each in advise(game).suggestions] == ["roll"]


def test_refusals():
    with pytest.raises(undercroft.BadSetup, match="has no advisor"):
        advise(undercroft.new("quest", 1))
    with pytest.raises(undercroft.BadSetup, match="no seat 'west'"):
        advise(in_a_fight(), "west")
    (game := in_a_fight()).abandon()
    with pytest.raises(undercroft.IllegalChoice, match="review it instead"):
        advise(game)


def test_auto_play_stops_at_the_end_of_its_span(hasty):
    game = in_a_fight(profession="barbarian", packs=[{"dungeon": {"boss_room": 4}}])
    while move := next_move(game, None, "fight"):
        game.choose(move.id)
    assert (game.state.fight, game.state.phase) == (None, "dungeon")
    while move := next_move(game, None, "dungeon"):
        game.choose(move.id)
    assert (game.state.phase, game.state.tier, game.over) == ("camp", 1, False)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("pocket", {"profession": "wizard", "dice": "own"}),
        ("tiny", {"measure": "grid"}),
        ("frostgrave", {"mode": "rival"}),
    ],
)
def test_every_decision_of_rough_play_gets_a_legal_hint(name, options, hasty):
    game = undercroft.new(name, 5, **options)
    while not game.over and game.moves < 60:
        if game.moves % 3 == 0:
            open_ids = {each.id for each in game.choices}
            assert {each.id for each in advise(game, seconds=1e-9).suggestions} <= open_ids
        game.choose(game.suggest("random" if game.moves % 4 == 0 else "tactician"))
    assert game.moves > 20
