"""Sets a game up from an ASCII map and plays it with scripted dice, through the public interface.

In a map, cells are separated by spaces and the top left is square 1,1:

    H   the hero            .   floor           #   rock
    g   a monster (see `monsters`); `gg` is a stack of two
    $   a chest; `$L` is locked and `$T` trapped. It can share a cell: `g$`
    .2  a digit puts the cell in that room. Rooms with monsters are held, and the others explored

Monsters in the hero's room are lettered A, B, C... in reading order. Doors and chests count from 1.
"""

import re

from msgspec import structs

import undercroft
from undercroft.dungeon.ground import free_ground
from undercroft.dungeon.plan import Plan
from undercroft.dungeon.squares import NORTH, STEP_NAMES, point, square_at
from undercroft.engine.dice import Dice
from undercroft.engine.packs import load_content
from undercroft.engine.starting import begin
from undercroft.games.pocket.gear import equip
from undercroft.games.pocket.inventory import new_item
from undercroft.games.pocket.layout import claim_behind
from undercroft.games.pocket.monsters import enlist, make_monster
from undercroft.games.pocket.rules import RULES
from undercroft.games.pocket.state import Chest, Fight, Hero, Item, Pocket, Room, Setup
from undercroft.games.pocket.stats import stats

STEP_BY_NAME = {name: step for step, name in STEP_NAMES.items()}


class Scenario:
    """A game in own-dice mode, whose every die is answered from a script."""

    def __init__(self, game, dice=()):
        self.game = game
        self.dice = list(dice)
        self.events = [event for entry in game.journal() for event in entry.events]
        self._roll()

    def choose(self, *choice_ids, dice=(), **fields):
        """Make choices in turn. `dice` are added to the script, and must be used up by the end."""
        self.dice += dice
        for choice_id in choice_ids:
            self.events += self.game.choose(choice_id, **fields)
            self._roll()
        assert not (dice and self.dice), f"dice left over: {self.dice}\n{self.log}"
        assert RULES.faults(self.game.position.snapshot) == []
        return self

    def _roll(self):
        while self.topic == "die":
            assert self.dice, f"the script has no die for: {self.game.view().prompt}\n{self.log}"
            self.events += self.game.choose(f"face:{self.dice.pop(0)}")

    @property
    def state(self):
        return self.game.state

    @property
    def hero(self):
        return self.state.hero

    @property
    def stats(self):
        return stats(self.state)

    @property
    def wounds(self):
        return self.stats.max_hp - self.hero.hp

    @property
    def topic(self):
        return self.game.view().topic

    @property
    def ids(self):
        return [choice.id for choice in self.game.choices]

    @property
    def log(self):
        return "\n".join(event.text for event in self.events)

    @property
    def monsters(self):
        """Those in the fight, by letter."""
        return {monster.letter: monster for monster in self.state.fight.monsters} if self.state.fight else {}

    @property
    def hps(self):
        return {letter: monster.hp for letter, monster in self.monsters.items()}

    @property
    def pack(self):
        return [item.kind for item in self.hero.pack]

    def at(self, letter=None):
        """Where a monster stands, or the hero, as (x, y)."""
        return point((self.monsters[letter] if letter else self.hero).square)

    def caption(self, choice_id):
        return next(choice.caption for choice in self.game.choices if choice.id == choice_id)

    def why_not(self, key):
        """The reason given for something that cannot be chosen."""
        return next(blocked.reason for blocked in self.game.view().blocked if blocked.id == key)


def new_game(dice=(), packs=(), **options):
    """A whole game from its set-up, with scripted dice."""
    return Scenario(undercroft.new("pocket", seed=1, packs=packs, dice="own", **options), dice)


