"""A figure's stats and weapons, derived from its base, its gear and its conditions."""

from undercroft.engine.events import Modifier, added_up
from undercroft.games.frostgrave.content import Item, Stat, Trait
from undercroft.games.frostgrave.skirmish.ground import INCH, inches
from undercroft.games.frostgrave.state import CASTERS, WILD, Figure, Frostgrave, Treasure

CLAWS = Item("Claws", hands=1)


def called(figure: Figure) -> str:
    return f"{figure.name} ({figure.mark})"


def has(state: Frostgrave, figure: Figure, *traits: Trait) -> bool:
    return any(trait in traits for trait in state.content.profile(figure.kind).traits)


def is_caster(figure: Figure) -> bool:
    return figure.kind in CASTERS


def burden(state: Frostgrave, figure: Figure) -> Treasure | None:
    for treasure in state.treasures:
        if treasure.carrier == figure.mark:
            return treasure
    return None


def has_hands(state: Frostgrave, figure: Figure) -> bool:
    return not has(state, figure, "animal")


def is_wounded(state: Frostgrave, figure: Figure) -> bool:
    low = (
        state.setup.wounded
        and figure.health <= state.content.numbers.wounded_at
        and figure.health < figure.base.health
    )
    return (low or "wounded" in figure.conditions) and not has(state, figure, "undead", "construct")


def actions_left(state: Frostgrave, figure: Figure) -> int:
    slowed = "slow" in figure.conditions or "poisoned" in figure.conditions or is_wounded(state, figure)
    return max(0, 2 - slowed - figure.actions)


def can_act(state: Frostgrave, figure: Figure) -> bool:
    """Of its two actions, only one may be other than a move."""
    return not figure.acted and not figure.done and actions_left(state, figure) > 0


def is_enthroned(figure: Figure) -> bool:
    return figure.throne == figure.square != 0 and figure.where == "board"


def has_thrones_favour(state: Frostgrave, figure: Figure) -> bool:
    owner = state.board.owner
    return figure.side == WILD and any(
        is_enthroned(other) and other is not figure and owner[other.square] == owner.get(figure.square)
        for other in state.figures
    )


def stat_parts(state: Frostgrave, figure: Figure, name: Stat) -> list[Modifier]:
    content, conditions = state.content, figure.conditions
    if "blinding-light" in conditions and name in ("fight", "move"):
        left = content.numbers.blinded_move if name == "move" else content.numbers.blinded_fight
        return [(f"{name.capitalize()}, blinded", left)]
    base: int = getattr(figure.base, name)
    if name == "will" and "willsap" in conditions:
        base = content.numbers.sapped_will - (base <= content.numbers.sapped_will)
    parts = [(name.capitalize(), base)]
    for key, value in conditions.items():
        if bonus := getattr(content.conditions[key].bonus, name):
            parts.append((content.conditions[key].name, bonus * (value if key == "curse" else 1)))
    for key in dict.fromkeys(figure.items):
        if bonus := getattr(content.item(key).bonus, name):
            parts.append((content.item(key).name, bonus))
    if name == "fight" and burden(state, figure):
        parts.append(("treasure", content.numbers.carrier_fight))
    elif name == "armour" and has_thrones_favour(state, figure):
        parts.append(("throne", 1))
    elif name == "armour" and _has_slung_its_shield(state, figure):
        parts.append(("no hand for the shield", content.numbers.shieldless_armour))
    elif name == "will" and _near_a_shaman(state, figure):
        parts.append(("shaman", content.numbers.shaman_will))
    return parts


def stat(state: Frostgrave, figure: Figure, name: Stat) -> int:
    return added_up(stat_parts(state, figure, name))


def pace(state: Frostgrave, figure: Figure) -> int:
    """How far its first move takes it."""
    length = stat(state, figure, "move") * INCH
    return max(INCH, state.content.numbers.carrying(length) if burden(state, figure) else length)


def on_every_roll(state: Frostgrave, figure: Figure) -> list[Modifier]:
    return [("Wounded", state.content.numbers.wounded_roll)] if is_wounded(state, figure) else []


def roll_parts(state: Frostgrave, figure: Figure, name: Stat) -> list[Modifier]:
    parts = stat_parts(state, figure, name)
    if name == "move" and burden(state, figure):
        parts.append(("treasure", state.content.numbers.carrying(added_up(parts)) - added_up(parts)))
    return parts + on_every_roll(state, figure)


def _near_a_shaman(state: Frostgrave, figure: Figure) -> bool:
    return has(state, figure, "gnoll") and any(
        other is not figure
        and has(state, other, "shaman")
        and inches(other.square, figure.square) <= state.content.numbers.shaman_reach
        for other in state.on_board
    )


def _has_slung_its_shield(state: Frostgrave, figure: Figure) -> bool:
    """A profile's Armour counts its shield, which a two-hander found in the dungeon displaces."""
    shielded = bool(figure.items) and "shield" in state.content.profile(figure.kind).gear
    return shielded and melee_weapon(state, figure).hands == 2


def gear(state: Frostgrave, figure: Figure) -> list[Item]:
    return [state.content.item(key) for key in (*state.content.profile(figure.kind).gear, *figure.items)]


def melee_weapon(state: Frostgrave, figure: Figure, enemy: Figure | None = None) -> Item:
    """Its best, or the best that can hurt that enemy. A torch leaves only one hand for it."""
    hands = 1 if "torch" in figure.conditions else 2
    weapons = [item for item in gear(state, figure) if 0 < item.hands <= hands]
    if len(weapons) > 1 and enemy and has(state, enemy, "magic-only"):
        weapons = [item for item in weapons if item.magic] or weapons
    if weapons:
        return max(weapons, key=lambda item: (2 * item.fight + item.damage + item.magic, item.parries))
    if figure.kind in state.content.creatures or not has_hands(state, figure):
        return CLAWS
    numbers = state.content.numbers
    return Item("Unarmed", hands=1, damage=numbers.unarmed_damage, fight=numbers.unarmed_fight)


def missile_weapon(state: Frostgrave, figure: Figure) -> Item | None:
    return next((item for item in gear(state, figure) if item.reach), None)
