"""The adventure's cast, and putting the tables' texts into words."""

import re
from collections.abc import Callable, Sequence
from typing import TypeVar

from undercroft.engine.table import Table
from undercroft.engine.text import capital, count
from undercroft.games.quest import sheet
from undercroft.games.quest.solo.content import Hazard, Villain
from undercroft.games.quest.solo.state import FURY, HOME, SITE, Adventure
from undercroft.games.quest.state import Hero, Quest
from undercroft.roleplay.events import Post
from undercroft.roleplay.state import GUIDE

T = TypeVar("T")
STREAM = "guide"
BLANK = re.compile(r"\{(\w+)\}")


def tale(state: Quest) -> Adventure:
    """Invoke Fate replaces it, so look it up afresh."""
    assert state.adventure is not None
    return state.adventure


def hero_of(state: Quest) -> Hero:
    return state.heroes[tale(state).hero]


def able_friend(state: Quest) -> Hero | None:
    friend = state.heroes[tale(state).friend]
    return friend if sheet.can_act(friend) else None


def villain_of(state: Quest) -> Villain:
    return state.content.solo.villains[tale(state).villain]


def hazard_of(state: Quest) -> Hazard:
    key = tale(state).hazard
    return villain_of(state).fury if key == FURY else state.content.solo.hazards[key]


def foe_words(state: Quest) -> str:
    foes = state.foes_in_view
    if not foes:
        return "the foe"
    is_villain = foes[0].id == tale(state).villain_id
    return villain_of(state).foe.name if is_villain else f"the {foes[0].kind.name.lower()}"


BLANKS: dict[str, Callable[[Quest], str]] = {
    "hero": lambda state: hero_of(state).name,
    "friend": lambda state: state.heroes[tale(state).friend].name,
    "villain": lambda state: villain_of(state).foe.name,
    "prize": lambda state: villain_of(state).prize,
    "bane": lambda state: villain_of(state).bane,
    "patron": lambda state: tale(state).patron,
    "wild": lambda state: tale(state).wild_name,
    "town": lambda state: state.land.places[HOME].name,
    "site": lambda state: state.land.places[SITE].name,
    "foe": foe_words,
}


def worded(state: Quest, text: str) -> str:
    def fill(blank: re.Match[str]) -> str:
        if blank[1] not in BLANKS:  # Braces in somebody's name.
            return blank[0]
        words, before = BLANKS[blank[1]](state), text[: blank.start()]
        return capital(words) if not before or before.endswith((". ", "? ", "! ")) else words

    return BLANK.sub(fill, text)


def narrate(table: Table, state: Quest, text: str) -> None:
    if text:
        table.tell(Post(GUIDE, "Guide", worded(state, text), "narration"))


def one_of(table: Table, things: Sequence[T]) -> T:
    return table.any_of(things, STREAM)


def pack_words(state: Quest, kind: str, number: int) -> str:
    """As in "an ogre", or "2 wolves"."""
    name = state.content.foes[kind].name.lower()
    if number == 1:
        return f"{'an' if name[0] in 'aeiou' else 'a'} {name}"
    endings = (("f", "ves"), ("man", "men"), ("ch", "ches"), ("ss", "sses"), ("s", "s"), ("py", "pies"))
    plural = next((name.removesuffix(old) + new for old, new in endings if name.endswith(old)), "")
    return count(number, name, plural)
