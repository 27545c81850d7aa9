"""What is impossible about a saved game."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

from undercroft.engine.journal import Entry
from undercroft.engine.rules import Rules
from undercroft.engine.soundness import failed, numbers_within
from undercroft.games.quest import kit
from undercroft.games.quest.kit.limits import MOST_HEROES, MOST_MADE
from undercroft.games.quest.mapping import MOST_PLACES
from undercroft.games.quest.rolling import RULES, band_of
from undercroft.games.quest.solo import guide
from undercroft.games.quest.state import Hero, Land, Quest
from undercroft.roleplay import checks

_LONGEST_ROUTE = 999
_FURTHEST = 9999
_LARGEST = 10**6
_MOST_OF_A_SORT = 1000  # Forms allow far fewer, but play adds more: the dead, gifts, bonuses.
_A_TOTAL_IN_EACH_BAND = (6, 8, 12)


def state_faults(state: Quest) -> list[str]:
    heroes, content = {"", *state.heroes}, state.content
    faults = checks.table_faults(state, (*state.heroes, *state.foes)) or failed(
        {
            "it has too many heroes, foes or custom things": len(state.party) <= MOST_HEROES
            and max(len(state.heroes), len(state.foes)) <= _MOST_OF_A_SORT
            and max(len(state.own_items), len(state.own_foes), len(state.own_moves)) <= MOST_MADE,
            "a hero is out of place": all(_is_in_place(state, *each) for each in state.heroes.items()),
            "a foe is impossible": all(
                key == foe.id
                and 0 <= foe.hp <= foe.kind.hp
                and 0 <= foe.cover <= 2
                and numbers_within(0, _LARGEST, [foe.kind])
                for key, foe in state.foes.items()
            ),
            "a decision is for nobody": all(
                each.owner in heroes and each.about in state.heroes for each in state.pending.values()
            ),
            "a result is of no hero or move": all(
                each.actor in state.heroes and each.helper in heroes and _is_a_move(state, each.move)
                for each in state.results.values()
            ),
            "a house rule is for no move": all(key in content.moves for key in state.house_rules),
            "the map is impossible": _is_mapped_soundly(state.land),
            "it is only partly solo": state.solo == (state.adventure is not None),
        }
    )
    return faults or kit.hero_faults(state) or (guide.faults(state) if state.solo else [])


def import_faults(rules: Rules[Quest], states: Sequence[Quest], journal: Sequence[Entry]) -> list[str]:
    faults = chain(checks.journal_faults(journal), checks.rehearsal_faults(rules, states, _rehearsals))
    return list(islice(faults, 1))


def _rehearsals(state: Quest) -> Iterator[checks.Rehearsal]:
    yield from checks.table_rehearsals(state)
    for key, result in state.results.items() if state.guided else ():
        for total in _A_TOTAL_IN_EACH_BAND:
            if band_of(total) != band_of(result.total):
                yield result, "amend", {"roll": key, "total": total}
    if state.solo and state.party:
        hero = state.party[0]
        yield state.results.get(str(hero.last_roll)), "fate:roll", {}
        yield state.results.get(str(hero.last_breath)), "fate:wound", {}


def _is_a_move(state: Quest, key: str) -> bool:
    return (
        (key in RULES and key in state.content.moves)
        or key in state.content.talents
        or key in state.own_moves
    )


def _is_in_place(state: Quest, key: str, hero: Hero) -> bool:
    lists = (hero.items, hero.poisons, hero.forwards, hero.ongoing, hero.bonds, hero.followers)
    return (
        key == hero.id != ""
        and (not hero.seat or hero.seat in state.players)
        and (not hero.aided_by or hero.aided_by in state.heroes)
        and 0 <= hero.cover <= 2
        and all(bond.hero in state.heroes for bond in hero.bonds)
        and max(map(len, lists)) <= _MOST_OF_A_SORT
    )


def _is_mapped_soundly(land: Land) -> bool:
    ends = (end for each in land.routes.values() for end in each.ends)
    return (
        {land.at, land.heading or land.at, *ends} <= land.places.keys()
        and len(land.places) <= MOST_PLACES
        and numbers_within(-_FURTHEST, _FURTHEST, land.places.values())
        and numbers_within(1, _LONGEST_ROUTE, land.routes.values())
        and all(key == "/".join(sorted(set(each.ends))) for key, each in land.routes.items())
        and (not land.heading or "/".join(sorted((land.at, land.heading))) in land.routes)
    )
