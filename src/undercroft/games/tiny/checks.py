"""What is impossible about a saved game."""

from collections.abc import Callable, Container, Iterator, Sequence
from itertools import chain, islice

from undercroft.dungeon.squares import STRIDE, distance
from undercroft.engine.journal import Entry
from undercroft.engine.rules import Rules
from undercroft.engine.soundness import all_differ, numbers_within
from undercroft.games.tiny import asking, floor, sheet
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.enemies import MOST_ENEMIES
from undercroft.games.tiny.making import characters, drafting
from undercroft.games.tiny.making.creation import MOST_HEROES
from undercroft.games.tiny.pack_checks import content_faults, enemy_faults
from undercroft.games.tiny.state import Blow, Figure, Tiny, Trial
from undercroft.games.tiny.things import Recipe
from undercroft.games.tiny.trials import MORTAL, OUTCOMES
from undercroft.roleplay import checks
from undercroft.roleplay.state import MOST_PLAYERS

__all__ = ["content_faults", "import_faults", "state_faults"]

_MOST_THINGS = 200  # Of any one sort, on a figure or in the scene. Play keeps far below it.
_LARGEST = 10**6
_GROUND = {y * STRIDE + x for x in range(1, floor.WIDTH + 1) for y in range(1, floor.HEIGHT + 1)}
_ONLY_FOR_HEROES = ("dying", "initiative", MORTAL)
_AIMED = ("attack", "rouse", "tend", "unnerve")
_OF_A_ROOM = {"obstacle": "obstacle", "spot": "trap", "disarm": "trap"}


def state_faults(state: Tiny) -> list[str]:
    """Later checks lean on earlier ones, so the first fault ends the search."""
    if faults := checks.table_faults(state, (*state.heroes, *state.enemies)):
        return faults
    for hero in state.heroes.values():
        for fault in characters.sheet_faults(state.content, hero):
            return [f"an adventurer is impossible: {fault}"]
    musts: dict[str, Callable[[], object]] = {
        "it has too many figures or things": lambda: (
            len(state.heroes) <= 2 * MOST_HEROES
            and len(state.enemies) <= MOST_ENEMIES
            and max(len(state.ground), len(state.obstacles), len(state.trials), len(state.rooms))
            <= _MOST_THINGS
        ),
        "the fight or the delve has an impossible count": lambda: numbers_within(
            0, _LARGEST, (state.fight, state.delve)
        ),
        "its seats are impossible": lambda: (
            state.solo == (state.setup.mode == "solo")
            and all(key == hero.id and hero.seat in state.players for key, hero in state.heroes.items())
            and (state.solo or all_differ(hero.seat for hero in state.party))
        ),
        "an enemy is impossible": lambda: all(
            key == each.id
            and key not in state.heroes
            and not any(enemy_faults(state.content, each.kind))
            and set(each.traits) <= state.content.traits.keys()
            and each.last_hit_by in ("", *state.heroes)
            and not each.down
            and sheet.arms(state, each)
            for key, each in state.enemies.items()
        ),
        "the dungeon is impossible": lambda: _is_dug_soundly(state),
        "a figure is impossible": lambda: all(_stands_soundly(state, each) for each in state.figures),
        "an item is impossible": lambda: _has_sound_items(state),
        "a standing answer is unknown": lambda: all(
            key in asking.STANDING and answer in asking.STANDING[key].answers
            for hero in state.heroes.values()
            for key, answer in hero.answers.items()
        ),
        "a question is impossible": lambda: all(
            key in state.trials
            and asking.is_known(each.kind)
            and each.detail in each.options
            and each.owner in ("", *state.heroes)[not state.guided :]
            for key, each in state.pending.items()
        ),
        "a Test is impossible": lambda: (
            all(_is_possible(state, each) for each in state.trials.values())
            and all(each.skill in state.content.skills for each in state.obstacles.values())
        ),
        "an unfinished adventurer is impossible": lambda: all(
            _is_draftable(state.content, each.answers) for each in state.drafts.values()
        ),
        "the delve is impossible": lambda: _is_delvable(state),
    }
    return next(([fault] for fault, holds in musts.items() if not holds()), [])


def import_faults(rules: Rules[Tiny], states: Sequence[Tiny], journal: Sequence[Entry]) -> list[str]:
    faults = chain(checks.journal_faults(journal), checks.rehearsal_faults(rules, states, _rehearsals))
    return list(islice(faults, 1))


def _rehearsals(state: Tiny) -> Iterator[checks.Rehearsal]:
    yield from checks.table_rehearsals(state)
    for key, trial in state.trials.items() if state.guided else ():
        if key in state.results:
            yield (state.results[key], trial), "overturn", {"roll": key}


