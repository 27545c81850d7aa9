"""The manual in our own words, for the expert's seat and the rules reference."""

from undercroft.engine.text import listing, slug
from undercroft.engine.views import Topic
from undercroft.games.ktane.content import Codex
from undercroft.games.ktane.drill import cards

ROLLS = {
    "Stage 1": "The serial's first digit.",
    "Stages 2 to 5": "Stage + previous roll.",
    "Stages 6 to 10": "The difference between the previous roll and the last monster's number (0 if none).",
    "Stages 11 to 15, level 1": "The roll of 10 stages ago. Then the level rises.",
    "Stages 11 to 15, level 2": (
        "The roll of (previous roll + 1) stages ago. Then the level falls on a 0 or 1, and rises "
        "on an 8 or 9."
    ),
    "Stages 11 to 15, level 3": "The roll of 5 stages ago + the last monster's number. Then the level falls.",
}
RULES = {
    "Direction": "Keep only the roll's last digit. 0 to 2 is left, 3 to 6 forward, and 7 to 9 right.",
    "Level": (
        "It starts at 1, stays between 1 and 3, and rises on entering stages 6 and 11. A fight comes after a "
        "stage's own change, and before the next stage is entered."
    ),
    "Fights": (
        "While the light is on, the monster is the first of the level's list that has not been "
        "fought. If none "
        "is left, try each higher level, and then take the Last monster. Its ? is the last press but one of "
        "the fight before."
    ),
    "Strikes": "A wrong press is a strike, and changes neither the stage nor your place in a sequence.",
}
_UNVERIFIED = (
    "Where the manual is silent we follow the module's first release, which had 22 stages: a fight comes "
    "every {gaps} arrows, right or wrong, but starts only on a right one. This is unverified for today's "
    "module. "
    "Frequent fights, drills and the trainer's indicators are ours."
)


def topics(codex: Codex) -> list[Topic]:
    found = [Topic(slug(name), name, "Rules", text) for name, text in RULES.items()]
    found += [Topic(slug(name.replace(",", "")), name, "The roll", text) for name, text in ROLLS.items()]
    for key, card in cards(codex).items():
        level = f", level {card.monster.level}" if card.monster.level else ""
        text = f"Number {card.monster.number}{level}: {' '.join(card.monster.sequence(card.bob))}."
        found.append(Topic(key, card.name, "Codex", text))
    gaps = listing([str(each) for each in sorted(set(codex.trainer.fight_gaps))], "or")
    return [*found, Topic("rulings", "Rulings", "This edition", _UNVERIFIED.format(gaps=gaps))]
