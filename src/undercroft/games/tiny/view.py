"""What a seat sees. Hidden enemies and rooms in fog are left out here, but for the Game Master."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct, structs

from undercroft.engine.text import capital, count, listing
from undercroft.engine.views import Fact, Meter, Scene
from undercroft.games.tiny import mapview, panels, sheet, solo, turns
from undercroft.games.tiny.delve.placing import here, site_of
from undercroft.games.tiny.gm import fights, mapping
from undercroft.games.tiny.state import Figure, Tiny
from undercroft.roleplay.shown import ShownTable, Waiting, shown_table
from undercroft.roleplay.state import GUIDE

_TUCKED = (
    "More ways to fight",
    "Gear",
    "Shop",
    "Sheet",
    "Oracle",
    "Rulings",
    "Enemies",
    "Map",
    "Results",
    "Notes",
    "Sheets",
    "Table",
)
_PHASES = {"first": "Before the enemies", "enemies": "The enemies", "last": "After the enemies"}


class Turn(Struct, frozen=True):
    """One of a round's three parts."""

    title: str
    now: bool
    names: list[tuple[str, bool]]  # And whether each has yet to act.


class Shown(Struct, frozen=True):
    """Figures are the scene's panels. `ranges` has the seat's own first, and then each other adventurer's."""

    table: ShownTable
    own_hero: str
    heroes: Sequence[str]
    ranges: Sequence[mapview.Ranges]
    order: Sequence[Turn]
    goal: str
    obstacles: Sequence[str]
    solo: Any = None


def scene(state: Tiny, seat: str | None) -> Scene:
    is_gm = seat == GUIDE
    own = (solo.hero_in_hand(state) or next(iter(state.party), None)) if state.solo else state.hero_at(seat)
    held = _in_gm_hand(state) if is_gm else None
    viewer: Figure | None = held or own or next(iter(state.party), None)
    heroes = [hero for hero in state.heroes.values() if hero.status != "dead" or state.delve]
    foes = list(state.enemies.values()) if is_gm else state.foes
    shown = [panels.hero_panel(state, hero, hero is own or state.solo or is_gm) for hero in heroes]
    shown += [panels.enemy_panel(state, each, own or (None if held in foes else held)) for each in foes]
    shown += [panel for hero in heroes for panel in panels.detail_panels(state, hero)]
    if (draft := state.drafts.get(seat or "")) and draft.answers:
        shown.insert(0, panels.draft_panel(state, draft.answers))
    by_ranges = not state.on_grid and viewer is not None and bool(state.foes)
    eyes = (
        [viewer, *(hero for hero in state.party if hero is not viewer and not hero.fled)]
        if viewer and by_ranges
        else []
    )
    ranges = [mapview.ranges_of(state, each) for each in eyes]
    is_mapped = (
        state.rooms
        and (is_gm or state.party)
        and seat not in state.drafts
        and not (by_ranges and state.fight)
    )
    table = _table(state, seat)
    sketch = mapview.sketch(state, viewer) if viewer and state.foes else []
    return Scene(
        status=status(state, is_gm),
        panels=[structs.replace(each, side=False) for each in shown] if sketch else shown,
        tucked=_TUCKED,
        map=mapview.dungeon_map(state, viewer, is_gm) if is_mapped else None,
        warnings=table.warnings(seat),
        progress=Meter("Hours", state.delve.hours, state.content.delve.numbers.hours, "To spare, for rest")
        if state.delve
        else None,
        description=" ".join(
            [f"{status(state)}.", *(f"{each}." for each in (ranges[0].in_words() if ranges else ()))]
        ),
        tips=_tips(state, is_gm),
        epilogue=_epilogue(state) if state.outcome else (),
        sketch=sketch,
        own=Shown(
            table,
            own.id if own and seat not in state.drafts else "",
            [hero.id for hero in heroes],
            ranges if state.fight or not state.delve else (),
            _order(state),
            site_of(state).goal if state.delve and state.delve.stage != "won" else "",
            [each.name for each in state.obstacles.values()],
        ),
    )


