"""The casting roll: its number, empowering it, and the price of failure."""

from collections.abc import Sequence

from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Modifier, Note, added_up
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.frostgrave.board import Area
from undercroft.games.frostgrave.skirmish.crowd import friends, is_beside_an_enemy, sees
from undercroft.games.frostgrave.skirmish.harm import hurt
from undercroft.games.frostgrave.skirmish.profile import called, is_caster, on_every_roll, roll_parts
from undercroft.games.frostgrave.skirmish.trials import chance, empower, roll_against
from undercroft.games.frostgrave.state import SEATS, Figure, Frostgrave, warband_of

CIRCLE_BONUS = 3


def casting_number(state: Frostgrave, side: int, spell: str) -> int:
    warband = warband_of(state, side)
    return state.content.casting_number(warband.school, spell) - warband.spells.get(spell, 0)


def circle_under(state: Frostgrave, figure: Figure) -> Area | None:
    """One that still has its magic."""
    area = state.board.area_at(figure.square) if figure.where == "board" else None
    live = area and area.feature == "circle" and not area.spent and figure.square in area.feature_squares
    return area if live else None


def casting_parts(state: Frostgrave, caster: Figure) -> list[Modifier]:
    parts = [("apprentice", state.content.numbers.apprentice_casting)] * (caster.kind == "apprentice")
    return (
        parts
        + [("magic circle", CIRCLE_BONUS)] * bool(circle_under(state, caster))
        + on_every_roll(state, caster)
    )


def casting_chance(state: Frostgrave, caster: Figure, spell: str) -> float:
    return chance(casting_parts(state, caster), casting_number(state, caster.side, spell))


def resisting_chance(state: Frostgrave, target: Figure, totals: Sequence[int]) -> float:
    """Against a casting total that is equally likely to be any of those, if no Health is spent."""
    will = roll_parts(state, target, "will")
    return sum(chance(will, total) for total in totals) / len(totals)


def successful_totals(state: Frostgrave, caster: Figure, spell: str) -> Sequence[int]:
    """Those that the die can give, or else the one that empowering would."""
    number, bonus = casting_number(state, caster.side, spell), added_up(casting_parts(state, caster))
    return range(max(number, 1 + bonus), 21 + bonus) or [number]


def count_for_experience(table: Table, state: Frostgrave, caster: Figure) -> None:
    """There is a limit, or a warband could gain levels by casting Fog in an empty room."""
    side, most = state.sides[caster.side], state.content.numbers.most_spells_scored
    if side.spells_cast < most:
        side.spells_cast += 1
        if side.spells_cast == most:
            name = warband_of(state, caster.side).name
            table.tell(Note(f"{name}: {most} spells cast. More will earn no experience in this game."))


def backlash(state: Frostgrave, missed_by: int) -> int:
    return max(
        (each.damage for each in state.content.numbers.backlash if missed_by >= each.missed_by), default=0
    )


def roll_to_cast(
    table: Table,
    state: Frostgrave,
    caster: Figure,
    spell: str,
    also_wanted: Sequence[int] = (),
    target: Figure | None = None,
) -> int | None:
    """The total, if the spell is cast. `also_wanted` are higher totals that are worth spending Health on."""
    number, known = casting_number(state, caster.side, spell), state.content.spells[spell]
    if circle := circle_under(state, caster):
        state.now.circles_used += (circle.number,)
    what, most = f"casting {known.name}", state.content.numbers.most_empowered
    total = roll_against(table, state, caster, what, casting_parts(state, caster), number)
    goals = [number, *(goal for goal in also_wanted if goal > number)]
    resister = target if known.resisted else None
    if resister:  # Past the total that it cannot reach, more Health would be wasted.
        goals += range(number + 1, 22 + added_up(roll_parts(state, resister, "will")))

    def worth(reached: int) -> str:
        return f"{percent(resisting_chance(state, resister, [reached]))} that it resists" if resister else ""

    damage, goals = backlash(state, number - total), [goal for goal in goals if goal <= most]
    or_else = worth(total) if total >= number else "The spell fails" + f", for {damage} damage" * bool(damage)
    passed = total >= max((number, *also_wanted))
    total += empower(table, state, caster, what, total, goals, or_else, worth, passed)
    if total >= number:
        count_for_experience(table, state, caster)
        return total
    if damage:
        hurt(table, state, caster, damage, f"the spell failed by {number - total}")
    return None


def falls_gently(table: Table, state: Frostgrave, faller: Figure) -> bool:
    """Whether Slowfall is on it, or a caster who sees it fall casts that in time."""
    if "slowfall" not in faller.conditions:
        for caster in friends(state, faller):
            if _could_catch(state, caster, faller) and _will_try(table, state, caster, faller):
                caster.conditions.pop("invisibility", None)
                if roll_to_cast(table, state, caster, "slowfall") is not None:
                    break
                if faller.where != "board":
                    return True  # Its own failed spell has already finished it.
        else:
            return False
    table.tell(Note(f"{called(faller)} drifts down like a leaf.", "good"))
    return True


def _could_catch(state: Frostgrave, caster: Figure, faller: Figure) -> bool:
    knows = is_caster(caster) and "slowfall" in warband_of(state, caster.side).spells
    helpless = "blinding-light" in caster.conditions or "petrify" in caster.conditions
    able = not helpless and not is_beside_an_enemy(state, caster)
    return knows and able and sees(state, caster.square, faller)


def _will_try(table: Table, state: Frostgrave, caster: Figure, faller: Figure) -> bool:
    def describe(tries: bool) -> Caption:
        odds = casting_chance(state, caster, "slowfall")
        return (
            Caption(f"{called(caster)} casts Slowfall", percent(odds), odds=odds)
            if tries
            else Caption("Let it fall")
        )

    question = Menu("slowfall", f"{called(faller)} is falling.", describe, faller, SEATS[caster.side])
    return table.pick({"cast": True, "pass": False}, question)
