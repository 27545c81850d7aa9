"""What `pack new` writes."""

import re
from pathlib import PurePath
from typing import Any

from undercroft.engine.errors import BadSetup
from undercroft.engine.homebrew.brewer import brewer_of
from undercroft.engine.homebrew.reading import LONGEST_NAME
from undercroft.engine.homebrew.shape import key_for
from undercroft.engine.rules import Rules
from undercroft.engine.text import capital, listing


def starter(rules: Rules[Any], file: str) -> str:
    """In the format of the file's ending, and named after it. It replaces "My pack" and my-pack."""
    if rules.content_type is None:
        raise BadSetup(f"{rules.title} takes no packs: choose another game.")
    brewer, path = brewer_of(rules), PurePath(file)
    ending = path.suffix.lower().removeprefix(".") or "toml"
    known = [*brewer.endings, *["tsv"] * ("csv" in brewer.endings)]
    if ending not in known:
        raise BadSetup(
            f"A pack for {rules.name} is a {listing([f'.{each}' for each in known], 'or')} "
            f"file: rename {file}."
        )
    text = brewer.starter("csv").replace(",", "\t") if ending == "tsv" else brewer.starter(ending)
    key = key_for(path.stem) or "my-pack"
    name = capital(key.replace("-", " "))[:LONGEST_NAME]
    return re.sub(r"\bmy-pack\b", key if key.isascii() else f'"{key}"', text).replace(
        '"My pack"', f'"{name}"'
    )
