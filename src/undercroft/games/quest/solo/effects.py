"""What the Guide's moves do. A move is drawn only from those that would really change something."""

from collections.abc import Callable

from undercroft.engine.table import Table
from undercroft.engine.text import count, listing
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.kit.carrying import MOST_ITEMS, give, take
from undercroft.games.quest.rolling import give_forward
from undercroft.games.quest.solo import encounters, knowledge
from undercroft.games.quest.solo.content import Effect, Turn
from undercroft.games.quest.solo.placing import minions
from undercroft.games.quest.solo.state import HOME
from undercroft.games.quest.solo.telling import (
    able_friend,
    hero_of,
    narrate,
    one_of,
    tale,
    villain_of,
    worded,
)
from undercroft.games.quest.state import Boost, Hero, Quest
from undercroft.games.quest.things import DEBILITIES
from undercroft.roleplay.events import Applied


def rations(hero: Hero) -> int:
    return sum(held.uses for held in hero.items.values() if "ration" in held.item.tags)


def out_of_time(state: Quest) -> bool:
    return tale(state).clock >= state.content.solo.numbers.clock


def threaten(table: Table, state: Quest, amount: int) -> None:
    """Two omens come as the clock fills, and with the second a guard for the lair."""
    story, size = tale(state), state.content.solo.numbers.clock
    if story.victory:
        return
    story.clock = max(0, min(size, story.clock + amount))
    table.tell(Applied(f"Threat {amount:+}: {story.clock} of {size}.", "bad" if amount > 0 else "good"))
    while story.omens < min(2, state.content.solo.numbers.omen_divisor * story.clock // size):
        narrate(table, state, villain_of(state).omens[story.omens])
        story.omens += 1
        if story.omens == 2 and _can_guard(state, 1):
            _guard(table, state, 1)


def gain(table: Table, state: Quest, key: str) -> None:
    hero, item = hero_of(state), state.content.items[key]
    if len(hero.items) < MOST_ITEMS:
        give(state, hero, item)
        table.tell(Applied(f"{hero.name} gains: {item.name}.", "good"))


def _wound(table: Table, state: Quest, hero: Hero | None, amount: int) -> None:
    if hero:
        harm.hurt_hero(table, state, hero, harm.Blow([("harm", amount)], ("ignores-armor",)))


def _attack(table: Table, state: Quest, amount: int) -> None:
    encounters.close_in(table, state)
    harm.attack(table, state, state.foes_in_view[:amount], hero_of(state))


def _menace(table: Table, state: Quest, amount: int) -> None:
    encounters.close_in(table, state)
    tale(state).menace = state.foes_in_view[0].id


def _reinforce(table: Table, state: Quest, amount: int) -> None:
    kind = state.content.foes[one_of(table, minions(state))]
    table.tell(Applied(f"{harm.place_foe(state, kind, 'near').name} joins the fight.", "bad"))


def _rations(table: Table, state: Quest, amount: int) -> None:
    hero = hero_of(state)
    for _ in range(min(-amount, rations(hero))):
        key = next(key for key, held in hero.items.items() if "ration" in held.item.tags and held.uses)
        hero.items[key].uses -= 1
        if not hero.items[key].uses:
            take(state, hero, key)
    table.tell(Applied(f"{hero.name} has {count(rations(hero), 'ration')} left.", "bad"))


def _coins(table: Table, state: Quest, amount: int) -> None:
    hero = hero_of(state)
    hero.coins = max(0, hero.coins + amount)
    table.tell(Applied(f"Coins {amount:+}: {hero.name} has {hero.coins}.", "good" if amount > 0 else "bad"))


def _preparation(table: Table, state: Quest, amount: int) -> None:
    hero = hero_of(state)
    hero.preparation += amount
    table.tell(Applied(f"{hero.name} has {hero.preparation} preparation.", "good"))


def _luck(table: Table, state: Quest, amount: int) -> None:
    give_forward(table, hero_of(state), Boost(amount, "good luck" if amount > 0 else "a setback"))


def _can_guard(state: Quest, amount: int) -> bool:
    story, most = tale(state), state.content.solo.numbers.most_guards
    return not story.victory and story.at != story.lair and story.rooms[story.lair].number < most


def _guard(table: Table, state: Quest, amount: int) -> None:
    tale(state).rooms[tale(state).lair].number += 1
    table.tell(Applied(worded(state, "{villain} gains a guard."), "bad"))


def _wanted(table: Table, state: Quest, amount: int) -> None:
    home = state.land.places[HOME]
    home.trouble = [hero_of(state).id]
    table.tell(Applied(f"{home.name} will remember this.", "bad"))


def _treasure(table: Table, state: Quest, amount: int) -> None:
    tale(state).looted = True
    gain(table, state, "valuable")


_DOES: dict[Effect, Callable[[Table, Quest, int], None]] = {
    "attack": _attack,
    "harm": lambda table, state, amount: _wound(table, state, hero_of(state), amount),
    "heal": lambda table, state, amount: harm.heal(table, state, hero_of(state), amount, "a respite"),
    "friend": lambda table, state, amount: _wound(table, state, able_friend(state), amount),
    "menace": _menace,
    "reinforce": _reinforce,
    "ambush": lambda table, state, amount: encounters.wander_in(table, state, "surprise"),
    "rations": _rations,
    "coins": _coins,
    "threat": threaten,
    "forward": _luck,
    "preparation": _preparation,
    "learn": lambda table, state, amount: knowledge.learn(table, state, knowledge.useful(state)[:amount]),
    "guard": _guard,
    "wanted": _wanted,
    "treasure": _treasure,
}
_BITES: dict[Effect, Callable[[Quest, int], object]] = {
    "attack": lambda state, amount: state.foes_in_view,
    "heal": lambda state, amount: hero_of(state).hp < sheet.max_hp(state, hero_of(state)),
    "friend": lambda state, amount: able_friend(state),
    "menace": lambda state, amount: state.foes_in_view and able_friend(state) and not tale(state).menace,
    "reinforce": lambda state, amount: (
        tale(state).at and 0 < len(state.foes_in_view) < state.content.solo.numbers.most_foes
    ),
    "ambush": lambda state, amount: not (tale(state).fight or tale(state).hazard or tale(state).victory),
    "rations": lambda state, amount: rations(hero_of(state)) >= -amount,
    "coins": lambda state, amount: hero_of(state).coins >= -amount,
    "threat": lambda state, amount: not tale(state).victory and tale(state).clock >= -amount,
    "learn": lambda state, amount: knowledge.useful(state),
    "guard": _can_guard,
    "wanted": lambda state, amount: not state.land.places[HOME].trouble,
}
_COSTS: dict[Effect, str] = {
    "harm": "{} damage",
    "heal": "heal {}",
    "rations": "{:+} rations",
    "forward": "{:+} to the next roll",
}


def bites(state: Quest, turn: Turn) -> bool:
    return (
        all(effect not in _BITES or _BITES[effect](state, amount) for effect, amount in turn.does.items())
        and turn.debility not in hero_of(state).debilities
        and ("{friend}" not in turn.text or able_friend(state) is not None)
    )


def stakes(state: Quest, turn: Turn) -> str:
    """What it does, for a player who is to choose."""
    costs = _COSTS | {"learn": "a secret", "treasure": "a treasure", "friend": "{} damage to {{friend}}"}
    parts = [costs.get(effect, "{:+} " + effect).format(amount) for effect, amount in turn.does.items()]
    parts += [DEBILITIES[turn.debility]] if turn.debility else []
    return listing(parts + ([state.content.items[turn.item].name] if turn.item else []))


def happen(table: Table, state: Quest, turn: Turn) -> None:
    narrate(table, state, turn.text)
    for effect, amount in turn.does.items():
        if effect not in _BITES or _BITES[effect](state, amount):
            _DOES[effect](table, state, amount)
    if turn.debility:
        harm.debilitate(table, hero_of(state), turn.debility)
    if turn.item:
        gain(table, state, turn.item)


def draw_turn(table: Table, state: Quest, name: str, hard: bool = False) -> None:
    """From the table of that name, if there is one."""
    turns = [turn for turn in state.content.solo.turns.get(name, ()) if bites(state, turn)]
    if turns := [turn for turn in turns if turn.hard or not hard] or turns:
        happen(table, state, one_of(table, turns))
