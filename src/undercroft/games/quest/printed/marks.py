"""How the sheets tell our content from the game's own."""

from undercroft.games.quest.things import Thing

OURS = "*"
SMALL_PRINT = f"{OURS} House content: ours, and not the game's author's.\n"


def marked(thing: Thing) -> str:
    return thing.name + OURS * thing.house
