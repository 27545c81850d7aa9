"""The Guide's and the companion's decisions, each by its kind, and what the world does after a roll.

All of it is recorded as part of the roll that it came of, so that Invoke Fate takes it back.
"""

from collections.abc import Callable
from functools import partial

from undercroft.engine.table import Table
from undercroft.games.quest.moves import travel
from undercroft.games.quest.rolling import MISS, STRONG, band_of, offer, settle
from undercroft.games.quest.solo import delving, effects, responses
from undercroft.games.quest.solo.telling import STREAM, able_friend, hero_of, one_of, tale
from undercroft.games.quest.state import Quest
from undercroft.roleplay import ledger
from undercroft.roleplay.picks import decide
from undercroft.roleplay.state import Pending, Result

_NO_THREAT = ("make-camp", "last-breath")  # The rest is already paid for, and Death is trouble enough.
_UNSAID = ("scout", "navigate", "watch", "dying", "approach", "sealed")
_SPEAKERS = {"night": "The night", "navigated": "The day", "hangover": "The morning after"}
_ASKED_AT_A_MILESTONE: dict[str, Callable[[Quest], object]] = {
    "learned": lambda state: {"want", "tale", "history"} & tale(state).known.keys(),
    "overcame": lambda state: tale(state).victory,
    "looted": lambda state: tale(state).looted,
}


def waiting_on_hero(state: Quest) -> bool:
    return any(each.owner == tale(state).hero for each in state.pending.values())


def sealed_fate(state: Quest) -> Pending | None:
    """The hero's death waits for the player, who may yet Invoke Fate."""
    hero = tale(state).hero
    return next(
        (each for each in state.pending.values() if each.kind == "sealed" and each.about == hero), None
    )


def _is_due(state: Quest, pending: Pending) -> bool:
    story = tale(state)
    if pending.kind == "scout":  # Setting out was the decision.
        return True
    if pending.owner == story.hero or pending is sealed_fate(state):
        return False
    if pending.kind in ("riposte", "press"):  # The hero's own blow lands first.
        return not waiting_on_hero(state)
    if pending.kind == "navigate":
        scouting = len(state.pending) > 1 or story.fight or effects.out_of_time(state)
        return not scouting and hero_of(state).status == "up"
    return True


def _choose(table: Table, state: Quest, pending: Pending) -> tuple[str, str]:
    """The option, and who is said to have picked it."""
    keys, story, hero = list(pending.options), tale(state), hero_of(state)
    who = _SPEAKERS.get(pending.kind, state.heroes[pending.owner].name if pending.owner else "The Guide")
    if pending.kind == "fate":
        face = table.roll(len(keys), "The price of Fate", STREAM)
        return keys[face - 1], f"Fate, d{len(keys)}[{face}]"
    if pending.kind == "milestone":
        yes = _ASKED_AT_A_MILESTONE.get(pending.detail, lambda state: False)(state)
        return "yes" if yes else "no", pending.prompt.partition(": ")[2].rstrip("?")
    if pending.kind == "watch":
        return hero.id if hero.id in keys else keys[0], who
    if pending.kind in ("bargain", "agree-bond"):
        return keys[0], who if pending.owner else state.heroes[story.friend].name
    if pending.kind == "scouted":  # The companion's own bonus for the terrain would be of little use.
        keys = [key for key in keys if key != "terrain"]
    elif pending.kind == "night":
        idle = (f"restless-{story.friend}", "followers" * (able_friend(state) is None))
        keys = [key for key in keys if key not in idle]
    return one_of(table, keys) if keys else "", who


def carry_out(table: Table, state: Quest, pending: Pending, key: str, who: str = "") -> None:
    def apply(pending: Pending, key: str, words: str) -> None:
        settle(table, state, pending, key, words)
        responses.respond(table, state, pending, key)

    def unannounced(pending: Pending, _: str, words: str) -> None:
        apply(pending, key, words)

    if pending.kind in _UNSAID:
        decide(table, state, pending, "", "", unannounced, who)
    else:
        decide(table, state, pending, key, "", apply, who)


def run_the_world(table: Table, state: Quest, since: int) -> None:
    """Until the player has something to decide. Rolls numbered after `since` are new."""
    while True:
        due = [each for each in state.pending.values() if _is_due(state, each)]
        fresh = [each for each in state.results.values() if each.number > since]
        if due:
            pending = min(due, key=lambda each: each.number)
            carry_out(table, state, pending, *_choose(table, state, pending))
        elif fresh:
            result = min(fresh, key=lambda each: each.number)
            since = result.number
            if band_of(result.total) == MISS or tale(state).fight:
                ledger.recording(state, since, partial(_reckon, table, state, result))
        elif _fight_is_won(state):
            ledger.recording(
                state, hero_of(state).last_roll, partial(delving.end_fight, table, state, "beaten")
            )
        elif _is_roused(state):
            ledger.recording(state, hero_of(state).last_roll, partial(delving.enrage, table, state))
        else:
            return


def _is_roused(state: Quest) -> bool:
    story = tale(state)
    villain = state.foes.get(story.villain_id)
    if not villain or story.enraged or story.menace or waiting_on_hero(state):
        return False
    hurt = state.content.solo.numbers.fury_divisor * villain.hp <= villain.kind.hp
    return hero_of(state).status == "up" and hurt


def _fight_is_won(state: Quest) -> bool:
    """A villain's guards do not outstay it."""
    story = tale(state)
    if not story.fight or waiting_on_hero(state) or hero_of(state).status != "up":
        return False
    villain = state.foes.get(story.villain_id)
    return not villain.hp if villain else not state.foes_in_view


def _reckon(table: Table, state: Quest, result: Result) -> None:
    story, band = tale(state), band_of(result.total)
    if band == MISS and result.move not in _NO_THREAT:
        effects.threaten(table, state, state.content.solo.numbers.miss)
        if result.move == "navigate":
            travel.advance(table, state, 1)
    talent = state.content.talents.get(result.move)
    if result.move == "defend" and band != MISS:
        story.menace = ""
        offer(table, state, "riposte", "", hero_of(state), target=result.target)
    elif story.fight and (result.move in ("hack-and-slash", "volley") or (talent and talent.aim == "foe")):
        story.fight = "hostile"
        answered = result.target if talent is None or talent.weak.exposed else ""
        if band != STRONG and hero_of(state).status == "up":
            offer(table, state, "press", "", hero_of(state), target=answered, detail=band)
