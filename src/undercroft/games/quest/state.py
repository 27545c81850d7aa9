"""The set-up, the heroes, their foes and the land."""

from typing import ClassVar, Literal

from msgspec import Struct

from undercroft.games.quest.content import Content
from undercroft.games.quest.solo.state import Adventure
from undercroft.games.quest.things import FoeKind, Item, Range, Stat, Talent
from undercroft.roleplay.state import Tabletop

STARTING_FATE = 7
MOST_BONDS = 8
Status = Literal["up", "dying", "stable", "sealed", "dead", "retired"]


class Setup(Struct, frozen=True):
    mode: Literal["solo", "table"] = "solo"
    title: str = ""
    players: int = 3  # The seats at a table, besides the Guide's.
    hero: str = ""  # In solo play: a class, or "build" to make one in the game.
    name: str = ""
    miss_xp: bool = True  # Every 6- marks XP, and not only where a move says so.
    self_healing: bool = False  # A healer's kit may be used on oneself.


class Boost(Struct, frozen=True, omit_defaults=True):
    """A forward or an ongoing. One with a `condition` counts only once it has been readied."""

    amount: int
    source: str
    move: str = ""
    condition: str = ""
    ready: bool = False


class Held(Struct):
    item: Item
    uses: int = 0
    ammo: int = 0
    equipped: bool = False  # In hand, or worn.
    unloaded: bool = False
    thrown: bool = False
    coating: str = ""  # A poison's effect, for its next hit.


class Bond(Struct, frozen=True):
    hero: str
    text: str


class Hero(Struct):
    """`status` "sealed" is marked as Death's own, and still standing. `seat` is "" for a companion."""

    id: str
    seat: str
    name: str
    calling: str
    stats: dict[Stat, int]
    hp: int
    look: str = ""
    level: int = 1
    xp: int = 0
    fate: int = STARTING_FATE
    coins: int = 0
    status: Status = "up"
    talents: list[str] = []
    items: dict[str, Held] = {}
    debilities: list[Stat] = []
    poisons: list[str] = []
    forwards: list[Boost] = []
    ongoing: list[Boost] = []
    preparation: int = 0
    prepared: bool = False  # One preparation is to be spent on the next roll.
    aided_by: str = ""
    cover: int = 0
    dazed: bool = False
    bonds: list[Bond] = []
    followers: list[str] = []
    fed: bool = False  # It has eaten since it last slept.
    potions_today: int = 0
    potion_resistant: bool = False
    wild_magic: bool = False  # Fate has made its spells' backlash worse.
    wound: int = 0  # The damage of its latest wound, while Fate could still cancel it.
    wounded_from: tuple[int, Status] = (0, "up")  # Its HP and status before that.
    wounded_by: int = 0  # The roll that the wound came of, if any.
    last_roll: int = 0  # The result that Fate could still change.
    last_breath: int = 0  # The Last Breath that its latest wound brought.


class Foe(Struct):
    id: str
    kind: FoeKind
    name: str
    hp: int
    range: Range = "close"  # From the party.
    hidden: bool = True
    cover: int = 0
    dazed: bool = False  # It loses its next attack.
    focus: str = ""  # The only hero that it will attack.
    poisons: list[str] = []


class Place(Struct):
    name: str
    x: int
    y: int
    kind: Literal["town", "site", "wild"] = "site"
    hidden: bool = False
    trouble: list[str] = []  # The heroes who have caused some here.


class Route(Struct):
    ends: tuple[str, str]
    days: int
    safe: bool


class Land(Struct):
    """The overland map. On a journey the party is `travelled` days from `at`, towards `heading`."""

    places: dict[str, Place] = {}
    routes: dict[str, Route] = {}
    at: str = ""
    heading: str = ""
    travelled: int = 0
    day: int = 1
    has_the_drop: bool = False


class Quest(Tabletop, kw_only=True):
    not_amounts: ClassVar[tuple[str, ...]] = (
        *Tabletop.not_amounts,
        "last_roll",
        "last_breath",
        "wound",
        "wounded_by",
        "cover",
        "travelled",
        "potions_today",
    )

    setup: Setup
    heroes: dict[str, Hero] = {}
    foes: dict[str, Foe] = {}
    land: Land
    goals: dict[str, str] = {}  # Projects being pursued, each with its requirements.
    own_items: dict[str, Item] = {}
    own_foes: dict[str, FoeKind] = {}
    own_moves: dict[str, Talent] = {}  # Every hero may roll these.
    house_rules: dict[str, str] = {}  # The table's own words for a stock move.
    adventure: Adventure | None = None

    def bind(self, content: Content) -> None:
        self.content: Content = content

    @property
    def party(self) -> list[Hero]:
        return [hero for hero in self.heroes.values() if hero.status not in ("dead", "retired")]

    @property
    def foes_in_view(self) -> list[Foe]:
        return [foe for foe in self.foes.values() if foe.hp > 0 and not foe.hidden]

    def hero_at(self, seat: str) -> Hero | None:
        return next((hero for hero in self.party if hero.seat == seat), None)

    def talent(self, key: str) -> Talent:
        return self.own_moves.get(key) or self.content.talents[key]
