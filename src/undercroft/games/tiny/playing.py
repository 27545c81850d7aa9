"""All that each seat can do, and the step that asks them."""

from collections.abc import Sequence
from functools import partial

from undercroft.engine.choices import Blocked, Caption, Slot
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.tiny import asking, flow, harm, pools, turns
from undercroft.games.tiny.acts import listing
from undercroft.games.tiny.acts.base import FIGHT, HELP
from undercroft.games.tiny.delve import running
from undercroft.games.tiny.gm import fights, foes, mapping, rulings, sheets, tests
from undercroft.games.tiny.making import characters, creation, drafting, growth, shop
from undercroft.games.tiny.state import Hero, Tiny
from undercroft.games.tiny.trials import attempt
from undercroft.roleplay.characters import import_command
from undercroft.roleplay.commands import Command, OpenTable
from undercroft.roleplay.oracle import oracle_commands
from undercroft.roleplay.picks import pick_commands
from undercroft.roleplay.rules import ask_the_table
from undercroft.roleplay.state import GUIDE

PARTY = "Party"


def step(table: Table, state: Tiny) -> None:
    if (state.delve and running.advance(table, state)) or flow.advance(table, state):
        asking.tidy(state)
        return
    prompt = solo_prompt(state) if state.solo else "What do you do?"
    question = OpenTable(state.solo, prompt, partial(refusals, state), partial(_explain, state))
    guides = _guide_commands(table, state) if state.guided else []
    ask_the_table(
        table,
        state,
        question,
        guides,
        partial(_solo_commands if state.solo else _player_commands, table, state),
    )
    if state.fight:
        state.fight.unattended = 0
    asking.tidy(state)


def _picks(table: Table, state: Tiny, hero: Hero | None) -> list[Command]:
    owner, who = (hero.id, hero.name) if hero else ("", "The Game Master")
    return pick_commands(table, state, owner, partial(asking.settle, table, state), who)


def _guide_commands(table: Table, state: Tiny) -> list[Command]:
    listings = (
        fights.fight_commands,
        foes.foe_commands,
        tests.test_commands,
        rulings.ruling_commands,
        mapping.map_commands,
        sheets.sheet_commands,
    )
    return _picks(table, state, None) + [each for listed in listings for each in listed(table, state)]


def _creation_commands(table: Table, state: Tiny, seat: str) -> list[Command]:
    if seat in state.drafts:
        return drafting.draft_commands(table, state, seat)
    return [
        drafting.begin_command(state, seat),
        *creation.ready_made_commands(table, state, seat),
        creation.build_command(table, state, seat),
        import_command(creation.CREATION, partial(characters.bring, table, state, seat)),
    ]


def _entering_commands(table: Table, state: Tiny, hero: Hero) -> list[Command]:
    """Into a fight that has begun, or ahead of one that has not."""
    if not hero.up or hero.fighting or hero.fled or turns.is_rolling_initiative(state, hero):
        return []
    if state.fight:
        shown = Caption(
            "Join the fight",
            "Test initiative, unless you have already",
            rule="turns",
            slot=Slot(FIGHT, "swords"),
        )
        return [Command(f"join:{hero.id}", shown, partial(turns.enlist, table, state, hero))]
    shown = Caption(
        "Roll initiative now", "It is kept for the fight", rule="turns", slot=Slot(FIGHT, "timer")
    )
    early = Command(f"initiative:{hero.id}", shown, partial(attempt, table, state, turns.initiative(hero)))
    return [early] * bool(state.guided and state.foes and not hero.initiative)


def _dying_commands(table: Table, state: Tiny, hero: Hero) -> list[Command]:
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


def _is_in_town(state: Tiny, hero: Hero) -> bool:
    return hero.up and not state.fight and (state.delve is None or running.is_in_town(state))


def _upkeep_commands(table: Table, state: Tiny, hero: Hero) -> list[Command]:
    return (
        shop.shop_commands(table, state, hero) if _is_in_town(state, hero) else []
    ) + growth.sheet_commands(table, state, hero)


def _growth_commands(table: Table, state: Tiny, heroes: Sequence[Hero]) -> list[Command]:
    return [
        each
        for hero in heroes
        if hero.up and not state.fight
        for each in growth.growth_commands(table, state, hero)
    ]


