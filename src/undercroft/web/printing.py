"""Sheets to print: blank for the host, or filled in for any seat. A worker process makes each PDF."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft.engine.errors import unknown
from undercroft.engine.game import Game
from undercroft.engine.packs import Pack
from undercroft.engine.registry import all_rules, find_rules, game_names
from undercroft.engine.rules import Rules
from undercroft.engine.starting import reloaded
from undercroft.web.access import host_only, keeper_of, packs_of, visitor_of
from undercroft.web.lab.bench import bench_of
from undercroft.web.refusals import Refusal
from undercroft.web.rendering import page

if TYPE_CHECKING:
    from undercroft.draw.sheets import Sheet, SheetOption

_LETTER_COUNTRIES = ("US", "CA", "MX", "PH", "CL", "CO", "VE")


class Menu(Struct, frozen=True):
    """What one game's form offers."""

    rules: Rules[Any]
    sheets: Mapping[str, "Sheet"]
    usual: Sequence[str]
    options: Sequence["SheetOption"] = ()


async def blank_forms(request: Request) -> Response:
    await host_only(request)
    menus = await run_in_threadpool(_blank_menus, request)
    return page("printing/blank.html", menus=menus, paper=_likely_paper(request))


async def blank_download(request: Request) -> Response:
    await host_only(request)
    if (game := request.path_params["game"]) not in game_names():
        raise Refusal(404, unknown("game", game, game_names()))
    settings = {key: value for key, value in request.query_params.items() if key not in ("sheet", "paper")}
    packs = await run_in_threadpool(packs_of, request, game)
    pdf = await bench_of(request).long_looks.ask(_blank_pdf, game, settings, packs, *_wanted(request))
    return _download(pdf, game)


async def filled_form(request: Request) -> Response:
    game, seat = await _open(request)
    menu = await run_in_threadpool(_filled_menu, game, seat)
    context = {"id": request.path_params["game_id"], "game": game, "seat": seat}
    return page("printing/filled.html", menu=menu, paper=_likely_paper(request), **context)


async def filled_download(request: Request) -> Response:
    game, seat = await _open(request)
    saved = game.copy(whole=False).dumps()
    pdf = await bench_of(request).long_looks.ask(_filled_pdf, saved, seat, *_wanted(request))
    return _download(pdf, game.name)


async def _open(request: Request) -> tuple[Game, str]:
    visitor, game_id = await visitor_of(request), request.path_params["game_id"]
    game = await keeper_of(request).read(lambda store: store.load(game_id))
    return game, visitor.seat(game_id, game, request.query_params.get("seat"))


def _wanted(request: Request) -> tuple[list[str], str]:
    return request.query_params.getlist("sheet"), request.query_params.get("paper", "a4")


def _likely_paper(request: Request) -> str:
    language = request.headers.get("accept-language", "").partition(",")[0].partition(";")[0]
    return "letter" if language.partition("-")[2].strip().upper() in _LETTER_COUNTRIES else "a4"


def _download(pdf: bytes, name: str) -> Response:
    headers = {"content-disposition": f'attachment; filename="{name}-sheets.pdf"'}
    return Response(pdf, headers=headers, media_type="application/pdf")


# What follows loads reportlab, which the server should not wait for as it starts.


def _blank_menus(request: Request) -> list[Menu]:
    from undercroft.draw.sheets import press

    menus = []
    for rules in (each for each in all_rules() if each.sheets):
        order = press.blank_order(rules, {}, packs_of(request, rules.name))
        options = list(press.options_of(rules, order.content).values())
        menus.append(Menu(rules, press.sheets_of(rules), press.chosen_sheets(rules, order), options))
    return menus


def _filled_menu(game: Game, seat: str) -> Menu:
    from undercroft.draw.sheets import press

    usual = press.chosen_sheets(game.rules, press.filled_order(game, seat))
    return Menu(game.rules, press.sheets_of(game.rules), usual)


def _blank_pdf(
    game: str, settings: dict[str, str], packs: list[Pack], sheets: list[str], paper: str
) -> bytes:
    from undercroft.draw.sheets import press

    rules = find_rules(game)
    return press.print_sheets(rules, press.blank_order(rules, settings, packs), sheets, paper).pdf


def _filled_pdf(saved: str, seat: str, sheets: list[str], paper: str) -> bytes:
    from undercroft.draw.sheets import press

    game = reloaded(saved)
    return press.print_sheets(game.rules, press.filled_order(game, seat), sheets, paper).pdf


ROUTES = [
    Route("/print", blank_forms),
    Route("/print/{game}.pdf", blank_download),
    Route("/games/{game_id}/print", filled_form),
    Route("/games/{game_id}/print.pdf", filled_download),
]
