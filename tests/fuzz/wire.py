"""Requests handed straight to the application, so that they can be as malformed as a socket would allow."""

import asyncio
from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import unquote

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=edge"
CHUNK = 2**16


class Answer(NamedTuple):
    status: int
    headers: dict[str, str]
    body: bytes
    taken: int  # How much of the request's body was read.


def multipart(fields, file=None):
    """`file` is its name and its bytes."""
    parts = [(f'name="{name}"', value.encode()) for name, value in fields]
    parts += [(f'name="file"; filename="{file[0]}"', file[1])] if file else []
    start = "--edge\r\nContent-Disposition: form-data; {}\r\n\r\n"
    return b"".join(start.format(about).encode() + data + b"\r\n" for about, data in parts) + b"--edge--\r\n"


def ask(client, method, address, body: bytes | Iterable[bytes] = b"", headers=()):
    """`client` is from `serving`. Chunks go with no length stated. An endless answer is cut short."""
    return client.portal.call(exchange, client.app, method, address, body, dict(headers))


async def exchange(app, method, address, body, headers):
    path, _, query = address.partition("?")
    if isinstance(body, bytes):
        headers = {"content-length": str(len(body))} | headers
        body = [body[at : at + CHUNK] for at in range(0, len(body), CHUNK)]
    scope = {
        "type": "http",
        "asgi": {"version": "3.0", "spec_version": "2.3"},
        "http_version": "1.1",
        "scheme": "http",
        "method": method,
        "path": unquote(path),
        "raw_path": path.encode(),
        "root_path": "",
        "query_string": query.encode(),
        "headers": [
            (name.encode(), text.encode()) for name, text in ({"host": "127.0.0.1"} | headers).items()
        ],
        "client": ("127.0.0.1", 50000),
        "server": ("127.0.0.1", 1234),
    }
    chunks, taken, is_sent, start, parts, answered = iter(body), 0, False, {}, [], asyncio.Event()

    async def receive():
        nonlocal taken, is_sent
        if is_sent:
            await answered.wait()
            return {"type": "http.disconnect"}
        await asyncio.sleep(0)
        chunk = next(chunks, b"")
        taken, is_sent = taken + len(chunk), not chunk
        return {"type": "http.request", "body": chunk, "more_body": not is_sent}

    async def send(message):
        if message["type"] == "http.response.start":
            start.update(message)
        else:
            parts.append(message.get("body", b""))
            answered.set()

    await app(scope, receive, send)
    received = {name.decode(): text.decode("latin-1") for name, text in start["headers"]}
    return Answer(start["status"], received, b"".join(parts), taken)
