"""What happens with nobody choosing it: the next phase, an enemy's action, a Save that falls due."""

from undercroft.engine.table import Table
from undercroft.games.tiny import harm, tactics, turns
from undercroft.games.tiny.acts.base import perform
from undercroft.games.tiny.asking import ALWAYS, is_held_up, owes_answer, settle, standing
from undercroft.games.tiny.state import Figure, Hero, Tiny
from undercroft.games.tiny.trials import request, say
from undercroft.roleplay.picks import decide

MOST_ROUNDS_UNATTENDED = 30


def advance(table: Table, state: Tiny) -> bool:
    """Does one such thing, if there is one."""
    waiting = is_held_up(state)
    if waiting and state.solo:  # With nobody else to hold up, one thing at a time is clearer.
        return False
    fight = state.fight
    if fight is None:
        return not waiting and _save_the_forsaken(table, state)
    stalled = "Neither side can settle it, and the fight breaks off." * (
        fight.unattended > MOST_ROUNDS_UNATTENDED
    )
    if not waiting and (words := turns.verdict(state) or stalled):
        turns.end_fight(table, state, words)
        return True
    movers = [each for each in state.figures if each.to_act]
    if not movers and not waiting:
        turns.next_phase(table, state)
        return True
    for figure in movers:
        if figure.up and _plays_itself(state, figure) and not owes_answer(state, figure):
            perform(table, state, figure, tactics.best_act(state, figure))
            return True
    # The dying go last in their phase, so that their friends can reach them first.
    if movers and not waiting and not any(each.up for each in movers):
        take_dying_turn(table, state, movers[0])
        return True
    return False


def _plays_itself(state: Tiny, figure: Figure) -> bool:
    return standing(figure, "turn") == ALWAYS if isinstance(figure, Hero) else state.enemies_act


def take_dying_turn(table: Table, state: Tiny, hero: Figure) -> None:
    save = harm.dying_save(hero)
    if hero.fighting:
        turns.end_turn(hero)
    request(table, state, save)


def _save_the_forsaken(table: Table, state: Tiny) -> bool:
    """Outside a fight the dying Save when they like, unless nobody is left to help them."""
    party = state.party
    if not party or any(hero.up for hero in party):
        return False
    take_dying_turn(table, state, party[0])
    return True


def is_waited_for(state: Tiny) -> list[Hero]:
    asked = {each.owner for each in state.pending.values()}
    return [
        hero
        for hero in state.party
        if hero.id in asked or (hero.to_act and hero.up) or (hero.down and not state.fight)
    ]


def stop_waiting(table: Table, state: Tiny, hero: Hero) -> None:
    """Answers what the adventurer has been asked, and plays what is left of its turn."""
    say(table, f"The table does not wait for {hero.name}.")
    if hero.down and not hero.fighting and not owes_answer(state, hero):
        take_dying_turn(table, state, hero)
    while True:
        if own := [each for each in state.pending.values() if each.owner == hero.id]:
            decide(
                table,
                state,
                own[0],
                own[0].detail,
                "",
                lambda *given: settle(table, state, *given),
                hero.name,
            )
        elif hero.up and hero.to_act:
            play_turn(table, state, hero)
        else:
            return


def play_turn(table: Table, state: Tiny, figure: Figure) -> None:
    """As far as its next question."""
    while figure.up and figure.to_act and not owes_answer(state, figure):
        perform(table, state, figure, tactics.best_act(state, figure))
