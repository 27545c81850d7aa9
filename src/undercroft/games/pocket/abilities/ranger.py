"""The Ranger's abilities."""

from msgspec import structs

from undercroft.engine.table import Table
from undercroft.games.pocket.abilities.common import attack_to_come, grants, holding, sharpen, sharpened
from undercroft.games.pocket.aims import IN_RANGE, at_monsters, at_squares, in_range, standing_on
from undercroft.games.pocket.attacks import forecast, pick_target, strike, weapon
from undercroft.games.pocket.content import Entry
from undercroft.games.pocket.derived import Attack
from undercroft.games.pocket.powers import QUICK_STRIKE, Use, always, no_action, not_again, power
from undercroft.games.pocket.state import Monster, Pocket

_BOW = holding("a bow")

power("aimed-shot", needs=[_BOW, attack_to_come], preview=sharpened, echoes=True)(sharpen)
power("striders-legs", needs=[not_again], echoes=True)(grants("movement", "room"))
power("focused-speed", needs=[not_again], echoes=True)(grants("double_agility", "room"))


def _can_pair_actions(state: Pocket, key: str) -> str | None:
    fight = state.combat
    read_only = len(fight.taken) == fight.actions and all(action == "scroll" for action in fight.taken)
    return no_action(state) if read_only else None


@power(QUICK_STRIKE, needs=[_can_pair_actions], echoes=True, follow_up=always)
def quick_strike(table: Table, state: Pocket, use: Use) -> None:
    """Having been used this round is its whole effect: see `can_act`."""


def _not_yet_slowed(state: Pocket, key: str) -> list[Monster]:
    sound = [each for each in in_range(state, key) if each.move == state.kind(each).move and not each.limping]
    return [monster for monster in sound if monster.move]


_NIMBLE = at_monsters(_not_yet_slowed, "no monster in range and in sight can be slowed")


@power("cripple", aim=_NIMBLE, echoes=True)
def cripple(table: Table, state: Pocket, use: Use) -> None:
    monster = use.target
    monster.limping = monster.move == 1
    monster.move = (monster.move + 1) // 2


def _bare_floor(state: Pocket, key: str) -> list[int]:
    beside = state.plan.beside(state.hero.square)
    return [
        square for square in beside if square not in state.combat.traps and not standing_on(state, square)
    ]


@power("set-trap", aim=at_squares(_bare_floor, "no square beside you is empty"), echoes=True)
def set_trap(table: Table, state: Pocket, use: Use) -> None:
    state.combat.traps += (use.target,)


def _hurried(state: Pocket, entry: Entry) -> Attack:
    attack = weapon(state)
    return structs.replace(attack, modifiers=(*attack.modifiers, (entry.name, entry.hit)))


@power(
    "triple-shot",
    action="attack",
    needs=[_BOW],
    aim=IN_RANGE,
    preview=lambda state, use: forecast(_hurried(state, use.entry), [use.target], use.entry.amount),
)
def triple_shot(table: Table, state: Pocket, use: Use) -> None:
    attack = _hurried(state, use.entry)
    strike(table, state, attack, [use.target])
    for shot in range(2, use.entry.amount + 1):
        if target := pick_target(table, state, use.key, attack, f"Shot {shot}: at whom?"):
            strike(table, state, attack, [target])
