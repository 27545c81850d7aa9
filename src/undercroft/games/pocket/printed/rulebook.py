"""The rules on one page: the pack's help, and the steps that the program would otherwise take."""

import re
from collections.abc import Iterator

from undercroft.draw.sheets import Block, Columns, Order, Page, Text, entry, section
from undercroft.games.pocket.content import Content
from undercroft.games.pocket.printed.wording import OURS, SMALL_PRINT, marks

_TOPICS_FOR_THE_SCREEN = ("layout", "switches")
_WORDS_FOR_THE_SCREEN = re.compile(r"'Risk|preference|finishes it for you")


def pages(order: Order) -> Iterator[Page]:
    content: Content = order.content
    topics = [
        entry(f"{topic.title}.", _for_paper(topic.text))
        for key, topic in content.help.items()
        if key not in _TOPICS_FOR_THE_SCREEN
    ]
    sections = [_turn(content), section("The rules", *topics, gap=3), _monsters(content)]
    yield Page([Columns(sections, gap=7)], small_print=SMALL_PRINT, largest=1.16)


def _for_paper(text: str) -> str:
    return " ".join(each for each in re.split(r"(?<=\.) ", text) if not _WORDS_FOR_THE_SCREEN.search(each))


def _turn(content: Content) -> Block:
    steps = [
        "Open a door, and stand just inside it. The first is at the "
        "bottom of the map. The new room's number is "
        "one more than the rooms tallied.",
        "Roll Size, and draw that many joined squares in any shape. If they do not fit, fill what there "
        f"is{OURS}.",
        "Roll Exits, and draw them facing empty ground. Roll Locks for each but the first.",
        "Roll Monsters, of the kind for the room's number. Give each its "
        "own square, and then stack them evenly, "
        f"but not beside you. Room {content.dungeon.boss_room} holds the boss alone, with no roll.",
        "Roll Chests, put them anywhere in the room, and roll Locks for each. A special room has none.",
        "Fight in rounds, until the monsters are dead or you have fled. You go first.",
        "Roll for loot, open chests and use any special room: see the Treasure Sheet.",
        "Regain AP equal to your Willpower. Tally the slain and the room.",
    ]
    stuck = (
        f"With no door left that you can open, and no fled room, add a secret door on any outer wall{OURS}."
    )
    return section("A turn", *(entry(number, step) for number, step in enumerate(steps, 1)), Text(stuck))


def _monsters(content: Content) -> Block:
    rules = content.dungeon
    return section(
        "Running the monsters",
        entry(
            "Order.",
            "The nearest acts first. One that has you in range and in sight "
            "attacks. Any other takes the shortest "
            "way to you, up to its Move, and stops once in range. They can pass through each other.",
        ),
        entry(
            "Specials",
            "use the attack's own die. One with a longer range is rolled "
            "for from there, and if it does not come "
            f"up the monster moves instead{OURS}. Poison and stun do no other damage. A stun takes your next "
            "action, but not your potions, abilities or trinkets.",
        ),
        entry(
            "Bosses",
            "with several attacks roll a die for each. Half a d6 is "
            "rounded up. What a monster drains from you "
            "heals it, up to its full HP.",
        ),
        entry(
            "Summons",
            "need an empty square beside the summoner. A monster that splits "
            "becomes two in its square, each with "
            "half its HP, rounded up. Newcomers act from the next round, and count for loot but not for the "
            f"tally{OURS}. A fight holds {rules.most_monsters} monsters at "
            f"most{marks(rules.marked, 'most_monsters')}.",
        ),
    )
