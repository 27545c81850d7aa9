"""Server-sent events: one stream tells a browser whenever any of its games has a new revision.

An event carries no more than the number. The page then asks for all that follows the last number that it saw,
so nothing is lost when a connection drops.
"""

import asyncio
import json
from collections import Counter
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import aclosing

from sse_starlette import EventSourceResponse
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from undercroft.store import StoreError
from undercroft.store.keys import Grant
from undercroft.web.access import Visitor, keeper_of, visitor_of
from undercroft.web.refusals import Refusal

MOST_GAMES = 64
MOST_STREAMS = 64  # For each seat's key. A browser needs one.
GONE = -1

Told = dict[str, str | int]


async def events(request: Request) -> Response:
    visitor = await visitor_of(request)
    if any(request.app.state.streams[grant] >= MOST_STREAMS for grant in _counted(visitor)):
        raise Refusal(429, f"This key has {MOST_STREAMS} event streams open already: close some.")
    game_ids = list(dict.fromkeys(request.query_params.getlist("game")))
    if not 0 < len(game_ids) <= MOST_GAMES:
        raise Refusal(400, f"Name 1 to {MOST_GAMES} games, each as game=ID.")
    return EventSourceResponse(_counted_revisions(request, visitor, game_ids), ping=10)


def _counted(visitor: Visitor) -> set[Grant]:
    return set() if visitor.is_host else set(visitor.grants)


async def _counted_revisions(request: Request, visitor: Visitor, game_ids: list[str]) -> AsyncIterator[Told]:
    streams: Counter[Grant] = request.app.state.streams
    streams.update(_counted(visitor))
    try:
        async with aclosing(_revisions(request, game_ids)) as revisions:
            async for revision in revisions:
                yield revision
    finally:
        streams -= Counter(_counted(visitor))


async def _revisions(request: Request, game_ids: list[str]) -> AsyncGenerator[Told, None]:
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
