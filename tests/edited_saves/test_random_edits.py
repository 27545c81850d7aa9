"""A short, seeded run of benchmarks/edited_saves.py."""

from random import Random

import pytest

from tests.edited_saves.samples import NAMES, sample
from tests.edited_saves.trying import Editor, refused_or_playable

EDITS = 20


@pytest.mark.parametrize("name", NAMES)
def test_an_edited_save_is_refused_or_playable(name):
    editor, played = Editor([sample(name)]), []
    for seed in range(EDITS):
        text, how = editor.edited(Random(seed))
        print(how)  # Shown if it fails.
        played.append(refused_or_playable(text, seed, moves=10))
    assert any(played) and not all(played)
