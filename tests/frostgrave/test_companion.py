"""Companion mode. A pack fixes what the dungeon's tables give, and each other die is typed in."""

import msgspec
import pytest
from msgspec import structs

import undercroft
from undercroft.dungeon.squares import point
from undercroft.engine.bots import random_bot
from undercroft.engine.game import Game

PLAIN_DUNGEON = {
    "passage-length": "6",
    "passage-feature": "nothing",
    "passage-end": "door",
    "room-type": "small 5x4",
    "small-feature": "nothing",
    "hazard-feature": "nothing",
    "room-feature": "nothing",
    "room-doors": "door",
    "encounter-level": "1",
    "encounter-1": "2 zombie",
}


class Mat:
    def __init__(self, tables=(), **setup):
        fixed = {name: {"faces": [face] * 20} for name, face in (PLAIN_DUNGEON | dict(tables)).items()}
        fixed["room-type"]["faces"][:2] = "lair 6x6", "treasure 5x5"  # A pack must size both.
        self.game = undercroft.new(
            "frostgrave", 1, mode="companion", dice="own", packs=[{"tables": fixed}], **setup
        )

    def do(self, choice, *faces, **fields):
        """Any die beyond these faces is a 10. Returns the card."""
        faces = list(faces)
        self.game.choose(choice, **fields)
        while self.view.topic in ("die", "fit"):
            self.game.choose("keep" if self.view.topic == "fit" else f"face:{faces.pop(0) if faces else 10}")
        assert not faces
        return self.card

    def start(self):
        self.do("next-turn", *(12, 5)[: len(self.state.sides)])
        return self

    def go_on(self, *faces):
        """Through the newest door."""
        return self.do(f"open:{self.state.board.unexplored[-1].number}", *faces)

    def enter_room(self):
        self.start().do("open:2")
        self.go_on()
        return self

    @property
    def state(self):
        return self.game.state

    @property
    def view(self):
        return self.game.view("table")

    @property
    def card(self):
        return " ".join(line["text"] for line in self.view.own["card"])

    @property
    def offers(self):
        return {offer.id: offer.caption for offer in self.game.choices}

    def why_not(self, choice):
        return next(blocked.reason for blocked in self.view.blocked if blocked.id == choice)


def room_with(feature, **setup):
    return Mat({"small-feature": feature}, **setup).enter_room()


def with_treasure(tables=(), **setup):
    return Mat({"room-type": "treasure 5x5"} | dict(tables), **setup)


def test_initiative_is_rolled_again_on_a_tie_and_the_winner_acts():
    mat = Mat()
    assert "North goes first" in mat.do("next-turn", 7, 7, 3, 9)
    assert mat.state.companion.side == 1


def test_a_natural_20_passes_a_wall_for_one_turn_and_a_natural_1_springs_a_trap():
    mat = Mat({"trap": "siren"}).enter_room()
    card = mat.do("next-turn", 20, 1)
    assert "South rolled 20" in card and "any figure that North chooses: Siren" in card
    assert [side.wall_pass for side in mat.state.sides] == [True, False]
    mat.do("next-turn", 5, 4)
    assert not mat.state.sides[0].wall_pass


def test_entry_doors_close_after_the_first_turn():
    mat = Mat().start()
    assert {f"open:{number}" for number in range(1, 7)} <= mat.offers.keys()
    mat.do("open:5")
    assert mat.state.board.areas[0].finder == 1
    mat.do("next-turn", 5, 4)
    assert not {f"open:{number}" for number in range(1, 7)} & mat.offers.keys()


def test_each_side_comes_back_to_where_it_last_was():
    mat = Mat().enter_room()
    mat.do("open:5")
    mat.do("side:south")
    assert mat.view.own["place"] == "Small room 1"


