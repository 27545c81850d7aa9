"""What the hero owns: how items are named, gained and used up."""

from msgspec import structs

from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.pocket.content import SLOTS, Content, Stat
from undercroft.games.pocket.state import Item, Pocket

STAT_NAMES: dict[Stat, str] = {
    "strength": "Strength",
    "agility": "Agility",
    "willpower": "Willpower",
    "max_hp": "Max HP",
    "max_ap": "Max AP",
    "movement": "Movement",
    "armor": "Armor",
    "hit": "to hit",
    "spell_slots": "memorized spell",
}


def new_item(state: Pocket, kind: str) -> Item:
    state.items_found += 1
    return Item(kind, state.items_found, charges=state.content.items[kind].charges)


def replace_item(state: Pocket, old: Item, new: Item | None) -> None:
    """Wherever it is: worn, in the pack or in the book. None removes it."""
    hero = state.hero
    for slot in SLOTS:
        if getattr(hero, slot) == old:
            setattr(hero, slot, new)
    hero.pack = tuple([each for item in hero.pack if (each := new if item == old else item)])
    if old in hero.book:
        hero.book = tuple(each for item in hero.book if (each := new if item == old else item))


def use_up(table: Table, state: Pocket, kind: str, charges: int = 1) -> None:
    """Spend from the oldest item of that kind. One without charges goes at once."""
    item = state.hero.carried(kind)
    assert item is not None
    left = item.charges - charges
    replace_item(state, item, structs.replace(item, charges=left) if left > 0 else None)
    if item.charges and left <= 0:
        table.tell(Note(f"The {state.content.items[kind].name} is used up."))


def uses_left(state: Pocket, kind: str) -> int:
    uses = 0
    for item in state.hero.pack:
        if item.kind == kind:
            uses += item.charges or 1
    return uses


def item_numbers(content: Content, item: Item) -> str:
    """'R1 D3 H1' for a weapon or combat spell, '2A, Bear's Might' for armor, and nothing for the rest."""
    entry, kind = content.entry(item.kind), content.items.get(item.kind)
    if kind and kind.type in ("armor", "shield"):
        return ", ".join(
            [f"{kind.armor + item.armor}A", *(content.aspects[key].name for key in item.aspects)]
        )
    if kind.type == "weapon" if kind else entry.range:
        twice = " x2" if kind and kind.paired else ""
        return f"R{entry.range + item.range} D{entry.damage + item.damage} H{entry.hit + item.hit}{twice}"
    return ""


def item_in_words(content: Content, item: Item) -> str:
    """`item_numbers` spelt out: '3 damage, +1 to hit, range 1', or '2 Armor, Bear's Might'."""
    entry, kind = content.entry(item.kind), content.items.get(item.kind)
    numbers = item_numbers(content, item)
    if not numbers or (kind and kind.type != "weapon"):
        return numbers.replace("A", " Armor", 1)
    damage = f"{entry.damage + item.damage} damage" + " twice" * bool(kind and kind.paired)
    return f"{damage}, {entry.hit + item.hit:+} to hit, range {entry.range + item.range}"


def item_name(content: Content, item: Item) -> str:
    name, numbers = content.entry(item.kind).name, item_numbers(content, item)
    if item.charges:
        numbers = f"{item.charges} left"
    return f"{name} ({numbers})" if numbers else name


def changes_in_words(changes: dict[Stat, int]) -> str:
    return ", ".join(f"{amount:+} {STAT_NAMES[stat]}" for stat, amount in changes.items())
