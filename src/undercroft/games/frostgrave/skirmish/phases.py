"""Who may act in a side's phase."""

from undercroft.games.frostgrave.skirmish.ground import inches
from undercroft.games.frostgrave.skirmish.profile import is_caster
from undercroft.games.frostgrave.state import Figure, Frostgrave


def side_to_act(state: Frostgrave) -> int:
    return state.now.order[state.now.place]


def call_up(state: Frostgrave) -> tuple[str, ...]:
    """At the start of the phase: its caster and the soldiers near it, or else all who are left."""
    side = side_to_act(state)
    can_enter = not state.board.sealed or any(
        door.side == side and door.state == "open" for door in state.board.exits
    )
    own = [
        each
        for each in state.figures
        if each.side == side
        and not each.done
        and (each.where == "board" or (each.where == "waiting" and can_enter))
    ]
    if state.phase == "soldier":
        return tuple(each.mark for each in own)
    caster = next((each for each in own if each.kind == state.phase), None)
    if caster is None:
        return ()
    near = [
        each
        for each in own
        if not is_caster(each)
        and each.where == caster.where == "board"
        and inches(each.square, caster.square) <= state.content.numbers.command_reach
    ]
    return tuple(each.mark for each in (caster, *near))


def ready(state: Frostgrave) -> list[Figure]:
    """Those called who may still act. A caster's phase takes only so many soldiers."""
    called = [state.figure(mark) for mark in state.now.called or ()]
    closed = state.now.grouped and any(each.acted or each.actions > 1 for each in called)
    commanded = sum(each.begun for each in called[1:])
    full = state.phase != "soldier" and (closed or commanded >= state.content.numbers.most_commanded)
    return [each for each in called if not each.done and (each.begun or is_caster(each) or not full)]
