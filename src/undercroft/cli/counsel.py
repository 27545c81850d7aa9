"""The advisor in the terminal: hints, auto-play and the review."""

import time
from contextlib import suppress
from typing import TYPE_CHECKING

from undercroft.cli.advice_pages import advice_page, review_page, reviewed
from undercroft.cli.menu import captioned, choose_from
from undercroft.cli.terminal import ACCENT, line
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.text import listing
from undercroft.lab.advisor.advice import advise
from undercroft.lab.advisor.bot import next_move
from undercroft.lab.advisor.decision import decision_in

if TYPE_CHECKING:
    from undercroft.cli.sitting import Sitting

PAUSE_SECONDS = 0.7
MOST_MOVES = 2000
_SPANS = {"fight": "The rest of this fight", "dungeon": "The rest of this dungeon"}


def hint(sitting: "Sitting") -> None:
    terminal, advice = sitting.terminal, advise(sitting.game, sitting.view.seat)
    numbers = [str(number) for number in range(1, len(advice.suggestions) + 1)]
    terminal.print([line(""), *advice_page(advice, terminal.width, numbers)])
    keys = f"{listing(numbers, 'or')} chooses  Enter: back "
    typed = terminal.read(line(keys, "dim") + line("> ", f"bold {ACCENT}"))
    if typed in numbers:
        sitting.choose(advice.suggestions[int(typed) - 1].id)


def auto_play(sitting: "Sitting") -> None:
    spans = decision_in(sitting.game, sitting.view.seat).spans()
    if not spans:
        raise IllegalChoice("Auto-play is for a fight or a dungeon, and this is neither.")
    texts = [captioned(_SPANS[span]) for span in spans]
    picked = choose_from(
        sitting.terminal, "Let the advisor play. Ctrl-C takes over again.", texts, "Enter: back"
    )
    if picked is None:
        return
    with suppress(KeyboardInterrupt):
        for _ in range(MOST_MOVES):
            started = time.monotonic()
            if not (move := next_move(sitting.game, sitting.view.seat, spans[picked])):
                break
            time.sleep(max(0, started + PAUSE_SECONDS - time.monotonic()) * sitting.terminal.interactive)
            sitting.choose(move.id)
            sitting.notice = f"The advisor chose: {move.label}. Ctrl-C takes over."
            sitting.draw()
    sitting.reload()
    sitting.notice = "" if sitting.game.over else "Auto-play has stopped: over to you."


def review(sitting: "Sitting") -> None:
    with suppress(KeyboardInterrupt):
        found = reviewed(sitting.store.load(sitting.game_id, whole=True), sitting.view.seat)
        sitting.terminal.browse(review_page(found, sitting.terminal.width))
