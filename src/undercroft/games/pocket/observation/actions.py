"""A fixed number for each kind of act. Where an id names a monster, door or item, this has its slot."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from undercroft.dungeon.plan import Door
from undercroft.dungeon.squares import STEP_NAMES, STEPS, square_id
from undercroft.engine.choices import Choice, Option
from undercroft.engine.observer import UNNUMBERED, Observer
from undercroft.games.pocket.aims import LINE, OCCUPIED_SQUARE
from undercroft.games.pocket.camp import Sell, Upgrade
from undercroft.games.pocket.content import ATTRIBUTES, SLOTS, Content
from undercroft.games.pocket.explore import Open, Reenter
from undercroft.games.pocket.fudge import FlipCoin, Fudge
from undercroft.games.pocket.gear import Equip
from undercroft.games.pocket.movement import Bolt, Move
from undercroft.games.pocket.observation import slots
from undercroft.games.pocket.observation.figures import Belongings
from undercroft.games.pocket.observation.slots import monster_slot, steps_within
from undercroft.games.pocket.observation.surroundings import Places
from undercroft.games.pocket.powers import POWERS, Power, Use
from undercroft.games.pocket.reactions import REACTIONS, Cancel
from undercroft.games.pocket.state import Item, Monster, Pocket
from undercroft.games.pocket.travel import Barrier, barrier_id

Targets = tuple[dict[Any, str], Callable[[Pocket, Any], Any]]
"""The name of each thing that a power can be aimed at, by a key, and how to find a target's key."""

_MONSTERS = {slot: f"monster-{slot}" for slot in range(slots.MONSTERS)}
_BARRIERS = [f"door-{slot}" for slot in range(slots.DOORS)] + [
    f"chest-{slot}" for slot in range(slots.CHESTS)
]
_DIRECTIONS = {step: STEP_NAMES[step] for step in STEPS}
_SPELL_STEPS = ("damage", "hit", "range")
_ANSWERS = ("keep", "endure", "backstab", "decline", "accept", "reroll", "leave", "open-anyway", "done")
_DEEDS = ("wait", "end-round", "pray-until-healed", "finish", "retire", "sell:unusable", "sell:spare")
_WORDS = {"heighten-spell": ("range", "hit"), "enchant-weapon": ("hit", "damage", "both")}


