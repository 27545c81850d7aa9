"""The features of the hero, what they own, and whom they fight."""

from operator import attrgetter
from struct import Struct, pack
from typing import get_args

from undercroft.dungeon.squares import STRIDE
from undercroft.engine.observer import Observer
from undercroft.games.pocket.attacks import FLURRY
from undercroft.games.pocket.content import SLOTS, Content, MonsterKind, Stat
from undercroft.games.pocket.derived import Stats
from undercroft.games.pocket.observation.slots import MONSTERS, SPARE_GEAR, codes
from undercroft.games.pocket.powers import QUICK_STRIKE
from undercroft.games.pocket.state import Hero, Item, Pocket
from undercroft.games.pocket.stats import stats

_HERO = ("hp", "ap", "fudge", "rating", "gold", "x", "y", "tier", "explored", "kills")
_STATS = (
    "strength",
    "agility",
    "willpower",
    "max_hp",
    "max_ap",
    "refill",
    "movement",
    "spell_slots",
    "armor",
)
_STATS_OF = attrgetter(*_STATS)
_ATTACK = ("range", "hit", "damage", "rolls")
_EFFECTS = (
    *get_args(Stat),
    *("double_strength", "double_agility", "willpower_without_ap", "weapon_hit", "weapon_damage"),
    *("spell_damage", "double_spell_range", "double_spell_hit", "ap_each_round", "foes_penalty"),
)
_ITEM = ("kind", *(f"is_{slot}" for slot in SLOTS), "range", "damage", "hit", "armor", "rating")
_ITEM_DEMANDS = ("strength", "hands", "paired")
_FIGHT = ("round", "monsters", "actions", "next_actions", "taken", "moved", "begun", "sneaking", "chilled")
_THIS_ROUND = ("splash", "flurry", "quick_strike")
_MONSTER = ("dx", "dy", "hp", "max_hp", "defense", "move", "extra_damage", "hits", "just_arrived")
_CONDITIONS = ("down", "blinded", "enfeebled", "afraid", "tangled", "limping")
_KIND = ("kind", "range", "attacks", "att", "damage", "boss", "unholy", "stacks")
_MOST_REMEMBERED = 4096


class HeroFeatures:
    def __init__(self, observer: Observer, content: Content) -> None:
        self._hero = observer.add_features("hero", _HERO)
        self._stats = observer.add_features("hero", _STATS)
        self._attack = observer.add_features("attack", _ATTACK)
        self._effects = observer.add_features("effect", (*_EFFECTS, "rooms"))
        self._one_of_each = [
            (observer.add_features(name, keys), list(keys))
            for name, keys in (
                ("profession", content.professions),
                ("race", content.races),
                ("package", content.packages),
            )
        ]
        self._seen_stats: Stats | None = None
        self._seen_effects: object = None
        self._seen_keys: object = None

    def update(self, state: Pocket) -> None:
        hero, current = state.hero, stats(state)
        y, x = divmod(hero.square, STRIDE)
        self._hero.write(
            hero.hp,
            hero.ap,
            hero.fudge,
            hero.rating,
            hero.gold,
            x,
            y,
            state.tier,
            state.explored,
            state.kills,
        )
        if current is not self._seen_stats:
            self._seen_stats = current
            self._write_stats(current)
        if hero.effects is not self._seen_effects:
            self._seen_effects = hero.effects
            self._write_effects(hero)
        keys = (hero.profession, hero.race, state.package)
        if keys != self._seen_keys:
            self._seen_keys = keys
            for key, (block, known) in zip(keys, self._one_of_each, strict=True):
                block.write(*[each == key for each in known])

    def _write_stats(self, current: Stats) -> None:
        self._stats.write(*_STATS_OF(current))
        if attack := current.attack:
            self._attack.write(attack.range, attack.bonus, attack.damage, 1 + attack.paired)
        else:
            self._attack.write(0, 0, 0, 0)

    def _write_effects(self, hero: Hero) -> None:
        totals, rooms = dict.fromkeys(_EFFECTS, 0), 0
        for effect in hero.effects:
            if effect.stat in totals:
                totals[effect.stat] += effect.amount
            if effect.lasts == "room":
                rooms = max(rooms, effect.rooms)
        self._effects.write(*totals.values(), rooms)


