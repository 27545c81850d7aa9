"""Between dungeons: selling, upgrading, and setting out again or retiring."""

from collections.abc import Sequence
from operator import attrgetter

from undercroft.engine.choices import Blocked, Caption, Menu
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.pocket.bonus import Improvement, improvements
from undercroft.games.pocket.content import Content
from undercroft.games.pocket.deeds import Deed, Turn
from undercroft.games.pocket.gear import gear_blocked, gear_choices, settle_gear, spare_gear, trained_in
from undercroft.games.pocket.inventory import item_name, item_numbers, new_item, replace_item
from undercroft.games.pocket.powers import power_choices
from undercroft.games.pocket.rooms import enter_dungeon
from undercroft.games.pocket.state import Item, Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.tallies import raise_rating, training_choices
from undercroft.games.pocket.treasure import gain_item

_IN_CAMP = attrgetter("in_camp")


def leave_dungeon(table: Table, state: Pocket) -> None:
    state.phase, state.hero.effects = "camp", ()
    _rest(state)
    table.tell(Note(f"{state.hero.name} has conquered the tier {state.tier} dungeon!", "heading"))
    if state.tier == state.setup.last_tier:
        state.outcome = "won"


def set_out(table: Table, state: Pocket) -> None:
    """The start of every dungeon, the first included."""
    race = state.content.races[state.hero.race]
    table.tell(Note(f"Tier {state.tier}: {state.content.packages[state.package].name}", "heading"))
    raise_rating(table, state, race.rating_per_dungeon, race.name)
    _rest(state)
    enter_dungeon(table, state)


def price(content: Content, item: Item) -> int:
    kind, prices = content.items[item.kind], content.prices
    gold = prices.by_type.get(kind.type, 0) + sum(prices.by_tag.get(tag, 0) for tag in kind.tags)
    if kind.type == "weapon":
        gold += kind.range + kind.damage + kind.hit + item.damage + item.hit
    return gold + prices.per_armor * (kind.armor + item.armor) + prices.per_aspect * len(item.aspects)


def package_caption(content: Content, package: str, tier: int, group: str = "") -> Caption:
    names = [content.monsters[key].name for key in content.lineup(package, tier)]
    return Caption(
        content.packages[package].name,
        ", ".join(names),
        group=group,
        group_detail="choose its monsters",
        rule=package,
    )


class Sell(Deed, frozen=True):
    item: Item

    @property
    def id(self) -> str:
        return f"sell:{self.item.id}"

    def caption(self, state: Pocket) -> Caption:
        worn = " (equipped)" if self.item in state.hero.worn() else ""
        return Caption(
            f"Sell {item_name(state.content, self.item)}",
            f"+{price(state.content, self.item)} gold{worn}",
            group="Sell",
            repeats=True,
            rule="campaign",
        )

    def perform(self, table: Table, state: Pocket) -> None:
        _sell(table, state, [self.item], item_name(state.content, self.item))


class SellLot(Deed, frozen=True):
    key: str
    label: str
    items: tuple[Item, ...]

    @property
    def id(self) -> str:
        return f"sell:{self.key}"

    def caption(self, state: Pocket) -> Caption:
        gold = sum(price(state.content, item) for item in self.items)
        return Caption(self.label, f"{count(len(self.items), 'item')}, +{gold} gold", rule="campaign")

    def perform(self, table: Table, state: Pocket) -> None:
        _sell(table, state, self.items, count(len(self.items), "item"))


class Upgrade(Deed, frozen=True):
    item: Item
    step: Improvement
    gold: int

    @property
    def id(self) -> str:
        return f"upgrade:{self.item.id}:{self.step.key}"

    def caption(self, state: Pocket) -> Caption:
        content, spare = state.content, self.item in state.hero.pack
        return Caption(
            f"{content.entry(self.item.kind).name}: {self.step.name}",
            f"now {item_numbers(content, self.item)}",
            f"{self.gold} gold",
            group="Upgrade spare gear" if spare else "Upgrade",
            repeats=True,
            rule="campaign",
        )

    def perform(self, table: Table, state: Pocket) -> None:
        improved = self.step.applied(self.item)
        replace_item(state, self.item, improved)
        state.hero.gold -= self.gold
        table.tell(Note(f"For {self.gold} gold you now have {item_name(state.content, improved)}.", "good"))


