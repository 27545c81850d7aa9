"""The Thief's abilities."""

from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.pocket.abilities.common import beside_a_monster, holding, on_each, strike_each_adjacent
from undercroft.games.pocket.aims import adjacent, at_monsters
from undercroft.games.pocket.attacks import Forecast
from undercroft.games.pocket.powers import Use, all_round, power
from undercroft.games.pocket.skills import skill_odds
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.stealth import give_away, stay_unseen, watchers

power(
    "blade-flurry",
    area=all_round,
    action="attack",
    needs=[holding("a blade"), beside_a_monster],
    preview=on_each(adjacent),
)(strike_each_adjacent)


def _unnoticed(state: Pocket, key: str) -> str | None:
    if state.combat.begun:
        return "it is only for the start of a fight"
    return "you have been caught sneaking here" if state.room.alert else None


def _sneak_odds(state: Pocket, use: Use) -> Forecast:
    odds = skill_odds(state, use.entry, "agility") ** len(watchers(state))
    return f"{percent(odds)} to stay unseen", odds


@power("sneak", needs=[_unnoticed], preview=_sneak_odds)
def sneak(table: Table, state: Pocket, use: Use) -> None:
    state.combat.sneaking = state.combat.begun = True
    stay_unseen(table, state)


_CLEAR_EYED = at_monsters(
    lambda state, _: [monster for monster in adjacent(state) if not monster.blinded],
    "no monster with clear eyes is beside you",
)


@power("blinding-dust", aim=_CLEAR_EYED, echoes=True)
def blinding_dust(table: Table, state: Pocket, use: Use) -> None:
    use.target.blinded = use.entry.amount
    give_away(table, state)
