"""A game's own exports, besides the whole save. Each is made from what one seat may know."""

from pkgutil import resolve_name

from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.game import Game


def exported(game: Game, form: str, seat: str | None) -> tuple[str, str]:
    """The text, and the ending for its file's name. The game must have its whole journal."""
    forms = game.rules.exports
    if form not in forms:
        raise BadSetup(
            unknown("export", form, forms)
            if forms
            else f"{game.rules.title} has only the whole game to export."
        )
    writer, ending = forms[form]
    return resolve_name(writer)(game, game.view(seat).seat), ending
