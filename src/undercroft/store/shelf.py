"""The homebrew packs that the user has added: a TOML file for each, in a folder for each game."""

import os
import time
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from undercroft.engine.errors import BadPack, BadSetup, unknown
from undercroft.engine.homebrew import read_pack
from undercroft.engine.packs import Pack
from undercroft.engine.registry import game_names
from undercroft.store.database import data_folder
from undercroft.store.errors import StoreError

if TYPE_CHECKING:
    from undercroft.engine.homebrew.reading import Draft

REMOVED = "removed"


class Shelved(Struct, frozen=True):
    """One that cannot be used, as after an edit by hand, has no `pack`, and says why in `trouble`."""

    game: str
    key: str
    file: str
    pack: Pack | None
    trouble: str = ""

    def usable(self) -> Pack:
        if self.pack is None:
            raise BadPack(f"{self.trouble} Mend it, or run `undercroft pack remove {self.key}`.")
        return self.pack


class Shelf:
    """A game's packs lie over one another in the order of their keys."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = (folder or data_folder()) / "packs"

    def of_game(self, game: str) -> Sequence[Shelved]:
        return _stacked(game, tuple(self._files(game).items()))

    def every(self) -> list[Shelved]:
        return [each for game in game_names() for each in self.of_game(game)]

    def packs(self, game: str, but: Sequence[str] = ()) -> list[Pack]:
        """BadPack if any cannot be used: a game must not start without what its player expects."""
        return [each.usable() for each in self.of_game(game) if each.key not in but]

    def under(self, game: str, key: str) -> list[Pack]:
        """Those that a pack with that key would lie over."""
        return [each.pack for each in self.of_game(game) if each.pack and each.key < key]

    def others(self, game: str, key: str) -> list[Pack]:
        return [each.pack for each in self.of_game(game) if each.pack and each.key != key]

    def checked(self, draft: "Draft") -> Pack:
        """As it would be once added, or BadPack."""
        from undercroft.engine.homebrew.reading import checked

        try:
            return checked(draft, self.under(draft.game, draft.key))
        except BadPack as error:
            try:
                checked(draft, self.others(draft.game, draft.key))
            except BadPack:
                raise error from None
        raise BadPack(
            f"{draft.file}: It builds on a pack that is later in the "
            "alphabet: give it a name that comes after."
        )

    def find(self, name: str, game: str | None = None) -> Shelved:
        from undercroft.engine.homebrew.shape import key_for

        every = [each for each in self.every() if game in (None, each.game)]
        found = [each for each in every if each.key in (name, key_for(name))]
        if not found:
            raise BadSetup(unknown("added pack", name, [each.key for each in every]))
        if len(found) > 1:
            raise BadSetup(f"Several games have a pack called {found[0].key}: say which with --game.")
        return found[0]

    def add(self, key: str, pack: Pack) -> Path | None:
        """Where the one that it replaced is now kept, if there was one."""
        from undercroft.engine.homebrew.text import as_toml

        game, data = pack["game"], as_toml(pack).encode()
        file = self.folder / game / f"{key}.toml"
        files = self._files(game)
        self._refuse_to_break(
            game, dict(sorted((files | {file: data}).items(), key=lambda pair: pair[0].stem))
        )
        draft = file.with_name(f".{file.name}.{os.getpid()}.part")
        try:
            file.parent.mkdir(parents=True, exist_ok=True)
            kept = self._keep_a_copy(file, files[file]) if files.get(file, data) != data else None
            _write(draft, data)
            draft.replace(file)
        except OSError as error:
            raise _cannot(error) from None
        return kept

    def remove(self, shelved: Shelved) -> Path:
        """Where it is now kept."""
        files, file = self._files(shelved.game), Path(shelved.file)
        data = files.pop(file, b"")
        self._refuse_to_break(shelved.game, files)
        try:
            kept = self._keep_a_copy(file, data)
            file.unlink()
        except OSError as error:
            raise _cannot(error) from None
        return kept

    def _files(self, game: str) -> dict[Path, bytes]:
        files = sorted((self.folder / game).glob("*.toml"), key=lambda file: file.stem)
        try:
            return {file: file.read_bytes() for file in files}
        except OSError as error:
            raise _cannot(error) from None

    def _refuse_to_break(self, game: str, files: dict[Path, bytes]) -> None:
        broken = {each.trouble for each in self.of_game(game)}
        for each in _stacked(game, tuple(files.items())):
            if each.trouble and each.trouble not in broken:
                raise BadPack(
                    f"That would break the pack {each.key}, which builds only "
                    "on packs before it in the alphabet. "
                    f"{each.trouble}"
                )

    def _keep_a_copy(self, file: Path, data: bytes) -> Path:
        kept = self.folder / REMOVED / f"{file.parent.name}-{file.stem}-{time.time_ns() // 10**6}.toml"
        kept.parent.mkdir(exist_ok=True)
        _write(kept, data)
        return kept


def added_packs(game: str, folder: Path | None = None) -> list[Pack]:
    return Shelf(folder).packs(game.strip().lower()) if game.strip().lower() in game_names() else []


@lru_cache(maxsize=16)
def _stacked(game: str, files: tuple[tuple[Path, bytes], ...]) -> Sequence[Shelved]:
    stack: list[Shelved] = []
    for file, data in files:
        try:
            pack = read_pack(data, str(file), game, [each.pack for each in stack if each.pack])
        except BadPack as error:
            stack.append(Shelved(game, file.stem, str(file), None, str(error)))
        else:
            stack.append(Shelved(game, file.stem, str(file), pack))
    return stack


def _write(file: Path, data: bytes) -> None:
    with file.open("wb") as stream:
        stream.write(data)
        stream.flush()
        os.fsync(stream.fileno())


def _cannot(error: OSError) -> StoreError:
    return StoreError(
        f"Cannot use {error.filename or 'the packs'} ({error.strerror}): check the folder and the disk."
    )
