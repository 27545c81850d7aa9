"""Rooms: going in, and what comes of a room or a fight once it has been dealt with."""

from typing import Literal

from undercroft.engine.table import Table
from undercroft.engine.text import capital
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.rolling import give_forward
from undercroft.games.quest.solo import effects, encounters
from undercroft.games.quest.solo.content import Feature
from undercroft.games.quest.solo.state import FURY, Room
from undercroft.games.quest.solo.telling import (
    STREAM,
    hazard_of,
    hero_of,
    narrate,
    tale,
    villain_of,
    worded,
)
from undercroft.games.quest.state import Boost, Quest
from undercroft.roleplay.events import Applied

Ending = Literal["beaten", "talked", "passed", "fled"]
CHEST = "An iron-bound chest stands against the wall."


def new_scene(state: Quest) -> None:
    tale(state).used = []
    move_on(state)


def move_on(state: Quest) -> None:
    """What came before is now past Fate's reach."""
    hero = hero_of(state)
    hero.last_roll = hero.wound = 0


def feature_of(state: Quest, room: Room) -> Feature | None:
    tables = {"shrine": state.content.solo.shrines, "stranger": state.content.solo.strangers}
    return tables[room.holds][room.what] if room.holds in tables else None


def room_text(state: Quest, room: Room) -> str:
    feature = feature_of(state, room)
    extra = feature.text if feature else CHEST * (room.holds == "chest")
    return f"{room.text} {extra * (not room.done)}".strip()


def enter(table: Table, state: Quest, key: str) -> None:
    """Whatever was passed by in the last room is given up. To be forewarned is to have the drop."""
    story, numbers = tale(state), state.content.solo.numbers
    if story.room and story.room.holds != "lair":
        story.room.done = True
    room, forewarned = story.rooms[key], key in story.known
    story.phase, story.at, story.camp_due, room.visited = "dungeon", key, False, True
    room.done = room.holds == "nothing"
    new_scene(state)
    table.reveal()
    narrate(table, state, f"{capital(room.name)}. {room_text(state, room)}")
    if room.holds == "foes":
        footing = "drop" if forewarned else numbers.footings[table.draw(len(numbers.footings), STREAM)]
        encounters.meet(table, state, room.what, room.number, footing)
    elif room.holds == "lair":
        encounters.meet_villain(table, state)
    elif room.holds == "hazard":
        face(table, state, room.what)
        if forewarned:
            give_forward(table, hero_of(state), Boost(numbers.forewarning, "forewarning", "defy-danger"))
    elif room.trapped and forewarned:
        disarm(table, state, room)


def face(table: Table, state: Quest, hazard: str) -> None:
    tale(state).hazard = hazard
    narrate(table, state, hazard_of(state).text)


def enrage(table: Table, state: Quest) -> None:
    tale(state).enraged = True
    face(table, state, FURY)


def get_past(state: Quest) -> None:
    story = tale(state)
    story.hazard = ""
    if story.room and story.room.holds == "hazard":
        story.room.done = True


def disarm(table: Table, state: Quest, room: Room) -> None:
    room.trapped = False
    narrate(table, state, "There is a needle in the chest's lock. You snap it off.")


def open_chest(table: Table, state: Quest) -> None:
    room = tale(state).room
    assert room is not None
    room.done = True
    if room.trapped:
        effects.draw_turn(table, state, "trap")
    effects.draw_turn(table, state, "chest")


def end_fight(table: Table, state: Quest, how: Ending) -> None:
    story = tale(state)
    room, with_villain = story.room, bool(story.villain_id)
    encounters.disperse(state)
    if room and with_villain:
        if how == "fled":
            story.at = room.parent
        else:
            _triumph(table, state, room, "slain" if how == "beaten" else "spared")
        return
    if how == "beaten":
        effects.draw_turn(table, state, "spoils")
    if room and room.holds == "foes" and not room.done:
        room.done = True
        if room.bane and how != "fled":
            story.bane = "held"
            story.known["bane"] = worded(state, "You carry {bane}, which {villain} cannot abide.")
            narrate(table, state, "You come away with {bane}. {villain} cannot abide it.")


def _triumph(table: Table, state: Quest, lair: Room, how: Literal["slain", "spared"]) -> None:
    story, villain = tale(state), villain_of(state)
    story.victory, lair.done = how, True
    ending = villain.slain if how == "slain" else villain.spared
    story.deeds = [*story.deeds, worded(state, f"At {{site}}: {ending}")]
    narrate(table, state, ending)
    if how == "slain":
        effects.draw_turn(table, state, "hoard")


def come_to(table: Table, state: Quest) -> None:
    """The senseless hero wakes hours later, and the foes have gone about their business."""
    story, hero = tale(state), hero_of(state)
    move_on(state)
    if any(foe.id == story.villain_id and not foe.hp for foe in state.foes.values()):
        end_fight(table, state, "beaten")
    elif story.fight:
        end_fight(table, state, "fled" if state.foes_in_view else "beaten")
    effects.draw_turn(table, state, "waking")
    percent = state.content.solo.numbers.waking_percent
    harm.heal(table, state, hero, -(-sheet.max_hp(state, hero) * percent // 100), "hours senseless")
    if story.owed:
        table.tell(Applied("Death collects."))
        harm.debilitate(table, hero, story.owed)
        story.owed = None
    effects.threaten(table, state, state.content.solo.numbers.knocked_out)
