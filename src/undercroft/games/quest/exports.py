"""A seat's character."""

from undercroft.engine.game import Game
from undercroft.games.quest.kit.characters import character_text
from undercroft.roleplay.characters import last_of


def character(game: Game, seat: str | None) -> str:
    """Its living one, or else its last."""
    last = last_of([hero for hero in game.state.heroes.values() if hero.seat == seat])
    return character_text(game.state, game.state.hero_at(seat) or last)
