"""The page at which a game is played, and those that look back on it."""

from collections.abc import Sequence
from urllib.parse import quote, urlencode

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.engine.game import Game
from undercroft.engine.journal import Entry
from undercroft.engine.replay import retrace
from undercroft.web.access import Visitor, keeper_of, visitor_of
from undercroft.web.api import json_response
from undercroft.web.forms import read_form, whole_number
from undercroft.web.frames import Frame
from undercroft.web.orders import Order, carry_out
from undercroft.web.refusals import Refusal, wants_json
from undercroft.web.rendering import own_or_shared, page
from undercroft.web.roleplay.frame import RoleplayFrame, is_roleplay

FIELD = "field:"
REPLAYS_KEPT = 2
PAGE_OF_LOG = 60


def table_url(game_id: str, seat: str | None = None) -> str:
    return f"/games/{quote(game_id)}" + (f"?{urlencode({'seat': seat})}" if seat else "")


async def table(request: Request) -> Response:
    visitor, game_id, game = await _open(request)
    frame = _frame(request, visitor, game_id, game)
    return _whole_page(request, frame, visitor, frame.entries)


async def catch_up(request: Request) -> Response:
    visitor, game_id = await visitor_of(request), request.path_params["game_id"]
    game = keeper_of(request).at_hand.load(game_id)
    if game.revision == _seen(request):
        return Response(status_code=204)
    return _update(request, _frame(request, visitor, game_id, game))


async def act(request: Request) -> Response:
    visitor, game_id = await visitor_of(request), request.path_params["game_id"]
    form = await read_form(request)
    fields = {name.removeprefix(FIELD): value for name, value in form.items() if name.startswith(FIELD)}
    sent = {"revision": whole_number(form.get("revision"), "revision"), "choice": form.get("choice", "")}
    try:
        order = msgspec.convert(sent | {"do": form.get("do", "choose"), "fields": fields}, Order)
    except msgspec.ValidationError as error:
        raise Refusal(400, f"The form is malformed: {str(error)[:200]}.") from None
    seat = request.query_params.get("seat")
    _seen(request)  # Whatever is malformed is refused before anything changes.
    game, _ = await keeper_of(request).write(
        lambda store: carry_out(store, visitor, game_id, order, seat), game_id
    )
    if not wants_json(request):
        return RedirectResponse(table_url(game_id, seat), 303)
    return _update(request, _frame(request, visitor, game_id, game))


async def earlier(request: Request) -> Response:
    """A page of the log: the entries just before a number."""
    visitor, game_id, game = await _open(request)
    frame = _frame(request, visitor, game_id, game)
    before = whole_number(request.query_params.get("before"), "entry's number", game.revision + 1)
    before = max(0, min(before, game.revision + 1))
    entries = await keeper_of(request).read(lambda store: store.entries(game_id, before, PAGE_OF_LOG))
    return json_response({"log": await run_in_threadpool(frame.log, entries)})


async def story(request: Request) -> Response:
    visitor, game_id, game = await _open(request, whole=True)
    frame = _frame(request, visitor, game_id, game)
    log = await run_in_threadpool(frame.log, frame.entries)
    template = "roleplay/story.html" if is_roleplay(game) else "story.html"
    return page(template, id=game_id, game=game, view=frame.view, log=log)


async def replay(request: Request) -> Response:
    visitor, game_id, game = await _open(request)
    seat = visitor.seat(game_id, game, request.query_params.get("seat"))
    frames = await _retraced(request, game_id, game.revision)
    if not frames:
        raise Refusal(
            409, "This game was played under other rules, and cannot be replayed: read its chronicle."
        )
    move = max(0, min(len(frames) - 1, whole_number(request.query_params.get("move"), "move", 0)))
    frame = _frame_type(game)(game_id, frames[move], seat, visitor.is_host, playing=False)
    frame.context["replay"] = {"move": move, "last": len(frames) - 1, "moves": game.moves}
    recent: Sequence[Entry] = [each.last_entry for each in frames[max(0, move - 12) : move + 1]]
    latest = recent[-1:]
    if is_roleplay(game):  # Its log keeps the moves that were undone, which no frame has.
        until, since = frames[move].revision, frames[move - 1].revision if move else 0
        wanted = max(PAGE_OF_LOG, until - since)
        recent = await keeper_of(request).read(lambda store: store.entries(game_id, until + 1, wanted))
        latest = [entry for entry in recent if entry.number > since]
    if not wants_json(request):
        return _whole_page(request, frame, visitor, recent)
    stepped = request.query_params.get("from") == str(move - 1)
    return json_response(
        frame.update(latest if stepped else recent, request.query_params.get("ink", ""), stepped)
    )


async def _retraced(request: Request, game_id: str, revision: int) -> list[Game]:
    kept: dict[tuple[str, int], list[Game]] = request.app.state.replays
    if (frames := kept.get((game_id, revision))) is None:
        whole = await keeper_of(request).read(lambda store: store.load(game_id, whole=True))
        frames = kept[game_id, revision] = await run_in_threadpool(retrace, whole)
        for old in list(kept)[:-REPLAYS_KEPT]:
            del kept[old]
    return frames


async def _open(request: Request, whole: bool = False) -> tuple[Visitor, str, Game]:
    visitor, game_id = await visitor_of(request), request.path_params["game_id"]
    if whole:
        return visitor, game_id, await keeper_of(request).read(lambda store: store.load(game_id, whole))
    return visitor, game_id, keeper_of(request).at_hand.load(game_id)


def _frame_type(game: Game) -> type[Frame]:
    return RoleplayFrame if is_roleplay(game) else Frame


def _frame(request: Request, visitor: Visitor, game_id: str, game: Game) -> Frame:
    return _frame_type(game)(
        game_id, game, visitor.seat(game_id, game, request.query_params.get("seat")), visitor.is_host
    )


def _seen(request: Request) -> int:
    return whole_number(request.query_params.get("after"), "revision last seen", 0)


def _update(request: Request, frame: Frame) -> Response:
    seen, entries = _seen(request), frame.entries
    follows_on = entries[0].number <= seen + 1 <= entries[-1].number + 1
    follows_on &= request.query_params.get("was", frame.seat) == frame.seat  # Another seat has another log.
    news = [entry for entry in entries if entry.number > seen] if follows_on else entries
    return json_response(frame.update(news, request.query_params.get("ink", ""), follows_on))


def _whole_page(request: Request, frame: Frame, visitor: Visitor, entries: Sequence[Entry]) -> Response:
    game, regions = frame.game, frame.regions()
    return page(
        own_or_shared(game.name, frame.template),
        regions=regions,
        fixed_seat=request.query_params.get("seat", "") if frame.context["playing"] else frame.seat,
        log=frame.log(entries),
        facts=frame.facts(),
        seats=visitor.seats(frame.context["id"], game),
        **frame.context,
    )


ROUTES = [
    Route("/games/{game_id}", table),
    Route("/games/{game_id}/frame", catch_up),
    Route("/games/{game_id}/act", act, methods=["POST"]),
    Route("/games/{game_id}/log", earlier),
    Route("/games/{game_id}/story", story),
    Route("/games/{game_id}/replay", replay),
]
