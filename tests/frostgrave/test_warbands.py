"""Making a warband: from the set-up options, in the builder, and between games."""

import json

import msgspec
import pytest
from msgspec import structs

from undercroft.engine.bots import random_bot
from undercroft.engine.choices import Offer
from undercroft.engine.dice import Dice
from undercroft.engine.errors import BadSetup
from undercroft.engine.packs import merged, stock_pack
from undercroft.engine.table import Table
from undercroft.games.frostgrave.board import Board
from undercroft.games.frostgrave.campaign import (
    campaign_choice,
    campaign_faults,
    campaign_scene,
    campaign_topics,
    first_sides,
    muster_step,
    warband_faults,
)
from undercroft.games.frostgrave.campaign.legality import new_warband_problem
from undercroft.games.frostgrave.campaign.muster import Muster, camp_of, open_orders
from undercroft.games.frostgrave.campaign.roster import casting_number
from undercroft.games.frostgrave.content import Content, Stats
from undercroft.games.frostgrave.state import Frostgrave, Setup, Turn
from undercroft.games.frostgrave.warband import Member, member_stats

STOCK = stock_pack("undercroft.games.frostgrave")
CONTENT = msgspec.convert(STOCK, Content)
WITCH_SPELLS = ("curse", "fog", "poison-dart", "grenade", "bone-dart", "leap", "heal", "wall")


class ScriptedTable(Table):
    listening = True

    def __init__(self, state, bot, dice=()):
        super().__init__(state, {}, bot)
        self.dice, self.events = list(dice), []

    def roll(self, sides, what, stream):
        assert self.dice, f"the script has no die for: {what}"
        assert self.dice[0] <= sides, what
        return self.dice.pop(0)

    def tell(self, event):
        self.events.append(event)


def new_state(seed=1, **options):
    setup, dice = Setup(**options), Dice(seed)
    sides = first_sides(setup, CONTENT, dice)
    state = Frostgrave(dice=dice, setup=setup, phase="muster", board=Board(36), sides=sides, now=Turn())
    state.bind(CONTENT)
    return state


def builder(**options):
    return new_state(warband="build", **options)


def veteran(**changes):
    """Before its second game: a wizard, an apprentice, a thug and a hound."""
    state = builder(soldiers=("thug", "war-hound"))
    state.game = 2
    state.sides[0].warband = structs.replace(band(state), **changes)
    return state


def band(state, side=0):
    return state.sides[side].warband


def kinds(state):
    return [member.kind for member in band(state).members]


def choose(state, *ids, **fields):
    events = []
    for wanted in ids:

        def bot(state, question, choices, wanted=wanted):
            return structs.replace({choice.id: choice for choice in choices}[wanted], **fields)

        table = ScriptedTable(state, bot)
        muster_step(table, state)
        events += table.events
        assert warband_faults(state) == []
    return events


def reasons(state):
    return {blocked.id: blocked.reason for blocked in Muster(0).blocked(state)}


def open_ids(state):
    return [order.id for order in open_orders(camp_of(state, 0))]


def test_the_stock_pack_has_a_full_legal_warband_of_each_school():
    assert campaign_faults(CONTENT) == []
    for school in CONTENT.schools:
        state = new_state(warband=school)
        assert (band(state).school, len(kinds(state)), len(band(state).spells)) == (school, 10, 8)
        assert 0 <= band(state).gold <= 20
        assert "thief" in kinds(state)
        assert any(CONTENT.spells[spell].shot for spell in band(state).spells)


def test_the_default_warband_is_ready_at_once():
    (side,) = new_state().sides
    assert side.mustered
    assert side.warband.gold == 500 - (200 + 80 + 2 * 50 + 5 * 20)


def test_the_dice_pick_a_different_rival_whose_figures_have_other_names():
    states = [new_state(seed, mode="rival") for seed in range(60)]
    assert {band(state, 1).school for state in states} == set(CONTENT.schools) - {"elementalist"}
    assert all(len({m.name for side in state.sides for m in side.warband.members}) == 20 for state in states)


@pytest.mark.parametrize(("mode", "mustered"), [("rival", [False, True]), ("versus", [False, False])])
def test_only_people_build(mode, mustered):
    assert [side.mustered for side in builder(mode=mode, rival="build").sides] == mustered


@pytest.mark.parametrize("given", ["nettle-coven", "The Nettle Coven", "Witch"])
def test_a_ready_made_warband_goes_by_its_key_name_or_school(given):
    assert band(new_state(mode="versus", rival=given), 1).name == "The Nettle Coven"


def test_options_replace_the_parts_of_a_ready_made_warband():
    state = new_state(
        name="Crows", school="Witch", spells=WITCH_SPELLS, soldiers=("Knight",) * 5, apprentice=False
    )
    assert (band(state).name, tuple(band(state).spells), band(state).gold) == ("Crows", WITCH_SPELLS, 0)
    assert kinds(state) == ["wizard", *["knight"] * 5]


