"""Choosing an attack. Each is worth the rounds of fighting that it saves, less its AP or its item."""

from collections.abc import Callable, Iterator, Sequence

from undercroft.dungeon.squares import STEPS
from undercroft.games.pocket.aims import LINE, OCCUPIED_SQUARE, in_line, in_room, standing_on
from undercroft.games.pocket.attacks import FLURRY
from undercroft.games.pocket.powers import Use
from undercroft.games.pocket.rolls import chance
from undercroft.games.pocket.skills import holds_gear_for, skill_odds
from undercroft.games.pocket.state import Monster
from undercroft.games.pocket.tactician.odds import hits_saved
from undercroft.games.pocket.tactician.situation import SPARE_AP_WORTH, SURE, Situation

Bid = tuple[float, Use]
"""What a plan would gain in HP, and its first step: the attack, or the ability that prepares it."""

SHARPENERS = ("precision-strike", "aimed-shot", "smite", "fury")
PREPARATIONS = (*SHARPENERS, FLURRY, "empower-spell", "heighten-spell", "sneak")
LATER_TARGET = 0.75
"""Damage to a second monster counts for less: by its turn, fewer are left to hit back."""


def best_strike(now: Situation) -> Bid | None:
    best = None
    for key, uses in now.uses.items():
        if bids := _BIDS.get(key):
            for bid in bids(now, uses):
                if best is None or bid[0] > best[0]:
                    best = bid
    return best


def urgency(monster: Monster, hero_square: int) -> int:
    """Lowest first: the nearly dead, and those that are already within arm's reach."""
    return monster.hp if monster.square - hero_square in STEPS else monster.hp + 2


def best_aimed(now: Situation, uses: Sequence[Use]) -> Use:
    if len(uses) == 1:
        return uses[0]
    square = now.hero.square
    return min(uses, key=lambda use: urgency(use.target, square))


def gain(now: Situation, monster: Monster, bonus: int, damage: int, rolls: int = 1) -> float:
    usual_bonus, usual_damage, usual_rolls, _ = now.usual
    # Against a monster that is all but out of reach, a hit is not worth more than a few rounds.
    faces = 7 + usual_bonus - monster.defense
    pace = usual_rolls * (1 if faces < 1 else 6 if faces > 6 else faces) / 6
    return now.pressure * hits_saved(monster.hp, bonus - monster.defense, damage, rolls, usual_damage) / pace


def gain_on_all(
    now: Situation, monsters: Sequence[Monster], bonus: int, damage: int, rolls: int = 1
) -> float:
    gains = [gain(now, monster, bonus, damage, rolls) for monster in monsters]
    return LATER_TARGET * sum(gains) + (1 - LATER_TARGET) * max(gains, default=0)


def victims(now: Situation, use: Use) -> list[Monster]:
    aim = use.power.aim
    if aim is LINE:
        return in_line(now.state, use.key, use.target)
    if aim is OCCUPIED_SQUARE:
        return standing_on(now.state, use.target)
    return [use.target] if aim else in_room(now.state)


def _with_sharpening(now: Situation, use: Use, worth: Callable[[int, int], float]) -> Iterator[Bid]:
    """A weapon's attack as it is, and after each ability that trades AP for Hit."""
    assert now.weapon
    bonus, damage, _, _ = now.weapon
    ap, toughest = use.entry.ap, now.monsters[0].defense - use.entry.hit
    yield worth(bonus, damage) - now.price(ap), use
    for key in SHARPENERS if now.hero.ap > ap else ():
        if key in now.uses:
            first = now.uses[key][0]
            entry = first.entry
            if ap + entry.ap <= now.hero.ap and (entry.damage > 0 or bonus < toughest - 1):
                yield worth(bonus + entry.hit, damage + entry.damage) - now.price(ap + entry.ap), first


def _several(now: Situation, target: Monster, others: bool, bonus: int, damage: int, rolls: int) -> float:
    """Rolls made one after another, so that any left over after a kill go to another monster."""
    focused = gain(now, target, bonus, damage, rolls)
    if rolls > 1 and others:
        return focused + LATER_TARGET * max(0, rolls * gain(now, target, bonus, damage) - focused)
    return focused


