"""Shorthand for scenario tests that play whole rounds and walk from room to room."""

SURROUNDED = """
    . g . .
    g H . g
"""
"""A and B are beside the hero, and C is two squares away."""

WAY_ON = {"1,1 south": "closed"}
NO_LOOT = 6


def foes(**numbers):
    """A tweak that gives each monster 30 HP, so that any damage can be read off, and any other numbers."""

    def tweak(state):
        for monster in state.fight.monsters:
            monster.hp = monster.max_hp = 30
            for name, value in numbers.items():
                setattr(monster, name, value)

    return tweak


def dealt(game):
    """The HP that each living monster has lost, in the order of their letters."""
    return [monster.max_hp - monster.hp for _, monster in sorted(game.monsters.items())]


def play(game, *choice_ids, dice=()):
    """Make the choices and see the round out, whether or not the game stops to ask. All dice must be used."""
    game.dice += dice
    game.choose(*choice_ids)
    if "end-round" in game.ids:
        game.choose("end-round")
    assert not game.dice, f"dice left over: {game.dice}\n{game.log}"
    return game


def offered(game, key):
    """The open choices for one ability, spell or item."""
    return [choice for choice in game.ids if choice.partition(":")[0] == key]


def next_room(game, kobold=False):
    """Open a door on a small room with one exit and no chest: empty, or with one Kobold."""
    door = next(choice for choice in game.ids if choice.startswith("open:door"))
    return game.choose(door, dice=[1, 1, 2 if kobold else 1, 1])


def equip(game, kind):
    return game.choose(next(choice for choice in game.ids if choice.startswith(f"equip:{kind}-")))


def can_equip(game, kind):
    return any(choice.startswith(f"equip:{kind}-") for choice in game.ids)
