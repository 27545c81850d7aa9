"""The dungeon that the program runs, with every die scripted."""

import pytest

import undercroft
from undercroft import BadSetup, IllegalChoice
from undercroft.engine.starting import begin
from undercroft.games.tiny.rules import RULES

FAIL, PASS = (1, 2), (5, 2)


class Delving:
    """The party has set out, and the first door leads to whatever is asked for. Brunna is h1."""

    def __init__(self, holds="enemies", what="kobold", party="knight", change=None, **room):
        game = undercroft.new("tiny", 1, party=party)
        game.choose("set-out")
        state = game.position.snapshot.copy()
        for name, value in ({"holds": holds, "what": what, "prize": False, "dark": False} | room).items():
            setattr(state.rooms["r1"], name, value)
        if change:
            change(state)
        self.game = begin(RULES, state, {"dice": "own"})

    def do(self, choice, *dice):
        self.game.choose(choice)
        for face in dice:
            self.game.choose(f"face:{face}")
        return self

    @property
    def state(self):
        return self.game.state

    @property
    def hero(self):
        return self.state.heroes["h1"]

    @property
    def ids(self):
        return [each.id for each in self.game.choices]

    def odds(self, choice):
        return next(each.caption.odds for each in self.game.choices if each.id == choice)

    def play_on(self, until):
        self.game.prefer(dice="auto")
        while not until(self.state):
            self.game.choose(self.game.suggest())
        return self


def wounded(hp, hours=8):
    def change(state):
        state.heroes["h1"].hp, state.delve.hours = hp, hours

    return change


@pytest.mark.parametrize("seed", range(6))
def test_a_dungeon_has_fights_obstacles_traps_treasure_and_one_lair(seed):
    rooms = undercroft.new("tiny", seed).state.rooms.values()
    holds = sorted(room.holds for room in rooms)
    assert holds == [*["enemies"] * 3, "lair", "nothing", *["obstacle"] * 3, *["trap"] * 2]
    assert sum(room.prize for room in rooms) == 4
    assert len({room.name for room in rooms}) == 10


def test_the_view_shows_nothing_of_unseen_rooms():
    game = undercroft.new("tiny", 1)
    game.choose("set-out")
    shown = str(game.view()) + str([each.as_dict() for each in game.choices])
    assert len(game.view().map.rooms) == 1
    assert not [room.name for room in game.state.rooms.values() if not room.seen and room.name in shown]


def test_a_fork_redraws_what_is_unknown_and_keeps_what_was_scouted():
    delving = Delving(what="wolf").do("scout:r1", *PASS)
    forks = [delving.game.fork("player", seed).state.rooms for seed in range(6)]
    assert {rooms["r1"].what for rooms in forks} == {"wolf"}
    assert len({rooms["r2"].what for rooms in forks}) > 1


@pytest.mark.parametrize(
    ("party", "fault"),
    [("knight,knight,knight,knight,mage", "1 to 4 adventurers"), ("paladin", "adventurer")],
)
def test_an_impossible_party_is_refused(party, fault):
    with pytest.raises(BadSetup, match=fault):
        undercroft.new("tiny", party=party)


def test_two_of_a_kind_get_different_names():
    party = undercroft.new("tiny", party="knight,knight").state.party
    assert [hero.name for hero in party] == ["Brunna", "Brunna 2"]


def test_a_party_waits_for_its_last_adventurer_to_be_made():
    game = undercroft.new("tiny", 1, party="build,knight")
    for answer in ("goblin", "tough", "sneaky", "lucky", "light", "dagger"):
        assert "set-out" not in [each.id for each in game.choices]
        game.choose(f"make:{answer}")
    game.choose("make:finish", name="Pip")
    game.choose("set-out")
    assert [(hero.name, hero.hp) for hero in game.state.party] == [("Brunna", 10), ("Pip", 6)]


