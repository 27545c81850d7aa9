"""Every way past a lock or a trap."""

from undercroft.dungeon.plan import Door
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.pocket.aims import Aim
from undercroft.games.pocket.attacks import Forecast
from undercroft.games.pocket.content import Attribute
from undercroft.games.pocket.powers import Use, power
from undercroft.games.pocket.skills import skill_odds, skill_test
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.travel import (
    Barrier,
    barrier_id,
    barrier_name,
    barrier_square,
    barriers_at_hand,
    walk_to,
)
from undercroft.games.pocket.treasure import empty_chest

_TESTED: dict[str, Attribute] = {
    "bash": "strength",
    "pick-lock": "agility",
    "disarm-trap": "agility",
    "knock": "willpower",
}


def shown_at(state: Pocket, barrier: Barrier) -> int:
    return barrier.far if isinstance(barrier, Door) else barrier.square


def _locked(state: Pocket, key: str) -> list[Barrier]:
    barriers = barriers_at_hand(state)
    return barriers and [barrier for barrier in barriers if barrier.locked]


def _trapped(state: Pocket, key: str) -> list[Barrier]:
    barriers = barriers_at_hand(state)
    return barriers and [barrier for barrier in barriers if barrier.trapped]


LOCK = Aim(_locked, "no lock is at hand", barrier_id, barrier_name, shown_at)
TRAP = Aim(_trapped, "no trap is at hand", barrier_id, barrier_name, shown_at)


def _odds(state: Pocket, use: Use) -> Forecast:
    odds = skill_odds(state, use.entry, _TESTED[use.key]) if use.key in _TESTED else 1.0
    return percent(odds), odds


def _works(table: Table, state: Pocket, use: Use) -> bool:
    walk_to(table, state, barrier_square(use.target))
    return use.key not in _TESTED or skill_test(table, state, use.entry, _TESTED[use.key])


@power("bash", when="any", aim=LOCK, preview=_odds)
@power("pick-lock", when="any", aim=LOCK, preview=_odds)
@power("knock", when="any", aim=LOCK, preview=_odds)
@power("vial-of-acid", when="any", aim=LOCK, preview=_odds)
@power("skeleton-key", when="any", aim=LOCK, preview=_odds)
def open_lock(table: Table, state: Pocket, use: Use) -> None:
    if not _works(table, state, use):
        return
    if isinstance(use.target, Door):
        state.change_barrier(use.target, locked=False)
        table.tell(Note(f"Door {use.target.number} is unlocked.", "good"))
    else:
        empty_chest(table, state, use.target)


@power("disarm-trap", when="any", aim=TRAP, preview=_odds)
def disarm_trap(table: Table, state: Pocket, use: Use) -> None:
    if _works(table, state, use):
        state.change_barrier(use.target, trapped=False)
        table.tell(Note(f"{barrier_name(state, use.target).capitalize()} is safe to open.", "good"))
