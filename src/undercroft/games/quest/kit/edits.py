"""The edits that can be made to a sheet. A field left empty changes nothing, so an old form does no harm."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, get_args
from zlib import crc32

from msgspec import Struct

from undercroft.engine.choices import Field
from undercroft.engine.errors import IllegalChoice
from undercroft.games.quest import sheet
from undercroft.games.quest.kit import limits
from undercroft.games.quest.kit.changes import FLAGS, GONE
from undercroft.games.quest.kit.wording import bond_text, boost_text, titled
from undercroft.games.quest.rolling import RULES
from undercroft.games.quest.state import STARTING_FATE, Boost, Hero, Quest, Status
from undercroft.games.quest.things import DEBILITIES, STATS
from undercroft.roleplay.commands import pick


class Edit(Struct, frozen=True):
    """`apply` takes the state, the hero and the filled fields."""

    name: str
    label: str
    apply: Callable[..., object]
    form: tuple[Field, ...] = ()
    detail: str = ""


def number(name: str, label: str, least: int, most: int) -> Field:
    return Field(name, label, "number", False, least, most)


def rolled_moves(state: Quest) -> dict[str, str]:
    """The stock moves that a modifier can reach."""
    return {
        key: move.name for key, move in state.content.moves.items() if key in RULES and not RULES[key].bare
    }


def _set(state: Quest, hero: Hero, **values: Any) -> None:
    if values.get("hp", 0) > (most := sheet.max_hp(state, hero)):
        raise IllegalChoice(f"{hero.name} has at most {most} HP.")
    for name, value in values.items():
        setattr(hero, name, value)


def _set_stats(state: Quest, hero: Hero, **values: int) -> None:
    hero.stats = {stat: values.get(stat, now) for stat, now in hero.stats.items()}


def _change(state: Quest, hero: Hero, hp: int = 0, xp: int = 0, coins: int = 0) -> None:
    """HP stops at its ends, as it does for damage and healing. XP and coins cannot be overdrawn."""
    for what, now, by, most in (
        ("XP", hero.xp, xp, limits.MOST_XP),
        ("coins", hero.coins, coins, limits.MOST_COINS),
    ):
        if by and not 0 <= now + by <= max(most, now):
            raise IllegalChoice(f"{hero.name} has {now} {what}, and cannot have {now + by}.")
    hero.hp, hero.xp, hero.coins = max(0, hero.hp + hp), hero.xp + xp, hero.coins + coins


def _add(entries: list[Any], entry: object, most: int, what: str) -> None:
    if len(entries) >= most:
        raise IllegalChoice(f"A sheet holds {most} {what}: remove one first.")
    entries.append(entry)


def _boost(
    state: Quest, hero: Hero, kind: str, amount: int, source: str, move: str = "", condition: str = ""
) -> None:
    if not amount:
        raise IllegalChoice("The amount cannot be 0.")
    boosts = hero.forwards if kind == "forward" else hero.ongoing
    _add(boosts, Boost(amount, source, move, condition), limits.MOST_BOOSTS, f"{kind} modifiers")


def _follow(state: Quest, hero: Hero, follower: str) -> None:
    _add(hero.followers, follower, limits.MOST_FOLLOWERS, "followers")


def _teach(state: Quest, hero: Hero, move: str) -> None:
    if move in hero.talents:
        raise IllegalChoice(f"{hero.name} already has {state.talent(move).name}.")
    _add(hero.talents, move, limits.MOST_TALENTS, "moves")


def _afflict(state: Quest, hero: Hero, condition: str) -> None:
    kind, _, key = condition.partition("-")
    if kind == "is":
        setattr(hero, key.replace("-", "_"), True)
    elif kind == "poison":
        hero.poisons += [key] * (key not in hero.poisons)
    else:
        hero.debilities += [stat for stat in STATS if stat == key and stat not in hero.debilities]


def _supply(state: Quest, hero: Hero, item: str, left: int) -> None:
    held = hero.items[item]
    if left > (most := held.item.uses or held.item.ammo):
        raise IllegalChoice(f"The {held.item.name} holds at most {most}.")
    setattr(held, "uses" if held.item.uses else "ammo", left)


def _place(state: Quest, hero: Hero, status: Status | None = None, seat: str = "") -> None:
    hero.status, hero.seat = status or hero.status, "" if seat == "none" else seat or hero.seat
    others = (each for each in state.party if each is not hero and hero.seat and each.seat == hero.seat)
    if hero.status not in GONE and (other := next(others, None)):
        raise IllegalChoice(f"{other.name} has that seat: pick another seat or none, or retire {other.name}.")


def _removal(name: str, label: str, entries: Iterable[tuple[str, Callable[[], object]]]) -> list[Edit]:
    """An entry is keyed by its words, since a roll may shift its place while the form is open."""
    keyed = {f"{crc32(words.encode()):08x}": (words, remove) for words, remove in entries}
    form = (pick("which", "Which", {key: words for key, (words, _) in keyed.items()}),)
    return [Edit(name, label, lambda state, hero, which: keyed[which][1](), form)] * bool(keyed)


def _boosts(hero: Hero) -> Iterator[tuple[str, Callable[[], object]]]:
    for kind, boosts in (("Forward", hero.forwards), ("Ongoing", hero.ongoing)):
        yield from ((f"{kind} {boost_text(each)}", partial(boosts.remove, each)) for each in boosts)


def _conditions(hero: Hero) -> Iterator[tuple[str, Callable[[], object]]]:
    yield from ((DEBILITIES[stat], partial(hero.debilities.remove, stat)) for stat in hero.debilities)
    yield from ((titled(each), partial(hero.poisons.remove, each)) for each in hero.poisons)
    for flag, label in FLAGS.items():
        if getattr(hero, flag):
            yield label, partial(setattr, hero, flag, False)


_KEPT = "What you leave empty stays as it is"
_NAMING = (
    Field("name", "Name", required=False, most=limits.LONGEST_NAME),
    Field("look", "Look", "text", required=False, most=limits.LONGEST_LOOK),
)
_CHANGING = (
    number("hp", "Change HP by", -99, 99),
    number("xp", "Change XP by", -99, 99),
    number("coins", "Change coins by", -limits.MOST_COINS, limits.MOST_COINS),
)
_STATS = tuple(number(stat, stat.upper(), -limits.MOST_STAT, limits.MOST_STAT) for stat in STATS)
_BOOSTING = (
    pick("kind", "Kind", {"forward": "Forward: one roll", "ongoing": "Ongoing: until it is dropped"}),
    Field("amount", "Amount", "number", least=-limits.MOST_BOOST, most=limits.MOST_BOOST, default=1),
    Field("source", "From what", least=1, most=limits.LONGEST_NAME),
    Field("condition", "Only when", required=False, most=limits.LONGEST_LINE),
)
_FOLLOWER = (Field("follower", "Name, and what they do", least=1, most=limits.LONGEST_LINE),)
_STATUS = pick("status", "Status", {each: each.capitalize() for each in get_args(Status)}, False)


def _numbers(top_level: int) -> tuple[Field, ...]:
    return (
        number("hp", "HP", 0, 999),
        number("xp", "XP", 0, limits.MOST_XP),
        number("level", "Level", 1, top_level),
        number("fate", "Fate", 0, STARTING_FATE),
        number("coins", "Coins", 0, limits.MOST_COINS),
        number("preparation", "Preparation", 0, limits.MOST_PREPARATION),
        number("cover", "Cover", 0, 2),
    )


def players_edits(state: Quest) -> list[Edit]:
    """Those that are the same for every hero."""
    boosting = (*_BOOSTING, pick("move", "Only for", rolled_moves(state), False))
    return [
        Edit("change", "Change HP, XP or coins", _change, _CHANGING, "By an amount, such as 2 or -2"),
        Edit("name", "Change the name or look", _set, _NAMING, _KEPT),
        Edit("boost", "Take a forward or an ongoing", _boost, boosting),
        Edit("follower", "Add a follower", _follow, _FOLLOWER),
    ]


def players_removals(state: Quest, hero: Hero) -> list[Edit]:
    followers = ((each, partial(hero.followers.remove, each)) for each in hero.followers)
    return [
        *_removal("unboost", "Drop a forward or an ongoing", _boosts(hero)),
        *_removal("dismiss", "Lose a follower", followers),
    ]


def guides_edits(state: Quest) -> list[Edit]:
    """A rolled custom move is everybody's already, so only a passive one is taught."""
    content = state.content
    moves = {key: each.name for key, each in state.own_moves.items() if not each.stat}
    moves |= {key: each.name for key, each in content.talents.items()}
    conditions = {f"debility-{stat}": name for stat, name in DEBILITIES.items()}
    conditions |= {
        f"poison-{each.effect or key}": each.name
        for key, each in (content.items | state.own_items).items()
        if each.kind == "poison"
    }
    conditions |= {f"is-{flag.replace('_', '-')}": label for flag, label in FLAGS.items()}
    classes = pick("calling", "Class", {key: each.name for key, each in content.classes.items()})
    return [
        Edit("numbers", "Set its numbers", _set, _numbers(content.numbers.top_level), _KEPT),
        Edit("stats", "Set its stats", _set_stats, _STATS, _KEPT),
        Edit(
            "afflict",
            "Add a debility, poison or condition",
            _afflict,
            (pick("condition", "Which", conditions),),
        ),
        Edit("teach", "Add a move", _teach, (pick("move", "Move", moves),)),
        Edit("class", "Change its class", _set, (classes,), "It keeps the moves that it has"),
    ]


def guides_removals(state: Quest, hero: Hero) -> list[Edit]:
    moves = ((state.talent(key).name, partial(hero.talents.remove, key)) for key in hero.talents)
    bonds = ((bond_text(state, hero, each), partial(hero.bonds.remove, each)) for each in hero.bonds)
    supplies = {key: held.item.name for key, held in hero.items.items() if held.item.uses or held.item.ammo}
    supplying = (pick("item", "Item", supplies), Field("left", "How many are left", "number", most=99))
    return [
        *_removal("cure", "Remove a debility, poison or condition", _conditions(hero)),
        *_removal("unteach", "Remove a move", moves),
        *_removal("unbond", "Remove a bond", bonds),
        *[Edit("supply", "Set an item's uses or ammo", _supply, supplying)] * bool(supplies),
    ]


def placing(state: Quest) -> Edit:
    seats = {seat: state.name_of(seat) for seat in state.players} | {"none": "None: a companion"}
    form = (_STATUS, pick("seat", "Seat", seats, False))
    return Edit("status", "Set its status or seat", _place, form, "Up brings back the dead or the retired")
