"""A roll's modifiers and odds, and changing it afterwards."""

import random
from fractions import Fraction

import pytest

import undercroft
from tests.quest.outfitting import (
    MISS,
    STRONG,
    WEAK,
    alone,
    carry,
    facing,
    forwards,
    hp,
    last_roll,
    party,
    waiting,
)
from tests.quest.tabletop import Play, add_foe
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.starting import begin
from undercroft.games.quest.kit.creation import new_hero
from undercroft.games.quest.rolling import ways
from undercroft.games.quest.state import Boost, Place, Route
from undercroft.games.quest.things import Talent

cases = pytest.mark.parametrize

ODDS = {  # Of 10+, 7-9 and 6-, as icepool 2.1.3 gives them.
    -3: "0/1 1/6 5/6",
    -2: "1/36 1/4 13/18",
    -1: "1/12 1/3 7/12",
    0: "1/6 5/12 5/12",
    1: "5/18 4/9 5/18",
    2: "5/12 5/12 1/6",
    3: "7/12 1/3 1/12",
    4: "13/18 1/4 1/36",
}


@cases("bonus", ODDS)
def test_the_odds_are_exact(bonus):
    found = [Fraction(ways(bonus)[band], 36) for band in ("10+", "7-9", "6-")]
    assert found == [Fraction(each) for each in ODDS[bonus].split()]


@cases("amount", [-2, -1, 1, 2])
def test_forward_and_ongoing_count_with_either_sign(amount):
    play = Play(party(forwards=[Boost(amount, "luck")], ongoing=[Boost(amount, "a spell")]))
    assert [last_roll(play.do("parley", 4, 4)).total for _ in range(2)] == [8 + 2 * amount, 8 + amount]


def test_a_conditional_forward_survives_other_rolls():
    play = Play(
        party(forwards=[Boost(1, "a clue", condition="when acting on it"), Boost(2, "a pipe", "parley")])
    )
    assert (last_roll(play.do("defy:str", 4, 4)).total, forwards(play)) == (8, [1, 2])
    assert (last_roll(play.do("ready:forwards-1").do("parley", 4, 4)).total, forwards(play)) == (11, [])


def test_a_forward_never_adds_to_damage():
    assert hp(facing(party("mace", forwards=[Boost(1, "luck")])).do("hack:f1:mace", *MISS)) == (8, 4)


def test_fate_changes_a_result_afterwards():
    play = Play(party(ongoing=[Boost(-3, "a curse")])).do("parley", 1, 2).do("fate:roll")
    assert (last_roll(play).total, last_roll(play).faces) == (12, (1, 2))
    assert (play.hero.xp, play.hero.fate, play.waiting()) == (0, 6, ["parley", "fate"])
    assert "is struck out: Invoke Fate" in play.story("player-2")
    assert "fate:roll" not in play.ids()


def test_late_aid_changes_a_result_once():
    play = facing(party("mace")).do("hack:f1:mace", *MISS)
    play.do(f"aid:{last_roll(play).number}@player-2")
    assert (hp(play), play.hero.xp, play.waiting()) == ((8, 4), 0, [])
    assert f"aid:{last_roll(play).number}" not in play.ids("player-2")


def test_late_aid_within_a_band_keeps_what_came_of_the_roll():
    play = facing(party("bow", "arrows"), "near").do("volley:f1:bow", *WEAK)
    assert hp(play.do(f"aid:{last_roll(play).number}@player-2").pick("volley", "ammo")) == (10, 4)
    assert (hp(play.do("fate:roll")), play.hero.items["arrows"].ammo) == ((10, 4), 3)


def test_the_guide_changes_a_result_and_its_picks_go_with_it():
    play = facing(party("mace")).do("hack:f1:mace", *STRONG).pick("hack", "give-h2")
    play.guide("amend", roll=last_roll(play).number, total=3)
    assert (hp(play), forwards(play, "h2"), play.hero.xp, play.waiting()) == ((10, 6), [], 1, ["trouble"])


def test_undo_and_striking_out_take_xp_back():
    play = Play(alone()).do("parley", *MISS)
    assert (play.guide("strike", roll=last_roll(play).number).hero.xp, play.waiting()) == (0, [])
    play.game.undo()
    assert play.hero.xp == 1
    while play.game.can_undo:
        play.game.undo()
    assert (play.hero.xp, play.waiting()) == (0, [])


def test_bonuses_come_back_if_a_roll_is_struck_out_but_not_if_it_is_changed():
    play = (
        Play(party(forwards=[Boost(1, "luck")], preparation=1, prepared=True))
        .do("parley", 1, 1)
        .do("fate:roll")
    )
    assert (forwards(play), play.hero.preparation) == ([], 0)
    play.guide("strike", roll=last_roll(play).number)
    assert (forwards(play), play.hero.preparation) == ([1], 1)


@cases("saved", [False, True])
def test_later_changes_survive_a_result_taken_back(saved):
    play = facing(party("mace")).do("hack:f1:mace", *WEAK).guide("hurt", hero="h1", damage=3)
    play.do("range:f1:hand@player-2").do("hack:f1:unarmed@player-2", *WEAK)
    if saved:
        play.game = undercroft.loads(play.game.dumps())
    assert hp(play.do("fate:roll")) == (7, 5)
    assert (play.do("fate:wound").hero.hp, play.state.heroes["h2"].hp) == (10, 8)


