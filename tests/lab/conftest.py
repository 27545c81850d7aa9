import pytest

from undercroft.games.frostgrave.judge import FrostgraveJudge
from undercroft.games.pocket.judge import PocketJudge
from undercroft.games.tiny.judge import TinyJudge


@pytest.fixture
def hasty(monkeypatch):
    """A short search, for tests that are not about its strength."""
    for judge, work in ((PocketJudge, 300), (TinyJudge, 200), (FrostgraveJudge, 60)):
        monkeypatch.setattr(judge, "work", work)
