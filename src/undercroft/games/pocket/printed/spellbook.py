"""The Spell Book: every spell, and what the hero has made of those that are known."""

from collections.abc import Iterator

from undercroft.draw.sheets import Block, Column, Lines, Order, Page, Text, Ticks, Words, bold, section, table
from undercroft.games.pocket.content import Content
from undercroft.games.pocket.inventory import item_numbers
from undercroft.games.pocket.printed.wording import SMALL_PRINT, marks, under_way
from undercroft.games.pocket.state import Hero, Item
from undercroft.games.pocket.stats import stats

_COLUMNS = (
    Column("Known", 25),
    Column("In mind", 26),
    Column("Spell", 66),
    Column("AP", 14, "centre"),
    Column("Base", 44),
    Column("With Bonus", 52),
    Column("What it does", 235),
)


def is_needed(order: Order) -> bool:
    state = under_way(order)
    key = state.hero.profession if state else order.options.get("profession")
    profession = order.content.professions.get(key)
    return profession is None or bool(profession.spell_slots)


def pages(order: Order) -> Iterator[Page]:
    content: Content = order.content
    state = under_way(order)
    hero = state.hero if state else None
    casters = ", ".join(
        f"{each.name} {each.spell_slots}" for each in content.professions.values() if each.spell_slots
    )
    slots = stats(state).spell_slots if state else casters
    rules = content.help.get("spells")
    blocks = [
        Text(rules.text if rules else "", bold(f"Spells in mind at once: {slots}.")),
        table(_COLUMNS, [_spell(content, key, hero) for key in content.spells], pencil=True),
        section("Notes", Lines(0)),
    ]
    yield Page(blocks, hero.name if hero else "", SMALL_PRINT, 1.2)


def _spell(content: Content, key: str, hero: Hero | None) -> list[Words | Block]:
    spell = content.spells[key]
    learned = next((each for each in hero.book if each.kind == key), None) if hero else None
    improved: Words = "" if spell.range else "-"
    if learned and learned.rating:
        improved = bold(item_numbers(content, learned))
    return [
        Ticks(1, learned is not None),
        Ticks(1, bool(hero and key in hero.memorized)),
        bold(spell.name),
        spell.ap,
        item_numbers(content, Item(key)) or "-",
        improved,
        spell.fill(spell.text) + marks(spell.marked),
    ]