def test_a_lone_warband_has_one_edge_one_seat_and_ever_more_wanderers():
    mat = Mat(players=1).start()
    assert "open:4" not in mat.offers and mat.game.seats == ["table"]
    assert "Zombie" not in mat.do("next-turn", 5, 19)
    assert "Zombie" in mat.do("next-turn", 5, 20)


def test_a_door_gives_measurements_and_monsters_with_their_numbers():
    mat = Mat({"passage-feature": "monster"}).start()
    card = mat.do("open:2")
    assert '6"' in card and "Zombie x2. At the far end" in card
    (zombies,) = mat.view.own["bands"][0]["creatures"]
    assert (zombies["count"], *zombies["stats"].values()) == (2, "4", "+0", "+0", "12", "+0", "6")


def test_a_trap_is_tested_with_the_trap_bonus():
    for face, result in ((6, "escapes"), (5, "6 damage")):
        mat = Mat({"small-feature": "trap", "trap": "pit"}).enter_room()
        assert mat.do("test:thief", face).endswith((f"{result} the trap.", f"{result}."))


def test_a_teleport_into_the_unknown_makes_a_corridor_on_15_and_a_room_on_16():
    for face, kind in ((15, "passage"), (16, "small")):
        mat = Mat({"trap": "teleport-pad"}).enter_room()
        mat.do("roll:trap")
        mat.do("at", 5, 1, face, west=5, north=20)
        landing = mat.state.board.areas[mat.state.companion.here - 1]
        assert landing.kind == kind and (6, 11) in map(point, landing.squares)


def locked_door():
    mat = Mat({"passage-end": "locked door"}).start()
    mat.do("open:2")
    mat.do("lock:7")
    return mat


@pytest.mark.parametrize(("face", "kind"), [(3, "lair"), (4, "treasure")])
def test_a_picked_lock_hides_a_lair_on_odd_and_treasure_on_even(face, kind):
    mat = locked_door()
    mat.do("pick:wizard", 11, face)
    assert mat.state.board.areas[1].kind == kind
    assert bool(mat.state.companion.bands) == (kind == "lair")


def test_a_caster_may_empower_a_lock_and_a_soldier_may_not():
    mat = locked_door()
    assert "holds" in mat.do("pick:thief", 13)
    mat.do("lock:7")
    mat.do("pick:apprentice", 10)
    assert mat.offers["empower"].label == "Spend 3 Health"
    mat.do("empower")
    assert mat.state.board.door(7).state == "open"


def test_a_picked_door_can_be_relocked_from_the_next_turn_and_picked_again():
    mat = locked_door()
    mat.do("pick:trap-expert", 12)
    assert mat.why_not("relock-7") == "it was picked this turn"
    mat.do("next-turn", 5, 4)
    mat.do("relock-7:wizard", 11)
    mat.do("lock:7")
    mat.do("pick:other", 10, bonus=5)
    assert (mat.state.board.door(7).state, len(mat.state.board.areas)) == ("open", 2)


def test_a_door_breaks_on_19_and_never_locks_again():
    mat = locked_door()
    assert "holds" in mat.do("break:fight4", 14)
    mat.do("lock:7")
    mat.do("break:fight4", 15)
    mat.do("next-turn", 5, 4)
    assert mat.state.board.door(7).broken and "relock-7:wizard" not in mat.offers


def dead_end(feature="nothing"):
    """The passageway behind a room whose other door is still shut."""
    mat = Mat({"passage-feature": feature}).start()
    mat.do("open:2")
    assert mat.why_not("search")
    mat.go_on()
    mat.do("look:1")
    return mat


def test_the_odds_of_a_search_are_those_of_the_rulings():
    offers = dead_end().offers
    odds = [offers[f"search:{who}"].odds for who in ("wizard", "treasure-hunter", "thief", "will-1")]
    assert odds == [0.25, 0.35, 0.15, 0]


