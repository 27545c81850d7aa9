"""Whole pages of text: the sheet, the map, the story, the rules, and a game as `show` prints it."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from rich.text import Text

from undercroft.cli.board import Board, fact_text, header, log_lines, panel_lines, question_lines
from undercroft.cli.chart import Chart
from undercroft.cli.menu import captioned
from undercroft.cli.terminal import ACCENT, Terminal, flow, joined, line, wrapped
from undercroft.engine.choices import Offer
from undercroft.engine.journal import Entry, Report
from undercroft.engine.rules import Rules
from undercroft.engine.views import Fact, MapView, Topic, View

KEYS = {
    "1, 2...": "make that choice, or open that group",
    "Enter": "the first choice",
    "b, n": "back out of a group; the next page of a long menu",
    "u": "undo",
    "c": "character sheet, and why something cannot be chosen",
    "m": "the whole map",
    "l": "the log",
    "o": "options: your own dice, when to be asked, abandon",
    "? 3": "explain choice 3",
    "? word": "look up a rule, an ability, an item or a monster",
    "q": "quit: every move is already saved",
}
ADVISOR_KEYS = {
    "h": "a hint: the best few choices, and their odds",
    "a": "let the advisor play this fight or this dungeon",
    "r": "review the decisions that cost most",
}


def snapshot_page(
    terminal: Terminal, game_id: str, view: View, offers: Sequence[Offer], events: Sequence[Report]
) -> list[Text]:
    width, board = terminal.width, Board(view, terminal.width)
    id_width = max((len(offer.id) for offer in offers), default=0)
    choices = [
        joined(
            line(f"  {offer.id:{id_width}} ", ACCENT),
            captioned(offer.label, offer.caption.cost, offer.caption.detail),
            *(
                line(f"{field.name}=..." if field.required else f"[{field.name}=...]")
                for field in offer.fields
            ),
        )
        for offer in offers
    ]
    return [
        *log_lines(events, width),
        header(game_id, view, width),
        *board.lines(board.rows_wanted()),
        *question_lines(view, width),
        *choices,
    ]


def sheet_page(view: View, width: int) -> list[Text]:
    lines = [each for panel in view.panels if panel.side for each in panel_lines(panel, width)]
    for panel in view.panels:
        if not panel.side:
            lines += _section(panel.title, panel.facts, width)
    reasons: dict[str, list[str]] = {}
    for blocked in view.blocked:
        reasons.setdefault(blocked.reason, []).append(blocked.label)
    if reasons:
        lines.append(line("Not now", f"bold {ACCENT}"))
    for reason, labels in reasons.items():
        lines += wrapped(line(f"  {', '.join(dict.fromkeys(labels))}: ") + line(reason, "dim"), width, 4)
    return lines or [line("There is nothing on the sheet yet.")]


def map_page(view: MapView | None, width: int) -> list[Text]:
    if view is None:
        return [line("There is no map just now.")]
    lines = Chart(view).whole()
    if lines[0].cell_len > width:
        lines = Chart(view, narrow=True).whole()
    if lines[0].cell_len > width:
        lines = Chart(view, narrow=True).window(width, len(lines))
    legend = [Fact("+", "a door, with its number behind it"), *view.legend]
    named = [line(f"Room {room.label}: {room.name}") for room in view.rooms if room.name]
    keys = [joined(line(fact.label, "bold"), line(fact.value, "dim")) for fact in legend]
    return [*lines, *flow(keys, width), *flow(named, width)]


def journal_page(entries: Sequence[Entry], width: int) -> list[Text]:
    lines = []
    for entry in entries:
        if entry.label:
            typed = "".join(f" [{value}]" for value in entry.fields.values())
            lines += wrapped(line(f"> {entry.label}{typed}", ACCENT), width, 2)
        lines += log_lines(entry.events, width)
    return lines or [line("Nothing has happened yet.")]


def topics_page(topics: Sequence[Topic], width: int) -> list[Text]:
    return [
        each
        for topic in topics
        for each in wrapped(joined(line(f"{topic.title}.", f"bold {ACCENT}"), line(topic.text)), width, 2)
    ]


def contents_page(topics: Sequence[Topic], width: int) -> list[Text]:
    sections = groupby(topics, key=lambda topic: topic.section)
    return [
        each for name, group in sections for each in _section(name, [Fact(t.title) for t in group], width)
    ]


def help_page(topics: Sequence[Topic], rules: Rules[Any], width: int) -> list[Text]:
    uses = KEYS | (ADVISOR_KEYS if rules.judge else {})
    keys = [
        each for key, use in uses.items() for each in wrapped(line(f"{key:8}", ACCENT) + line(use), width, 8)
    ]
    basics = [topic for topic in topics if topic.section == topics[0].section]
    sections = ", ".join(dict.fromkeys(topic.section for topic in topics if topic not in basics))
    return [
        *keys,
        *topics_page(basics[:1], width),
        *contents_page(basics, width),
        *wrapped(line(sections and f"Also: {sections}."), width),
        *wrapped(line(rules.credits, "dim"), width),
    ]


def _section(title: str, facts: Sequence[Fact], width: int) -> list[Text]:
    return flow([line(title, f"bold {ACCENT}"), *map(fact_text, facts)], width, gap=" · ", indent=2)
