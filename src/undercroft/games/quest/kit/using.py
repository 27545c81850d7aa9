"""What using an item does. Each effect lists its uses, or says why there is none just now."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct

from undercroft.engine.table import Table
from undercroft.engine.text import count, slug
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.kit.carrying import take
from undercroft.games.quest.moves.wits import RESISTED_POTION
from undercroft.games.quest.rolling import POTION, SETTLERS, Attempt, give_forward, make_move, offer
from undercroft.games.quest.state import Boost, Foe, Held, Hero, Quest
from undercroft.games.quest.things import DEBILITIES, Stat
from undercroft.roleplay.events import Applied, Left
from undercroft.roleplay.state import Pending

FULL_POTION, BANDAGE = 6, 1
_SIZES = {
    "small": (0, "chalk, a candle, a hook or the like"),
    "medium": (1, "a rope, a lantern, a prybar or the like"),
    "large": (2, "a tent, a net, a long pole or the like"),
}
_STUPEFYING = ("oil-of-tagit", "goldenroot", "moonkiss")


class Use(Struct, frozen=True):
    """`cost` is in uses. An item that has none is used up whole, unless the cost is 0."""

    arg: str
    label: str
    run: Callable[[Table], object]
    detail: str = ""
    cost: int = 1


Uses = list[Use] | str


def uses_of(state: Quest, hero: Hero, held: Held) -> Uses:
    item = held.item
    effect = _poison if item.kind == "poison" else _eat if "ration" in item.tags else EFFECTS.get(item.effect)
    if effect is None and (not item.uses or state.solo):
        return []
    if item.uses and not held.uses:
        return "it is used up"
    if "worn" in item.tags and not held.equipped:
        return "it must be worn"
    if "slow" in item.tags and state.foes_in_view:
        return "it takes too long, with a foe in sight"
    found = (effect or _by_the_guide)(state, hero, held)
    if isinstance(found, str) or not item.uses:
        return found
    return [use for use in found if use.cost <= held.uses] or "too little of it is left"


def use_up(table: Table, state: Quest, hero: Hero, key: str, use: Use) -> None:
    """It is paid for first, so that it stays spent if a roll that it brings is taken back."""
    held = hero.items[key]
    held.uses = max(0, held.uses - use.cost)
    left = f"{count(held.uses, 'use')} left" if held.uses else "none left"
    table.tell(Applied(f"{hero.name}: {use.label} ({left})."))
    if not held.uses and use.cost and (held.item.kind not in ("weapon", "armor") or not held.item.uses):
        take(state, hero, key)
    use.run(table)


def _by_the_guide(state: Quest, hero: Hero, held: Held) -> Uses:
    left = Left("the Guide", f"Say what the {held.item.name} does. {held.item.text}".strip())
    return [Use("", f"Use the {held.item.name}", lambda table: table.tell(left), held.item.text)]


def _rummage(state: Quest, hero: Hero, held: Held) -> Uses:
    def find(what: str, table: Table) -> None:
        table.tell(Applied(f"{hero.name} finds just the thing: {what}. It is a plain tool, with no bonus."))

    return [
        Use(size, f"Rummage for something {size}", partial(find, what), what.capitalize(), cost)
        for size, (cost, what) in _SIZES.items()
    ]


def _is_hurt(state: Quest, hero: Hero) -> bool:
    return hero.status != "dying" and hero.hp < sheet.max_hp(state, hero)


def _bandage(state: Quest, hero: Hero, held: Held) -> Uses:
    amount = BANDAGE + sum(each.healing for each in sheet.talents(state, hero))

    def treat(patient: Hero, table: Table) -> None:
        harm.heal(table, state, patient, amount, held.item.name)

    patients = [each for each in state.party if each is not hero or state.setup.self_healing]
    return [
        Use(each.id, f"Treat {each.name} with the {held.item.name}", partial(treat, each), f"+{amount} HP")
        for each in patients
        if _is_hurt(state, each)
    ] or ("nobody is hurt" if state.setup.self_healing else "it treats others, and none of them is hurt")


def _potion(state: Quest, hero: Hero, held: Held) -> Uses:
    def strength(drinker: Hero) -> int:
        return RESISTED_POTION if drinker.potion_resistant else FULL_POTION

    def is_risky(drinker: Hero) -> bool:
        return drinker.potions_today > 0 and not drinker.potion_resistant

    def drink(drinker: Hero, stat: Stat | None, table: Table) -> None:
        if stat:
            harm.cure(table, drinker, stat)
        else:
            harm.heal(table, state, drinker, strength(drinker), held.item.name)
        risky, drinker.potions_today = is_risky(drinker), drinker.potions_today + 1
        if risky:
            make_move(table, state, drinker, Attempt("defy-danger", "con", POTION))

    def use(arg: str, label: str, drinker: Hero, stat: Stat | None = None) -> Use:
        gain = f"No longer {DEBILITIES[stat]}" if stat else f"+{strength(drinker)} HP"
        risk = ", then Defy Danger +CON: not the first today" * is_risky(drinker)
        return Use(arg, label, partial(drink, drinker, stat), gain + risk)

    name = held.item.name
    return [
        *[use("heal", f"Drink the {name}", hero)] * _is_hurt(state, hero),
        *(use(stat, f"Drink the {name}, for {DEBILITIES[stat]}", hero, stat) for stat in hero.debilities),
        *(use(one.id, f"Feed {one.name} the {name}", one) for one in state.party if one.status == "stable"),
    ] or "you are unhurt"


def poison_name(state: Quest, poison: str) -> str:
    item = state.content.items.get(poison)
    return item.name if item else poison.replace("-", " ").title()


def cure_poison(state: Quest, hero: Hero, poison: str, table: Table) -> None:
    hero.poisons.remove(poison)
    table.tell(Applied(f"{hero.name} is rid of {poison_name(state, poison)}.", "good"))


def _antitoxin(state: Quest, hero: Hero, held: Held) -> Uses:
    label = f"Drink the {held.item.name}, for "
    return [
        Use(slug(each), label + poison_name(state, each), partial(cure_poison, state, hero, each))
        for each in dict.fromkeys(hero.poisons)
    ] or "you are not poisoned"


def _boost(verb: str, cost: int, move: str, when: str, state: Quest, hero: Hero, held: Held) -> Uses:
    """The same help is not had twice for one roll."""
    name = held.item.name
    if any(each.source == name for each in hero.forwards):
        return "you already have its +1"
    boost = Boost(1, name, move, when)
    detail = f"+1 forward {when or 'to ' + state.content.moves[move].name}"
    return [Use("", f"{verb} the {name}", lambda table: give_forward(table, hero, boost), detail, cost)]


def _keg(state: Quest, hero: Hero, held: Held) -> Uses:
    def drain(table: Table) -> None:
        table.tell(Applied(f"{hero.name} is roaring drunk.", "bad"))
        harm.debilitate(table, hero, "con")

    if state.foes_in_view:
        return "not with a foe in sight"
    shared = _boost("Share out", 1, "carouse", "", state, hero, held)
    alone = Use("alone", f"Drink the whole {held.item.name}", drain, "It leaves you Sick")
    return [alone] if isinstance(shared, str) else [*shared, alone]


def _eat(state: Quest, hero: Hero, held: Held) -> Uses:
    def eat(table: Table) -> None:
        hero.fed = True

    # Alone, Make Camp sees to it, and there is no story to eat for.
    return [Use("", f"Eat from the {held.item.name}", eat, "Today's meal")] * (
        not hero.fed and not state.solo
    )


def _poison(state: Quest, hero: Hero, held: Held) -> Uses:
    item, foes = held.item, state.foes_in_view
    poison = item.effect or slug(item.name)

    def handled(table: Table) -> None:
        if "dangerous" in item.tags and foes:
            outcomes = {"safe": "No harm done", "spill": f"{hero.name} gets a dose too"}
            words = f"{hero.name} handles {item.name} in haste: does it go wrong?"
            offer(table, state, "spill", words, hero, options=outcomes, detail=poison)

    def coat(weapon: Held, table: Table) -> None:
        weapon.coating = poison
        handled(table)

    def dose(foe: Foe | None, table: Table) -> None:
        outcomes = {"taken": "It takes effect", "refused": "It is wasted"}
        words = f"Does {hero.name} get {item.name} into {foe.name if foe else 'the victim'}? {item.text}"
        offer(
            table, state, "dose", words, hero, options=outcomes, target=foe.id if foe else "", detail=poison
        )
        handled(table)

    found = [
        Use(key, f"Coat the {each.item.name} with {item.name}", partial(coat, each), item.text)
        for key, each in hero.items.items()
        if "touch" in item.tags and each.item.kind == "weapon" and not (each.coating or each.thrown)
    ]
    if state.solo:
        if "touch" not in item.tags:
            return "it must be swallowed, and no foe here will"
        return "it is unsafe to handle with a foe in sight" if foes else found or "you have no clean weapon"
    near = [foe for foe in foes if "touch" not in item.tags or foe.range == "hand"]
    found += [Use(foe.id, f"Dose {foe.name} with {item.name}", partial(dose, foe), item.text) for foe in near]
    return [*found, Use("other", f"Dose somebody with {item.name}", partial(dose, None), item.text)]


def _settle_dose(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    if key == "taken" and (foe := state.foes.get(pending.target)):
        foe.poisons += [pending.detail] * (pending.detail not in foe.poisons)
        foe.dazed |= pending.detail in _STUPEFYING
        lost = " It loses its next attack, at least." * (pending.detail in _STUPEFYING)
        table.tell(Applied(f"{foe.name} is poisoned: {poison_name(state, pending.detail)}.{lost}", "good"))


def _settle_spill(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero = state.heroes[pending.about]
    if key == "spill" and pending.detail not in hero.poisons:
        hero.poisons.append(pending.detail)
        table.tell(Applied(f"{hero.name} is poisoned: {poison_name(state, pending.detail)}.", "bad"))


EFFECTS: dict[str, Callable[[Quest, Hero, Held], Uses]] = {
    "rummage": _rummage,
    "bandage": _bandage,
    "potion": _potion,
    "antitoxin": _antitoxin,
    "books": partial(_boost, "Consult", 1, "spout-lore", ""),
    "pipeleaf": partial(_boost, "Share", 2, "parley", ""),
    "whiskey": partial(_boost, "Swig from", 1, "", "when acting boldly, or facing a terror"),
    "keg": _keg,
}
SETTLERS.update({"dose": _settle_dose, "spill": _settle_spill})