def _attack(now: Situation, uses: list[Use]) -> Iterator[Bid]:
    assert now.weapon
    use, others = best_aimed(now, uses), len(uses) > 1
    bonus, damage, rolls, _ = now.weapon
    target = use.target
    rolls *= 1 + (FLURRY in now.fight.used)
    yield from _with_sharpening(now, use, lambda hit, harm: _several(now, target, others, hit, harm, rolls))
    if FLURRY in now.uses and now.toll > now.price(now.uses[FLURRY][0].ap):
        flurry = now.uses[FLURRY][0]
        yield _several(now, target, others, bonus, damage, 2 * rolls) - now.price(flurry.ap), flurry
    if "sneak" in now.uses and target.hp > damage and target.square - now.hero.square in STEPS:
        sneak, backstab = now.uses["sneak"][0], now.state.content.abilities["backstab"]
        if holds_gear_for(now.state, backstab) and sneak.ap + backstab.ap <= now.hero.ap:
            plain = gain(now, target, bonus, damage, rolls)
            extra = gain(now, target, bonus, 2 * damage) - gain(now, target, bonus, damage)
            extra -= chance(bonus, target.defense) * now.price(backstab.ap)
            unseen = skill_odds(now.state, sneak.entry, "agility") ** len(now.monsters)
            yield plain + unseen * extra - now.price(sneak.ap), sneak


def _all_around(now: Situation, uses: list[Use]) -> Iterator[Bid]:
    assert now.weapon
    crowd = now.adjacent()
    if len(crowd) > 1:
        rolls = 1 + (FLURRY in now.fight.used) if uses[0].key == "whirlwind" else now.weapon[2]
        yield from _with_sharpening(now, uses[0], lambda hit, harm: gain_on_all(now, crowd, hit, harm, rolls))


def _triple_shot(now: Situation, uses: list[Use]) -> Iterator[Bid]:
    use, others = best_aimed(now, uses), len(uses) > 1
    entry = use.entry
    return _with_sharpening(
        now, use, lambda hit, harm: _several(now, use.target, others, hit + entry.hit, harm, entry.amount)
    )


def _spell(now: Situation, uses: list[Use]) -> Iterator[Bid]:
    key = uses[0].key
    bonus, damage, rolls, ap = now.spell(key)
    if uses[0].power.aim in (LINE, OCCUPIED_SQUARE):
        aimed = [(use, victims(now, use)) for use in uses]
        use, hit = max(aimed, key=lambda pair: (len(pair[1]), -pair[1][0].hp))
    else:
        use = best_aimed(now, uses)
        hit = [use.target]

    def worth(bonus: int, damage: int) -> float:
        if len(hit) > 1:
            return gain_on_all(now, hit, bonus, damage)
        return _several(now, hit[0], len(uses) > 1, bonus, damage, rolls)

    # The cheapest cast is the caster's ordinary attack: only AP beyond it can leave them short.
    def price(spent: int) -> float:
        return now.price(max(0, spent - now.usual[3]))

    yield worth(bonus, damage) - price(ap), use
    if now.toll < SPARE_AP_WORTH:
        return
    for empower in now.uses.get("empower-spell", ())[:3]:
        if ap + empower.ap <= now.hero.ap and damage < hit[0].hp:
            stronger = damage + empower.amount * empower.entry.damage
            yield worth(bonus, stronger) - price(ap + empower.ap), empower
    doubled = use.entry.hit + now.hero.spell(key).hit
    for heighten in now.uses.get("heighten-spell", ()) if doubled else ():
        if heighten.target == "hit" and ap + heighten.ap <= now.hero.ap:
            yield worth(bonus + doubled, damage) - price(ap + heighten.ap), heighten


def _life_drain(now: Situation, uses: list[Use]) -> Iterator[Bid]:
    bonus, damage, _, _ = now.spell(uses[0].key)
    target = best_aimed(now, uses).target
    wounds = 0 if now.fight.chilled else now.stats.max_hp - now.hero.hp
    for use in uses:
        if use.target is target and use.amount <= target.hp:
            healed = chance(bonus, target.defense) * min(wounds, use.amount)
            drained = gain(now, target, bonus, damage + (use.amount - 1) * use.entry.damage)
            yield drained + healed - now.price(max(0, use.ap - now.usual[3])), use


def _scroll(now: Situation, uses: list[Use]) -> Iterator[Bid]:
    price = now.item_price()
    for use in uses if now.toll > price else ():
        yield gain_on_all(now, victims(now, use), SURE, use.entry.damage) - price, use


_BIDS: dict[str, Callable[[Situation, list[Use]], Iterator[Bid]]] = {
    "attack": _attack,
    "triple-shot": _triple_shot,
    "life-drain": _life_drain,
    **dict.fromkeys(("whirlwind", "blade-flurry", "fist-and-foot"), _all_around),
    **dict.fromkeys(("magic-missile", "shocking-grasp", "fireball", "frost-bolt"), _spell),
    **dict.fromkeys(("dark-energy-scroll", "arcane-blast-scroll", "ball-lightning-scroll"), _scroll),
}
