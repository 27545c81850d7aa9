"""What every request passes first: its host, its origin and its size. And every response's headers."""

import ipaddress
import socket
from urllib.parse import urlsplit

from msgspec import Struct
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from undercroft.engine.packs import MOST_CHARACTERS
from undercroft.engine.saves import LARGEST_SAVE
from undercroft.web.forms import size_in_words
from undercroft.web.refusals import Refusal, refuse

LOOPBACK = ("127.0.0.1", "localhost", "::1")
LARGEST_BODY = 256 * 2**10
"""As a form, the longest post can take 120 kB, and the longest pasted character 180 kB."""
LONGEST_ADDRESS = 4 * 2**10
LARGEST_HEADERS = 64 * 2**10
LARGEST_PACK_FORM = MOST_CHARACTERS + 2**20
_HEADERS = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "worker-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "x-content-type-options": "nosniff",
    "referrer-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
}


class Site(Struct, frozen=True):
    """How the server is reached. `url` is the address of a proxy in front of it."""

    host: str = "127.0.0.1"
    url: str | None = None

    @property
    def keyed(self) -> bool:
        """Whether anyone but this machine's user can reach it, so that nothing opens without a key."""
        return self.host not in LOOPBACK or self.url is not None

    def answers_to(self, name: str) -> bool:
        """A foreign name that resolves to this machine is how a web page would reach a local server."""
        if name in LOOPBACK:
            return True
        machine = socket.gethostname().lower()
        known = (self.host.lower(), machine, f"{machine}.local", urlsplit(self.url or "").hostname)
        return self.keyed and (name in known or _is_address(name))


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app, self.site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        limit = _largest_body(scope)
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > limit:
                raise _too_large(limit)
            return message

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers["cache-control"] = "no-cache" if scope["path"].startswith("/static/") else "no-store"
            await send(message)

        try:
            self._check(scope, limit)
        except Refusal as refusal:
            plain = JSONResponse({"error": str(refusal)}, refusal.status)
            # A person who chose too large a file gets a page.
            response = refuse(Request(scope), refusal) if refusal.status == 413 else plain
            return await response(scope, receive, with_headers)
        return await self.app(scope, counted, with_headers)

    def _check(self, scope: Scope, limit: int) -> None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name = host[1:].partition("]")[0] if host.startswith("[") else host.partition(":")[0]
        if not self.site.answers_to(name):
            raise Refusal(400, "This server does not answer to that Host: name it with --host or --url.")
        if len(scope["path"]) + len(scope["query_string"]) > LONGEST_ADDRESS:
            raise Refusal(414, f"The address is over the limit of {LONGEST_ADDRESS >> 10} kB.")
        if sum(len(name) + len(value) for name, value in scope["headers"]) > LARGEST_HEADERS:
            raise Refusal(
                431,
                f"The headers are over the limit of {LARGEST_HEADERS >> 10} kB: clear this site's cookies.",
            )
        if scope["method"] not in ("GET", "HEAD"):
            ours = (None, f"http://{host}", f"https://{host}", self.site.url)
            from_elsewhere = headers.get("sec-fetch-site", "none") not in ("same-origin", "none")
            if from_elsewhere or headers.get("origin") not in ours:
                raise Refusal(403, "A page from another origin may not change anything here.")
        length = headers.get("content-length", "0")
        if len(length) > 12 or not length.isdecimal() or int(length) > limit:
            raise _too_large(limit)


def _largest_body(scope: Scope) -> int:
    path, kind = scope["path"], Headers(scope=scope).get("content-type", "")
    if path == "/api/import":
        return LARGEST_SAVE
    # Files come only in this kind of form. Decoding the other kind takes many times its size in memory.
    if not kind.lower().startswith("multipart/form-data"):
        return LARGEST_BODY
    if path == "/import" or path.startswith("/tools/"):
        return LARGEST_SAVE
    return LARGEST_PACK_FORM if path == "/packs" or path.startswith("/lab/") else LARGEST_BODY


def _too_large(limit: int) -> Refusal:
    return Refusal(413, f"The request is over the limit of {size_in_words(limit)}: send less.")


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
