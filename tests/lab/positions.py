"""Positions and packs whose odds can be worked out by hand."""

import undercroft
from tests.pocket.scenario import scenario

MARKUP = '<img src=x onerror="alert(1)">'


def kobolds_that(**numbers):
    """A pack in which the first rooms hold only Kobolds, and Kobolds have these numbers."""
    return {"monsters": {"kobold": numbers}, "tables": {"monsters": [1]}}


DEADLY = kobolds_that(name="Doom", defense=99, move=9, range=9, attacks=[{"att": 6, "damage": 99}])
DEADLY_TOML = """
[monsters.kobold]
name = "Doom"
defense = 99
move = 9
range = 9
attacks = [{ att = 6, damage = 99 }]

[tables]
monsters = [1]
"""


def last_stand(**changes):
    """With no room to move. The hero hits on 5 or 6, the Goblin on 1 or 2, and either hit kills."""

    def wound(state):
        state.fight.monsters[0].hp = 2

    given = {"profession": "thief", "attributes": (5, 0, 0), "hp": 3, "tweak": wound}
    return scenario("H g", **given | changes)


def in_a_fight(name="pocket", seed=3, **options):
    game = undercroft.new(name, seed, **options)
    while not game.state.fight or len(game.choices) < 3:
        game.choose(game.suggest())
    return game


def blundered():
    """A lost game: the hero waits out the first fight."""
    game = in_a_fight(seed=3, profession="thief")
    while not game.over:
        ids = [choice.id for choice in game.choices]
        game.choose("wait" if "wait" in ids else ids[0])
    return game
