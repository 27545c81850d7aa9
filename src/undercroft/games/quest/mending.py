"""Squaring a roll that has been taken back with what has happened since."""

from undercroft.games.quest import sheet
from undercroft.games.quest.state import Hero, Quest

OF_DYING = ("dying", "bargain", "deaths-price", "sealed")


def drop_dying(state: Quest, hero: Hero) -> None:
    state.pending = {
        key: each for key, each in state.pending.items() if each.about != hero.id or each.kind not in OF_DYING
    }


def mend(state: Quest) -> None:
    """A change after the fact may raise a hero up, but never fells one."""
    seats = set[str]()
    for hero in reversed(state.party):
        if hero.seat and hero.seat in seats:
            hero.status = "retired"  # Back from the dead, but its player has made another.
        seats.add(hero.seat)
        hero.hp = max(int(hero.status == "up"), min(hero.hp, sheet.max_hp(state, hero)))
        if hero.hp and hero.status in ("dying", "stable"):
            hero.status = "up"
            drop_dying(state, hero)
    for hero in state.heroes.values():
        hero.xp, hero.coins, hero.preparation = max(0, hero.xp), max(0, hero.coins), max(0, hero.preparation)
        hero.debilities, hero.poisons = [*dict.fromkeys(hero.debilities)], [*dict.fromkeys(hero.poisons)]
    for foe in state.foes.values():
        foe.hp = max(0, min(foe.hp, foe.kind.hp))
    owners = {"", *(hero.id for hero in state.party)}
    state.pending = {key: each for key, each in state.pending.items() if each.owner in owners}
    state.land.travelled *= bool(state.land.heading)
