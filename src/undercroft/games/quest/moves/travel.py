"""The overland map: Journey, Undertake a Perilous Journey, Scout Ahead and Navigate."""

from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.quest import sheet
from undercroft.games.quest.moves.fighting import best_stat
from undercroft.games.quest.offering import ADVENTURE
from undercroft.games.quest.rolling import (
    MISS,
    RULES,
    SETTLERS,
    STRONG,
    WEAK,
    Attempt,
    Band,
    Rule,
    give_forward,
    make_move,
    offer,
    options,
)
from undercroft.games.quest.state import Boost, Hero, Quest, Route
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Applied
from undercroft.roleplay.state import Pending, Result

_UNDER_WAY = ("scout", "navigate")


def route_to(state: Quest, place: str) -> Route | None:
    return next(
        (each for each in state.land.routes.values() if set(each.ends) == {state.land.at, place}), None
    )


def pass_days(state: Quest, days: int) -> None:
    state.land.day += days
    for hero in state.party:
        hero.potions_today = hero.wound = hero.last_roll = hero.cover = 0


def arrive(table: Table, state: Quest, place_id: str) -> None:
    land, place = state.land, state.land.places[place_id]
    land.at, land.heading, land.travelled, place.hidden = place_id, "", 0, False
    table.tell(Applied(f"The party is at {place.name}, on day {land.day}."))
    for hero in state.party:
        if hero.id in place.trouble and place.kind == "town":
            words = f"You have caused trouble in {place.name} before."
            offer(table, state, "warrants", words, hero, hero, options={"roll": "Roll Outstanding Warrants"})


def advance(table: Table, state: Quest, days: int) -> None:
    land = state.land
    if route := route_to(state, land.heading):
        land.travelled = min(route.days, land.travelled + days)
        if land.travelled == route.days:
            arrive(table, state, land.heading)
        else:
            table.tell(
                Applied(
                    f"{count(route.days - land.travelled, 'day')} of the way to "
                    f"{land.places[land.heading].name} remain. Make Camp."
                )
            )


def journey(table: Table, state: Quest, hero: Hero, place: str) -> None:
    route = route_to(state, place)
    assert route is not None
    pass_days(state, route.days)
    state.land.has_the_drop = False
    arrive(table, state, place)
    offer(
        table,
        state,
        "journey",
        f"Say what happened, if anything, in {count(route.days, 'day')} on the road.",
        hero,
    )


def undertake(table: Table, state: Quest, scout: Hero, navigator: Hero, place: str, way: str = "") -> None:
    """One day of it. With no `place`, the party explores in a direction."""
    land = state.land
    land.travelled, land.heading, land.has_the_drop = land.travelled * (place == land.heading), place, False
    where = f"for {land.places[place].name}" if place else way
    table.tell(
        Applied(f"The party strikes out {where}. {scout.name} scouts, and {navigator.name} navigates.")
    )
    offer(
        table,
        state,
        "scout",
        "You take point.",
        scout,
        scout,
        options={"roll": "Roll Scout Ahead"},
        detail=navigator.id,
    )


def _roll_scouting(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    if not (scout := sheet.able_or_other(state, state.heroes[pending.about])):
        return
    navigator = sheet.able_or_other(state, state.heroes[pending.detail]) or scout
    make_move(table, state, scout, Attempt("scout-ahead", best_stat(state, scout, "scout-ahead", "wis")))
    offer(
        table,
        state,
        "navigate",
        "You plot the course.",
        navigator,
        navigator,
        options={"roll": "Roll Navigate"},
    )


def _roll_navigation(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    if hero := sheet.able_or_other(state, state.heroes[pending.about]):
        make_move(table, state, hero, Attempt("navigate", best_stat(state, hero, "navigate", "int")))


def _scout_ahead(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band != MISS:
        finds = options(state, "scout-ahead", "find")
        offer(
            table,
            state,
            "scouted",
            "What does scouting bring?",
            hero,
            hero,
            options=finds,
            picks=2 if band == STRONG else 1,
        )


def _settle_scouted(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero = state.heroes[pending.about]
    if key == "drop":
        state.land.has_the_drop = True
        table.tell(Applied("The party will have the drop on a Danger that it meets today.", "good"))
    elif key == "terrain":
        bonus = state.content.numbers.terrain
        give_forward(table, hero, Boost(bonus, "the terrain", condition="when making use of it"))
    else:
        what = "makes a Discovery" if key == "discovery" else "sees sign of a Danger"
        offer(
            table,
            state,
            "discovery" if key == "discovery" else "sign",
            f"{hero.name} {what}: say what it is.",
            hero,
        )


def _navigate(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band == STRONG:
        if not state.land.heading and not state.solo:
            offer(table, state, "progress", "They make good time: say where they get to.", hero)
        advance(table, state, state.content.numbers.good_time)
    elif band == WEAK:
        offer(
            table,
            state,
            "navigated",
            "Pick what the day brings.",
            hero,
            options=options(state, "navigate", "snag"),
        )


def _settle_navigated(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero = state.heroes[pending.about]
    advance(table, state, int(key != "slow"))
    if key == "discovery":
        offer(table, state, "discovery", "Say what Discovery the scout missed.", hero)
    elif key == "danger":
        surprise = "The scout saw it first." if state.land.has_the_drop else "It surprises them."
        offer(
            table,
            state,
            "encounter",
            f"Bring on a Danger. {surprise}",
            hero,
            detail="drop" if state.land.has_the_drop else "surprise",
        )


RULES.update({"scout-ahead": Rule(_scout_ahead, marks_xp=True), "navigate": Rule(_navigate, marks_xp=True)})
SETTLERS.update(
    {
        "scout": _roll_scouting,
        "navigate": _roll_navigation,
        "scouted": _settle_scouted,
        "navigated": _settle_navigated,
    }
)


def travel_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    leaders = (state.heroes[each.about] for each in state.pending.values() if each.kind in _UNDER_WAY)
    if state.foes_in_view or any(map(sheet.can_act, leaders)):
        return []
    land, able = state.land, {each.id: each.name for each in state.party if sheet.can_act(each)}

    def set_out(scout: str, navigator: str, place: str = "", way: str = "") -> None:
        if scout == navigator and len(able) > 1:
            raise IllegalChoice("One hero scouts and another navigates: pick two.")
        undertake(table, state, state.heroes[scout], state.heroes[navigator], place, way)

    roles = (
        pick("scout", "Scout Ahead", able, default=hero.id),
        pick("navigator", "Navigate", able, default=next((key for key in able if key != hero.id), hero.id)),
    )
    perilous = partial(
        Caption,
        group="Undertake a Perilous Journey",
        rule="perilous-journey",
        slot=Slot(ADVENTURE, "mountain", 1),
    )
    commands = []
    for key, place in land.places.items():
        if place.hidden or not (route := route_to(state, key)) or key == land.at:
            continue
        days = count(max(1, route.days - land.travelled * (key == land.heading)), "day")
        if route.safe:
            shown = Caption(
                f"Journey to {place.name}",
                days,
                group="Journey",
                target=key,
                rule="journey",
                slot=Slot(ADVENTURE, "signpost"),
            )
            commands.append(Command(f"journey:{key}", shown, partial(journey, table, state, hero, key)))
        else:
            commands.append(
                Command(
                    f"peril:{key}",
                    perilous(f"Strike out for {place.name}", days, target=key),
                    partial(set_out, place=key),
                    roles,
                )
            )
    way = pick("way", "Which way", {each: each.capitalize() for each in ("north", "east", "south", "west")})
    return [*commands, Command("peril:explore", perilous("Explore, with no goal"), set_out, (way, *roles))]
