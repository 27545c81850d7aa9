"""The set-up, the figures, the fight, and the Tests that are under way."""

from typing import ClassVar, Literal

from msgspec import Struct

from undercroft.games.tiny.content import Content
from undercroft.games.tiny.things import Element, EnemyKind, Item
from undercroft.roleplay.state import Tabletop

Status = Literal["up", "dying", "failing", "dead"]
"""One who is `failing` has one Save left."""
Phase = Literal["first", "enemies", "last"]
Turn = Literal["", "ready", "acting", "done"]
Holds = Literal["nothing", "enemies", "obstacle", "trap", "lair"]


class Setup(Struct, frozen=True):
    mode: Literal["solo", "together", "table"] = "solo"
    measure: Literal["ranges", "grid"] = "ranges"
    party: tuple[str, ...] = ()  # In solo play: ready-made adventurers, or "build" for one made in the game.
    players: int = 3
    title: str = ""
    growth: Literal["simple", "xp"] = "simple"
    heavy_once: bool = False  # A heavy weapon attacks once a turn.
    two_dice_crits: bool = False  # A lone die makes no critical hit or miss.
    prestige: bool = False  # Prestige traits may be learned.


class Held(Struct, omit_defaults=True):
    item: Item
    in_hand: bool = False
    unloaded: bool = False
    fired: bool = False  # In this fight.
    empty: bool = False
    may_retest: bool = False  # It has just run out, and nobody has shared with it yet.
    broken: bool = False


class Dropped(Struct):
    held: Held
    at: int
    owner: str


class Sway(Struct, frozen=True):
    """The Game Master's word on a figure's next Test."""

    helps: bool
    why: str


class Figure(Struct, kw_only=True):
    """`at` is a square of the grid or, off the grid, a zone: see `measure`."""

    id: str
    name: str
    hp: int
    traits: list[str] = []
    items: dict[str, Held] = {}
    status: Status = "up"
    at: int = 0
    armor: int = 0  # What is left of an Armor Master's extra HP.
    conditions: dict[str, int] = {}  # The turns that each has left, or 0 for one that lasts until a rest.
    spent: list[str] = []  # Traits that have had their one use.
    sway: Sway | None = None
    fighting: bool = False
    fled: bool = False
    turn: Turn = ""
    resumes: Turn | None = None  # What `turn` goes back to, after actions given out of turn.
    actions: int = 0
    struck_with: dict[str, bool] = {}  # What it has attacked with this turn, and whether that is heavy.
    focused: bool = False
    evading: bool = False

    @property
    def up(self) -> bool:
        return self.status == "up"

    @property
    def down(self) -> bool:
        return self.status in ("dying", "failing")

    @property
    def to_act(self) -> bool:
        return self.turn in ("ready", "acting")

    def stop_acting(self) -> None:
        self.turn, self.actions, self.resumes = "done" if self.resumes is None else self.resumes, 0, None


class Hero(Figure, kw_only=True):
    """Its heritage's trait is the first of its `traits`."""

    seat: str
    heritage: str
    icon: str
    groups: list[str] = []
    mastered: list[str] = []
    trade: str = ""
    belief: str = ""
    gold: int = 0
    extra_hp: int = 0
    xp: int = 0
    sessions: int = 0
    traits_owed: int = 0
    initiative: Literal["", "first", "last"] = ""
    answers: dict[str, str] = {}  # Standing answers that are not the defaults.
    slain: bool = False  # By a Save or Die, so that no HP given back can raise it.
    helped_by: list[str] = []  # Outside a fight: who has tried to rouse it since its own last Save.


class Enemy(Figure, kw_only=True):
    kind: EnemyKind
    mark: str = ""  # A letter, which it gets once it is revealed.
    last_hit_by: str = ""

    @property
    def hidden(self) -> bool:
        return not self.mark


class Pool(Struct, frozen=True):
    dice: int
    needs: int
    reasons: tuple[str, ...] = ()

    @property
    def chance(self) -> float:
        return 1 - ((self.needs - 1) / 6) ** self.dice