def _has_sound_items(state: Tiny) -> bool:
    """The adventurers' own are checked with their sheets."""
    held = [each.held for each in state.ground.values()]
    held += [each for enemy in state.enemies.values() for each in enemy.items.values()]
    return not any(
        fault for each in held for fault in characters.item_faults(state.content, each.item)
    ) and all(0 <= each.at < STRIDE * STRIDE for each in state.ground.values())


def _stands_soundly(state: Tiny, figure: Figure) -> bool:
    on_the_map = not state.on_grid or figure.status == "dead" or floor.room_at(state, figure.at)
    return (
        0 <= figure.hp <= sheet.max_hp(state, figure)
        and figure.up == (figure.hp > 0)
        and figure.conditions.keys() <= state.content.conditions.keys()
        and 0 <= figure.actions < 100
        and 0 <= figure.at < STRIDE * STRIDE
        and len(figure.items) <= _MOST_THINGS
        and (bool(state.fight) or not figure.fighting)
        and (figure.fighting or not figure.turn)
        and bool(on_the_map)
    )


def _is_dug_soundly(state: Tiny) -> bool:
    rooms = state.rooms
    squares = [square for room in rooms.values() for square in room.squares]
    return (
        bool(rooms) == bool(state.on_grid or state.delve)
        and (not rooms or (floor.GATE in rooms and rooms[floor.GATE].seen))
        and len(set(squares)) == len(squares)
        and _GROUND.issuperset(squares)
        and all(
            room.squares
            and distance(room.threshold, room.squares[0]) == 1
            and (key == floor.GATE or (room.parent in rooms and room.threshold in rooms[room.parent].squares))
            for key, room in rooms.items()
        )
    )


def _is_possible(state: Tiny, trial: Trial) -> bool:
    present = {each.id for each in state.figures}
    return (
        trial.kind in (*OUTCOMES, "defend", "extra")
        and trial.skill in state.content.skills
        and trial.actor in present
        and trial.target in ("", *present)
        and (trial.blow.target in present if trial.blow else trial.kind not in ("attack", "evade", "defend"))
        and (trial.pool is None or 1 <= trial.pool.dice <= 3)
        and (trial.actor in state.heroes or trial.kind not in _ONLY_FOR_HEROES)
        and (bool(trial.target) or trial.kind not in _AIMED)
        and (trial.blow is None or _can_land(state, trial, trial.blow, present))
        and _has_its_place(state, trial)
    )


def _can_land(state: Tiny, trial: Trial, blow: Blow, present: set[str]) -> bool:
    return (
        (blow.attacker in present if blow.attacker else trial.kind not in ("attack", "evade", "defend"))
        and (not blow.condition or blow.condition in state.content.conditions)
        and 0 <= blow.amount <= _LARGEST
    )


def _has_its_place(state: Tiny, trial: Trial) -> bool:
    """For a Test that is the delve's own."""
    if trial.kind not in ("scout", "wake", "parley", *_OF_A_ROOM):
        return True
    room = state.rooms.get(state.delve.at) if state.delve else None
    if room is None or (trial.kind == "scout" and trial.detail not in state.rooms):
        return False
    return _OF_A_ROOM.get(trial.kind, room.holds) == room.holds


def _is_draftable(content: Content, answers: list[str]) -> bool:
    for given, answer in enumerate(answers):
        question = drafting.next_question(content, answers[:given])
        if isinstance(question, Recipe) or answer not in question[1]:
            return False
    return True


def _is_delvable(state: Tiny) -> bool:
    delve, tables = state.delve, state.content.delve
    if delve is None or state.guided:
        return delve is None and state.guided
    stock: dict[str, Container[str]] = {
        "enemies": state.content.enemies,
        "lair": state.content.enemies,
        "obstacle": tables.obstacles,
        "trap": tables.traps,
    }
    return (
        delve.site in tables.sites
        and delve.at in state.rooms
        and state.rooms[floor.GATE].done
        and state.rooms[delve.at].seen
        and state.enemies_act
        and (delve.stage == "fighting" or not state.fight)
        and not any(each.hidden for each in state.enemies.values())
        and bool(state.party or delve.to_make or delve.stage != "gate" or not state.solo)
        and delve.number >= 1
        and max(delve.size, delve.to_make) <= MOST_PLAYERS
        and all(
            (room.holds == "nothing" and room.done) or room.what in stock.get(room.holds, ())
            for room in state.rooms.values()
        )
        and (
            delve.stage != "facing" or state.rooms[delve.at].holds in ("trap", "obstacle") or bool(state.foes)
        )
    )
