"""Bringing enemies on, and into sight."""

from functools import partial
from string import ascii_uppercase

from undercroft.engine.table import Table
from undercroft.games.tiny import floor, measure, turns
from undercroft.games.tiny.state import Enemy, Held, Tiny
from undercroft.games.tiny.things import EnemyKind

MOST_ENEMIES = 24
WEAPON = "own"
_ONE_OF_A_KIND = 9  # The HP from which an enemy needs no letter in its name.


def summon(state: Tiny, kind: EnemyKind, at: int) -> Enemy:
    """It is hidden until revealed."""
    key = f"e{state.next_unseen_number()}"
    enemy = state.enemies[key] = Enemy(id=key, name=kind.name, hp=kind.hp, kind=kind, at=at)
    refit(enemy, kind)
    return enemy


def refit(enemy: Enemy, kind: EnemyKind) -> None:
    enemy.kind, enemy.traits, enemy.items = (
        kind,
        list(kind.traits),
        {WEAPON: Held(kind.weapon(), in_hand=True)},
    )
    lettered = enemy.mark and kind.hp < _ONE_OF_A_KIND
    enemy.name = f"{kind.name} {enemy.mark}" if lettered else kind.name


def reveal(table: Table, state: Tiny, enemy: Enemy) -> None:
    """Letters are given only now, so that a gap in them betrays nobody."""
    used = {each.mark for each in state.enemies.values()}
    if state.on_grid and enemy.at in floor.taken(state) and (room := floor.room_at(state, enemy.at)):
        # Somebody has walked onto its square, unawares.
        floor.stand(state, enemy, sorted(room.squares, key=partial(measure.gap, enemy.at)))
    enemy.mark = next(letter for letter in ascii_uppercase if letter not in used)
    refit(enemy, enemy.kind)
    table.reveal()
    if state.fight and enemy.up:
        turns.enlist(table, state, enemy)


def clear_fallen(state: Tiny) -> None:
    state.enemies = {each.id: each for each in state.standing_enemies}
