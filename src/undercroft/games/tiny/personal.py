"""An adventurer's commands that are not acts. They are the same in solo play and at a shared table."""

from collections.abc import Sequence
from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import asking, harm, pools, turns
from undercroft.games.tiny.acts.base import HELP
from undercroft.games.tiny.delve import running
from undercroft.games.tiny.making import characters, creation, drafting, growth, shop
from undercroft.games.tiny.state import Hero, Tiny
from undercroft.games.tiny.trials import attempt
from undercroft.roleplay.characters import import_command
from undercroft.roleplay.commands import Command
from undercroft.roleplay.picks import pick_commands

PARTY = "Party"


def answer_commands(table: Table, state: Tiny, hero: Hero | None) -> list[Command]:
    owner, who = (hero.id, hero.name) if hero else ("", "The Game Master")
    return pick_commands(table, state, owner, partial(asking.settle, table, state), who)


def creation_commands(table: Table, state: Tiny, seat: str) -> list[Command]:
    if seat in state.drafts:
        return drafting.draft_commands(table, state, seat)
    return [
        drafting.begin_command(state, seat),
        *creation.ready_made_commands(table, state, seat),
        creation.build_command(table, state, seat),
        import_command(creation.CREATION, partial(characters.bring, table, state, seat)),
    ]


def dying_commands(table: Table, state: Tiny, hero: Hero) -> list[Command]:
    if not hero.down or asking.owes_answer(state, hero) or (hero.fighting and not hero.to_act):
        return []
    trial = harm.dying_save(hero)
    pool = pools.pool_for(state, trial)

    def save() -> None:
        if hero.fighting:
            turns.end_turn(hero)
        attempt(table, state, trial)

    detail = (
        f"{pools.in_brief(pool)} · "
        f"{'a failure is death' if hero.status == 'failing' else 'a failure leaves one more'}"
    )
    shown = Caption(
        f"{hero.name}: {trial.what}",
        detail,
        odds=pool.chance,
        rule="dying",
        slot=Slot(HELP, "heart-pulse", 5),
    )
    return [Command(f"save:{hero.id}", shown, save)]


def is_in_town(state: Tiny, hero: Hero) -> bool:
    return hero.up and not state.fight and (state.delve is None or running.is_in_town(state))


def upkeep_commands(table: Table, state: Tiny, hero: Hero) -> list[Command]:
    return (
        shop.shop_commands(table, state, hero) if is_in_town(state, hero) else []
    ) + growth.sheet_commands(table, state, hero)


def growth_commands(table: Table, state: Tiny, heroes: Sequence[Hero]) -> list[Command]:
    return [
        each
        for hero in heroes
        if hero.up and not state.fight
        for each in growth.growth_commands(table, state, hero)
    ]
