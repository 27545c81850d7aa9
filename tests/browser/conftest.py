"""Real Chromium against a real server. Whatever a test is about, it fails on any error in either."""

import re
import warnings
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from scripts.browser import NoBrowser, launch, required
from tests.browser.server import Server
from tests.browser.table import Table

PATIENCE_MS = 10_000
# With no memory for tiles, Chromium lays a page out and finds what is clicked, but fills in few pixels.
_FEW_PIXELS = "--force-gpu-mem-available-mb=1"
_REPORT_VIOLATIONS = """addEventListener("securitypolicyviolation", (event) =>
  console.error(`CSP violation: ${event.violatedDirective} ${event.blockedURI}`))"""


class BrowserTestsSkipped(UserWarning):
    """A warning is in pytest's summary whatever its options are, and the reason for a skip is not."""


class Visitors:
    """Makes browser contexts, each a person with their own cookies, and notes all that goes wrong in them."""

    def __init__(self, browser):
        self._browser, self._contexts, self._problems, self._expected = browser, [], [], []

    def arrive(self, server, script="", **options):
        """A first page. The map holds still unless a test asks for motion."""
        defaults = {"viewport": {"width": 1280, "height": 800}, "reduced_motion": "reduce"}
        context = self._browser.new_context(base_url=server.url, **defaults | options)
        self._contexts.append((context, server))
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(f"{_REPORT_VIOLATIONS};{script}")
        context.on("console", self._on_console)
        context.on("weberror", lambda error: self._problems.append(f"Page error: {error.error}"))
        context.on("request", lambda request: self._on_request(request, server))
        context.on("dialog", self._on_dialog)
        return context.new_page()

    def expect_error(self, pattern):
        self._expected.append(pattern)

    def leave(self):
        """Returns what went wrong."""
        for context, server in self._contexts:
            context.close()
            if errors := server.take_errors():
                self._problems.append(f"Server: {errors}")
        return [each for each in self._problems if not any(re.search(ok, each) for ok in self._expected)]

    def _on_console(self, message):
        if message.type == "error":
            self._problems.append(f"Console: {message.text} at {message.location['url']}")

    def _on_request(self, request, server):
        if urlsplit(request.url).netloc != urlsplit(server.url).netloc:
            self._problems.append(f"Request to another host: {request.url}")

    def _on_dialog(self, dialog):
        if dialog.type != "confirm":
            self._problems.append(f"Unexpected {dialog.type}: {dialog.message}")
        dialog.accept()


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright, _FEW_PIXELS)
        except NoBrowser as error:
            reason = str(error)
        else:
            yield chromium
            chromium.close()
            return
    if required():
        pytest.fail(f"{reason} Under CI=true the browser tests may not be skipped.", pytrace=False)
    warnings.warn(BrowserTestsSkipped(f"The browser tests were SKIPPED. {reason}"), stacklevel=1)
    pytest.skip(reason)


@pytest.fixture(scope="session")
def server(browser, tmp_path_factory):
    """Shared: each test makes its own games."""
    with Server(tmp_path_factory.mktemp("served")) as running:
        yield running


@pytest.fixture
def visitors(browser):
    people = Visitors(browser)
    yield people
    assert people.leave() == []


@pytest.fixture
def page(visitors, server):
    return visitors.arrive(server)


@pytest.fixture
def sit(visitors, server):
    """Saves a game, and opens its table: in a given page, or a new visitor's with the given options."""

    def sit_down(game, page=None, **options):
        page = page or visitors.arrive(server, **options)
        page.goto(f"/games/{server.store.add(game)}")
        return Table(page, server, touch=options.get("has_touch", False))

    return sit_down
