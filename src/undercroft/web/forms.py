"""Reading what a request sends, with a clear refusal for whatever is malformed."""

from typing import TypeVar

import msgspec
from starlette.datastructures import ImmutableMultiDict
from starlette.requests import Request

from undercroft.engine.errors import quoted
from undercroft.web.refusals import Refusal

T = TypeVar("T")

MOST_FIELDS = 100


async def read_json(request: Request, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(await request.body(), type=shape)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        raise Refusal(400, f"The body is not the JSON that this route takes: {str(error)[:200]}.") from None


async def read_form(request: Request) -> dict[str, str]:
    async with request.form(max_files=0, max_fields=MOST_FIELDS) as form:
        return flattened(form)  # type: ignore[arg-type]


def flattened(values: ImmutableMultiDict[str, str]) -> dict[str, str]:
    """Several values under one name, as checkboxes send them, are joined by commas."""
    return {name: ",".join(values.getlist(name)) for name in values}


def whole_number(text: str | None, name: str, default: int | None = None) -> int:
    if not text and default is not None:
        return default
    if not text or len(text) > 19 or not text.strip().removeprefix("-").isdecimal():
        raise Refusal(400, f"The {name} is a whole number of at most 18 digits, not {quoted(text or '')}.")
    return int(text)
