"""What the Guide says and does, once a move has left something to it."""

from collections.abc import Callable
from functools import partial

from undercroft.engine.table import Table
from undercroft.games.quest import harm
from undercroft.games.quest.moves.fighting import MELEE
from undercroft.games.quest.rolling import MISS, SETTLERS, STRONG, offer
from undercroft.games.quest.solo import delving, effects, encounters, knowledge
from undercroft.games.quest.solo.content import Turn
from undercroft.games.quest.solo.telling import (
    able_friend,
    hazard_of,
    hero_of,
    narrate,
    one_of,
    tale,
    villain_of,
    worded,
)
from undercroft.games.quest.state import Quest
from undercroft.roleplay.state import Pending

Response = Callable[[Table, Quest, Pending], None]
# The subjects of Defy Danger and Parley.
HAZARD, GAMBIT, SNEAK, FLEE, RANGE = "hazard", "gambit", "sneak", "flee", "range"
STRANGER, FOES, VILLAIN = "stranger", "foes", "villain"


def respond(table: Table, state: Quest, pending: Pending, key: str) -> None:
    """A kind with no response of its own draws from any table that is named for it and its option."""
    if pending.kind in _RESPONSES:
        _RESPONSES[pending.kind](table, state, pending)
    else:
        effects.draw_turn(table, state, "-".join(filter(None, (pending.kind, key or pending.detail))))


def _trouble(table: Table, state: Quest, pending: Pending) -> None:
    story, hero = tale(state), hero_of(state)
    result = state.results.get(str(pending.result))
    if pending.detail == "defend":
        let_friend_be_hit(table, state)
    elif pending.target == HAZARD and story.hazard:
        hazard = hazard_of(state)
        delving.get_past(state)
        effects.happen(table, state, hazard.miss)
    else:
        if story.fight:
            story.fight = "hostile"
        elif pending.target == STRANGER and story.room:
            story.room.done = True
        name = "stranger" if pending.target == STRANGER else pending.detail
        setting = (
            "fight" if story.fight else "town" if story.phase in ("downtime", "parting") else story.phase
        )
        own = f"miss-{name}" in state.content.solo.turns and not story.fight
        effects.draw_turn(table, state, f"miss-{name if own else setting}", hard=not hero.fate)
    if result and result.helper:
        effects.draw_turn(table, state, "helper")


def let_friend_be_hit(table: Table, state: Quest) -> None:
    story = tale(state)
    foe, friend, story.menace = state.foes.get(story.menace), able_friend(state), ""
    if foe and friend:
        harm.attack(table, state, [foe], friend)


def _defied(table: Table, state: Quest, pending: Pending) -> None:
    if pending.target == HAZARD:
        delving.get_past(state)
    elif pending.target == GAMBIT and (villain := state.foes.get(tale(state).villain_id)):
        narrate(table, state, villain_of(state).gambit.text)
        blow = harm.Blow([("the gambit", state.content.solo.numbers.gambit)], ("ignores-armor",))
        harm.hurt_foe(table, state, villain, blow)
    elif pending.target == RANGE:
        for foe in state.foes_in_view:
            foe.range = "near"
        narrate(table, state, "You win room to shoot.")
    elif pending.target in (SNEAK, FLEE):
        narrate(table, state, "You get clear.")
        delving.end_fight(table, state, "passed" if pending.target == SNEAK else "fled")
        if pending.target == FLEE:
            effects.threaten(table, state, state.content.solo.numbers.fleeing)


def _falter(table: Table, state: Quest, pending: Pending) -> None:
    _defied(table, state, pending)
    name_a_price(table, state, "falter", "You manage it, at a price. Which?")


def name_a_price(table: Table, state: Quest, name: str, prompt: str) -> None:
    """Two from that table, for the player to choose between."""
    hero = hero_of(state)
    left = [
        (at, turn) for at, turn in enumerate(state.content.solo.turns[name], 1) if effects.bites(state, turn)
    ]
    chosen = sorted(left.pop(left.index(one_of(table, left))) for _ in range(min(2, len(left))))
    prices = {str(at): worded(state, f"{turn.label} ({effects.stakes(state, turn)})") for at, turn in chosen}
    if prices:
        offer(table, state, "price", prompt, hero, hero, options=prices, detail=name)


def price_of(state: Quest, pending: Pending, key: str) -> Turn:
    return state.content.solo.turns[pending.detail][int(key) - 1]


