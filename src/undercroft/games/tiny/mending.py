"""Squaring the state, after a result is taken back or a sheet is edited."""

from undercroft.dungeon.warren import inward
from undercroft.games.tiny import floor, sheet
from undercroft.games.tiny.state import Enemy, Figure, Hero, Tiny
from undercroft.roleplay import ledger


def mend(state: Tiny) -> None:
    _square_items(state)
    seats = set[str]()
    for figure in reversed(state.figures):
        _square_health(state, figure)
        if isinstance(figure, Hero) and figure.status != "dead" and not state.solo:
            if figure.seat in seats:  # Back from the dead, but its player has made another.
                figure.hp, figure.status = 0, "dead"
            seats.add(figure.seat)
        _square_turn(state, figure)
    for hero in state.party:
        if not floor.is_open_ground(state, hero.at):  # The map has changed since it died.
            floor.stand(state, hero, inward(state.rooms[floor.GATE]))


def _square_items(state: Tiny) -> None:
    """What is given back may have been picked up since, and its hands may have been filled."""
    seen = set[str]()
    for hero in state.heroes.values():
        hero.items = {key: held for key, held in hero.items.items() if key not in seen}
        seen.update(hero.items)
        for held in reversed(hero.items.values()):
            held.in_hand = held.in_hand and sheet.free_hands(hero) >= 0
    state.ground = {key: each for key, each in state.ground.items() if key not in seen}


def _square_health(state: Tiny, figure: Figure) -> None:
    slain = isinstance(figure, Hero) and figure.slain
    figure.hp = 0 if slain else max(0, min(figure.hp, sheet.max_hp(state, figure)))
    figure.armor = max(0, min(figure.armor, state.content.armor_hp))
    if figure.hp:
        figure.status = "up"
    elif figure.up:
        figure.status = "dying" if isinstance(figure, Hero) and not slain else "dead"
    figure.evading = figure.evading and figure.up


def _square_turn(state: Tiny, figure: Figure) -> None:
    present = not figure.hidden if isinstance(figure, Enemy) else figure.fighting
    figure.fighting = bool(state.fight) and present and figure.status != "dead" and not figure.fled
    if not figure.fighting:
        figure.turn, figure.resumes = "", None
    figure.actions = max(0, figure.actions) * figure.to_act


ledger.mend.register(Tiny, mend)
