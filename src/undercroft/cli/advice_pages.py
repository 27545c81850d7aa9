"""A hint and a review, as text."""

from collections.abc import Sequence

from rich.text import Text

from undercroft.cli.progress import progress_bar
from undercroft.cli.terminal import ACCENT, flow, joined, line, wrapped
from undercroft.engine.game import Game
from undercroft.lab.advisor.advice import Advice, Suggestion
from undercroft.lab.advisor.review import Review, review

INDENT = 3


def advice_page(advice: Advice, width: int, keys: Sequence[str]) -> list[Text]:
    """Each suggestion is led by its key, which is what would choose it."""
    lines = []
    for key, suggestion in zip(keys, advice.suggestions, strict=True):
        best = line("(best)", "green") if len(advice.suggestions) > 1 and key == keys[0] else Text()
        lines += _suggestion(
            joined(line(key, f"bold {ACCENT}"), line(suggestion.label, "bold"), best), suggestion, width
        )
    return [*lines, *wrapped(line(advice.method, "dim"), width)]


def reviewed(game: Game, seat: str | None) -> Review:
    with progress_bar("Reviewing") as advance:
        return review(game, seat, advance)


def review_page(found: Review, width: int) -> list[Text]:
    lines = wrapped(line(found.summary), width)
    for each in found.mistakes:
        lines += [
            Text(),
            *wrapped(joined(line(f"Move {each.move + 1}", "bold"), line(each.where, "dim")), width),
        ]
        lines += _suggestion(joined(line("You chose", "red"), line(each.chosen.label)), each.chosen, width)
        lines += _suggestion(joined(line("Better was", "green"), line(each.better.label)), each.better, width)
    return lines


def _suggestion(title: Text, suggestion: Suggestion, width: int) -> list[Text]:
    estimates = [
        joined(
            line(each.label),
            line(each.value, "bold"),
            line(f"({each.doubt})" if each.is_chance else each.doubt, "dim"),
        )
        for each in suggestion.estimates
    ]
    verdict = wrapped(line(suggestion.verdict, "italic"), width - INDENT) if suggestion.verdict else []
    under = [*flow(estimates, width - INDENT, "   "), *verdict]
    return [*wrapped(title, width, INDENT), *(Text(" " * INDENT) + each for each in under)]
