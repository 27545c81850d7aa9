"""A figure's acts, as commands for a seat and as reasons for what it cannot do."""

from functools import partial

from msgspec import structs

from undercroft.engine.choices import Blocked, Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import pools, tactics, weapons
from undercroft.games.tiny.acts import aiding, carrying, fighting, moving, scrolls, testing
from undercroft.games.tiny.acts.base import FIGHT, Act, perform, why_idle, why_not
from undercroft.games.tiny.state import Figure, Hero, Tiny
from undercroft.games.tiny.things import UNARMED
from undercroft.roleplay.commands import Command, command_name

MORE = "More ways to fight"


def acts_of(state: Tiny, figure: Figure) -> list[Act]:
    """Those that are refused as well."""
    acts = (fighting.fighting_acts(state, figure) if figure.fighting else []) + moving.moving_acts(
        state, figure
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
    acts = [each for each in acts_of(state, figure) if not why_not(state, figure, each)]
    return [
        as_command(table, state, figure, each)
        for each in (_ranked(state, figure, acts) if figure.fighting else acts)
    ]


def _ranked(state: Tiny, figure: Figure, acts: list[Act]) -> list[Act]:
    """A click on an enemy, or Enter, takes the first that fits: so the sensible ones come first.

    An attack that a far better one makes pointless, such as a punch, is folded away from its enemy's card.
    """
    worth = {
        each.name: weapons.expected_damage(state, each.trial)
        for each in acts
        if each.trial and each.trial.blow
    }
    best: dict[str, float] = {}
    for each in acts:
        if each.name in worth:
            best[each.target] = max(worth[each.name], best.get(each.target, worth[each.name]))
    advised = tactics.best_act(state, figure)

    def rank(act: Act) -> tuple[bool, int, float]:
        return (
            act.name != advised.name,
            0 if act.closes_in and advised.closes_in else 1 if act.name in worth else 3 - act.closes_in,
            -worth.get(act.name, 0),
        )

    def placed(act: Act) -> Act:
        spare = act.trial and act.trial.item == UNARMED and worth[act.name] < best[act.target]
        if not spare:
            return act
        off_the_card = {"target": "", "square": None, "group": act.label.partition(":")[0]}
        return structs.replace(act, slot=Slot(MORE, "hand-fist"), dress=lambda: act.dress() | off_the_card)

    return [placed(each) for each in sorted(acts, key=rank)]


def _family(act: Act) -> str:
    """Acts that differ only in their target."""
    return ":".join(act.name.split(":")[:3])


def blocked_of(state: Tiny, figure: Figure) -> list[Blocked]:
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
    name = command_name(choice_id)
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
