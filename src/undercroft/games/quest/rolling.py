"""The one path of every move's roll: modifiers, dice, the band's effects, and changing it afterwards."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, Literal

from msgspec import Struct

from undercroft.engine.events import Modifier, Tone, added_up
from undercroft.engine.table import Table
from undercroft.games.quest import mending, sheet
from undercroft.games.quest.state import Boost, Hero, Quest
from undercroft.games.quest.things import DEBILITIES, Stat
from undercroft.roleplay import ledger
from undercroft.roleplay.events import Applied, Left, MoveRolled, Post, Struck, named_odds
from undercroft.roleplay.picks import leave_pending
from undercroft.roleplay.state import GUIDE, Pending, Result

Band = Literal["10+", "7-9", "6-"]
STRONG: Band = "10+"
WEAK: Band = "7-9"
MISS: Band = "6-"
TALENT = "talent"  # The rule for every class move, spell and custom move.
POTION = "potion"  # The subject of the Defy Danger that a day's second potion calls for. Its 6- is its own.
_MOODS: dict[Band, Tone] = {STRONG: "good", WEAK: "plain", MISS: "bad"}


class Attempt(Struct, frozen=True):
    """A move about to be rolled. `target` is a foe's or a hero's id, or a subject; `using` an item's id."""

    move: str
    stat: Stat | None = None
    target: str = ""
    using: str = ""
    extras: Sequence[Modifier] = ()


class Rule(Struct, frozen=True):
    resolve: Callable[[Table, Quest, Hero, Result, Band], None]
    own_miss: bool = False  # Its 6- is spelt out, so the Guide is not asked for trouble as well.
    marks_xp: bool = False  # Its 6- marks XP whatever the table's switch says.
    bare: bool = False  # It is rolled with no modifier of any kind.


RULES: dict[str, Rule] = {}
SETTLERS: dict[str, Callable[[Table, Quest, Pending, str, str], None]] = {}
"""What applies each kind of pending decision, given the option picked and any words."""

ledger.mend.register(Quest, mending.mend)


def rule_for(move: str) -> Rule:
    return RULES.get(move) or RULES[TALENT]


def move_name(state: Quest, move: str) -> str:
    return state.content.moves[move].name if move in state.content.moves else state.talent(move).name


def band_of(total: int) -> Band:
    return STRONG if total >= 10 else WEAK if total >= 7 else MISS


@cache
def ways(bonus: int) -> dict[str, int]:
    """Of the 36."""
    totals = [band_of(one + other + bonus) for one in range(1, 7) for other in range(1, 7)]
    return {band: totals.count(band) for band in (STRONG, WEAK, MISS)}


def odds(bonus: int) -> dict[str, float]:
    return {band: count / 36 for band, count in ways(bonus).items()}


@cache
def odds_in_words(bonus: int) -> str:
    return named_odds(odds(bonus))


def _applies(boost: Boost, move: str) -> bool:
    return boost.move in ("", move) and (boost.ready or not boost.condition)


def modifiers_for(state: Quest, hero: Hero, attempt: Attempt) -> list[Modifier]:
    if rule_for(attempt.move).bare:
        return []
    move, parts = attempt.move, list[Modifier]()
    if attempt.stat:
        parts.append((attempt.stat.upper(), hero.stats[attempt.stat]))
        parts += [(DEBILITIES[attempt.stat], state.content.numbers.debility)] * (
            attempt.stat in hero.debilities
        )
    is_spell = move not in RULES and state.talent(move).spell
    for talent in sheet.talents(state, hero):
        bonus = talent.bonus.get(move, 0) + talent.bonus.get("spell", 0) * is_spell
        parts += [(talent.name, bonus)] * bool(bonus)
    parts += [(f"forward ({each.source})", each.amount) for each in hero.forwards if _applies(each, move)]
    parts += [(f"ongoing ({each.source})", each.amount) for each in hero.ongoing if _applies(each, move)]
    parts += [("preparation", 1)] * (hero.prepared and hero.preparation > 0)
    parts += [(f"aid from {state.heroes[hero.aided_by].name}", 1)] if hero.aided_by else []
    dazed = [("dazed", state.content.numbers.dazed)] * hero.dazed
    return [*parts, *attempt.extras, *sheet.encumbrances(state, hero), *dazed]


