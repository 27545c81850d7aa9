"""A game's pages that need no saved game, such as a solver, and its own scripts and styles."""

from collections.abc import Iterator

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import UploadFile
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from undercroft.engine.errors import unknown
from undercroft.engine.packs import load_content
from undercroft.engine.registry import all_rules
from undercroft.engine.saves import LARGEST_SAVE
from undercroft.web.access import packs_of, visitor_of
from undercroft.web.forms import MOST_FIELDS, flattened
from undercroft.web.home import rules_named
from undercroft.web.refusals import Refusal
from undercroft.web.rendering import folder_of, page, pages_of


async def tool(request: Request) -> Response:
    await visitor_of(request)
    rules, name = rules_named(request), request.path_params["tool"]
    tools = getattr(pages_of(rules.name), "TOOLS", {})
    if name not in tools:
        raise Refusal(404, unknown("tool", name, tools))
    given, upload = flattened(request.query_params), b""
    async with request.form(max_files=1, max_fields=MOST_FIELDS, max_part_size=LARGEST_SAVE) as form:
        for field, value in form.items():
            if isinstance(value, UploadFile):
                upload = await value.read()
            else:
                given[field] = value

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