def test_a_search_waits_for_the_monsters_and_its_door_goes_where_the_player_likes():
    mat = dead_end("monster")
    assert mat.why_not("search") == "there are monsters here"
    mat.do("defeated:1")
    mat.do("search:wizard", 14)
    mat.do("empower")
    mat.do(mat.game.choices[0].id)
    door = mat.state.board.doors[-1]
    mat.do(f"open:{door.number}")
    assert (door.kind, mat.state.board.door(door.number).state) == ("secret", "open")


def test_a_hidden_passage_opens_from_its_room_but_must_be_found_from_the_corridor():
    mat = Mat().enter_room()
    save = mat.game.save()
    state = save.position.snapshot
    door = state.board.door(7)
    hidden = structs.replace(door, near=door.far, far=door.near, kind="secret", state="hidden")
    state.board = state.board.with_door(hidden)
    mat.game = Game(mat.game.rules, save)
    assert "open:7" in mat.offers
    mat.do("look:1")
    assert "open:7" not in mat.offers
    mat.do("search:treasure-hunter", 14)
    mat.do("passage:7")
    assert mat.state.board.door(7).state == "open"


def test_undead_need_will_10_to_face_a_torch():
    mat = room_with("fireplace")
    assert "+3 magic damage" in mat.view.own["rule"] and "face-torch:ghoul" not in mat.offers
    mat.do("torch")
    assert "may attack" in mat.do("face-torch:ghoul", 8)
    assert 'stay 3"' in mat.do("face-torch:ghoul", 7)


@pytest.mark.parametrize(
    ("feature", "face", "found"),
    [
        ("cupboard", 4, "Potion"),
        ("cupboard", 17, "Nothing"),
        ("cupboard", 18, "1 damage"),
        ("cupboard", 20, "Grimoire"),
        ("weapons rack", 4, "Spear"),
        ("weapons rack", 10, "Hand weapon"),
        ("weapons rack", 13, "Two-hander"),
    ],
)
def test_furniture_is_searched_once(feature, face, found):
    mat = room_with(feature)
    assert found in mat.do("rummage", face)
    assert "rummage" not in mat.offers


def test_a_20_at_the_rack_is_a_choice_and_one_more_roll_and_items_stay_until_taken():
    mat = room_with("weapons rack")
    mat.do("rummage", 20)
    mat.do("fine-two-hander", 1)
    mat.do("take-item:1")
    mat.do("leave-item", item="Staff")
    assert [item for _, item in mat.state.companion.left] == ["Spear (+2 Fight)", "Staff"]


def test_mould_wounds_below_12_until_a_spell_burns_it():
    mat = room_with("mould")
    assert "Wounded" in mat.do("spores:move6", 5)
    assert "dodges" in mat.do("spores:move6", 6)
    mat.do("burn:apprentice-12", 13)
    assert "stays" in mat.do("accept")
    mat.do("burn:wizard-12", 12)
    assert "spores:move6" not in mat.offers


def test_the_circle_heals_only_in_a_turn_when_nobody_has_cast_from_it():
    mat = room_with("magic circle")
    assert "Add 3" in mat.do("circle-cast")
    assert mat.why_not("circle-rest")
    mat.do("next-turn", 5, 4)
    assert "2 Health" in mat.do("circle-rest")


def test_storing_a_spell_or_raising_a_figure_drains_the_circle():
    storing, raising = room_with("magic circle"), room_with("magic circle")
    storing.do("circle-store", spell="Leap")
    assert "full Health" in raising.do("circle-raise")
    assert not [key for key in storing.offers | raising.offers if key.startswith("circle")]
    assert "Leap, as a roll of 20" in storing.do("cast-stored:1")
    assert "cast-stored:1" not in storing.offers


def test_a_jump_may_be_made_good_with_up_to_3_health():
    mat = Mat({"room-type": "chasm 5x6"}).enter_room()
    assert mat.state.treasures and mat.state.companion.bands
    assert (mat.offers["jump:move6"].odds, mat.offers["jump:move3"].odds) == (0.85, 0.7)
    assert "killed" in mat.do("jump:move3", 3)
    mat.do("jump:move3", 4)
    assert "take 3 off" in mat.do("empower") and "across" in mat.card


