"""Gear and dice for a campaign's tests."""

from msgspec import structs

from tests.quest.tabletop import Play, add_foe, campaign
from undercroft.games.quest.kit.gear import give

STRONG, WEAK, MISS = (5, 5), (3, 4), (3, 3)
"""At +0 these are 10, 7 and 6: the edges of the bands."""


def carry(state, *keys, hero="h1", **changes):
    """Each is equipped if it fits, and its id is its key."""
    owner = state.heroes[hero]
    for key in keys:
        new = give(state, owner, structs.replace(state.content.items[key], **changes), equip=True)
        owner.items[key] = owner.items.pop(new)
    return state


def alone(*keys, **sheet):
    """Ada, with that gear and those changes to her sheet."""
    return _outfitted(campaign("Ada"), keys, sheet)


def party(*keys, **sheet):
    """The same, with Bo."""
    return _outfitted(campaign("Ada", "Bo"), keys, sheet)


def _outfitted(state, keys, sheet):
    carry(state, *keys)
    for name, value in sheet.items():
        setattr(state.heroes["h1"], name, value)
    return state


def facing(state, at="close", **numbers):
    """Play begins against an Ogre, f1."""
    foe = state.foes.pop(add_foe(state, at, **numbers).id)
    foe.id, state.foes["f1"] = "f1", foe
    return Play(state)


def hp(play):
    """Ada's and the Ogre's."""
    return play.hero.hp, play.state.foes["f1"].hp


def last_roll(play):
    return play.state.results[max(play.state.results, key=int)]


def waiting(play, kind):
    return next(each for each in play.state.pending.values() if each.kind == kind)


def forwards(play, hero="h1"):
    return [boost.amount for boost in play.state.heroes[hero].forwards]
