"""What can be learned. Every answer is read from what has been placed."""

from undercroft.engine.table import Table
from undercroft.games.quest.solo.state import Room
from undercroft.games.quest.solo.telling import narrate, pack_words, tale, villain_of, worded
from undercroft.games.quest.state import Quest


def contents(state: Quest, room: Room) -> str:
    tables = state.content.solo
    if room.holds == "foes":
        return pack_words(state, room.what, room.number) + ", guarding {bane}" * room.bane
    if room.holds == "hazard":
        return tables.hazards[room.what].name
    if room.holds in ("shrine", "stranger"):
        return (tables.shrines if room.holds == "shrine" else tables.strangers)[room.what].name
    return {"lair": "{villain}", "chest": "a trapped chest" if room.trapped else "a chest"}.get(
        room.holds, "nothing"
    )


def fact(state: Quest, key: str) -> str:
    """A key is a room's, or one of the few below."""
    story, villain = tale(state), villain_of(state)
    if room := story.rooms.get(key):
        bane = " {villain} cannot abide it." * room.bane
        return f"In {room.name}: {contents(state, room)}.{bane}"
    foe = villain.foe
    return {
        "want": villain.want,
        "tale": villain.tale,
        "history": story.history,
        "might": f"{{villain}} has {villain_hp(state)} HP, {foe.armor} armor and {foe.damage} damage.",
        "prowler": f"Tracks of {pack_words(state, story.prowler, 1)}. It will not surprise you.",
    }[key]


def villain_hp(state: Quest) -> int:
    return villain_of(state).foe.hp + state.content.solo.numbers.villain_growth * (tale(state).number - 1)


def unknown(state: Quest, keys: list[str]) -> list[str]:
    story = tale(state)
    return [
        key
        for key in keys
        if key not in story.known and not (key in story.rooms and story.rooms[key].visited)
    ]


def useful(state: Quest) -> list[str]:
    """What is still to be learned that could change a decision, the best first."""
    story = tale(state)
    if story.victory:
        return []
    banes = [key for key, room in story.rooms.items() if room.bane]
    return unknown(state, [*banes, "want", story.lair, *dangers(state)])


def interesting(state: Quest) -> list[str]:
    return unknown(state, ["tale", "history", "might"])


def dangers(state: Quest) -> list[str]:
    """The nearest first."""
    story = tale(state)
    keys = [key for key, room in story.rooms.items() if room.holds in ("foes", "hazard") or room.trapped]
    return sorted(unknown(state, keys), key=lambda key: (key not in story.frontier, len(story.way_to(key))))


def learn(table: Table, state: Quest, keys: list[str], otherwise: str = "You learn nothing new.") -> None:
    for key in keys:
        tale(state).known[key] = worded(state, fact(state, key))
    table.reveal()
    narrate(table, state, " ".join(fact(state, key) for key in keys) or otherwise)
