"""Positions that several test files start from."""

from tests.pocket.scenario import scenario
from undercroft.dungeon.squares import square_at
from undercroft.games.pocket.state import Room

# The dice of a new room: size, doors, monsters and chests.
EMPTY_ROOM = [1, 1, 1, 1]
ONE_MONSTER = [1, 1, 2, 1]

TWO_ROOMS = {"1,1 east": "open"}
"""The door between a room of one square and the room to its east."""


def plain(picture, **options):
    """A Warrior with +5 to hit, Movement 1 and no AP, so that no ability holds a round open."""
    return scenario(picture, **{"attributes": (5, 2, 0)} | options)


def facing(kind, distance=1, **options):
    """One monster, so many squares down a corridor."""
    return plain("H " + ". " * (distance - 1) + "m", monsters={"m": kind}, **{"max_hp": 40} | options)


def at_a_door(condition="closed", **options):
    """An explored room whose door 1 leads to open ground."""
    return plain(". H", doors={"2,1 south": condition}, **options)


def explored(rooms):
    """A tweak that brings the tally up to so many, with rooms far out of the way."""

    def tweak(state):
        while state.explored < rooms:
            state.explored += 1
            squares = tuple(square_at(state.explored, state.plan.height - up) for up in (0, 1))
            state.plan.add_room(squares)
            state.plan.add_door(*squares, open=True)  # A room with no door is an impossible state.
            state.rooms.append(Room(state.explored, "explored"))

    return tweak


def monster_hp(*hps):
    """A tweak that wounds the monsters of the fight, in order."""

    def tweak(state):
        for monster, hp in zip(state.fight.monsters, hps, strict=False):
            monster.hp = hp

    return tweak


def already_slain(kills):
    """A tweak for kills that have been made and paid for."""

    def tweak(state):
        state.kills = state.kills_credited = kills

    return tweak


def in_camp(**options):
    """A hero who has just won a dungeon."""

    def tweak(state):
        state.phase = "camp"

    return scenario("H", tweak=tweak, **options)


def starting_with(play, verb):
    return [choice for choice in play.ids if choice.startswith(verb)]


STRONG_SWORD = [("sword", {"hit": 20, "damage": 20})]
"""Hits anything on any face, and kills it."""
