"""What is impossible about a saved game."""

from undercroft.games.quest import kit
from undercroft.games.quest.rolling import RULES
from undercroft.games.quest.solo import guide
from undercroft.games.quest.state import Quest
from undercroft.roleplay.rules import seats_are_sound


def state_faults(state: Quest) -> list[str]:
    heroes, land, moves = {"", *state.heroes}, state.land, {*RULES, *state.pack.talents, *state.own_moves}
    checks = {
        "its seats are impossible": seats_are_sound(state),
        "a hero is out of place": all(
            key == hero.id
            and hero.seat in ("", *state.players)
            and hero.aided_by in heroes
            and 0 <= hero.cover <= 2
            and all(bond.hero in state.heroes for bond in hero.bonds)
            for key, hero in state.heroes.items()
        ),
        "a foe is impossible": all(
            key == foe.id and 0 <= foe.hp <= foe.kind.hp and 0 <= foe.cover <= 2
            for key, foe in state.foes.items()
        ),
        "a decision is for nobody": all(
            key == str(each.number) and each.owner in heroes and each.about in state.heroes
            for key, each in state.pending.items()
        ),
        "a result is of no hero or move": all(
            key == str(each.number)
            and each.actor in state.heroes
            and each.helper in heroes
            and each.move in moves
            for key, each in state.results.items()
        ),
        "the map is impossible": {
            land.at,
            land.heading or land.at,
            *(end for each in land.routes.values() for end in each.ends),
        }
        <= land.places.keys()
        and all(each.days > 0 for each in land.routes.values()),
        "it is only partly solo": state.solo == (state.adventure is not None),
    }
    faults = [fault for fault, holds in checks.items() if not holds] or kit.hero_faults(state)
    return faults or (guide.faults(state) if state.solo else [])
