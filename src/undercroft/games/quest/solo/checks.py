"""What is impossible about a saved adventure, or about the tables."""

from collections.abc import Iterator

import msgspec

from undercroft.dungeon.squares import STRIDE
from undercroft.games.quest.content import Content
from undercroft.games.quest.solo.content import Turn
from undercroft.games.quest.solo.state import FURY, HOME, PORCH, SITE, Room
from undercroft.games.quest.solo.telling import BLANK, BLANKS, tale
from undercroft.games.quest.state import Quest

_ROOMS_TO_NAME = 7
_PRICES = ("falter", "surety", "favour", "requirement")


def faults(state: Quest) -> list[str]:
    story, tables = tale(state), state.pack.solo
    if story.phase == "making":
        return ["the hero is made too soon"] * bool(state.heroes)
    keys = list(story.rooms)
    checks = {
        "the adventure's cast is missing": {story.hero, story.friend} <= state.heroes.keys()
        and story.villain in tables.villains
        and story.wild in tables.wilds
        and story.prowler in state.pack.foes
        and {HOME, SITE} <= state.land.places.keys(),
        "the dungeon is impossible": PORCH in keys
        and story.at in ("", *keys)
        and (story.phase == "dungeon") == bool(story.at)
        and sum(room.holds == "lair" for room in story.rooms.values()) == 1
        and all(_is_sound(state, key, room) for key, room in story.rooms.items()),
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
    return [fault for fault, holds in checks.items() if not holds]


def _is_sound(state: Quest, key: str, room: Room) -> bool:
    tables, foes = state.pack.solo, state.pack.foes
    stock = {
        "foes": [*foes],
        "lair": [*foes],
        "hazard": [*tables.hazards],
        "shrine": [*tables.shrines],
        "stranger": [*tables.strangers],
    }
    return (
        room.what in stock.get(room.holds, [""])
        and (room.parent in tale(state).rooms and room.parent < key if key != PORCH else not room.parent)
        and len(room.squares) > 3
        and abs(room.squares[0] - room.threshold) in (1, STRIDE)
        and 0 <= room.number <= 9
    )


def content_faults(content: Content) -> Iterator[str]:
    tables = content.solo
    for blank in BLANK.findall(msgspec.json.encode(tables).decode()):
        if blank not in BLANKS:
            yield f"a solo text names {{{blank}}}, which is not one of {', '.join(BLANKS)}"
    for key in (*tables.wares, *(turn.item for turn in _turns(content) if turn.item), "valuable"):
        if key not in content.items:
            yield f"solo play needs the item {key!r}"
    for key, villain in tables.villains.items():
        if villain.site not in tables.sites:
            yield f"the villain {key!r} has no site {villain.site!r}"
    lists: dict[str, object] = {name: getattr(tables, name) for name in tables.__struct_fields__}
    lists |= {f"cues.{key}": each for key, each in tables.cues.items()}
    lists |= {f"turns.{key}": tables.turns.get(key) for key in (*_PRICES, "death")}
    lists |= {
        f"sites.{key}": each.names and each.history and each.rooms[_ROOMS_TO_NAME - 1 :]
        for key, each in tables.sites.items()
    }
    lists |= {f"wilds.{key}": each.names and each.days for key, each in tables.wilds.items()}
    lists |= {f"hazards.{key}.ways": each.ways for key, each in tables.hazards.items()}
    lists |= {f"villains.{key}": each.fury.ways and each.gambit.ways for key, each in tables.villains.items()}
    lists["hazards"] = len({each.outdoors for each in tables.hazards.values()}) == 2
    yield from (f"solo.{name} has too few entries" for name, entries in lists.items() if not entries)
    for name, number in msgspec.structs.asdict(tables.numbers).items():
        if number < (name not in ("advance", "villain_growth", "bribe")):
            yield f"solo.numbers.{name} is too low"


def _turns(content: Content) -> list[Turn]:
    tables = content.solo
    features = (*tables.shrines.values(), *tables.strangers.values())
    lists = (*tables.turns.values(), *(each.turns for each in features))
    hazards = (*tables.hazards.values(), *(each.fury for each in tables.villains.values()))
    return [turn for each in lists for turn in each] + [each.miss for each in hazards]
