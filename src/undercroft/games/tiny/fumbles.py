"""Critical misses. The Game Master picks what happens; with nobody to ask, a d6 does."""

from msgspec import structs

from undercroft.engine.table import Table
from undercroft.games.tiny import harm, measure, sheet
from undercroft.games.tiny.asking import hold, reply_to
from undercroft.games.tiny.state import Dropped, Figure, Hero, Sway, Tiny, Trial
from undercroft.games.tiny.trials import say
from undercroft.roleplay.state import Pending


def fumble(table: Table, state: Tiny, trial: Trial) -> None:
    figure = state.figure(trial.actor)
    options = _options(state, figure, trial)
    if state.guided and (isinstance(figure, Hero) or not state.enemies_act):
        prompt = f"{figure.name}'s attack is a critical miss. What happens?"
        hold(table, state, Pending("fumble", prompt, options, about=figure.id, detail="stumble"), trial)
    else:
        face = table.roll(6, f"{figure.name}: what goes wrong", "tests")
        wanted = state.content.numbers.mishaps[face - 1]
        _apply(table, state, trial, wanted if wanted in options else "stumble")


def _in_the_way(state: Tiny, figure: Figure, trial: Trial) -> Figure | None:
    """An ally beside the target, or else beside the attacker."""
    allies = [each for each in state.side_of(figure) if each.up and each is not figure]
    places = (state.figure(trial.target).at, figure.at)
    return next(
        (each for at in places for each in allies if measure.band(state, each.at, at) == measure.CLOSE), None
    )


def _options(state: Tiny, figure: Figure, trial: Trial) -> dict[str, str]:
    options = {"stumble": "Off balance: Disadvantage on the next Test"}
    if isinstance(figure, Hero) and (held := figure.items.get(trial.item)):
        name = held.item.name.lower()
        options |= {"drop": f"The {name} is dropped", "break": f"The {name} breaks"}
    if ally := _in_the_way(state, figure, trial):
        options["ally"] = f"{ally.name} is hit instead"
    return options | {"other": "Something else, which I will tell"}


@reply_to("fumble")
def _apply(table: Table, state: Tiny, trial: Trial, key: str) -> None:
    assert trial.blow is not None
    figure = state.figure(trial.actor)
    held, ally = figure.items.get(trial.item), _in_the_way(state, figure, trial)
    if key == "ally" and ally:
        say(table, f"{figure.name} hits {ally.name} instead.")
        harm.wound(table, state, structs.replace(trial.blow, target=ally.id))
    elif key == "drop" and held:
        drop(table, state, figure, trial.item)
    elif key == "break" and held:
        held.broken = True
        hours = state.content.numbers.weapon_repair
        repair = "An hour's repair" if hours == 1 else f"{hours} hours' repair"
        say(table, f"{figure.name}'s {held.item.name.lower()} breaks. {repair} will mend it.", "bad")
    elif key != "other":
        figure.sway = Sway(False, "off balance")
        say(table, f"{figure.name} is off balance: Disadvantage on the next Test.")


def drop(table: Table, state: Tiny, figure: Figure, key: str) -> None:
    held = sheet.take(state, figure, key)
    if held.item.price or held.item.kind != "improvised":  # There is always another rock.
        state.ground[key] = Dropped(held, figure.at, figure.id)
    say(table, f"{figure.name} drops the {held.item.name.lower()}.")
