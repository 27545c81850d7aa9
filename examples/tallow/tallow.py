"""Tallow: rob a barrow by candlelight, and know when to climb out."""

from functools import partial
from typing import Literal, Self

from msgspec import Struct

import undercroft.authoring as uc

DEBT, CANDLES = 16, 4
CHAMBERS = {"Stair": 2, "Well": 2, "Ossuary": 3, "Shrine": 3, "Armoury": 4, "Tomb": 5}  # Danger, and gold.
REFERENCE = {
    "Winning": f"Pay {DEBT} gold before your {CANDLES} candles are spent. Each trip down spends one.",
    "Delving": "Enter a random chamber not yet seen on this trip. Roll its danger or more on a d6 to take "
    "that much gold. Fail, and you flee with nothing.",
    "Kit": "A rope adds 1 to the roll, but each 3 gold carried takes 1 off. In a sack, gold weighs nothing.",
    "Chambers": ", ".join(f"{name} {danger}" for name, danger in CHAMBERS.items()) + ".",
}


class Setup(Struct, frozen=True):
    kit: Literal["rope", "sack"] = "rope"


class Barrow(uc.State, kw_only=True):
    has_rope: bool
    unseen: list[str]
    candles: int = CANDLES
    carried: int = 0
    paid: int = 0

    def copy(self) -> Self:
        twin = super().copy()
        twin.unseen = list(self.unseen)
        return twin

    def modifiers(self) -> tuple[tuple[str, int], ...]:
        named = {"Rope": 1, "Load": -(self.carried // 3)} if self.has_rope else {}
        return tuple((name, amount) for name, amount in named.items() if amount)

    def clears(self, chamber: str, face: int) -> bool:
        return face + sum(amount for _, amount in self.modifiers()) >= CHAMBERS[chamber]

    def odds(self) -> float:
        results = [self.clears(chamber, face) for chamber in self.unseen for face in range(1, 7)]
        return sum(results) / len(results)


class Delve(uc.Choice, frozen=True):
    verb = "delve"

    def caption(self, state: Barrow) -> uc.Caption:
        return uc.Caption("Go deeper", f"{state.odds():.0%} safe", odds=state.odds())


class Climb(uc.Choice, frozen=True):
    verb = "climb"

    def caption(self, state: Barrow) -> uc.Caption:
        return uc.Caption("Climb out", f"pay {state.carried} gold, and spend the candle")


class Tallow(uc.Rules[Barrow]):
    name = "tallow"
    title = "Tallow"
    blurb = f"You owe {DEBT} gold and own {CANDLES} candles. The barrow has gold."
    state_type = Barrow
    setup_type = Setup
    bots = {"tactician": "tallow:tactician"}

    def start(self, setup: Setup, content: object, dice: uc.Dice) -> Barrow:
        return Barrow(dice=dice, has_rope=setup.kit == "rope", unseen=list(CHAMBERS))

    def step(self, table: uc.Table, state: Barrow) -> None:
        choices = [Delve()] * bool(state.unseen) + [Climb()] * bool(state.carried)
        if table.ask(choices, uc.Question()) == Climb():
            state.paid += state.carried
            table.tell(uc.Note(f"You climb out, and pay {state.carried} gold."))
        else:
            chamber = state.unseen.pop(table.draw(len(state.unseen), "chambers"))
            face, gold = table.roll(6, f"The {chamber}", "delving"), CHAMBERS[chamber]
            roll = partial(uc.Rolled, chamber, 6, face, face, modifiers=state.modifiers(), against=str(gold))
            if state.clears(chamber, face):
                table.tell(roll(f"you take {gold} gold", mood="good"))
                state.carried += gold
                return
            table.tell(roll("you flee with nothing", mood="bad"))
        state.candles, state.carried, state.unseen = state.candles - 1, 0, list(CHAMBERS)
        if state.paid >= DEBT or not state.candles:
            state.outcome = "won" if state.paid >= DEBT else "lost"

    def scene(self, state: Barrow, seat: str | None) -> uc.Scene:
        meters = [uc.Meter("Paid", min(state.paid, DEBT), DEBT), uc.Meter("Candles", state.candles, CANDLES)]
        robber = uc.Panel("robber", "Robber", meters=meters, facts=[uc.Fact("Gold carried", state.carried)])
        chambers = [uc.Fact(name, CHAMBERS[name]) for name in state.unseen]
        unseen = uc.Panel("unseen", "Chambers unseen", "by danger", facts=chambers)
        status = f"{DEBT - state.paid} gold still owed" if state.paid < DEBT else "The debt is paid"
        return uc.Scene(status=status, panels=[robber, unseen])

    def summary(self, state: Barrow) -> str:
        return f"Tallow: {state.paid} of {DEBT} gold paid"

    def reference(self, content: object) -> list[uc.Topic]:
        return [uc.Topic(title.lower(), title, "Rules", text) for title, text in REFERENCE.items()]

    def faults(self, state: Barrow) -> list[str]:
        faults = [f"there is no chamber {name}" for name in state.unseen if name not in CHAMBERS]
        return faults if state.unseen or state.carried else ["there is nothing left to choose"]


def tactician(seed: int) -> uc.Bot:
    """Climbs out once it carries this candle's share of what is still owed."""
    return lambda state, _, choices: choices[-1 if state.carried * state.candles >= DEBT - state.paid else 0]


RULES = Tallow()
