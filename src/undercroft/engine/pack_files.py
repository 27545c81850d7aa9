"""Reads a pack from the bytes of a TOML file."""

import codecs
import tomllib

from undercroft.engine.errors import BadPack
from undercroft.engine.packs import Pack

LARGEST_PACK = 5 * 2**20


def read_pack(data: bytes, name: str) -> Pack:
    """`name` is the file's, for errors."""
    if len(data) > LARGEST_PACK:
        raise BadPack(f"{name} is over the limit of {LARGEST_PACK >> 20} MB for a pack.")
    try:
        pack = tomllib.loads(_decoded(data).replace("\r\n", "\n").replace("\r", "\n"))
    except RecursionError:
        raise BadPack(f"{name} is nested too deeply to be a pack.") from None
    except ValueError as error:
        raise BadPack(f"{name} is not a TOML pack: {str(error)[:200]}.") from None
    if not pack:
        raise BadPack(f"{name} is empty: a pack needs at least one table.")
    return pack


def _decoded(data: bytes) -> str:
    """As editors really save text."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16")
    if b"\0" in data[:2]:
        return data.decode("utf-16-be" if data[0] == 0 else "utf-16-le")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")
