"""Bonus Rating: the ways to improve an item or a spell, and asking the player how."""

from collections.abc import Callable
from itertools import pairwise

from msgspec import Struct, structs

from undercroft.engine.choices import Caption, Choice, Menu, Option, Preferences
from undercroft.engine.rules import Preference
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.pocket.content import Content
from undercroft.games.pocket.gear import equip_preview, equip_refusal, trained_in
from undercroft.games.pocket.inventory import changes_in_words, item_name, item_numbers
from undercroft.games.pocket.state import Item, Pocket
from undercroft.games.pocket.stats import stats

BONUS = Preference(
    "bonus",
    "Assign Bonus Rating",
    {"usable": "only to gear that your profession can use", "all": "to all that you find"},
)


class Improvement(Struct, frozen=True):
    """The smallest step: `key` is the number that it raises, or an aspect."""

    key: str
    name: str
    points: int

    def applied(self, item: Item, times: int = 1) -> Item:
        rating = item.rating + self.points * times
        if self.key in ("damage", "hit", "range", "armor"):
            return structs.replace(item, rating=rating, **{self.key: getattr(item, self.key) + times})
        return structs.replace(item, rating=rating, aspects=(*item.aspects, self.key))


DAMAGE = Improvement("damage", "+1 damage", 1)
HIT = Improvement("hit", "+1 to hit", 1)
RANGE = Improvement("range", "+1 range", 1)


def improvements(content: Content, item: Item) -> list[Improvement]:
    return [step for step in content.recall(_improvements, item.kind) if step.key not in item.aspects]


def _improvements(content: Content, item_key: str) -> list[Improvement]:
    if item_key in content.spells:
        return [DAMAGE, HIT, RANGE] if content.spells[item_key].range else []
    kind, growth = content.items[item_key], content.growth
    if kind.type == "weapon":
        return [DAMAGE, HIT]
    if kind.type not in ("armor", "shield"):
        return []
    aspects = [
        Improvement(key, f"{aspect.name} ({changes_in_words(aspect.gives)})", growth.rating_per_aspect)
        for key, aspect in content.aspects.items()
    ]
    return [Improvement("armor", "+1 Armor", growth.rating_per_armor), *aspects]


class Assign(Menu, frozen=True):
    """Each option is the item as it would then be. `about` is the item as it is."""

    for_sale: Option | None = None  # The best answer for an item that can only be sold.

    def context(self, state: Pocket) -> list[str]:
        kind = state.content.items.get(self.about.kind)
        if kind is None:
            return []
        worn, reason = getattr(state.hero, kind.type), equip_refusal(state, self.about)
        if reason:
            return [f"You cannot equip it: {reason}."]
        yours = f"You have {item_name(state.content, worn) if worn else 'none'} equipped."
        if kind.type == "weapon":
            skill = stats(state).attribute(kind.skill)
            yours += f" This one hits with {kind.skill.capitalize()}, and yours is {skill}."
        return [yours]

    def standing_answer(self, state: Pocket, preferences: Preferences) -> Choice | None:
        return self.for_sale if preferences["bonus"] == "usable" else None


def assign_rating(table: Table, state: Pocket, item: Item) -> Item:
    """Spend the hero's whole Bonus Rating on something new. Points that buy nothing are lost."""
    steps = improvements(state.content, item) if state.hero.rating else []
    if not steps:
        return item
    if steps[0] is not DAMAGE:
        return _assign_to_armor(table, state, item)
    for step, last in pairwise(steps):
        item = _share(table, state, item, step, last if last is steps[-1] else None)
    return item


def _share(table: Table, state: Pocket, item: Item, step: Improvement, rest: Improvement | None) -> Item:
    """Ask how many of the points left go on one number. `rest` takes the others, if it is the last one."""
    left = state.hero.rating - item.rating
    options = {}
    for points in range(left, -1, -1):
        improved = step.applied(item, points)
        options[f"{step.key}:{points}"] = rest.applied(improved, left - points) if rest else improved

    def describe(improved: Item) -> Caption:
        spent = f"+{getattr(improved, step.key) - getattr(item, step.key)} {step.key}"
        over = state.hero.rating - improved.rating
        spent += f", +{getattr(improved, rest.key)} {rest.key}" if rest else f", {over} left"
        becomes = item_numbers(state.content, improved)
        if improved.kind in state.content.items and not equip_refusal(state, improved):
            becomes += f". If equipped: {equip_preview(state, improved)}"
        return Caption(spent, becomes, rule="bonus-rating")

    return _ask(table, state, item, options, describe)


def _assign_to_armor(table: Table, state: Pocket, item: Item) -> Item:
    while steps := [
        step for step in improvements(state.content, item) if item.rating + step.points <= state.hero.rating
    ]:
        improved = _pick_step(table, state, item, steps)
        if improved == item:
            break
        item = improved
    return item


def _pick_step(table: Table, state: Pocket, item: Item, steps: list[Improvement]) -> Item:
    by_result = {step.applied(item): step for step in steps}

    def describe(improved: Item) -> Caption:
        step = by_result.get(improved)
        if step is None:
            return Caption("Add nothing more", "the points left are lost", rule="bonus-rating")
        return Caption(step.name, cost=count(step.points, "point"), rule="bonus-rating")

    options = {f"add:{step.key}": improved for improved, step in by_result.items()} | {"done": item}
    return _ask(table, state, item, options, describe)


def _ask(
    table: Table, state: Pocket, item: Item, options: dict[str, Item], describe: Callable[[Item], Caption]
) -> Item:
    rating, for_sale = state.hero.rating, None
    if item.kind in state.content.items and not trained_in(state, item.kind):
        # Waste no point: while an odd number is left, a step of armor evens it.
        spending = [key for key, improved in options.items() if improved is not item]
        key = min(spending, key=lambda key: (rating - options[key].rating) % 2)
        for_sale = Option(key, options[key])
    prompt = f"{item_name(state.content, item)}: assign {rating - item.rating} Bonus Rating."
    return table.pick(options, Assign("bonus", prompt, describe, item, for_sale=for_sale))
