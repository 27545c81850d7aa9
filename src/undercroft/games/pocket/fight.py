"""One step of a fight: the hero does one thing, or ends the round and the monsters act."""

from functools import partial
from operator import attrgetter

from undercroft.engine.choices import Blocked, Caption, Choice, Preferences
from undercroft.engine.events import Note
from undercroft.engine.rules import Preference
from undercroft.engine.table import Table
from undercroft.games.pocket.abilities.cleric import prayer_gain
from undercroft.games.pocket.aims import adjacent
from undercroft.games.pocket.deeds import Deed, Turn, refusal
from undercroft.games.pocket.effects import drop_effect, end_effects
from undercroft.games.pocket.encounter import begin_round, end_fight
from undercroft.games.pocket.gear import gear_blocked, settle_gear
from undercroft.games.pocket.harm import cannot_heal, restore_ap
from undercroft.games.pocket.monster_phase import monster_phase
from undercroft.games.pocket.movement import move_choices
from undercroft.games.pocket.powers import (
    ATTACK,
    LINK,
    POWERS,
    QUICK_STRIKE,
    Power,
    Use,
    can_act,
    no_action,
    power_choices,
    powers_blocked,
)
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.threat import could_die, has_tricks, risk_in_words, worst_loss

ROUND_END = Preference(
    "round_end",
    "After your action",
    {
        "auto": "stop only for a follow-up, or when you could die",
        "ask": "stop whenever you could still use something",
    },
)


class EndRound(Deed, frozen=True):
    acted: bool

    @property
    def id(self) -> str:
        return "end-round" if self.acted else "wait"

    def caption(self, state: Pocket) -> Caption:
        risk = risk_in_words(state)
        if not self.acted and (gain := prayer_gain(state)):
            return Caption("Wait and pray", f"+{gain} AP, {risk}", rule="prayer")
        return Caption("End the round" if self.acted else "Wait", risk, rule="round")

    def perform(self, table: Table, state: Pocket) -> None:
        fight = state.combat
        fight.begun = True
        if not self.acted and fight.actions:
            drop_effect(state, LINK)
        monster_phase(table, state)
        if state.outcome or not fight.monsters:
            return
        if not self.acted and (gain := prayer_gain(state)):
            restore_ap(table, state, gain, state.content.abilities["prayer"].name)
        if state.hero.effects:
            if gain := state.hero.effect_total("ap_each_round"):
                restore_ap(table, state, gain, state.content.abilities[LINK].name)
            end_effects(state, "round")
        begin_round(table, state)


class Vigil(Deed, frozen=True):
    verb = "pray-until-healed"

    def caption(self, state: Pocket) -> Caption:
        return Caption("Pray and Heal until full", "stops at any danger", rule="prayer")

    def perform(self, table: Table, state: Pocket) -> None:
        state.combat.vigil = True


class FightTurn(Turn, frozen=True):
    @property
    def topic(self) -> str:
        return "fight"

    def prompt(self, state: Pocket) -> str:
        fight = state.combat
        if not fight.actions:
            return "You are stunned: no action this round."
        if not _action_left(state):
            return "Anything more before the monsters act?"
        if fight.actions > 1:
            return f"Action {min(fight.actions, len(fight.taken) + 1)} of {fight.actions}."
        return "You are unseen. Your action." if fight.sneaking else "Your action."

    def blocked(self, state: Pocket) -> list[Blocked]:
        blocked = powers_blocked(state) + gear_blocked(state)
        if not can_act(state, "move"):
            blocked.append(refusal(state, "move", "Move", no_action(state)))
        elif not move_choices(state):
            blocked.append(refusal(state, "move", "Move", "you are hemmed in"))
        return blocked

    def standing_answer(self, state: Pocket, preferences: Preferences) -> Choice | None:
        """Once the action is spent the round ends by itself, unless there is cause to stop."""
        fight = state.combat
        if not fight.taken or _action_left(state):
            return None
        if preferences["round_end"] == "ask" or could_die(state):
            return None if power_choices(state) else _END_ROUND
        moved = fight.taken[-1] == "move"  # That can bring something new into reach.
        for use in power_choices(state, _aimed_or_follow_up if moved else _FOLLOW_UP):
            if moved or (use.power.follow_up and use.power.follow_up(state, use)):
                return None
        return _END_ROUND


def _aimed_or_follow_up(power: Power) -> object:
    return power.aim or power.follow_up


_FOLLOW_UP = attrgetter("follow_up")
_END_ROUND, _WAIT = EndRound(acted=True), EndRound(acted=False)
_FIGHT_TURN = FightTurn()


def fight_step(table: Table, state: Pocket) -> None:
    if state.combat.vigil:
        _keep_vigil(table, state)
    else:  # After the action a preference usually answers, and then nothing need be listed.
        choices = partial(fight_choices, state) if state.combat.taken else fight_choices(state)
        table.ask(choices, _FIGHT_TURN).perform(table, state)
    if state.fight and not state.fight.monsters and not state.outcome:
        end_fight(table, state)
        if not state.outcome:
            table.tell(Note("The fight is won.", "good"))
    if state.fight is None and not state.outcome:
        settle_gear(table, state)


def fight_choices(state: Pocket) -> list[Deed]:
    """The likeliest come first: attacks while the action is unspent, and then ending the round."""
    uses, end = power_choices(state), _END_ROUND if state.combat.taken else _WAIT
    if can_act(state, "move"):
        others = [end, *move_choices(state)]
    elif can_act(state, "attack"):
        others = [end]
    else:
        return [end, *uses]
    attacks: list[Deed] = []
    for use in uses:
        (attacks if use.entry is ATTACK or (use.entry.range and use.entry.ap) else others).append(use)
    if _vigil_is_safe(state):
        others.append(Vigil())
    return attacks + others


def _action_left(state: Pocket) -> bool:
    fight = state.combat
    if QUICK_STRIKE in fight.used:
        return can_act(state, "attack") or can_act(state, "move")
    return len(fight.taken) < fight.actions


def _vigil_is_safe(state: Pocket) -> bool:
    if state.combat.taken or "heal" not in state.profession.abilities or cannot_heal(state):
        return False
    armor = stats(state).armor
    for monster in adjacent(state):
        if state.kind(monster).attacks[0].damage - monster.enfeebled > armor:
            return False  # The usual case, and far quicker to see.
    heal = state.content.abilities["heal"]
    affordable = stats(state).max_ap >= heal.ap and heal.amount > 0
    return affordable and not worst_loss(state) and not has_tricks(state) and prayer_gain(state) > 0


def _keep_vigil(table: Table, state: Pocket) -> None:
    """One round of Prayer and Heal. It stops once the hero is healed, or could be hurt."""
    heal = state.content.abilities["heal"]
    if _vigil_is_safe(state) and state.hero.ap >= heal.ap and "heal" not in state.combat.used:
        Use(POWERS["heal"], heal).perform(table, state)
    if _vigil_is_safe(state):
        _WAIT.perform(table, state)
    else:
        state.combat.vigil = False
