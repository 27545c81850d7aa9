"""How many dice a Test has, what they need, and why."""

from collections.abc import Sequence

from undercroft.engine.text import percent
from undercroft.games.tiny import sheet
from undercroft.games.tiny.state import Figure, Pool, Tiny, Trial

DISADVANTAGE, STANDARD, ADVANTAGE = 1, 2, 3
NEEDS = 5
SAVE, ATTACK = "save", "attack"
_HAMPERING = ("cursed", "shaken", "dazzled")


def weigh(boons: Sequence[str], banes: Sequence[str], charms: Sequence[str] = (), needs: int = NEEDS) -> Pool:
    """Magic beats Disadvantage, which beats Advantage. Nothing stacks."""
    helps, hinders = f"Advantage ({', '.join(boons)})", f"Disadvantage ({', '.join(banes)})"
    if charms:
        return Pool(
            ADVANTAGE, needs, (f"Magic ({', '.join(charms)})" + f" overrides {hinders}" * bool(banes),)
        )
    if banes:
        return Pool(DISADVANTAGE, needs, (hinders + f" overrides {helps}" * bool(boons),))
    return Pool(ADVANTAGE, needs, (helps,)) if boons else Pool(STANDARD, needs)


def pool_for(state: Tiny, trial: Trial) -> Pool:
    if trial.pool:
        return trial.pool
    figure, content = state.figure(trial.actor), state.content
    kinds = {trial.skill, SAVE} if trial.save else {trial.skill}
    boons, needs, why = list(trial.boons), trial.needs, trial.detail if trial.skill == ATTACK else ""
    for key in figure.traits:
        trait = content.traits[key]
        if not kinds.isdisjoint(trait.advantage):
            boons.append(trait.name)
        if trait.easier.get(trial.skill, needs) < needs:
            needs, why = trait.easier[trial.skill], trait.name
    if trial.item == "bolt" and "archmage" in figure.traits:
        boons.append(content.traits["archmage"].name)
    if "blessed" in figure.conditions:
        boons.append("blessed")
    banes = [*trial.banes, *_hindrances(state, figure, trial)]
    if figure.sway:
        (boons if figure.sway.helps else banes).append(figure.sway.why)
    charms = [
        held.item.name
        for key, held in figure.items.items()
        if not kinds.isdisjoint(held.item.advantage)
        and not (trial.skill == ATTACK and held.item.reach and key != trial.item)
    ]
    pool = weigh(boons, banes, charms, needs)
    return Pool(pool.dice, needs, (*pool.reasons, f"{why}: {needs}+")) if why else pool


def _hindrances(state: Tiny, figure: Figure, trial: Trial) -> list[str]:
    skill, found = (
        state.content.skills[trial.skill],
        [each for each in _HAMPERING if each in figure.conditions],
    )
    if skill.by_sight and state.dark and sheet.is_blind(state, figure):
        found.append("darkness")
    if skill.delicate and "drunk" in figure.conditions:
        found.append("drunk")
    if trial.skill == ATTACK and "poisoned" in figure.conditions:
        found.append("poisoned")
    if trial.skill == "waking" and "perceptive" not in figure.traits:
        found.append("asleep")
    if trial.skill == "appeal":
        target = state.heroes.get(trial.target) or state.enemies.get(trial.target)
        found += ["cold-blooded"] * bool(target and "cold-blooded" in target.traits)
    return found


def all_alike(state: Tiny, dice: int) -> float:
    """The chance that every die shows one given face: of a critical hit, and so of a critical miss."""
    return 0.0 if dice < 2 and state.setup.two_dice_crits else 1 / 6**dice


def in_brief(pool: Pool) -> str:
    return " · ".join((f"{percent(pool.chance)} on {pool.dice}d6", *pool.reasons))
