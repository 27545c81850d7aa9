"""From a user's file to a pack that is known to be sound, or to errors that say where and what to mend."""

from collections.abc import Sequence

from undercroft.engine.packs import Pack


def read_pack(data: bytes, file: str, game: str | None = None, under: Sequence[Pack] = ()) -> Pack:
    """From a file's bytes and name, or BadPack. `under` are other packs, which it may build on."""
    from undercroft.engine.homebrew.reading import checked, read_draft  # Most programs read none.

    return checked(read_draft(data, file, game), under)
