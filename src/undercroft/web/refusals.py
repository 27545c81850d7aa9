"""Every refusal is a status and one line, as JSON for a program or as a page for a person."""

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response

from undercroft.engine.errors import UndercroftError
from undercroft.engine.text import capital, printable
from undercroft.store import StaleGame, StoreError, UnknownGame
from undercroft.web.rendering import page

_STATUSES = {UnknownGame: 404, StaleGame: 409, StoreError: 503}


class Refusal(UndercroftError):
    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def wants_json(request: Request) -> bool:
    return request.url.path.startswith("/api/") or "application/json" in request.headers.get("accept", "")


def refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        status = error.status_code
        message = "There is no such page." if status == 404 else f"{error.detail}."
    else:
        status = error.status if isinstance(error, Refusal) else _status_of(error)
        message = printable(str(error))
    if isinstance(error, StoreError) and request.app.state.site.keyed:
        # Whoever asks may have no key: that cannot be checked without the database.
        message = capital(message.replace(str(request.app.state.keeper.at_hand.path), "the host's database"))
    if wants_json(request):
        return JSONResponse({"error": message}, status)
    return page("refusal.html", status=status, message=message)


def _status_of(error: Exception) -> int:
    return next((status for kind, status in _STATUSES.items() if isinstance(error, kind)), 400)