def witch_with(old, new):
    return {"school": "witch", "spells": tuple(new if spell == old else spell for spell in WITCH_SPELLS)}


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"soldiers": ("knight",) * 3 + ("war-hound",)}, "it costs 510 gc, and there are only 500"),
        ({"soldiers": ("thug",) * 9}, "at most 8 soldiers, not 9"),
        ({"school": "witch", "spells": WITCH_SPELLS[:7]}, "knows 8 spells, not 7"),
        (witch_with("fog", "push"), "knows 3 Witch spells, not 2"),
        (witch_with("leap", "strength"), "Enchanter, Necromancer and Summoner, not 2 Enchanter spells"),
        (witch_with("wall", "shield"), "different schools, not both Thaumaturge"),
        (witch_with("wall", "will-power"), "cannot know Will Power, which is of the opposed school"),
        (witch_with("wall", "heal"), "Heal is listed twice"),
        (witch_with("wall", "wal"), "no spell 'wal'. Did you mean 'wall'?"),
        ({"school": "wich"}, "no school 'wich'. Did you mean 'witch'?"),
        ({"soldiers": ("wizard",)}, "no soldier 'wizard'"),
        ({"warband": "ember"}, "no warband 'ember'"),
        ({"mode": "rival", "rival": "nobody"}, "no warband 'nobody'"),
        ({"name": "x" * 31}, "at most 30 characters"),
        ({"name": "a\x1b[2J"}, "plain text"),
    ],
)
def test_an_illegal_warband_is_refused_with_its_reason(options, reason):
    with pytest.raises(BadSetup) as refusal:
        new_state(**options)
    assert reason in str(refusal.value)


def test_a_spell_is_2_harder_if_aligned_4_if_neutral_and_6_if_opposed():
    witch = band(new_state(school="witch"))
    spells = ("curse", "grenade", "wall", "will-power")  # Each is 10 in its own school.
    assert [casting_number(CONTENT, witch, spell) for spell in spells] == [10, 12, 14, 16]


def test_hiring_stops_at_eight_soldiers_and_at_the_last_coin():
    state = builder()
    assert "8 soldiers is the most" in reasons(state)["hire:war-hound"]
    choose(state, "dismiss:thug-2")
    assert reasons(state)["hire:archer"] == "it costs 50 gc, and you have 40"
    choose(state, "dismiss:apprentice", "hire:knight")
    assert band(state).gold == 140
    choose(state, "dismiss:knight", "hire:apprentice")
    assert (band(state).gold, kinds(state)[:2]) == (40, ["wizard", "apprentice"])
    assert "dismiss:wizard" not in open_ids(state)


def test_a_caster_has_one_weapon_free_and_pays_5_for_each_other():
    state = builder()
    choose(state, "arm:wizard:hand-weapon", "arm:wizard:bow")
    assert (band(state).members[0].items, band(state).gold) == (("hand-weapon", "bow"), 15)
    assert "no weapon" in reasons(state)["drop:wizard:hand-weapon"]
    choose(state, "drop:wizard:bow", "arm:apprentice:dagger", "arm:apprentice:bow", "arm:apprentice:crossbow")
    assert reasons(state)["arm:apprentice:two-hander"] == "Cinder can carry only 4 items"
    choose(state, "dismiss:apprentice")
    assert band(state).gold == 220


def test_a_spell_is_swapped_only_for_one_that_keeps_the_list_legal():
    state = builder(school="witch", spells=WITCH_SPELLS)
    choose(state, "swap:grenade:strength", "swap:wall:fools-gold")
    assert {"strength", "fools-gold"} <= band(state).spells.keys()
    assert "different schools" in reasons(state)["swap:heal:teleport"]
    assert reasons(state)["learn:will-power"] == "Soothsayer is the opposed school"
    assert "swap:strength:wall" not in open_ids(state)


def test_changing_school_keeps_the_soldiers_and_a_chosen_name():
    state = builder()
    before = band(state).members
    choose(state, "name:warband", name="Crows")
    choose(state, "school:witch")
    assert (band(state).name, band(state).members, "curse" in band(state).spells) == ("Crows", before, True)


def test_a_name_left_empty_changes_nothing():
    state = builder()
    choose(state, "name:wizard", name="Maud")
    choose(state, "name:wizard")
    assert band(state).members[0].name == "Maud"


def test_random_building_is_always_legal_and_comes_to_marching():
    state, random = builder(mode="versus", rival="build"), random_bot(1)

    def bot(state, question, choices):
        ids = [choice.id for choice in choices] + [blocked.id for blocked in question.blocked(state)]
        assert ids[0] == "march" and len(set(ids)) == len(ids)
        assert all(Offer(state, question, choice).caption.slot for choice in choices)
        return random(state, question, choices)

    table = ScriptedTable(state, bot)
    while not all(side.mustered for side in state.sides):
        twin, saved = state.copy(), msgspec.json.encode(state)
        muster_step(table, state)
        assert msgspec.json.encode(twin) == saved
        assert [new_warband_problem(CONTENT, side.warband) for side in state.sides] == ["", ""]
        assert warband_faults(state) == []
        assert table.asked < 1000


