import gc
from itertools import count

import pytest
from hypothesis import settings

from tests.cli.running import Commands
from tests.engine.bluff import RULES
from undercroft.engine import registry

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

# Games make a great many small objects and few cycles, so the default of 700 spends its time for nothing.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # What was imported and collected lasts to the end, and need not be searched again.


@pytest.fixture(scope="session")
def unused_paths(tmp_path_factory):
    """Cheaper than a `tmp_path` for every test, which lists all the earlier ones to number the next."""
    parent = tmp_path_factory.mktemp("homes")
    return (parent / str(number) for number in count())


@pytest.fixture(autouse=True)
def home(request, unused_paths, monkeypatch):
    """No test touches the user's own saves."""
    has_a_folder = "tmp_path" in request.fixturenames
    folder = request.getfixturevalue("tmp_path") / "home" if has_a_folder else next(unused_paths)
    monkeypatch.setenv("UNDERCROFT_HOME", str(folder))
    return folder


@pytest.fixture
def bluff(monkeypatch):
    """Registers the two-seat test game, for one test."""
    monkeypatch.setitem(registry._registered, "bluff", RULES)


@pytest.fixture
def cli(capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    return Commands(capsys, monkeypatch)
