"""A yes/no oracle, for whatever nobody at the table knows. It is our own, and changes nothing but the log."""

from functools import partial

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.roleplay.commands import Command
from undercroft.roleplay.events import Applied

ORACLE = "Oracle"
SIDES = 10
LIKELIHOODS = {
    "even": ("Even odds", 5),
    "likely": ("Likely", 7),
    "unlikely": ("Unlikely", 3),
    "sure": ("Almost sure", 9),
    "remote": ("Remote", 1),
}
"""Each one's name, and how many of the d10's highest faces say yes."""
_TWISTS = {1: ", but...", 6: ", and..."}
_QUESTION = Field("question", "Your question", required=False)


def answer(likelihood: str, face: int, twist: int) -> str:
    """`twist` is a d6: a 1 softens the answer, and a 6 adds to it."""
    return ("Yes" if face > SIDES - LIKELIHOODS[likelihood][1] else "No") + _TWISTS.get(twist, ".")


def oracle_commands(table: Table) -> list[Command]:
    def consult(likelihood: str, question: str = "") -> None:
        face, twist = table.roll(SIDES, "The oracle", "oracle"), table.roll(6, "And, or but?", "oracle")
        working = f"Oracle ({LIKELIHOODS[likelihood][0].lower()}, d{SIDES}[{face}] d6[{twist}]):"
        table.tell(Applied(" ".join(filter(None, (working, question, answer(likelihood, face, twist))))))

    return [
        Command(f"oracle:{key}", partial(_caption, key, order), partial(consult, key), (_QUESTION,))
        for order, key in enumerate(LIKELIHOODS)
    ]


def _caption(likelihood: str, order: int) -> Caption:
    name, faces = LIKELIHOODS[likelihood]
    return Caption(
        name,
        f"Yes {percent(faces / SIDES)}",
        odds=faces / SIDES,
        group="Ask the oracle",
        group_detail="Yes or no",
        slot=Slot(ORACLE, "circle-question-mark", order),
    )
