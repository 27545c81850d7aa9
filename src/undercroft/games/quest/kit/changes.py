"""Carrying out an edit to a sheet: keeping the sheet consistent, and logging what it was and what it is."""

from collections.abc import Callable

from undercroft.engine.table import Table
from undercroft.games.quest import sheet
from undercroft.games.quest.kit.wording import bond_text, boost_text, titled
from undercroft.games.quest.mending import OF_DYING
from undercroft.games.quest.rolling import offer
from undercroft.games.quest.state import Hero, Quest, Status
from undercroft.games.quest.things import DEBILITIES
from undercroft.roleplay.events import Applied

FLAGS = {"dazed": "Dazed", "wild_magic": "Wild magic", "potion_resistant": "Resists potions", "fed": "Fed"}
GONE = ("dead", "retired")


def carry_out(table: Table, state: Quest, hero: Hero, editor: str, work: Callable[[], object]) -> None:
    """The log is made by comparing the sheet with itself, so no edit can be left out of it."""
    before, hp, status, seat = _entries(state, hero), hero.hp, hero.status, hero.seat
    work()
    _match_hp_and_status(state, hero, hp, status)
    after = _entries(state, hero)
    changes = [f"{key} {before[key]} -> {after[key]}" for key in before if before[key] != after[key]]
    table.tell(Applied(f"{editor} edits {before['name']}'s sheet: {'; '.join(changes) or 'no change'}."))
    for each in filter(None, (seat, hero.seat)):
        if seated := state.hero_at(each):
            state.names[each] = seated.name
        else:
            state.names.pop(each, None)
    if hero.status != status:
        _follow_status(table, state, hero)


def _match_hp_and_status(state: Quest, hero: Hero, hp: int, status: Status) -> None:
    """Whichever of the two was edited, the other follows."""
    hero.hp = min(hero.hp, sheet.max_hp(state, hero))
    if hero.status != status:
        hero.hp = 0 if hero.status in ("dying", "stable") else max(hero.hp, int(hero.status == "up"))
    elif hero.hp and status in ("dying", "stable"):
        hero.status = "up"
    elif not hero.hp and status == "up":
        hero.status = "dying"
    if (hero.hp, hero.status) != (hp, status):
        hero.wound = hero.last_breath = 0  # Or Fate would put back the HP from before the edit.


def _follow_status(table: Table, state: Quest, hero: Hero) -> None:
    gone = hero.status in GONE
    state.pending = {
        key: each
        for key, each in state.pending.items()
        if not (each.about == hero.id and each.kind in OF_DYING) and not (gone and each.owner == hero.id)
    }
    for other in state.party if gone else ():
        other.aided_by = "" if other.aided_by == hero.id else other.aided_by
    if hero.status == "dying":
        options = {"roll": "Roll Last Breath"}
        offer(table, state, "dying", "Take your Last Breath.", hero, hero, options=options)


def _entries(state: Quest, hero: Hero) -> dict[str, object]:
    lists = {
        "debilities": [DEBILITIES[stat] for stat in hero.debilities],
        "poisons": [titled(each) for each in hero.poisons],
        "conditions": [label for flag, label in FLAGS.items() if getattr(hero, flag)],
        "forward": [boost_text(each) for each in hero.forwards],
        "ongoing": [boost_text(each) for each in hero.ongoing],
        "moves": [each.name for each in sheet.talents(state, hero)],
        "followers": hero.followers,
        "bonds": [bond_text(state, hero, each) for each in hero.bonds],
    }
    supplies: dict[str, object] = {}
    for key, held in hero.items.items():
        name = held.item.name + f" ({key})" * (f"{held.item.name} uses" in supplies)
        supplies |= {f"{name} uses": held.uses, f"{name} ammo": held.ammo}
    return {
        "name": hero.name,
        "class": state.content.classes[hero.calling].name,
        "look": hero.look or "none",
        **{stat.upper(): f"{amount:+}" for stat, amount in hero.stats.items()},
        "HP": hero.hp,
        "max HP": sheet.max_hp(state, hero),
        "XP": hero.xp,
        "level": hero.level,
        "Fate": hero.fate,
        "coins": hero.coins,
        "preparation": hero.preparation,
        "cover": hero.cover,
        "status": hero.status,
        "seat": hero.seat or "none",
        **{label: ", ".join(words) or "none" for label, words in lists.items()},
        **supplies,
    }
