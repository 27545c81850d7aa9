"""Codex drills: one monster after another, with those that the player misses coming up most."""

from msgspec import Struct

from undercroft.engine.table import Table
from undercroft.games.ktane.content import ECHO, Codex, Monster
from undercroft.games.ktane.manual import Trail
from undercroft.games.ktane.state import Drill, Trainer

WEIGHT_OF_A_MISS = 6
MOST_MISSES = 3


class Card(Struct, frozen=True):
    monster: Monster
    bob: bool = False

    @property
    def name(self) -> str:
        variant = " with BOB" if self.bob else " without BOB"
        return self.monster.name + variant * bool(self.monster.presses_with_bob)


def cards(codex: Codex) -> dict[str, Card]:
    deck = {}
    for key, monster in codex.monsters.items():
        deck[key] = Card(monster)
        if monster.presses_with_bob:
            deck[f"{key}-bob"] = Card(monster, bob=True)
    return deck


def card_in_play(state: Trainer) -> str:
    if state.drill:
        return state.drill.card
    assert state.fight is not None
    return next(
        key
        for key, card in cards(state.content).items()
        if card.monster.number == state.fight.number
        and (card.bob == state.bob or not card.monster.presses_with_bob)
    )


def note_miss(state: Trainer) -> None:
    card = card_in_play(state)
    state.misses[card] = min(MOST_MISSES, state.misses.get(card, 0) + 1)


def note_win(state: Trainer, drill: Drill) -> None:
    """A clean win makes up for one miss."""
    drill.left, drill.beaten = drill.left - 1, drill.beaten + 1
    if not state.slipped:
        drill.clean += 1
        if (misses := state.misses.pop(drill.card, 0)) > 1:
            state.misses[drill.card] = misses - 1


def deal(table: Table, state: Trainer, drill: Drill) -> None:
    """Never the same card twice running."""
    deck = cards(state.content)
    weighted = [
        key
        for key in deck
        if key != drill.card
        for _ in range(1 + WEIGHT_OF_A_MISS * state.misses.get(key, 0))
    ]
    drill.card, drill.after = table.any_of(weighted, "drill"), ""
    card, trail = deck[drill.card], Trail(0)
    if ECHO in card.monster.sequence(card.bob):
        earlier = [key for key, each in deck.items() if _can_be_echoed(each)] or list(deck)
        drill.after = table.any_of(earlier, "drill")
        trail.complete(trail.fight_with(deck[drill.after].monster, deck[drill.after].bob))
    state.fight = trail.fight_with(card.monster, card.bob)


def _can_be_echoed(card: Card) -> bool:
    presses = card.monster.sequence(card.bob)
    return len(presses) > 1 and ECHO not in presses
