import re

import undercroft
from tests.pocket.scenario import scenario
from tests.printing.paper import MARSH, NAME, blank, filled, played_until, stock
from undercroft.engine.packs import load_content
from undercroft.engine.registry import find_rules
from undercroft.games.pocket.stats import stats

CONTENT = load_content(find_rules("pocket"))


def test_the_room_tables_are_the_booklets():
    size, exits = (4, 4, 5, 6, 7, 8), (1, 1, 2, 2, 2, 3)
    monsters, chests = (0, 1, 1, 2, 2, 3, 3, 4), (0, 0, 1, 1, 1, 2, 2, "Special")
    locks = ["Unlocked"] * 3 + ["Locked"] * 2 + ["Trapped"]
    for face, row in enumerate(zip(size, exits, monsters, chests, locks, strict=False), 1):
        assert " ".join(map(str, (face, *row))) in stock("pocket", "adventure")
    assert "7 3 2 Scroll 8 4 Special Magic Item" in stock("pocket", "adventure")


def test_the_chosen_package_is_printed_with_what_it_summons():
    text = blank("pocket", "adventure", monsters="cult", tier="2").text
    assert "1-9 Cursed Fanatic 11 6 1 2 Att 1-2 D4" in text
    assert "20-29 Summoner 13 8 3 1 Att 1-2 D6" in text
    assert "30: boss Magus the Archdaemyn 16 18 1 4 fist Att 1-3 D4 x2 tail Att 1-3 D6" in text
    assert "Imp 10 5 1 3 Att 1-3 D3" in text


def test_a_summoner_with_a_table_has_its_faces():
    assert "d6: 1-2 Skeleton, 3-4 Zombie, 5-6 Ghoul" in blank("pocket", "adventure", monsters="Undead").text


def test_tiers_past_the_booklets_are_marked_as_ours():
    text = blank("pocket", "adventure", tier="3").text
    assert "Humanoids, tier 3*" in text
    assert "Orc 14* 11* 1 1 Att 1-2 D7*" in text


def test_the_sheets_hold_everything_in_the_pack_that_play_needs():
    wanted = {"profession": CONTENT.abilities, "treasure": CONTENT.items, "spells": CONTENT.spells}
    for sheet, entries in wanted.items():
        for each in entries.values():
            assert each.name in stock("pocket", sheet)
            assert each.fill(each.text) in stock("pocket", sheet)
    assert all(each.name in stock("pocket", "profession") for each in CONTENT.races.values())
    assert all(
        each.name in stock("pocket", "treasure")
        for each in (*CONTENT.aspects.values(), *CONTENT.special_rooms.values())
    )


def test_the_rules_say_nothing_of_the_screen():
    assert not re.search("Risk|preference|program|switch|for you\\b.*Effects", stock("pocket", "rules"))
    assert "each point moves it up or down by 1" in stock("pocket", "rules")


def test_values_that_the_text_lost_are_marked():
    for row in ("Sword R1 D2 H0", "Mace† R1 D2 H0", "Battle Axe‡ R1 D3 H0", "Mithril Armor 2A. 16"):
        assert row in stock("pocket", "treasure")
    assert "† inferred, ‡ from the first edition, * our own" in stock("pocket", "treasure")


def test_one_profession_has_only_its_own_abilities_and_a_warrior_no_spell_book():
    printed = blank("pocket", profession="warrior")
    assert [each.title for each in printed.reader.outline] == [
        "Adventure Sheet",
        "Profession Sheet",
        "Treasure Sheet",
        "Rules in Brief",
    ]
    assert "Whirlwind 4" in printed.pages[1]
    assert "Backstab" not in printed.pages[1]


def test_a_designers_own_package_fits_on_one_page():
    printed = blank("pocket", "adventure", paper="letter", packs=[MARSH], monsters="marsh")
    assert (len(printed), printed.faults()) == (1, [])
    assert MARSH["packages"]["marsh"]["name"] in printed.text
    assert "Её Величество the Drowned Queen of Reeds 14 21 2 1" in printed.text
    assert "Summoner 13 8" in printed.text
    assert "Imp 10 5" in printed.text  # Which only the Summoner calls.


def test_a_homebrew_table_is_printed_to_its_last_face():
    text = blank("pocket", "adventure", packs=[{"tables": {"size": [4] * 19 + [16]}}]).text
    assert "Size d20" in text
    assert "19 4 20 16" in text


def test_a_fight_can_go_on_from_the_sheet():
    fight = scenario("H g . g$L", profession="warrior")
    fight.choose("battle-cry")
    hero, text = fight.state.hero, filled(fight.game, "adventure").text
    assert "you are at A1; 1 action left" in text
    assert "Goblin: A at A2, 4/4 HP; B at A4, 4/4 HP" in text
    assert "already used: Battle Cry" in text
    assert "Battle Cry: monsters add 1 to their attack dice, until the fight ends" in text
    assert f"AP / max {hero.ap}/{stats(fight.state).max_ap}" in text
    assert "$L" in text


def test_a_late_game_with_a_full_pack_stays_on_one_page():
    game = undercroft.new("pocket", 5, profession="barbarian", monsters="beast", name=NAME)
    state = played_until(game, lambda state: state.tier == 2 and state.explored >= 29 and state.fight).state
    printed = filled(game, "adventure", paper="letter")
    assert len(state.hero.pack) > 40
    assert (len(printed), printed.faults()) == (1, [])
    text = printed.text
    assert all(CONTENT.items[item.kind].name in text for item in state.hero.pack)
    for fact in (
        NAME,
        f"Rooms: {state.explored}",
        f"Monsters slain: {state.kills}",
        f"Gold {state.hero.gold}",
    ):
        assert fact in text


def test_a_die_that_is_awaited_is_named():
    game = undercroft.new("pocket", 1, dice="own")
    assert f"First settle this: {game.view().prompt}" in filled(game, "adventure").text


def test_a_saved_game_prints_its_own_content():
    game = undercroft.loads(undercroft.new("pocket", 1, packs=[MARSH], monsters="marsh").dumps())
    assert "Drowned Queen" in filled(game, "adventure").text


def test_a_hero_yet_to_be_made_gets_a_blank_sheet():
    assert "Brokk" not in filled(undercroft.new("pocket", 1, guided=True), "adventure").text


def test_a_ready_made_hero_may_have_no_race():
    pack = {"professions": {"warrior": {"ready": {"race": ""}}}}
    assert "Willpower 4; Sword." in blank("pocket", "profession", packs=[pack], profession="warrior").text