def scenario(
    picture,
    *,
    dice=(),
    profession="warrior",
    race="human",
    attributes=(5, 2, 3),
    max_hp=20,
    hp=None,
    ap=None,
    wearing=("sword",),
    carrying=(),
    spells=(),
    fudge=0,
    rating=0,
    gold=0,
    monsters=None,
    doors=None,
    tier=1,
    package="humanoids",
    setup=None,
    preferences=None,
    packs=(),
    tweak=None,
):
    """Build a position.

    `attributes` are Strength, Agility and Willpower; HP and AP are full unless given.
    `wearing`, `carrying` and `spells` take keys, or (key, changes) as in ("sword", {"hit": 1}).
    Spells are memorized in order, as far as there are slots.
    `monsters` maps the picture's letters to kinds; `g` is a Goblin.
    `doors` maps "x,y side" to "open", "closed", "locked" or "trapped". A shut one needs ground behind it,
    so put it on a south or east wall.
    `tweak` is given the state before play starts, for anything else.
    """
    content = load_content(RULES, packs)
    strength, agility, willpower = attributes
    hero = Hero(
        name="Test",
        race=race,
        profession=profession,
        strength=strength,
        agility=agility,
        willpower=willpower,
        max_hp=max_hp,
        fudge=fudge,
        rating=rating,
        gold=gold,
    )
    state = Pocket(
        dice=Dice(1),
        setup=Setup(**(setup or {})),
        hero=hero,
        plan=Plan(content.dungeon.width, content.dungeon.height),
        phase="dungeon",
        package=package,
        tier=tier,
    )
    state.bind(content)
    _draw(state, picture, {"g": "goblin"} | (monsters or {}))
    _hang_doors(state, doors or {})
    _outfit(state, wearing, carrying, spells)
    hero.hp = stats(state).max_hp if hp is None else hp
    hero.ap = stats(state).max_ap if ap is None else ap
    if tweak:
        tweak(state)
    return Scenario(begin(RULES, state, {"dice": "own"} | (preferences or {}), packs=packs), dice)


def _draw(state, picture, legend):
    cells = {
        square_at(x, y): cell
        for y, row in enumerate(picture.strip().splitlines(), start=1)
        for x, cell in enumerate(row.split(), start=1)
        if cell != "#"
    }
    room_of = {square: int(re.sub(r"\D", "", cell) or 1) - 1 for square, cell in cells.items()}
    for index in range(max(room_of.values()) + 1):
        state.plan.add_room(tuple(square for square in cells if room_of[square] == index))
    state.hero.square = next(square for square, cell in cells.items() if "H" in cell)
    found = [
        make_monster(state, legend[letter], room_of[square], square)
        for square, cell in cells.items()
        for letter in re.findall("[a-z]", cell)
    ]
    for index in range(len(state.plan.rooms)):
        lurkers = tuple(monster for monster in found if monster.home == index)
        boss = any(state.kind(monster).boss for monster in lurkers)
        state.rooms.append(Room(index + 1, "held" if lurkers else "explored", boss, lurkers=lurkers))
        if not lurkers:
            state.explored, state.last_explored = state.explored + 1, index
    for square, cell in cells.items():
        for lock in re.findall(r"\$([LT]?)", cell):
            state.chests.append(Chest(len(state.chests) + 1, square, locked=lock == "L", trapped=lock == "T"))
    if lurkers := state.room.lurkers:
        state.change_room(state.here, lurkers=())
        state.fight = Fight(round=1)
        for monster in lurkers:
            enlist(state, monster)


def _hang_doors(state, doors):
    corner = min(state.plan.owner)
    state.plan.add_door(corner + NORTH, corner, open=True)
    for place, condition in doors.items():
        x, y, side = re.split("[, ]", place)
        near = square_at(int(x), int(y))
        far = near + STEP_BY_NAME[side]
        claim = () if condition == "open" else claim_behind(state, free_ground(state.plan), near, far)
        state.plan.add_door(near, far, claim, **({} if condition == "closed" else {condition: True}))


def _outfit(state, wearing, carrying, spells):
    def made(spec, make):
        key, changes = (spec, {}) if isinstance(spec, str) else spec
        return structs.replace(make(key), **changes)

    hero = state.hero
    for spec in wearing:
        equip(state, made(spec, lambda key: new_item(state, key)))
    hero.pack += tuple(made(spec, lambda key: new_item(state, key)) for spec in carrying)
    hero.book = tuple(made(spec, Item) for spec in spells)
    hero.memorized = tuple(spell.kind for spell in hero.book)[: stats(state).spell_slots]
