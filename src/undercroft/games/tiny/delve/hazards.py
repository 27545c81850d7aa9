"""Obstacles and traps."""

from collections.abc import Sequence
from functools import partial

from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.tiny.acts.testing import by_trade
from undercroft.games.tiny.delve import encounters, treasure
from undercroft.games.tiny.delve.offering import best, deed, venture
from undercroft.games.tiny.delve.placing import delve_of, here
from undercroft.games.tiny.resting import in_hours
from undercroft.games.tiny.state import Blow, Hero, Tiny, Trial
from undercroft.games.tiny.trials import outcome_of, request, say
from undercroft.roleplay.commands import Command


def obstacle_commands(table: Table, state: Tiny, heroes: Sequence[Hero]) -> list[Command]:
    obstacle = state.content.delve.obstacles[here(state).what]
    hours = in_hours(state.content.delve.numbers.obstacle_hours)
    stakes = "one try" if obstacle.prize else f"a failure costs {hours}"
    stakes = f"a failure risks {obstacle.harm} HP" if obstacle.harm else stakes
    commands = []
    for skill, label in obstacle.ways.items():
        trials = [
            Trial(
                "obstacle",
                hero.id,
                label[:1].lower() + label[1:],
                skill,
                boons=by_trade(hero, hero.trade.lower() in obstacle.trades),
            )
            for hero in heroes
        ]
        commands += venture(table, state, f"way:{skill}", label, trials, stakes)
    commands.sort(key=lambda each: -(each.caption(state).odds or 0))
    return (
        commands
        + [deed("pass-by", "Leave it alone", "", "footprints", partial(_pass_by, table, state))]
        * obstacle.prize
    )


def _pass_by(table: Table, state: Tiny) -> None:
    here(state).prize = False
    encounters.clear(table, state)


@outcome_of("obstacle")
def _after_obstacle(table: Table, state: Tiny, trial: Trial) -> None:
    room, delve = here(state), delve_of(state)
    obstacle = state.content.delve.obstacles[room.what]
    table.tell(Note(obstacle.passed if trial.passed else obstacle.failed, "story"))
    room.prize = room.prize and trial.passed
    encounters.clear(table, state)
    if trial.passed or (obstacle.prize and not obstacle.harm):
        return
    numbers = state.content.delve.numbers
    if not obstacle.harm and delve.hours:
        lost = min(delve.hours, numbers.obstacle_hours)
        delve.hours -= lost
        gone = "An hour is" if lost == 1 else f"{lost} hours are"
        say(table, f"{gone} lost: {delve.hours} to spare.", "bad")
    else:  # With no hour to lose, haste has its own price.
        blow = Blow(trial.actor, obstacle.harm or numbers.haste_harm, obstacle.name.lower())
        request(table, state, Trial("save", trial.actor, f"Save against {blow.source}", save=True, blow=blow))


def approach_trap(table: Table, state: Tiny) -> None:
    """Whoever has the best eye for it goes first."""
    boons, banes = encounters.edge_of(here(state))
    trials = [
        Trial("spot", hero.id, "spot a trap", skill, boons=boons, banes=banes)
        for hero in state.party
        if hero.up
        for skill in ("traps", "noticing")
    ]
    if trial := best(state, trials):
        request(table, state, trial)


@outcome_of("spot")
def _after_looking(table: Table, state: Tiny, trial: Trial) -> None:
    trap = state.content.delve.traps[here(state).what]
    if trial.passed:
        say(table, f"{state.figure(trial.actor).name} spots it in time: {trap.name.lower()}.", "good")
    else:
        _spring(table, state, trial.actor)


def trap_commands(table: Table, state: Tiny, heroes: Sequence[Hero]) -> list[Command]:
    trials = [Trial("disarm", hero.id, "disarm the trap", "traps") for hero in heroes]
    stakes = (
        f"{'it guards treasure' if here(state).prize else 'its parts are worth gold'}; a failure springs it"
    )
    safe = deed(
        "pass-by", "Step round it", "Safe, and nothing gained", "footprints", partial(_pass_by, table, state)
    )
    return [*venture(table, state, "way:traps", "Disarm it", trials, stakes), safe]


@outcome_of("disarm")
def _after_disarming(table: Table, state: Tiny, trial: Trial) -> None:
    if not trial.passed:
        return _spring(table, state, trial.actor)
    if not here(state).prize:
        treasure.find_gold(table, state)
    return encounters.clear(table, state)


def _spring(table: Table, state: Tiny, first: str) -> None:
    trap = state.content.delve.traps[here(state).what]
    table.tell(Note(trap.text, "story"))
    _pass_by(table, state)
    for hero in [each for each in state.party if each.up and (trap.everyone or each.id == first)]:
        blow = Blow(hero.id, trap.harm, trap.name.lower(), element=trap.element, condition=trap.condition)
        request(
            table,
            state,
            Trial("save", hero.id, f"Save against {blow.source}", trap.skill, save=True, blow=blow),
        )
