"""A simulation's results, as text."""

from collections.abc import Sequence
from pathlib import Path

from rich.text import Text

from undercroft.cli.terminal import ACCENT, fitted, flow, joined, line, wrapped
from undercroft.engine.text import capital, listing
from undercroft.lab.report import charts, wording
from undercroft.lab.simulator.results import Results

MOST_ROWS = 20
MOST_USES = 12


def results_page(results: Results, width: int, written: Sequence[Path]) -> list[Text]:
    lines = [line(results.title, "bold"), *wrapped(line(wording.set_up(results), "dim"), width)]
    for note in wording.cautions(results):
        lines += wrapped(line(note, "bold yellow"), width)
    if results.games:
        parts = _wins(results, width), _deaths(results, width), _uses(results, width)
        lines += [each for part in parts if part for each in (Text(), *part)]
    if remarks := wording.remarks(results) + [f"Wrote {listing([str(file) for file in written])}."] * bool(
        written
    ):
        lines += [Text(), *(each for note in remarks for each in wrapped(line(note, "dim"), width))]
    return lines


def _wins(results: Results, width: int) -> list[Text]:
    if len(results.variants) == 1:
        rate = line(f"Won {wording.share(results.win_rate)}", f"bold {ACCENT}")
        return wrapped(
            rate + line(f" (95% interval {wording.span(results.interval)}): {wording.endings(results)}."),
            width,
        )
    grid = charts.grid(results)
    if grid and len(grid.rows) <= MOST_ROWS:
        rows = [
            [
                label,
                *(wording.share(each.win_rate) if each else "" for each in row),
                wording.share(grid.whole_row(label)),
            ]
            for label, row in grid.rows.items()
        ]
        widest = max(high - low for low, high in (each.interval for each in results.variants if each.games))
        note = f"Games won. The widest 95% interval spans {100 * widest:.0f} points; a file (-o) has each."
        return [
            *_table(["", *map(grid.across.naming, grid.across.values), "All"], rows, width, gap=" "),
            *wrapped(line(note, "dim"), width),
        ]
    variants = [each for each in charts.ranked(results) if each.games]
    rows = [
        [
            each.label,
            wording.share(each.win_rate),
            wording.span(each.interval),
            *[str(each.cut_off)] * bool(results.cut_off),
            wording.difference(each.against_first) if each.against_first else "",
        ]
        for each in variants[:MOST_ROWS]
    ]
    heads = ["", "Won", "95% interval", *["Cut off"] * bool(results.cut_off), "Points on the first"]
    more = len(variants) - MOST_ROWS
    note = f"A file (-o) has the other {more}." if more > 0 else wording.verdict(results)
    return [*_table(heads, rows, width), *(wrapped(line(note), width) if note else ())]


def _deaths(results: Results, width: int) -> list[Text]:
    if not results.deaths:
        return []
    deaths = charts.death_map(results)
    rows = [
        [capital(cause), *(str(each or "·") for each in row), str(sum(row))]
        for cause, row in deaths.rows.items()
    ]
    return _table([f"Deaths by {results.stage}", *deaths.columns, "All"], rows, width, gap=" ")


def _uses(results: Results, width: int) -> list[Text]:
    uses = [line(f"{use.name} {use.times / results.games:.1f}") for use in results.uses[:MOST_USES]]
    return [line("Most used, in times a game", "bold"), *flow(uses, width, "   ")] if uses else []


def _table(heads: Sequence[str], rows: Sequence[Sequence[str]], width: int, gap: str = "  ") -> list[Text]:
    """The first column gives way when the terminal is narrow."""
    widths = [max(line(cells[at]).cell_len for cells in (heads, *rows)) for at in range(len(heads))]
    widths[0] = min(widths[0], max(12, width - sum(widths[1:]) - len(gap) * (len(heads) - 1)))

    def laid_out(cells: Sequence[str], style: str = "") -> Text:
        numbers = (line(cell.rjust(wide), style) for cell, wide in zip(cells[1:], widths[1:], strict=True))
        return joined(fitted(line(cells[0], style), widths[0]), *numbers, gap=gap)

    return [laid_out(heads, "bold"), *map(laid_out, rows)]