def test_a_forward_is_taken_back_even_once_it_has_been_readied():
    play = (
        Play(alone())
        .do("discern-realities", *WEAK)
        .pick("ask", "past")
        .do("ready:forwards-1")
        .do("fate:roll")
    )
    assert (forwards(play), play.waiting(), waiting(play, "ask").picks) == ([1], ["ask", "fate"], 3)


def test_a_last_breath_falls_with_the_roll_that_brought_it():
    play = facing(alone("mace", hp=2)).do("hack:f1:mace", *WEAK)
    number = last_roll(play).number
    play.pick("dying", "roll", *MISS).pick("sealed", "now").guide("amend", roll=number, total=10)
    assert (play.hero.status, play.hero.hp, play.hero.xp, play.waiting()) == ("up", 2, 0, ["hack"])
    assert [each.move for each in play.state.results.values()] == ["hack-and-slash"]


def test_a_hero_brought_back_retires_if_her_seat_has_been_filled():
    play = facing(alone("mace", hp=2)).do("hack:f1:mace", *WEAK)
    number = last_roll(play).number
    state = play.pick("dying", "roll", *WEAK).pick("bargain", "refuse").game.position.snapshot.copy()
    new_hero(state, "thief", "Cy", "player-1")
    play = Play(state).guide("amend", roll=number, total=10)
    assert (play.hero.status, play.waiting(), play.game.rules.faults(play.state)) == ("retired", [], [])


def test_hp_given_back_raise_a_hero_whom_a_later_blow_felled():
    play = facing(alone("mace", hp=4)).do("hack:f1:mace", *WEAK).guide("attack:f1", hero="h1").do("fate:roll")
    assert (play.hero.status, play.hero.hp, play.waiting()) == ("up", 2, ["hack", "fate"])


def test_a_last_breath_that_is_struck_out_is_rolled_again():
    play = Play(alone()).guide("hurt", hero="h1", damage=10).pick("dying", "roll", *MISS)
    assert (
        play.guide("strike", roll=last_roll(play).number).do("last-breath", *STRONG).hero.status == "stable"
    )


def test_every_modifier_is_itemised_before_and_after():
    state = party(
        "maul", forwards=[Boost(2, "luck")], ongoing=[Boost(1, "a hymn")], debilities=["cha"], dazed=True
    )
    state.own_moves["charm"], ada = Talent(name="Charm", bonus={"parley": 1}), state.heroes["h1"]
    ada.talents, ada.preparation, ada.prepared = ["charm"], 1, True
    play = Play(carry(state, "valuable", weight=11)).do("aid:h1@player-2")
    shown = next(each.caption for each in play.game.choices if each.id == "parley@player-1")
    story = play.do("parley", 3, 3).story("player-2")
    for name in [
        "CHA",
        "Scarred",
        "Charm",
        "luck",
        "a hymn",
        "preparation",
        "aid from Bo",
        "clumsy Maul",
        "overloaded",
        "dazed",
    ]:
        assert name in shown.detail and name in story
    assert (shown.cost, shown.odds, last_roll(play).total) == ("+2", pytest.approx(5 / 6), 8)


def test_a_result_says_what_was_applied_and_what_is_left():
    play = facing(alone("mace", "leather-armor")).do("hack:f1:mace", *WEAK).do("parley", *MISS)
    story = play.story("player-1")
    for words in (
        "Ada takes 1 damage",
        "HP 10 -> 9",
        "4 of 6 HP left",
        "Ada marks XP",
        "Left to the Guide: Make a move",
    ):
        assert words in story


def filling(chance, field):
    if field.kind == "pick":
        return chance.choice(list(field.options))
    if field.kind == "number":
        return chance.choice([field.default or field.least, chance.randint(field.least, min(field.most, 12))])
    return chance.choice(["2d6", "Some words"])


def play_at_random(seed, moves):
    """A secret foe and place are in play, which the Guide never reveals."""
    chance, state = (
        random.Random(seed),
        party("spear", "bow", "arrows", "healing-potion", "bloodweed", hp=3, coins=99),
    )
    foe = add_foe(state, hidden=True, name="Lurker")
    state.land.places["vault"] = Place("Vault", 1, 1, hidden=True)
    state.land.routes["home/vault"] = Route(("home", "vault"), 2, False)
    add_foe(carry(state, "mace", "healing-potion", hero="h2"))
    game = begin(undercroft.new("quest", 1, mode="table").rules, state, {})
    never = ("finish", "reveal-all", f"reveal:{foe.id}", "reveal:vault", "put-party", "add-seat")
    for _ in range(moves):
        by_verb = {}
        for offer in game.choices:
            if not offer.id.startswith(never):
                by_verb.setdefault(offer.id.partition("@")[0].partition(":")[0], []).append(offer)
        keen = [
            verb for verb in ("pick", "fate", "amend", "strike", "hurt", "hack", "aid") if verb in by_verb
        ]
        offer = chance.choice(
            by_verb[chance.choice(keen if chance.random() < 0.5 and keen else list(by_verb))]
        )
        try:
            game.choose(offer.id, **{field.name: filling(chance, field) for field in offer.fields})
        except IllegalChoice:
            continue
        assert not game.rules.faults(game.state), offer.id
    told = [
        repr(
            [
                game.journal(seat),
                game.view(seat),
                [each.as_dict() for each in game.choices if each.seat == seat],
            ]
        )
        for seat in game.state.players
    ]
    assert not [secret for secret in ("Lurker", "Vault") for words in told if secret in words]
    assert undercroft.loads(game.dumps()).state == game.state
    return game


@cases("seed", range(2))
def test_random_play_breaks_nothing_and_tells_no_secret(seed):
    play_at_random(seed, 80)
