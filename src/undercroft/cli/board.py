"""The pieces of a game's screen: the header, the map with its panels, the log and the question."""

import time
from collections.abc import Mapping, Sequence
from itertools import zip_longest

from rich.text import Text

from undercroft.cli.chart import Chart
from undercroft.cli.terminal import ACCENT, TONES, fitted, flow, joined, line, wrapped
from undercroft.engine.choices import Point
from undercroft.engine.journal import Report
from undercroft.engine.text import listing, minutes
from undercroft.engine.views import Fact, Meter, Panel, View

PANEL_WIDTH = 44
BAR = 8
_ENDINGS = {"won": ("You have won!", "bold green"), "lost": ("You have lost.", "bold red")}


class Board:
    """The map, with the side panels to its right. On a narrow screen they go below it."""

    def __init__(self, view: View, width: int, pins: Mapping[Point, str] | None = None) -> None:
        self._chart = Chart(view.map, pins) if view.map else None
        self._beside = self._chart is not None and width >= 70
        self._columns = width - PANEL_WIDTH - 2 if self._beside else width
        panel_width = PANEL_WIDTH if self._beside else width
        self._panels = [fitted(line(row), panel_width) for row in view.sketch] + [
            each for panel in view.panels if panel.side for each in panel_lines(panel, panel_width)
        ]
        self.has_map = self._chart is not None

    def rows_wanted(self) -> int:
        map_rows = self._chart.rows_wanted() if self._chart else 0
        return max(map_rows, len(self._panels)) if self._beside else map_rows + len(self._panels)

    def lines(self, rows: int) -> list[Text]:
        if self._chart is None:
            return self._panels[:rows]
        if not self._beside:
            return [*self._chart.window(self._columns, max(3, rows - len(self._panels))), *self._panels][
                :rows
            ]
        chart = self._chart.window(self._columns, rows)
        return [
            left + "  " + right for left, right in zip_longest(chart, self._panels[:rows], fillvalue=Text())
        ]


def header(game_id: str, view: View, width: int) -> Text:
    timer = f"{minutes(view.countdown.left_at(time.time()))} left · " if view.countdown else ""
    marks = f" {timer}{'rewound · ' * view.rewound}{game_id} "
    title = fitted(line(f" {view.title} · {view.status}"), max(1, width - len(marks)))
    return Text.assemble(title, line(marks), style=f"reverse {ACCENT}")


def rule(width: int, remark: str = "") -> Text:
    return line(f"{f' {remark} ──' if remark else '':─>{width}}", "dim")


def panel_lines(panel: Panel, width: int) -> list[Text]:
    title = joined(line(panel.title, f"bold {TONES[panel.tone] or ACCENT}"), line(panel.subtitle), gap=", ")
    facts = [fact_text(fact) for fact in panel.facts]
    if panel.tone == "bad":  # Foes come in numbers, so they take less space.
        meters = [_meter_text(meter, "red", bar=0) for meter in panel.meters]
        return flow([title, *facts], width, indent=1) + [Text(" ") + each for each in flow(meters, width - 1)]
    meters = [_meter_text(meter, ACCENT, BAR) for meter in panel.meters]
    return [fitted(title, width), *flow(meters, width), *flow(facts, width)]


def fact_text(fact: Fact) -> Text:
    return joined(line(fact.label), line(fact.value, "bold"), line(fact.note and f"({fact.note})", "dim"))


def log_lines(events: Sequence[Report], width: int, tight: bool = False, faded: bool = False) -> list[Text]:
    """An event to a line. Minor ones share lines, and so do all when space is tight."""
    runs: list[list[Text]] = []
    shares = False
    for event in events:
        may_share = tight or event.tone == "minor"
        if not (shares and may_share):
            runs.append([])
        shares = may_share or event.tone == "heading"
        style = "dim" if faded else TONES[event.tone] if event.tone != "minor" else ""
        first, *more = event.text.split("\n")
        runs[-1].append(line(first, style))
        runs += [[line(paragraph, style)] for paragraph in more]
    return [each for run in runs for each in flow(run, width, gap=" · ", indent=2)]


def question_lines(view: View, width: int) -> list[Text]:
    lines = flow(map(line, view.context), width, gap=" · ")
    lines += [each for warning in view.warnings for each in wrapped(line(warning, "yellow"), width)]
    if view.outcome:
        prompt = line(*_ENDINGS.get(view.outcome, (f"The game is over: {view.outcome}.", "bold")))
    else:
        prompt = line(view.prompt or f"Waiting for {listing(view.waiting_for)}.", "bold")
    return lines + wrapped(prompt, width)


def _meter_text(meter: Meter, colour: str, bar: int) -> Text:
    low = 3 * meter.value <= meter.most
    full = -(-bar * meter.value // meter.most) if meter.most else 0
    if meter.value < meter.most:
        full = min(full, bar - 1)
    return joined(
        line(meter.label, "" if bar else f"bold {colour}"),
        line("█" * full, "red" if low else colour) + line("░" * (bar - full) if bar else "", "dim"),
        line(f"{meter.value}/{meter.most}", "bold"),
        line(meter.note, "dim"),
    )
