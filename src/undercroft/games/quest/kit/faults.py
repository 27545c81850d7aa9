"""What is impossible about a pack, a sheet or a custom thing. Each fault is a phrase, in lower case."""

from collections.abc import Iterable, Iterator, Mapping

from undercroft.engine.errors import missing, quoted
from undercroft.games.quest.content import Content
from undercroft.games.quest.kit.limits import LONGEST_NAME, MOST_BOOST, MOST_COINS, MOST_STAT, MOST_TALENTS
from undercroft.games.quest.kit.using import EFFECTS
from undercroft.games.quest.state import STARTING_FATE, Hero, Quest
from undercroft.games.quest.things import STATS, Calling, FoeKind, Item, Talent, Thing

DAMAGE_KINDS = ("melee", "ranged", "unarmed", "spell")
_SERVICES = ("treatment", "repair", "custom", "lodging", "meal", "shared-meal")
_LARGEST = 999
_LARGEST_KIT = 30


def _failed(subject: str, checks: dict[str, object]) -> Iterator[str]:
    return (f"{subject} {fault}" for fault, holds in checks.items() if not holds)


def _outside(subject: str, least: int, most: int, **amounts: int) -> Iterator[str]:
    for name, amount in amounts.items():
        if not least <= amount <= most:
            yield f"{subject} has {name} {amount}: make it {least} to {most}"


def key_faults(*sections: Iterable[str]) -> Iterator[str]:
    for key in (key for section in sections for key in section):
        if not (key.replace("-", "").isalnum() and key == key.lower()):
            yield f"the key {quoted(key)} cannot be typed: use lower-case letters, digits and hyphens"


def content_faults(content: Content) -> Iterator[str]:
    sections: tuple[Mapping[str, Thing], ...] = (
        content.classes,
        content.talents,
        content.foes,
        content.items,
    )
    options = [each for move in content.moves.values() for each in move.options.values()]
    yield from key_faults(*sections, content.moves, *options)
    for key, thing in (pair for section in sections for pair in section.items()):
        if not thing.name.strip() or len(thing.name) > LONGEST_NAME:
            yield f"{key!r} has the name {quoted(thing.name)}: give it one of 1 to {LONGEST_NAME} characters"
    for key, talent in content.talents.items():
        yield from talent_faults(content, talent)
        if key in content.moves:
            yield f"the class move {key!r} has a stock move's key: give it another"
    for calling in content.classes.values():
        yield from _calling_faults(content, calling)
    for item in content.items.values():
        yield from item_faults(item)
        if item.effect and item.kind != "poison":
            yield from missing("effect", [item.effect], (*EFFECTS, *_SERVICES))
    for foe in content.foes.values():
        yield from foe_faults(foe)


def _calling_faults(content: Content, calling: Calling) -> Iterator[str]:
    subject, moves = f"the class {calling.name}", (*calling.starting, *calling.advanced)
    needed = [content.talents[key].needs for key in moves if key in content.talents]
    yield from missing("move", moves, content.talents)
    yield from missing("item", calling.kit, content.items)
    yield from _outside(subject, 1, _LARGEST, hp=calling.hp)
    yield from _outside(subject, 0, _LARGEST, load=calling.load)
    yield from _outside(subject, 0, MOST_COINS, coins=calling.coins)
    checks: dict[str, object] = {
        "must rank each of the six stats once": sorted(calling.stats) == sorted(STATS),
        f"has too many moves: list at most {MOST_TALENTS}": len(moves) <= MOST_TALENTS,
        f"has too large a kit: list at most {_LARGEST_KIT} items": len(calling.kit) <= _LARGEST_KIT,
        **{f"lists {key!r} twice: take one out": moves.count(key) == 1 for key in moves[:MOST_TALENTS]},
        **{
            f"can never learn {key!r}, which another move needs: add it to the class's moves": key in moves
            for key in needed
            if key
        },
    }
    yield from _failed(subject, checks)


def talent_faults(content: Content, talent: Talent) -> Iterator[str]:
    subject, bands = f"the move {talent.name}", (talent.strong, talent.weak, talent.miss)
    hostile = any(each.damage or each.weapon or each.daze or each.taunt or each.exposed for each in bands)
    checks: dict[str, object] = {
        "does something to a foe, so it must be aimed at one": not hostile or talent.aim == "foe",
        "is a spell with no stat: say which it is rolled with": talent.stat or not talent.spell,
    }
    yield from _failed(subject, checks)
    yield from _outside(
        subject, 0, _LARGEST, armor=talent.armor, hp=talent.hp, load=talent.load, healing=talent.healing
    )
    for band in bands:
        yield from _outside(subject, 0, _LARGEST, damage=band.damage, heal=band.heal, harm=band.harm)
        yield from _outside(subject, 0, 2, cover=band.cover)
        yield from _outside(subject, -MOST_BOOST, MOST_BOOST, forward=band.forward)
    for bonus in talent.bonus.values():
        yield from _outside(subject, -_LARGEST, _LARGEST, bonus=bonus)
    for damage in talent.damage.values():
        yield from _outside(subject, -_LARGEST, _LARGEST, damage=damage)
    yield from missing("move", filter(None, [talent.needs]), content.talents)
    yield from missing("kind of damage", talent.damage, DAMAGE_KINDS)
    yield from missing("move", (*talent.bonus, *talent.stat_for), ("spell", *content.moves, *content.talents))


def item_faults(item: Item) -> Iterator[str]:
    subject = f"the item {item.name}"
    yield from _outside(subject, 0, MOST_COINS, price=item.price, weight=item.weight, load=item.load)
    yield from _outside(subject, 0, _LARGEST, uses=item.uses, ammo=item.ammo, armor=item.armor, hp=item.hp)
    yield from _outside(subject, -_LARGEST, _LARGEST, damage=item.damage)


def foe_faults(foe: FoeKind) -> Iterator[str]:
    subject = f"the foe {foe.name}"
    yield from _failed(subject, {"has no name: give it one": foe.name.strip()})
    yield from _outside(subject, 1, _LARGEST, hp=foe.hp)
    yield from _outside(subject, 0, _LARGEST, armor=foe.armor, damage=foe.damage)


def sheet_faults(state: Quest, hero: Hero) -> Iterator[str]:
    checks: dict[str, object] = {
        f"is of the unknown class {hero.calling!r}": hero.calling in state.content.classes,
        f"needs six stats, from -{MOST_STAT} to +{MOST_STAT}": len(hero.stats) == len(STATS)
        and all(abs(each) <= MOST_STAT for each in hero.stats.values()),
        f"needs a level from 1 to {state.content.numbers.top_level}": 1
        <= hero.level
        <= state.content.numbers.top_level,
        f"needs Fate from 0 to {STARTING_FATE}": 0 <= hero.fate <= STARTING_FATE,
        "has negative HP, XP, coins or preparation": min(hero.hp, hero.xp, hero.coins, hero.preparation) >= 0,
        "has a move or a debility twice": all(
            len(set(each)) == len(each) for each in (hero.talents, hero.debilities)
        ),
        **{
            f"has the unknown move {key!r}": key in state.content.talents or key in state.own_moves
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
        *(fault for each in state.own_moves.values() for fault in talent_faults(state.content, each)),
        *(fault for each in state.own_items.values() for fault in item_faults(each)),
        *(fault for each in state.own_foes.values() for fault in foe_faults(each)),
    ]
