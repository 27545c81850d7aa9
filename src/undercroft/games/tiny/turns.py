"""A fight's order: those who passed initiative, then the enemies, then those who failed."""

from collections.abc import Sequence

from msgspec import structs

from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.tiny import ammo, harm, measure, sheet
from undercroft.games.tiny.state import Fight, Figure, Hero, Phase, Tiny, Trial
from undercroft.games.tiny.trials import outcome_of, request, say, wear_off

_NEXT: dict[Phase, Phase] = {"first": "enemies", "enemies": "last", "last": "first"}
_OUTLASTING = ("poisoned", "drunk")
_OF_THE_FIGHT = ("initiative", "attack", "defend", "evade", "extra", "scroll", "unnerve")


def phase_of(figure: Figure) -> str:
    return figure.initiative if isinstance(figure, Hero) else "enemies"


def initiative(hero: Hero) -> Trial:
    return Trial("initiative", hero.id, "initiative", "initiative")


def is_rolling_initiative(state: Tiny, hero: Hero) -> bool:
    waiting = (state.trials[key] for key in state.pending)
    return any(each.kind == "initiative" and each.actor == hero.id for each in waiting)


def start_fight(
    table: Table,
    state: Tiny,
    heroes: Sequence[Hero],
    boons: tuple[str, ...] = (),
    banes: tuple[str, ...] = (),
) -> None:
    state.fight = Fight()
    table.tell(Note("A fight", "heading"))
    for figure in (*state.foes, *heroes):
        enlist(table, state, figure, boons, banes)


def enlist(
    table: Table, state: Tiny, figure: Figure, boons: tuple[str, ...] = (), banes: tuple[str, ...] = ()
) -> None:
    """Initiative that has been rolled already is kept."""
    figure.fighting, figure.fled = True, False
    if not isinstance(figure, Hero) or figure.initiative:
        _catch_up(table, state, figure)
    elif not is_rolling_initiative(state, figure):
        request(table, state, structs.replace(initiative(figure), boons=boons, banes=banes))


@outcome_of("initiative")
def _after_initiative(table: Table, state: Tiny, trial: Trial) -> None:
    hero = state.heroes[trial.actor]
    hero.initiative = "first" if trial.passed else "last"
    if hero.turn == "ready":  # The roll has been overturned, and its turn is still to be taken.
        hero.turn, hero.actions = "", 0
    _catch_up(table, state, hero)


def _catch_up(table: Table, state: Tiny, figure: Figure) -> None:
    """A latecomer acts this round, unless its phase is over."""
    fight = state.fight
    if fight and fight.round and figure.fighting and not figure.turn and phase_of(figure) == fight.phase:
        begin_turn(table, state, figure)


def next_phase(table: Table, state: Tiny) -> None:
    fight = state.fight
    assert fight is not None
    unplaced = (hero for hero in state.party if hero.fighting and not hero.initiative)
    if hero := next((each for each in unplaced if not is_rolling_initiative(state, each)), None):
        request(table, state, initiative(hero))  # Its roll has been struck out.
        return
    fight.phase = _NEXT[fight.phase]
    if fight.phase == "first":
        fight.round, fight.unattended = fight.round + 1, fight.unattended + 1
        table.tell(Note(f"Round {fight.round}", "heading"))
        for figure in state.figures:
            figure.turn = ""
    for figure in state.figures:
        figure.struck_with = {}
        _catch_up(table, state, figure)


def begin_turn(table: Table, state: Tiny, figure: Figure) -> None:
    figure.turn, figure.actions = "ready", sheet.actions_a_turn(state, figure)
    figure.evading, figure.struck_with, figure.resumes = False, {}, None
    if "regenerating" in figure.traits and figure.up:
        harm.heal(table, state, figure, state.content.traits["regenerating"].amount, "regeneration")


def end_turn(figure: Figure) -> None:
    if figure.resumes is None:
        wear_off(figure.conditions)
    figure.stop_acting()


def give_action(figure: Figure) -> None:
    """Out of turn, it neither uses up the figure's own turn nor counts as another."""
    if not figure.to_act:
        figure.resumes = figure.turn
    figure.actions, figure.turn = figure.actions + 1, "acting"


def leave_fight(table: Table, figure: Figure) -> None:
    figure.fighting, figure.fled, figure.turn, figure.actions = False, True, "", 0
    say(table, f"{figure.name} leaves the fight.")


def verdict(state: Tiny) -> str:
    """Why the fight is over, or ""."""
    if not any(enemy.fighting for enemy in state.enemies.values()):
        return "The fight is won."
    if not any(hero.fighting for hero in state.heroes.values()):
        return "The party is routed." if state.party else "The party has fallen."
    return ""


def end_fight(table: Table, state: Tiny, words: str) -> None:
    state.fight = None
    table.tell(Note(words, "heading"))
    # What was still to be answered about the fight ends with it.
    state.pending = {
        key: each
        for key, each in state.pending.items()
        if each.kind == "fumble" or state.trials[key].kind not in _OF_THE_FIGHT
    }
    # Overturned now, an initiative would pass for an early one in the next fight.
    state.trials = {key: each for key, each in state.trials.items() if each.kind != "initiative"}
    for figure in state.figures:
        figure.fighting = figure.focused = figure.evading = False
        figure.turn, figure.actions, figure.struck_with, figure.sway = "", 0, {}, None
        figure.conditions = {
            name: left for name, left in figure.conditions.items() if name in _OUTLASTING or not left
        }
        if isinstance(figure, Hero):
            figure.initiative, figure.fled, figure.helped_by = "", False, []
        else:
            figure.spent = []
            for held in figure.items.values():
                held.unloaded = False
    state.enemies = {key: each for key, each in state.enemies.items() if not each.fled}
    if not state.on_grid:
        measure.regroup(state)
    ammo.test_after_fight(table, state)
