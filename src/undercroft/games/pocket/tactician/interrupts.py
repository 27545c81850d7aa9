"""Answers given after the dice have fallen: reactions, Fudge Points and the Lucky Coin."""

from collections.abc import Sequence
from typing import Any

from undercroft.engine.choices import Choice
from undercroft.games.pocket.fudge import ANY_PRICE, FlipCoin, Fudge
from undercroft.games.pocket.reactions import REACTIONS, Cancel
from undercroft.games.pocket.rolls import TableRoll
from undercroft.games.pocket.skills import can_interrupt, skill_odds
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.tactician.situation import Situation
from undercroft.games.pocket.threat import Swing, loss


def react(state: Pocket, question: Any, choices: Sequence[Any]) -> Choice:
    endure: Choice = choices[0]
    lost = loss(state, question.blows)
    cancel: Cancel = min(choices[1:], key=lambda each: (loss(state, each.rest), not _stuns(each)))
    spared = lost - loss(state, cancel.rest)
    if lost >= state.hero.hp:
        return cancel
    now = Situation(state)
    entry, attribute = state.content.abilities[cancel.key], REACTIONS[cancel.key]
    worth = spared + now.pressure * _stuns(cancel)
    odds = skill_odds(state, entry, attribute) if attribute else 1
    return cancel if odds * worth > now.price(entry.ap) else endure


def adjust(state: Pocket, question: Any, choices: Sequence[Any]) -> Choice:
    """Points buy lasting gains, so they go on a roll only to save a life or to fell the last boss."""
    keep: Choice = choices[0]
    stakes = question.stakes() if question.stakes else 0
    helpful = [choice for choice in choices[1:] if choice.helps] if stakes else []
    for choice in helpful:
        if type(choice) is FlipCoin:
            return choice
    if not helpful:
        return keep
    cheapest: Fudge = min(helpful, key=lambda fudge: (fudge.price, fudge.roll.worth(fudge.roll.face)))
    if stakes == ANY_PRICE:
        return keep if _reaction_saves(state, question.rolls) else cheapest
    if isinstance(cheapest.roll, TableRoll) or (state.fight and state.room.boss and _all_in(state)):
        return cheapest if cheapest.price <= stakes else keep
    return keep


def _stuns(cancel: Cancel) -> bool:
    return cancel.blows[cancel.index].stuns


def _reaction_saves(state: Pocket, rolls: Sequence[Any]) -> bool:
    if not any(can_interrupt(state, key) for key, tested in REACTIONS.items() if tested is None):
        return False
    blows = [blow for roll in rolls if isinstance(roll, Swing) and (blow := roll.blow(roll.face))]
    return loss(state, sorted(blows, key=lambda blow: blow.damage)[:-1]) < state.hero.hp


def _all_in(state: Pocket) -> bool:
    """Two points are kept back for a killing blow."""
    return state.hero.fudge > 2 or Situation(state).toll > state.hero.hp
