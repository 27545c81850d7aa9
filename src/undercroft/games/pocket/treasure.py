"""Finding things: loot, chests, special rooms and new spells."""

from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.pocket.bonus import assign_rating
from undercroft.games.pocket.content import SLOTS
from undercroft.games.pocket.events import Found
from undercroft.games.pocket.fudge import look_up, settled
from undercroft.games.pocket.gear import equip_preview, equip_refusal
from undercroft.games.pocket.inventory import item_name, new_item
from undercroft.games.pocket.rolls import roll_on
from undercroft.games.pocket.state import Chest, Item, Pocket
from undercroft.games.pocket.stats import stats


def loot_check(table: Table, state: Pocket, slain: int) -> None:
    rows = [face <= slain for face in range(1, 7)]
    roll = roll_on(table, f"Loot, {slain} slain", rows, _luck_in_words, "treasure", int)
    if settled(table, state, roll).row:
        find_treasure(table, state, roll_treasure_type(table, state))


def roll_treasure_type(table: Table, state: Pocket) -> str:
    content = state.content
    return look_up(
        table, state, "Treasure", content.tables.treasure, lambda key: content.treasure[key].name, "treasure"
    )


def empty_chest(table: Table, state: Pocket, chest: Chest) -> None:
    state.change_barrier(chest, open=True, locked=False, trapped=False)
    find_treasure(table, state, chest.foreseen or roll_treasure_type(table, state))


def find_treasure(table: Table, state: Pocket, treasure_type: str) -> None:
    items, rows = state.content.items, state.content.treasure[treasure_type]
    kind = look_up(table, state, rows.name, rows.items, lambda key: items[key].name, "treasure")
    gain_item(table, state, assign_rating(table, state, new_item(state, kind)))


def gain_item(table: Table, state: Pocket, item: Item) -> None:
    state.hero.pack += (item,)
    if table.listening:
        table.tell(Found(item.kind, item_name(state.content, item), _remark(state, item)))


def learnable(state: Pocket) -> list[str]:
    """Every new spell, and the known combat spells, which would take the current Bonus Rating afresh."""
    known = [spell.kind for spell in state.hero.book]
    spells = state.content.spells
    return [key for key in spells if key not in known or (spells[key].range and state.hero.rating)]


def learn_spells(table: Table, state: Pocket, number: int) -> None:
    spells = state.content.spells

    def describe(key: str) -> Caption:
        known = any(spell.kind == key for spell in state.hero.book)
        entry = spells[key]
        detail = "replaces the one you know" if known else entry.fill(entry.brief)
        return Caption(item_name(state.content, Item(key)), detail, f"{entry.ap} AP", rule=key)

    learned: list[str] = []
    while len(learned) < number and (keys := [key for key in learnable(state) if key not in learned]):
        learned.append(
            table.pick({f"learn:{key}": key for key in keys}, Menu("learn", "Learn which spell?", describe))
        )
        _learn(table, state, assign_rating(table, state, Item(learned[-1])))


def _learn(table: Table, state: Pocket, spell: Item) -> None:
    hero = state.hero
    hero.book = (*(known for known in hero.book if known.kind != spell.kind), spell)
    table.tell(Found(spell.kind, f"the spell {item_name(state.content, spell)}", ""))
    # In a fight only Spell Recall changes what is memorized.
    if (
        state.fight is None
        and spell.kind not in hero.memorized
        and len(hero.memorized) < stats(state).spell_slots
    ):
        hero.memorized += (spell.kind,)
        table.tell(Note("You memorize it.", "minor"))


def _remark(state: Pocket, item: Item) -> str:
    kind = state.content.items[item.kind]
    if kind.type in SLOTS:
        return equip_refusal(state, item) or f"if equipped, {equip_preview(state, item)}"
    if kind.type == "scroll" and not state.profession.scrolls:
        return "you can only sell it"
    return kind.fill(kind.brief)


def _luck_in_words(found: bool) -> str:
    return "treasure" if found else "nothing"
