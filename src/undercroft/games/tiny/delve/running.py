"""The delve from its gate to its end."""

from collections.abc import Sequence
from functools import partial

from undercroft.engine.choices import SOLO_SEAT, Blocked
from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import capital, count, listing, slug
from undercroft.games.tiny import ammo, resting, sheet
from undercroft.games.tiny.acts import carrying
from undercroft.games.tiny.acts.aiding import BREW
from undercroft.games.tiny.asking import is_held_up
from undercroft.games.tiny.delve import camp, encounters, exploring, hazards, placing
from undercroft.games.tiny.delve.offering import deed
from undercroft.games.tiny.delve.placing import delve_of, for_party, here, site_of
from undercroft.games.tiny.making import creation, growth
from undercroft.games.tiny.state import Delve, Draft, Held, Hero, Tiny
from undercroft.games.tiny.trials import say
from undercroft.roleplay.commands import Command

BUILD = "build"
LARGEST_PARTY = 4


def begin(state: Tiny) -> None:
    state.delve = Delve()
    placing.place_dungeon(state)
    if not state.solo:
        return
    ready = state.content.adventurers
    party = [slug(each) for each in state.setup.party or state.content.delve.party]
    if len(party) > LARGEST_PARTY:
        raise BadSetup(f"A party has 1 to {LARGEST_PARTY} adventurers, not {len(party)}.")
    for at, key in enumerate(party):
        if key != BUILD and key not in ready:
            raise BadSetup(unknown("adventurer", key, [*ready, BUILD]))
        if key != BUILD:
            hero = creation.new_hero(state, ready[key], SOLO_SEAT)
            hero.name += f" {party[: at + 1].count(key)}" * (key in party[:at])
    state.delve.to_make = party.count(BUILD)
    state.drafts = {SOLO_SEAT: Draft()} if state.delve.to_make else {}


def advance(table: Table, state: Tiny) -> bool:
    """As `flow.advance`, for what is the delve's own."""
    delve = delve_of(state)
    if delve.stage == "making":
        delve.stage, site = "gate", site_of(state)
        table.tell(Note(f"Delve {delve.number}: {site.name}", "heading"))
        table.tell(Note(f"{site.text} {site.goal}", "story"))
    elif delve.stage != "gate" and not state.party:
        state.outcome = "lost"
    elif delve.stage == "fighting" and not state.fight and not is_held_up(state):
        encounters.aftermath(table, state)
    else:
        return False
    return True


def is_in_town(state: Tiny) -> bool:
    return delve_of(state).stage in ("making", "gate")


def _set_out(table: Table, state: Tiny) -> None:
    delve, potion = delve_of(state), state.content.items[BREW]
    delve.stage, delve.size = "exploring", len(state.party)
    gifts = for_party(state, state.content.delve.numbers.potions)
    for turn in range(gifts):
        if not sheet.why_full(hero := state.party[turn % delve.size]):
            sheet.give(state, hero, Held(potion))
    say(
        table,
        f"The village gives the party {count(gifts, potion.name.lower())}. "
        f"There are {delve.hours} hours to spare.",
    )
    table.tell(Note(capital(here(state).name), "heading"))
    table.tell(Note(here(state).text, "story"))


def _go_again(table: Table, state: Tiny) -> None:
    delve = delve_of(state)
    growth.end_session(table, state, state.content.growth.most_xp_a_session)
    numbers = state.content.numbers
    hours = max(numbers.full_sleep, numbers.armor_repair, numbers.weapon_repair)
    for pastime in ("sleep", "repair"):
        resting.pass_hours(table, state, state.party, hours, pastime)
    for hero in state.party:
        ammo.refill(table, hero)
    fallen = [hero for hero in state.heroes.values() if hero.status == "dead"]
    state.heroes = {hero.id: hero for hero in state.party}
    for hero in fallen:  # Its seat went by its name.
        if not state.hero_at(hero.seat):
            state.names.pop(hero.seat, None)
    delve.number, delve.stage, delve.size, delve.to_make = (
        delve.number + 1,
        "making",
        0,
        len(fallen) * state.solo,
    )
    placing.place_dungeon(state)
    table.reveal()


def _finish(state: Tiny) -> None:
    state.outcome = "won"


def _torch_commands(table: Table, state: Tiny, heroes: Sequence[Hero]) -> list[Command]:
    """Best of all for one who need put nothing away."""
    bearers = [(hero, key) for hero in heroes for key in sheet.carried(hero, "light")]
    if sheet.is_lit(state) or not bearers:
        return []
    hero, key = max(bearers, key=lambda each: sheet.free_hands(each[0]))
    detail = "Darkness is Disadvantage" + (
        "" if sheet.free_hands(hero) else f", but {hero.name} must put something away"
    )
    return [
        deed(
            "torch",
            f"{hero.name} lights a torch",
            detail,
            "flame",
            partial(carrying.draw(hero, key).run, table),
        )
    ]


def why_held(state: Tiny) -> str:
    return resting.why_no_rest(state) or "a question is open" * is_held_up(state)


def story_commands(table: Table, state: Tiny, heroes: Sequence[Hero]) -> list[Command]:
    """For a seat that plays those adventurers. At a shared table, whoever is first decides for the party."""
    stage = delve_of(state).stage
    if not heroes or why_held(state):
        return []
    if stage == "gate":
        late = [state.name_of(seat) for seat in state.players if not state.hero_at(seat)]
        warning = f". {listing(late)} {'have' if late[1:] else 'has'} no adventurer yet" if late else ""
        return [
            deed(
                "set-out",
                "Enter the dungeon",
                f"The shop stays behind{warning}",
                "door-open",
                partial(_set_out, table, state),
            )
        ]
    if stage == "won":
        return [
            deed(
                "finish", "Go home as heroes", "The tale ends in victory", "trophy", partial(_finish, state)
            ),
            deed(
                "again",
                "Delve again",
                "The session counts towards advancement, and the next dungeon is harder",
                "repeat",
                partial(_go_again, table, state),
            ),
        ]
    if stage == "exploring":
        return exploring.door_commands(table, state, heroes) + camp.camp_commands(table, state)
    facing = {"trap": hazards.trap_commands, "obstacle": hazards.obstacle_commands}.get(
        here(state).holds, encounters.standoff_commands
    )
    return _torch_commands(table, state, heroes) + facing(table, state, heroes) if stage == "facing" else []


def blocked(state: Tiny) -> list[Blocked]:
    return camp.blocked(state) if delve_of(state).stage == "exploring" and not why_held(state) else []


def prompt(state: Tiny) -> str:
    stage = delve_of(state).stage
    if dying := next((hero for hero in state.party if hero.down), None):
        return f"{dying.name} is dying."
    return {
        "gate": "Is the party ready?",
        "exploring": f"Which way? {count(delve_of(state).hours, 'hour')} to spare.",
        "won": "Is the tale told?",
    }.get(stage, "What do you do?")
