"""The state of a game of Pocket Dungeon. What is frozen is shared between copies."""

from collections.abc import Callable, Hashable
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from msgspec import Struct, structs

from undercroft.dungeon.plan import Door, Plan
from undercroft.engine.lazy import MOST_RECALLED
from undercroft.engine.state import State
from undercroft.games.pocket.content import Content, MonsterKind, Profession

T = TypeVar("T")
Lasts = Literal["round", "spell", "fight", "room"]
Action = Literal["move", "attack", "spell", "scroll"]


class Setup(Struct, frozen=True, kw_only=True):
    """The set-up options. What is left out of the hero is filled in from the profession's ready-made one."""

    profession: str = "warrior"
    monsters: str = "humanoids"
    name: str = ""
    race: str = ""
    race_bonus: str = ""
    strength: int | None = None  # The points assigned, before the race's changes.
    agility: int | None = None
    willpower: int | None = None
    weapon: str = ""
    spells: tuple[str, ...] = ()
    points: Literal[9, 10] = 9
    layout: Literal["auto", "hand"] = "auto"
    ties_pursue: bool = False
    spawn_fudge: bool = False
    punch: bool = False
    last_tier: int = 0  # The game is won after this tier. With 0, the player says when.
    guided: bool = False


class Item(Struct, frozen=True, omit_defaults=True, gc=False, cache_hash=True):
    """A possession, or a spell in the book. Its numbers are what Bonus Rating has added."""

    kind: str
    number: int = 0
    rating: int = 0
    range: int = 0
    damage: int = 0
    hit: int = 0
    armor: int = 0
    aspects: tuple[str, ...] = ()
    charges: int = 0

    @property
    def id(self) -> str:
        return f"{self.kind}-{self.number}" if self.number else self.kind


class Effect(Struct, frozen=True, gc=False, cache_hash=True):
    """A passing change to the hero, from the ability, spell or scroll `source`."""

    source: str
    stat: str
    amount: int
    lasts: Lasts
    rooms: int = 1


class Hero(Struct, kw_only=True, gc=False):
    """The attributes here are the permanent ones: `stats` gives the current values."""

    name: str
    race: str
    profession: str
    strength: int
    agility: int
    willpower: int
    max_hp: int = 0
    hp: int = 0
    ap: int = 0
    weapon: Item | None = None
    armor: Item | None = None
    shield: Item | None = None
    pack: tuple[Item, ...] = ()
    book: tuple[Item, ...] = ()
    memorized: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()
    fudge: int = 0
    rating: int = 0
    gold: int = 0
    square: int = 0

    def worn(self) -> list[Item]:
        return list(filter(None, (self.weapon, self.armor, self.shield)))

    def carried(self, kind: str) -> Item | None:
        for item in self.pack:
            if item.kind == kind:
                return item
        return None

    def spell(self, key: str) -> Item:
        for spell in self.book:
            if spell.kind == key:
                return spell
        raise KeyError(key)

    def under(self, source: str) -> bool:
        for effect in self.effects:  # noqa: SIM110 (a generator is three times slower)
            if effect.source == source:
                return True
        return False

    def effect_total(self, stat: str) -> int:
        total = 0
        for effect in self.effects:
            if effect.stat == stat:
                total += effect.amount
        return total


class Monster(Struct, omit_defaults=True, gc=False):
    kind: str
    home: int
    square: int
    hp: int
    max_hp: int
    defense: int
    move: int
    extra_damage: int = 0  # From tiers past the package's last.
    letter: str = ""
    spawned: bool = False  # Summoned or split off.
    has_summoned: bool = False
    # The rest lasts for one fight.
    just_arrived: bool = False
    down: bool = False
    blinded: int = 0
    enfeebled: int = 0
    afraid: int = 0
    tangled: int = 0
    limping: bool = False
    next_move: int = 0  # When limping: the first round in which it may move, or 0 to miss its next move.
    hits: int = 0
    fooled: bool = False  # It has had its one chance to notice a sneaking hero.


class Room(Struct, frozen=True, omit_defaults=True, gc=False):
    """`held` until its fight is won, `cleared` while the hero loots it, and then `explored`."""

    number: int
    status: Literal["held", "cleared", "explored"] = "held"
    boss: bool = False
    special: str = ""
    uses: int = 0
    lurkers: tuple[Monster, ...] = ()  # Those waiting for the hero to come back. Never changed in place.
    slain: int = 0
    alert: bool = False  # A Sneak has failed here.