def test_nobody_else_sees_a_sides_spells():
    state = builder(mode="versus", school="enchanter", rival="witch")
    events = choose(state, "swap:heal:fools-gold", "march")
    assert [event.audience() for event in events if "Fool" in event.text()] == [("south",)]
    seen = {seat: json.dumps(msgspec.to_builtins(campaign_scene(state, seat))) for seat in ("north", None)}
    assert not any("fool" in scene.lower() for scene in seen.values())
    assert "Fool's Gold" in str(campaign_scene(state, "south"))


def test_each_100_experience_buys_a_stat_a_casting_number_or_a_spell():
    state = veteran(experience=399, vault=("grimoire:curse", "grimoire:heal"))
    assert reasons(state)["learn:heal"] == "Ysolde knows it already"
    choose(state, "raise:fight", "practise:elemental-bolt", "learn:curse")
    warband = band(state)
    assert [member_stats(CONTENT, warband, member).fight for member in warband.members] == [3, 1, 2, 1]
    assert [casting_number(CONTENT, warband, key) for key in ("elemental-bolt", "curse")] == [11, 14]
    assert warband.vault == ("grimoire:heal",)
    assert reasons(state)["raise:will"] == "the next level is 1 experience away"


def test_stats_and_casting_numbers_have_limits():
    state = veteran(experience=100, gains=Stats(fight=3), spells={"wall": 5})
    assert reasons(state)["raise:fight"] == "+5 is the most"
    assert reasons(state)["practise:wall"] == "5+ is the lowest"


@pytest.mark.parametrize(("who", "room"), [("wizard", 4), ("apprentice", 3), ("thug", 1), ("war-hound", 0)])
def test_items_fit_in_a_figures_slots(who, room):
    state = veteran(vault=("potion",) * 6)  # Each caster's staff takes a slot.
    choose(state, *[f"give:potion:{who}"] * room)
    assert "can carry" in reasons(state)[f"give:potion:{who}"]
    assert len(band(state).vault) == 6 - room


def test_the_vault_takes_back_items_and_sells_them():
    state = veteran(gold=0, vault=("magic-sword", "scroll:heal"))
    assert reasons(state)["give:scroll:heal:thug"] == "only a caster can read it"
    choose(state, "give:scroll:heal:wizard", "store:wizard:scroll:heal", "sell:scroll:heal")
    choose(state, "give:magic-sword:thug", "dismiss:thug")
    assert (band(state).gold, band(state).vault) == (30, ("magic-sword",))


def test_a_warband_that_has_fought_cannot_start_again():
    assert not [key for key in open_ids(veteran()) if key.startswith(("ready:", "school:", "swap:"))]


def test_a_bot_spends_what_it_has_and_marches():
    state = veteran(experience=300, gold=300, vault=("grimoire:curse", "grimoire:heal", "magic-mail"))
    table = ScriptedTable(state, campaign_choice)
    while not state.sides[0].mustered:
        muster_step(table, state)
    warband = band(state)
    assert (warband.levels, warband.vault, len(warband.members)) == (3, (), 10)
    assert "curse" in warband.spells and "magic-mail" in warband.members[0].items


@pytest.mark.parametrize(
    ("changes", "fault"),
    [
        ({"school": "bard"}, "not in the packs"),
        ({"vault": ("scroll:wish",)}, "not in the packs"),
        ({"members": ()}, "not led by one wizard"),
        ({"members": (Member("wizard", "A", ("potion",) * 6),)}, "too many items"),
        ({"members": (Member("wizard", "A", hurt=14),)}, "no Health"),
        ({"gold": -1}, "in debt"),
        ({"levels": 1}, "never had"),
    ],
)
def test_a_damaged_warband_is_a_fault(changes, fault):
    assert fault in " ".join(warband_faults(veteran(**changes)))


@pytest.mark.parametrize(
    ("campaign", "fault"),
    [
        ({"gold": 490}, "'false-dawn' is illegal: it costs 500 gc"),
        ({"other_weapons": ["pike"]}, "no item 'pike'"),
        ({"house": {"default_warband": "none"}}, "no warband 'none'"),
        ({"warbands": {"open-eye": {"spells": ["wish"]}}}, "there is no spell 'wish'"),
        ({"survival": {"soldier": {"fine": 19}}}, "no result for 20"),
    ],
)
def test_a_homebrew_pack_is_checked(campaign, fault):
    content = msgspec.convert(merged(STOCK, {"campaign": campaign}), Content)
    assert fault in " ".join(campaign_faults(content))


def test_the_reference_gives_the_packs_numbers():
    texts = {topic.key: topic.text for topic in campaign_topics(CONTENT)}
    assert "1-4 dead; 5-8 misses a game; 9-20 recovers" in texts["survival"]
    assert "20 grimoire, 200 gc" in texts["loot"]
