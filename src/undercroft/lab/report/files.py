"""JSON, CSV and one self-contained page."""

import csv
import io
import json
from collections.abc import Callable
from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup
from msgspec import to_builtins

from undercroft.engine.text import capital, count, printable
from undercroft.lab.report import charts, wording
from undercroft.lab.simulator.results import Results, VariantResults

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def as_json(results: Results) -> str:
    return json.dumps(to_builtins(results))


def as_csv(results: Results) -> str:
    """A row for each variant. The mark at its start tells a spreadsheet that it is UTF-8."""
    rows = [_row(results, variant) for variant in results.variants]
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([map(_cell, cells) for cells in (rows[0], *(row.values() for row in rows))])
    return "\ufeff" + text.getvalue().rstrip("\n")


def as_html(results: Results) -> str:
    styles = "".join(
        (files("undercroft.lab.report") / "static" / name).read_text("utf-8") for name in _SHEETS
    )
    return _render("report.html", results, styles=Markup(styles))


def as_fragment(results: Results) -> Markup:
    """For a page that links `results.css`."""
    return Markup(_render("results.html", results))


FORMATS: dict[str, tuple[Callable[[Results], str], str]] = {
    "json": (as_json, "application/json"),
    "csv": (as_csv, "text/csv"),
    "html": (as_html, "text/html"),
}
"""By the file's ending: its writer, and its media type."""
_SHEETS = ("report.css", "results.css")


def _row(results: Results, variant: VariantResults) -> dict[str, object]:
    paired, killers = variant.against_first, dict(variant.killers)
    uses = {(use.kind, use.name): use.times for use in variant.uses}
    return {
        "game": results.game,
        "seed": results.seed,
        **{name: value for name, value in (results.options | variant.swept).items() if name != "bot"},
        "bot": variant.bot,
        "games": variant.games,
        "wins": variant.wins,
        "cut_off": variant.cut_off,
        "win_rate": variant.win_rate if variant.games else "",
        "win_rate_low": variant.interval[0],
        "win_rate_high": variant.interval[1],
        "difference": paired.difference if paired else "",
        "difference_low": paired.interval[0] if paired else "",
        "difference_high": paired.interval[1] if paired else "",
        "decisions": variant.decisions,
        "heroes": variant.heroes,
        **{f"deaths: {cause}": killers.get(cause, 0) for cause, _ in results.killers},
        **{f"{use.kind}: {use.name}": uses.get((use.kind, use.name), 0) for use in results.uses},
    }


def _cell(value: object) -> object:
    if isinstance(value, str):
        text = printable(value).replace("\n", " ")
        return f"'{text}" if text.lstrip().startswith(_FORMULA_STARTS) else text
    return round(value, 4) if isinstance(value, float) else value


def _render(template: str, results: Results, **more: object) -> str:
    return _environment().get_template(template).render(results=results, **more)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader("undercroft.lab.report"),
        autoescape=True,
        finalize=lambda value: printable(value) if type(value) is str else value,
        trim_blocks=True,
        lstrip_blocks=True,
        undefined=jinja2.StrictUndefined,
    )
    environment.globals |= {"charts": charts, "wording": wording}
    environment.filters |= {"share": wording.share, "capital": capital, "counted": count}
    return environment
