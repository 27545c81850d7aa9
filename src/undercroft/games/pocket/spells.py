"""The spells. Casting one is the round's Attack action."""

from msgspec import structs

from undercroft.dungeon.squares import point
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.pocket.aims import IN_RANGE, LINE, OCCUPIED_SQUARE, in_line, one_of, standing_on
from undercroft.games.pocket.attacks import Forecast, forecast, pick_target, roll_to_hit, sweep
from undercroft.games.pocket.derived import Attack, named
from undercroft.games.pocket.effects import add_effect
from undercroft.games.pocket.encounter import leave_behind
from undercroft.games.pocket.events import HeroMoved
from undercroft.games.pocket.harm import heal, wound
from undercroft.games.pocket.powers import Use, along_the_line, as_many_as_ap, power
from undercroft.games.pocket.state import Monster, Pocket
from undercroft.games.pocket.stats import spell_attack


def _victims(state: Pocket, use: Use) -> list[Monster]:
    if use.power.aim is LINE:
        return in_line(state, use.key, use.target)
    return standing_on(state, use.target) if use.power.aim is OCCUPIED_SQUARE else [use.target]


def _damage_forecast(state: Pocket, use: Use) -> Forecast:
    return forecast(spell_attack(state, use.key), _victims(state, use))


def _hex_forecast(state: Pocket, use: Use) -> Forecast:
    _, odds = _damage_forecast(state, use)
    return f"{percent(odds or 0)}, {use.entry.fill(use.entry.brief)}", odds


@power("fireball", area=lambda _, use: (use.target,), aim=OCCUPIED_SQUARE, preview=_damage_forecast)
@power("frost-bolt", area=along_the_line, aim=LINE, preview=_damage_forecast)
@power("shocking-grasp", aim=IN_RANGE, preview=_damage_forecast)
def damage_spell(table: Table, state: Pocket, use: Use) -> None:
    sweep(table, state, spell_attack(state, use.key), _victims(state, use))


def _hexes(table: Table, state: Pocket, use: Use, words: str) -> bool:
    """Roll to hit. Bonus Rating may have given the spell damage as well."""
    landed = sweep(table, state, spell_attack(state, use.key), [use.target]) and use.target.hp > 0
    if landed:
        table.tell(Note(f"{state.name(use.target)} {words}.", "good"))
    return landed


@power("enfeeble", aim=IN_RANGE, preview=_hex_forecast)
def enfeeble(table: Table, state: Pocket, use: Use) -> None:
    if _hexes(table, state, use, f"now deals {use.target.enfeebled + use.entry.amount} less"):
        use.target.enfeebled += use.entry.amount


@power("fear", aim=IN_RANGE, preview=_hex_forecast)
def fear(table: Table, state: Pocket, use: Use) -> None:
    if _hexes(table, state, use, f"is terrified for {use.entry.duration} rounds"):
        use.target.afraid = use.entry.duration


@power("tangle", aim=IN_RANGE, preview=_hex_forecast)
def tangle(table: Table, state: Pocket, use: Use) -> None:
    if _hexes(table, state, use, f"is rooted for {use.entry.duration} rounds"):
        use.target.tangled = use.entry.duration


@power(
    "magic-missile",
    aim=IN_RANGE,
    preview=lambda state, use: forecast(spell_attack(state, use.key), [use.target], rolls=2),
)
def magic_missile(table: Table, state: Pocket, use: Use) -> None:
    attack = spell_attack(state, use.key)
    second = pick_target(table, state, use.key, attack, "The second missile: at whom?")
    targets = [use.target, second or use.target]
    hits = roll_to_hit(table, state, attack, [[target] for target in targets])
    for target, hit in zip(targets, hits, strict=True):
        if hit:
            wound(table, state, target, attack.damage_parts)


def _draining(state: Pocket, use: Use) -> Attack:
    attack = spell_attack(state, use.key)
    more = named("extra AP", (use.amount - 1) * use.entry.damage)
    return structs.replace(attack, damage_parts=(*attack.damage_parts, *more))


@power(
    "life-drain",
    aim=IN_RANGE,
    amounts=as_many_as_ap,
    preview=lambda state, use: forecast(_draining(state, use), [use.target]),
)
def life_drain(table: Table, state: Pocket, use: Use) -> None:
    before = use.target.hp
    sweep(table, state, _draining(state, use), [use.target])
    heal(table, state, min(use.amount, before - use.target.hp), use.entry.name)


def _headroom(state: Pocket, key: str) -> int:
    """With Ethereal Link, and a monster that cannot hurt, these spells would otherwise grow for ever."""
    return state.content.spells[key].most - sum(
        each.amount for each in state.hero.effects if each.source == key
    )


def _below_limit(state: Pocket, key: str) -> str | None:
    return None if _headroom(state, key) >= (state.content.spells[key].amount or 1) else "it is at its limit"


def _for_this_room(state: Pocket, use: Use) -> Forecast:
    return use.entry.fill(use.entry.brief) if state.fight else "ends at the next door", None


def _declare_boost(key: str, stat: str) -> None:
    @power(
        key,
        when="any",
        needs=[_below_limit],
        amounts=lambda state, entry: as_many_as_ap(state, entry)[: _headroom(state, key)],
        preview=_for_this_room,
        echoes=True,
    )
    def boost(table: Table, state: Pocket, use: Use) -> None:
        add_effect(state, key, stat, use.amount, "room")


_declare_boost("enwizen", "willpower_without_ap")
_declare_boost("quicken", "agility")
_declare_boost("strengthen", "strength")


def _enchantment(state: Pocket, kind: str) -> tuple[int, int]:
    """The Hit and the damage that it adds."""
    points = state.content.spells["enchant-weapon"].amount
    hit = {"hit": points, "damage": 0, "both": points // 2}[kind]
    return hit, points - hit


_ENCHANTMENTS = one_of(
    lambda state, _: ("hit", "damage", "both") if state.hero.weapon else (),
    "you have no weapon equipped",
    lambda state, kind: "+{} hit, +{} dmg".format(*_enchantment(state, kind)),
)


@power(
    "enchant-weapon",
    when="any",
    needs=[_below_limit],
    aim=_ENCHANTMENTS,
    preview=lambda *_: ("for one fight", None),
    outlasts_room=True,
)
def enchant_weapon(table: Table, state: Pocket, use: Use) -> None:
    hit, damage = _enchantment(state, use.target)
    add_effect(state, use.key, "weapon_hit", hit, "fight")
    add_effect(state, use.key, "weapon_damage", damage, "fight")


@power("haste", when="any", preview=_for_this_room, echoes=True)
def haste(table: Table, state: Pocket, use: Use) -> None:
    if not state.hero.under(use.key):
        add_effect(state, use.key, "movement", use.entry.amount, "room")
    if state.fight:
        state.fight.next_actions = use.entry.duration


def _somewhere_to_blink(state: Pocket, key: str) -> str | None:
    if state.last_explored is None:
        return "you have not explored a room yet"
    if state.fight is None and (state.room.status == "cleared" or state.last_explored == state.here):
        return "you are safe here"
    return None


@power("blink", when="any", needs=[_somewhere_to_blink])
@power("blinking-stone", when="any", needs=[_somewhere_to_blink])
def blink(table: Table, state: Pocket, use: Use) -> None:
    room = state.last_explored or 0
    state.hero.square = state.plan.rooms[room][0]
    table.tell(HeroMoved((point(state.hero.square),), f"in a blink to room {state.rooms[room].number}"))
    if state.fight:
        leave_behind(table, state, list(state.fight.monsters))
