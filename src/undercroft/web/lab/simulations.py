"""The simulator's pages: the form, a run's progress, and its results."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from undercroft.engine.errors import BadPack, BadSetup, quoted, unknown
from undercroft.engine.homebrew.brewer import brewer_of
from undercroft.engine.homebrew.reading import checked, read_draft
from undercroft.engine.registry import all_rules
from undercroft.engine.rules import Rules
from undercroft.lab.report.files import FORMATS, as_fragment
from undercroft.lab.simulator.axes import PACK, axes_of
from undercroft.lab.simulator.job import NO_PACK, Job, plan
from undercroft.store.shelf import Shelf
from undercroft.web.access import host_only, keeper_of, packs_of
from undercroft.web.api import json_response
from undercroft.web.forms import read_upload, whole_number
from undercroft.web.home import rules_named
from undercroft.web.lab.bench import Simulation, bench_of
from undercroft.web.refusals import Refusal
from undercroft.web.rendering import page

AXIS = "axis:"
GAMES = 200
LONGEST_FIELD = 4 * 2**10

Given = ImmutableMultiDict[str, str]


async def first_form(request: Request) -> Response:
    await host_only(request)
    return RedirectResponse(f"/lab/{all_rules()[0].name}", 303)


async def form(request: Request) -> Response:
    await host_only(request)
    return _form(request, rules_named(request), request.query_params)


async def start(request: Request) -> Response:
    await host_only(request)
    rules, (given, file) = rules_named(request), await read_upload(request, LONGEST_FIELD)
    homebrew = {file.name[:60]: file.data} if file else {}
    try:
        job, notes = await run_in_threadpool(
            _planned, rules, given, homebrew, Shelf(keeper_of(request).folder)
        )
    except (BadSetup, BadPack, Refusal) as error:
        return _form(request, rules, given, str(error))
    key = bench_of(request).simulate(job, urlencode(given.multi_items()), notes)
    return RedirectResponse(f"/simulations/{key}", 303)


async def simulation_page(request: Request) -> Response:
    simulation = await _simulation(request)
    results = simulation.results.result() if simulation.results.done() else None
    shown = await run_in_threadpool(as_fragment, results) if results else ""
    title = next(rules.title for rules in all_rules() if rules.name == simulation.run.job.game)
    return page(
        "lab/simulation.html", key=request.path_params["key"], simulation=simulation, title=title, shown=shown
    )


async def progress(request: Request) -> Response:
    simulation = await _simulation(request)
    return json_response({"played": simulation.run.played, "done": simulation.results.done()})


async def stop(request: Request) -> Response:
    (await _simulation(request)).run.stop.set()
    return RedirectResponse(f"/simulations/{request.path_params['key']}", 303)


async def download(request: Request) -> Response:
    simulation, ending = await _simulation(request), request.path_params["ending"]
    if ending not in FORMATS:
        raise Refusal(404, unknown("format", ending, FORMATS))
    if not simulation.results.done():
        raise Refusal(409, "The simulation is still running: wait for it, or stop it.")
    (write, media_type), results = FORMATS[ending], simulation.results.result()
    headers = {"content-disposition": f'attachment; filename="simulation-{results.seed}.{ending}"'}
    return Response(await run_in_threadpool(write, results), headers=headers, media_type=media_type)


async def _simulation(request: Request) -> Simulation:
    await host_only(request)
    if simulation := bench_of(request).simulations.get(request.path_params["key"]):
        return simulation
    raise Refusal(404, "That simulation is gone: only the latest are kept, and only until the server stops.")


def _form(request: Request, rules: Rules[Any], given: Given, error: str = "") -> Response:
    packs = packs_of(request, rules.name)
    axes = axes_of(rules, {}, packs)
    return page(
        "lab/form.html",
        status=400 if error else 200,
        rules=rules,
        games=all_rules(),
        axes=axes,
        ticked={name: given.getlist(AXIS + name) or [axis.default] for name, axis in axes.items()},
        given={"games": GAMES, "seed": "", "more": "", "use": "compare"} | dict(given),
        recent=list(reversed(bench_of(request).simulations.items())),
        error=error,
        homebrew=packs,
    )


def _planned(
    rules: Rules[Any], given: Given, homebrew: dict[str, bytes], shelf: Shelf
) -> tuple[Job, list[str]]:
    """One tick sets an option, and several compare its values. The notes are on how a file was read."""
    options: dict[str, str] = {}
    sweeps: dict[str, Any] = {}
    drafts = [read_draft(data, name, rules.name) for name, data in homebrew.items()]
    packs = shelf.packs(rules.name, but=[draft.key for draft in drafts])
    for name, axis in axes_of(rules, {}, packs).items():
        ticked = given.getlist(AXIS + name)
        if len(ticked) > 1:
            sweeps[name] = None if ticked == list(axis.values) else ticked
        elif ticked and ticked[0] != axis.default:
            options[name] = ticked[0]
    for name, values in _typed(given.get("more", "")):
        options.pop(name, None)
        sweeps.pop(name, None)
        if len(values) > 1:
            sweeps[name] = values
        else:
            options[name] = values[0]
    for draft in drafts:
        pack = checked(draft, packs)
        own = brewer_of(rules).options_to_play(pack)
        if given.get("use") != "always" and not own:
            sweeps = {PACK: {NO_PACK: None, draft.name: pack}} | sweeps
            continue
        packs.append(pack)
        for name, value in own.items():  # What it adds meets what was ticked, or takes its place.
            ticked = sweeps.pop(name, [options.pop(name, "") or axes_of(rules, {})[name].default])
            sweeps[name] = [value] if given.get("use") == "always" else ticked and [*ticked, value]
    games = whole_number(given.get("games"), "number of games", GAMES)
    seed = whole_number(given["seed"], "seed") if given.get("seed") else None
    return plan(rules.name, games, seed, None, options, sweeps, packs), [
        note for draft in drafts for note in draft.notes
    ]


def _typed(text: str) -> Iterator[tuple[str, list[str]]]:
    for pair in text.replace(", ", ",").split():
        name, equals, values = pair.partition("=")
        if not (name and equals):
            raise BadSetup(f"{quoted(pair)} names no value: write it as key=value.")
        yield name, values.split(",")


ROUTES = [
    Route("/lab", first_form),
    Route("/lab/{game}", form),
    Route("/lab/{game}", start, methods=["POST"]),
    Route("/simulations/{key}", simulation_page),
    Route("/simulations/{key}/progress", progress),
    Route("/simulations/{key}/stop", stop, methods=["POST"]),
    Route("/simulations/{key}/results.{ending}", download),
    Mount("/static/report", StaticFiles(packages=[("undercroft.lab.report", "static")])),
]
