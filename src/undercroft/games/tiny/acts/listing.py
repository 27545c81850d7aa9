"""A figure's acts, as commands for a seat and as reasons for what it cannot do."""

from functools import partial

from undercroft.engine.choices import Blocked, Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import pools, weapons
from undercroft.games.tiny.acts import aiding, carrying, fighting, moving, scrolls, testing
from undercroft.games.tiny.acts.base import FIGHT, Act, perform, why_idle, why_not
from undercroft.games.tiny.state import Figure, Hero, Tiny
from undercroft.roleplay.commands import Command


def acts_of(state: Tiny, figure: Figure) -> list[Act]:
    """Those that are refused as well. The likeliest attack comes first."""
    acts = fighting.fighting_acts(state, figure) if figure.fighting else []
    attacks = [each for each in acts if each.trial and each.trial.blow]
    attacks.sort(key=lambda each: -weapons.expected_damage(state, each.trial) if each.trial else 0)
    acts = (
        attacks
        + moving.moving_acts(state, figure)
        + [each for each in acts if not (each.trial and each.trial.blow)]
    )
    if isinstance(figure, Hero):
        acts += aiding.aiding_acts(state, figure) + scrolls.scroll_acts(state, figure)
    if state.guided:
        acts += testing.testing_acts(state, figure)
    return acts + (carrying.carrying_acts(state, figure) if isinstance(figure, Hero) else [])


def caption(state: Tiny, figure: Figure, act: Act) -> Caption:
    shown = {"cost": "free" * (figure.fighting and not act.cost and act.rule != "turns"), **act.dress()}
    if act.trial:
        pool = pools.pool_for(state, act.trial)
        shown |= {
            "odds": pool.chance,
            "detail": " · ".join(filter(None, (pools.in_brief(pool), shown.get("detail")))),
        }
    return Caption(act.label, rule=act.rule, slot=act.slot, **shown)


def as_command(table: Table, state: Tiny, figure: Figure, act: Act) -> Command:
    return Command(
        act.name, partial(caption, state, figure, act), partial(perform, table, state, figure, act), act.form
    )


def commands_of(table: Table, state: Tiny, figure: Figure) -> list[Command]:
    if why_idle(state, figure):
        return []
    return [
        as_command(table, state, figure, each)
        for each in acts_of(state, figure)
        if not why_not(state, figure, each)
    ]


def _family(act: Act) -> str:
    """Acts that differ only in their target."""
    return ":".join(act.name.split(":")[:3])


def refusals_of(state: Tiny, figure: Figure) -> list[Blocked]:
    """One line for each thing that cannot be done to anybody."""
    if reason := why_idle(state, figure):
        return [
            Blocked(f"act:{figure.id}", "Actions", reason, slot=Slot(FIGHT, "hourglass"))
        ] * figure.fighting
    judged = [(each, why_not(state, figure, each)) for each in acts_of(state, figure)]
    possible = {_family(each) for each, reason in judged if not reason}
    found: dict[str, Blocked] = {}
    for each, reason in judged:
        if each.noted and _family(each) not in possible and (figure.actions or not figure.fighting):
            found.setdefault(
                _family(each), Blocked(each.name, each.label.partition(":")[0], reason, slot=each.slot)
            )
    return list(found.values())


def explain(state: Tiny, choice_id: str) -> str:
    """Why an act is refused, given its id."""
    name = choice_id.partition("@")[0].removeprefix("for-")
    verb, actor, *_ = (*name.split(":"), "")
    figure = state.heroes.get(actor) or next((each for each in state.foes if each.id == actor), None)
    if figure is None:
        return ""
    if not figure.fighting and verb in (
        "attack",
        "berserk",
        "approach",
        "withdraw",
        "focus",
        "evade",
        "leave",
    ):
        return f"{figure.name} is not in a fight"
    refused = (why_not(state, figure, each) for each in acts_of(state, figure) if each.name == name)
    too_far = "that square is out of reach of one move, or taken" * (verb == "move" and state.on_grid)
    return why_idle(state, figure) or next(refused, too_far)
