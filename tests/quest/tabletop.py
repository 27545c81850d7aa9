"""A campaign with a Guide and ready-made heroes, played with scripted dice."""

import undercroft
from undercroft.engine.starting import begin
from undercroft.games.quest.harm import place_foe
from undercroft.games.quest.kit.creation import new_hero
from undercroft.games.quest.things import STATS, FoeKind


def campaign(*names, plain=True, calling="fighter", **setup):
    """A state, to change at will and then `Play`. The heroes are h1, h2... in the seats player-1, player-2...

    A `plain` hero has every stat at +0, no gear and no class moves, and so 10 HP.
    """
    names = names or ("Ada",)
    state = undercroft.new("quest", 1, mode="table", players=len(names), **setup).position.snapshot.copy()
    for number, name in enumerate(names, 1):
        state.serial = number - 1
        hero = new_hero(state, calling, name, f"player-{number}")
        if plain:
            hero.stats, hero.items, hero.talents, hero.hp = dict.fromkeys(STATS, 0), {}, [], 10
    state.serial = 100
    return state


def add_foe(state, at="close", hidden=False, **numbers):
    """By default an Ogre of 6 HP, no armor and 2 damage."""
    return place_foe(state, FoeKind(**{"name": "Ogre", "hp": 6} | numbers), at, hidden)


class Play:
    """Every die is typed in. An id with no seat is player-1's."""

    def __init__(self, state):
        self.game = begin(undercroft.new("quest", 1, mode="table").rules, state, {"dice": "own"})

    @property
    def state(self):
        return self.game.state

    @property
    def hero(self):
        return self.state.heroes["h1"]

    def ids(self, seat="player-1"):
        return [choice.id.partition("@")[0] for choice in self.game.choices if choice.seat == seat]

    def story(self, seat="guide"):
        return " ".join(event.text for entry in self.game.journal(seat) for event in entry.events)

    def waiting(self):
        return [pending.kind for pending in self.state.pending.values()]

    def do(self, command, /, *dice, **fields):
        self.game.choose(command if "@" in command else f"{command}@player-1", **fields)
        for face in dice:
            self.game.choose(f"face:{face}")
        return self

    def guide(self, command, /, *dice, **fields):
        return self.do(f"{command}@guide", *dice, **fields)

    def pick(self, kind, key="", /, *dice, **fields):
        """Answers the oldest decision of that kind, from whichever seat it waits for."""
        pending = next(each for each in self.state.pending.values() if each.kind == kind)
        seat = self.state.heroes[pending.owner].seat if pending.owner else "guide"
        return self.do(f"pick:{pending.number}:{key}".rstrip(":") + f"@{seat}", *dice, **fields)