@pytest.mark.parametrize(("scouting", "dice"), [(PASS, 3), (FAIL, 1)])
def test_scouting_forewarns_or_misleads(scouting, dice):
    delving = Delving().do("scout:r1", *scouting)
    assert ("Kobold" in delving.game.choices[0].caption.detail) == (dice == 3)
    assert "scout:r1" not in delving.ids
    delving.do("door:r1").do("fight", *[5] * dice)
    assert delving.hero.initiative == "first" and delving.game.view().topic == "table"


def test_sneaking_past_gives_no_loot_and_a_failure_is_disadvantage_on_initiative():
    slipped = Delving(prize=True).do("door:r1").do("way:sneaking", *PASS)
    assert (slipped.state.foes, slipped.hero.gold, "door:r2" in slipped.ids) == ([], 10, True)
    caught = Delving().do("door:r1").do("way:sneaking", *FAIL, 6)
    assert caught.state.fight.round == 1 and caught.hero.initiative == "first"


@pytest.mark.parametrize(
    ("what", "party", "ways"),
    [
        ("skeleton", "knight", {"sneaking"}),
        ("kobold", "knight", {"sneaking", "persuading", "appeal"}),
        ("wolf", "knight", {"sneaking"}),
        ("wolf", "warden", {"sneaking", "animals"}),
    ],
)
def test_who_can_be_talked_to(what, party, ways):
    ids = Delving(what=what, party=party).do("door:r1").ids
    assert {each.removeprefix("way:") for each in ids if each.startswith("way:")} == ways


def test_the_final_foe_cannot_be_slipped_past():
    ids = Delving("lair", "goblin-king").do("door:r1").ids
    assert "fight" in ids and not [each for each in ids if each.startswith("way:")]


def test_the_best_adventurer_is_put_forward_and_a_trade_helps():
    delving = Delving("obstacle", "gate", "archer,rogue").do("door:r1")
    assert delving.odds("way:locks") == pytest.approx(19 / 27)  # The rogue is a locksmith's child.
    assert "way:magic" not in delving.ids


def test_a_failed_obstacle_costs_an_hour_or_risks_harm_but_never_strands():
    slow = Delving("obstacle", "riddle").do("door:r1").do("way:knowledge", *FAIL)
    assert (slow.state.delve.hours, "door:r2" in slow.ids) == (7, True)
    hurt = Delving("obstacle", "boulder").do("door:r1").do("way:chase", *FAIL, *FAIL)
    assert (hurt.hero.hp, hurt.state.delve.hours, "door:r2" in hurt.ids) == (8, 8, True)


def test_a_chest_gives_a_magic_item_only_if_it_is_opened():
    opened = Delving("obstacle", "chest", prize=True).do("door:r1").do("way:locks", *PASS, 4)
    assert opened.hero.gold == 14 and any(held.item.magic for held in opened.hero.items.values())
    shut = Delving("obstacle", "chest", prize=True).do("door:r1").do("way:locks", *FAIL)
    assert shut.hero.gold == 10 and not any(held.item.magic for held in shut.hero.items.values())


@pytest.mark.parametrize(("save", "hp"), [(PASS, 10), (FAIL, 8)])
def test_an_unseen_trap_calls_for_a_save(save, hp):
    assert Delving("trap", "pit").do("door:r1", *FAIL, *save).hero.hp == hp


def test_a_spotted_trap_can_be_stepped_round_or_disarmed_or_set_off():
    def spotted():
        return Delving("trap", "pit").do("door:r1", *PASS)

    assert spotted().do("pass-by").hero.hp == 10
    assert spotted().do("way:traps", *PASS, 3).hero.gold == 13
    assert spotted().do("way:traps", *FAIL, *FAIL).hero.hp == 8


def test_a_flame_jet_heals_a_salimar():
    delving = Delving("trap", "flame", "mage", wounded(2)).do("door:r1", *FAIL, *FAIL)
    assert delving.hero.hp == 3


def test_a_dark_room_offers_a_torch():
    delving = Delving("obstacle", "gate", "healer", dark=True).do("door:r1")
    assert delving.odds("way:locks") == pytest.approx(1 / 3)
    assert delving.do("torch").odds("way:locks") == pytest.approx(5 / 9)


