from collections import Counter

import pytest
from msgspec import structs

import undercroft
from tests.lab.positions import DEADLY
from undercroft.games.pocket.study import PocketStudy
from undercroft.lab import simulate
from undercroft.lab.simulator.job import plan
from undercroft.lab.simulator.playing import game_seed
from undercroft.lab.simulator.running import Run, local_crew

SHORT = {"dungeon": {"boss_room": 4}}
RANGER = {"profession": "ranger", "monsters": "beast"}


def quickly(games=6, game="pocket", **given):
    return simulate(game, games, **{"seed": 1, "jobs": 1, "packs": [SHORT] * (game == "pocket")} | given)


def timeless(results):
    return structs.replace(results, seconds=0)


def test_it_counts_what_happens_when_a_person_makes_the_same_choices():
    results = quickly(8, options=RANGER)
    wins, decisions, shots, killers = 0, 0, 0, []
    for number in range(8):
        game = undercroft.new("pocket", game_seed(1, number), [SHORT], last_tier=1, **RANGER)
        while not game.over:
            decisions += len(game.choices) > 1
            shots += (choice := game.suggest()).startswith("triple-shot")
            game.choose(choice)
        wins += game.outcome == "won"
        killers += [game.state.killed_by] * (game.outcome == "lost")
    assert 0 < wins < 8 and shots
    assert (results.games, results.wins, results.decisions) == (8, wins, decisions)
    assert sorted(each.cause for each in results.deaths for _ in range(each.count)) == sorted(killers)
    assert next(use.times for use in results.uses if use.name == "Triple Shot") == shots


def test_a_monster_that_always_kills_does_so_in_the_first_room():
    results = quickly(packs=[DEADLY])
    assert (results.wins, results.endings, results.survival) == (0, {"died": 6}, [1, 0])
    assert [(each.stage, each.cause, each.count) for each in results.deaths] == [(1, "Doom", 6)]


def test_a_game_that_is_cut_off_is_no_win_and_no_death():
    results = quickly(limit=2)
    assert (results.games, results.cut_off, results.wins, results.deaths) == (6, 6, 0, [])
    assert results.endings == {"cut off": 6}


def test_any_number_of_workers_gives_the_same_results():
    given = {"sweeps": {"profession": ["thief", "ranger"], "bot": ["random", "tactician"]}}
    alone = quickly(7, **given)
    assert timeless(quickly(7, jobs=3, **given)) == timeless(alone)
    assert timeless(quickly(7, seed=2, **given)).decisions != alone.decisions


def test_variants_play_the_same_seeds():
    # The hero's name changes nothing, and the pack loses every game.
    same = quickly(10, options=RANGER, sweeps={"name": ["Ann", "Bea"]}).variants
    assert 0 < same[0].wins < 10 and same[0].against_first is None
    assert structs.astuple(same[1].against_first)[:4] == (10, 0, 0, 0)
    stock, doomed = quickly(
        10, options={"profession": "barbarian"}, sweeps={"pack": {"none": None, "doom": DEADLY}}
    ).variants
    assert structs.astuple(doomed.against_first)[:4] == (10, 0, stock.wins, -stock.wins / 10)
    assert (stock.label, doomed.label, doomed.against_first.is_clear) == ("No pack", "doom", True)


def test_a_later_tier_is_played_by_heroes_who_came_through_the_one_before(monkeypatch):
    first_seen, use = {}, PocketStudy.use

    def spy(study, state, choice):
        first_seen.setdefault(state.dice.seed, (state.tier, state.slain > 0, state.hero.rating))
        return use(study, state, choice)

    monkeypatch.setattr(PocketStudy, "use", spy)
    first = quickly(8, options=RANGER)
    first_seen.clear()
    second = quickly(8, options=RANGER | {"tier": 2})
    assert {(tier, has_slain) for tier, has_slain, _ in first_seen.values()} == {(2, True)}
    # Those who won the first tier go on with the same seed, and each of the rest is replaced at least once.
    assert sum(game_seed(1, number) in first_seen for number in range(8)) == first.wins
    assert second.games == 8 and second.replaced >= 8 - first.wins > 0
    assert all(each.stage <= 4 for each in second.deaths)


def test_a_tier_that_nobody_reaches_is_an_error():
    with pytest.raises(undercroft.BadSetup, match="none lived"):
        quickly(1, packs=[DEADLY], options={"tier": 2})


def test_a_tier_that_nobody_reaches_is_left_out_of_a_sweep():
    results = quickly(2, options={"tier": 2}, sweeps={"pack": {"doom": DEADLY, "none": None}})
    assert ([each.label for each in results.variants], results.games, results.stopped) == (["No pack"], 2, "")
    assert [(each.swept, "none lived" in each.reason) for each in results.skipped] == [
        ({"pack": "doom"}, True)
    ]


