"""A table with a Game Master, set by hand and played with scripted dice."""

from functools import cache

import pytest

import undercroft
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.starting import begin
from undercroft.games.tiny import enemies, measure, sheet
from undercroft.games.tiny.making.creation import gain_trait, seat_hero
from undercroft.games.tiny.rules import RULES
from undercroft.games.tiny.state import Fight, Held, Hero
from undercroft.games.tiny.things import EnemyKind

CLOSE, NEAR, FAR = 0, 1, 2
HIT, MISS = (5, 2), (2, 3)  # On two dice, and neither is critical.


@cache
def _blank(**setup):
    return undercroft.new("tiny", 1, mode="table", **setup).position.snapshot


PACK = _blank().content


def table(players=3, **setup):
    """A state with nobody in it, to change at will and then `Play`. The Game Master plays the enemies."""
    state = _blank(players=players, **setup).copy()
    state.enemies_act, state.serial = False, 100
    return state


def add_hero(state, *traits, heritage="human", holding=("dagger",), carrying=(), **fields):
    """Ada, Bo and Cy are h1, h2 and h3. Each is proficient with light weapons, and has mastered none.

    An item's id is its key in the pack, with a 2 or a 3 after it if it is Bo's or Cy's.
    """
    number, born = len(state.heroes) + 1, PACK.heritages[heritage]
    hero = Hero(
        id=f"h{number}",
        name=("Ada", "Bo", "Cy")[number - 1],
        hp=born.hp,
        seat=f"player-{number}",
        heritage=heritage,
        icon=born.icon,
        traits=[born.trait],
        groups=["light"],
    )
    for key in (*holding, *carrying):
        sheet.give(state, hero, Held(PACK.items[key]), key in holding, key + str(number) * (number > 1))
    for key in traits:
        gain_trait(state, hero, key)
    hero.hp = sheet.max_hp(state, hero)
    seat_hero(state, hero)
    for name, value in fields.items():
        setattr(hero, name, value)
    if not hero.hp and hero.up:
        hero.status = "dying"
    return hero


def add_foe(state, *traits, away=CLOSE, at=None, **numbers):
    """They are e1, e2... By default an Ogre of 8 HP, with two light attacks, Close to the party."""
    kind = EnemyKind(**{"name": "Ogre", "hp": 8, "traits": traits} | numbers)
    serial, state.serial = state.serial, len(state.enemies)
    foe = enemies.summon(state, kind, at or measure.zone_from(measure.CENTRE, away, len(state.enemies)))
    foe.mark, state.serial = "ABCDEF"[len(state.enemies) - 1], serial
    return foe


def party(*traits, **hero):
    """A state with Ada alone in it."""
    state = table()
    add_hero(state, *traits, **hero)
    return state


def fighting(state):
    """Round 1, in which all who have no other initiative go first."""
    state.fight = Fight()
    for figure in state.figures:
        figure.fighting = True
    for hero in state.party:
        hero.initiative = hero.initiative or "first"
    return Play(state)


def duel(*traits, away=CLOSE, foe=(), setup=None, **hero):
    """Ada against an Ogre that has the traits in `foe`. It is her turn, unless her initiative is "last"."""
    state = table(**setup or {})
    add_hero(state, *traits, **hero)
    add_foe(state, *foe, away=away)
    return fighting(state)


class Play:
    """Every die is typed in, and a command must take exactly the dice that it is given.

    A command needs no seat if only one has it.
    """

    def __init__(self, state, game=None):
        self.game = game or begin(RULES, state, {"dice": "own"})

    @property
    def state(self):
        return self.game.state

    @property
    def ada(self):
        return self.state.heroes["h1"]

    @property
    def bo(self):
        return self.state.heroes["h2"]

    @property
    def ogre(self):
        return self.state.enemies["e1"]

    @property
    def wants_a_die(self):
        return self.game.choices[0].id.startswith("face:") if self.game.choices else False

    def copy(self):
        return Play(None, self.game.copy())

    def ids(self, seat=None):
        return [each.id.partition("@")[0] for each in self.game.choices if seat in (None, each.seat)]

    def offer(self, command):
        return next(each for each in self.game.choices if command in (each.id, each.id.partition("@")[0]))

    def odds(self, command):
        return self.offer(command).caption.odds

    def story(self, seat="guide"):
        return " ".join(event.text for entry in self.game.journal(seat) for event in entry.events)

    def waiting(self):
        return [pending.kind for pending in self.state.pending.values()]

    def movers(self):
        return [each.id for each in self.state.figures if each.to_act]

    def last_roll(self):
        return max(map(int, self.state.results))

    def start(self, command, /, **fields):
        """As far as its first die."""
        self.game.choose(self.offer(command).id if command in self.ids() else command, **fields)
        return self

    def roll(self, *dice):
        for face in dice:
            assert self.wants_a_die, f"fewer dice were rolled than {dice}"
            self.game.choose(f"face:{face}")
        return self

    def do(self, command, /, *dice, **fields):
        self.start(command, **fields).roll(*dice)
        assert not self.wants_a_die, f"more dice were rolled than {dice}"
        assert RULES.faults(self.game.position.snapshot) == []
        return self

    def attack(self, *dice, weapon="dagger", target="e1"):
        return self.do(f"attack:h1:{weapon}:{target}", *dice)

    def be_attacked(self, *dice, target="h1"):
        return self.do(f"attack:e1:own:{target}", *dice)

    def end(self, *figures):
        for figure in figures:
            self.do(f"end-turn:{figure}")
        return self

    def pick(self, kind, key, /, *dice):
        """Answers the oldest question of that kind."""
        pending = next(each for each in self.state.pending.values() if each.kind == kind)
        return self.do(f"pick:{pending.number}:{key}", *dice)

    def refusal(self, command, /, **fields):
        before = self.game.revision
        with pytest.raises(IllegalChoice) as refused:
            self.start(command, **fields)
        assert self.game.revision == before
        return str(refused.value)

    def dice_for(self, command, /, **fields):
        """How many it rolls, if each shows a 2. It is tried on a copy."""
        twin, rolled = self.copy().start(command, **fields), 0
        while twin.wants_a_die:
            twin.roll(2)
            rolled += 1
        return rolled
