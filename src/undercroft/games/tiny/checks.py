"""What is impossible about a saved game."""

from collections.abc import Callable, Container

from undercroft.dungeon.squares import distance, point
from undercroft.games.tiny import asking, floor, sheet
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.making import characters, drafting
from undercroft.games.tiny.pack_checks import content_faults, enemy_faults
from undercroft.games.tiny.state import Figure, Tiny, Trial
from undercroft.games.tiny.things import Recipe
from undercroft.games.tiny.trials import OUTCOMES
from undercroft.roleplay.rules import seats_are_sound

__all__ = ["content_faults", "state_faults"]


def state_faults(state: Tiny) -> list[str]:
    for hero in state.heroes.values():
        for fault in characters.sheet_faults(state.pack, hero):
            return [f"an adventurer is impossible: {fault}"]
    checks: dict[str, Callable[[], object]] = {
        "its seats are impossible": lambda: (
            seats_are_sound(state)
            and state.solo == (state.setup.mode == "solo")
            and all(key == hero.id and hero.seat in state.players for key, hero in state.heroes.items())
        ),
        "an enemy is impossible": lambda: all(
            key == each.id
            and not any(enemy_faults(state.pack, each.kind))
            and set(each.traits) <= state.pack.traits.keys()
            and each.last_hit_by in ("", *state.heroes)
            and not each.down
            and sheet.arms(state, each)
            for key, each in state.enemies.items()
        ),
        "the dungeon is impossible": lambda: _is_dug_soundly(state),
        "a figure is impossible": lambda: all(_stands_soundly(state, each) for each in state.figures),
        "a standing answer is unknown": lambda: all(
            key in asking.STANDING and answer in asking.STANDING[key].answers
            for hero in state.heroes.values()
            for key, answer in hero.answers.items()
        ),
        "a question is impossible": lambda: all(
            key == str(each.number)
            and key in state.trials
            and asking.is_known(each.kind)
            and each.options
            and each.owner in ("", *state.heroes)[not state.guided :]
            for key, each in state.pending.items()
        ),
        "a Test is impossible": lambda: (
            all(_is_possible(state, each) for each in state.trials.values())
            and all(each.skill in state.pack.skills for each in state.obstacles.values())
        ),
        "an unfinished adventurer is impossible": lambda: all(
            _is_draftable(state.pack, each.answers) for each in state.drafts.values()
        ),
        "the delve is impossible": lambda: _is_delvable(state),
    }
    return [fault for fault, holds in checks.items() if not holds()]


def _stands_soundly(state: Tiny, figure: Figure) -> bool:
    on_the_map = not state.on_grid or figure.status == "dead" or floor.room_at(state, figure.at)
    return (
        0 <= figure.hp <= sheet.max_hp(state, figure)
        and figure.up == (figure.hp > 0)
        and figure.conditions.keys() <= state.pack.conditions.keys()
        and 0 <= figure.actions < 100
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
        and all(1 <= x <= floor.WIDTH and 1 <= y <= floor.HEIGHT for x, y in map(point, squares))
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
        and trial.skill in state.pack.skills
        and trial.actor in present
        and trial.target in ("", *present)
        and (trial.blow.target in present if trial.blow else trial.kind not in ("attack", "evade", "defend"))
        and (trial.pool is None or 1 <= trial.pool.dice <= 3)
    )


def _is_draftable(pack: Content, answers: list[str]) -> bool:
    for given, answer in enumerate(answers):
        question = drafting.next_question(pack, answers[:given])
        if isinstance(question, Recipe) or answer not in question[1]:
            return False
    return True


def _is_delvable(state: Tiny) -> bool:
    delve, tables = state.delve, state.pack.delve
    if delve is None or state.guided:
        return delve is None and state.guided
    stock: dict[str, Container[str]] = {
        "enemies": state.pack.enemies,
        "lair": state.pack.enemies,
        "obstacle": tables.obstacles,
        "trap": tables.traps,
    }
    return (
        delve.site in tables.sites
        and delve.at in state.rooms
        and state.rooms[floor.GATE].done
        and min(delve.hours, delve.to_make, delve.number - 1) >= 0
        and all(
            (room.holds == "nothing" and room.done) or room.what in stock.get(room.holds, ())
            for room in state.rooms.values()
        )
        and (
            delve.stage != "facing" or state.rooms[delve.at].holds in ("trap", "obstacle") or bool(state.foes)
        )
    )
