"""Downloads of a game's own exports, which any seat may have."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft.engine.exports import exported
from undercroft.web.access import keeper_of, visitor_of


async def export(request: Request) -> Response:
    visitor, game_id = await visitor_of(request), request.path_params["game_id"]
    game = await keeper_of(request).read(lambda store: store.load(game_id, whole=True))
    seat, form = visitor.seat(game_id, game, request.query_params.get("seat")), request.path_params["form"]
    text, ending = await run_in_threadpool(exported, game, form, seat)
    headers = {"content-disposition": f'attachment; filename="{game.name}-{form}.{ending}"'}
    return Response(text, headers=headers, media_type="text/plain")


ROUTES = [Route("/games/{game_id}/export/{form}", export)]
