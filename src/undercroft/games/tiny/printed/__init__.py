"""Tiny Dungeon on paper."""

from undercroft.draw.sheets import Sheet
from undercroft.games.tiny.printed import character, reference

SHEETS = {
    "character": Sheet(
        "Character Sheet", "One adventurer: HP, traits, weapons and gear.", character.pages, character.options
    ),
    "reference": Sheet("Reference", "Tests, fights, conditions and enemies, on one page.", reference.pages),
    "choices": Sheet(
        "Traits and Gear",
        "The heritages, traits and prices, for making an adventurer.",
        reference.choices,
        usual=lambda order: order.game is None,
    ),
}
