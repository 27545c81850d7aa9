"""Who may equip what, and changing gear and memorized spells between fights."""

from undercroft.engine.choices import Blocked, Caption, Menu
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.games.pocket.content import SLOTS, Content, Slot
from undercroft.games.pocket.deeds import Deed
from undercroft.games.pocket.derived import Stats
from undercroft.games.pocket.effects import clamp, drop_effect
from undercroft.games.pocket.inventory import item_name, replace_item
from undercroft.games.pocket.state import Item, Pocket
from undercroft.games.pocket.stats import stats


def trained_in(state: Pocket, kind: str) -> bool:
    return kind in state.content.usable_by[state.hero.profession]


def equip_refusal(state: Pocket, item: Item) -> str | None:
    hero, items = state.hero, state.content.items
    kind = items[item.kind]
    if not trained_in(state, item.kind):
        return f"a {state.profession.name} may not use it"
    if kind.strength and kind.strength > _strength_for(state, item):
        return f"it needs Strength {kind.strength}"
    if kind.type == "shield" and hero.weapon and items[hero.weapon.kind].hands == 2:
        return "your weapon takes both hands"
    return None


def equip(state: Pocket, item: Item) -> None:
    kind = state.content.items[item.kind]
    replace_item(state, item, None)
    _stow(state, kind.type)
    if kind.hands == 2:
        _stow(state, "shield")
    setattr(state.hero, kind.type, item)


def settle_gear(table: Table, state: Pocket) -> None:
    """Take off whatever the hero is no longer strong enough for."""
    while item := _too_heavy(state):
        kind = state.content.items[item.kind]
        _stow(state, kind.type)
        table.tell(Note(f"You are too weak for the {kind.name} now, and put it away.", "bad"))
    clamp(state)


def memorize(table: Table, state: Pocket, spell: str) -> None:
    """Into a free slot, or in place of a spell of the player's choice."""
    hero, spells = state.hero, state.content.spells
    words = f"You memorize {spells[spell].name}"
    if len(hero.memorized) >= stats(state).spell_slots:
        forgotten = table.pick(
            {f"forget:{key}": key for key in hero.memorized},
            Menu(
                "forget",
                f"Which spell makes way for {spells[spell].name}?",
                lambda key: Caption(item_name(state.content, hero.spell(key)), rule=key),
            ),
        )
        hero.memorized = tuple(key for key in hero.memorized if key != forgotten)
        words += f" in place of {spells[forgotten].name}"
    hero.memorized += (spell,)
    table.tell(Note(f"{words}."))


class Equip(Deed, frozen=True):
    item: Item

    @property
    def id(self) -> str:
        return f"equip:{self.item.id}"

    def caption(self, state: Pocket) -> Caption:
        label = f"Equip {item_name(state.content, self.item)}"
        # What is better in every way is not hidden among the rest.
        group = "Equip better gear" if is_better(state, self.item) else "Change gear"
        return Caption(label, equip_preview(state, self.item), group=group, rule=self.item.kind)

    def perform(self, table: Table, state: Pocket) -> None:
        equip(state, self.item)
        if table.listening:
            table.tell(Note(f"You equip {item_name(state.content, self.item)}."))
        settle_gear(table, state)


class Unequip(Deed, frozen=True):
    slot: Slot

    @property
    def id(self) -> str:
        return f"unequip:{self.slot}"

    def caption(self, state: Pocket) -> Caption:
        item = getattr(state.hero, self.slot)
        return Caption(f"Put away {item_name(state.content, item)}", group="Change gear", rule=item.kind)

    def perform(self, table: Table, state: Pocket) -> None:
        if table.listening:
            table.tell(Note(f"You put away {item_name(state.content, getattr(state.hero, self.slot))}."))
        _stow(state, self.slot)
        settle_gear(table, state)