class Actions:
    def __init__(self, observer: Observer, content: Content, belongings: Belongings, places: Places) -> None:
        self._observer, self._belongings, self._places = observer, belongings, places
        plain = list(_plain_ids(content))
        self._by_id = dict(zip(plain, observer.add_actions(plain), strict=True))
        self._moves = self._add("move", steps_within(slots.LONGEST_MOVE))
        self._barriers = self._add("open", dict(enumerate(_BARRIERS)))
        self._targets = self._add("target", _MONSTERS)
        # By the pack's order, since that of POWERS follows the order of imports.
        keys = ("attack", *content.abilities, *content.spells, *content.items)
        self._powers = {key: self._add_power(content, POWERS[key]) for key in keys if key in POWERS}

        rolls, faces = range(slots.ROLLS), range(1, slots.FACES + 1)
        self._fudges = self._add("fudge", {(n, face): f"roll-{n}:{face}" for n in rolls for face in faces})
        self._coins = self._add("coin", {n: f"roll-{n}" for n in rolls})
        self._cancels = {key: self._add(key, {n: f"blow-{n}" for n in rolls}) for key in REACTIONS}

        spare = {slot: f"gear-{slot}" for slot in range(slots.SPARE_GEAR)}
        gear: dict[int | str, str] = {**{slot: slot for slot in SLOTS}, **dict(spare.items())}
        steps = ("damage", "hit", "armor", *content.aspects)
        upgrades = {(slot, step): f"{name}:{step}" for slot, name in gear.items() for step in steps}
        combat_spells = [key for key, spell in content.spells.items() if spell.range]
        upgrades |= {(key, step): f"{key}:{step}" for key in combat_spells for step in _SPELL_STEPS}
        self._equips = self._add("equip", spare)
        self._sales = self._add("sell", gear | {key: key for key in belongings.supplies})
        self._upgrades = self._add("upgrade", upgrades)

        self._by_type: dict[type, Callable[[Pocket, Any], int | None]] = {
            Use: self._use,
            Option: self._option,
            Open: lambda _, deed: self._barriers.get(self._barrier_key(deed.barrier)),
            Bolt: self._through_door,
            Reenter: self._through_door,
            Fudge: lambda _, fudge: self._fudges.get((max(0, fudge.position - 1), fudge.face)),
            FlipCoin: lambda _, flip: self._coins.get(max(0, flip.position - 1)),
            Cancel: lambda _, cancel: self._cancels[cancel.key].get(cancel.index),
            Equip: lambda _, deed: self._equips.get(belongings.spare.index(deed.item)),
            Sell: lambda state, deed: self._sales.get(self._item_key(state, deed.item)),
            Upgrade: lambda state, deed: self._upgrades.get(
                (self._item_key(state, deed.item), deed.step.key)
            ),
        }

    def numbers(self, state: Pocket, choices: Sequence[Choice]) -> list[int]:
        hero, numbers = state.hero.square, []
        for choice in choices:
            if type(choice) is Move:  # The commonest by far.
                number = self._moves.get(choice.square - hero)
            elif number_of := self._by_type.get(type(choice)):
                number = number_of(state, choice)
            else:
                number = self._by_id.get(choice.id)
            numbers.append(UNNUMBERED if number is None else number)
        return numbers

    def _add(self, verb: str, names: dict[Any, str]) -> dict[Any, int]:
        numbers = self._observer.add_actions(f"{verb}:{name}" if name else verb for name in names.values())
        return dict(zip(names, numbers, strict=True))

    def _add_power(
        self, content: Content, power: Power
    ) -> tuple[dict[Any, int], Callable[[Pocket, Any], Any]]:
        targets, key_of = self._targets_of(content, power)
        most = slots.AIMED_AMOUNTS if power.aim else slots.AMOUNTS
        names = {
            (target, amount): ":".join(str(part) for part in (name, amount) if part)
            for target, name in targets.items()
            for amount in (range(1, most + 1) if power.amounts else (0,))
        }
        return self._add(power.key, names), key_of

    def _targets_of(self, content: Content, power: Power) -> Targets:
        key, aim = power.key, power.aim
        if aim is None:
            return {None: ""}, _itself
        if aim is LINE:
            return _DIRECTIONS, _itself
        if aim is OCCUPIED_SQUARE:
            return _MONSTERS, _first_monster_on
        if key in ("drive-back", "set-trap"):
            return _DIRECTIONS, _from_hero
        if aim.id is square_id:
            return steps_within(min(content.entry(key).range, slots.LONGEST_MOVE)), _from_hero
        if aim.id is barrier_id:
            first = slots.DOORS if key == "divination" else 0
            return dict(enumerate(_BARRIERS[first:], first)), lambda _, barrier: self._barrier_key(barrier)
        if aim.id is str:
            return {word: word for word in _WORDS.get(key, content.spells)}, _itself
        return _MONSTERS, monster_slot

    def _use(self, state: Pocket, use: Use) -> int | None:
        numbers, key_of = self._powers[use.power.key]
        target = use.target
        return numbers.get((None if target is None else key_of(state, target), use.amount))

    def _option(self, state: Pocket, option: Option) -> int | None:
        if isinstance(option.value, Monster):
            return self._targets.get(monster_slot(state, option.value))
        return self._by_id.get(option.key)

    def _through_door(self, state: Pocket, deed: Bolt | Reenter) -> int | None:
        return self._barriers.get(self._barrier_key(deed.door))

    def _barrier_key(self, barrier: Barrier) -> int | None:
        if isinstance(barrier, Door):
            return self._places.door_slots.get(barrier.number)
        slot = self._places.chest_slots.get(barrier.number)
        return None if slot is None else slots.DOORS + slot

    def _item_key(self, state: Pocket, item: Item) -> int | str:
        if item in self._belongings.spare:
            return self._belongings.spare.index(item)
        return next((slot for slot in SLOTS if getattr(state.hero, slot) == item), item.kind)


def _plain_ids(content: Content) -> Iterable[str]:
    """The ids that mean the same in every state, and so name their own actions."""
    yield from (*_DEEDS, *_ANSWERS)
    amounts = range(slots.AMOUNTS + 1)
    endings: dict[str, Iterable[object]] = {
        "visit": content.special_rooms,
        "unequip": SLOTS,
        "train": [stat.replace("_", "-") for stat in content.growth.gains],
        "memorize": content.spells,
        "forget": content.spells,
        "learn": content.spells,
        "lose": ATTRIBUTES,
        "face": range(1, slots.FACES + 1),
        "damage": amounts,
        "hit": amounts,
        "add": ("armor", *content.aspects),
        "descend": content.packages,
        content.supplies.per_tier[0]: range(slots.TIERS + 1),
    }
    for verb, each in endings.items():
        yield from (f"{verb}:{ending}" for ending in each)


def _itself(state: Pocket, target: object) -> object:
    return target


def _from_hero(state: Pocket, square: int) -> int:
    return square - state.hero.square


def _first_monster_on(state: Pocket, square: int) -> int:
    return [monster.square for monster in state.combat.monsters].index(square)
