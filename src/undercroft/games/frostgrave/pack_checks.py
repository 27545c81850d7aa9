"""What a pack may not hold. Each fault is a phrase with its cause and its fix."""

import re
from collections.abc import Iterator

from msgspec import structs

from undercroft.engine.errors import missing, quoted
from undercroft.engine.text import listing
from undercroft.games.frostgrave.campaign import campaign_faults
from undercroft.games.frostgrave.content import Content, Spell, Stats
from undercroft.games.frostgrave.generator.faults import TABLES, table_faults
from undercroft.games.frostgrave.skirmish import aims, traps
from undercroft.games.frostgrave.tables import kinds_in

_KEY = re.compile(r"[^\W_]+(-[^\W_]+)*")
_GROUP = re.compile(r"([1-9][0-9]? )?\S+")
_ENCOUNTERS = ("encounter-1", "encounter-2", "encounter-3")
_OTHER_TABLES = ("encounter-level", "gnolls", "cupboard", "rack", "trap")
_STATS = {"move": (1, 24), "armour": (0, 50), "health": (1, 500)}
_ANY_STAT = (-30, 30)
_AT_A_FIGURE = ("enemy", "friend", "touch")
_AIMS = {
    **dict.fromkeys(("fools-gold", "reveal-secret"), ("before",)),
    **dict.fromkeys(("combat-awareness", "heal", "leap"), ("friend", "touch")),
    **dict.fromkeys(("curse", "elemental-ball", "petrify", "push", "steal-health"), ("enemy",)),
    **dict.fromkeys(("explosive-rune", "grenade", "imp", "teleport"), ("square",)),
    **dict.fromkeys(("fog", "wall"), ("line",)),
    "raise-zombie": ("self",),
    "telekinesis": ("treasure",),
}
"""What each spell that has a rule of its own can be cast at."""


def content_faults(content: Content) -> Iterator[str]:
    """Only the first, so that each check may rely on those before it having found nothing."""
    checks = (_key_faults, _profile_faults, _row_faults, table_faults, _trap_faults, _spell_faults)
    for check in (*checks, campaign_faults):
        for fault in check(content):
            yield fault
            return


def _key_faults(content: Content) -> Iterator[str]:
    figures = (*content.figures, *content.creatures)
    magic = (*content.schools, *content.spells, *content.conditions)
    for key in (*figures, *magic, *content.items, *content.traps, *content.campaign.warbands):
        if not _KEY.fullmatch(key) or key != key.lower():
            yield f"the key {quoted(key)} cannot be typed: use lower-case letters, digits and hyphens"
    for key in content.creatures:
        if key in content.figures:
            yield f"{key!r} is both a figure and a creature: give one of them another key"
    yield from missing("table", content.tables, (*TABLES, *_ENCOUNTERS, *_OTHER_TABLES))


def _profile_faults(content: Content) -> Iterator[str]:
    for profile in (*content.figures.values(), *content.creatures.values()):
        yield from missing("item", (*profile.gear, *profile.brings), content.items)
        yield from _stat_faults(profile.name, profile.stats, _STATS)
    for item in content.items.values():
        yield from _stat_faults(item.name, item.bonus, {})
    for condition in content.conditions.values():
        yield from _stat_faults(condition.name, condition.bonus, {})


def _stat_faults(owner: str, stats: Stats, limits: dict[str, tuple[int, int]]) -> Iterator[str]:
    for name, value in structs.asdict(stats).items():
        least, most = limits.get(name, _ANY_STAT)
        if not least <= value <= most:
            yield f"{owner} has {name} {value}: make it {least} to {most}"


def _row_faults(content: Content) -> Iterator[str]:
    rows = {name: dict.fromkeys(table.faces) for name, table in content.tables.items()}
    for row in (row for name in _ENCOUNTERS for row in rows[name]):
        if _GROUP.fullmatch(row):
            yield from missing("creature", kinds_in(row)[:1], content.creatures)
        else:
            yield f"{quoted(row)} is no encounter: write a creature's key, as in 'wolf' or '2 wolf'"
    yield from missing("creature", (content.court.ruler, *rows["gnolls"]), content.creatures)
    yield from missing("encounter level", rows["encounter-level"], ("1", "2", "3"))
    yield from missing("find", rows["cupboard"], ("nothing", "rat", *content.items))
    yield from missing("find", rows["rack"], ("nothing", "rat", "choose", *content.items))
    if "choose" in rows["rack"] and not any(row in content.items for row in rows["rack"]):
        yield "the rack has 'choose', and nothing to choose from: put an item on one of its faces"
    yield from missing("trap", rows["trap"], content.traps)


def _trap_faults(content: Content) -> Iterator[str]:
    for key, trap in content.traps.items():
        if not (key in traps.EFFECTS or key in content.conditions or trap.shot is not None or trap.damage):
            yield (
                f"{trap.name} does nothing: give it a shot or damage, or add a condition with the key {key!r}"
            )
        if key == "personal-demon":
            yield from missing("creature", [trap.creature], content.creatures)
        elif trap.creature:
            yield f"{trap.name} cannot bring a creature, as only personal-demon does: take that field out"


def _spell_faults(content: Content) -> Iterator[str]:
    for school in content.schools.values():
        yield from missing("school", (*school.aligned, school.opposed), content.schools)
    for key, spell in content.spells.items():
        yield from missing("school", [spell.school], content.schools)
        yield from missing("condition", [spell.leaves] * bool(spell.leaves), content.conditions)
        if key in ("imp", "raise-zombie"):
            yield from missing("creature", [spell.creature], content.creatures)
        elif spell.creature:
            yield (
                f"{spell.name} cannot bring a creature, as only imp and raise-zombie do: take that field out"
            )
        if key not in _AIMS and key not in content.conditions and spell.shot is None:
            yield f"{spell.name} does nothing: give it a shot, or add a condition with the key {key!r}"
        elif spell.aim not in (allowed := _aims_of(key, spell)):
            yield f"{spell.name} cannot have the aim {spell.aim!r}: make it {listing(allowed, 'or')}"
        if spell.resisted and (spell.aim not in _AT_A_FIGURE or key in aims.BURNS_MOULD):
            yield f"{spell.name} can be cast with no figure to resist it: set resisted to false"
        if key in aims.BURNS_MOULD and not spell.blast:
            yield f"{spell.name} needs a blast to burn mould with: make it more than 0"
        if key in ("reveal-secret", "fog", "wall") and not spell.distance:
            yield f"{spell.name} has a distance of 0: make it at least 1"


def _aims_of(key: str, spell: Spell) -> tuple[str, ...]:
    if spell.shot is None or key in _AIMS:
        return _AIMS.get(key, _AT_A_FIGURE)
    return ("enemy", "square") if spell.blast else ("enemy",)