def summary(state: Tiny) -> str:
    return f"Tiny Dungeon: {state.title}, {', '.join(hero.name for hero in state.party) or 'no adventurers'}"


def _in_gm_hand(state: Tiny) -> Figure | None:
    return fights.enemy_in_hand(state) or mapping.token_in_hand(state) or state.hero_at(state.standing_in)


def _table(state: Tiny, seat: str | None) -> ShownTable:
    table = shown_table(state, seat, lambda hero: state.heroes[hero].seat)
    turns_owed = [
        Waiting(hero.seat, hero.name, "their turn") for hero in state.party if hero.to_act and hero.up
    ]
    if fights.enemy_in_hand(state):
        turns_owed.append(Waiting(GUIDE, state.name_of(GUIDE), "the enemies' turn"))
    gathering = bool(state.delve and state.delve.stage == "gate" and table.empty_seats and not state.solo)
    mover = None if state.solo else fights.enemy_in_hand(state) if seat == GUIDE else state.hero_at(seat)
    has_the_turn = mover and any(each.seat == seat for each in turns_owed)
    turn = f"Your turn: {mover.name} has {count(mover.actions, 'action')}." if mover and has_the_turn else ""
    return structs.replace(table, waiting=table.waiting + turns_owed, gathering=gathering, turn=turn)


def status(state: Tiny, is_gm: bool = False) -> str:
    parts = []
    if state.delve:
        name = here(state).name if state.delve.stage not in ("making", "gate") else "at the gate"
        parts.append(capital(name))
    if state.fight:
        parts.append(f"Round {state.fight.round}" if state.fight.round else "Initiative")
    if is_gm and (enemy := fights.enemy_in_hand(state)):
        parts.append(f"{enemy.name} has {count(enemy.actions, 'action')}")
    return " · ".join(
        [
            *(parts or ["Between fights" if state.party else "The party gathers"]),
            *["dark"] * (not sheet.is_lit(state)),
        ]
    )


def _order(state: Tiny) -> list[Turn]:
    if not (fight := state.fight) or not fight.round or state.outcome:
        return []
    fighters = [each for each in state.figures if each.fighting]
    found = [
        Turn(
            title,
            phase == fight.phase,
            [(each.name, each.turn != "done") for each in fighters if turns.phase_of(each) == phase],
        )
        for phase, title in _PHASES.items()
    ]
    return [each for each in found if each.names]


def _tips(state: Tiny, is_gm: bool) -> list[Fact]:
    tips = {
        "dying": any(hero.down for hero in state.party)
        and "Two failed Saves mean death. A Close ally can rouse you, or heal you.",
        "fight": state.fight
        and not is_gm
        and "Each turn has two actions. Any 5 or 6 hits. Pick an enemy to attack it, or to move towards it.",
        "running": is_gm
        and state.party
        and not state.fight
        and "Bring on enemies, then start a fight. They act by themselves unless you take them over.",
        "fog": is_gm
        and state.on_grid
        and "Click a closed door to lift its fog. Click a token to pick it up, and a square to move it.",
        "hours": state.delve
        and state.delve.stage == "exploring"
        and "A scout may learn what is behind a door. Resting spends the hours that are shown at the top.",
        "tests": not is_gm
        and state.party
        and "A Test is two dice, and any 5 or 6 succeeds. Advantage is three dice, and Disadvantage one.",
    }
    return [Fact(key, words) for key, words in tips.items() if isinstance(words, str)]


def _epilogue(state: Tiny) -> list[str]:
    if not state.delve:
        return [f"{state.title} is over."]
    fallen = [hero.name for hero in state.heroes.values() if hero.status == "dead"]
    rooms = sum(room.seen for room in state.rooms.values())
    return [
        site_of(state).victory if state.outcome == "won" else f"{site_of(state).name} keeps its secrets.",
        *[f"{listing(fallen)} did not come home."] * bool(fallen),
        f"{count(rooms, 'room')} seen, {count(state.delve.felled, 'enemy', 'enemies')} defeated "
        f"and {sum(hero.gold for hero in state.party)} gold.",
    ]
