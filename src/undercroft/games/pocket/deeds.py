"""The choices at the top of a step: each knows how to carry itself out, and has a place on the action bar."""

from msgspec import structs

from undercroft.engine.choices import Blocked, Caption, Choice, Question, Slot
from undercroft.engine.table import Table
from undercroft.games.pocket.state import Pocket

_SLOTS = {
    "attack": Slot("Action", "sword", 0, "a", direct=True, at_weakest=True),
    "end-round": Slot("Action", "hourglass", 4, "w"),
    "wait": Slot("Action", "hourglass", 4, "w"),
    "move": Slot("Action", "footprints", 2, "m", direct=True),
    "flee": Slot("Action", "chevrons-left", 3, "f", direct=True),
    "pray-until-healed": Slot("Action", "heart-pulse", 5),
    "visit": Slot("Explore", "sparkles", 0, direct=True),
    "chest": Slot("Explore", "package-open", 1, direct=True),
    "door": Slot("Explore", "door-open", 2, direct=True),
    "enter": Slot("Explore", "undo-2", 3, direct=True),
    "finish": Slot("Explore", "flag", 4, "w"),
    "elsewhere": Slot("Explore", "map", 5, direct=True),
    "equip": Slot("Hero", "shirt", 0),
    "unequip": Slot("Hero", "shirt", 0),
    "memorize": Slot("Hero", "book-open", 1),
    "train": Slot("Hero", "dumbbell", 2),
    "sell": Slot("Market", "coins", 0),
    "upgrade": Slot("Forge", "anvil", 0),
    "descend": Slot("Onward", "door-open", 0),
    "retire": Slot("Onward", "crown", 1),
}
SECTIONS = ("Action", "Explore", "Market", "Forge", "Spells", "Abilities", "Items", "Onward", "Hero")
_OPENS_LOCKS = ("bash", "pick-lock", "knock", "vial-of-acid", "skeleton-key")


class Deed(Choice, frozen=True):
    def perform(self, table: Table, state: Pocket) -> None:
        raise TypeError(f"{type(self).__name__} must say how it is performed")


class Turn(Question, frozen=True):
    """The question at the top of a step."""

    def caption(self, state: Pocket, choice: Choice) -> Caption:
        caption = choice.caption(state)
        return caption if caption.slot else structs.replace(caption, slot=slot_for(state, choice.id))


def slot_for(state: Pocket, choice_id: str) -> Slot:
    key, content = choice_id.partition(":")[0], state.content
    if key in _SLOTS:
        return _SLOTS[key]
    opens = key in _OPENS_LOCKS
    if key in content.spells:
        order = list(content.spells).index(key)
        return Slot("Spells", content.icon(key), order, direct=opens or content.spells[key].damage > 0)
    if key in content.abilities:
        return Slot("Abilities", content.icon(key), list(content.abilities).index(key), direct=opens)
    return Slot("Items", content.icon(key), list(content.items).index(key), direct=opens)


def refusal(state: Pocket, key: str, label: str, reason: str, cost: str = "", shown: bool = True) -> Blocked:
    """One that is not `shown` gets no place on the bar."""
    return Blocked(key, label, reason, cost, slot_for(state, key) if shown else None)
