"""Whatever comes in gets a result or a refusal of one line. benchmarks/fuzz.py tries for longer."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.fuzz import targets
from tests.fuzz.picks import ODD_TEXTS, Picks
from tests.fuzz.routes import fuzzed_server

_SCRAPS = st.sampled_from([text.encode() for text in (*ODD_TEXTS, *'[]{}()=,;."-*')]) | st.binary(max_size=4)
_EDITS = st.lists(st.tuples(st.integers(0, 9999), st.integers(0, 12), _SCRAPS), min_size=1, max_size=4)
# Hypothesis's own bytes are mostly zeros, which would make every decision the first.
_DECISIONS = st.integers(0, 2**32).map(lambda seed: Random(seed).randbytes(256))
REQUESTS_A_ROUTE = 5


@pytest.mark.parametrize("target", targets.samples(), ids=lambda target: target.__name__)
@settings(max_examples=30)
@given(which=st.integers(0, 99), edits=_EDITS)
def test_an_edited_sample_is_read_or_refused(target, which, edits):
    samples = targets.samples()[target]
    data = samples[which % len(samples)]
    for place, cut, scrap in edits:
        at = place * 7919 % (len(data) + 1)
        data = data[:at] + scrap + data[at + cut :]
    target(data)


@settings(max_examples=12)
@given(_DECISIONS)
def test_a_pack_that_is_taken_can_be_played(data):
    targets.played_pack(data, moves=15)


@settings(max_examples=80)
@given(_DECISIONS)
def test_any_options_start_a_game_or_are_refused(data):
    targets.options(data)


@settings(max_examples=25)
@given(_DECISIONS)
def test_anything_may_be_typed_in_a_choices_fields(data):
    targets.fields(data, moves=8)


@settings(max_examples=30)
@given(_DECISIONS)
def test_an_edited_character_is_played_or_refused(data):
    targets.edited_character(data, moves=3)


def test_no_request_to_any_route_is_a_server_error_or_changes_anything_when_refused(home):
    statuses = set()
    with fuzzed_server(home) as visit:
        for method, route in visit.routes:
            random = Random(f"{method} {route.path}")
            for _ in range(REQUESTS_A_ROUTE * (6 if route.path.endswith("/act") else 1)):
                statuses.add(visit.request(Picks(random.randbytes(256)), method, route).status)
    assert statuses >= {200, 303, 400, 403, 404}
