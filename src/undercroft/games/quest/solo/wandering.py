"""What the hero can do on the road and in the dungeon, with no foe in sight."""

from functools import partial

from undercroft.dungeon.squares import STEP_NAMES, point
from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.engine.text import capital
from undercroft.games.quest import sheet
from undercroft.games.quest.moves import camp, growth, travel, wits
from undercroft.games.quest.offering import ADVENTURE, BASIC, roll_command
from undercroft.games.quest.rolling import Attempt
from undercroft.games.quest.solo import acts, delving, effects, knowledge, responses, town
from undercroft.games.quest.solo.state import PORCH, SITE, Room
from undercroft.games.quest.solo.telling import able_friend, hazard_of, narrate, one_of, tale, worded
from undercroft.games.quest.state import Hero, Quest
from undercroft.roleplay.commands import Command
from undercroft.roleplay.events import Applied

DOORS = "Doors"
CAMPED = "camped"


def hazard_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    """A use of adventuring gear gives a bonus to the best way."""
    ways = hazard_of(state).ways
    stats = sorted(ways, key=lambda stat: -sheet.modifier(state, hero, stat))
    commands = [wits.defy_command(table, state, hero, stat, responses.HAZARD, ways[stat]) for stat in stats]
    if gear := next(
        (held for held in hero.items.values() if held.item.effect == "rummage" and held.uses), None
    ):

        def rummage() -> None:
            gear.uses -= 1
            table.tell(Applied(f"{gear.item.name}: {gear.uses} left."))

        bonus = state.content.solo.numbers.gear
        attempt = Attempt("defy-danger", stats[0], responses.HAZARD, extras=[("gear", bonus)])
        what, slot = f"{ways[stats[0]]}, using gear", Slot(BASIC, "backpack", 1)
        commands.append(roll_command(table, state, hero, "defy:gear", attempt, slot, what, rummage))
    return commands


def set_out_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    friend = able_friend(state)

    def set_out(scout: Hero, navigator: Hero) -> None:
        story = tale(state)
        days = state.content.solo.wilds[story.wild].days
        story.phase, story.camp_due = "road", True
        story.view = one_of(table, [each for each in days if each != story.view] or days)
        delving.new_scene(state)
        narrate(table, state, story.view)
        travel.undertake(table, state, scout, navigator, SITE)

    def going(name: str, label: str, scout: Hero, navigator: Hero) -> Command:
        wis, wit = sheet.modifier(state, scout, "wis"), sheet.modifier(state, navigator, "int")
        detail = f"{scout.name} scouts (WIS {wis:+}) · {navigator.name} navigates (INT {wit:+})"
        run = partial(set_out, scout, navigator)
        return acts.act(state, f"travel:{name}", label, detail, "mountain", run, "perilous-journey")

    verb = "Set out" if tale(state).phase == "town" else "Press on"
    if not friend:
        return [going("alone", f"{verb} alone", hero, hero)]
    ways = [
        going("scout", f"{verb}: you Scout Ahead", hero, friend),
        going("navigate", f"{verb}: you Navigate", friend, hero),
    ]
    return ways if hero.stats["wis"] >= hero.stats["int"] else ways[::-1]


def _camp_commands(table: Table, state: Quest, hero: Hero, needed: bool) -> list[Command]:
    story, numbers = tale(state), state.content.solo.numbers
    cost = numbers.dungeon_rest if story.at else numbers.road_rest

    def rest() -> None:
        story.camp_due = False
        delving.move_on(state)
        story.used.append(CAMPED)
        state.heroes[story.friend].fed = True  # The companion forages.
        effects.threaten(table, state, cost)
        if not effects.out_of_time(state):
            camp.make_camp(table, state, hero, True)

    hurt = any(each.hp < sheet.max_hp(state, each) for each in state.party)
    if not needed and (CAMPED in story.used or not hurt or story.clock + cost >= numbers.clock):
        return []
    detail = "The day is over. " * needed + "Eat, and heal half"
    slot = Slot(acts.STORY if needed else ADVENTURE, "tent")
    shown = Caption("Make Camp", detail, f"threat +{cost}", rule="make-camp", slot=slot)
    return [Command("camp", shown, rest)]


