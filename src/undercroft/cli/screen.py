"""Fits a game's screen to the terminal: the question and its menu first, then the board, then the log."""

from collections.abc import Sequence

from rich.text import Text

from undercroft.cli.board import Board, header, log_lines, question_lines, rule
from undercroft.cli.menu import Row, numbered, pins
from undercroft.engine.journal import Report
from undercroft.engine.views import View

FEWEST_LOG_ROWS = 3
FEWEST_BOARD_ROWS = 7
MENU_ROWS_BESIDE_A_MAP = 8


def screen(
    game_id: str,
    view: View,
    rows: Sequence[Row],
    news: Sequence[Report],
    earlier: Sequence[Report],
    notice: Sequence[Text],
    page: int,
    width: int,
    height: int | None,
) -> list[Text]:
    """`news` is what the last move brought. With no height nothing is cut, and `earlier` is left out."""
    board, top = Board(view, width, pins(rows)), header(game_id, view, width)
    question, texts = question_lines(view, width), [row.text() for row in rows]
    if height is None:
        menu = numbered(texts, width, None)
        return [*log_lines(news, width), top, *board.lines(board.rows_wanted()), *question, *menu, *notice]

    free = height - 3 - len(question) - len(notice)  # Less the header, the rule and the line to type on.
    if board.has_map:
        menu_rows = max(MENU_ROWS_BESIDE_A_MAP, free - board.rows_wanted() - 6)
    else:
        menu_rows = free - board.rows_wanted() - FEWEST_LOG_ROWS * bool(news)
    most_rows = max(2, min(menu_rows, free - 3 - FEWEST_BOARD_ROWS * board.has_map))
    # A menu that must have two columns anyway stays short, and leaves the rest to the log.
    menu = numbered(
        texts, width, min(most_rows, max(menu_rows - 2 * board.has_map, (len(texts) + 1) // 2)), page
    )
    free -= len(menu)
    log = log_lines(news, width)
    board_rows = min(
        board.rows_wanted(), max(free - min(len(log), FEWEST_LOG_ROWS), min(free, FEWEST_BOARD_ROWS))
    )
    if board.has_map:
        # The same from move to move where it can be, so that the map does not jump about.
        board_rows = max(board_rows, min(height * 3 // 8, free - FEWEST_LOG_ROWS))
    log_rows = max(0, free - board_rows)
    if len(log) > log_rows:
        log = _squeezed(news, width, log_rows)
    hidden = max(0, len(log) - log_rows)
    log = [*log_lines(earlier, width, faded=True), *log]
    log = log[len(log) - log_rows :] if len(log) > log_rows else log
    padding = [Text()] * (log_rows - len(log)) * board.has_map
    remark = f"{hidden} more above: l" if hidden else ""
    return [top, *board.lines(board_rows), rule(width, remark), *padding, *log, *question, *menu, *notice]


def _squeezed(news: Sequence[Report], width: int, rows: int) -> list[Text]:
    """Story goes first, oldest first. Its last line stays, since that may be all that says what happened."""
    story = [index for index, event in enumerate(news) if event.tone == "story"]
    for dropped in ([], story[:-1]):
        log = log_lines([each for index, each in enumerate(news) if index not in dropped], width, tight=True)
        if len(log) <= rows:
            break
    return log