def _pay_price(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    effects.happen(table, state, price_of(state, pending, key))


SETTLERS["price"] = _pay_price


def bribe(state: Quest) -> Turn | None:
    """What the foes in sight would take to leave, if anything."""
    wants = state.content.solo.appetites.get(state.foes_in_view[0].kind.icon)
    numbers = state.content.solo.numbers
    return (
        Turn(does={wants: -(numbers.bribe if wants == "coins" else numbers.bribe_rations)}) if wants else None
    )


def _parley(table: Table, state: Quest, pending: Pending) -> None:
    room, surety = tale(state).room, pending.detail != STRONG
    if pending.target == FOES and state.foes_in_view and (cost := bribe(state)):
        effects.draw_turn(table, state, f"bribed-{next(iter(cost.does))}")
        if surety:
            effects.happen(table, state, cost)
        delving.end_fight(table, state, "talked")
    elif pending.target == VILLAIN:
        delving.end_fight(table, state, "talked")
        if surety:
            name_a_price(table, state, "surety", "Words are not enough. What is your pledge?")
    elif room and (stranger := delving.feature_of(state, room)):
        room.done = True
        for turn in stranger.turns:
            effects.happen(table, state, turn)
        if surety:
            name_a_price(table, state, "favour", "They want something now. Which?")


def _lore(table: Table, state: Quest, pending: Pending) -> None:
    useful = knowledge.useful(state)[: pending.detail == STRONG]
    knowledge.learn(table, state, knowledge.interesting(state)[:1] + useful)


def _answer(table: Table, state: Quest, pending: Pending) -> None:
    story, asked = tale(state), pending.detail
    room, learn = story.room, partial(knowledge.learn, table, state)
    if room and asked == "false" and room.trapped and not room.done:
        delving.disarm(table, state, room)
    elif room and asked in ("useful", "false") and room.cache:
        room.cache = False
        effects.draw_turn(table, state, "cache")
    elif asked == "useful":
        banes = [key for key, each in story.rooms.items() if each.bane]
        learn(knowledge.unknown(state, banes), "Nothing that you have not already found.")
    elif asked == "next":
        learn(knowledge.unknown(state, story.frontier)[:2], "No door in sight hides anything new.")
    elif asked == "danger":
        learn(knowledge.dangers(state)[:1], "Nothing that you do not know of.")
    elif asked == "control":
        learn(knowledge.unknown(state, ["want", "might"])[:1], "{villain}, as you know.")
    elif asked == "past":
        learn(knowledge.unknown(state, [story.lair, "history"])[:1], "The dust has no more to tell.")
    else:
        narrate(table, state, "All here is what it seems.")


def _contact(table: Table, state: Quest, pending: Pending) -> None:
    effects.draw_turn(table, state, "contact-miss" if pending.detail == MISS else "contact")
    effects.draw_turn(table, state, f"contact-{pending.target}")


def _encounter(table: Table, state: Quest, pending: Pending) -> None:
    footing = {"ready": "alarm"}.get(pending.detail, pending.detail)
    if not tale(state).fight:
        wary = pending.target == "wary" and footing != "surprise"
        encounters.wander_in(table, state, "wary" if wary else footing)


def _riposte(table: Table, state: Quest, pending: Pending) -> None:
    foe, friend = state.foes.get(pending.target), able_friend(state)
    if foe and foe.hp and friend:
        narrate(table, state, "{friend} strikes from behind your guard.")
        harm.hurt_foe(table, state, foe, harm.Blow([(friend.name, harm.ARMED)]))


def _press(table: Table, state: Quest, pending: Pending) -> None:
    """Short of a 10+, foes close in, and on a 7-9 those that the move left unanswered take their chance."""
    hero, villain = hero_of(state), state.foes.get(tale(state).villain_id)
    if hero.status != "up" or not state.foes_in_view or (villain and not villain.hp):
        return
    foes = [foe for foe in state.foes_in_view if foe.range in MELEE and foe.id != pending.target]
    encounters.close_in(table, state)
    if foes and pending.detail != MISS:
        harm.attack(table, state, foes, hero)


def _deaths_price(table: Table, state: Quest, pending: Pending) -> None:
    prices = state.content.solo.turns["death"]
    if pending.about == tale(state).hero:
        price = one_of(table, [turn for turn in prices if effects.bites(state, turn)] or prices)
        tale(state).owed = price.debility
        narrate(table, state, f"{price.text} ({effects.stakes(state, price)}, if you take the bargain.)")


def _talent(table: Table, state: Quest, pending: Pending) -> None:
    """A class move that leaves its result to the Guide finds something out."""
    result = state.results.get(str(pending.result))
    if result is None or result.total >= 7:
        knowledge.learn(table, state, (knowledge.useful(state) + knowledge.interesting(state))[:1])


def _sign(table: Table, state: Quest, pending: Pending) -> None:
    knowledge.learn(table, state, (knowledge.unknown(state, ["prowler"]) + knowledge.dangers(state))[:1])


_RESPONSES: dict[str, Response] = {
    "trouble": _trouble,
    "defied": _defied,
    "falter": _falter,
    "danger": lambda table, state, pending: effects.draw_turn(table, state, "exposed"),
    "parley": _parley,
    "lore": _lore,
    "answer": _answer,
    "contact": _contact,
    "encounter": _encounter,
    "deaths-price": _deaths_price,
    "talent": _talent,
    "sign": _sign,
    "riposte": _riposte,
    "press": _press,
}
