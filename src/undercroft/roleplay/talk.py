"""Posts, whispers and typed dice."""

import re
from collections.abc import Mapping

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Post, Voice
from undercroft.roleplay.notation import parse
from undercroft.roleplay.state import GUIDE, Audience, Tabletop

TALK = "Talk"
LONGEST_POST = 10_000
MOST_ROLLS_IN_A_POST = 10
_TYPED_ROLL = re.compile(r"\[\[([^\[\]\n]*)\]\]|^/r(?:oll)? +(.+)$", re.MULTILINE)


def talk_commands(table: Table, state: Tabletop, seat: str, stats: Mapping[str, int]) -> list[Command]:
    """`stats` are the names that its dice may use. A roll is `[[2d6+STR]]`, or a line after `/roll`."""

    def post(text: str, voice: str = "in", to: str = "all") -> None:
        typed = [inline or line for inline, line in _TYPED_ROLL.findall(text)]
        if len(typed) > MOST_ROLLS_IN_A_POST:
            raise IllegalChoice(
                f"A post holds at most {MOST_ROLLS_IN_A_POST} rolls, and this has {len(typed)}."
            )
        expressions = [parse(each, stats) for each in typed]
        rolls = tuple(
            (
                state.next_number(),
                each.meaning,
                each.roll(lambda sides: table.roll(sides, "A typed roll", "typed")).words,
            )
            for each in expressions
        )
        seats, whispered_to = _audience(state, seat, to)
        spoken: Voice = "journal" if state.solo else "narration" if seat == GUIDE else "character"
        author = "Journal" if state.solo else state.name_of(seat)
        table.tell(
            Post(seat, author, text, "aside" if voice == "out" else spoken, rolls, seats, whispered_to)
        )

    def roll(dice: str, to: str = "all") -> None:
        post(f"/roll {dice}", "in", to)

    others = {each: f"{state.name_of(each)} (whisper)" for each in state.seats if each != seat}
    hearers = {"all": "Everyone"} | others | ({"me": "Only me (secret)"} if seat == GUIDE else {})
    voice = pick(
        "voice",
        "Voice",
        {"in": "Narration" if seat == GUIDE else "In character", "out": "Out of character"},
        False,
    )
    extras = () if state.solo else (pick("to", "To", hearers, False),)
    text = Field("text", "Your post", "text", least=1, most=LONGEST_POST)
    dice = Field("dice", f"Dice, such as 2d6+{next(iter(stats), '1').upper()}", least=1, most=1000)
    label = "Write in the journal" if state.solo else "Post"
    return [
        Command(
            "post",
            Caption(label, slot=Slot(TALK, "feather")),
            post,
            (text, *[voice] * (not state.solo), *extras),
        ),
        Command("roll", Caption("Roll dice", slot=Slot(TALK, "dices", 1)), roll, (dice, *extras)),
    ]


def _audience(state: Tabletop, seat: str, to: str) -> tuple[Audience, str]:
    if to == "all":
        return None, ""
    return ((seat,), "nobody else") if to == "me" else ((seat, to), state.name_of(to))
