import pytest

from tests.web.visiting import KEYED, serving


@pytest.fixture
def client():
    """At a server that only this machine reaches, and that needs no key."""
    with serving() as client:
        yield client


@pytest.fixture
def keyed():
    """At a server that needs keys, with none."""
    with serving(KEYED) as client:
        yield client
