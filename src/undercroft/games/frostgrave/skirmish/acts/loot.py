"""Treasure, items, and what a room's furniture holds."""

from msgspec import structs

from undercroft.dungeon.squares import point, square_id
from undercroft.engine.choices import Caption, Menu, Slot
from undercroft.engine.events import Note, Rolled
from undercroft.engine.table import Table
from undercroft.games.frostgrave.board import Area
from undercroft.games.frostgrave.skirmish import crowd, harm, profile
from undercroft.games.frostgrave.skirmish.acts.base import ACTION, Act, Errand, go, spot_among, take_action
from undercroft.games.frostgrave.skirmish.ground import ground
from undercroft.games.frostgrave.skirmish.placing import send_wanderers
from undercroft.games.frostgrave.skirmish.profile import called, without
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.skirmish.traps import spring
from undercroft.games.frostgrave.skirmish.trials import d20
from undercroft.games.frostgrave.state import SEATS, Dropped, Figure, Frostgrave
from undercroft.games.frostgrave.tables import roll_on

_FURNITURE = {"cupboard": "cupboard", "rack": "weapons rack"}


class PickUp(Errand, frozen=True):
    number: int

    @property
    def id(self) -> str:
        return f"pick-up:{self.number}"

    def caption(self, state: Frostgrave) -> Caption:
        square, slot = state.treasures[self.number - 1].square, Slot(ACTION, "gem", 4, "g", direct=True)
        return Caption(
            f"Pick up treasure {self.number}",
            "Halves Move; -1 Fight",
            self.cost,
            group="Pick up",
            square=point(square),
            badge="take",
            rule="treasure",
            slot=slot,
        )

    def on_the_spot(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        treasure, setup = state.treasures[self.number - 1], state.setup
        figure.conditions.pop("invisibility", None)
        table.reveal()
        if treasure.faked_by:
            treasure.gone = True
            return table.tell(
                Note(f"Treasure {self.number} crumbles as {called(figure)} touches it: Fool's Gold!", "bad")
            )
        first, treasure.touched, treasure.carrier = not treasure.touched, True, figure.mark
        table.tell(Note(f"{called(figure)} picks up treasure {self.number}."))
        if first and (setup.pickup_encounters or setup.trapped_treasure):
            face = d20(table, state, figure.side, "Lifting the treasure")
            trapped = face == 1 and setup.trapped_treasure
            heard = face >= state.pack.numbers.pickup_encounter and setup.pickup_encounters
            table.tell(
                Rolled(
                    "Lifting the treasure",
                    20,
                    face,
                    face,
                    "a trap" if trapped else "an encounter" if heard else "all is quiet",
                )
            )
            if trapped:
                spring(table, state, figure)
            elif heard:
                send_wanderers(table, state, figure)
        return None


class Drop(Act, frozen=True):
    verb = "drop"

    @property
    def pressing(self) -> bool:
        return False

    def caption(self, state: Frostgrave) -> Caption:
        return Caption("Drop the treasure", rule="treasure", slot=Slot(ACTION, "arrow-down-to-line", 20))

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        take_action(figure)
        harm.drop_treasure(table, state, figure)


class Drink(Act, frozen=True):
    item: str

    @property
    def id(self) -> str:
        return f"drink:{self.item}"

    def caption(self, state: Frostgrave) -> Caption:
        item = state.pack.item(self.item)
        return Caption(f"Drink: {item.name}", f"+{item.heals} Health", slot=Slot(ACTION, "flask-round", 6))

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        take_action(figure)
        figure.items = without(figure.items, self.item)
        harm.heal(table, state, figure, state.pack.item(self.item).heals)


class TakeItem(Errand, frozen=True):
    lying: Dropped

    @property
    def id(self) -> str:
        return f"take:{self.lying.item}:{square_id(self.lying.square)}"

    def caption(self, state: Frostgrave) -> Caption:
        label = f"Take {state.pack.item(self.lying.item).name}"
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
        if square := spot_among(state, figure, self.reach, _beside(state, self.area.feature_squares[0])):
            go(table, state, figure, self.reach, square)
        figure.acted, figure.actions, figure.stride = True, 2, 0
        if figure.where == "board":
            state.board, state.roller = (
                state.board.with_area(structs.replace(self.area, spent=True)),
                figure.side,
            )
            _search(table, state, figure, self.area.feature)


def _search(table: Table, state: Frostgrave, figure: Figure, furniture: str, again: bool = True) -> None:
    pack = state.pack
    found = roll_on(
        table,
        pack,
        furniture,
        _FURNITURE[furniture].capitalize(),
        "finds",
        lambda key: pack.items[key].name if key in pack.items else key,
    )
    if found == "rat":
        harm.hurt(table, state, figure, 1, "a diseased rat")
        harm.afflict(table, state, figure, "wounded")
    elif found == "choose":
        weapons = {key: key for key in pack.tables[furniture].faces if key in pack.items}
        question = Menu(
            "weapon",
            "Choose a weapon.",
            lambda key: Caption(pack.items[key].name),
            figure,
            SEATS[figure.side],
        )
        _receive(table, state, figure, table.pick(weapons, question))
        if again:
            _search(table, state, figure, furniture, again=False)
    elif found in pack.items:
        _receive(table, state, figure, found)


def _receive(table: Table, state: Frostgrave, figure: Figure, key: str) -> None:
    """Whatever it has no slot for is left in the room."""
    pack, item = state.pack, state.pack.item(key)
    options = {"take": ("take", "")} if len(figure.items) < pack.profile(figure.kind).slots else {}
    options = options or {f"swap:{held}": ("take", held) for held in figure.items if held != key}
    options |= {"use": ("use", "")} if item.heals and harm.needs_healing(figure) else {}

    def describe(option: tuple[str, str]) -> Caption:
        label = {"take": "Take it", "use": "Drink it now", "leave": "Leave it here"}[option[0]]
        return Caption(label + (f", and drop {pack.item_name(option[1])}" if option[1] else ""))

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


def why_no_pick_up(state: Frostgrave, figure: Figure) -> str:
    if not profile.has_hands(state, figure):
        return "an animal cannot carry treasure"
    if "cement-spray" in figure.conditions:
        return "its hands are cemented"
    return "it can carry only one" if profile.burden(state, figure) else ""


def loot(state: Frostgrave, figure: Figure, reach: Reach) -> list[Act]:
    if not profile.can_act(state, figure) or not profile.has_hands(state, figure):
        return []
    acts: list[Act] = []
    for treasure in () if why_no_pick_up(state, figure) else state.treasures:
        loose = (
            not treasure.gone and not treasure.carrier and not crowd.opponents(state, figure, treasure.square)
        )
        if loose and (square := spot_among(state, figure, reach, _beside(state, treasure.square))):
            acts.append(PickUp(reach, square, treasure.number))
    for lying in dict.fromkeys(state.dropped):
        if square := spot_among(state, figure, reach, _beside(state, lying.square)):
            acts.append(TakeItem(reach, square, lying))
    if figure.where != "board":
        return acts
    acts += [Drop()] * bool(profile.burden(state, figure) and "cement-spray" not in figure.conditions)
    acts += [
        Drink(key)
        for key in dict.fromkeys(figure.items)
        if state.pack.item(key).heals and harm.needs_healing(figure)
    ]
    area = state.board.area_at(figure.square)
    if area.feature in _FURNITURE and not area.spent:
        free = profile.actions_left(state, figure) == 2 and not crowd.opponents(state, figure)
        acts += [Rummage(reach, area)] * free
    elif area.feature == "fireplace" and can_hold_torch(state, figure):
        hearth = [each for each in _beside(state, area.feature_squares[0]) if each in area.squares]
        acts += [TakeTorch(reach, square)] if (square := spot_among(state, figure, reach, hearth)) else []
    return acts


def can_hold_torch(state: Frostgrave, figure: Figure) -> bool:
    """It goes with a one-handed weapon, so not with a shield."""
    shielded = "shield" in state.pack.profile(figure.kind).gear
    return (
        "torch" not in figure.conditions
        and not shielded
        and any(item.hands == 1 for item in profile.gear(state, figure))
    )


def _beside(state: Frostgrave, square: int) -> tuple[int, ...]:
    return square, *ground(state).links[square]
