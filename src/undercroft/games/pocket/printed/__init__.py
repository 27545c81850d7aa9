"""Pocket Dungeon on paper. Together, the sheets hold all that it takes to play with dice and a pencil."""

from undercroft.draw.sheets import Sheet
from undercroft.games.pocket.printed import adventure, profession, rulebook, spellbook, treasure

SHEETS = {
    "adventure": Sheet(
        "Adventure Sheet",
        "The hero, the room tables, the monsters, the map and the tallies.",
        adventure.pages,
        adventure.options,
    ),
    "profession": Sheet(
        "Profession Sheet",
        "Making a hero, and a profession's gear and abilities.",
        profession.pages,
        profession.options,
    ),
    "treasure": Sheet(
        "Treasure Sheet", "Every treasure table, the special rooms and prices.", treasure.pages
    ),
    "spells": Sheet(
        "Spell Book",
        "Every spell, with room to mark those known.",
        spellbook.pages,
        usual=spellbook.is_needed,
    ),
    "rules": Sheet("Rules in Brief", "How to play, on one page.", rulebook.pages),
}
