"""Rousing, healing, potions, and sharing ammunition."""

from functools import partial

from undercroft.engine.choices import Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import ammo, effects, harm, sheet
from undercroft.games.tiny.acts.base import HELP, Act, why_apart, why_no_hand
from undercroft.games.tiny.state import Figure, Held, Hero, Tiny, Trial
from undercroft.games.tiny.trials import attempt, outcome_of, say

BREW = "potion"


def rouse(state: Tiny, figure: Figure, patient: Hero) -> Act:
    trial = Trial("rouse", figure.id, f"Save to rouse {patient.name}", save=True, target=patient.id)

    def run(table: Table) -> None:
        patient.helped_by += [figure.id] * (not figure.fighting)
        attempt(table, state, trial)

    tried = f"{patient.name} must Save before {figure.name} tries again" * (figure.id in patient.helped_by)
    name, slot = f"rouse:{figure.id}:{patient.id}", Slot(HELP, "heart-pulse", -1)
    reason = why_apart(state, figure, patient) or tried
    return Act(name, f"{figure.name} rouses {patient.name}", slot, run, reason, rule="dying", trial=trial)


def tend(state: Tiny, figure: Figure, patient: Figure, cures: bool = False) -> Act:
    """Outside a fight a Healer could try until all were whole, so with no Game Master each gets one try."""
    verb, mark = "cure" if cures else "heal", f"tended-{patient.id}"
    trial = Trial("tend", figure.id, f"{verb} {patient.name}", "healing", target=patient.id, detail=verb)
    rationed = not (figure.fighting or state.guided or cures)

    def run(table: Table) -> None:
        figure.spent += [mark] * rationed
        attempt(table, state, trial)

    reason = why_apart(state, figure, patient) or ("" if cures else harm.why_no_healing(state, patient))
    reason = reason or f"{patient.name} has been tended since the last fight" * (
        rationed and mark in figure.spent
    )
    name, label = f"{verb}:{figure.id}:{patient.id}", f"{figure.name} {verb}s {patient.name}"
    return Act(
        name, label, Slot(HELP, "bandage"), run, reason, rule="healer", trial=trial, noted=figure.fighting
    )


@outcome_of("tend")
def _after_tending(table: Table, state: Tiny, trial: Trial) -> None:
    patient = state.figure(trial.target)
    if trial.passed and trial.detail == "cure":
        effects.cure(table, state, patient)
    elif trial.passed:
        amount = state.content.traits["healer"].amount
        harm.heal(table, state, patient, amount, f"{state.figure(trial.actor).name}'s care")


def use(state: Tiny, figure: Figure, key: str, target: Figure) -> Act:
    item = figure.items[key].item

    def run(table: Table) -> None:
        sheet.take(state, figure, key)
        say(
            table,
            f"{figure.name} uses the {item.name.lower()}{'' if target is figure else f' on {target.name}'}.",
        )
        effects.apply(table, state, item, figure, [target])

    pointless = effects.why_pointless(state, item, target)
    return Act(
        f"use:{figure.id}:{key}:{target.id}",
        f"{item.name}: {target.name}",
        Slot(HELP, "flask-round", 1),
        run,
        pointless or why_apart(state, figure, target) or why_no_hand(figure),
        dress=partial(dict, detail=item.text, group=item.name),
        noted=not pointless,
    )


def share(state: Tiny, giver: Hero, taker: Hero, key: str) -> Act:
    reason = f"{giver.name} has no ammo to share" * (not ammo.supply(giver))
    return Act(
        f"share:{giver.id}:{taker.id}:{key}",
        f"{giver.name} shares ammo with {taker.name}",
        Slot(HELP, "bow-arrow", 2),
        lambda table: ammo.share(table, state, giver, taker, key),
        reason or "ammo is shared once, just after a fight" * (not taker.items[key].may_retest),
        rule="ammo",
        dress=partial(dict, detail="Each rolls 1d6, and either may run out"),
        noted=False,
    )


def brew(state: Tiny, hero: Hero) -> Act:
    trial = Trial("brew", hero.id, "brew a potion", "alchemy")

    def run(table: Table) -> None:
        hero.spent.append("alchemist")
        attempt(table, state, trial)

    reason = "an Alchemist brews once a day" * (not sheet.may_use(hero, "alchemist"))
    reason = reason or sheet.why_full(hero)
    slot = Slot(HELP, "flask-conical", 3)
    return Act(
        f"brew:{hero.id}", f"{hero.name} brews a potion", slot, run, reason, rule="alchemist", trial=trial
    )


@outcome_of("brew")
def _after_brewing(table: Table, state: Tiny, trial: Trial) -> None:
    if trial.passed:
        hero, potion = state.figure(trial.actor), state.content.items[BREW]
        sheet.give(state, hero, Held(potion))
        say(table, f"{hero.name} has one more {potion.name.lower()}.", "good")


def consumables(figure: Figure, kind: str) -> list[str]:
    """One of each."""
    return list(
        {held.item.name: key for key, held in figure.items.items() if held.item.kind == kind}.values()
    )


def aiding_acts(state: Tiny, hero: Hero) -> list[Act]:
    allies = [each for each in state.party if each is not hero and each.fighting == hero.fighting]
    acts = [rouse(state, hero, each) for each in allies if each.down]
    if "healer" in hero.traits:
        acts += [tend(state, hero, each) for each in allies if each.hp < sheet.max_hp(state, each)]
        acts += [tend(state, hero, each, cures=True) for each in allies if effects.ailments(each)]
    for key in consumables(hero, "potion"):
        shared = hero.items[key].item.effect in effects.ACTIVE
        acts += [use(state, hero, key, each) for each in (hero, *allies * shared)]
    if not hero.fighting:
        acts += [
            share(state, hero, ally, key) for ally in allies for key, held in ally.items.items() if held.empty
        ]
        acts += [brew(state, hero)] * ("alchemist" in hero.traits)
    return acts
