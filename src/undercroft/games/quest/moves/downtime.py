"""I'm Back!, Pursue a Goal, Carouse, Recover, Bolster and Outstanding Warrants."""

from functools import partial

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.moves.fighting import best_stat
from undercroft.games.quest.offering import DOWNTIME, roll_command
from undercroft.games.quest.rolling import (
    MISS,
    RULES,
    SETTLERS,
    STRONG,
    WEAK,
    Attempt,
    Band,
    Rule,
    give_forward,
    make_move,
    mark_xp,
    offer,
    options,
)
from undercroft.games.quest.state import Boost, Hero, Quest
from undercroft.games.quest.things import DEBILITIES, STATS
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Applied
from undercroft.roleplay.state import Pending, Result

COINS_A_POINT = 100
MOST_GOALS = 30
DAYS_A_DEBILITY, DAYS_WITH_A_HEALER = 3, 2
BOLSTERING = {"week": (7, 1), "month": (30, 3)}
"""The days that it takes, and the preparation that it gives."""
_YES_OR_NO = {"no": "No", "yes": "Yes"}


def _im_back(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band == STRONG:
        give_forward(table, hero, Boost(1, "a prosperous leave"))
        mark_xp(table, hero)
    elif band == WEAK:
        offer(table, state, "absence", f"Say what trouble {hero.name} has brought back.", hero)


def _carouse(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band != MISS:
        offer(
            table,
            state,
            "caroused",
            "What comes of the revel?",
            hero,
            hero,
            options=options(state, "carouse", "gain"),
            worded=not state.solo,
        )
    if band == WEAK:
        offer(
            table,
            state,
            "hangover",
            f"Pick what the revel costs {hero.name}.",
            hero,
            options=options(state, "carouse", "cost"),
        )


def _settle_caroused(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero = state.heroes[pending.about]
    offer(table, state, "windfall", f"Give {hero.name} the details. {pending.options[key]}", hero, detail=key)


def carousing(triumphant: bool, hundreds: int) -> Attempt:
    extras = [("triumphant", 1)] * triumphant + [(f"{hundreds * COINS_A_POINT} coins", hundreds)] * bool(
        hundreds
    )
    return Attempt("carouse", extras=extras)


def spend(table: Table, hero: Hero, coins: int) -> None:
    if coins:
        hero.coins -= coins
        table.tell(Applied(f"{hero.name} spends {count(coins, 'coin')}, and has {hero.coins}."))


def _warrants(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band != MISS:
        table.tell(Applied(f"Word has spread, and everyone knows {hero.name}."))
    if band == WEAK:
        offer(
            table,
            state,
            "wanted",
            f"Pick {hero.name}'s complication.",
            hero,
            options=options(state, "outstanding-warrants", "snag"),
        )


def _wanted(state: Quest, hero: Hero) -> Attempt:
    return Attempt("outstanding-warrants", best_stat(state, hero, "outstanding-warrants", "cha"))


def _roll_warrants(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero = state.heroes[pending.about]
    make_move(table, state, hero, _wanted(state, hero))


def recover(table: Table, state: Quest, hero: Hero, days: int, healer: bool) -> None:
    table.tell(Applied(f"{hero.name} rests for {count(days, 'day')}{', with a healer' * healer}."))
    harm.heal(table, state, hero, sheet.max_hp(state, hero), "rest")
    hero.potions_today, hero.wild_magic, hero.last_roll = 0, False, 0
    cures = days // (DAYS_WITH_A_HEALER if healer else DAYS_A_DEBILITY)
    if cures >= len(hero.debilities):
        for stat in hero.debilities[:]:
            harm.cure(table, hero, stat)
    elif cures:
        ills: dict[str, str] = {stat: f"No longer {DEBILITIES[stat]}" for stat in hero.debilities}
        offer(table, state, "cure", "Which debility goes?", hero, hero, options=ills, picks=cures)


def _settle_cure(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    harm.cure(table, state.heroes[pending.about], next(stat for stat in STATS if stat == key))


def bolster(table: Table, hero: Hero, span: str) -> None:
    hero.preparation += BOLSTERING[span][1]
    table.tell(Applied(f"{hero.name} prepares for a {span}, and has {hero.preparation} preparation."))


def pursue(table: Table, state: Quest, hero: Hero, goal: str) -> None:
    if len(state.goals) >= MOST_GOALS:
        raise IllegalChoice(f"A campaign holds {MOST_GOALS} goals: ask the Guide to close one first.")
    key = f"g{state.next_number()}"
    state.goals[key] = f"{hero.name}: {goal}"
    _ask_requirement(table, state, hero, key, options(state, "pursue-a-goal", "need"))


def _ask_requirement(table: Table, state: Quest, hero: Hero, goal: str, left: dict[str, str]) -> None:
    """One to four. From the second on, the Guide may stop."""
    given = len(options(state, "pursue-a-goal", "need")) - len(left)
    choices = left | ({"enough": "That is all"} if given else {})
    if given < 4:
        offer(
            table,
            state,
            "requirement",
            f"What does it take? {state.goals[goal]}",
            hero,
            options=choices,
            target=goal,
            worded=True,
        )


def _settle_requirement(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    if key != "enough" and pending.target in state.goals:
        state.goals[pending.target] += f" / {words or pending.options[key]}"
        left = {each: text for each, text in pending.options.items() if each not in (key, "enough")}
        _ask_requirement(table, state, state.heroes[pending.about], pending.target, left)


RULES.update({"im-back": Rule(_im_back), "carouse": Rule(_carouse), "outstanding-warrants": Rule(_warrants)})
SETTLERS.update(
    {
        "caroused": _settle_caroused,
        "warrants": _roll_warrants,
        "cure": _settle_cure,
        "requirement": _settle_requirement,
    }
)


def downtime_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    if state.foes_in_view:
        return []

    def revel(coins: int = 0, triumphant: str = "no") -> None:
        spend(table, hero, coins)
        make_move(table, state, hero, carousing(triumphant == "yes", coins // COINS_A_POINT))

    def rest(days: int = 1, healer: str = "no") -> None:
        recover(table, state, hero, days, healer == "yes")

    def shown(move: str, icon: str, order: int, detail: str = "") -> Caption:
        return Caption(state.content.moves[move].name, detail, rule=move, slot=Slot(DOWNTIME, icon, order))

    purse = Field("coins", "Coins spent: +1 for each 100", "number", False, 0, hero.coins, default=0)
    days = Field("days", "Days", "number", False, 1, 365, default=1)
    roll, ways = partial(roll_command, table, state, hero), options(state, "im-back", "how")
    return [
        Command(
            "recover",
            shown("recover", "bed", 0, "All HP, and debilities in time"),
            rest,
            (days, pick("healer", "With a healer", _YES_OR_NO, False)),
        ),
        Command(
            "carouse",
            shown("carouse", "beer", 1),
            revel,
            (purse, pick("triumphant", "Triumphant or well liked", _YES_OR_NO, False)),
        ),
        *(
            Command(
                f"bolster:{span}",
                Caption(
                    f"Bolster: a {span}",
                    f"{gain} preparation",
                    group="Bolster",
                    rule="bolster",
                    slot=Slot(DOWNTIME, "dumbbell", 2),
                ),
                partial(bolster, table, hero, span),
            )
            for span, (_, gain) in BOLSTERING.items()
        ),
        Command(
            "goal",
            shown("pursue-a-goal", "target", 3),
            partial(pursue, table, state, hero),
            (Field("goal", "What you hope to achieve", least=1),),
        ),
        *(
            roll(f"im-back:{stat}", Attempt("im-back", stat), Slot(DOWNTIME, "undo-2", 4), ways[stat])
            for stat in STATS
        ),
        roll("warrants", _wanted(state, hero), Slot(DOWNTIME, "scroll-text", 5)),
    ]
