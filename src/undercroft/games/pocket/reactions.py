"""Tumble, Ethereal Shield and Ward of Protection: each cancels one blow after the monsters have rolled."""

from collections.abc import Sequence

from undercroft.engine.choices import Caption, Choice, Question
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.pocket.content import Attribute
from undercroft.games.pocket.fudge import ANY_PRICE
from undercroft.games.pocket.skills import can_interrupt, pay_for_interrupt, skill_odds, skill_test
from undercroft.games.pocket.specials import Blow
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.threat import loss

REACTIONS: dict[str, Attribute | None] = {
    "tumble": "agility",
    "ethereal-shield": None,
    "ward-of-protection": None,
}
"""Each with the attribute that it tests, or None if it cannot fail."""


class Endure(Choice, frozen=True):
    verb = "endure"

    def caption(self, state: Pocket) -> Caption:
        return Caption("Take it", rule="damage")


class Cancel(Choice, frozen=True):
    key: str
    blows: Sequence[Blow]
    index: int

    @property
    def id(self) -> str:
        monster = self.blows[self.index].monster
        earlier = sum(blow.monster is monster for blow in self.blows[: self.index])
        return f"{self.key}:{monster.letter.lower()}" + (f":{earlier + 1}" if earlier else "")

    @property
    def rest(self) -> list[Blow]:
        return [blow for index, blow in enumerate(self.blows) if index != self.index]

    def caption(self, state: Pocket) -> Caption:
        entry, attribute = state.content.abilities[self.key], REACTIONS[self.key]
        odds = skill_odds(state, entry, attribute) if attribute else 1.0
        blow = self.blows[self.index]
        spared = "no stun" if blow.stuns else f"lose {loss(state, self.rest)} HP"
        return Caption(
            f"{entry.name}: {state.name(blow.monster)}",
            f"{percent(odds)}: {spared}" if attribute else spared,
            f"{entry.ap} AP",
            odds,
            rule=self.key,
        )


class React(Question, frozen=True):
    blows: Sequence[Blow]

    def prompt(self, state: Pocket) -> str:
        return f"{outlook(state, self.blows)} React?"


def outlook(state: Pocket, blows: Sequence[Blow]) -> str:
    lost, hp = loss(state, blows), state.hero.hp
    words = "you die" if lost >= hp else f"you lose {lost} of your {hp} HP" if lost else "you lose no HP"
    words += " and are stunned" if any(blow.stuns for blow in blows) else ""
    words += " and are chilled" if any(blow.chills for blow in blows) and not state.combat.chilled else ""
    return f"As it stands {words}."


def react(table: Table, state: Pocket, blows: list[Blow]) -> list[Blow]:
    """The blows that are left once the hero has reacted."""
    for key in state.profession.abilities:
        if key in REACTIONS and blows and can_interrupt(state, key) and _harmful(state, blows):
            blows = _offer(table, state, key, blows)
    return blows


def _offer(table: Table, state: Pocket, key: str, blows: list[Blow]) -> list[Blow]:
    choice = table.ask([Endure(), *(Cancel(key, blows, index) for index in range(len(blows)))], React(blows))
    if not isinstance(choice, Cancel):
        return blows
    pay_for_interrupt(table, state, key)
    entry, attribute = state.content.abilities[key], REACTIONS[key]
    if attribute and not skill_test(table, state, entry, attribute, stakes=lambda: peril(state, blows)):
        return blows
    table.tell(Note(f"{state.name(blows[choice.index].monster)}'s attack comes to nothing.", "good"))
    return choice.rest


def peril(state: Pocket, blows: Sequence[Blow]) -> int:
    """Blows are decisive if they leave the hero at a third of Max HP or less; at any price if they kill."""
    lost = loss(state, blows)
    left = state.hero.hp - lost
    if left <= 0:
        return ANY_PRICE
    return 2 if lost and 3 * left <= stats(state).max_hp else 0


def _harmful(state: Pocket, blows: list[Blow]) -> bool:
    """Nobody is asked about blows that armor stops whole."""
    if sum(blow.damage for blow in blows) + state.combat.splash > stats(state).armor:
        return True
    return any(b.poison or b.drain or b.stuns or (b.chills and not state.combat.chilled) for b in blows)
