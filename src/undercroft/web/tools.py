"""A game's pages that need no saved game, such as a solver, and its own scripts and styles."""

from collections.abc import Iterator
from contextlib import contextmanager

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from undercroft.engine.errors import unknown
from undercroft.engine.packs import load_content
from undercroft.engine.registry import all_rules
from undercroft.web.access import packs_of, visitor_of
from undercroft.web.forms import flattened, read_upload
from undercroft.web.home import rules_named
from undercroft.web.refusals import Refusal
from undercroft.web.rendering import folder_of, page, pages_of

LARGEST_PASTE = 8 * 2**20
MOST_UPLOADS = 4
"""At once, not counting the host's: any seat's key opens the tools, and each upload is held in memory."""


async def tool(request: Request) -> Response:
    visitor = await visitor_of(request)
    if visitor.is_host or request.method != "POST":
        return await _tool_page(request)
    with _a_turn_to_upload(request):
        return await _tool_page(request)


@contextmanager
def _a_turn_to_upload(request: Request) -> Iterator[None]:
    state = request.app.state
    state.uploads = getattr(state, "uploads", 0)
    if state.uploads >= MOST_UPLOADS:
        raise Refusal(429, f"{MOST_UPLOADS} uploads are under way already: try again in a moment.")
    state.uploads += 1
    try:
        yield
    finally:
        state.uploads -= 1


async def _tool_page(request: Request) -> Response:
    rules, name = rules_named(request), request.path_params["tool"]
    tools = getattr(pages_of(rules.name), "TOOLS", {})
    if name not in tools:
        raise Refusal(404, unknown("tool", name, tools))
    form, file = await read_upload(request, LARGEST_PASTE)
    given, upload = flattened(request.query_params) | dict(form), file.data if file else b""

    def work() -> Response:
        context = tools[name](load_content(rules, packs_of(request, rules.name)), given, upload)
        status = 400 if context.get("error") else 200
        return page(f"{rules.name}/{name}.html", status=status, rules=rules, given=given, **context)

    return await run_in_threadpool(work)


def static_folders() -> Iterator[Mount]:
    for rules in all_rules():
        if (folder := folder_of(rules.name)) and (folder / "static").is_dir():
            yield Mount(f"/static/games/{rules.name}", StaticFiles(directory=str(folder / "static")))


ROUTES = [Route("/tools/{game}/{tool}", tool, methods=["GET", "POST"])]