def _at_leisure(table: Table, state: Quest, hero: Hero) -> list[Command]:
    levels = growth.level_commands(table, state, hero) if CAMPED in tale(state).used else []
    return levels + acts.lore_commands(table, state, hero) + acts.class_commands(table, state, hero)


def road_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    story, leisure = tale(state), _at_leisure(table, state, hero)

    def approach() -> None:
        story.crossed = True
        delving.new_scene(state)
        delving.face(
            table,
            state,
            one_of(table, [key for key, each in state.content.solo.hazards.items() if each.outdoors]),
        )

    def go_in() -> None:
        delving.enter(table, state, PORCH)

    if state.land.at != SITE:
        onward = (
            _camp_commands(table, state, hero, True)
            if story.camp_due
            else set_out_commands(table, state, hero)
        )
        return onward + leisure
    if story.crossed:
        first = acts.act(state, "enter", "Enter {site}", "", "door-open", go_in)
    else:
        first = acts.act(state, "approach", "Approach {site}", "", "footprints", approach)
    return [first, *_camp_commands(table, state, hero, False), *leisure]


def room_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    story, room = tale(state), tale(state).room
    assert room is not None
    if story.victory:
        going = partial(town.go_home, table, state, hero)
        return [
            acts.act(
                state, "home", "Journey home to {town}", "The way is safe now", "house", going, "journey"
            )
        ]
    commands, feature = [], None if room.done else delving.feature_of(state, room)

    def touch(at: int) -> None:
        assert feature is not None
        room.done = True
        delving.move_on(state)
        effects.happen(table, state, feature.turns[at])

    def open_chest() -> None:
        delving.move_on(state)
        delving.open_chest(table, state)

    if feature and room.holds == "stranger":
        commands.append(
            wits.plain_command(table, state, hero, "parley", responses.STRANGER, "offer your help")
        )
    elif feature:
        commands += [
            acts.act(
                state,
                f"shrine:{at + 1}",
                turn.label,
                capital(effects.stakes(state, turn)),
                "flame",
                partial(touch, at),
            )
            for at, turn in enumerate(feature.turns)
            if effects.bites(state, turn)
        ]
    elif room.holds == "chest" and not room.done:
        commands.append(acts.act(state, "chest", "Open the chest", "", "package-open", open_chest))
    commands += [
        Command(f"door:{key}", partial(_door, state, key), partial(delving.enter, table, state, key))
        for key in story.frontier
    ]
    study = wits.plain_command(table, state, hero, "discern-realities")
    commands += acts.once(state, "discern-realities", [study])
    return commands + _camp_commands(table, state, hero, False) + _at_leisure(table, state, hero)


def beyond(state: Quest, key: str) -> str:
    """What the player can tell of the room behind a door."""
    story = tale(state)
    room = story.rooms[key]
    if key in story.known or room.visited:
        return worded(state, knowledge.contents(state, room))
    further = [each for each in story.rooms if each in story.known and key in story.way_to(each)]
    return room.cue + (f"; the way to {story.rooms[further[0]].name}" if further else "")


def _way_into(room: Room) -> str:
    return STEP_NAMES[room.squares[0] - room.threshold]


def _door(state: Quest, key: str) -> Caption:
    story = tale(state)
    room = story.rooms[key]
    way = _way_into(room)
    beside = (
        other for other, each in story.rooms.items() if each.parent == room.parent and _way_into(each) == way
    )
    if len(alike := list(beside)) > 1:
        way += f" (door {alike.index(key) + 1})"
    label = f"Go {way}" if room.parent == story.at else f"Back to {story.rooms[room.parent].name}, then {way}"
    return Caption(
        label,
        capital(beyond(state, key)),
        square=point(room.squares[0]),
        slot=Slot(DOORS, "door-closed", direct=True),
    )