class Blow(Struct, frozen=True, omit_defaults=True):
    """Damage on its way."""

    target: str
    amount: int
    source: str
    attacker: str = ""
    weapon: str = ""
    element: Element = ""
    magical: bool = False
    condition: str = ""  # What it leaves behind.
    declined: tuple[str, ...] = ()  # The Defenders who have let it by.


class Trial(Struct, frozen=True, omit_defaults=True):
    """A Test, from its asking to its result. `kind` names what comes of it."""

    kind: str
    actor: str
    what: str
    skill: str = "other"
    save: bool = False
    target: str = ""
    item: str = ""
    detail: str = ""
    blow: Blow | None = None
    boons: tuple[str, ...] = ()  # Sources of Advantage that the sheet does not show.
    banes: tuple[str, ...] = ()
    needs: int = 5
    mastered: bool = False
    free: bool = False  # An attack that a trait grants.
    pool: Pool | None = None  # Once it is settled.
    faces: tuple[int, ...] = ()
    passed: bool = False


class Fight(Struct):
    """It is in round 0 until everyone has their initiative."""

    round: int = 0
    phase: Phase = "last"
    unattended: int = 0  # Rounds since a person last did anything.


class Obstacle(Struct):
    name: str
    skill: str


class Room(Struct):
    name: str
    squares: tuple[int, ...]
    threshold: int
    parent: str
    seen: bool = False
    # The rest is for a delve.
    text: str = ""
    holds: Holds = "nothing"
    what: str = ""
    dark: bool = False
    prize: bool = False
    scouted: Literal["", "tried", "known"] = ""
    done: bool = False


class Delve(Struct):
    number: int = 1
    stage: Literal["making", "gate", "exploring", "facing", "fighting", "won"] = "making"
    site: str = ""
    at: str = ""
    hours: int = 0  # To spare.
    size: int = 0  # The party's, on setting out.
    to_make: int = 0
    felled: int = 0


class Draft(Struct):
    """An adventurer in the making: the answers so far, in order."""

    answers: list[str] = []


class Tiny(Tabletop, kw_only=True):
    not_amounts: ClassVar[tuple[str, ...]] = (*Tabletop.not_amounts, "at")

    setup: Setup
    heroes: dict[str, Hero] = {}
    enemies: dict[str, Enemy] = {}
    fight: Fight | None = None
    trials: dict[str, Trial] = {}  # By the number of the pick that waits on it, or of its recent result.
    obstacles: dict[str, Obstacle] = {}
    ground: dict[str, Dropped] = {}
    rooms: dict[str, Room] = {}
    dark: bool = False
    enemies_act: bool = True  # By themselves.
    chosen: str = ""  # The figure that the Game Master, or a solo player, has in hand.
    drafts: dict[str, Draft] = {}
    delve: Delve | None = None

    def bind(self, content: Content) -> None:
        self.content: Content = content

    @property
    def guided(self) -> bool:
        return self.setup.mode == "table"

    @property
    def on_grid(self) -> bool:
        return self.setup.measure == "grid"

    @property
    def party(self) -> list[Hero]:
        return [hero for hero in self.heroes.values() if hero.status != "dead"]

    @property
    def standing_enemies(self) -> list[Enemy]:
        """Hidden ones too."""
        return [each for each in self.enemies.values() if each.up and not each.fled]

    @property
    def foes(self) -> list[Enemy]:
        """Those that are in sight and on their feet."""
        return [each for each in self.standing_enemies if each.mark]

    @property
    def figures(self) -> list[Figure]:
        return [*self.heroes.values(), *self.enemies.values()]

    def figure(self, key: str) -> Figure:
        return self.heroes.get(key) or self.enemies[key]

    def hero_at(self, seat: str | None) -> Hero | None:
        return next((hero for hero in self.party if hero.seat == seat), None)

    def side_of(self, figure: Figure) -> list[Figure]:
        """Its living allies that are where it is, and itself."""
        own = self.party if isinstance(figure, Hero) else self.foes
        return [each for each in own if each.fighting == figure.fighting or each is figure]

    def against(self, figure: Figure) -> list[Figure]:
        """Those that it can attack."""
        others = self.enemies if isinstance(figure, Hero) else self.heroes
        return [each for each in others.values() if each.fighting and each.status == "up"]
