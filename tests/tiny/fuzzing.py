"""A table at which every seat does anything at all, with its forms filled at random."""

from contextlib import suppress
from random import Random

import undercroft
from tests.tiny.tabletop import PACK
from undercroft.engine.errors import IllegalChoice

_WEIGHTS = {
    **dict.fromkeys(("attack", "berserk", "pick", "fight", "cast", "rouse", "hero", "save"), 8),
    **dict.fromkeys(("approach", "overturn", "strike", "trait", "gift", "share", "use", "grab"), 4),
    **dict.fromkeys(("end-fight", "grid", "ranges", "remove", "add-seat", "post", "note"), 0.2),
    "finish": 0,
    "estimate": 0,
}


def _verb(offer):
    return offer.id.partition("@")[0].partition(":")[0]


def _value(random, field, state):
    if field.kind == "pick":
        return random.choice(list(field.options))
    if field.name == "roll":
        return random.choice([*state.results, 1])
    if field.kind == "number":
        likely = min(field.most, max(field.least, random.randrange(5)))
        return random.choice([field.least, field.most, *[likely] * 6])
    if field.name == "traits":
        return ", ".join(random.sample(list(PACK.traits), 3))
    return random.choice(["Pip", "a long way down"])


def fuzz(seed, moves, **setup):
    """Yields the game after each move. Only IllegalChoice is caught."""
    random, game = Random(seed), undercroft.new("tiny", seed, mode="table", players=2, **setup)
    for _ in range(moves):
        by_verb = {}
        for offer in game.choices:
            by_verb.setdefault(_verb(offer), []).append(offer)
        (verb,) = random.choices(list(by_verb), [_WEIGHTS.get(each, 1) for each in by_verb])
        offer = random.choice(by_verb[verb])
        filled = [each for each in offer.fields if each.required or random.random() < 0.5]
        with suppress(IllegalChoice):
            game.choose(offer.id, **{each.name: _value(random, each, game.state) for each in filled})
        yield game
