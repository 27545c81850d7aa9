"""Maps to take away: of a new dungeon, for the host; and of a saved game, for those who sit at it."""

from collections.abc import Mapping, Sequence
from typing import Any
from urllib.parse import urlencode

from msgspec import Struct, structs
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.draw.atlas import Setting
from undercroft.draw.export import orders, parcels
from undercroft.draw.export.orders import MapForm
from undercroft.draw.export.parcels import New, Saved
from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.game import Game
from undercroft.engine.options import read_seed
from undercroft.engine.packs import load_content
from undercroft.engine.registry import all_rules, find_rules
from undercroft.roleplay.state import GUIDE
from undercroft.web.access import host_only, keeper_of, packs_of, visitor_of
from undercroft.web.forms import whole_number
from undercroft.web.lab.bench import bench_of
from undercroft.web.refusals import Refusal
from undercroft.web.rendering import page

LARGEST_BATCH = 20
_TILED_PDF = "tiles"
_OPTION = "set:"
_FORMATS = {
    "pdf": ("PDF", "One page, light on ink"),
    _TILED_PDF: ("PDF to scale", "For miniatures: an inch a square"),
    "png": ("PNG", "A picture to share"),
    "svg": ("SVG", "A picture to edit"),
    "uvtt": ("Universal VTT", "Owlbear, MapTool and others"),
    "foundry": ("Foundry", "With locked and secret doors"),
    "tiled": ("Tiled", "For the map editor"),
}


class _Sitting(Struct, frozen=True):
    """A visitor at a saved game."""

    game: Game
    dungeon: Saved
    may_see_all: bool


async def new_page(request: Request) -> Response:
    await host_only(request)
    games = [rules for rules in all_rules() if rules.atlas]
    given = {"game": games[0].name, "copy": "gm", "seed": "", "count": "1", **request.query_params}
    if "another" in given or not given["seed"].strip():
        given["seed"] = str(read_seed(None) % 10**6)
    if given.pop("another", None):  # So that the address names the dungeon, and a reload keeps it.
        return RedirectResponse(f"/maps?{urlencode(given)}", 303)
    rules = find_rules(given["game"])
    content = load_content(rules, packs_of(request, rules.name))
    settings: Sequence[Setting] = orders.atlas_of(rules).settings(content)
    try:
        shown = await _shown(request, _new_dungeons(request, given)[0], given)
    except BadSetup as error:
        shown = {"error": str(error)}
    return _page(
        "maps/new.html", given, shown, games=games, rules=rules, settings=settings, most=LARGEST_BATCH
    )


async def new_preview(request: Request) -> Response:
    await host_only(request)
    return await _preview(request, _new_dungeons(request, request.query_params)[0])


async def new_download(request: Request) -> Response:
    await host_only(request)
    dungeons = _new_dungeons(request, request.query_params)
    first = dungeons[0]
    return await _download(
        request, dungeons, f"{first.game}-{'players' if first.for_players else f'{first.seed}-gm'}"
    )


async def saved_page(request: Request) -> Response:
    sitting = await _sitting(request)
    given = {**request.query_params, "seat": sitting.dungeon.seat or ""}
    given["copy"] = "players" if sitting.dungeon.for_players else "gm"
    try:
        shown = await _shown(request, sitting.dungeon, given)
    except BadSetup as error:
        shown = {"error": str(error)}
    game_id, rules = request.path_params["game_id"], sitting.game.rules
    return _page("maps/saved.html", given, shown, id=game_id, rules=rules, may_see_all=sitting.may_see_all)


async def saved_preview(request: Request) -> Response:
    return await _preview(request, (await _sitting(request)).dungeon)


async def saved_download(request: Request) -> Response:
    sitting = await _sitting(request)
    stem = f"{sitting.game.name}-map-{'players' if sitting.dungeon.for_players else 'gm'}"
    return await _download(request, [sitting.dungeon], stem)


def _form(given: Mapping[str, str]) -> MapForm:
    name = given.get("format") or "pdf"
    is_tiled = name == _TILED_PDF
    return MapForm(
        orders.find_format("pdf" if is_tiled else name),
        orders.find_paper(given.get("paper") or "a4"),
        is_tiled,
    )


