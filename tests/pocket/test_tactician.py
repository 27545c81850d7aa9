"""The tactician: evident moves in small positions, and whole seeded games."""

import pytest

import undercroft
from tests.pocket.scenario import scenario
from undercroft.games.pocket.powers import Use
from undercroft.games.pocket.reactions import Cancel
from undercroft.games.pocket.tactician import tactician

SIGNATURES = {
    "warrior": {"bash", "battle-cry", "knockdown", "precision-strike"},
    "thief": {"pick-lock", "disarm-trap", "blinding-dust", "tumble"},
    "wizard": {"magic-missile", "shocking-grasp", "empower-spell", "ethereal-mist"},
    "ranger": {"aimed-shot", "quick-strike", "triple-shot", "cripple"},
    "cleric": {"smite", "heal", "divination"},
    "barbarian": {"bash", "fury", "back-swing"},
    "monk": {"mountain-stance", "fist-and-foot"},
}
PACKAGES = ("humanoids", "undead", "cult", "beast", "depths")
TWO_ROOMS = {"doors": {"1,1 east": "open", "1,1 south": "closed"}, "monsters": {"h": "hobgoblin"}}


def test_it_finishes_off_the_wounded_monster():
    def wound(state):
        state.fight.monsters[1].hp = 1

    assert scenario("g H g", ap=0, tweak=wound).game.suggest() == "attack:b"


def test_it_lets_a_monster_come_to_it():
    assert scenario("H . . g", ap=0).game.suggest() == "wait"


def test_it_closes_in_on_an_archer():
    fight = scenario("H . . a", ap=0, attributes=(6, 4, 0), monsters={"a": "skeletal-archer"})
    assert fight.game.suggest() == "move:3,1"


def test_it_meets_a_crowd_in_a_dead_end():
    fight = scenario(
        """
        # # . . g
        . . H . g
        # # . . g
        """,
        ap=0,
        attributes=(5, 4, 0),
    )
    assert fight.game.suggest() == "move:1,2"


def test_it_drinks_when_the_next_hit_would_kill():
    assert scenario("H g", hp=3, carrying=["healing-potion"]).game.suggest() == "healing-potion"


def test_a_ranger_shoots_and_steps_out_of_reach():
    fight = scenario(
        ". . H h", profession="ranger", attributes=(0, 6, 1), wearing=["bow"], monsters={"h": "hobgoblin"}
    )
    fight.choose("attack:a", dice=[1])
    assert fight.game.suggest() == "quick-strike"
    assert fight.choose("quick-strike").game.suggest().startswith("move:")


def test_it_wards_off_a_killing_blow():
    fight = scenario("H g", profession="cleric", wearing=["mace"], hp=2).choose("wait", dice=[1])
    assert fight.game.suggest() == "ward-of-protection:a"


@pytest.mark.parametrize(("hp", "expected"), [(3, "fudge:3"), (8, "keep")])
def test_it_spends_fudge_only_to_survive(hp, expected):
    assert scenario("H g", hp=hp, fudge=2).choose("wait", dice=[2]).game.suggest() == expected


def test_it_flees_a_lost_fight_and_does_not_go_straight_back():
    fight = scenario(".2 H h h h", hp=3, ap=0, **TWO_ROOMS)
    assert fight.game.suggest() == "move:1,1"
    assert fight.choose("move:1,1").game.suggest() == "open:door-2"


def test_it_trades_a_two_handed_weapon_for_a_better_pair_and_then_leaves_its_gear_alone():
    carried = [("sword", {"damage": 1}), "tower-shield"]
    room = scenario("H .", wearing=["battle-axe"], carrying=carried, doors={"2,1 east": "closed"})
    for expected in ("equip:sword", "equip:tower-shield"):
        assert room.game.suggest().startswith(expected)
        room.choose(room.game.suggest())
    assert room.game.suggest() == "open:door-1"


@pytest.mark.parametrize("profession", SIGNATURES)
def test_each_profession_wins_with_its_own_abilities(profession):
    bot, used = tactician(0), set()

    def watched(state, question, choices):
        choice = bot(state, question, choices)
        if isinstance(choice, Use | Cancel):
            used.add(choice.key)
        return choice

    games = [
        undercroft.new("pocket", seed=seed, profession=profession, monsters=PACKAGES[seed % 5], last_tier=1)
        for seed in range(10)
    ]
    outcomes = [undercroft.autoplay(game, watched).outcome for game in games]
    assert outcomes.count("won") >= 4
    assert SIGNATURES[profession] <= used


@pytest.mark.parametrize(("last_tier", "reached"), [(0, 2), (3, 3)])
def test_it_retires_after_the_campaign_unless_asked_for_more(last_tier, reached):
    games = [undercroft.new("pocket", seed=seed, last_tier=last_tier) for seed in range(3)]
    playouts = [undercroft.autoplay(game) for game in games]
    assert {playout.state.tier for playout in playouts if playout.outcome == "won"} == {reached}


@pytest.mark.parametrize(
    "options",
    [
        {"guided": True},
        {"layout": "hand"},
        {"fudge": "every", "round_end": "ask", "bonus": "all"},
        {"profession": "wizard", "spells": ["blink", "haste"]},
        {"profession": "cleric", "race": "human", "strength": 0, "agility": 5, "willpower": 4},
    ],
    ids=str,
)
def test_it_plays_any_set_up_to_an_end(options):
    for seed in range(3):
        assert undercroft.autoplay(undercroft.new("pocket", seed=seed, last_tier=1, **options)).outcome


def test_it_keeps_no_memory_and_changes_nothing():
    game = undercroft.new("pocket", seed=2, profession="wizard", dice="own")
    veteran = tactician(1)
    for _ in range(150):
        saved, suggestion = game.dumps(), game.suggest(veteran)
        assert game.dumps() == saved
        assert undercroft.loads(saved).suggest() == suggestion
        game.choose(suggestion)
    assert game.state.explored > 1
