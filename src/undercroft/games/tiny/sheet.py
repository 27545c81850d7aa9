"""What follows from a figure's heritage, traits and gear."""

from undercroft.games.tiny.state import Enemy, Figure, Held, Hero, Tiny
from undercroft.games.tiny.things import IMPROVISED, UNARMED, Item

HANDS = 2
ACTIONS = 2
MOST_ITEMS = 30
_NATURAL = {"claws": "claws", "spell-touched": "bolt"}
_TRAINED_BY = {UNARMED: "martial-artist", IMPROVISED: "barfighter"}


def max_hp(state: Tiny, figure: Figure) -> int:
    if isinstance(figure, Enemy):
        return figure.kind.hp
    assert isinstance(figure, Hero)
    from_traits = sum(state.content.traits[key].hp for key in figure.traits)
    from_gear = max((each.item.amount for each in carried(figure, "vigor").values()), default=0)
    return max(1, state.content.heritages[figure.heritage].hp + from_traits + from_gear + figure.extra_hp)


def carried(figure: Figure, effect: str) -> dict[str, Held]:
    return {key: held for key, held in figure.items.items() if held.item.effect == effect}


def holds(figure: Figure, effect: str) -> bool:
    return any(held.in_hand and held.item.effect == effect for held in figure.items.values())


def free_hands(figure: Figure) -> int:
    return HANDS - sum(held.item.hands for held in figure.items.values() if held.in_hand)


def is_armored(figure: Figure) -> bool:
    return "armor-master" in figure.traits and bool(carried(figure, "armor"))


def arms(state: Tiny, figure: Figure) -> dict[str, Held]:
    """All that it could attack with at once: what is in its hands, and then what it was born with."""
    found = {key: held for key, held in figure.items.items() if held.in_hand and held.item.reach}
    if isinstance(figure, Hero):
        for key in (*(key for trait, key in _NATURAL.items() if trait in figure.traits), UNARMED):
            found[key] = Held(state.content.items[key], in_hand=True)
    return found


def is_proficient(figure: Figure, weapon: Item) -> bool:
    if weapon.kind == "natural" or not isinstance(figure, Hero):
        return True
    return weapon.group in figure.groups or _TRAINED_BY.get(weapon.group) in figure.traits


def has_mastered(figure: Figure, weapon: Item) -> bool:
    if isinstance(figure, Enemy):
        return figure.kind.mastered
    assert isinstance(figure, Hero)
    by_birth = {"bow": "bow-mastery", "claws": "claws"}.get(weapon.family) in figure.traits
    return by_birth or (weapon.type in figure.mastered and "barfighter" not in figure.traits)


def actions_a_turn(state: Tiny, figure: Figure) -> int:
    usual = figure.kind.actions if isinstance(figure, Enemy) else ACTIONS
    numbers, conditions = state.content.numbers, figure.conditions
    more = numbers.hasted_actions * ("hasted" in conditions)
    return max(0, usual + more + numbers.slowed_actions * ("slowed" in conditions))


def is_lit(state: Tiny) -> bool:
    lights = (holds(hero, "light") or carried(hero, "glow") for hero in state.party if not hero.fled)
    return not state.dark or any(lights)


def is_blind(state: Tiny, figure: Figure) -> bool:
    return not (is_lit(state) or "dark-vision" in figure.traits or "dark-fighter" in figure.traits)


def may_use(figure: Figure, trait: str) -> bool:
    """For a trait that works once."""
    return trait in figure.traits and trait not in figure.spent


def give(state: Tiny, figure: Figure, held: Held, to_hand: bool = False, key: str = "") -> str:
    """It goes into the pack unless there are hands for it. Returns its id, which is new if it had none."""
    held.in_hand = to_hand and 0 < held.item.hands <= free_hands(figure)
    figure.items[key := key or f"i{state.next_number()}"] = held
    return key


def take(state: Tiny, figure: Figure, key: str) -> Held:
    held = figure.items.pop(key)
    held.in_hand = False
    figure.hp = min(figure.hp, max_hp(state, figure))
    return held


def why_full(figure: Figure) -> str:
    return f"{figure.name} can carry no more" * (len(figure.items) >= MOST_ITEMS)
