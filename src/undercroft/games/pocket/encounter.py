"""How a fight begins, goes from round to round, follows the hero out of a room, and ends."""

from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import listing
from undercroft.games.pocket.effects import end_effects
from undercroft.games.pocket.events import RoundBegan
from undercroft.games.pocket.monster_phase import suffer
from undercroft.games.pocket.monsters import enlist, rested, send_home
from undercroft.games.pocket.specials import BEFORE_ROUND
from undercroft.games.pocket.state import Fight, Monster, Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.tallies import credit_kills


def wake_lurkers(table: Table, state: Pocket) -> None:
    """The monsters of the hero's room start a fight, or join one that has followed the hero in."""
    lurkers = state.room.lurkers
    if not lurkers:
        return
    state.change_room(state.here, lurkers=())
    joining = state.fight is not None
    state.fight = state.fight or Fight()
    for lurker in lurkers:
        monster = rested(state, lurker)
        monster.just_arrived = joining  # The hero acts first in a new room, pursued or not.
        enlist(state, monster)
    if not joining:
        begin_round(table, state)


def begin_round(table: Table, state: Pocket) -> None:
    fight = state.combat
    fight.round += 1
    fight.actions, fight.next_actions = fight.next_actions, 1
    fight.taken = fight.used = fight.struck = ()
    if table.listening:
        table.tell(RoundBegan(fight.round))
    kinds = state.content.monsters
    for monster in fight.monsters:
        for rule in kinds[monster.kind].specials:
            if rule.kind in BEFORE_ROUND:
                BEFORE_ROUND[rule.kind](table, state, monster, rule)


def pursues(state: Pocket, monster: Monster) -> bool:
    if state.combat.sneaking or state.kind(monster).boss or monster.tangled or monster.afraid:
        return False
    return monster.move + state.setup.ties_pursue > stats(state).movement


def pursuers(state: Pocket, room: int | None) -> list[Monster]:
    """Those who would stay in the fight if the hero went into that room. None is one not yet drawn."""
    owner = state.plan.owner
    return [each for each in state.combat.monsters if owner[each.square] == room or pursues(state, each)]


def cross_doorway(table: Table, state: Pocket, room: int | None) -> None:
    """Pursuit is tested at every doorway. The fight ends when nobody follows."""
    owner = state.plan.owner
    chasing: list[Monster] = []
    left: list[Monster] = []
    for monster in state.combat.monsters:
        if owner[monster.square] != room:
            (chasing if pursues(state, monster) else left).append(monster)
    if chasing and table.listening:
        names = listing([state.name(monster) for monster in chasing])
        table.tell(Note(f"{names} {'give' if len(chasing) > 1 else 'gives'} chase.", "bad"))
    leave_behind(table, state, left)


def leave_behind(table: Table, state: Pocket, monsters: list[Monster]) -> None:
    for monster in monsters:
        send_home(state, monster)
    if not state.combat.monsters:
        table.tell(Note("You get away. The monsters stay in their room, and heal."))
        end_fight(table, state)
        if not state.outcome:
            credit_kills(table, state)


def end_fight(table: Table, state: Pocket) -> None:
    suffer(table, state, [])
    state.fight = None
    end_effects(state, "round", "spell", "fight")