class Belongings:
    def __init__(self, observer: Observer, content: Content) -> None:
        self._content = content
        self._codes = codes([*content.items, *content.spells])
        self.item_columns = (*_ITEM, *_ITEM_DEMANDS, *content.aspects)
        self.supplies = [key for key, kind in content.items.items() if kind.type not in SLOTS]
        self.spare: list[Item] = []
        """The gear in the pack, by slot."""
        self._gear = observer.add_features("gear", self.item_columns, (*SLOTS, *range(SPARE_GEAR)))
        self._uses = observer.add_features("pack", self.supplies)
        self._spells = observer.add_features(
            "spell", ("known", "memorized", "range", "damage", "hit"), content.spells
        )
        self._no_uses = dict.fromkeys(self.supplies, 0)
        self._usable = {
            name: {key for key in content.items if content.is_one_of(key, profession.gear)}
            for name, profession in content.professions.items()
        }
        self._rows: dict[Item | None, bytes] = {}
        self._seen_gear: object = None
        self._seen_supplies: object = None
        self._seen_spells: object = None

    def update(self, state: Pocket) -> None:
        hero = state.hero
        gear = (hero.weapon, hero.armor, hero.shield, hero.pack, hero.profession)
        if gear != self._seen_gear:
            self._seen_gear = gear
            self._write_gear(hero)
        if (hero.book, hero.memorized) != self._seen_spells:
            self._seen_spells = (hero.book, hero.memorized)
            self._write_spells(hero)

    def item_row(self, item: Item | None) -> bytes:
        """For a piece of gear, or a spell."""
        row = self._rows.get(item)
        if row is None:
            if len(self._rows) >= _MOST_REMEMBERED:
                self._rows.clear()
            row = self._rows[item] = self._gear.row(*self._item_numbers(item))
        return row

    def _item_numbers(self, item: Item | None) -> list[int]:
        if item is None:
            return [0] * len(self.item_columns)
        content = self._content
        entry, kind = content.entry(item.kind), content.items.get(item.kind)
        return [
            self._codes[item.kind],
            *(kind is not None and kind.type == slot for slot in SLOTS),
            entry.range + item.range,
            entry.damage + item.damage,
            entry.hit + item.hit,
            (kind.armor if kind else 0) + item.armor,
            item.rating,
            *((kind.strength, kind.hands, kind.paired) if kind else (0, 0, 0)),
            *(aspect in item.aspects for aspect in content.aspects),
        ]

    def _write_gear(self, hero: Hero) -> None:
        supplies: list[Item] = []
        spare: list[Item] = []
        useless: list[Item] = []
        usable = self._usable[hero.profession]
        for item in reversed(hero.pack):
            (supplies if item.kind in self._no_uses else spare if item.kind in usable else useless).append(
                item
            )
        self.spare = spare = spare + useless
        self._gear.fill(map(self.item_row, (hero.weapon, hero.armor, hero.shield, *spare)))
        if supplies != self._seen_supplies:
            self._seen_supplies, uses = supplies, self._no_uses.copy()
            for item in supplies:
                uses[item.kind] += item.charges or 1
            self._uses.write(*uses.values())

    def _write_spells(self, hero: Hero) -> None:
        spells, row = self._content.spells, self._spells.row
        rows = dict.fromkeys(spells, row(0, 0, 0, 0, 0))
        for spell in hero.book:
            entry, ready = spells[spell.kind], spell.kind in hero.memorized
            rows[spell.kind] = row(
                1, ready, entry.range + spell.range, entry.damage + spell.damage, entry.hit + spell.hit
            )
        self._spells.fill(rows.values())


class FightFeatures:
    def __init__(self, observer: Observer, content: Content) -> None:
        specials = sorted({rule.kind for kind in content.monsters.values() for rule in kind.specials})
        self._fight = observer.add_features("fight", (*_FIGHT, *_THIS_ROUND))
        self._monsters = observer.add_features(
            "monster", (*_MONSTER, *_CONDITIONS, *_KIND, *specials), range(MONSTERS)
        )
        self._pack_monster = Struct(f"{len(_MONSTER) + len(_CONDITIONS)}f").pack
        self._kinds = {
            key: _kind_row(code, content.monsters[key], specials)
            for key, code in codes(content.monsters).items()
        }
        self._blank = True

    def update(self, state: Pocket) -> None:
        fight = state.fight
        if fight is None:
            if not self._blank:
                self._blank = True
                self._fight.fill()
                self._monsters.fill()
            return
        self._blank = False
        self._fight.write(
            fight.round,
            len(fight.monsters),
            fight.actions,
            fight.next_actions,
            len(fight.taken),
            "move" in fight.taken,
            fight.begun,
            fight.sneaking,
            fight.chilled,
            fight.splash,
            FLURRY in fight.used,
            QUICK_STRIKE in fight.used,
        )
        y, x = divmod(state.hero.square, STRIDE)
        rows: list[bytes] = []
        for each in fight.monsters:
            own = self._pack_monster(
                each.square % STRIDE - x,
                each.square // STRIDE - y,
                each.hp,
                each.max_hp,
                each.defense,
                each.move,
                each.extra_damage,
                each.hits,
                each.just_arrived,
                each.down,
                each.blinded,
                each.enfeebled,
                each.afraid,
                each.tangled,
                each.limping,
            )
            rows += own, self._kinds[each.kind]
        self._monsters.fill(rows)


def _kind_row(code: int, kind: MonsterKind, specials: list[str]) -> bytes:
    """`att` is that of its likeliest attack, and `damage` that of all its attacks together."""
    attacks, has = kind.attacks, [rule.kind for rule in kind.specials]
    numbers = (
        *(code, kind.range, len(attacks)),
        max(attack.att for attack in attacks),
        sum(attack.damage for attack in attacks),
        *(kind.boss, kind.unholy, kind.stacks),
        *(special in has for special in specials),
    )
    return pack(f"{len(numbers)}f", *numbers)
