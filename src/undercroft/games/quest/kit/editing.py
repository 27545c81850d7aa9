"""The commands with which a player edits their own sheet, and the Guide anybody's."""

from collections.abc import Iterable
from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.quest.kit import edits
from undercroft.games.quest.kit.changes import GONE, carry_out
from undercroft.games.quest.kit.edits import Edit
from undercroft.games.quest.offering import SHEET
from undercroft.games.quest.state import Hero, Quest
from undercroft.roleplay.commands import Command

SHEETS = "Sheets"
_RETIRE = Edit(
    "retire",
    "Retire this hero",
    lambda state, hero: setattr(hero, "status", "retired"),
    detail="It frees your seat for a new one. The sheet is kept, and the Guide can bring it back",
)


def sheet_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    """None while Last Breath is being settled: only Fate or the Guide gets a hero out of that."""
    if hero.status == "dying":
        return []
    open_edits = edits.players_edits(state) + edits.players_removals(state, hero)
    open_edits += [_RETIRE] * (not state.solo)
    return _commands(table, state, hero, open_edits, by_guide=False)


def edit_commands(table: Table, state: Quest) -> list[Command]:
    if not state.heroes:
        return []
    shared, placing, commands = (
        edits.players_edits(state) + edits.guides_edits(state),
        edits.placing(state),
        [],
    )
    for hero in state.heroes.values():
        own = [placing]
        if hero.status not in GONE:
            own = [
                *shared,
                *edits.players_removals(state, hero),
                *edits.guides_removals(state, hero),
                placing,
            ]
        commands += _commands(table, state, hero, own, by_guide=True)
    return commands


def _commands(
    table: Table, state: Quest, hero: Hero, offered: Iterable[Edit], by_guide: bool
) -> list[Command]:
    def run(edit: Edit, **values: object) -> None:
        editor = "The Guide" if by_guide else hero.name
        carry_out(table, state, hero, editor, partial(edit.apply, state, hero, **values))

    def caption(edit: Edit) -> Caption:
        if not by_guide:
            return Caption(edit.label, edit.detail, group="Edit the sheet", slot=Slot(SHEET, "pencil", 1))
        group = f"Edit {hero.name}" + f" ({hero.status})" * (hero.status in GONE)
        return Caption(edit.label, edit.detail, group=group, target=hero.id, slot=Slot(SHEETS, "pencil"))

    prefix = f"sheet:{hero.id}" if by_guide else "sheet"
    return [
        Command(f"{prefix}:{each.name}", partial(caption, each), partial(run, each), each.form)
        for each in offered
    ]
