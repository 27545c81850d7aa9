"""What a hero is made of: a class and its moves, gear, and the sheet that holds them."""

from undercroft.games.quest.kit.creation import creation_commands
from undercroft.games.quest.kit.editing import edit_commands, sheet_commands
from undercroft.games.quest.kit.gear import blocked, gear_commands, gift_commands
from undercroft.games.quest.kit.house_rules import house_commands
from undercroft.games.quest.kit.panels import content_faults, detail_panels, hero_faults, topics
from undercroft.games.quest.kit.shop import shop_commands
from undercroft.games.quest.kit.talents import talent_commands

__all__ = [
    "blocked",
    "content_faults",
    "creation_commands",
    "detail_panels",
    "edit_commands",
    "gear_commands",
    "gift_commands",
    "hero_faults",
    "house_commands",
    "sheet_commands",
    "shop_commands",
    "talent_commands",
    "topics",
]