def _is_for_players(given: Mapping[str, str], default: str) -> bool:
    if (copy := given.get("copy") or default) not in ("gm", "players"):
        raise BadSetup(unknown("copy", copy, ("gm", "players")))
    return copy == "players"


def _new_dungeons(request: Request, given: Mapping[str, str]) -> list[New]:
    game = find_rules(given.get("game") or next(rules.name for rules in all_rules() if rules.atlas)).name
    try:
        seed = whole_number(given["seed"], "seed") if given.get("seed") else None
        number = whole_number(given.get("count"), "number of maps", 1)
    except Refusal as refusal:
        raise BadSetup(str(refusal)) from None
    options = {name.removeprefix(_OPTION): value for name, value in given.items() if name.startswith(_OPTION)}
    first = New(game, 0, options, packs_of(request, game), _is_for_players(given, "gm"))
    return [structs.replace(first, seed=each) for each in orders.batch_seeds(seed, number, LARGEST_BATCH)]


async def _sitting(request: Request) -> _Sitting:
    """Only the Game Master's own seat gets the secrets unasked: the host is often the one playing."""
    visitor, game_id = await visitor_of(request), request.path_params["game_id"]
    game = await keeper_of(request).read(lambda store: store.load(game_id))
    seat = visitor.seat(game_id, game, request.query_params.get("seat"))
    orders.atlas_of(game.rules)  # A game with no maps is refused before its form is shown.
    for_players = _is_for_players(request.query_params, "gm" if seat == GUIDE else "players")
    may_see_all = visitor.is_host or seat == GUIDE
    if not (for_players or may_see_all):
        raise Refusal(403, "The Game Master's copy is not for your seat: ask for the player-safe one.")
    return _Sitting(game, Saved(game.copy(whole=False).dumps(), seat, for_players), may_see_all)


async def _shown(request: Request, dungeon: New | Saved, given: Mapping[str, str]) -> dict[str, Any]:
    """The dungeon is made here too, since a picture that fails cannot say why."""
    form = _form(given)
    wanted = {
        name: given[name]
        for name in given
        if name in ("game", "seed", "copy", "seat") or name.startswith(_OPTION)
    }
    return {
        "caption": await bench_of(request).long_looks.ask(parcels.described, dungeon),
        "query": urlencode(wanted | {"format": "uvtt" if form.format.is_for_tabletop else "svg"}),
    }


def _page(template: str, given: Mapping[str, str], shown: Mapping[str, Any], **context: Any) -> Response:
    given = {"format": "pdf", "paper": "a4", **given}
    return page(template, given=given, formats=_FORMATS, **{"error": "", **shown}, **context)


async def _preview(request: Request, dungeon: New | Saved) -> Response:
    picture = await bench_of(request).long_looks.ask(parcels.preview, dungeon, _form(request.query_params))
    return Response(picture, media_type="image/svg+xml")


async def _download(request: Request, dungeons: Sequence[New | Saved], stem: str) -> Response:
    """A map at a time, so that a batch keeps nobody else waiting for long."""
    form, desk = _form(request.query_params), bench_of(request).long_looks
    files: dict[str, bytes] = {}
    for index, dungeon in enumerate(dungeons):
        files |= await desk.ask(parcels.files, dungeon, form, orders.numbered(stem, index, len(dungeons)))
    if len(files) > 1:
        name, content, media_type = f"{stem}.zip", await desk.ask(parcels.zipped, files), "application/zip"
    else:
        (name, content), media_type = files.popitem(), form.format.media_type
    return Response(
        content, headers={"content-disposition": f'attachment; filename="{name}"'}, media_type=media_type
    )


ROUTES = [
    Route("/maps", new_page),
    Route("/maps/preview", new_preview),
    Route("/maps/download", new_download),
    Route("/games/{game_id}/map", saved_page),
    Route("/games/{game_id}/map/preview", saved_preview),
    Route("/games/{game_id}/map/download", saved_download),
]
