"""Defy Danger, Spout Lore, Discern Realities, Parley, I Know a Guy and Aid."""

from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.quest import sheet
from undercroft.games.quest.moves.fighting import best_stat
from undercroft.games.quest.offering import BASIC, SPECIAL, roll_command
from undercroft.games.quest.rolling import (
    MISS,
    POTION,
    RULES,
    SETTLERS,
    STRONG,
    WEAK,
    Attempt,
    Band,
    Rule,
    amend,
    band_of,
    give_forward,
    offer,
    options,
    rule_for,
)
from undercroft.games.quest.state import Boost, Hero, Quest
from undercroft.games.quest.things import STATS, Stat
from undercroft.roleplay.commands import Command
from undercroft.roleplay.events import Applied
from undercroft.roleplay.state import Pending, Result

RESISTED_POTION = 3


def _defy_danger(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if result.target == POTION:
        hero.potion_resistant |= band == MISS
        words = (
            f"From now on a potion heals {hero.name} only {RESISTED_POTION}."
            if band == MISS
            else "The potion goes down well."
        )
        table.tell(Applied(words))
    elif band == STRONG:
        table.tell(Applied(f"{hero.name} does it, and the threat passes.", "good"))
        if state.solo:
            offer(table, state, "defied", "", hero, target=result.target)
    elif band == WEAK:
        words = f"{hero.name} falters: offer a worse outcome, a hard bargain or an ugly choice."
        offer(table, state, "falter", words, hero, target=result.target)


def _spout_lore(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band != MISS:
        words = (
            f"Tell {hero.name} something interesting{' and useful' * (band == STRONG)}. You may ask how "
            "they know."
        )
        offer(table, state, "lore", words, hero, target=result.target, detail=band)


def _discern_realities(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band != MISS:
        questions, picks = options(state, "discern-realities", "question"), 3 if band == STRONG else 1
        give_forward(table, hero, Boost(1, "Discern Realities", condition="when acting on the answers"))
        offer(
            table,
            state,
            "ask",
            "Ask the Guide.",
            hero,
            hero,
            options=questions,
            picks=picks,
            target=result.target,
        )


def _settle_ask(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero = state.heroes[pending.about]
    offer(
        table,
        state,
        "answer",
        f"Answer {hero.name}: {pending.options[key]}",
        hero,
        target=pending.target,
        detail=key,
    )


def _parley(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    if band != MISS:
        price = "a promise" if band == STRONG else "proof of a promise, here and now"
        offer(
            table,
            state,
            "parley",
            f"They will do as {hero.name} asks, for {price}: name it.",
            hero,
            target=result.target,
            detail=band,
        )


def _know_a_guy(table: Table, state: Quest, hero: Hero, result: Result, band: Band) -> None:
    snags = options(state, "i-know-a-guy", "snag")
    if band == STRONG:
        offer(
            table,
            state,
            "contact",
            f"{hero.name}'s contact will help: say if they want anything for it.",
            hero,
            detail=band,
        )
    elif band == WEAK:
        offer(
            table,
            state,
            "snag",
            "Your contact can help, but: pick one.",
            hero,
            hero,
            options=snags,
            detail=band,
        )
    else:
        offer(
            table, state, "snag", f"{hero.name}'s contact: pick one snag.", hero, options=snags, detail=band
        )


def _settle_snag(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero, more = state.heroes[pending.about], " Then make it worse." * (pending.detail == MISS)
    offer(
        table,
        state,
        "contact",
        f"Play {hero.name}'s contact. {pending.options[key]}{more}",
        hero,
        target=key,
        detail=pending.detail,
    )


RULES.update(
    {
        "defy-danger": Rule(_defy_danger),
        "spout-lore": Rule(_spout_lore),
        "discern-realities": Rule(_discern_realities),
        "parley": Rule(_parley),
        "i-know-a-guy": Rule(_know_a_guy, own_miss=True),
    }
)
SETTLERS.update({"ask": _settle_ask, "snag": _settle_snag})

_PLAIN: dict[str, tuple[Stat, Slot]] = {
    "spout-lore": ("int", Slot(BASIC, "book-open", 4)),
    "discern-realities": ("wis", Slot(BASIC, "eye", 5)),
    "parley": ("cha", Slot(BASIC, "messages-square", 6)),
    "i-know-a-guy": ("cha", Slot(SPECIAL, "contact", 3)),
}


def plain_command(
    table: Table, state: Quest, hero: Hero, move: str, subject: str = "", what: str = ""
) -> Command:
    stat, slot = _PLAIN[move]
    attempt = Attempt(move, best_stat(state, hero, move, stat), subject)
    return roll_command(table, state, hero, f"{move}:{subject}".rstrip(":"), attempt, slot, what)


def defy_command(
    table: Table, state: Quest, hero: Hero, stat: Stat, subject: str = "", what: str = ""
) -> Command:
    what = what or options(state, "defy-danger", "how")[stat]
    name, slot = f"defy:{stat}:{subject}".rstrip(":"), Slot(BASIC, "zap", 2)
    return roll_command(table, state, hero, name, Attempt("defy-danger", stat, subject), slot, what)


def wits_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    defying = [defy_command(table, state, hero, stat) for stat in STATS]
    return defying + [plain_command(table, state, hero, move) for move in _PLAIN]


def aid_commands(table: Table, state: Quest, helper: Hero) -> list[Command]:
    """One helper for a roll. By post, help may come just after it."""

    def aid(ally: Hero) -> None:
        ally.aided_by = helper.id
        table.tell(Applied(f"{helper.name} aids {ally.name}: +1 to the next roll, and shares its risks."))

    def aid_late(result: Result) -> None:
        result.helper, result.modifiers = helper.id, (*result.modifiers, (f"aid from {helper.name}", 1))
        table.tell(Applied(f"{helper.name} aids roll #{result.number}, and shares its risks."))
        amend(table, state, result, result.total + 1, f"late aid from {helper.name}")

    commands, shown = [], partial(Caption, group="Aid", rule="aid", slot=Slot(BASIC, "handshake", 7))
    for ally in state.party:
        if ally is helper:
            continue
        if not ally.aided_by and sheet.can_act(ally):
            commands.append(
                Command(
                    f"aid:{ally.id}", shown(f"Aid {ally.name}", "+1 to their next roll"), partial(aid, ally)
                )
            )
        result = state.results.get(str(ally.last_roll))
        if state.solo or result is None or band_of(result.total) == STRONG:
            continue
        if not result.helper and not rule_for(result.move).bare:
            caption = shown(
                f"Aid roll #{result.number}: {result.label}", f"{result.total} -> {result.total + 1}"
            )
            commands.append(Command(f"aid:{result.number}", caption, partial(aid_late, result)))
    return commands
