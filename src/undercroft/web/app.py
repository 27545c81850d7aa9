"""The application: its routes, behind the guard."""

import mimetypes
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from undercroft.engine.errors import UndercroftError
from undercroft.web import api, exports, home, live, maps, packs, printing, seats, table, tools
from undercroft.web.guard import Guard, Site
from undercroft.web.keeper import Keeper
from undercroft.web.lab import advice, simulations
from undercroft.web.lab.bench import Bench
from undercroft.web.refusals import refuse

# Windows takes these from its registry, where they are often wrong, and a browser would refuse the scripts.
mimetypes.add_type("text/javascript", ".js")
mimetypes.add_type("text/css", ".css")


def create_app(site: Site, address: str, folder: Path | None = None) -> Starlette:
    """`address` is how other people reach the server, for their links."""
    keeper, bench = Keeper(folder), Bench()

    @asynccontextmanager
    async def lifespan(_: Starlette) -> AsyncIterator[None]:
        async with keeper.opened():
            try:
                yield
            finally:
                bench.close()

    static = Mount("/static", StaticFiles(packages=[("undercroft.web", "static")]))
    parts = (home, table, seats, api, live, tools, exports, advice, simulations, maps, printing, packs)
    routes = [route for part in parts for route in part.ROUTES]
    app = Starlette(
        routes=[*routes, *tools.static_folders(), static],
        middleware=[Middleware(Guard, site), Middleware(GZipMiddleware, compresslevel=3)],
        exception_handlers={UndercroftError: refuse, HTTPException: refuse, ClientDisconnect: refuse},
        lifespan=lifespan,
    )
    app.state.site, app.state.address, app.state.keeper = site, address, keeper
    app.state.replays, app.state.started, app.state.bench = {}, {}, bench
    app.state.streams = Counter()
    return app
