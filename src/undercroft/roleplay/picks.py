"""Decisions that wait in the state: "pick one on a 7-9", or whatever is left to the Guide."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.table import Table
from undercroft.roleplay.commands import Command
from undercroft.roleplay.events import Applied, Left
from undercroft.roleplay.ledger import being_recorded, recording
from undercroft.roleplay.state import Pending, Tabletop

WAITING = "Waiting on you"
MOST_PENDING = 60
_WORDS = Field("text", "What you say", "text", required=False, most=4000)

Settle = Callable[[Pending, str, str], None]
"""Given the decision, the option's key ("" if there are none) and any words, applies it."""


def leave_pending(table: Table, state: Tabletop, pending: Pending, who: str = "") -> None:
    """The oldest lapses once there are too many, so that a table that ignores them does not silt up."""
    number = state.next_number()
    state.pending[str(number)] = structs.replace(
        pending, number=number, result=pending.result or being_recorded(state)
    )
    for old in sorted(state.pending, key=int)[:-MOST_PENDING]:
        del state.pending[old]
    if not state.solo:  # Alone, the next question says it.
        table.tell(Left(who or state.the_guide, pending.prompt))


def decide(
    table: Table, state: Tabletop, pending: Pending, key: str, words: str, settle: Settle, who: str
) -> None:
    """What follows counts as part of the roll that it came of."""

    def work() -> None:
        del state.pending[str(pending.number)]
        if pending.picks > 1 and (
            rest := {each: text for each, text in pending.options.items() if each != key}
        ):
            state.pending[str(pending.number)] = structs.replace(
                pending, options=rest, picks=pending.picks - 1
            )
        if key:
            table.tell(Applied(f"{who}: {pending.options[key]}"))
        settle(pending, key, words)

    recording(state, pending.result, work)


def pick_commands(table: Table, state: Tabletop, owner: str, settle: Settle, who: str) -> list[Command]:
    def run(pending: Pending, key: str, text: str = "") -> None:
        decide(table, state, pending, key, text, settle, who)

    commands = []
    for pending in sorted(state.pending.values(), key=lambda each: each.number):
        if pending.owner == owner:
            group = pending.prompt + f" ({pending.picks} to pick)" * (pending.picks > 1)
            slot = Slot(WAITING, "hourglass", pending.number)
            for key, label in pending.options.items() or [("", "Done")]:
                name, form = (
                    ":".join(filter(None, ("pick", str(pending.number), key))),
                    (_WORDS,) * (pending.worded or not key),
                )
                commands.append(
                    Command(name, Caption(label, group=group, slot=slot), partial(run, pending, key), form)
                )
    return commands
