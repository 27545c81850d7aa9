"""Role-playing tables of a Guide and three players, each with the moves that will be made at it."""

import random
from collections.abc import Iterator
from typing import NamedTuple

import undercroft

POST = "The door gives, and the **cold** comes out to meet us. Does anyone have a light? [[2d6+1]]"
_NEVER = ("estimate", "finish", "add-seat", "sheet:retire", "delete", "stand-in", "milestone", "session")
_FOES = {"quest": ("foe@guide", "foe"), "tiny": ("enemy@guide", "enemy")}
_MOST_FOES = 3


class Move(NamedTuple):
    seat: str
    choice: str
    fields: dict[str, str]


def campaign(number: int, moves: int) -> tuple[undercroft.Game, list[Move]]:
    """Dungeon Quest and Tiny Dungeon by turns, and every other one of the latter on the grid."""
    name = ("quest", "tiny")[number % 2]
    options = {"measure": "grid"} if number % 4 == 3 else {}
    game, luck = undercroft.new(name, number, mode="table", players=3, **options), random.Random(number)
    for seat in game.state.players:
        ready = [each.id for each in game.choices if each.seat == seat and each.id.startswith("hero:")]
        game.choose(luck.choice(ready))
    return game, list(_moves(game.copy(), luck, moves))


def _moves(game: undercroft.Game, luck: random.Random, count: int) -> Iterator[Move]:
    """One in three is a post. The rest are any seat's rolls, picks, attacks and dealings, at random."""
    while count:
        move = _any_move(game, luck)
        try:
            game.choose(move.choice, **move.fields)
        except undercroft.IllegalChoice:
            continue
        count -= 1
        yield move


def _any_move(game: undercroft.Game, luck: random.Random) -> Move:
    offers, seat = {each.id: each for each in game.choices}, luck.choice(game.choices).seat
    adding, field = _FOES[game.name]
    if adding in offers and luck.random() < 0.1 and _foes(game) < _MOST_FOES:
        foes = next(each.options for each in offers[adding].fields if each.name == field)
        return Move("guide", adding, {field: luck.choice(list(foes)[:6])})
    kinds: dict[str, list[str]] = {}
    for each in offers.values():
        if each.seat == seat and not each.fields and not each.id.startswith(_NEVER):
            kinds.setdefault(each.id.partition(":")[0], []).append(each.id)
    if f"post@{seat}" in offers and (not kinds or luck.random() < 1 / 3):
        return Move(seat, f"post@{seat}", {"text": POST})
    return Move(seat, luck.choice(luck.choice(list(kinds.values()) or [list(offers)])), {})


def _foes(game: undercroft.Game) -> int:
    return sum(panel.tone == "bad" for panel in game.view("guide").panels)
