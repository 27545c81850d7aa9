"""The home page, starting and importing games, and the rules reference."""

from datetime import date
from typing import Any, Literal, get_args, get_origin
from urllib.parse import urlencode

from msgspec import NODEFAULT, structs
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response
from starlette.routing import Route

from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.game import Game
from undercroft.engine.packs import load_content, load_reference
from undercroft.engine.registry import all_rules, find_rules, game_names, left_out
from undercroft.engine.rules import Rules
from undercroft.engine.starting import loads, start_game
from undercroft.engine.views import search_topics
from undercroft.store import Store
from undercroft.web.access import host_only, keeper_of, packs_of, visitor_of
from undercroft.web.forms import flattened, read_form, whole_number
from undercroft.web.refusals import Refusal
from undercroft.web.rendering import own_or_shared, page, pages_of
from undercroft.web.table import table_url

SHOWN = 12
FORMS_REMEMBERED = 50


async def home(request: Request) -> Response:
    visitor = await visitor_of(request)
    limit = SHOWN + 1 if visitor.is_host and "all" not in request.query_params else -1
    # The game just deleted may have been played long before the others.
    deleted_limit = -1 if "deleted" in request.query_params else limit
    playing, past, deleted = await keeper_of(request).read(
        lambda store: [
            store.list(over=False, limit=limit),
            store.list(over=True, limit=limit),
            store.list(deleted=True, limit=deleted_limit) if visitor.is_host else [],
        ]
    )
    games = all_rules() if visitor.is_host else []
    shown = slice(SHOWN if limit > 0 else None)
    return await run_in_threadpool(  # A list of thousands would hold up every table.
        page,
        "home.html",
        is_host=visitor.is_host,
        left_out=left_out() if visitor.is_host else [],
        games=[
            (rules, own_or_shared(rules.name, "parts/invitation.html"), _invitation(rules)) for rules in games
        ],
        playing=[each for each in playing if visitor.may_see(each.id)][shown],
        past=[each for each in past if visitor.may_see(each.id)][shown],
        deleted=deleted[shown],
        more=limit > 0 and max(map(len, (playing, past, deleted))) > SHOWN,
        just_deleted=next((each for each in deleted if each.id == request.query_params.get("deleted")), None),
    )


async def setup(request: Request) -> Response:
    await host_only(request)
    return _setup_page(request, rules_named(request), flattened(request.query_params))


async def start(request: Request) -> Response:
    await host_only(request)
    rules, form = rules_named(request), await read_form(request)
    options = {name: value for name, value in form.items() if value and name not in ("seed", "once")}
    try:
        game = start_game(
            rules.name,
            whole_number(form["seed"], "seed") if form.get("seed") else None,
            options,
            packs_of(request, rules.name),
        )
    except (BadSetup, Refusal) as error:
        return _setup_page(request, rules, form, str(error))
    return await _sit_down(request, game, urlencode(form) if form.get("once") else "")


async def import_game(request: Request) -> Response:
    await host_only(request)
    async with request.form(max_files=1, max_fields=2) as form:
        if not isinstance(file := form.get("file"), UploadFile):
            raise Refusal(400, "Choose an exported game to import.")
        game = await run_in_threadpool(loads, await file.read())
        once = f"{form['once']}/{file.filename}/{file.size}" if form.get("once") else ""
    return await _sit_down(request, game, once)


async def delete(request: Request) -> Response:
    await host_only(request)
    game_id = request.path_params["game_id"]
    await keeper_of(request).write(lambda store: store.delete(game_id))
    return RedirectResponse(f"/?{urlencode({'deleted': game_id})}", 303)


async def restore(request: Request) -> Response:
    await host_only(request)
    await keeper_of(request).write(lambda store: store.restore(request.path_params["game_id"]))
    return RedirectResponse("/", 303)


async def reference(request: Request) -> Response:
    await visitor_of(request)
    rules, query = rules_named(request), request.query_params.get("q", "").strip()
    topics = load_reference(rules, packs_of(request, rules.name))
    return page(
        "rules.html", rules=rules, query=query, topics=search_topics(topics, query) if query else topics
    )


def rules_named(request: Request) -> Rules[Any]:
    name = request.path_params["game"]
    if name not in game_names():
        raise Refusal(404, unknown("game", name, game_names()))
    return find_rules(name)


def _invitation(rules: Rules[Any]) -> object:
    own = getattr(pages_of(rules.name), "invitation", None)
    return own(load_content(rules), date.today()) if own else None


def _setup_page(request: Request, rules: Rules[Any], given: dict[str, str], error: str = "") -> Response:
    own = getattr(pages_of(rules.name), "setup_form", None)
    packs = packs_of(request, rules.name)
    form = own(load_content(rules, packs), given) if own else _plain_form(rules)
    template = own_or_shared(rules.name, "setup.html")
    return page(
        template,
        status=400 if error else 200,
        rules=rules,
        given=given,
        form=form,
        error=error,
        homebrew=packs,
    )


def _plain_form(rules: Rules[Any]) -> list[tuple[str, str, list[str]]]:
    """Each option with its default, and its values if it has few."""
    options = []
    for field in structs.fields(rules.setup_type):
        if field.type is bool:
            options.append((field.name, "yes" if field.default else "no", ["no", "yes"]))
        else:
            values = get_args(field.type) if get_origin(field.type) is Literal else ()
            options.append((field.name, _as_typed(field.default), list(map(str, values))))
    return options


def _as_typed(default: object) -> str:
    if default is None or default is NODEFAULT:
        return ""
    return ",".join(map(str, default)) if isinstance(default, tuple | list) else str(default)


async def _sit_down(request: Request, game: Game, once: str) -> Response:
    """`once` names the form as it was sent, so that sending it again leads to the same game."""
    started: dict[str, str] = request.app.state.started

    def add(store: Store) -> str:
        if once and once in started:
            return started[once]
        game_id = started[once] = store.add(game)
        for old in list(started)[:-FORMS_REMEMBERED]:
            del started[old]
        return game_id

    return RedirectResponse(table_url(await keeper_of(request).write(add)), 303)


ROUTES = [
    Route("/", home),
    Route("/new/{game}", setup),
    Route("/new/{game}", start, methods=["POST"]),
    Route("/import", import_game, methods=["POST"]),
    Route("/games/{game_id}/delete", delete, methods=["POST"]),
    Route("/games/{game_id}/restore", restore, methods=["POST"]),
    Route("/rules/{game}", reference),
]
