"""The commands of one player who has the whole party."""

from collections.abc import Sequence
from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.tiny import flow, personal
from undercroft.games.tiny.acts import listing
from undercroft.games.tiny.acts.base import FIGHT
from undercroft.games.tiny.delve import running
from undercroft.games.tiny.making import drafting
from undercroft.games.tiny.personal import PARTY
from undercroft.games.tiny.state import Hero, Tiny
from undercroft.roleplay.commands import Command
from undercroft.roleplay.oracle import oracle_commands


def hero_in_hand(state: Tiny) -> Hero | None:
    """In solo play: the one whose turn it is, or whose gear is shown."""
    able = [hero for hero in state.party if hero.up and (hero.to_act or not state.fight)]
    return min(able, key=lambda hero: (hero.turn != "acting", hero.id != state.chosen), default=None)


def prompt(state: Tiny) -> str:
    seat = state.players[0]
    if state.pending:
        return next(iter(state.pending.values())).prompt
    if seat in state.drafts:
        return drafting.prompt(state, seat)
    if state.delve and state.delve.to_make:
        return "Who joins the party?"
    hero = hero_in_hand(state)
    return (
        f"{hero.name} has {count(hero.actions, 'action')}." if hero and state.fight else running.prompt(state)
    )


def solo_commands(table: Table, state: Tiny, seat: str) -> list[Command]:
    def choose(key: str) -> None:
        state.chosen = key

    if state.pending:
        first = next(iter(state.pending.values()))
        return [
            each
            for each in personal.answer_commands(table, state, state.heroes[first.owner])
            if each.name.split(":")[1] == str(first.number)
        ]
    if state.delve and state.delve.to_make:
        return personal.creation_commands(table, state, seat)
    hero = hero_in_hand(state)
    assert hero is not None, "with nobody on their feet, the flow moves on by itself"
    others = [each for each in state.party if each is not hero and each.up]
    commands = running.story_commands(table, state, state.party)
    own = listing.commands_of(table, state, hero)
    if state.fight:
        others = [each for each in others if each.to_act and hero.turn == "ready"]
        commands += [*own, _autoplay_command(table, state, hero)]
    else:
        theirs = [each for other in others for each in listing.commands_of(table, state, other)]
        commands += _help_among(state, own + theirs) + [each for each in own if not _is_help(each)]
        commands += [each for fallen in state.party for each in personal.dying_commands(table, state, fallen)]
        commands += personal.growth_commands(table, state, state.party)
    label, slot = (
        ("{} goes first", Slot(PARTY, "users")) if state.fight else ("Turn to {}", Slot(PARTY, "backpack"))
    )
    detail = (
        "To shop, or to use their gear and sheet"
        if running.is_in_town(state)
        else "To use their gear and sheet"
    )
    commands += [
        Command(
            f"play:{each.id}",
            Caption(
                label.format(each.name), detail * (not state.fight), group="Switch adventurer", slot=slot
            ),
            partial(choose, each.id),
        )
        for each in others
    ]
    return (
        commands
        + personal.upkeep_commands(table, state, hero)
        + ([] if state.fight else oracle_commands(table))
    )


def _autoplay_command(table: Table, state: Tiny, hero: Hero) -> Command:
    shown = Caption("Play it for me", "The rest of this turn", slot=Slot(FIGHT, "fast-forward", 10))
    return Command(f"auto:{hero.id}", shown, partial(flow.play_turn, table, state, hero))


def _is_help(command: Command) -> bool:
    return command.name.partition(":")[0] in ("rouse", "heal", "cure", "use", "share", "brew", "cast")


def _help_among(state: Tiny, offered: Sequence[Command]) -> list[Command]:
    """Outside a fight it does not matter whose potion it is."""
    commands = [each for each in offered if _is_help(each)]
    return list({each.caption(state).label: each for each in reversed(commands)}.values())[::-1]
