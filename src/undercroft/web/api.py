"""The JSON API. docs/server.md describes it."""

from collections.abc import Sequence
from typing import Any

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft.engine.game import Game
from undercroft.engine.journal import Entry, Report
from undercroft.engine.starting import loads, start_game
from undercroft.store.data import game_as_data, listings_as_data, standing
from undercroft.store.games import RECENT_ENTRIES
from undercroft.web.access import Visitor, host_only, keeper_of, packs_of, visitor_of
from undercroft.web.forms import read_json, whole_number
from undercroft.web.orders import Order, carry_out


class NewGame(msgspec.Struct, forbid_unknown_fields=True):
    game: str
    seed: int | None = None
    options: dict[str, str | int | bool | list[str]] = {}


def json_response(data: object, status: int = 200) -> Response:
    """The hook is for markup, which is a kind of text."""
    return Response(msgspec.json.encode(data, enc_hook=str), status, media_type="application/json")


async def list_games(request: Request) -> Response:
    visitor = await visitor_of(request)
    listings = await keeper_of(request).read(lambda store: store.list())
    return json_response(listings_as_data([each for each in listings if visitor.may_see(each.id)]))


async def new_game(request: Request) -> Response:
    await host_only(request)
    wanted = await read_json(request, NewGame)
    return await _add(
        request, start_game(wanted.game, wanted.seed, wanted.options, packs_of(request, wanted.game))
    )


async def import_game(request: Request) -> Response:
    await host_only(request)
    return await _add(request, await run_in_threadpool(loads, await request.body()))


async def show_game(request: Request) -> Response:
    visitor, game_id = await visitor_of(request), request.path_params["game_id"]
    game = keeper_of(request).at_hand.load(game_id)
    return json_response(_shown(request, visitor, game_id, game))


async def act(request: Request) -> Response:
    visitor, game_id = await visitor_of(request), request.path_params["game_id"]
    order = await read_json(request, Order)
    wanted = request.query_params.get("seat")
    game, repeated = await keeper_of(request).write(
        lambda store: carry_out(store, visitor, game_id, order, wanted), game_id
    )
    made = game.last_entry
    if repeated and game.rules.free_order:  # Others may have moved since the first time.
        journals = (game.journal(each) for each in visitor.seats(game_id, game))
        same = (entry for journal in journals for entry in journal[::-1] if entry.choice == order.choice)
        made = next(same, Entry(game.revision, "move"))
    seat = visitor.seat(game_id, game, wanted or made.seat)
    events = made.seen_by(seat).events
    return json_response(_shown(request, visitor, game_id, game, seat, events) | {"repeated": repeated})


async def journal(request: Request) -> Response:
    visitor, game_id = await visitor_of(request), request.path_params["game_id"]
    after = whole_number(request.query_params.get("after"), "entry to start after", 0)
    game = keeper_of(request).at_hand.load(game_id)
    if game.revision - after > RECENT_ENTRIES:
        game = await keeper_of(request).read(lambda store: store.load(game_id, whole=True))
    entries = game.journal(visitor.seat(game_id, game, request.query_params.get("seat")))
    return json_response(
        standing(game_id, game) | {"journal": [each for each in entries if each.number > after]}
    )


async def export_game(request: Request) -> Response:
    await host_only(request)
    game_id = request.path_params["game_id"]
    game = await keeper_of(request).read(lambda store: store.load(game_id, whole=True))
    name = "".join(filter(lambda letter: letter.isascii() and (letter.isalnum() or letter == "-"), game_id))
    headers = {"content-disposition": f'attachment; filename="{name}.json"'}
    return Response(game.dumps(), headers=headers, media_type="application/json")


async def _add(request: Request, game: Game) -> Response:
    game_id = await keeper_of(request).write(lambda store: store.add(game))
    return json_response(_shown(request, Visitor(is_host=True), game_id, game), 201)


def _shown(
    request: Request,
    visitor: Visitor,
    game_id: str,
    game: Game,
    seat: str | None = None,
    events: Sequence[Report] | None = None,
) -> dict[str, Any]:
    seat = seat or visitor.seat(game_id, game, request.query_params.get("seat"))
    offers = [offer for offer in game.choices if offer.seat == seat]
    return game_as_data(game_id, game, game.view(seat), offers, events)


ROUTES = [
    Route("/api/games", list_games),
    Route("/api/games", new_game, methods=["POST"]),
    Route("/api/import", import_game, methods=["POST"]),
    Route("/api/games/{game_id}", show_game),
    Route("/api/games/{game_id}/act", act, methods=["POST"]),
    Route("/api/games/{game_id}/journal", journal),
    Route("/api/games/{game_id}/export", export_game),
]
