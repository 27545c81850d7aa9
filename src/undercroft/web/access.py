"""Who is asking, and what they may see and do."""

from msgspec import Struct
from starlette.requests import Request

from undercroft.engine.game import Game
from undercroft.engine.packs import Pack
from undercroft.store.keys import Grant
from undercroft.store.shelf import added_packs
from undercroft.web.guard import Site
from undercroft.web.keeper import Keeper
from undercroft.web.refusals import Refusal

COOKIE = "undercroft-key"
NO_KEY = "This needs a key: open the link that the host gave you. If you have, it has been revoked."


class Visitor(Struct, frozen=True):
    """The host, or somebody with a seat at some games."""

    is_host: bool
    grants: tuple[Grant, ...] = ()

    def may_see(self, game_id: str) -> bool:
        return self.is_host or any(grant.game_id == game_id for grant in self.grants)

    def must_be_host(self) -> None:
        if not self.is_host:
            raise Refusal(403, "Only the host can do that.")

    def seats(self, game_id: str, game: Game) -> list[str]:
        """The host may sit in any seat that is not a bot's."""
        if self.is_host:
            return [seat for seat, bot in game.rules.seats(game.state).items() if bot is None]
        return [grant.seat for grant in self.grants if grant.game_id == game_id and grant.seat]

    def seat(self, game_id: str, game: Game, wanted: str | None) -> str:
        """With none wanted, the first of its seats that is being waited for: several may share a screen."""
        seats = self.seats(game_id, game)
        if not seats or (wanted and wanted not in seats):
            raise Refusal(403, "That seat is not yours.")
        if game.rules.free_order:  # Nobody has the turn, so there is none to follow.
            return wanted or seats[0]
        return wanted or next((offer.seat for offer in game.choices if offer.seat in seats), seats[0])


def keeper_of(request: Request) -> Keeper:
    keeper: Keeper = request.app.state.keeper
    return keeper


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def visitor_of(request: Request) -> Visitor:
    """Refuses anyone with no key, and anyone with none for the game that the address names."""
    if not site_of(request).keyed:
        return Visitor(is_host=True)
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    cookies = [value for name, value in request.cookies.items() if name.startswith(COOKIE)]
    keys = [bearer.strip()] if scheme.lower() == "bearer" else cookies[:200]
    grants = keeper_of(request).at_hand.keys.grants(keys)
    if not grants:
        raise Refusal(401, NO_KEY)
    visitor = Visitor(any(grant.game_id is None for grant in grants), tuple(grants))
    if "game_id" in request.path_params and not visitor.may_see(request.path_params["game_id"]):
        raise Refusal(403, "Your key does not open that game.")
    return visitor


async def host_only(request: Request) -> None:
    (await visitor_of(request)).must_be_host()


def packs_of(request: Request, game: str) -> list[Pack]:
    """The homebrew that a new game of that name is played with."""
    return added_packs(game, keeper_of(request).folder)
