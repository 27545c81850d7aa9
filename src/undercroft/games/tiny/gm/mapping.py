"""The grid's fog and tokens, and who stands where off it."""

from functools import partial

from msgspec import structs

from undercroft.dungeon.squares import point
from undercroft.dungeon.warren import inward
from undercroft.engine.choices import Caption, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.games.tiny import enemies, floor, measure
from undercroft.games.tiny.acts import listing, moving
from undercroft.games.tiny.gm.base import MAP, is_secret, named, order, standing_figures
from undercroft.games.tiny.gm.fights import enemy_in_hand
from undercroft.games.tiny.gm.foes import DISTANCES, moves_away, room_field
from undercroft.games.tiny.state import Figure, Tiny
from undercroft.games.tiny.trials import confide, say
from undercroft.roleplay.commands import Command, pick

ROOMS = 8


def new_dungeon(state: Tiny) -> None:
    parents = [-1, *(max(0, at - state.dice.below(3, floor.STREAM)) for at in range(ROOMS - 1))]
    floor.dig(state, parents, largest=ROOMS - 1)
    state.enemies, state.ground = {}, {}
    floor.gather(state, state.rooms[floor.GATE])


def token_in_hand(state: Tiny) -> Figure | None:
    found = (each for each in standing_figures(state) if each.id == state.chosen)
    return next(found, None) if state.on_grid and not enemy_in_hand(state) else None


def _fog_commands(table: Table, state: Tiny) -> list[Command]:
    def lift(key: str) -> None:
        room = state.rooms[key]
        room.seen = True
        table.reveal()
        say(table, f"The fog lifts from {room.name}.")
        for enemy in state.enemies.values():
            if enemy.hidden and enemy.at in room.squares:
                enemies.reveal(table, state, enemy)
                say(table, f"{enemy.name} appears.")

    def cover(room: str) -> None:
        squares = state.rooms[room].squares
        if inside := [each.name for each in (*state.party, *state.foes) if each.at in squares]:
            raise IllegalChoice(f"{inside[0]} is in that room: move them out first.")
        state.rooms[room].seen = False
        say(table, f"The fog covers {state.rooms[room].name} again.")

    commands = [
        Command(
            f"fog:{key}",
            Caption(
                f"Lift the fog: {room.name}",
                group="Lift the fog",
                square=point(room.squares[0]),
                slot=Slot(MAP, "cloud-fog", direct=True),
            ),
            partial(lift, key),
        )
        for key, room in state.rooms.items()
        if not room.seen
    ]
    seen = {key: room.name for key, room in state.rooms.items() if room.seen and key != floor.GATE}
    return commands + [
        order("cover", "Cover a room again", Slot(MAP, "cloud", 3), cover, pick("room", "Room", seen))
    ] * bool(seen)


def _token_commands(table: Table, state: Tiny) -> list[Command]:
    figures, where = standing_figures(state), room_field(state)

    def choose(key: str) -> None:
        state.chosen = key

    def send(who: str, room: str = str(where.default)) -> None:
        moved = state.party if who == "party" else [state.figure(who)]
        if not state.rooms[room].seen and not all(is_secret(state, each) for each in moved):
            raise IllegalChoice(f"Lift the fog from {state.rooms[room].name} first.")
        for figure in moved:
            floor.stand(state, figure, inward(state.rooms[room])[:: 1 if figure.id in state.heroes else -1])
            confide(table, f"{figure.name} goes to {state.rooms[room].name}.", is_secret(state, figure))

    who = pick("who", "Who", {"party": "The whole party"} | named(figures))
    commands = [order("send", "Send to a room", Slot(MAP, "door-open", 1), send, who, where)] * bool(figures)
    held = token_in_hand(state)
    commands += [
        Command(
            f"lift:{each.id}",
            Caption(
                f"Pick up a token: {each.name}",
                group="Pick up a token",
                square=point(each.at),
                slot=Slot(MAP, "hand", 2, direct=True),
            ),
            partial(choose, each.id),
        )
        for each in figures
        if each is not held and not enemy_in_hand(state)
    ]
    if held:
        commands.append(order("lift", f"Put down {held.name}", Slot(MAP, "hand", 2), partial(choose, "")))
        for square in measure.reachable(state, held):
            act = moving.step(held, square, "put")
            act = structs.replace(act, slot=Slot(MAP, "footprints", 2, direct=True))
            commands.append(
                Command(act.name, partial(listing.caption, state, held, act), partial(act.run, table))
            )
    return commands


def _range_commands(table: Table, state: Tiny) -> list[Command]:
    def place(who: str, distance: str, origin: str) -> None:
        figure, other = state.figure(who), state.figure(origin)
        if figure is other:
            raise IllegalChoice("Pick two different figures.")
        figure.at = measure.zone_from(other.at, moves_away(distance))
        secret = is_secret(state, figure) or is_secret(state, other)
        confide(table, f"{figure.name} is now {DISTANCES[distance]} from {other.name}.", secret)

    figures = named(standing_figures(state))
    form = (
        pick("who", "Who", dict(reversed(figures.items()))),
        pick("distance", "Is", DISTANCES),
        pick("origin", "From", figures),
    )
    return [order("range", "Set a range", Slot(MAP, "ruler"), place, *form, rule="ranges")] * (
        len(figures) > 1
    )


def map_commands(table: Table, state: Tiny) -> list[Command]:
    def redraw(measuring: str) -> None:
        state.setup = structs.replace(state.setup, measure="grid" if measuring == "grid" else "ranges")
        if state.on_grid:
            new_dungeon(state)
            table.reveal()
        else:
            state.rooms = {}
            measure.regroup(state)
        say(
            table,
            "The party enters a new dungeon." if state.on_grid else "Distance is now Close, Near or Far.",
        )

    commands = (
        _fog_commands(table, state) + _token_commands(table, state)
        if state.on_grid
        else _range_commands(table, state)
    )
    if not state.fight:
        label = "A new dungeon" if state.on_grid else "Use a grid, in a new dungeon"
        commands.append(
            order(
                "grid",
                label,
                Slot(MAP, "grid-3x3", 8),
                partial(redraw, "grid"),
                detail="Enemies are cleared away",
                rule="grid",
            )
        )
        commands += [
            order("ranges", "Put the grid away", Slot(MAP, "ruler", 9), partial(redraw, "ranges"))
        ] * state.on_grid
    return commands
