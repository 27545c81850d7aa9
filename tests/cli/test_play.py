"""Playing in the terminal: piped, and as the screens that a person sees."""

import pytest

import undercroft
from undercroft.cli.chart import Chart
from undercroft.cli.menu import captioned, menu_rows, numbered
from undercroft.cli.screen import screen
from undercroft.cli.terminal import Terminal
from undercroft.engine.views import MapDoor, MapRoom, MapView, Token
from undercroft.store import Store, StoreError

FIGHT = ("play", "pocket", "--seed", 3, "--set", "profession=warrior")


def keys_for(game, choice_id):
    """What a person types for a choice: its number, after its group's if it is folded."""
    for number, row in enumerate(menu_rows(game.choices), start=1):
        ids = [offer.id for offer in row.offers]
        if choice_id in ids:
            return [number, ids.index(choice_id) + 1] if row.group else [number]
    raise AssertionError(choice_id)


def test_a_hero_is_made_by_answering_questions(cli):
    # Own hero, Thief, Dwarf, the most Agility, the most Willpower, a dagger, a name, Cult.
    cli.text("play", "pocket", typed=[8, 2, 4, 1, 1, 1, "Old Tom", 3])
    with Store() as store:
        state = store.load("pocket-1").state
    hero = state.hero
    assert (hero.name, hero.race, hero.profession, state.package) == ("Old Tom", "dwarf", "thief", "cult")
    assert (hero.strength, hero.agility, hero.willpower, hero.weapon.kind) == (0, 4, 4, "dagger")


def test_a_hero_goes_from_creation_into_tier_two_by_numbers_alone_with_a_break(cli):
    def reaching_tier_two(seed):
        game, keys = undercroft.new("pocket", seed, guided=True), []
        while not game.over and game.state.tier == 1:
            choice_id = game.suggest() if game.moves else "ready:monk"
            keys.append(keys_for(game, choice_id))
            sticky = len(keys[-1]) == 2 and next(c for c in game.choices if c.id == choice_id).caption
            game.choose(choice_id)
            if sticky and sticky.repeats:
                keys[-1].append("b")
        return None if game.over else (seed, game, keys)

    seed, game, keys = next(filter(None, map(reaching_tier_two, range(20))))
    first = cli.text(
        "play", "pocket", "--seed", seed, typed=[*(key for move in keys[:90] for key in move), "q"]
    )
    second = cli.text("play", "pocket-1", typed=[key for move in keys[90:] for key in move])
    assert "To come back to it: undercroft play pocket-1" in first
    assert "conquered the tier 1 dungeon" in second and "You sell" in second
    with Store() as store:
        assert store.load("pocket-1").state == game.state


def test_wrong_input_is_explained_and_costs_no_move(cli):
    printed = cli.text(*FIGHT, typed=["99", "0", "xyzzy", "? zzz", "attack:z", "", "u"])
    for words in (
        "no choice 99",
        "no choice 0",
        "'xyzzy' is no choice",
        "Nothing in the rules",
        "more to undo",
    ):
        assert words in printed
    assert cli.json("show", "pocket-1")["moves"] == 0


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("?", "Jonathan Gilmour"),
        ("? whirlwind", "Whirlwind. 4 AP."),
        ("? 1", "Attacking. Roll a d6"),
        ("c", "Healing Potion x2"),
        ("c", "you are unhurt"),
        ("m", "a door, with its number"),
        ("l", "Max HP, die 1"),
    ],
)
def test_each_key_shows_its_page(cli, typed, shown):
    assert shown in cli.text(*FIGHT, typed=[typed])


def test_undoing_a_roll_asks_first(cli):
    cli.text(*FIGHT, typed=[1, "u", "n"])
    assert cli.json("show", "pocket-1")["moves"] == 1
    assert "rewound" in cli.text("play", "pocket-1", typed=["u", "y"])
    assert cli.json("show", "pocket-1")["moves"] == 0


def test_own_dice_are_switched_on_in_the_options_and_typed_as_numbers(cli):
    printed = cli.text(*FIGHT, typed=["o", 2, 1, 6])
    assert "Roll a d6. Sword at" in printed and "d6[6]" in printed.split("Roll a d6.", 1)[1]


def test_a_move_made_elsewhere_is_not_overwritten(cli, monkeypatch):
    read = Terminal.read

    def read_after_meddling(terminal, prompt):
        typed = read(terminal, prompt)
        with Store() as store, store.editing("pocket-1") as game:
            game.choose("wait")
        return typed

    monkeypatch.setattr(Terminal, "read", read_after_meddling)
    assert "changed elsewhere" in cli.text(*FIGHT, typed=[1])
    assert [entry.get("choice") for entry in cli.json("replay", "pocket-1")["journal"]] == [None, "wait"]


def test_two_seats_and_free_text_need_nothing_of_their_own(cli, bluff):
    printed = cli.text("play", "bluff", "--seed", 1, typed=[2, "well [b]met", 2, 1, 7])
    assert "well [b]met well [b]met" in printed and "Turn 1" in printed


@pytest.mark.parametrize("profession", ["wizard", "barbarian"])
def test_every_screen_of_a_game_fits_and_shows_the_hero(profession):
    game = undercroft.new("pocket", 2, profession=profession, name="長い名前の勇者" * 5)
    while not game.over and game.moves < 450:
        news = game.choose(game.suggest())
        width, height = [(80, 24), (50, 20), (120, 40)][game.moves % 3]
        view = game.view()
        lines = screen("pocket-1", view, menu_rows(game.choices), news, [], [], 0, width, height)
        assert len(lines) < height and max(line.cell_len for line in lines) <= width
        assert view.map is None or any("@" in line.plain for line in lines)


def test_a_map_is_drawn_with_its_walls_doors_and_tokens():
    view = MapView(
        9,
        9,
        (1, 1),
        [MapRoom("1", [(1, 1), (2, 1), (1, 2)], "current"), MapRoom("2", [(2, 2)], "explored")],
        [
            MapDoor("1", (1, 2), (2, 2), "open"),
            MapDoor("2", (2, 1), (3, 1), "locked"),
            MapDoor("3", (1, 2), (1, 3), "closed"),
        ],
        [
            Token("hero", (1, 1), "@", "Hero"),
            Token("foe", (2, 1), "A", "Rat"),
            Token("foe", (2, 1), "B", "Rat"),
        ],
    )
    assert [line.plain.rstrip() for line in Chart(view).whole()] == [
        "┌───────┐",
        "│ @  AB L 2",
        "│   ┌───┤",
        "│ ·   2 │",
        "└[+]┴───┘",
        "  3",
    ]


def test_a_move_that_cannot_be_saved_can_be_made_again(cli, monkeypatch):
    editing, troubles = Store.editing, [StoreError("The disk is full.")]

    def failing_once(store, *arguments):
        if troubles:
            raise troubles.pop()
        return editing(store, *arguments)

    monkeypatch.setattr(Store, "editing", failing_once)
    assert cli.text(*FIGHT, typed=[1, 1]).count("The disk is full.") == 1
    with Store() as store:
        assert store.load("pocket-1").moves == 1


def test_a_choice_that_is_cut_short_keeps_its_odds():
    texts = [captioned("War hammer: Lizardfolk hunter A", "", "33%")] * 4
    left, right = numbered(texts, 72, 2)[0].plain.split("  ")
    assert (left, right) == ("1 War hammer: Lizardfolk hunte… 33%", "3 War hammer: Lizardfolk hunte… 33%")
