"""What is impossible about a pack, a sheet or a custom thing. Each fault is a clause, in lower case."""

from collections.abc import Iterator

from undercroft.games.quest import sheet
from undercroft.games.quest.content import Content
from undercroft.games.quest.kit.limits import MOST_STAT
from undercroft.games.quest.state import STARTING_FATE, Hero, Quest
from undercroft.games.quest.things import STATS, Calling, FoeKind, Item, Talent

DAMAGE_KINDS = ("melee", "ranged", "unarmed", "spell")


def _failed(subject: str, checks: dict[str, object]) -> Iterator[str]:
    return (f"{subject} {fault}" for fault, holds in checks.items() if not holds)


def content_faults(content: Content) -> list[str]:
    faults = ["it has no class"] * (not content.classes) + ["it has no foe"] * (not content.foes)
    for key in (*content.classes, *content.talents, *content.foes, *content.items):
        if not (key.replace("-", "").isalnum() and key == key.lower()):
            faults.append(f"the key {key!r} is not lower-case letters, digits and hyphens")
    for key, talent in content.talents.items():
        faults += talent_faults(content, talent)
        faults += [f"the class move {key!r} has a stock move's key"] * (key in content.moves)
    for calling in content.classes.values():
        faults += _calling_faults(content, calling)
    faults += [fault for item in content.items.values() for fault in item_faults(item)]
    return faults + [fault for foe in content.foes.values() for fault in _foe_faults(foe)]


def _calling_faults(content: Content, calling: Calling) -> Iterator[str]:
    moves = (*calling.starting, *calling.advanced)
    needed = [content.talents[key].needs for key in moves if key in content.talents]
    checks: dict[str, object] = {
        "needs at least 1 HP, and no negative load or coins": min(calling.hp - 1, calling.load, calling.coins)
        >= 0,
        "must rank each of the six stats once": sorted(calling.stats) == sorted(STATS),
        "lists a move twice": len(set(moves)) == len(moves),
        **{f"has the unknown move {key!r}": key in content.talents for key in moves},
        **{f"has the unknown item {key!r}": key in content.items for key in calling.kit},
        **{f"can never learn {key!r}, which another move needs": key in moves for key in needed if key},
    }
    return _failed(f"the class {calling.name}", checks)


def talent_faults(content: Content, talent: Talent) -> Iterator[str]:
    bands = (talent.strong, talent.weak, talent.miss)
    hostile = any(each.damage or each.weapon or each.daze or each.taunt or each.exposed for each in bands)
    numbers = (talent.armor, talent.hp, talent.load, talent.healing)
    checks: dict[str, object] = {
        "does something to a foe, so it must be aimed at one": not hostile or talent.aim == "foe",
        "has a negative amount": min(*numbers, *(min(each.damage, each.heal, each.harm) for each in bands))
        >= 0,
        "gives cover outside 0 to 2": all(0 <= each.cover <= 2 for each in bands),
        "is a spell with no stat": talent.stat or not talent.spell,
        f"needs the unknown move {talent.needs!r}": talent.needs in content.talents or not talent.needs,
        **{f"adds to the unknown damage {key!r}": key in DAMAGE_KINDS for key in talent.damage},
        **{
            f"names the unknown move {key!r}": key == "spell"
            or key in content.moves
            or key in content.talents
            for key in (*talent.bonus, *talent.stat_for)
        },
    }
    return _failed(f"the move {talent.name}", checks)


def item_faults(item: Item) -> Iterator[str]:
    amounts = (item.weight, item.price, item.uses, item.ammo, item.armor, item.hp, item.load)
    return _failed(f"the item {item.name}", {"has a negative amount": min(amounts) >= 0})


def _foe_faults(foe: FoeKind) -> Iterator[str]:
    checks: dict[str, object] = {
        "needs at least 1 HP": foe.hp > 0,
        "has a negative amount": min(foe.armor, foe.damage) >= 0,
    }
    return _failed(f"the foe {foe.name}", checks)


def sheet_faults(state: Quest, hero: Hero) -> Iterator[str]:
    checks: dict[str, object] = {
        f"is of the unknown class {hero.calling!r}": hero.calling in state.pack.classes,
        f"needs six stats, from -{MOST_STAT} to +{MOST_STAT}": len(hero.stats) == len(STATS)
        and all(abs(each) <= MOST_STAT for each in hero.stats.values()),
        f"needs a level from 1 to {sheet.TOP_LEVEL}": 1 <= hero.level <= sheet.TOP_LEVEL,
        f"needs Fate from 0 to {STARTING_FATE}": 0 <= hero.fate <= STARTING_FATE,
        "has negative HP, XP, coins or preparation": min(hero.hp, hero.xp, hero.coins, hero.preparation) >= 0,
        "has a move or a debility twice": all(
            len(set(each)) == len(each) for each in (hero.talents, hero.debilities)
        ),
        **{
            f"has the unknown move {key!r}": key in state.pack.talents or key in state.own_moves
            for key in hero.talents
        },
    }
    yield from _failed(hero.name, checks)
    for held in hero.items.values():
        yield from item_faults(held.item)


def hero_faults(state: Quest) -> list[str]:
    """With the campaign's custom things, which sheets refer to."""
    seats = [hero.seat for hero in state.party if hero.seat]
    return [
        *["a seat has two heroes"] * (len(set(seats)) < len(seats)),
        *(fault for hero in state.heroes.values() for fault in sheet_faults(state, hero)),
        *(fault for each in state.own_moves.values() for fault in talent_faults(state.pack, each)),
        *(fault for each in state.own_items.values() for fault in item_faults(each)),
        *(fault for each in state.own_foes.values() for fault in _foe_faults(each)),
    ]
