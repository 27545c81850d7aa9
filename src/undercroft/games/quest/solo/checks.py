"""What is impossible about a saved adventure, or about the tables."""

from collections.abc import Container, Iterator

import msgspec

from undercroft.dungeon.squares import STRIDE
from undercroft.engine.choices import SOLO_SEAT
from undercroft.engine.errors import missing
from undercroft.engine.soundness import failed, numbers_within
from undercroft.games.quest.content import Content
from undercroft.games.quest.kit.faults import foe_faults, key_faults
from undercroft.games.quest.kit.limits import MOST_BOOST
from undercroft.games.quest.kit.shop import is_for_sale
from undercroft.games.quest.solo.content import Effect, Turn
from undercroft.games.quest.solo.knowledge import villain_hp
from undercroft.games.quest.solo.state import FURY, HOME, PORCH, SITE, Room
from undercroft.games.quest.solo.telling import BLANK, BLANKS, tale
from undercroft.games.quest.state import Quest

_PRICES = ("falter", "surety", "favour", "requirement")
_AMOUNTS: dict[Effect, tuple[int, int]] = {
    "coins": (-9999, 9999),
    "threat": (-99, 99),
    "forward": (-MOST_BOOST, MOST_BOOST),
    "rations": (-99, -1),
}
_ANY_OTHER_AMOUNT = (1, 99)
_MOST_ROOMS = 20
_LARGEST = 10**6
_PLACE_OF = {"town": HOME, "dungeon": SITE}


def faults(state: Quest) -> list[str]:
    story, tables = tale(state), state.content.solo
    if story.phase == "making":
        return failed(
            {"the hero is made too soon": not state.heroes, "there is no home": HOME in state.land.places}
        )
    keys = list(story.rooms)
    checks = {
        "the adventure's cast is missing": {story.hero, story.friend} <= state.heroes.keys()
        and state.heroes[story.hero].seat == SOLO_SEAT
        and (story.phase != "town" or bool(story.used or state.heroes[story.hero].bonds))
        and story.villain in tables.villains
        and story.wild in tables.wilds
        and story.prowler in state.content.foes
        and {HOME, SITE} == state.land.places.keys()
        and len(state.land.routes) == 1,
        "the dungeon is impossible": PORCH in keys
        and len(keys) <= _MOST_ROOMS
        and story.at in ("", *keys)
        and (story.phase == "dungeon") == bool(story.at)
        and sum(room.holds == "lair" for room in story.rooms.values()) == 1
        and all(_is_sound(state, key, room) for key, room in story.rooms.items()),
        "the party is in the wrong place": state.land.at == _PLACE_OF.get(story.phase, state.land.at)
        and len(state.party) <= 2
        and (story.room is None or story.room.visited),
        "one of the adventure's counts is impossible": numbers_within(0, _LARGEST, [story])
        and story.villain in tables.villains
        and story.hero in state.heroes
        and story.villain_wounds <= villain_hp(state),
        "the scene is impossible": story.hazard in ("", FURY, *tables.hazards)
        and 0 <= story.clock <= tables.numbers.clock
        and 0 <= story.omens <= 2
        and (story.bane != "held" or "bane" in story.known),
        "a price is not in the tables": all(
            set(each.options) <= {str(at + 1) for at in range(len(tables.turns.get(each.detail, ())))}
            for each in state.pending.values()
            if each.kind == "price"
        ),
    }
    return failed(checks)


def _is_sound(state: Quest, key: str, room: Room) -> bool:
    tables, foes = state.content.solo, state.content.foes
    stock: dict[str, Container[str]] = {
        "foes": foes,
        "lair": foes,
        "hazard": tables.hazards,
        "shrine": tables.shrines,
        "stranger": tables.strangers,
    }
    return (
        room.what in stock.get(room.holds, [""])
        and (room.parent in tale(state).rooms and room.parent < key if key != PORCH else not room.parent)
        and 3 < len(room.squares) <= STRIDE
        and 0 < min(room.squares) <= max(room.squares) < STRIDE * STRIDE
        and abs(room.squares[0] - room.threshold) in (1, STRIDE)
        and 0 <= room.number <= 9
    )


def content_faults(content: Content) -> Iterator[str]:
    tables = content.solo
    yield from missing("blank", BLANK.findall(msgspec.json.encode(tables).decode()), BLANKS)
    yield from key_faults(tables.villains, tables.sites, tables.wilds, tables.hazards)
    yield from key_faults(tables.shrines, tables.strangers, tables.turns)
    yield from missing("item", tables.wares, content.items)
    for key in tables.wares:
        if key in content.items and not is_for_sale(content.items[key]):
            yield f"no shop sells the {content.items[key].name}: give it a price, or take it off solo.wares"
    for foe in content.foes.values():
        yield from missing("habitat", foe.habitat, (*tables.sites, *tables.wilds))
    for villain in tables.villains.values():
        yield from missing("site", [villain.site], tables.sites)
        yield from foe_faults(villain.foe)
    for turn in _turns(content):
        yield from missing("item", filter(None, [turn.item]), content.items)
        for effect, amount in turn.does.items():
            least, most = _AMOUNTS.get(effect, _ANY_OTHER_AMOUNT)
            if not least <= amount <= most:
                yield f"a turn does {effect} {amount}: make it {least} to {most}"
    for name in (*_PRICES, "death"):
        if not tables.turns[name]:
            yield f"the table of turns {name!r} is empty: give it at least one"
    if FURY in tables.hazards:
        yield f"the hazard {FURY!r} has the key of a villain's own: give it another"
    for outdoors, where in ((True, "outdoors"), (False, "indoors")):
        if all(each.outdoors != outdoors for each in tables.hazards.values()):
            yield f"no hazard is {where}: set outdoors to {str(outdoors).lower()} on at least one"


def _turns(content: Content) -> list[Turn]:
    tables = content.solo
    features = (*tables.shrines.values(), *tables.strangers.values())
    lists = (*tables.turns.values(), *(each.turns for each in features))
    hazards = (*tables.hazards.values(), *(each.fury for each in tables.villains.values()))
    return [turn for each in lists for turn in each] + [each.miss for each in hazards]
