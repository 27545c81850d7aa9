"""The monsters of one package and tier, and all that they can summon."""

from undercroft.draw.sheets import Block, Column, Words, bold, section, table
from undercroft.engine.text import by_faces, capital, counted
from undercroft.games.pocket.content import Content, Special
from undercroft.games.pocket.printed.wording import marks
from undercroft.games.pocket.specials import special_in_words
from undercroft.games.pocket.threat import att_in_words

_COLUMNS = (
    Column("Rooms", 40),
    Column("Monster", 112),
    *(Column(title, 22, "centre") for title in ("Def", "HP", "Range", "Move")),
    Column("Attack (d6)", 78),
    Column("Special, on the same die", 200),
)


def bestiary(content: Content, package: str | None, tier: int) -> Block:
    """With no package, its rows are left to be filled in."""
    rooms = _rooms(content)
    if package is None:
        return section(
            "Monsters", table(_COLUMNS, [[band, *[""] * 7] for band in rooms], pencil=True, divided=True)
        )
    keys = list(content.lineup(package, tier))
    for key in keys:  # It grows, since what is summoned may summon too.
        called = (each for rule in content.monsters[key].specials for each in rule.monsters)
        keys += [each for each in dict.fromkeys(called) if each not in keys]
    beyond = content.tiers_beyond(package, tier)
    rooms += ["Called"] * (len(keys) - len(rooms))
    rows = [[band, *_monster(content, key, beyond)] for band, key in zip(rooms, keys, strict=True)]
    return section("Monsters", table(_COLUMNS, rows), gap=0)


def _rooms(content: Content) -> list[str]:
    _, second, third = content.dungeon.bands
    boss = content.dungeon.boss_room
    spans = [(1, min(second, boss) - 1), (second, min(third, boss) - 1)]
    early = [
        f"{first}-{last}" if first < last else str(first) if first == last else "-" for first, last in spans
    ]
    return [*early, f"{third}-{boss - 1}" if third < boss - 1 else f"{third}+", f"{boss}: boss"]


def _monster(content: Content, key: str, beyond: int) -> list[Words]:
    kind, extension = content.monsters[key], content.extension
    step = extension.boss if kind.boss else extension.monster
    extra, raised = beyond * step.damage, marks(extension.marked) * bool(beyond)
    attacks = [
        f"{attack.name} {att_in_words(attack)} D{attack.damage + extra}{raised}".lstrip()
        for attack in kind.attacks
    ]
    traits = [_special(content, rule, extra) for rule in kind.specials]
    traits += ["any number may attack from one square"] * kind.stacks + ["unholy"] * kind.unholy
    return [
        bold(kind.name + marks(kind.marked)),
        f"{kind.defense + beyond * step.defense}{raised}",
        f"{kind.hp + beyond * step.hp}{raised}",
        kind.range,
        kind.move,
        counted(attacks, "\n"),
        capital("; ".join(traits)),
    ]


def _special(content: Content, rule: Special, extra_damage: int) -> str:
    words = special_in_words(content, rule, extra_damage)
    if len(set(rule.monsters)) < 2:
        return words
    faces = ", ".join(f"{span} {content.monsters[key].name}" for span, key in by_faces(rule.monsters))
    return f"{words.partition('summons')[0]}summons by a d{len(rule.monsters)}: {faces}"
