"""The homebrew packs that the user has added."""

from pathlib import Path

from undercroft.engine.packs import Pack


def added_packs(game: str, folder: Path | None = None) -> list[Pack]:
    return []