class Memorize(Deed, frozen=True):
    spell: str

    @property
    def id(self) -> str:
        return f"memorize:{self.spell}"

    def caption(self, state: Pocket) -> Caption:
        entry = state.content.spells[self.spell]
        label = f"Memorize {item_name(state.content, state.hero.spell(self.spell))}"
        return Caption(label, entry.fill(entry.brief), group="Memorize a spell", rule=self.spell)

    def perform(self, table: Table, state: Pocket) -> None:
        memorize(table, state, self.spell)


def gear_choices(state: Pocket) -> list[Deed]:
    hero = state.hero
    worn = (hero.weapon, hero.armor, hero.shield)
    return state.derived(
        _gear_choices, (hero.pack, worn, hero.book, hero.memorized, hero.strength, hero.profession)
    )


def _gear_choices(state: Pocket) -> list[Deed]:
    hero = state.hero
    choices: list[Deed] = []
    usable, items = state.content.usable_by[hero.profession], state.content.items
    for item in reversed(hero.pack):
        if item.kind in usable and items[item.kind].type in SLOTS and not equip_refusal(state, item):
            choices.append(Equip(item))
    for slot in SLOTS:
        if getattr(hero, slot):
            choices.append(Unequip(slot))
    for spell in hero.book:
        if spell.kind not in hero.memorized and stats(state).spell_slots:
            choices.append(Memorize(spell.kind))
    return choices


def gear_blocked(state: Pocket) -> list[Blocked]:
    return [
        Blocked(Equip(item).id, f"Equip {item_name(state.content, item)}", reason)
        for item in spare_gear(state)
        if (reason := "gear is changed between fights" if state.fight else equip_refusal(state, item))
    ]


def spare_gear(state: Pocket) -> list[Item]:
    items = state.content.items
    return [item for item in state.hero.pack if items[item.kind].type in SLOTS]


def stats_with(state: Pocket, item: Item) -> Stats:
    """The hero's stats as they would be with this item on."""
    trial = state.copy()
    equip(trial, item)
    return stats(trial)


def equip_changes(state: Pocket, item: Item) -> dict[str, int]:
    """What would change, against what is equipped now."""
    now, then = _compared(stats(state)), _compared(stats_with(state, item))
    return {name: then[name] - now[name] for name in now if then[name] != now[name]}


def equip_preview(state: Pocket, item: Item) -> str:
    return (
        ", ".join(f"{change:+} {name}" for name, change in equip_changes(state, item).items()) or "no change"
    )


def is_better(state: Pocket, item: Item) -> bool:
    return min(equip_changes(state, item).values(), default=0) > 0


def _compared(current: Stats) -> dict[str, int]:
    attack = current.attack
    return {
        "hit": attack.bonus if attack else 0,
        "dmg": attack.damage if attack else 0,
        "attack": 1 + attack.paired if attack else 0,
        "range": attack.range if attack else 0,
        "armor": current.armor,
        "Max HP": current.max_hp,
        "Max AP": current.max_ap,
        "Move": current.movement,
    }


def _too_heavy(state: Pocket) -> Item | None:
    hero, items = state.hero, state.content.items
    for item in (hero.weapon, hero.armor, hero.shield):
        if item and items[item.kind].strength > hero.strength and equip_refusal(state, item):
            return item
    return None


def _strength_for(state: Pocket, item: Item) -> int:
    """Permanent Strength, with that of the other gear that would stay on."""
    hero, items = state.hero, state.content.items
    strength = hero.strength
    for worn in (hero.weapon, hero.armor, hero.shield):
        if worn and worn.aspects:
            kind = items[item.kind]
            if items[worn.kind].type not in (kind.type, "shield" if kind.hands == 2 else ""):
                strength += state.content.recall(_strength_from, worn.kind, worn.aspects)
    return strength


def _strength_from(content: Content, kind: str, aspects: tuple[str, ...]) -> int:
    gifts = [content.items[kind].gives, *(content.aspects[key].gives for key in aspects)]
    return sum(gives.get("strength", 0) for gives in gifts)


def _stow(state: Pocket, slot: str) -> None:
    item = getattr(state.hero, slot)
    if item:
        setattr(state.hero, slot, None)
        state.hero.pack += (item,)
        if slot == "weapon":
            drop_effect(state, "enchant-weapon")