class Descend(Deed, frozen=True):
    package: str

    @property
    def id(self) -> str:
        return f"descend:{self.package}"

    def caption(self, state: Pocket) -> Caption:
        tier = state.tier + 1
        extension = " (our extension)" if state.content.tiers_beyond(self.package, tier) else ""
        return package_caption(state.content, self.package, tier, f"Enter tier {tier}{extension}")

    def perform(self, table: Table, state: Pocket) -> None:
        state.tier, state.package = state.tier + 1, self.package
        supplies, items = state.content.supplies, state.content.items
        one, other = supplies.per_tier

        def describe(number: int) -> Caption:
            return Caption(f"{items[one].name} x{number}, {items[other].name} x{state.tier - number}")

        prompt = (
            f"You are given a {items[supplies.always].name}, and {state.tier} more potions of your choice."
        )
        options = {f"{one}:{number}": number for number in range(state.tier, -1, -1)}
        number = table.pick(options, Menu("supplies", prompt, describe))
        for kind in (supplies.always, *[one] * number, *[other] * (state.tier - number)):
            gain_item(table, state, new_item(state, kind))
        set_out(table, state)


class Retire(Deed, frozen=True):
    verb = "retire"

    def caption(self, state: Pocket) -> Caption:
        return Caption("Retire a winner", "ends the game", rule="campaign")

    def perform(self, table: Table, state: Pocket) -> None:
        state.outcome = "won"
        table.tell(Note(f"{state.hero.name} retires with {state.hero.gold} gold.", "good"))


class Camp(Turn, frozen=True):
    def prompt(self, state: Pocket) -> str:
        done = " The campaign is complete." if campaign_is_complete(state) else ""
        return f"You have {state.hero.gold} gold.{done} Sell, upgrade, go on or retire."

    def blocked(self, state: Pocket) -> list[Blocked]:
        blocked = gear_blocked(state)
        for item in _upgradable(state):
            if improvements(state.content, item) and not _upgrades(state, item):
                capped = not _upgrades(state, item, any_price=True)
                reason = (
                    "it has all the Bonus Rating that yours allows" if capped else "you have too little gold"
                )
                blocked.append(
                    Blocked(f"upgrade:{item.id}", f"Upgrade {item_name(state.content, item)}", reason)
                )
        return blocked


def campaign_is_complete(state: Pocket) -> bool:
    return state.content.tiers_beyond(state.package, state.tier + 1) > 0


def camp_step(table: Table, state: Pocket) -> None:
    _rest(state)
    table.ask(camp_choices(state), Camp()).perform(table, state)


def camp_choices(state: Pocket) -> list[Deed]:
    hero = state.hero
    lots = [
        SellLot(
            "unusable", "Sell all that you cannot use", tuple(i for i in hero.pack if not _can_use(state, i))
        ),
        SellLot("spare", "Sell all gear not equipped", tuple(spare_gear(state))),
    ]
    onward: list[Deed] = [Descend(package) for package in state.content.packages]
    return [
        *([Retire()] if campaign_is_complete(state) else ()),
        *(lot for lot in lots[:1] if lot.items),
        *(upgrade for item in _upgradable(state) for upgrade in _upgrades(state, item)),
        *onward,
        *(lot for lot in lots[1:] if lot.items),
        *(Sell(item) for item in (*hero.pack, *hero.worn())),
        *training_choices(state),
        *power_choices(state, _IN_CAMP),
        *gear_choices(state),
        *(() if campaign_is_complete(state) else [Retire()]),
    ]


def _sell(table: Table, state: Pocket, items: Sequence[Item], what: str) -> None:
    gold = sum(price(state.content, item) for item in items)
    for item in items:
        replace_item(state, item, None)
    state.hero.gold += gold
    table.tell(Note(f"You sell {what} for {gold} gold."))
    settle_gear(table, state)


def _can_use(state: Pocket, item: Item) -> bool:
    kind, profession = state.content.items[item.kind], state.profession
    if item.kind in ("spell-scroll", "spell-book-page"):
        return profession.spell_slots > 0
    if kind.type == "scroll":
        return profession.scrolls
    return kind.type in ("potion", "trinket") or trained_in(state, item.kind)


def _upgradable(state: Pocket) -> list[Item]:
    hero = state.hero
    return [*hero.worn(), *hero.book, *(item for item in spare_gear(state) if trained_in(state, item.kind))]


def _upgrades(state: Pocket, item: Item, any_price: bool = False) -> list[Upgrade]:
    hero, content = state.hero, state.content
    # Upgrading is part of starting the next dungeon, so a Gnome's rating for it already counts.
    limit = hero.rating + content.races[hero.race].rating_per_dungeon
    steps = [step for step in improvements(content, item) if item.rating + step.points <= limit]
    upgrades = [Upgrade(item, step, step.points * content.prices.upgrade) for step in steps]
    return [upgrade for upgrade in upgrades if any_price or upgrade.gold <= hero.gold]


def _rest(state: Pocket) -> None:
    current = stats(state)
    state.hero.hp, state.hero.ap = current.max_hp, current.max_ap
