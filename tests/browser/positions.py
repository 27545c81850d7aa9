"""Seeded games, played by the tactician up to the moment that a test needs."""

import undercroft

SEEDS = range(7, 40)


def reach(wanted, **options):
    """Searching, and not naming a move, keeps the tests true when the rules or the tactician change."""
    for seed in SEEDS:
        game = undercroft.new("pocket", seed, **options)
        while not game.over and game.state.tier == 1:
            if wanted(game):
                return game
            game.choose(game.suggest())
    raise AssertionError("No seed reaches that position.")


def ids(game, verb=""):
    return [offer.id for offer in game.choices if offer.id.startswith(verb)]


def fight(**options):
    """With two foes or more in reach."""
    return reach(lambda game: len(ids(game, "attack:")) > 1, **options)


def first_fight(**options):
    """With a foe in reach, and room to move."""
    return reach(lambda game: ids(game, "attack:") and ids(game, "move:"), **options)


def bonus_prompt(**options):
    return reach(lambda game: game.view().topic == "bonus" and ids(game, "damage:"), **options)


def camp(**options):
    return reach(lambda game: game.state.phase == "camp", **options)


def ending(**options):
    game = camp(**options)
    game.choose("retire")
    return game
