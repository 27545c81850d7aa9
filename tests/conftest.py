import pytest
from hypothesis import settings

from tests.cli.running import Commands
from tests.engine.bluff import RULES
from undercroft.engine import registry

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the user's own saves."""
    folder = tmp_path / "home"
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
