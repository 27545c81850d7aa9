"""One seeded game, word for word: the same seed and choices must give it on any machine.

After a deliberate change, rewrite it with `UPDATE_GOLDEN=1 scripts/test`, and read the difference.
"""

import os
from pathlib import Path

import undercroft

GOLDEN = Path(__file__).parent / "transcript.txt"


def test_a_seeded_game_reads_as_it_always_has():
    game = undercroft.new("pocket", 11, profession="barbarian", monsters="beast")
    while not game.over and game.moves < 100:
        game.choose(game.choices[0].id)
    lines = []
    for entry in game.journal():
        lines += [f"> {entry.choice}: {entry.label}"] * bool(entry.choice) + [e.text for e in entry.events]
    transcript = "\n".join(lines) + "\n"
    if os.environ.get("UPDATE_GOLDEN"):
        GOLDEN.write_text(transcript, encoding="utf-8")
    assert transcript == GOLDEN.read_text(encoding="utf-8")
