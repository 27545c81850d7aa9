"""The Guide's commands that are the same in any game: seats, notes, standing in, and striking a roll out."""

from functools import partial

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Applied, Post, Struck
from undercroft.roleplay.ledger import take_back
from undercroft.roleplay.state import GUIDE, MOST_PLAYERS, GuideNote, Tabletop, player_seats

TABLE, NOTES, RESULTS = "Table", "Notes", "Results"
MOST_NOTES = 100


def guide_commands(table: Table, state: Tabletop) -> list[Command]:
    return [*_result_commands(table, state), *_note_commands(table, state), *_seat_commands(table, state)]


def recent_rolls(state: Tabletop) -> dict[str, str]:
    newest_first = sorted(state.results.values(), key=lambda each: -each.number)
    return {
        str(each.number): f"#{each.number} {each.label}: {each.verdict or each.total}"
        for each in newest_first
    }


def _result_commands(table: Table, state: Tabletop) -> list[Command]:
    def strike(roll: int, why: str = "") -> None:
        if result := state.results.get(str(roll)):
            for later in take_back(state, result):
                table.tell(Struck(later, f"it came of roll #{roll}"))
            del state.results[str(roll)]
        table.tell(Struck(roll, why or f"{state.the_guide}'s ruling"))
        table.tell(Applied("What it did is taken back." if result else "No sheet is changed by that."))

    number = Field(
        "roll",
        "The roll's number",
        "number",
        least=1,
        most=state.serial,
        default=next(iter(recent_rolls(state)), ""),
    )
    shown = Caption(
        "Strike out a roll", "A recent roll's effects are taken back", slot=Slot(RESULTS, "strikethrough", 2)
    )
    return [Command("strike", shown, strike, (number, Field("why", "Why", required=False)))] * bool(
        state.serial
    )


def _note_commands(table: Table, state: Tabletop) -> list[Command]:
    def write(title: str, text: str, key: str = "") -> None:
        if not key and len(state.notes) >= MOST_NOTES:
            raise IllegalChoice(f"A campaign holds {MOST_NOTES} notes: delete one first.")
        hidden = state.notes[key].hidden if key else True
        state.notes[key or f"n{state.next_unseen_number()}"] = GuideNote(title, text, hidden)
        table.tell(Applied(f"Note written: {title}.", seats=(GUIDE,) if hidden else None))

    def reveal(key: str) -> None:
        note = state.notes[key]
        note.hidden = False
        table.reveal()
        table.tell(Post(GUIDE, state.name_of(GUIDE), f"**{note.title}**\n\n{note.text}", "narration"))

    def delete(key: str) -> None:
        note = state.notes.pop(key)
        table.tell(Applied(f"Note deleted: {note.title}. It read: {note.text}", seats=(GUIDE,)))

    def form(note: GuideNote) -> tuple[Field, ...]:
        return Field("title", "Title", least=1, most=80, default=note.title), Field(
            "text", "Text", "text", most=8000, default=note.text
        )

    slot = Slot(NOTES, "notebook-pen")
    commands = [
        Command(
            "note",
            Caption("Write a note", "Hidden until you reveal it", slot=slot),
            write,
            form(GuideNote("", "")),
        )
    ]
    for key, note in state.notes.items():
        shown = partial(Caption, group=note.title, target=key, slot=slot)
        commands += [Command(f"reveal:{key}", shown("Reveal it"), partial(reveal, key))] * note.hidden
        commands.append(Command(f"note:{key}", shown("Edit it"), partial(write, key=key), form(note)))
        commands.append(Command(f"delete:{key}", shown("Delete it"), partial(delete, key)))
    return commands


def _seat_commands(table: Table, state: Tabletop) -> list[Command]:
    def add_seat() -> None:
        state.players = player_seats(len(state.players) + 1)
        table.tell(Applied(f"There is a new seat: {state.players[-1]}."))

    def stand_in(player: str = "") -> None:
        state.standing_in = player

    def retitle(title: str) -> None:
        state.title = title
        table.tell(Applied(f"The campaign is now called {title}."))

    def finish() -> None:
        state.outcome = "finished"
        table.tell(Applied("The campaign is over."))

    slot, players = Slot(TABLE, "users"), {seat: state.name_of(seat) for seat in state.players}
    commands = [
        Command(
            "stand-in",
            Caption("Act for an absent player", "It is logged", slot=slot),
            stand_in,
            (pick("player", "Player", players),),
        )
    ]
    if state.standing_in:
        commands.append(
            Command(
                "stand-down", Caption(f"Stop acting for {players[state.standing_in]}", slot=slot), stand_in
            )
        )
    commands += [Command("add-seat", Caption("Add a seat", slot=slot), add_seat)] * (
        len(players) < MOST_PLAYERS
    )
    title = Field("title", "Title", least=1, most=80, default=state.title)
    return [
        *commands,
        Command("title", Caption("Rename the campaign", slot=slot), retitle, (title,)),
        Command("finish", Caption("End the campaign", "Undo brings it back", slot=slot), finish),
    ]
