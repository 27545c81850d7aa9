"""A d20 against a target number, and spending Health to pass it."""

from collections.abc import Callable, Sequence

from msgspec import structs

from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Modifier, Note, Rolled, Tone, added_up
from undercroft.engine.table import Table
from undercroft.games.frostgrave.content import Stat
from undercroft.games.frostgrave.skirmish.profile import called, is_caster, is_wounded, roll_parts
from undercroft.games.frostgrave.state import SEATS, WILD, Figure, Frostgrave

ANY_AMOUNT = 99


def d20(table: Table, state: Frostgrave, side: int, what: str) -> int:
    if side != WILD:
        state.roller = side
    return table.roll(20, what, "fights")


def chance(modifiers: Sequence[Modifier], target: int) -> float:
    return min(20, max(0, 21 - target + added_up(modifiers))) / 20


def mood(state: Frostgrave, figure: Figure, went_well: bool) -> Tone:
    """Between two people, whatever goes well for a warband is good news."""
    ours = figure.side == 0 or (figure.side != WILD and state.setup.mode == "versus")
    return "good" if went_well == ours else "bad"


def roll_against(
    table: Table, state: Frostgrave, figure: Figure, what: str, modifiers: Sequence[Modifier], target: int
) -> int:
    """The total."""
    what = f"{called(figure)}, {what}"
    face = d20(table, state, figure.side, what)
    total = face + added_up(modifiers)
    if table.listening:
        result, tone = "passes" if total >= target else "fails", mood(state, figure, total >= target)
        table.tell(Rolled(what, 20, face, face, result, tuple(modifiers), str(target), tone))
    return total


def trial(
    table: Table,
    state: Frostgrave,
    figure: Figure,
    what: str,
    modifiers: Sequence[Modifier],
    target: int,
    most_health: int = 0,
) -> bool:
    total = roll_against(table, state, figure, what, modifiers, target)
    goals = [target] if 0 < target - total <= most_health else []
    return total + empower(table, state, figure, what, total, goals) >= target


def stat_trial(table: Table, state: Frostgrave, figure: Figure, what: str, name: Stat, target: int) -> bool:
    """A caster may empower any roll of Will."""
    most_health = ANY_AMOUNT if name == "will" and is_caster(figure) else 0
    return trial(table, state, figure, what, roll_parts(state, figure, name), target, most_health)


def empower(
    table: Table,
    state: Frostgrave,
    figure: Figure,
    what: str,
    total: int,
    goals: Sequence[int],
    or_else: str = "",
    worth: Callable[[int], str] = lambda total: "",
    passed: bool = False,
) -> int:
    """The Health spent, one for one, to raise a total to one of the goals. The last point cannot be spent.

    `worth` says what a total would achieve. A roll that has `passed` already can only be made stronger.
    """
    options = {f"empower:{goal - total}": goal - total for goal in goals if 0 < goal - total < figure.health}
    if not options:
        return 0

    def describe(spent: int) -> Caption:
        if not spent:
            return Caption("Let it stand", or_else)
        after = structs.replace(figure, health=figure.health - spent)
        wounds = is_wounded(state, after) and not is_wounded(state, figure)
        price = f"Health {figure.health} -> {after.health}" + ", and Wounded" * wounds
        detail = "; ".join(filter(None, (price, worth(total + spent))))
        return Caption(f"Spend {spent} Health, to reach {total + spent}", detail)

    topic, verdict = ("strengthen", "is enough") if passed else ("empower", "is short")
    words = f"{called(figure)}, {what}: {total} {verdict}. Spend Health{' to raise it' * passed}?"
    question = Menu(topic, words, describe, (figure, what), SEATS[figure.side])
    spent = table.pick({"accept": 0} | options, question)
    if spent:
        figure.health -= spent
        table.tell(Note(f"{called(figure)} spends {spent} Health, and reaches {total + spent}."))
    return spent