def _player_commands(table: Table, state: Tiny, seat: str) -> list[Command]:
    hero = state.hero_at(seat)
    if hero is None:
        has_fallen_here = (
            state.delve
            and not running.is_in_town(state)
            and any(each.seat == seat for each in state.heroes.values())
        )
        return [] if has_fallen_here else _creation_commands(table, state, seat)
    commands = (
        _picks(table, state, hero)
        + _entering_commands(table, state, hero)
        + _dying_commands(table, state, hero)
    )
    if state.delve:
        commands += running.story_commands(table, state, [hero])
    commands += listing.commands_of(table, state, hero) + _growth_commands(table, state, [hero])
    commands += fights.hurry_commands(table, state, PARTY, but=seat) if state.delve else []
    return commands + _upkeep_commands(table, state, hero)


def hero_in_hand(state: Tiny) -> Hero | None:
    """In solo play: the one whose turn it is, or whose gear is shown."""
    able = [hero for hero in state.party if hero.up and (hero.to_act or not state.fight)]
    return min(able, key=lambda hero: (hero.turn != "acting", hero.id != state.chosen), default=None)


def solo_prompt(state: Tiny) -> str:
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


def _solo_commands(table: Table, state: Tiny, seat: str) -> list[Command]:
    def choose(key: str) -> None:
        state.chosen = key

    if state.pending:
        first = next(iter(state.pending.values()))
        return [
            each
            for each in _picks(table, state, state.heroes[first.owner])
            if each.name.split(":")[1] == str(first.number)
        ]
    if state.delve and state.delve.to_make:
        return _creation_commands(table, state, seat)
    hero = hero_in_hand(state)
    assert hero is not None, "with nobody on their feet, the flow moves on by itself"
    others = [each for each in state.party if each is not hero and each.up]
    commands = running.story_commands(table, state, state.party)
    own = listing.commands_of(table, state, hero)
    if state.fight:
        others = [each for each in others if each.to_act and hero.turn == "ready"]
        commands += [*own, _autoplay_command(table, state, hero)]
    else:
        commands += _help_from_all(table, state, [hero, *others]) + [
            each for each in own if not _is_help(each)
        ]
        commands += [each for fallen in state.party for each in _dying_commands(table, state, fallen)]
        commands += _growth_commands(table, state, state.party)
    label, slot = (
        ("{} goes first", Slot(PARTY, "users")) if state.fight else ("Turn to {}", Slot(PARTY, "backpack"))
    )
    detail = "For the gear, the shop and the sheet" * (not state.fight)
    commands += [
        Command(
            f"play:{each.id}",
            Caption(label.format(each.name), detail, group="Switch adventurer", slot=slot),
            partial(choose, each.id),
        )
        for each in others
    ]
    return commands + _upkeep_commands(table, state, hero) + ([] if state.fight else oracle_commands(table))


def _autoplay_command(table: Table, state: Tiny, hero: Hero) -> Command:
    shown = Caption("Play it for me", "The rest of this turn", slot=Slot(FIGHT, "fast-forward", 10))
    return Command(f"auto:{hero.id}", shown, partial(flow.play_turn, table, state, hero))


def _is_help(command: Command) -> bool:
    return command.name.partition(":")[0] in ("rouse", "heal", "cure", "use", "share", "brew", "cast")


def _help_from_all(table: Table, state: Tiny, heroes: Sequence[Hero]) -> list[Command]:
    """Outside a fight it does not matter whose potion it is."""
    commands = [each for hero in heroes for each in listing.commands_of(table, state, hero) if _is_help(each)]
    return list({each.caption(state).label: each for each in reversed(commands)}.values())[::-1]


def refusals(state: Tiny, seat: str) -> list[Blocked]:
    if seat == GUIDE:
        return fights.refusals(state) + rulings.refusals(state)
    hero = hero_in_hand(state) if state.solo else state.hero_at(seat)
    if hero is None or (state.solo and (state.pending or (state.delve and state.delve.to_make))):
        return []
    found = listing.refusals_of(state, hero) + (running.refusals(state) if state.delve else [])
    return found + ([] if state.fight else growth.refusals(state, hero))


def _explain(state: Tiny, choice_id: str) -> str:
    """Why an id is refused. Only reasons that every seat may know are given."""
    name, _, seat = choice_id.partition("@")
    verb, key, item, *_ = (*name.split(":"), "", "")
    if verb == "buy" and key in state.heroes and item in state.pack.items:
        hero = state.heroes[key]
        return (
            shop.why_not_sold(hero, state.pack.items[item])
            if _is_in_town(state, hero)
            else "there is no shop here"
        )
    listed = refusals(state, seat) if seat in state.seats and (seat != GUIDE or name == "rest") else []
    return listing.explain(state, choice_id) or next((each.reason for each in listed if each.id == name), "")
