"""Starts the server: finds a port, prints the link, and opens the browser."""

import errno
import gc
import ipaddress
import os
import re
import socket
import sys
import threading
import webbrowser
from contextlib import suppress
from urllib.parse import urlsplit

import uvicorn

from undercroft.engine.errors import UndercroftError, quoted
from undercroft.store import Store
from undercroft.web.app import create_app
from undercroft.web.guard import Site

DEFAULT_PORT = 8630
PORTS_TRIED = 20
_EVERYWHERE = ("0.0.0.0", "::", "")


def serve_forever(host: str, port: int | None, url: str | None, new_key: bool, open_browser: bool) -> None:
    site = Site(host, _origin(url) if url else None)
    with _listen(host, port) as listener:
        with Store() as store:
            door = f"/join/{store.keys.host(new_key)}" if site.keyed or new_key else ""
        port = listener.getsockname()[1]
        local = _address("127.0.0.1" if host in _EVERYWHERE else host, port)
        address = site.url or _address(_name_for_others() if host in _EVERYWHERE else host, port)
        _announce(site, address + (door if site.keyed else "/"))
        if open_browser and _has_a_desktop():
            link = (site.url or local) + door * site.keyed
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        # No access log: the address of a link holds its key.
        config = uvicorn.Config(
            create_app(site, address),
            access_log=False,
            log_level="warning",
            timeout_graceful_shutdown=2,
            ws="none",
        )
        _tune_python()
        with suppress(KeyboardInterrupt):
            uvicorn.Server(config).run([listener])


def _tune_python() -> None:
    # Each move makes thousands of objects, few of them in cycles. The usual searches would be pauses.
    gc.freeze()
    gc.set_threshold(50_000, 20, 100)
    # After each query and each write to a socket, a thread waits this long for the other to give way.
    sys.setswitchinterval(0.001)


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        plain = re.fullmatch(r"https?://[\w.:\[\]-]+/?", url, re.IGNORECASE)
        if plain and parts.hostname and parts.port != 0:
            # As a browser writes it in the Origin header.
            return url.lower().rstrip("/").removesuffix(":443" if parts.scheme == "https" else ":80")
    raise UndercroftError(
        f"--url takes an address with no path, such as https://games.example, not {quoted(url)}."
    )


def _listen(host: str, port: int | None) -> socket.socket:
    """A port that was asked for is used or refused. The default gives way to the next that is free."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for number in range(DEFAULT_PORT, DEFAULT_PORT + PORTS_TRIED) if port is None else (port,):
        try:
            listener = socket.create_server((host, number), family=family)
        except (OSError, TypeError, UnicodeError) as error:
            if getattr(error, "errno", None) != errno.EADDRINUSE:
                cause = str(getattr(error, "strerror", None) or error).partition(" (while")[0]
                raise UndercroftError(
                    f"Cannot listen on {quoted(host)} ({cause}): check --host and --port."
                ) from None
        else:
            # Connections inherit this. Without it each answer can wait 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise UndercroftError(f"Port {port or DEFAULT_PORT} is in use: choose another with --port.")


def _address(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _name_for_others() -> str:
    """This machine's address on its network, found without sending anything; or failing that, its name."""
    import ifaddr

    addresses = [
        each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str)
    ]
    usable = [
        text for text in addresses if not ((ip := ipaddress.ip_address(text)).is_loopback or ip.is_link_local)
    ]
    # Home networks first: the other private ranges are as often a container's or a VPN's.
    return min(usable, key=lambda text: (not text.startswith("192.168."), text), default=socket.gethostname())


def _has_a_desktop() -> bool:
    """Without one, `webbrowser` would start a text browser over the server's terminal."""
    return sys.platform in ("win32", "darwin") or bool(
        {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys()
    )


def _announce(site: Site, link: str) -> None:
    print(f"Undercroft is at {link}")
    if site.keyed:
        import segno

        print("That link is the host's key, and opens everything: give friends seat links instead.")
        segno.make(link).terminal(compact=True, border=2)
    print("Every move is saved. Press Ctrl-C to stop.", flush=True)
