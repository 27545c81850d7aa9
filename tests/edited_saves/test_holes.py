"""One edit for each kind of impossibility. Most would otherwise crash only some moves after the import."""

import json

import pytest

import undercroft
from tests.edited_saves.samples import NAMES, sample, text_of
from undercroft.engine import vetting

NOW, BEFORE = "position.snapshot.", "past.0.snapshot."
ASKED = {"kind": "asked", "prompt": "Roll", "options": {"roll": "Roll"}, "about": "h1", "number": 10}


def edited(name, place, value):
    save = parent = sample(name)
    for key in place.split("."):
        last, key = parent, int(key) if isinstance(parent, list) else key
        parent = parent[key] if isinstance(parent, list) else parent.get(key)
    last[key] = value
    return json.dumps(save)


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


HOLES = {
    "a seed too large": ("ktane", "seed", 2**70, "seed"),
    "dice too large to copy": ("tiny", NOW + "dice.streams.other", 2**70, "dice"),
    "a set-up of the wrong shape": ("pocket", "setup.monsters", [], "monsters"),
    "an end before the last move": ("ktane", BEFORE + "outcome", "won", "after its end"),
    "a number too long": ("quest", NOW + "heroes.h1.coins", 10**15, "15 digits, at 'heroes.h1.coins'"),
    "odds too large to show": ("quest", "journal.4.events.0.data.odds", {"6-": 1e308}, "entry 8 .* digits"),
    "a text too long": ("pocket", NOW + "hero.name", "a" * 100_001, "100,000 characters"),
    "a list too long": ("ktane", NOW + "lesson", [""] * 10_001, "list of over 10,000"),
    "too many values": ("ktane", "setup.more", [[0] * 9000] * 23, "200,000 values"),
    "nesting too deep": ("ktane", "setup.more", nested(24), "nesting"),
    "a line break in the cause": (
        "tiny",
        NOW + "heroes.h1.items.i2.item",
        {"name": "a\nb", "price": -1},
        "a b has",
    ),
    "a post with no words": ("quest", "journal.1.events.0.data", {}, "malformed post"),
    "a room with no way in": ("pocket", BEFORE + "plan.doors", {}, "no way in"),
    "an absurd effect": (
        "pocket",
        BEFORE + "hero.effects",
        [{"source": "empower-spell", "stat": "movement", "amount": 10**9, "lasts": "room"}],
        "absurd number",
    ),
    "a dungeon before its hero": ("pocket", BEFORE + "phase", "birth", "before its hero"),
    "a next board of another size": ("frostgrave", NOW + "setup.size", 5000, "its board"),
    "a side too many for the mode": ("frostgrave", NOW + "setup.mode", "solo", "number of sides"),
    "a figure of no member": ("frostgrave", NOW + "figures.0.member", 50, "tally"),
    "a kill of no kind": ("frostgrave", NOW + "sides.0.kills", ["dodo"], "record"),
    "a trap in no room": ("frostgrave", NOW + "armed", [99], "no room"),
    "an absurd stat": ("frostgrave", NOW + "figures.0.base.move", 10**8, "figure"),
    "a seat of another name": ("quest", NOW + "players", ["player-1", "guide"], "seats"),
    "a number that would be given twice": ("quest", NOW + "serial", 3, "numbered out of order"),
    "a house rule for no move": ("quest", NOW + "house_rules", {"dance": "Well"}, "house rule"),
    "a pick that cannot be settled": ("quest", NOW + "pending.10", ASKED | {"detail": "dance"}, "dance"),
    "a roll that cannot be struck out": ("quest", NOW + "results.9.changes.1.0", [], "cannot play on"),
    "a roll whose undoing is impossible": (
        "quest",
        NOW + "results.9.changes.1",
        [["heroes", "h1", "level"], 0, 1],
        "after the choice strike, .* level",
    ),
    "a dungeon far from its site": ("quest-solo", NOW + "land.at", "home", "wrong place"),
    "a villain wounded past death": ("quest-solo", NOW + "adventure.villain_wounds", 5000, "counts"),
    "a blow from nobody": ("tiny", NOW + "trials.10.blow.attacker", "e99", "Test"),
    "an enemy's initiative": ("tiny", NOW + "trials.8.actor", "e6", "Test"),
    "a delve's Test at a table": ("tiny", NOW + "trials.10.kind", "disarm", "Test"),
    "enemies that nobody plays": ("tiny-solo", NOW + "enemies_act", False, "delve"),
    "a party of a negative size": ("tiny-solo", NOW + "delve.size", -1, "count"),
}


@pytest.mark.parametrize("name", NAMES)
def test_the_saves_are_sound_before_they_are_edited(name):
    assert undercroft.loads(text_of(name)).choices


@pytest.mark.parametrize("hole", HOLES)
def test_it_is_refused_in_one_line(hole):
    *edit, cause = HOLES[hole]
    with pytest.raises(undercroft.BadSave, match=cause) as refusal:
        undercroft.loads(edited(*edit))
    assert str(refusal.value).isprintable()


def test_typed_fields_on_a_tape_are_read_again():
    game = undercroft.new("tiny", 1, mode="table")
    save = json.loads(game.dumps())
    fields = {"enemy": "troll", "many": -5}
    save["position"]["tape"] = [
        {"type": "answer", "topic": "table", "choice": "enemy@guide", "fields": fields}
    ]
    mended = undercroft.loads(json.dumps(save))
    assert not mended.position.tape and "asked again" in mended.last_entry.events[0].text


@pytest.mark.parametrize(("value", "most"), [("[],", vetting.MOST_BRACKETS), ("0,", vetting.MOST_COMMAS)])
def test_millions_of_values_are_refused_unread(value, most):
    filler = value * most
    with pytest.raises(undercroft.BadSave, match="millions more values"):
        undercroft.loads(text_of("ktane").replace('"setup": {', f'"setup": {{"more": [{filler}0], ', 1))


def test_a_vast_part_is_refused_before_it_is_read():
    text = (
        undercroft.new("ktane", 1).dumps().replace('"setup":{', '"setup":{"x":[' + "0," * 2_000_000 + "0],")
    )
    with pytest.raises(undercroft.BadSave, match="one part of it holds over 200,000 values"):
        undercroft.loads(text)


def test_a_position_from_another_mode_is_refused():
    save = sample("frostgrave")
    other = json.loads(undercroft.new("frostgrave", 1, mode="companion").dumps())["position"]
    save["position"] = other | {"moves": save["position"]["moves"]}
    with pytest.raises(undercroft.BadSave, match="its mode changes"):
        undercroft.loads(json.dumps(save))
