"""Cinematic ammo: nobody counts arrows, but after a fight each weapon that was fired may run out."""

from undercroft.engine.table import Table
from undercroft.games.tiny import sheet
from undercroft.games.tiny.state import Held, Hero, Tiny, Trial
from undercroft.games.tiny.trials import attempt, outcome_of, request, say

_SHARING = "sharing"


def _weapon(state: Tiny, key: str) -> Held | None:
    """Wherever it has got to."""
    if key in state.ground:
        return state.ground[key].held
    return next((hero.items[key] for hero in state.heroes.values() if key in hero.items), None)


def _trial(hero: Hero, key: str, held: Held, detail: str = "") -> Trial:
    what = f"ammo for the {held.item.name.lower()}"
    return Trial("ammo", hero.id, what, "ammo", item=key, detail=detail, banes=(detail,) * bool(detail))


def test_after_fight(table: Table, state: Tiny) -> None:
    for hero in state.party:
        dropped = {key: each.held for key, each in state.ground.items() if each.owner == hero.id}
        for key, held in (hero.items | dropped).items():
            fired, held.fired, held.unloaded, held.may_retest = held.fired, False, False, False
            if fired and not sheet.carried(hero, "quiver"):
                request(table, state, _trial(hero, key, held))


@outcome_of("ammo")
def _after_test(table: Table, state: Tiny, trial: Trial) -> None:
    if held := _weapon(state, trial.item):
        held.empty, held.may_retest = not trial.passed, not trial.passed and trial.detail != _SHARING
        if held.empty:
            say(table, f"{state.figure(trial.actor).name}'s {held.item.name.lower()} is out of ammo.", "bad")


def supply(hero: Hero) -> str:
    """A ranged weapon whose ammunition could be shared, or ""."""
    return next(
        (key for key, held in hero.items.items() if held.item.reach == "ranged" and not held.empty), ""
    )


def share(table: Table, state: Tiny, giver: Hero, taker: Hero, key: str) -> None:
    weapons = ((taker, key), (giver, supply(giver)))
    trials = [_trial(hero, each, hero.items[each], _SHARING) for hero, each in weapons]
    taker.items[key].may_retest = False
    say(table, f"{giver.name} shares ammo with {taker.name}.")
    request(table, state, trials[0])
    if not sheet.carried(giver, "quiver"):
        attempt(table, state, trials[1])


def emptied(hero: Hero) -> list[Held]:
    return [held for held in hero.items.values() if held.empty]


def refill(table: Table, hero: Hero) -> None:
    for held in emptied(hero):
        held.empty = held.may_retest = False
        say(table, f"{hero.name}'s {held.item.name.lower()} has ammo again.", "good")