class Chest(Struct, frozen=True, omit_defaults=True, gc=False):
    number: int
    square: int
    open: bool = False
    locked: bool = False
    trapped: bool = False
    foreseen: str = ""  # The treasure table that Divination fixed.


class Fight(Struct, gc=False):
    monsters: list[Monster] = []
    traps: tuple[int, ...] = ()
    round: int = 0
    begun: bool = False  # The hero has acted or attacked: it is too late to Sneak.
    sneaking: bool = False
    chilled: bool = False
    vigil: bool = False  # The Cleric prays and heals, round after round, without being asked.
    next_actions: int = 1
    # The rest is this round's.
    actions: int = 1
    taken: tuple[Action, ...] = ()
    used: tuple[str, ...] = ()
    struck: tuple[str, ...] = ()
    splash: int = 0

    def copy(self) -> "Fight":
        return structs.replace(self, monsters=list(map(structs.replace, self.monsters)))


class Pocket(State, kw_only=True):
    setup: Setup
    hero: Hero
    plan: Plan
    phase: Literal["creation", "birth", "dungeon", "camp"]
    package: str
    tier: int = 1
    rooms: list[Room] = []  # In step with the plan's rooms.
    chests: list[Chest] = []
    fight: Fight | None = None
    explored: int = 0
    last_explored: int | None = None
    kills: int = 0  # In this dungeon, those that count towards Fudge Points.
    kills_credited: int = 0
    slain: int = 0  # Over the whole campaign, of every sort.
    items_found: int = 0
    killed_by: str = ""

    def bind(self, content: Content) -> None:
        self.content: Content = content
        self.plan.sort_doors()
        self.stats_memo: tuple[object, Any] = (None, None)
        self._memos: dict[object, tuple[object, Any]] = {}

    def copy(self) -> Self:
        twin = super().copy()
        twin.hero = structs.replace(self.hero)
        twin.plan = self.plan.copy()
        twin.rooms = self.rooms.copy()
        twin.chests = self.chests.copy()
        twin.fight = self.fight and self.fight.copy()
        twin._memos = self._memos.copy()  # A basis may rely on what can follow what within one game.
        return twin

    def derived(self, derive: "Callable[[Pocket], T]", basis: tuple[object, ...]) -> T:
        """`derive(self)`, worked out again only when `basis`, which is all that it reads, has changed."""
        memo = self._memos.get(derive)
        if memo is None or memo[0] != basis:
            memo = self._memos[derive] = (basis, derive(self))
        return memo[1]

    def shared(self, derive: "Callable[[Pocket], T]", basis: tuple[Hashable, ...]) -> T:
        """Like `derived`, but kept for many a `basis`, and for every game with this content. It is slower."""
        memos, key = self.content.memos, (derive, basis)
        value: T | None = memos.get(key)
        if value is None:
            if len(memos) >= MOST_RECALLED:
                memos.clear()
            value = memos[key] = derive(self)
        return value

    if TYPE_CHECKING:

        @property
        def combat(self) -> Fight:
            """The fight, for rules that only run during one."""
            return Fight()

    @property
    def here(self) -> int:
        """The index of the hero's room."""
        return self.plan.owner[self.hero.square]

    @property
    def room(self) -> Room:
        return self.rooms[self.plan.owner[self.hero.square]]

    @property
    def profession(self) -> Profession:
        return self.content.professions[self.hero.profession]

    def kind(self, monster: Monster) -> MonsterKind:
        return self.content.monsters[monster.kind]

    def name(self, monster: Monster) -> str:
        kind = self.content.monsters[monster.kind]
        return kind.name if kind.boss else f"{kind.name} {monster.letter}".rstrip()

    def change_room(self, index: int, **changes: object) -> None:
        self.rooms[index] = structs.replace(self.rooms[index], **changes)

    def change_barrier(self, barrier: Door | Chest, **changes: object) -> None:
        if isinstance(barrier, Door):
            self.plan.change_door(barrier, **changes)
        else:
            self.chests[barrier.number - 1] = structs.replace(self.chests[barrier.number - 1], **changes)


# The same slot under a second name. A real property cost a twentieth of all inline play.
setattr(Pocket, "combat", Pocket.fight)  # noqa: B010
