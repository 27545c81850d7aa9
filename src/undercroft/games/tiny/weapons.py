"""Whether an attack may be made, and the Test that it would be."""

from undercroft.games.tiny import harm, measure, pools, sheet
from undercroft.games.tiny.state import Blow, Figure, Held, Tiny, Trial

FOCUSED = 4


def why_not_with(state: Tiny, figure: Figure, key: str, heavy: bool, free: bool = False) -> str:
    """The rule for heavy weapons, which binds spells and items too."""
    others = [was_heavy for each, was_heavy in figure.struck_with.items() if each != key]
    if any(others):
        return "after a heavy weapon, nothing else attacks this turn"
    if heavy and others:
        return "a heavy weapon cannot follow another attack this turn"
    once = heavy and state.setup.heavy_once and key in figure.struck_with and not free
    return "at this table a heavy weapon attacks once a turn" * once


def why_unusable(state: Tiny, figure: Figure, key: str, held: Held, free: bool = False) -> str:
    """Whoever the target is."""
    weapon = held.item
    if weapon.reach == "ranged" and "claws" in figure.traits:
        return "Karhu cannot use ranged weapons"
    if held.broken or held.empty:
        return "it is broken" if held.broken else "it is out of ammo"
    if held.unloaded and (free or "quick-shot" not in figure.traits):
        return "it must be reloaded first"
    return why_not_with(state, figure, key, weapon.weight == "heavy", free)


def why_out_of_reach(state: Tiny, figure: Figure, held: Held, target: Figure) -> str:
    weapon, band = held.item, measure.band(state, figure.at, target.at)
    if weapon.reach == "melee" and band > (measure.NEAR if weapon.weight == "heavy" else measure.CLOSE):
        reach = "Near" if weapon.weight == "heavy" else "Close"
        return f"{target.name} is {measure.BANDS[band]}, and it reaches only {reach}"
    hidden = band != measure.CLOSE and not measure.sees(state, figure.at, target.at)
    return f"a wall hides {target.name}" * hidden


def attack_trial(
    state: Tiny, figure: Figure, key: str, held: Held, target: Figure, berserk: bool = False, free: str = ""
) -> Trial:
    """`free` names the trait that grants it."""
    weapon, band = held.item, measure.band(state, figure.at, target.at)
    mastered = sheet.has_mastered(figure, weapon)
    banes = [free] * bool(free) + ["berserk"] * berserk
    if not (mastered or sheet.is_proficient(figure, weapon)):
        banes.append("not proficient" if weapon.kind == "weapon" else weapon.kind)
    if weapon.reach == "ranged" and band == measure.CLOSE:
        banes.append("too close")
    if weapon.reach == "melee" and band == measure.NEAR:
        banes.append("reaching")
    needs, why = (FOCUSED, "Focus") if figure.focused else (pools.NEEDS, "")
    if figure.focused and weapon.reach == "ranged" and "marksman" in figure.traits:
        needs, why = state.content.traits["marksman"].amount, "Marksman"
    damage = weapon.deals + berserk * state.content.traits["berserker"].amount
    magical = weapon.magic or weapon.reach == "magic"
    source = f"{figure.name}'s {weapon.name.lower()}"
    return Trial(
        "attack",
        figure.id,
        f"{weapon.name} at {target.name}",
        pools.ATTACK,
        target=target.id,
        item=key,
        detail=why,
        blow=Blow(target.id, damage, source, figure.id, key, weapon.element, magical),
        boons=("mastered",) * mastered,
        banes=tuple(banes),
        needs=needs,
        mastered=mastered,
        free=bool(free),
    )


def free_attacks(state: Tiny, figure: Figure, targets: list[Figure], trait: str) -> list[Trial]:
    """For each target that it can reach, its best attack. The weakest target comes first."""
    found = []
    for target in sorted(targets, key=lambda each: each.hp):
        trials = [
            attack_trial(state, figure, key, held, target, free=trait)
            for key, held in sheet.arms(state, figure).items()
            if not why_unusable(state, figure, key, held, free=True)
            and not why_out_of_reach(state, figure, held, target)
        ]
        if trials:
            found.append(max(trials, key=lambda each: expected_damage(state, each)))
    return found


def expected_damage(state: Tiny, trial: Trial) -> float:
    assert trial.blow is not None
    target = state.figure(trial.target)
    feeds = harm.feeds(trial.blow, target)
    return pools.pool_for(state, trial).chance * (-1 if feeds else min(trial.blow.amount, target.hp))
