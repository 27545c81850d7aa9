"""Dungeon Quest on paper."""

from undercroft.draw.sheets import Sheet
from undercroft.games.quest.printed import character, reference

SHEETS = {
    "character": Sheet(
        "Character Sheet", "One hero: stats, moves, gear and bonds.", character.pages, character.options
    ),
    "reference": Sheet("Reference", "Every common move, and the terms on a sheet.", reference.pages),
    "market": Sheet(
        "Market", "Everything for sale, and what its tags mean.", reference.market, usual=lambda order: False
    ),
}
