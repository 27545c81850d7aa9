"""Server-sent events: one stream tells a browser whenever any of its games has a new revision.

An event carries no more than the number. The page then asks for all that follows the last number that it saw,
so nothing is lost when a connection drops.
"""

import asyncio
import json
from collections.abc import AsyncIterator

from sse_starlette import EventSourceResponse
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft.store import StoreError
from undercroft.web.access import keeper_of, visitor_of
from undercroft.web.refusals import Refusal

MOST_GAMES = 64
GONE = -1


async def events(request: Request) -> Response:
    await visitor_of(request)
    game_ids = list(dict.fromkeys(request.query_params.getlist("game")))
    if not 0 < len(game_ids) <= MOST_GAMES:
        raise Refusal(400, f"Name 1 to {MOST_GAMES} games, each as game=ID.")
    return EventSourceResponse(_revisions(request, game_ids), ping=10)


async def _revisions(request: Request, game_ids: list[str]) -> AsyncIterator[dict[str, str | int]]:
    told: dict[str, int] = {}
    with keeper_of(request).listening(game_ids) as changed:
        while True:
            changed.clear()
            try:
                revisions = await _visible_revisions(request, game_ids)
            except StoreError:  # The page will ask for the game, be told why, and connect again.
                return
            for game_id in game_ids:
                if told.get(game_id) != (revision := revisions.get(game_id, GONE)):
                    told[game_id] = revision
                    yield {"data": json.dumps({"id": game_id, "revision": revision}), "retry": 1000}
                    # The server learns of a failed write on the loop's next turn. Until then it would write
                    # on to a browser that has left, and asyncio would print a warning for each event.
                    await asyncio.sleep(0)
            if not revisions:
                return
            await changed.wait()


async def _visible_revisions(request: Request, game_ids: list[str]) -> dict[str, int]:
    """The keys are checked every time, so that a revoked one hears no more."""
    try:
        visitor = await visitor_of(request)
    except Refusal:
        return {}
    return keeper_of(request).at_hand.revisions(filter(visitor.may_see, game_ids))


ROUTES = [Route("/api/events", events)]
