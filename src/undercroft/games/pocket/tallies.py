"""The hero's growth: Fudge Points for kills, Bonus Rating for rooms, and what Fudge Points buy for good."""

from undercroft.engine.choices import Caption
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.pocket.content import Stat
from undercroft.games.pocket.deeds import Deed
from undercroft.games.pocket.inventory import STAT_NAMES
from undercroft.games.pocket.state import Pocket


def credit_kills(table: Table, state: Pocket) -> None:
    """Kills pay out only once their fight is over."""
    if state.kills == state.kills_credited:
        return
    earned = _fudge_for(state, state.kills) - _fudge_for(state, state.kills_credited)
    state.kills_credited = state.kills
    if earned:
        state.hero.fudge += earned
        table.tell(Note(f"{state.kills} monsters slain: you gain {count(earned, 'Fudge Point')}.", "good"))


def credit_room(table: Table, state: Pocket) -> None:
    state.explored += 1
    if state.explored % state.content.growth.rooms_per_rating == 0:
        raise_rating(table, state, 1, f"{state.explored} rooms explored")


def raise_rating(table: Table, state: Pocket, amount: int, why: str) -> None:
    if amount:
        state.hero.rating += amount
        table.tell(Note(f"{why}: your Bonus Rating is now {state.hero.rating}.", "good"))


def change_for_good(table: Table, state: Pocket, stat: Stat, amount: int) -> None:
    before: int = getattr(state.hero, stat)
    after = max(0, before + amount)
    setattr(state.hero, stat, after)
    table.tell(Note(f"{STAT_NAMES[stat]} {before} -> {after}, for good.", "good" if amount > 0 else "bad"))


class Train(Deed, frozen=True):
    stat: Stat
    amount: int

    @property
    def id(self) -> str:
        return f"train:{self.stat.replace('_', '-')}"

    def caption(self, state: Pocket) -> Caption:
        now = getattr(state.hero, self.stat)
        return Caption(
            f"+{self.amount} {STAT_NAMES[self.stat]}",
            f"{now} -> {now + self.amount}, for good",
            count(state.content.growth.fudge_per_gain, "point"),
            group="Spend Fudge Points",
            group_detail="grow for good",
            rule="fudge",
        )

    def perform(self, table: Table, state: Pocket) -> None:
        state.hero.fudge -= state.content.growth.fudge_per_gain
        change_for_good(table, state, self.stat, self.amount)


def training_choices(state: Pocket) -> list[Deed]:
    growth = state.content.growth
    if state.hero.fudge < growth.fudge_per_gain:
        return []
    return [Train(stat, amount) for stat, amount in growth.gains.items()]


def _fudge_for(state: Pocket, kills: int) -> int:
    per_extra = state.content.races[state.hero.race].kills_per_extra_fudge
    return kills // state.content.growth.kills_per_fudge + (kills // per_extra if per_extra else 0)
