"""From a hit to a wound: a Defender may take it, then its target may evade it."""

from msgspec import structs

from undercroft.engine.table import Table
from undercroft.games.tiny import harm, measure, pools, sheet, weapons
from undercroft.games.tiny.asking import NO, YES, consult, reply_to
from undercroft.games.tiny.state import Blow, Enemy, Figure, Pool, Tiny, Trial
from undercroft.games.tiny.trials import attempt, outcome_of, request, say


def land(table: Table, state: Tiny, blow: Blow) -> None:
    target = state.figure(blow.target)
    if not target.up:
        return None
    for ally in state.side_of(target):
        able = "defender" in ally.traits and ally.up and ally is not target and ally.id not in blow.declined
        if able and measure.band(state, ally.at, target.at) == measure.CLOSE:
            prompt = (
                f"{target.name} ({target.hp} HP) is hit for {blow.amount}. "
                f"Does {ally.name} ({ally.hp} HP) take it?"
            )
            options = {YES: "Take the hit", NO: "Let it by"}
            trial = Trial("defend", ally.id, "Defender", blow=blow)
            return consult(table, state, "defend", trial, prompt, options, advised=ally.hp > target.hp)
    return _offer_evasion(table, state, blow)


@reply_to("defend")
def _defend(table: Table, state: Tiny, trial: Trial, key: str) -> None:
    assert trial.blow is not None
    defender = state.figure(trial.actor)
    if key == NO or not defender.up:
        return land(table, state, structs.replace(trial.blow, declined=(*trial.blow.declined, defender.id)))
    say(table, f"{defender.name} steps in front of {state.figure(trial.blow.target).name}, as a Defender.")
    return _offer_evasion(table, state, structs.replace(trial.blow, target=defender.id))


def evasion(state: Tiny, figure: Figure) -> Pool:
    """What it rolls once it has taken the Evade action. Advantage and Focus never count."""
    armed = any(held.in_hand and held.item.kind in ("weapon", "improvised") for held in figure.items.values())
    if "shield-bearer" in figure.traits and (isinstance(figure, Enemy) or sheet.holds(figure, "shield")):
        return _evasion_by(state, "shield-bearer")
    if "brawler" in figure.traits and not armed:
        return _evasion_by(state, "brawler")
    return Pool(1, pools.NEEDS)


def _evasion_by(state: Tiny, key: str) -> Pool:
    trait = state.content.traits[key]
    return Pool(trait.amount, pools.NEEDS, (trait.name,))


def evasion_now(state: Tiny, figure: Figure) -> Pool | None:
    if figure.evading:
        return evasion(state, figure)
    return _evasion_by(state, "goblin-agility") if "goblin-agility" in figure.traits else None


def _offer_evasion(table: Table, state: Tiny, blow: Blow) -> None:
    target = state.figure(blow.target)
    if harm.feeds(blow, target) or (pool := evasion_now(state, target)) is None:
        return _strike_home(table, state, blow)
    trial = Trial("evade", target.id, f"evade {blow.source}", blow=blow, pool=pool)
    options = {YES: f"Evade: {pools.in_brief(pool)}", NO: "Take the hit"}
    return consult(
        table, state, "evade", trial, f"{blow.source} hits {target.name} for {blow.amount}.", options
    )


@reply_to("evade")
def _evade(table: Table, state: Tiny, trial: Trial, key: str) -> None:
    if key != NO and state.figure(trial.actor).up:
        attempt(table, state, trial)
    else:
        _after_evading(table, state, trial)


@outcome_of("evade")
def _after_evading(table: Table, state: Tiny, trial: Trial) -> None:
    assert trial.blow is not None
    if not trial.passed:
        _strike_home(table, state, trial.blow)


def _strike_home(table: Table, state: Tiny, blow: Blow) -> None:
    target, attacker = state.figure(blow.target), state.figure(blow.attacker)
    if not harm.wound(table, state, blow):
        return
    if isinstance(target, Enemy) and attacker.id in state.heroes:
        target.last_hit_by = attacker.id
    if target.up and "venomous" in attacker.traits:
        venom = Blow(target.id, 0, "venom", condition="poisoned")
        request(table, state, Trial("save", target.id, "Save against venom", save=True, blow=venom))
    if not target.up and blow.weapon and "cleave" in attacker.traits:
        offer_free_attack(table, state, attacker, state.against(attacker), "Cleave")


def offer_free_attack(table: Table, state: Tiny, figure: Figure, targets: list[Figure], trait: str) -> None:
    if figure.up and (trials := weapons.free_attacks(state, figure, targets, trait)):
        options = {each.target: each.what for each in trials} | {NO: "Hold back"}
        prompt = f"{trait}: {figure.name} has a free attack, at Disadvantage."
        consult(table, state, "extra", Trial("extra", figure.id, trait), prompt, options)
