"""From what was asked for to a checked list of set-ups, each to be played on the same seeds."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from math import prod
from typing import Any

from msgspec import Struct

from undercroft.engine.autoplay import QUESTION_LIMIT
from undercroft.engine.errors import BadPack, BadSetup, quoted, unknown
from undercroft.engine.options import read_seed
from undercroft.engine.packs import Pack, load_content
from undercroft.engine.registry import find_rules
from undercroft.engine.rules import DICE, Rules
from undercroft.engine.starting import start_game
from undercroft.engine.study import Axis
from undercroft.engine.text import slug
from undercroft.lab.simulator.axes import BOT, PACK, as_text, axes_of, study_type, takes_a_list

MOST_GAMES = 10_000_000
MOST_VARIANTS = 5000
NO_PACK = "none"

Sweeps = Mapping[str, Iterable[object] | Mapping[str, Pack | None] | None]
"""Each option with its values, or None for all of them. Under "pack": packs by name, and None for no pack."""


class Variant(Struct, frozen=True):
    """One set-up. `swept` is what tells it from the others."""

    game: str
    options: dict[str, str]
    packs: tuple[Pack, ...]
    bot: str
    swept: dict[str, str]


class Skipped(Struct, frozen=True):
    """A combination in a sweep that the rules forbid."""

    swept: dict[str, str]
    reason: str


class Job(Struct, frozen=True):
    game: str
    games: int  # For each variant.
    seed: int
    limit: int
    options: dict[str, str]
    axes: list[Axis]  # Those swept, with only the values played.
    variants: list[Variant]
    skipped: list[Skipped]

    @property
    def total(self) -> int:
        return self.games * len(self.variants)


def plan(
    game: str,
    games: int,
    seed: int | None = None,
    bot: str | None = None,
    options: Mapping[str, object] | None = None,
    sweeps: Sweeps | None = None,
    packs: Sequence[Pack] = (),
    limit: int = QUESTION_LIMIT,
) -> Job:
    """Checks everything before a game is played: BadSetup or BadPack."""
    rules = find_rules(game.strip().lower())
    for name, number in (("number of games", games), ("move limit", limit)):
        if isinstance(number, bool) or not isinstance(number, int) or not 1 <= number <= MOST_GAMES:
            raise BadSetup(f"The {name} is a whole number from 1 to {MOST_GAMES:,}, not {quoted(number)}.")
    fixed = {_name(name): as_text(value) for name, value in (options or {}).items()}
    fixed = {name: _listed(rules, name, text) for name, text in fixed.items()}
    if bot and fixed.setdefault(BOT, bot) != bot:
        raise BadSetup("The bot is given twice: leave one out.")
    wanted = {_name(name): values for name, values in (sweeps or {}).items()}
    if both := sorted(fixed.keys() & wanted.keys()):
        raise BadSetup(f"The option {both[0]} is both set and swept: leave one out.")
    known = axes_of(rules, fixed, packs)
    homebrew = _packs_by_name(rules, packs, wanted[PACK]) if PACK in wanted else {}
    axes = [
        _axis(rules, known, name, homebrew if name == PACK else values) for name, values in wanted.items()
    ]
    if (count := prod(len(axis.values) for axis in axes)) > MOST_VARIANTS:
        raise BadSetup(f"That sweep has {count:,} set-ups, and {MOST_VARIANTS:,} is the most: narrow it.")

    variants: list[Variant] = []
    skipped: list[Skipped] = []
    for values in product(*(axis.values for axis in axes)):
        swept = dict(zip(wanted, values, strict=True))
        own = homebrew.get(swept.get(PACK, ""))
        try:
            variants.append(_variant(rules, known[BOT], fixed, swept, (*packs, own) if own else tuple(packs)))
        except BadSetup as error:
            skipped.append(Skipped(swept, str(error)))
    _refuse_mistakes(variants, skipped, [name for name, values in wanted.items() if values is not None])
    played = [
        Axis(axis.name, axis.label, {key: axis.values[key] for key in _values_in(variants, axis)})
        for axis in axes
    ]
    return Job(rules.name, games, read_seed(seed), limit, fixed, played, variants, skipped)


def _name(given: str) -> str:
    return slug(given).replace("-", "_")


def _listed(rules: Rules[Any], name: str, text: str) -> str:
    """In a sweep commas part the values, so a value that is a list has + between its items."""
    return text.replace("+", ",") if takes_a_list(rules, name) else text


def _packs_by_name(rules: Rules[Any], under: Sequence[Pack], given: object) -> Mapping[str, Pack | None]:
    if not isinstance(given, Mapping):
        raise BadSetup(f"A sweep over packs names them, as in pack={NO_PACK},mine.toml.")
    for name, pack in given.items():
        try:
            load_content(rules, [*under, pack or {}])
        except BadPack as error:
            raise BadPack(f"{name}: {error}") from None
    return given


def _axis(rules: Rules[Any], known: Mapping[str, Axis], name: str, values: Iterable[object] | None) -> Axis:
    axis = known.get(name)
    if values is None:
        if axis is None:
            raise BadSetup(f"{unknown('sweep', name, known)} Or list its values, as in {name[:40]}=1,2.")
        return axis
    labels = axis.values if axis else {NO_PACK: "No pack"} if name == PACK else {}
    texts = [as_text(value) for value in ([values] if isinstance(values, str) else values)]
    texts = [_listed(rules, name, text) for text in texts]
    keys = [slug(text) if slug(text) in labels else text for text in texts]
    if not keys or not all(keys):
        raise BadSetup(f"The sweep over {quoted(name)} has an empty value: write it as name=one,other.")
    label = axis.label if axis else name.replace("_", " ").capitalize()
    return Axis(name, label, {key: labels.get(key, key) for key in keys})


def _variant(
    rules: Rules[Any], bots: Axis, fixed: dict[str, str], swept: dict[str, str], packs: tuple[Pack, ...]
) -> Variant:
    options = fixed | {name: value for name, value in swept.items() if name != PACK}
    bot = slug(options.pop(BOT, bots.default))
    if bot not in bots.values:
        raise BadSetup(unknown(f"{rules.name} bot", bot, bots.values))
    if slug(options.get(DICE.name, "")) == "own":
        raise BadSetup("Bots have no dice of their own: leave dice=own out.")
    start_game(rules.name, 0, study_type(rules)(load_content(rules, packs), options).setup(), packs)
    return Variant(rules.name, options, packs, bot, swept)


def _refuse_mistakes(variants: Sequence[Variant], skipped: Sequence[Skipped], listed: Sequence[str]) -> None:
    """A value that was typed, and is legal in no combination, is a mistake and not a gap in the table."""
    if not variants:
        raise BadSetup(skipped[0].reason)
    played = {(name, variant.swept[name]) for variant in variants for name in listed}
    for name in listed:
        for each in skipped:
            others_are_sound = all((other, each.swept[other]) in played for other in listed if other != name)
            if (name, each.swept[name]) not in played and others_are_sound:
                raise BadSetup(f"With {name}={each.swept[name][:60]}: {each.reason}")


def _values_in(variants: Sequence[Variant], axis: Axis) -> list[str]:
    played = {variant.swept[axis.name] for variant in variants}
    return [key for key in axis.values if key in played]
