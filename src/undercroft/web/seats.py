"""Seat links: handing them out, taking them back, and coming in by one."""

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.web.access import COOKIE, NO_KEY, Visitor, host_only, keeper_of, site_of
from undercroft.web.forms import read_form
from undercroft.web.refusals import Refusal
from undercroft.web.rendering import page
from undercroft.web.roleplay.frame import is_roleplay
from undercroft.web.table import table_url

A_YEAR = 365 * 24 * 3600


async def join(request: Request) -> Response:
    """Moves the key from the address into a cookie, so that it stays out of the address bar."""
    key = request.path_params["key"]
    grants = await keeper_of(request).read(lambda store: store.keys.grants([key]))
    if not grants:
        raise Refusal(401, NO_KEY)
    game_id, seat = grants[0].game_id, grants[0].seat
    response = RedirectResponse(table_url(game_id, seat) if game_id else "/", 303)
    name = f"{COOKIE}-{game_id}-{(seat or '').encode().hex()}" if game_id else COOKIE
    secure = (site_of(request).url or "").startswith("https:")
    response.set_cookie(name, key, A_YEAR, secure=secure, httponly=True, samesite="lax")
    return response


async def seats(request: Request) -> Response:
    await host_only(request)
    game_id = request.path_params["game_id"]
    game, keys = await keeper_of(request).read(
        lambda store: (store.load(game_id), store.keys.of_game(game_id))
    )
    links = {seat: f"{request.app.state.address}/join/{key}" for seat, key in keys.items()}
    codes = {seat: Markup(segno.make(link).svg_inline(scale=4, light="#fff")) for seat, link in links.items()}
    people = Visitor(is_host=True).seats(game_id, game)
    names = game.view().own.table.names if is_roleplay(game) else {}
    shown = {seat: names.get(seat, seat) for seat in people}
    return page(
        "seats.html", id=game_id, game=game, seats=shown, links=links, codes=codes, site=site_of(request)
    )


async def change_seat(request: Request) -> Response:
    await host_only(request)
    game_id, form = request.path_params["game_id"], await read_form(request)
    game = await keeper_of(request).read(lambda store: store.load(game_id))
    seat = form.get("seat", "")
    if seat not in Visitor(is_host=True).seats(game_id, game) or form.get("do") not in ("issue", "revoke"):
        raise Refusal(400, "Name one of this game's seats, and do=issue or do=revoke.")
    await keeper_of(request).write(lambda store: getattr(store.keys, form["do"])(game_id, seat))
    return RedirectResponse(f"{table_url(game_id)}/seats", 303)


ROUTES = [
    Route("/join/{key}", join),
    Route("/games/{game_id}/seats", seats),
    Route("/games/{game_id}/seats", change_seat, methods=["POST"]),
]
