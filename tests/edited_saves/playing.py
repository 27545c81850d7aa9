"""Every mode of every game, and a player who does anything at all in them, forms included."""

from random import Random

import undercroft
from tests.test_conformance import EXTRA_SETUPS, STURDY

_MORE_SETUPS = {
    "pocket": [{"ties_pursue": True, "spawn_fudge": True, "punch": True, "last_tier": 3, "packs": [STURDY]}],
    "frostgrave": [{"mode": "rival", "size": 24}, {"mode": "companion", "players": 1}],
    "tiny": [
        {"mode": "table", "players": 3, "growth": "xp", "prestige": True, "heavy_once": True},
        {"measure": "grid", "party": "build,knight"},
    ],
    "quest": [{"hero": "build"}, {"mode": "table", "players": 3, "miss_xp": False, "self_healing": True}],
    "ktane": [{"timer": 300, "strikes": 30}, {"mode": "drill", "timer": 60}],
}
MODES = {name: [{}, *EXTRA_SETUPS[name], *more] for name, more in _MORE_SETUPS.items()}
STYLES = ("even", "pushy", "curious")

_ENDINGS = ("finish", "retire")
_WORDS = ("Pip", "a long way down", "Zoë <b>&", "2d6+1", "close, piercing", "lucky, tough, strong")


def verb(choice):
    return choice.id.partition("@")[0].partition(":")[0]


def typed(random, fields):
    """Values that the form accepts, though the rules may still refuse them."""
    wanted = [each for each in fields if each.required or random.random() < 0.5]
    return {each.name: value for each in wanted if (value := _value(random, each)) != ""}


def _value(random, field):
    if field.kind == "pick":
        return random.choice([*field.options] or [""])
    if field.kind == "number":
        likely = int(field.default or random.randrange(5))
        near = [likely, likely, likely - random.randrange(8), random.randrange(13), field.least, field.most]
        return min(field.most, max(field.least, random.choice(near)))
    return (random.choice([str(field.default), *_WORDS]) or _WORDS[0])[: field.most].strip()


def pick(random, style, choices):
    """`even` takes any choice. `pushy` takes the first half the time. `curious` takes any verb."""
    if style == "pushy" and random.random() < 0.5:
        return choices[0]
    if style == "curious":
        by_verb = {}
        for each in choices:
            by_verb.setdefault(verb(each), []).append(each)
        choices = random.choice(list(by_verb.values()))
    return random.choice(choices)


def wander(random, style, choices):
    """As `pick`, but slow to end the game."""
    for _ in range(3):
        if verb(choice := pick(random, style, choices)) not in _ENDINGS:
            break
    return choice


def move(game, random, style):
    """One random move, or the tactician's, as a person makes it."""
    if style == "tactician":
        game.choose(game.suggest())
        return
    for _ in range(50):
        offer = wander(random, style, game.choices)
        try:
            game.choose(offer.id, **typed(random, offer.fields))
            return
        except undercroft.IllegalChoice:
            if not offer.fields:
                raise
    game.choose(game.suggest("random"))


def has_tactician(game):
    """It plays no Game Master, and no miniatures."""
    return getattr(game.state.setup, "mode", "") not in ("table", "companion")


def played(name, mode, seed, moves):
    """Yields a game after each move. The tactician makes most of them, where it can, to get deep."""
    game, random = undercroft.new(name, seed, **MODES[name][mode]), Random(seed)
    game.clock = lambda: 1_800_000_000 + game.moves
    while not game.over and game.moves < moves:
        led = has_tactician(game) and random.random() < 0.8
        ending = led and game.suggest().partition("@")[0] in _ENDINGS
        move(game, random, "tactician" if led and not ending else "curious")
        yield game