def make_move(table: Table, state: Quest, hero: Hero, attempt: Attempt) -> Result:
    modifiers, name = tuple(modifiers_for(state, hero, attempt)), move_name(state, attempt.move)
    faces = tuple(table.roll(6, f"{hero.name}, {name}", "moves") for _ in range(2))
    total, label = sum(faces) + added_up(modifiers), f"{hero.name}, {name}"
    result = Result(
        state.next_number(),
        hero.id,
        attempt.move,
        label,
        faces,
        modifiers,
        total,
        attempt.target,
        attempt.using,
    )
    hero.last_roll, hero.wound = result.number, hero.wound * (attempt.move == "last-breath")
    ledger.keep(state, result)
    if not rule_for(attempt.move).bare and (hero.forwards or hero.prepared or hero.aided_by or hero.dazed):
        ledger.paying(state, result, lambda: _spend_bonuses(hero, result))
    _resolve(table, state, result)
    return result


def _spend_bonuses(hero: Hero, result: Result) -> None:
    result.helper, hero.aided_by, hero.dazed = hero.aided_by, "", False
    hero.forwards = [each for each in hero.forwards if not _applies(each, result.move)]
    hero.preparation, hero.prepared = hero.preparation - (hero.prepared and hero.preparation > 0), False


def amend(table: Table, state: Quest, result: Result, total: int, reason: str) -> None:
    """The dice stay in the log, crossed out. If the band changes, so does all that came of it."""
    changes_band, old = band_of(total) != band_of(result.total), result.number
    table.tell(Struck(old, reason))
    if changes_band:
        for number in ledger.take_back(state, result, refund=False):
            table.tell(Struck(number, f"it came of roll #{old}"))
        table.tell(Applied("What it did is taken back."))
    result.total = total
    ledger.renumber(state, result)
    for hero in state.heroes.values():
        hero.last_roll, hero.last_breath, hero.wounded_by = (
            result.number if each == old else each
            for each in (hero.last_roll, hero.last_breath, hero.wounded_by)
        )
    if changes_band:
        _resolve(table, state, result, reason)
    else:
        _announce(table, state, result, reason)


def _announce(table: Table, state: Quest, result: Result, reason: str) -> None:
    band, chances = band_of(result.total), odds(added_up(result.modifiers))
    who, name = state.heroes[result.actor].name, move_name(state, result.move)
    table.tell(
        MoveRolled(
            result.number,
            who,
            name,
            result.faces,
            result.modifiers,
            result.total,
            band,
            chances,
            _MOODS[band],
            reason,
        )
    )


def _resolve(table: Table, state: Quest, result: Result, reason: str = "") -> None:
    band, rule = band_of(result.total), rule_for(result.move)
    _announce(table, state, result, reason)

    def work() -> None:
        hero = state.heroes[result.actor]
        if band == MISS and (state.setup.miss_xp or rule.marks_xp):
            mark_xp(table, hero)
        rule.resolve(table, state, hero, result, band)
        if band == WEAK and result.helper:
            table.tell(Left("the Guide", f"{state.heroes[result.helper].name} helped, and shares any cost."))
        if band == MISS and not rule.own_miss and result.target != POTION:
            exposed = (
                f" {state.heroes[result.helper].name} helped, and shares the risk." if result.helper else ""
            )
            words = f"Make a move: {hero.name} missed {move_name(state, result.move)}.{exposed}"
            leave_pending(
                table,
                state,
                Pending("trouble", words, about=hero.id, target=result.target, detail=result.move),
            )

    ledger.recording(state, result.number, work)


def mark_xp(table: Table, hero: Hero) -> None:
    hero.xp += 1
    needed = sheet.xp_to_level(hero)
    progress = f" of {needed}" if hero.xp < needed else ", enough for a level"
    table.tell(Applied(f"{hero.name} marks XP: {hero.xp}{progress}."))


def give_forward(table: Table, hero: Hero, boost: Boost) -> None:
    hero.forwards.append(boost)
    when = (
        f" {boost.condition}"
        if boost.condition
        else f" to {boost.move.replace('-', ' ')}"
        if boost.move
        else ", to the next roll"
    )
    table.tell(Applied(f"{hero.name} takes {boost.amount:+} forward{when}."))


def offer(
    table: Table, state: Quest, kind: str, prompt: str, about: Hero, owner: Hero | None = None, **more: Any
) -> None:
    """Leaves a decision to a hero's player, or with no `owner` to the Guide. The dead decide nothing."""
    if owner and sheet.is_gone(owner):
        return
    pending = Pending(kind, prompt, owner=owner.id if owner else "", about=about.id, **more)
    leave_pending(table, state, pending, owner.name if owner else "the Guide")


def options(state: Quest, move: str, name: str) -> dict[str, str]:
    return dict(state.content.moves[move].options[name])


def settle(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    """A kind with no rule of its own has only its words."""
    if words:
        seat = state.heroes[pending.owner].seat if pending.owner else GUIDE
        table.tell(Post(seat, state.name_of(seat), words, "character" if pending.owner else "narration"))
    if pending.kind in SETTLERS:
        SETTLERS[pending.kind](table, state, pending, key, words)
