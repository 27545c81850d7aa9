"""Hints, auto-play and the review. None of these changes a game: the page sends each move as any other."""

import asyncio

from msgspec import structs
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft.engine.errors import unknown
from undercroft.engine.game import Game
from undercroft.lab.advisor.advice import Advice
from undercroft.lab.advisor.decision import DUNGEON, FIGHT, must_have_an_advisor
from undercroft.lab.advisor.review import Review
from undercroft.web.access import keeper_of, visitor_of
from undercroft.web.api import json_response
from undercroft.web.lab import errands
from undercroft.web.lab.bench import KEPT, bench_of
from undercroft.web.refusals import Refusal
from undercroft.web.rendering import page, render

PATIENCE_SECONDS = 1.0
"""How long a review's page waits for it, before saying that it is under way."""


async def get_ready(request: Request) -> Response:
    """Starting a worker takes as long as a hint, so an open table asks for one ahead of time."""
    game, _ = await _open(request)
    if game.name not in (bench := bench_of(request)).warmed:
        bench.warmed.add(game.name)
        await bench.hints.ask(errands.get_ready, game.name)
    return Response(status_code=204)


async def hint_as_data(request: Request) -> Response:
    game, advice = await _advice(request)
    return json_response({"revision": game.revision, **structs.asdict(advice)})


async def hint(request: Request) -> Response:
    game, advice = await _advice(request)
    offers = {offer.id: offer for offer in game.choices}
    return json_response(
        {"revision": game.revision, "html": render("lab/hint.html", advice=advice, offers=offers)}
    )


async def auto_move(request: Request) -> Response:
    game, seat = await _open(request)
    if (span := request.query_params.get("span", FIGHT)) not in (FIGHT, DUNGEON):
        raise Refusal(400, unknown("span", span, (FIGHT, DUNGEON)))
    move = await bench_of(request).hints.ask(errands.auto_move, _saved(game), seat, span)
    return json_response({"revision": game.revision, "move": move})


async def review_as_data(request: Request) -> Response:
    return json_response(await asyncio.shield(await _review(request, *await _open(request))))


async def review_page(request: Request) -> Response:
    game, seat = await _open(request)
    task = await _review(request, game, seat)
    await asyncio.wait([task], timeout=PATIENCE_SECONDS)
    found = task.result() if task.done() else None
    return page("lab/review.html", id=request.path_params["game_id"], game=game, seat=seat, review=found)


async def _open(request: Request) -> tuple[Game, str]:
    visitor, game_id = await visitor_of(request), request.path_params["game_id"]
    game = await keeper_of(request).read(lambda store: store.load(game_id))
    seat = visitor.seat(game_id, game, request.query_params.get("seat"))
    must_have_an_advisor(game)
    return game, seat


def _saved(game: Game) -> str:
    return game.copy(whole=False).dumps()


async def _advice(request: Request) -> tuple[Game, Advice]:
    game, seat = await _open(request)
    return game, await bench_of(request).hints.ask(errands.hint, _saved(game), seat)


async def _review(request: Request, game: Game, seat: str) -> asyncio.Task[Review]:
    """Started once, however often it is asked for."""
    game_id, bench = request.path_params["game_id"], bench_of(request)
    key = game_id, game.revision, seat

    async def look_back() -> Review:
        try:
            whole = await keeper_of(request).read(lambda store: store.load(game_id, whole=True))
            return await bench.long_looks.ask(errands.look_back, await run_in_threadpool(whole.dumps), seat)
        except Refusal:
            bench.reviews.pop(key, None)
            raise

    if key not in bench.reviews:
        bench.reviews[key] = asyncio.create_task(look_back())
        for old in [each for each, task in bench.reviews.items() if task.done()][:-KEPT]:
            del bench.reviews[old]
    return bench.reviews[key]


ROUTES = [
    Route("/games/{game_id}/advisor", get_ready, methods=["POST"]),
    Route("/games/{game_id}/hint", hint),
    Route("/games/{game_id}/auto", auto_move),
    Route("/games/{game_id}/review", review_page),
    Route("/api/games/{game_id}/hint", hint_as_data),
    Route("/api/games/{game_id}/review", review_as_data),
]
