"""What all of the sheets say in the same way."""

from undercroft.draw.sheets import Order
from undercroft.dungeon.squares import point
from undercroft.games.pocket.content import Marked
from undercroft.games.pocket.state import Pocket, Room

MARKS = {"inferred": "†", "first edition": "‡", "house": "*"}
OURS = MARKS["house"]
SMALL_PRINT = (
    "Not in the rules as we have them: † inferred, ‡ from the first edition, * our own.\n"
    "Pocket Dungeon and this sheet are under CC BY-NC-SA 3.0 (creativecommons.org/licenses/by-nc-sa/3.0)."
)


def marks(marked: Marked, *fields: str) -> str:
    """For those fields, or with none named, for any."""
    return "".join(
        dict.fromkeys(MARKS[basis] for name, basis in marked.items() if name in fields or not fields)
    )


def row_name(y: int) -> str:
    """A to Z, and then AA."""
    return (row_name((y - 1) // 26) if y > 26 else "") + chr(ord("A") + (y - 1) % 26)


def square_name(square: int) -> str:
    x, y = point(square)
    return f"{row_name(y)}{x}"


def room_name(room: Room) -> str:
    """A room that was fled from shares its number with the next."""
    return str(room.number) if room.status == "explored" else f"({room.number})"


def under_way(order: Order) -> Pocket | None:
    """The game, once it has a hero."""
    state: Pocket | None = order.state
    return state if state and state.phase != "creation" else None
