"""Attack, reload, Focus and Evade."""

from functools import partial
from typing import Any

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Slot
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.tiny import attacks, blows, harm, measure, pools, sheet, turns, weapons
from undercroft.games.tiny.acts.base import FIGHT, Act, evades_for_free, focuses_for_free, swings_for_free
from undercroft.games.tiny.state import Enemy, Figure, Held, Tiny, Trial
from undercroft.games.tiny.things import IMPROVISED, UNARMED
from undercroft.games.tiny.trials import attempt, outcome_of, say

_ICONS = {"melee": "sword", "ranged": "bow-arrow", "magic": "sparkles"}


def aimed_at(state: Tiny, target: Figure) -> dict[str, Any]:
    """What puts a command on an enemy's card, and on its token."""
    mark = target.mark if isinstance(target, Enemy) else ""
    return {"target": mark, "square": point(target.at) if state.on_grid else None}


def attack(state: Tiny, figure: Figure, key: str, held: Held, target: Figure, berserk: bool = False) -> Act:
    weapon = held.item
    reason = weapons.why_unusable(state, figure, key, held) or weapons.why_out_of_reach(
        state, figure, held, target
    )
    trial = None if reason else weapons.attack_trial(state, figure, key, held, target, berserk)
    free = weapon.kind == IMPROVISED and swings_for_free(figure)

    def run(table: Table) -> None:
        assert trial is not None
        if free:
            figure.struck_with[IMPROVISED] = False
        attacks.attack(table, state, trial)

    def dress() -> dict[str, Any]:
        assert trial is not None and trial.blow is not None
        pool = pools.pool_for(state, trial)
        alike = pools.all_alike(state, pool.dice)
        odds = f"{alike:.1%}" if alike < 0.01 else percent(alike)
        notes = [f"{trial.blow.amount} damage"]
        notes += [f"critical {'hit or ' * trial.mastered}miss {odds}{' each' * trial.mastered}"] * bool(alike)
        notes += [f"evades {percent(dodge.chance)}"] if (dodge := blows.evasion_now(state, target)) else []
        return aimed_at(state, target) | {"detail": " · ".join(notes), "badge": percent(pool.chance)}

    return Act(
        f"{'berserk' if berserk else 'attack'}:{figure.id}:{key}:{target.id}",
        f"{'Berserk ' * berserk}{weapon.name.lower() if berserk else weapon.name}: {target.name}",
        Slot(FIGHT, _ICONS[weapon.reach or "melee"], direct=True),
        run,
        reason,
        int(not free),
        "berserker" if berserk else "attacking",
        trial,
        dress,
        noted=key != UNARMED and not berserk,
        target=target.id,
    )


def attack_acts(state: Tiny, figure: Figure, targets: list[Figure]) -> list[Act]:
    return [
        attack(state, figure, key, held, target, berserk)
        for target in targets
        for key, held in sheet.arms(state, figure).items()
        for berserk in (False, True)[: 1 + ("berserker" in figure.traits and held.item.reach == "melee")]
    ]


def reload(figure: Figure, key: str) -> Act:
    held = figure.items[key]

    def run(table: Table) -> None:
        held.unloaded = False
        say(table, f"{figure.name} reloads.")

    label, slot = f"Reload the {held.item.name.lower()}", Slot(FIGHT, "refresh-cw")
    return Act(
        f"reload:{figure.id}:{key}", label, slot, run, "it is out of ammo" * held.empty, rule="weapons"
    )


def focus(figure: Figure, free: bool = False) -> Act:
    def run(table: Table) -> None:
        figure.focused = True
        figure.spent += ["martial-artist"] * free
        say(table, f"{figure.name} focuses.")

    return Act(
        f"{'free-' * free}focus:{figure.id}",
        "Focus, as a Martial Artist" if free else "Focus",
        Slot(FIGHT, "crosshair", 1),
        run,
        "a second Focus adds nothing" * figure.focused,
        int(not free),
        "focus",
        dress=lambda: {"detail": "Once a day" if free else "The next attack hits on 4, 5 or 6"},
    )


def evade(state: Tiny, figure: Figure) -> Act:
    def run(table: Table) -> None:
        figure.evading = True
        say(table, f"{figure.name} is ready to evade.")

    pool = blows.evasion(state, figure)
    anyway = blows.evasion_now(state, figure)
    needless = anyway is not None and anyway.dice >= pool.dice
    return Act(
        f"evade:{figure.id}",
        "Evade",
        Slot(FIGHT, "shield", 2),
        run,
        ("already evading" if figure.evading else "a Goblin always evades") * needless,
        int(not evades_for_free(figure)),
        "evade",
        dress=lambda: {"detail": f"Dodge each hit: {pools.in_brief(pool)}"},
    )


def unnerve(state: Tiny, figure: Figure, target: Figure) -> Act:
    trial = Trial("unnerve", figure.id, f"unnerve {target.name}", "appeal", target=target.id)

    def run(table: Table) -> None:
        figure.spent.append("unnerving")
        attempt(table, state, trial)

    name, slot = f"unnerve:{figure.id}:{target.id}", Slot(FIGHT, "ghost", 3)
    reason = f"a wall hides {target.name}" * (not measure.sees(state, figure.at, target.at))
    dress = partial(dict[str, Any], group="Unnerve")
    return Act(name, f"Unnerve {target.name}", slot, run, reason, rule="unnerving", trial=trial, dress=dress)


@outcome_of("unnerve")
def _after_unnerving(table: Table, state: Tiny, trial: Trial) -> None:
    if trial.passed and state.figure(trial.target).up:
        harm.afflict(
            table, state, state.figure(trial.target), "shaken", state.content.traits["unnerving"].amount
        )


def end_turn(figure: Figure) -> Act:
    slot = Slot(FIGHT, "skip-forward", 9)
    return Act(
        f"end-turn:{figure.id}",
        "End the turn",
        slot,
        lambda table: turns.end_turn(figure),
        cost=0,
        rule="turns",
    )


def fighting_acts(state: Tiny, figure: Figure) -> list[Act]:
    targets = state.against(figure)
    acts = attack_acts(state, figure, targets)
    acts += [reload(figure, key) for key, held in figure.items.items() if held.in_hand and held.unloaded]
    acts += [focus(figure), evade(state, figure)] + [focus(figure, free=True)] * focuses_for_free(figure)
    if sheet.may_use(figure, "unnerving"):
        acts += [unnerve(state, figure, target) for target in targets]
    return [*acts, end_turn(figure)]
