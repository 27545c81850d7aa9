"""The Cleric's abilities."""

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Note, added_up
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.pocket.abilities.common import armed, attack_to_come, sharpen, sharpened
from undercroft.games.pocket.aims import Aim
from undercroft.games.pocket.attacks import Forecast
from undercroft.games.pocket.fudge import settled
from undercroft.games.pocket.harm import cannot_heal, heal, wound
from undercroft.games.pocket.marching import back_away
from undercroft.games.pocket.powers import Use, always, power, whole_room
from undercroft.games.pocket.rolls import Test, chance
from undercroft.games.pocket.skills import skill_bonus, skill_odds
from undercroft.games.pocket.state import Monster, Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.travel import barrier_id, barrier_name, closed_chests, walk_to
from undercroft.games.pocket.treasure import roll_treasure_type

power("smite", needs=[armed, attack_to_come], preview=sharpened, echoes=True)(sharpen)


@power("heal", when="any", needs=[lambda state, _: cannot_heal(state)], outlasts_room=True)
def lay_on_hands(table: Table, state: Pocket, use: Use) -> None:
    heal(table, state, use.entry.amount, use.entry.name)


def prayer_gain(state: Pocket) -> int:
    """The AP that a round without an action would bring."""
    if "prayer" not in state.profession.abilities:
        return 0
    current = stats(state)
    return (current.strength + current.willpower) // state.content.abilities["prayer"].per


_UNSEEN_CHEST = Aim(
    lambda state, _: [chest for chest in closed_chests(state) if not chest.foreseen],
    "no unread chest is at hand",
    barrier_id,
    barrier_name,
    lambda _, chest: chest.square,
)


@power("divination", when="any", aim=_UNSEEN_CHEST)
def divination(table: Table, state: Pocket, use: Use) -> None:
    walk_to(table, state, use.target.square)
    foreseen = roll_treasure_type(table, state)
    question = Menu(
        "divination",
        f"You foresee: {state.content.treasure[foreseen].name}.",
        lambda again: Caption("Roll again", "the new roll stands") if again else Caption("Accept it"),
        foreseen,
    )
    if table.pick({"accept": False, "reroll": True}, question):
        foreseen = roll_treasure_type(table, state)
    state.change_barrier(use.target, foreseen=foreseen)


class _Radiance(Test):
    slays: int = 0

    def worth(self, face: int) -> int:
        return (self.total(face) >= self.needs) + (self.total(face) >= self.slays)

    def reading(self, face: int) -> str:
        return ("nothing", "they fall back", "they fall back, and one dies")[self.worth(face)]


def _unholy(state: Pocket) -> list[Monster]:
    found = []
    for monster in state.combat.monsters:
        kind = state.kind(monster)
        if kind.unholy and not kind.boss and state.plan.owner[monster.square] == state.here:
            found.append(monster)
    return found


def _radiance_odds(state: Pocket, use: Use) -> Forecast:
    bonus = added_up(skill_bonus(state, use.entry, "strength", "willpower"))
    odds = skill_odds(state, use.entry, "strength", "willpower")
    return f"{percent(odds)} repel, {percent(chance(bonus, use.entry.amount))} slay", odds


@power(
    "radiance",
    area=whole_room,
    needs=[lambda state, _: None if _unholy(state) else "nothing here that it works on"],
    preview=_radiance_odds,
    follow_up=always,
)
def radiance(table: Table, state: Pocket, use: Use) -> None:
    entry = use.entry
    face = table.roll(6, entry.name, "fights")
    bonus = skill_bonus(state, entry, "strength", "willpower")
    roll = settled(table, state, _Radiance(entry.name, 6, face, face, bonus, entry.needs, slays=entry.amount))
    if roll.worth(roll.face) == 2:
        victim = table.pick(
            {f"target:{monster.letter.lower()}": monster for monster in _unholy(state)},
            Menu(
                "radiance",
                "Which one does the light destroy?",
                lambda each: Caption(
                    f"{state.name(each)} ({each.hp} HP)", square=point(each.square), target=each.letter
                ),
            ),
        )
        wound(table, state, victim, ((entry.name, victim.hp),))
    for monster in _unholy(state) if roll.succeeded else ():
        square = monster.square
        back_away(table, state, monster, 1, "falls back")
        if monster.square == square:
            table.tell(Note(f"{state.name(monster)} has nowhere to go.", "minor"))
