"""A table written by ranges of faces, as in { "1-12" = "wolf", "13-20" = "ghoul" }."""

import re
from collections.abc import Iterable, Mapping, Sequence

_DICE = (2, 3, 4, 6, 8, 10, 12, 20, 100)
_RANGE = re.compile(r"\s*([0-9]{1,3})\s*(?:[-\u2010-\u2015\u2212]\s*([0-9]{1,3})\s*)?")


def faces_of(text: str) -> range | None:
    found = _RANGE.fullmatch(text)
    return range(int(found[1]), int(found[2] or found[1]) + 1) if found else None


def sides_of(fewest: int | None, most: int | None, replaced: Sequence[object] | None) -> int | None:
    """The die that a table must be for: by its bounds, or by a table of six or more that it replaces."""
    if fewest and fewest == most:
        return most
    return len(replaced) if replaced and len(replaced) in _DICE[3:] else None


def faults(rows: Mapping[str, object], sides: int | None) -> list[str]:
    """With no number of sides, it is for the smallest real die that has its last face."""
    ranges = {key: faces_of(key) or range(0) for key in rows}
    most = sides or _DICE[-1]
    if odd := [key for key, faces in ranges.items() if not faces or faces[0] < 1 or faces[-1] > most]:
        return [
            f'"{key[:20]}" is no range of faces from 1 to {most}: write one such as "1-3".' for key in odd
        ]
    found: list[str] = []
    owners: dict[int, str] = {}
    for key, faces in ranges.items():
        if shared := [face for face in faces if face in owners]:
            found.append(
                f'"{owners[shared[0]]}" and "{key}" overlap on {_named(shared)}: give each face one row.'
            )
        owners |= dict.fromkeys(faces, key)
    sides = sides or next(die for die in _DICE if die >= max(owners, default=1))
    if gaps := [face for face in range(1, sides + 1) if face not in owners]:
        found.append(f"The d{sides} table has a gap at {_named(gaps)}: give each face one row.")
    return found


def row_keys(rows: Iterable[str]) -> list[str]:
    """The key of each face's row, for a table with no faults."""
    return [key for _, key in sorted((face, key) for key in rows for face in faces_of(key) or ())]


def _named(faces: list[int]) -> str:
    starts, ends = ([face for face in faces if face + step not in faces] for step in (-1, 1))
    return ", ".join(
        f"{low}-{high}" if high > low else str(low) for low, high in zip(starts, ends, strict=True)
    )
