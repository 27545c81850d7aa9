"""Items, and what a room's furniture holds."""

from msgspec import structs

from undercroft.dungeon.squares import point, square_id
from undercroft.engine.choices import Caption, Menu, Slot
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.frostgrave.board import Area
from undercroft.games.frostgrave.skirmish import crowd, harm, profile
from undercroft.games.frostgrave.skirmish.acts.base import (
    ACTION,
    Act,
    Errand,
    beside,
    go,
    spot_among,
    take_action,
)
from undercroft.games.frostgrave.skirmish.profile import called
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.state import SEATS, Dropped, Figure, Frostgrave
from undercroft.games.frostgrave.tables import roll_on
from undercroft.games.frostgrave.warband import without

_FURNITURE = {"cupboard": "cupboard", "rack": "weapons rack"}


class Drink(Act, frozen=True):
    item: str

    @property
    def id(self) -> str:
        return f"drink:{self.item}"

    def caption(self, state: Frostgrave) -> Caption:
        item = state.content.item(self.item)
        return Caption(f"Drink: {item.name}", f"+{item.heals} Health", slot=Slot(ACTION, "flask-round", 6))

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        take_action(figure)
        figure.items = without(figure.items, self.item)
        harm.heal(table, state, figure, state.content.item(self.item).heals)


class TakeItem(Errand, frozen=True):
    lying: Dropped
    handy: bool = True  # It need give nothing up for it.

    @property
    def pressing(self) -> bool:
        return self.handy

    @property
    def id(self) -> str:
        return f"take:{self.lying.item}:{square_id(self.lying.square)}"

    def caption(self, state: Frostgrave) -> Caption:
        label = f"Take {state.content.item(self.lying.item).name}"
        return Caption(
            label, "", self.cost, group="Take", square=point(self.lying.square), slot=Slot(ACTION, "hand", 7)
        )

    def on_the_spot(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        at = state.dropped.index(self.lying)
        state.dropped = state.dropped[:at] + state.dropped[at + 1 :]
        _receive(table, state, figure, self.lying.item)


class TakeTorch(Errand, frozen=True):
    verb = "torch"

    def caption(self, state: Frostgrave) -> Caption:
        hearth, slot = (
            state.board.area_at(self.square).feature_squares[0],
            Slot(ACTION, "flame", 8, direct=True),
        )
        return Caption(
            "Take a torch",
            "+3 magic damage",
            self.cost,
            square=point(hearth),
            badge="torch",
            rule="fireplace",
            slot=slot,
        )

    def on_the_spot(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        harm.afflict(table, state, figure, "torch")


class Rummage(Act, frozen=True):
    """It takes both actions, the moving about included."""

    verb = "rummage"
    reach: Reach
    area: Area

    def caption(self, state: Frostgrave) -> Caption:
        label, slot = f"Search the {_FURNITURE[self.area.feature]}", Slot(ACTION, "search", 9, direct=True)
        return Caption(
            label,
            "Once for the room",
            "2 actions",
            square=point(self.area.feature_squares[0]),
            badge="search",
            rule=self.area.feature,
            slot=slot,
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        square = spot_among(state, figure, self.reach, beside(state, self.area.feature_squares[0]))
        if go(table, state, figure, self.reach, square or figure.square):
            figure.acted, figure.actions, figure.stride, state.roller = True, 2, 0, figure.side
            state.board = state.board.with_area(structs.replace(self.area, spent=True))
            _search(table, state, figure, self.area.feature)


def _search(table: Table, state: Frostgrave, figure: Figure, furniture: str, again: bool = True) -> None:
    content = state.content
    found = roll_on(
        table,
        content,
        furniture,
        _FURNITURE[furniture].capitalize(),
        "finds",
        lambda key: content.items[key].name if key in content.items else key,
    )
    if found == "rat":
        harm.hurt(table, state, figure, 1, "a diseased rat")
        harm.afflict(table, state, figure, "wounded")
    elif found == "choose":
        weapons = {key: key for key in content.tables[furniture].faces if key in content.items}
        question = Menu(
            "weapon",
            "Choose a weapon.",
            lambda key: Caption(content.items[key].name),
            figure,
            SEATS[figure.side],
        )
        _receive(table, state, figure, table.pick(weapons, question))
        if again:
            _search(table, state, figure, furniture, again=False)
    elif found in content.items:
        _receive(table, state, figure, found)


def _uses(state: Frostgrave, figure: Figure, key: str) -> dict[str, tuple[str, str]]:
    """What it could do with a find: each a verb, and what it would drop to make room."""
    room = len(figure.items) < state.content.profile(figure.kind).slots
    swaps = {f"swap:{held}": ("take", held) for held in figure.items if held != key}
    drink = {"use": ("use", "")} if state.content.item(key).heals and harm.needs_healing(figure) else {}
    return ({"take": ("take", "")} if room else swaps) | drink


def _receive(table: Table, state: Frostgrave, figure: Figure, key: str) -> None:
    """Whatever it has no slot for is left in the room."""
    content, item, options = state.content, state.content.item(key), _uses(state, figure, key)

    def describe(option: tuple[str, str]) -> Caption:
        label = {"take": "Take it", "use": "Drink it now", "leave": "Leave it here"}[option[0]]
        return Caption(label + (f", and drop {content.item_name(option[1])}" if option[1] else ""))

    question = Menu(
        "find", f"{called(figure)} has found: {item.name}.", describe, (figure, key), SEATS[figure.side]
    )
    verb, held = table.pick(options | {"leave": ("leave", "")}, question)
    if verb == "use":
        return harm.heal(table, state, figure, item.heals)
    if verb == "take":
        figure.items = (*(without(figure.items, held) if held else figure.items), key)
    if left := held if verb == "take" else key:
        state.dropped += (Dropped(left, figure.square),)
    return table.tell(Note(f"{called(figure)} {verb}s: {item.name}."))


def finds(state: Frostgrave, figure: Figure, reach: Reach) -> list[Act]:
    """For a figure that has hands, and its action."""
    acts: list[Act] = []
    for lying in dict.fromkeys(state.dropped):
        uses = _uses(state, figure, lying.item)
        if uses and (square := spot_among(state, figure, reach, beside(state, lying.square))):
            acts.append(TakeItem(reach, square, lying, "take" in uses or "use" in uses))
    hearths = [
        square
        for area in state.board.areas
        if area.feature == "fireplace" and can_hold_torch(state, figure)
        for square in beside(state, area.feature_squares[0])
        if square in area.squares
    ]
    if square := spot_among(state, figure, reach, hearths):
        acts.append(TakeTorch(reach, square))
    if figure.where != "board":
        return acts
    potions = (key for key in dict.fromkeys(figure.items) if state.content.item(key).heals)
    acts += [Drink(key) for key in potions if harm.needs_healing(figure)]
    area = state.board.area_at(figure.square)
    free = profile.actions_left(state, figure) == 2 and not crowd.opponents(state, figure)
    return acts + [Rummage(reach, area)] * (free and area.feature in _FURNITURE and not area.spent)


def can_hold_torch(state: Frostgrave, figure: Figure) -> bool:
    """It goes with a one-handed weapon, so not with a shield."""
    shielded = "shield" in state.content.profile(figure.kind).gear
    return (
        "torch" not in figure.conditions
        and not shielded
        and any(item.hands == 1 for item in profile.gear(state, figure))
    )