def test_the_throne_has_five_gnolls_and_a_power_that_dies_with_the_first():
    mat = Mat({"room-type": "throne 7x8"}).enter_room()
    (court,) = mat.state.companion.bands
    assert len(court.kinds) == 5 and "+1 Armour and +2 damage" in mat.view.own["rule"]
    mat.do("dethrone")
    assert "gnoll-chieftain" not in mat.state.companion.bands[0].kinds
    assert "Armour" not in mat.view.own["rule"]


@pytest.mark.parametrize(
    ("face", "switches", "result"),
    [
        (1, {}, "Siren"),
        (13, {}, "nothing stirs"),
        (14, {}, "Zombie"),
        (1, {"trapped_treasure": False}, "nothing stirs"),
        (14, {"pickup_encounters": False}, "nothing stirs"),
    ],
)
def test_picking_up_treasure(face, switches, result):
    assert result in with_treasure({"trap": "siren"}, **switches).enter_room().do("pick-up:1", face)


def test_a_dropped_token_is_not_rolled_for_again_and_wins_for_whoever_carries_it_out():
    mat = with_treasure().enter_room()
    mat.do("pick-up:1")
    mat.do("drop:1")
    mat.do("in:1")
    mat.do("side:north")
    assert "Picking up" not in mat.do("pick-up:1")
    mat.do("carry-out:1")
    mat.do("finish")
    assert mat.game.outcome == "north won"


def test_the_last_warband_on_the_board_takes_what_is_left():
    for choice, outcome in (("finish", "drawn"), ("finish:north", "north won")):
        mat = with_treasure().enter_room()
        mat.do(choice)
        assert mat.game.outcome == outcome


def test_reveal_secret_adds_a_token_and_the_apprentice_may_try_after_the_wizard():
    mat = Mat()
    mat.do("reveal-secret-south:own", 11)
    mat.do("reveal-secret-south:own", 14)
    assert "reveal-secret-south:own" not in mat.offers
    mat.start().do("open:2")
    assert [token.extra for token in mat.state.treasures] == [True]


def fooled(room):
    mat = with_treasure()
    mat.do("fools-gold-north:own", 8)
    assert {offer.seat for offer in mat.game.choices} == {"north"}
    mat.do(room)
    return mat.enter_room()


@pytest.mark.parametrize("seat", ["table", "south"])
def test_fools_gold_changes_nothing_that_another_seat_receives(seat):
    def received(mat):
        offers = [offer.as_dict() for offer in mat.game.choices]
        return msgspec.json.encode([mat.game.view(seat), mat.game.journal(seat), offers, mat.game.summary])

    fake, real = fooled("treasure:1"), fooled("lair:3")
    assert received(fake) == received(real)
    assert "Fool's Gold: Treasure room 1" in fake.game.view("north").own["players"][1]["notes"]


def test_fools_gold_vanishes_when_touched():
    mat = fooled("treasure:1")
    assert "Fool's Gold!" in mat.do("pick-up:1")
    assert "carry-out:1" not in mat.offers and "pick-up:1" not in mat.offers


@pytest.mark.parametrize("players", [1, 2])
def test_long_random_play_keeps_its_ids_unique_and_its_state_sound(players):
    random = random_bot(players)

    def lingering(state, question, choices):
        assert len({choice.id for choice in choices}) == len(choices)
        return random(state, question, [each for each in choices if not each.id.startswith("finish")])

    game = undercroft.new("frostgrave", players, mode="companion", players=players)
    while not game.over and game.moves < 120:
        game.choose(game.suggest(lingering))
        assert game.rules.faults(game.position.snapshot) == []
    assert undercroft.loads(game.dumps()).view("table") == game.view("table")
    assert undercroft.autoplay(game, "random").outcome
