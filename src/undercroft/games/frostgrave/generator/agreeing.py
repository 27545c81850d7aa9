"""Letting people choose among the ways of fitting a result that had to be adapted."""

from collections.abc import Iterator
from itertools import count, islice

from undercroft.engine.choices import Caption, Menu
from undercroft.engine.table import Table
from undercroft.games.frostgrave.generator.draft import Draft
from undercroft.games.frostgrave.state import Frostgrave

_MOST_FITS = 5
_ANSWERS = {"keep": True, "another": False}


def agree_on_fit(table: Table, state: Frostgrave, best: Draft, others: Iterator[Draft]) -> Draft:
    sides = {"versus": (best.side, 1 - best.side), "companion": (best.side,)}.get(state.setup.mode)
    if not sides or not best.reshaped:
        return best
    fits = [best, *islice(others, _MOST_FITS - 1)]
    for turn in count() if len(fits) > 1 else ():
        place = turn % len(fits)
        fit = fits[place]
        state.board = fit.board()
        changes = "; ".join(fit.adapted) or "as rolled"
        text = (
            f"{fit.area.name}: {changes}. Keep it as the map shows? This is fit {place + 1} of {len(fits)}."
        )
        menus = (Menu("fit", text, _caption, fit.squares, state.seat_of(side)) for side in sides)
        if all(table.pick(_ANSWERS, menu) for menu in menus):
            return fit
    return best


def _caption(keep: bool) -> Caption:
    return Caption("Keep it" if keep else "See another fit")
