"""How the sheets say whose numbers an entry has."""

from undercroft.games.tiny.things import Entry

MARKS = {"": "", "fans": "†", "ours": "*"}
SMALL_PRINT = "† From players' references, not from the book. * Our own.\n"


def marked(entry: Entry) -> str:
    return entry.name + MARKS[entry.source]
