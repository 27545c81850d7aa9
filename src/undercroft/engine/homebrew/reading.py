"""A user's file, as a pack that is known to be sound."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import Any

from msgspec import Struct

from undercroft.engine.errors import nearest, quoted, unknown
from undercroft.engine.homebrew.blame import game_problem
from undercroft.engine.homebrew.brewer import brewer_of
from undercroft.engine.homebrew.problems import FaultyPack, Problem, refused
from undercroft.engine.homebrew.shape import fitted, key_for
from undercroft.engine.homebrew.text import decoded, parsed
from undercroft.engine.packs import HEADER, Pack, excess, load_content, merged, stock_pack, without_header
from undercroft.engine.registry import all_rules, find_rules, game_names
from undercroft.engine.rules import Rules
from undercroft.engine.text import listing, printable

FORMAT = 1
_MOST_SECTIONS = 30
LONGEST_NAME = 60
_LIKE_TOML = re.compile(
    r"^[ \t]*+(\[[\w-]++\.[^\n,;\t]++$|[\w.\"-]++[ \t]*+=[ \t]*+[\"'\[{\d])", re.MULTILINE
)


class Draft(Struct, frozen=True):
    """A file that has been read, and not yet checked. `notes` say what had to be interpreted."""

    file: str
    game: str
    name: str
    content: Pack
    notes: Sequence[str] = ()

    @property
    def key(self) -> str:
        return key_for(self.name)


def read_draft(data: bytes, file: str, game: str | None = None, name: str = "") -> Draft:
    """`game` and `name` are for a file that does not say. A name that is given wins."""
    text, path = decoded(data, file), PurePath(file)
    if not text.strip():
        raise refused(file, "It is empty: `undercroft pack new` writes one to start from.")
    stem = "Homebrew" if not (path.suffix and key_for(path.stem)) else printable(path.stem)[:LONGEST_NAME]
    ending = path.suffix.lower()
    if ending in (".csv", ".tsv") or (ending != ".toml" and not _LIKE_TOML.search(text)):
        notes: list[str] = []
        for rules in [find_rules(game)] if game else all_rules():
            if (content := brewer_of(rules).read_own_format(text, file, name or stem, notes)) is not None:
                return Draft(file, rules.name, read_name(name or stem, file), content, notes)
    pack = parsed(text, file)
    header = {key.lower(): value for key, value in pack.items() if key.lower() in HEADER}
    content = {key: value for key, value in pack.items() if key.lower() not in HEADER}
    if header.get("format", FORMAT) != FORMAT:
        raise FaultyPack(
            file, [Problem("", "format", f"This release reads format {FORMAT}: update Undercroft.")]
        )
    if not content:
        raise refused(file, "It adds and changes nothing: `undercroft pack new` writes one to start from.")
    return Draft(
        file,
        _game(header.get("game"), game, content, file),
        read_name(name or header.get("name", stem), file),
        content,
    )


def checked(draft: Draft, under: Sequence[Pack] = ()) -> Pack:
    """`under` are the user's other packs, which it may build on. It comes back with its header."""
    rules = find_rules(draft.game)
    brewer, base = brewer_of(rules), stock_pack(rules.pack_package)
    for each in under:
        base = merged(base, without_header(each))
    if rules.content_type is None:
        raise refused(draft.file, f"{rules.title} takes no packs.")
    content, problems = fitted(brewer.tidy(draft.content), rules.content_type, base)
    pack = {"format": FORMAT, "game": draft.game, "name": draft.name} | content
    if not problems and (words := excess([*under, pack])):
        raise refused(draft.file, words)
    if not problems and (problem := game_problem(rules, content, base)):
        problems = [problem]
    if problems := problems or brewer.problems(content, load_content(rules, [*under, pack])):
        raise FaultyPack(draft.file, problems)
    return pack


def read_name(given: object, file: str) -> str:
    name = " ".join(given.split()) if isinstance(given, str) else ""
    if not key_for(name) or len(name) > LONGEST_NAME or printable(name) != name:
        words = f"It takes up to {LONGEST_NAME} characters, with a letter or a digit, not {quoted(given)}."
        raise FaultyPack(file, [Problem("", "name", words)])
    return name


def _game(stated: object, wanted: str | None, content: Pack, file: str) -> str:
    if stated is None:
        return wanted or _guessed_game(content, file)
    game = str(stated).strip().lower()
    if game not in game_names():
        raise FaultyPack(file, [Problem("", "game", unknown("game", stated, game_names()))])
    if wanted and game != wanted:
        raise FaultyPack(
            file, [Problem("", "game", f"It is a pack for {game}, and cannot be used with {wanted}.")]
        )
    return game


def _guessed_game(content: Pack, file: str) -> str:
    """The one that has most of its sections and entries."""

    def likeness(rules: Rules[Any]) -> tuple[int, int, int]:
        stock = stock_pack(rules.pack_package)
        shared = {key: close for key in list(content)[:_MOST_SECTIONS] if (close := nearest(key, stock))}
        entries = sum(
            key in stock[shared[each]]
            for each in shared
            if isinstance(content[each], dict)
            for key in content[each]
        )
        faults = len(fitted(content, rules.content_type, stock)[1]) if rules.content_type and shared else 0
        return len(shared), entries, -faults

    scores = {rules.name: likeness(rules) for rules in all_rules()}
    best = [name for name, score in scores.items() if score == max(scores.values())]
    if len(best) > 1 and scores[best[0]][0] and not scores[best[0]][2]:  # Otherwise its faults will say more.
        lines = listing([f'game = "{name}"' for name in best], "or")
        raise FaultyPack(
            file, [Problem("", "game", f"It does not say which game it is for: begin it with {lines}.")]
        )
    return best[0]