def test_a_hero_dies_in_the_room_that_the_game_names():
    deaths = Counter()
    for number in range(40):
        game = undercroft.new("pocket", game_seed(1, number), profession="thief", last_tier=1)
        state = undercroft.autoplay(game, "random").state
        deaths[int(game.rules.summary(state).rpartition("room ")[2]), state.killed_by] += 1
    results = quickly(40, bot="random", options={"profession": "thief"}, packs=[])
    assert {(each.stage, each.cause): each.count for each in results.deaths} == deaths


def test_a_companions_death_is_not_the_heros():
    results = quickly(12, "quest", seed=30)
    assert sum(each.count for each in results.deaths) == results.endings.get("died", 0)


def test_a_whole_sweep_leaves_out_what_the_rules_forbid():
    # Nine points on three attributes, five at most on each: 25 ways. A Dwarf needs one in Agility.
    job = plan("pocket", 1, options={"race": "dwarf"}, sweeps={"build": None})
    assert (len(job.variants), len(job.skipped)) == (23, 2)
    assert {each.swept["build"] for each in job.skipped} == {"s5a0w4", "s4a0w5"}
    assert len(plan("pocket", 1, sweeps={"profession": None, "monsters": None, "tier": None}).variants) == 70


@pytest.mark.parametrize("build", ["s5a3w1", "5/3/1", "S5 A3 W1", "5-3-1"])
def test_a_build_is_the_three_attributes(build):
    setup = PocketStudy(None, {"build": build}).setup()
    assert setup == {"strength": "5", "agility": "3", "willpower": "1", "last_tier": "1"}


def test_a_rule_switch_and_a_list_can_be_swept():
    assert [each.options for each in plan("pocket", 1, sweeps={"ties-pursue": None}).variants] == [
        {"ties_pursue": "no"},
        {"ties_pursue": "yes"},
    ]
    parties = quickly(1, "tiny", sweeps={"party": ["knight+mage", "rogue"]}).variants
    assert [each.heroes for each in parties] == [2, 1]


@pytest.mark.parametrize("game", undercroft.game_names())
@pytest.mark.parametrize("bot", ["random", "tactician"])
def test_every_game_can_be_simulated(game, bot):
    results = quickly(2, game, bot=bot)
    assert (results.games, results.cut_off, sum(results.endings.values())) == (2, 0, 2)
    assert results.wins == results.endings.get("won", 0)
    assert results.decisions > 0 and results.heroes >= 2
    dead = sum(each.count for each in results.deaths)
    assert dead <= results.heroes and 0 <= results.survival[-1] <= results.survival[0] <= 1
    assert all(each.cause for each in results.deaths)


def test_a_game_that_tells_the_simulator_nothing_can_be_simulated(bluff):
    results = quickly(20, "bluff", sweeps={"rival": None})
    assert (results.games, set(results.endings)) == (40, {"won", "lost"})


def test_the_programs_own_seat_keeps_its_bot():
    assert quickly(1, "frostgrave", bot="random", options={"mode": "rival"}).endings == {"lost": 1}


def test_tiny_says_what_killed_each_adventurer():
    results = quickly(4, "tiny", options={"party": "mage"}, bot="random")
    pack = undercroft.new("tiny", 1).state.content
    assert {each.cause for each in results.deaths} & {kind.name for kind in pack.enemies.values()}


def test_the_advisor_plays_the_same_game_twice(hasty):
    results = quickly(2, bot="advisor", options=RANGER)
    assert results.cut_off == 0 and results.uses
    assert timeless(quickly(2, bot="advisor", options=RANGER)) == timeless(results)
    assert results.decisions != quickly(2, options=RANGER).decisions


def test_an_interrupt_keeps_whole_pairs_of_the_games_so_far():
    def press_ctrl_c(played):
        if played >= 4:
            raise KeyboardInterrupt

    sweeps = {"profession": ["thief", "monk"]}
    results = quickly(1000, sweeps=sweeps, progress=press_ctrl_c)
    assert (results.planned, results.stopped) == (2000, "It was stopped early.")
    thief, monk = results.variants
    assert 4 <= results.games < 100 and monk.against_first.pairs == min(thief.games, monk.games) > 0
    assert thief.decisions == quickly(thief.games, options={"profession": "thief"}).decisions


def test_a_lost_worker_keeps_the_games_so_far():
    run = Run(plan("pocket", 100_000, 1, "random"))
    with local_crew(2, 2) as crew:
        results = run.finish(crew, lambda played: next(iter(crew.executor._processes.values())).kill())
    assert 0 < results.games < 100_000
    assert "A worker was lost" in results.stopped
