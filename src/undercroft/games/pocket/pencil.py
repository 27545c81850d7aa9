"""Who lays a room out: the program, or the player, square by square and checked against the rules."""

from collections.abc import Sequence
from typing import Any

from undercroft.dungeon.ground import free_ground
from undercroft.dungeon.growth import next_squares, outer_walls
from undercroft.dungeon.squares import STEP_NAMES, bearing, point, square_id
from undercroft.engine.choices import Caption, Menu
from undercroft.engine.table import Table
from undercroft.games.pocket.layout import Doorway, claim_behind, place_doors, sketch_room
from undercroft.games.pocket.state import Pocket

_HAND_OVER = {"auto": "Let the program place these", "auto-room": "Let the program finish the room"}


class Pencil:
    """Lays out the room that the hero has just stepped into. It lives for one step."""

    def __init__(self, table: Table, state: Pocket) -> None:
        self.table, self.state = table, state
        self.by_hand = state.setup.layout == "hand"
        self._handed_over = ""

    def draw(self, count: int) -> int:
        return self.table.draw(count, "layout")

    def room_and_doors(self, size: int, doors: int) -> list[Doorway]:
        """Adds both to the plan. The doors are not yet locked or trapped."""
        state, plan, index = self.state, self.state.plan, self.state.here
        drawn = plan.rooms[index]
        room, doorways = sketch_room(state, free_ground(plan), drawn, size, doors, self.draw)
        plan.extend_room(index, tuple(room[len(drawn) :]))
        placed = self._doors_by_hand(doors)
        if placed:
            doorways, _ = place_doors(state, free_ground(plan), room, doors - len(placed), self.draw)
        for doorway in doorways:
            plan.add_door(*doorway)
        return placed + doorways

    def square_for(self, topic: str, prompt: str, squares: Sequence[int]) -> int:
        chosen = self._ask_for_square(topic, prompt, squares) if self.by_hand else None
        return chosen or squares[self.draw(len(squares))]

    def begin_shape(self, size: int) -> None:
        """As much of it as the player cares to draw."""
        plan, index = self.state.plan, self.state.here
        while self.by_hand and len(room := plan.rooms[index]) < size:
            rim = next_squares(free_ground(plan), room, size)
            square = self._ask_for_square("shape", f"Draw the room: square {len(room) + 1} of {size}.", rim)
            if square is None:
                return
            plan.extend_room(index, (square,))

    def _doors_by_hand(self, doors: int) -> list[Doorway]:
        state, plan = self.state, self.state.plan
        placed: list[Doorway] = []
        while self.by_hand and len(placed) < doors:
            ground = free_ground(plan)
            options = {
                f"door:{square_id(near)}:{STEP_NAMES[far - near]}": (near, far, claim)
                for near, far in outer_walls(ground, plan.rooms[state.here])
                if (claim := claim_behind(state, ground, near, far))
            }
            remark = "It may be locked or trapped." if placed else "The first is never locked."
            doorway = self._ask("door", f"Place door {len(placed) + 1} of {doors}. {remark}", options)
            if doorway is None:
                break
            plan.add_door(*doorway)
            placed.append(doorway)
        return placed

    def _ask_for_square(self, topic: str, prompt: str, squares: Sequence[int]) -> int | None:
        square: int | None = self._ask(topic, prompt, {f"square:{square_id(s)}": s for s in sorted(squares)})
        return square

    def _ask(self, topic: str, prompt: str, options: dict[str, Any]) -> Any:
        """The player's pick, or None if there is nothing to pick or the program is to do it."""
        if not options or topic == self._handed_over:
            return None
        if len(options) > 1:
            options = options | {key: key for key in _HAND_OVER}
        picked = self.table.pick(options, Menu(f"draw-{topic}", prompt, self._describe))
        if not isinstance(picked, str):
            return picked
        self._handed_over, self.by_hand = topic, picked == "auto"
        return None

    def _describe(self, value: str | int | Doorway) -> Caption:
        hero = self.state.hero.square
        if isinstance(value, str):
            return Caption(_HAND_OVER[value], rule="layout")
        if isinstance(value, int):
            return Caption(f"The square {bearing(hero, value)}", square=point(value), pin=True, rule="layout")
        near, far, _ = value
        label = f"{STEP_NAMES[far - near].capitalize()} wall, {bearing(hero, near)}"
        return Caption(label, square=point(far), pin=True, rule="layout")
