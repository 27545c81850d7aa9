"""All that it takes to fill in a roster, and to keep it up between games."""

from collections.abc import Iterator

from undercroft.draw.sheets import (
    Block,
    Column,
    Columns,
    Order,
    Page,
    Text,
    Words,
    bold,
    entry,
    quiet,
    section,
    table,
)
from undercroft.engine.text import capital, counted, listing
from undercroft.games.frostgrave.campaign.wording import kit_in_words
from undercroft.games.frostgrave.campaign_content import Loot
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.printed.parts import (
    OURS,
    SMALL_PRINT,
    STAT_COLUMNS,
    STAT_KEY,
    effect,
    marked,
    stat_cells,
    with_house_marks,
)

_FIGURES = Column("Figure", 82), Column("Gold", 22, "centre"), *STAT_COLUMNS, Column("Comes with", 278)


def pages(order: Order) -> Iterator[Page]:
    content: Content = order.content
    rules = content.campaign
    rows: list[list[Words]] = [
        [
            bold(marked(each)),
            each.cost or "-",
            *stat_cells(each.stats),
            with_house_marks(kit_in_words(content, kind)),
        ]
        for kind, each in sorted(
            content.figures.items(), key=lambda pair: (pair[0] not in ("wizard", "apprentice"), pair[1].cost)
        )
    ]

    def named(keys: tuple[str, ...]) -> str:
        return listing([content.item_name(key).lower() for key in keys], "or")

    numbers = content.numbers
    making = Text(
        f"Spend {rules.gold} gold on an apprentice and up to {rules.most_soldiers} soldiers. Each caster has",
        f"a {named(rules.free_weapons)} for nothing, and can buy a {named(rules.other_weapons)} for",
        f"{rules.weapon_price}. The wizard knows {rules.own_spells} spells of their own school, one of each",
        f"aligned school ({numbers.aligned_casting:+} to its number), and one each of {rules.neutral_spells}",
        f"neutral schools ({numbers.neutral_casting:+}). The opposed school's are at",
        f"{numbers.opposed_casting:+}, and cannot be known at the start.",
    )
    hiring = section("For hire", table(_FIGURES, rows), hint=STAT_KEY, gap=0)
    yield Page(
        [making, hiring, Columns([_schools(content), _afterwards(content), _loot(content)], gap=6)],
        small_print=SMALL_PRINT,
        largest=1.2,
    )


def _schools(content: Content) -> Block:
    schools = [
        entry(
            capital(key) + OURS * school.house,
            ", ".join(
                f"{marked(spell)} {spell.number}" for spell in content.spells.values() if spell.school == key
            )
            + ".",
            quiet(f"Aligned: {', '.join(map(capital, school.aligned))}. Opposed: {capital(school.opposed)}."),
        )
        for key, school in content.schools.items()
    ]
    return section("Schools", *schools, hint="with casting numbers")


def _afterwards(content: Content) -> Block:
    rules, earned = content.campaign, content.campaign.experience
    fates = {
        "dead": "dead",
        "injured": f"a lasting injury{OURS}",
        "hurt": f"starts the next game {rules.house.hurt} Health down{OURS}",
        "robbed": "loses their items",
        "absent": "misses the next game",
        "fine": "fine",
    }

    def survival(faces: dict[str, int]) -> str:
        ordered = sorted(faces.items(), key=lambda pair: pair[1])
        starts = [1, *(top + 1 for _, top in ordered)]
        return (
            "; ".join(
                f"{low}-{top} {fates[fate]}"
                for low, (fate, top) in zip(starts, ordered, strict=False)
                if low <= top
            )
            + "."
        )

    return section(
        "After a game",
        entry(
            "A fallen soldier, d20:",
            survival({str(fate): top for fate, top in rules.survival.soldier.items()}),
        ),
        entry(
            "A fallen caster, d20:", survival({str(fate): top for fate, top in rules.survival.caster.items()})
        ),
        entry(
            "Experience:",
            f"{earned.spell} for each spell cast, up to "
            f"{content.numbers.most_spells_scored} spells{OURS}, and "
            f"{earned.treasure} for each treasure. For each enemy that the wizard "
            f"brings down: a soldier {earned.soldier}, an apprentice "
            f"{earned.apprentice}, a wizard {earned.wizard}.",
        ),
        entry(
            "Levels:",
            f"every {earned.level} experience buys +1 to a stat, which "
            "the apprentice shares; -1 to a casting",
            f"number, down to {rules.house.lowest_casting_number}{OURS}; or the spell in a grimoire.",
        ),
    )


def _loot(content: Content) -> Block:
    def find(loot: Loot) -> str:
        gold = [f"{loot.gold} gold"] * bool(loot.gold) + [f"d20 x {loot.gold_per_pip} gold"] * bool(
            loot.gold_per_pip
        )
        return ", ".join(filter(None, [*gold, counted(item.replace("-", " ") for item in loot.items)]))

    faces: list[list[Words]] = [
        [bold(face), find(each)] for face, each in enumerate(content.campaign.loot, 1)
    ]
    half = len(faces) // 2
    columns = Column("", 1, "centre"), Column("", 11), Column("", 1, "centre"), Column("", 7)
    rows = [left + right for left, right in zip(faces[:half], faces[half:], strict=True)]
    return section("Treasure", table(columns, rows), hint="a d20 for each that is carried out", gap=0)


def spell_list(order: Order) -> Iterator[Page]:
    content: Content = order.content
    columns = Column("School", 62), Column("Spell", 82), Column("Needs", 26, "centre"), Column("Effect", 330)
    rows: list[list[Words]] = [
        [capital(spell.school), bold(marked(spell)), spell.number, effect(spell)]
        for spell in sorted(content.spells.values(), key=lambda spell: (spell.school, spell.name))
    ]
    casting = Text(
        "A spell is cast on a d20 that reaches its number, with what is added for its school.",
        f"An apprentice rolls at {content.numbers.apprentice_casting:+}.",
        content.numbers.backlash_in_words,
    )
    yield Page([casting, table(columns, rows)], small_print=SMALL_PRINT, largest=1.2)
