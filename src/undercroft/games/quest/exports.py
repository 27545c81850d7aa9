"""A seat's character, and the story as that seat knows it."""

from undercroft.engine.errors import BadSetup
from undercroft.engine.game import Game
from undercroft.games.quest.kit.characters import character_text
from undercroft.roleplay.story import as_bbcode, as_markdown


def markdown(game: Game, seat: str | None) -> str:
    return as_markdown(game.state.title, game.journal(seat))


def bbcode(game: Game, seat: str | None) -> str:
    return as_bbcode(game.state.title, game.journal(seat))


def character(game: Game, seat: str | None) -> str:
    """Its living one, or else its last."""
    own = [hero for hero in game.state.heroes.values() if hero.seat == seat]
    if not own:
        raise BadSetup("That seat has no character: name a player's seat, such as player-1.")
    return character_text(game.state, game.state.hero_at(seat) or own[-1])
