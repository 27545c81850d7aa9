"""The Guide's commands for the overland map."""

from functools import partial

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.quest.moves import travel
from undercroft.games.quest.state import Land, Place, Quest, Route
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Applied
from undercroft.roleplay.state import GUIDE

MAP = "Map"
MOST_PLACES = 40
WAYS = {
    "north": (0, -1),
    "north-east": (1, -1),
    "east": (1, 0),
    "south-east": (1, 1),
    "south": (0, 1),
    "south-west": (-1, 1),
    "west": (-1, 0),
    "north-west": (-1, -1),
}
_SAFETY = {"safe": "A safe route", "perilous": "Perilous"}


def home_land() -> Land:
    return Land({"home": Place("Home", 0, 0, "town")}, at="home")


def map_commands(table: Table, state: Quest) -> list[Command]:
    land = state.land
    places = {key: place.name for key, place in land.places.items()}

    def connect(start: str, end: str, days: int, route: str) -> None:
        if start == end:
            raise IllegalChoice("A route joins two different places.")
        land.routes["/".join(sorted((start, end)))] = Route((start, end), days, route == "safe")
        secret = land.places[start].hidden or land.places[end].hidden
        words = f"{land.places[start].name} to {land.places[end].name}: {count(days, 'day')}, {route}."
        table.tell(Applied(words, seats=(GUIDE,) if secret else None))

    def add(name: str, kind: str, start: str, way: str, days: int, route: str, shown: str = "yes") -> None:
        if len(places) >= MOST_PLACES:
            raise IllegalChoice(f"The map holds {MOST_PLACES} places.")
        (across, down), origin, taken = (
            WAYS[way],
            land.places[start],
            {(each.x, each.y) for each in land.places.values()},
        )
        spots = ((origin.x + across * far, origin.y + down * far) for far in range(min(days, 4), 99))
        key = f"p{state.next_unseen_number()}"
        land.places[key] = Place(
            name,
            *next(spot for spot in spots if spot not in taken),
            "town" if kind == "town" else "site",
            shown == "no",
        )
        connect(start, key, days, route)

    def reveal(key: str) -> None:
        land.places[key].hidden = False
        table.reveal()
        table.tell(Applied(f"{places[key]} is now on the map."))

    def rename(place: str, name: str) -> None:
        land.places[place].name = name
        table.tell(
            Applied(
                f"{places[place]} is now called {name}.",
                seats=(GUIDE,) if land.places[place].hidden else None,
            )
        )

    def put(place: str, days: int = 0) -> None:
        travel.pass_days(state, days)
        travel.arrive(table, state, place)

    def trouble(hero: str) -> None:
        here = land.places[land.at]
        here.trouble += [hero] * (hero not in here.trouble)
        table.tell(Applied(f"{here.name} will remember {state.heroes[hero].name}."))

    def close_goal(goal: str) -> None:
        table.tell(Applied(f"A goal is closed. {state.goals.pop(goal)}"))

    name, start = Field("name", "Name", least=1, most=40), pick("start", "From", places, default=land.at)
    way_there = (
        Field("days", "Days", "number", least=1, most=60, default=2),
        pick("route", "Route", _SAFETY),
    )
    where, shown = pick("place", "Place", places, default=land.at), partial(Caption, slot=Slot(MAP, "map"))
    placing = (
        name,
        pick("kind", "Kind", {"site": "A site", "town": "A town"}),
        start,
        pick("way", "Direction", {key: key.capitalize() for key in WAYS}),
        *way_there,
        pick("shown", "Known to the players", {"yes": "Yes", "no": "Not yet"}, False),
    )
    commands = [
        Command("place", shown("Add a place"), add, placing),
        Command(
            "route", shown("Add or change a route"), connect, (start, pick("end", "To", places), *way_there)
        ),
        Command("rename-place", shown("Rename a place"), rename, (where, name)),
        Command(
            "put-party",
            shown("Move the party, or pass time"),
            put,
            (where, Field("days", "Days that pass", "number", False, 0, 365, default=0)),
        ),
        *(
            Command(f"reveal:{key}", shown(f"Reveal {place.name}"), partial(reveal, key))
            for key, place in land.places.items()
            if place.hidden
        ),
    ]
    heroes = pick("hero", "Who", {hero.id: hero.name for hero in state.party})
    commands += [
        Command("trouble", shown("Note trouble caused here", "For Outstanding Warrants"), trouble, (heroes,))
    ] * bool(state.party)
    return commands + [
        Command("close-goal", shown("Close a goal"), close_goal, (pick("goal", "Goal", state.goals),))
    ] * bool(state.goals)
