"""The rules of the rooms, and the creatures' numbers, in words."""

from collections.abc import Sequence

from undercroft.dungeon.squares import SOUTH, STEP_NAMES, point
from undercroft.games.frostgrave.board import Area, Board, Door
from undercroft.games.frostgrave.content import Content, Profile

FEATURE_NAMES = {
    "fireplace": "Fireplace",
    "cupboard": "Cupboard",
    "rack": "Weapons rack",
    "mould": "Mould",
    "circle": "Magic circle",
    "chasm": "Chasm",
    "throne": "Throne",
}
TORCH = (
    "A torch goes in the off hand, beside a one-handed weapon: +0 Fight, +3 magic damage, and whoever it "
    "hurts is Wounded. It goes out on an even attack roll, or on leaving the dungeon. Damage is x3 to "
    "undead, x2 to constructs and plants, and nil to demons."
)
ITEM_RULES = {
    "potion": "Restores 5 Health, up to the starting value. Drink it now, or carry it.",
    "grimoire": "Roll for its spell after the game.",
    "fine-spear": 'Two-handed. It can be thrown once, 12" in line of sight, with the same Fight.',
}
_ONE_SEARCH = "Searching takes both of a figure's actions, and the room can be searched only once."
_RULES = {
    "fireplace": "One action takes a burning torch from the fire. " + TORCH,
    "cupboard": _ONE_SEARCH,
    "rack": _ONE_SEARCH,
    "mould": 'When the door opens, the opener and all within 2" of it test Move {numbers.mould} or are '
    "Wounded. Cross it as rough ground, or test again after moving at full speed.",
    "circle": "Casters in it have +3 to cast. A figure that idles in it for a turn heals 2, unless a spell "
    "was cast from it that turn. Storing a spell or raising the fallen drains it for good.",
    "chasm": 'The gap is 2" wide, and jumping it is a Move {numbers.chasm} test. Up to 3 Health may be added '
    "after the roll. A fall kills; under Slowfall the figure only sits out this game.",
    "throne": "While the chieftain lives and keeps its seat, the other monsters here have +1 Armour and +2 "
    "damage. It attacks, but never moves. Nobody else gains from sitting there.",
}
_SPENT = {
    "cupboard": "It has been searched.",
    "rack": "It has been searched.",
    "mould": "It has been burnt away.",
    "circle": "Its magic is drained.",
    "throne": "Its power is gone.",
}
_TRAITS = {
    "burrows": "burrows",
    "charges": "{numbers.charge_fight:+} Fight on a charge",
    "construct": "construct",
    "demon": "demon",
    "immaterial": "passes through walls",
    "large": "large",
    "magic-only": "only magic hurts it",
    "plant": "plant",
    "poison": "poison",
    "shaman": 'gnolls within {numbers.shaman_reach}" have {numbers.shaman_will:+} Will',
    "strong": "{numbers.strong_damage:+} damage",
    "undead": "undead",
    "wounds": "its damage Wounds",
}
_DOOR_NAMES = {"entry": "Entry", "secret": "Secret door", "opening": "Way", "arch": "Archway"}


def feature_rule(content: Content, area: Area) -> str:
    if area.spent and area.feature in _SPENT:
        return _SPENT[area.feature]
    return _RULES.get(area.feature, "").format(numbers=content.numbers)


def stat_line(profile: Profile) -> dict[str, str]:
    stats = profile.stats
    return {
        "M": str(stats.move),
        "F": f"{stats.fight:+}",
        "S": f"{stats.shoot:+}",
        "A": str(stats.armour),
        "W": f"{stats.will:+}",
        "H": str(stats.health),
    }


def stats_in_words(profile: Profile) -> str:
    return " ".join(name + value for name, value in stat_line(profile).items())


def creature_notes(content: Content, profile: Profile) -> str:
    notes = [content.item_name(key).lower() for key in profile.gear]
    notes += [_TRAITS[trait].format(numbers=content.numbers) for trait in profile.traits if trait in _TRAITS]
    notes += [f"x{profile.multiplier} damage"] * (profile.multiplier > 1)
    notes += [f"{profile.bounty} gc bounty"] * bool(profile.bounty)
    return ", ".join(notes)


def place(square: int) -> str:
    column, row = point(square)
    return f'{column - 1}" from the west edge and {row - 1}" from the north'


def part_of(area: Area, square: int) -> str:
    (x, y), (middle_x, middle_y) = point(square), point(middle(area))
    ways = {"north": middle_y - y, "south": y - middle_y, "west": middle_x - x, "east": x - middle_x}
    return "-".join(way for way, inches in ways.items() if inches > 0) or "middle"


def along_wall(area: Area, near: int, far: int) -> str:
    axis, end = (0, "west") if abs(far - near) == SOUTH else (1, "north")
    inches = point(near)[axis] - min(point(square)[axis] for square in area.squares)
    return f'{inches}" from the {end} end' if inches else f"at the {end} end"


def door_name(door: Door) -> str:
    kind = "Locked door" if door.state == "locked" else _DOOR_NAMES.get(door.kind, "Door")
    return f"{kind} {door.number}"


def door_place(board: Board, door: Door, here: int) -> str:
    if door.kind == "entry":
        return ("west", "middle", "east")[3 * (point(door.far)[0] - 1) // board.size]
    if board.owner[door.near] == here:
        return STEP_NAMES[door.far - door.near]
    if board.owner.get(door.far) == here:
        return STEP_NAMES[door.near - door.far]
    return f"{STEP_NAMES[door.far - door.near]} from {board.area_at(door.near).name}"


def middle(area: Area, avoiding: Sequence[int] = ()) -> int:
    """The square of an area that is nearest to its centre of gravity."""
    points = [point(square) for square in area.squares]
    across, down = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    free = [square for square in area.squares if square not in avoiding] or area.squares
    return min(free, key=lambda at: (point(at)[0] - across) ** 2 + (point(at)[1] - down) ** 2)
