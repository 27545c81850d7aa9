"""What the server asks of its worker processes. A game reaches them as its saved text."""

from undercroft.engine.packs import load_content
from undercroft.engine.registry import find_rules
from undercroft.engine.starting import reloaded
from undercroft.lab.advisor.advice import Advice, Suggestion, advise
from undercroft.lab.advisor.bot import next_move
from undercroft.lab.advisor.review import Review, review


def get_ready(game: str) -> None:
    rules = find_rules(game)
    load_content(rules)
    rules.make_bot("tactician", 0)


def hint(saved: str, seat: str) -> Advice:
    return advise(reloaded(saved), seat)


def auto_move(saved: str, seat: str, span: str) -> Suggestion | None:
    return next_move(reloaded(saved), seat, span)


def look_back(saved: str, seat: str) -> Review:
    return review(reloaded(saved), seat)
