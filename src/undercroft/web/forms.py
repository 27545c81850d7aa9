"""Reading what a request sends, with a clear refusal for whatever is malformed."""

from typing import NamedTuple, TypeVar

import msgspec
from starlette.datastructures import ImmutableMultiDict, UploadFile
from starlette.exceptions import HTTPException
from starlette.requests import Request

from undercroft.engine.errors import quoted
from undercroft.web.refusals import Refusal

T = TypeVar("T")

MOST_FIELDS = 100
MOST_FIELDS_WITH_A_FILE = 500


class Upload(NamedTuple):
    name: str
    data: bytes


async def read_json(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.body(), type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(400, f"The body is not the JSON that this route takes: {str(error)[:200]}.") from None


async def read_form(request: Request) -> dict[str, str]:
    async with request.form(max_files=0, max_fields=MOST_FIELDS) as form:
        return flattened(form)  # type: ignore[arg-type]


async def read_upload(
    request: Request, longest_field: int
) -> tuple[ImmutableMultiDict[str, str], Upload | None]:
    """A form's fields, and its file if one was chosen. The guard has bounded the whole."""
    try:
        async with request.form(
            max_files=1, max_fields=MOST_FIELDS_WITH_A_FILE, max_part_size=longest_field
        ) as form:
            items = form.multi_items()
            given = ImmutableMultiDict([(name, value) for name, value in items if isinstance(value, str)])
            for _, file in items:
                if isinstance(file, UploadFile) and file.filename:
                    return given, Upload(file.filename, await file.read())
            return given, None
    except HTTPException as error:
        if "exceeded maximum size" not in error.detail:
            raise
        words = f"A field is over the limit of {size_in_words(longest_field)}: shorten it, or send a file."
        raise Refusal(413, words) from None


def size_in_words(size: int) -> str:
    return f"{size >> 20} MB" if size >> 20 else f"{size >> 10} kB"


def flattened(values: ImmutableMultiDict[str, str]) -> dict[str, str]:
    """Several values under one name, as checkboxes send them, are joined by commas."""
    return {name: ",".join(values.getlist(name)) for name in values}


def whole_number(text: str | None, name: str, default: int | None = None) -> int:
    if not text and default is not None:
        return default
    if not text or len(text) > 19 or not text.strip().removeprefix("-").isdecimal():
        raise Refusal(400, f"The {name} is a whole number of at most 18 digits, not {quoted(text or '')}.")
    return int(text)
