"""Make Camp and Stay Sharp."""

from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.moves.fighting import best_stat
from undercroft.games.quest.moves.travel import pass_days
from undercroft.games.quest.offering import ADVENTURE, roll_command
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
from undercroft.roleplay.commands import Command
from undercroft.roleplay.events import Applied
from undercroft.roleplay.ledger import being_recorded
from undercroft.roleplay.state import Pending, Result

_NIGHT = ("watch", "night")


def make_camp(table: Table, state: Quest, hero: Hero, dangerous: bool) -> None:
    table.tell(Applied(f"The party makes camp{', and sets a watch' * dangerous}."))
    for each in state.party:
        _eat(table, state, each)
    if dangerous:
        watchers = {each.id: f"{each.name} is on watch" for each in state.party if sheet.can_act(each)}
        offer(
            table, state, "watch", "Pick whose watch it is when the night is rolled.", hero, options=watchers
        )
    else:
        wake(table, state)


def _eat(table: Table, state: Quest, hero: Hero) -> None:
    """Its own rations first, and then a friend's."""
    for owner in (hero, *state.party) if not hero.fed else ():
        for key, held in owner.items.items():
            if "ration" in held.item.tags and (held.uses or not held.item.uses):
                held.uses, hero.fed = max(0, held.uses - 1), True
                whose = f"{owner.name}'s " * (owner is not hero)
                table.tell(Applied(f"{hero.name} eats ({whose}{held.item.name}): {held.uses} left."))
                if not held.uses:
                    del owner.items[key]
                return
    if not hero.fed:
        table.tell(Applied(f"{hero.name} has nothing to eat, and will not heal.", "bad"))


def wake(table: Table, state: Quest, sleepless: tuple[str, ...] = ()) -> None:
    """Fate may still change the night's roll, but none of the day before."""
    tonight = being_recorded(state)
    last_rolls = {hero.id: tonight * (hero.last_roll == tonight) for hero in state.party}
    pass_days(state, 1)
    for hero in state.party:
        if hero.fed and hero.id not in sleepless:
            harm.heal(table, state, hero, -(-sheet.max_hp(state, hero) // 2), "a night's sleep")
        hero.fed, hero.wild_magic, hero.last_roll = False, False, last_rolls[hero.id]
    table.tell(Applied(f"Day {state.land.day} dawns."))


def _choose_watch(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    if watcher := sheet.able_or_other(state, state.heroes[key]):
        make_move(table, state, watcher, Attempt("make-camp"))
    else:
        wake(table, state)


def _night(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band == STRONG:
        table.tell(Applied("The night is quiet.", "good"))
        wake(table, state)
    elif band == WEAK:
        events = options(state, "make-camp", "night")
        restless = events.pop("restless")
        events |= {f"restless-{each.id}": restless.replace("One hero", each.name) for each in state.party}
        offer(table, state, "night", "Pick what the night brings.", hero, options=events)
    else:
        for other in state.party:
            if other is not hero:
                mark_xp(table, other)
        table.tell(Applied("A Danger breaks their sleep, and nobody heals.", "bad"))
        wake(table, state, tuple(state.heroes))
        _approach(table, state, hero, "hostile")


def _settle_night(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero = state.heroes[pending.about]
    wake(table, state, (key.removeprefix("restless-"),))
    if key == "discovery":
        offer(table, state, "discovery", f"Say what Discovery {hero.name} notices.", hero)
    elif key == "followers":
        offer(table, state, "followers", "Say what trouble the followers cause.", hero)
    elif key == "danger":
        _approach(table, state, hero, "wary")


def _approach(table: Table, state: Quest, hero: Hero, temper: str) -> None:
    hero = sheet.able_or_other(state, hero) or hero
    offer(
        table,
        state,
        "approach",
        "Something approaches.",
        hero,
        hero,
        options={"roll": "Roll Stay Sharp"},
        detail=temper,
    )


def _sharp(state: Quest, hero: Hero, temper: str = "") -> Attempt:
    return Attempt("stay-sharp", best_stat(state, hero, "stay-sharp", "wis"), temper)


def _roll_sharp(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    if hero := sheet.able_or_other(state, state.heroes[pending.about]):
        make_move(table, state, hero, _sharp(state, hero, pending.detail))


def _stay_sharp(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    for each in state.party if band == STRONG else ():
        give_forward(table, each, Boost(1, "Stay Sharp"))
    footing = {
        STRONG: ("ready", "They are ready for it."),
        WEAK: ("alarm", "They are awake, but unprepared."),
        MISS: ("surprise", "It has the drop on them."),
    }[band]
    temper = " It is not yet hostile." * (result.target == "wary")
    offer(
        table,
        state,
        "encounter",
        f"Bring on what approaches. {footing[1]}{temper}",
        hero,
        target=result.target,
        detail=footing[0],
    )


RULES.update(
    {
        "make-camp": Rule(_night, own_miss=True, marks_xp=True, bare=True),
        "stay-sharp": Rule(_stay_sharp, own_miss=True, marks_xp=True),
    }
)
SETTLERS.update({"watch": _choose_watch, "night": _settle_night, "approach": _roll_sharp})


def camp_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    commands = [
        roll_command(table, state, hero, "stay-sharp", _sharp(state, hero), Slot(ADVENTURE, "ear", 3))
    ]
    if not state.foes_in_view and not any(each.kind in _NIGHT for each in state.pending.values()):
        shown = partial(Caption, group="Make Camp", rule="make-camp", slot=Slot(ADVENTURE, "tent", 2))
        commands += [
            Command(
                "camp:safe",
                shown("Make Camp: in safety", "Eat, and heal half"),
                partial(make_camp, table, state, hero, False),
            ),
            Command(
                "camp:wild",
                shown("Make Camp: in dangerous lands", "Eat, and set a watch"),
                partial(make_camp, table, state, hero, True),
            ),
        ]
    return commands