def test_rest_and_sleep_spend_hours():
    rested = Delving(change=wounded(2)).do("rest")
    assert (rested.hero.hp, rested.state.delve.hours) == (3, 7)
    rested.do("sleep", 3)
    assert (rested.hero.hp, rested.state.delve.hours) == (10, 1)
    with pytest.raises(IllegalChoice, match="5 hours to spare"):
        Delving(change=wounded(2, hours=5)).do("sleep")


def test_prowlers_break_sleep_halfway_and_waking_has_disadvantage():
    delving = Delving(change=wounded(2)).do("sleep", 2, 5, *PASS)
    assert (delving.hero.hp, delving.state.delve.hours, delving.state.fight.round) == (5, 5, 1)


def flee(hours):
    delving = (
        Delving(what="zombie", party="knight", change=wounded(10, hours)).do("door:r1").do("fight", *PASS)
    )
    while "leave:h1" not in delving.ids:
        delving.do("withdraw:h1")
    return delving.do("leave:h1")


def test_fleeing_costs_an_hour_and_leaves_the_room_to_be_fought_again():
    delving = flee(hours=1)
    assert (delving.state.delve.at, delving.state.delve.hours) == ("r0", 0)
    assert "door:r2" not in delving.ids and delving.do("door:r1").state.foes


def test_fleeing_with_no_hours_loses():
    assert flee(hours=0).game.outcome == "lost"


def test_a_lone_adventurer_who_fails_both_saves_loses():
    delving = Delving("trap", "pit", change=wounded(1)).do("door:r1", *FAIL, *FAIL, *FAIL, 4)
    assert delving.game.outcome == "lost" and "Brunna did not come home." in delving.game.view().epilogue


def test_nobody_goes_on_while_a_friend_is_dying():
    def weaken(state):
        for hero in state.party:
            hero.hp = 1

    delving = Delving("trap", "pit", "knight,archer", weaken).do("door:r1", 1, 1, 1, *FAIL)
    dying, friend = sorted(delving.state.party, key=lambda hero: hero.hp)
    assert not [each for each in delving.ids if each.startswith("door:")]
    delving.do(f"rouse:{friend.id}:{dying.id}", *PASS)
    assert "door:r2" in delving.ids


def test_winning_offers_another_delve_with_advancement():
    def strengthen(state):
        state.heroes["h1"].extra_hp, state.heroes["h1"].hp, state.heroes["h1"].sessions = 80, 90, 2

    delving = Delving("lair", "goblin-king", change=strengthen).play_on(
        lambda state: state.delve.stage == "won"
    )
    home = delving.game.copy()
    home.choose("finish")
    assert home.outcome == "won"
    site = delving.state.delve.site
    delving.do("again")
    assert (delving.hero.hp, delving.state.delve.hours, delving.state.delve.number) == (90, 8, 2)
    assert delving.state.delve.site != site and "learn:h1" in delving.ids


def test_friends_delve_with_no_game_master_and_need_not_wait_for_each_other():
    game = undercroft.new("tiny", 3, mode="together", players=2)
    assert game.seats == ["player-1", "player-2"]
    game.choose("hero:knight@player-1")
    game.choose("hero:archer@player-2")
    absent = game.state.hero_at("player-2").id

    def only_one_player(state, question, choices):
        own = [each for each in choices if each.seat == "player-1"]
        hurry = [each for each in own if each.name == f"hurry:{absent}"]
        return hurry[0] if hurry else RULES.make_bot("tactician", 0)(state, question, own)

    assert undercroft.autoplay(game, only_one_player, limit=1500).outcome in ("won", "lost")


@pytest.mark.parametrize("measure", ["ranges", "grid"])
def test_the_bot_finishes_its_delves_and_wins_some(measure):
    outcomes = [
        undercroft.autoplay(undercroft.new("tiny", seed, measure=measure)).outcome for seed in range(5)
    ]
    assert "won" in outcomes and None not in outcomes
