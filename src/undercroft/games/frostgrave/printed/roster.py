"""The roster. It shows one side only, since a wizard's spells are a secret from the other."""

from collections import Counter
from collections.abc import Iterator, Sequence

from undercroft.draw.sheets import (
    Block,
    Boxes,
    Column,
    Lines,
    Order,
    Page,
    Row,
    SheetOption,
    Stack,
    Text,
    Ticks,
    Words,
    bold,
    entry,
    italic,
    joined,
    note,
    section,
    table,
    written,
)
from undercroft.engine.errors import BadSetup
from undercroft.engine.text import capital, counted, listing
from undercroft.games.frostgrave.campaign import roster, wording
from undercroft.games.frostgrave.campaign.ready_made import ready_made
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
from undercroft.games.frostgrave.skirmish.profile import burden, called
from undercroft.games.frostgrave.skirmish.view import conditions_of
from undercroft.games.frostgrave.state import CASTERS, SEATS, Figure, Frostgrave, warband_of
from undercroft.games.frostgrave.warband import Member, Warband, member_stats

_NOBODY = "none"
_BLANK_HEALTH = 20
_BLANK_SPELLS = 10
_FIGURES = Column("Name", 88), *STAT_COLUMNS, Column("Health lost", 84), Column("Gear and notes", 185)
_SPELLS = (
    Column("Spell", 78),
    Column("School", 62),
    Column("Wizard", 30, "centre"),
    Column("Apprentice", 44, "centre"),
    Column("Effect", 285),
)
_WHEREABOUTS = {
    "waiting": "not yet in",
    "left": "has left",
    "down": "down",
    "rescued": "rescued",
    "slipped": "in a time slip",
}

Cells = list[Words | Block]


def options(content: Content) -> list[SheetOption]:
    ready = {key: f"{each.name} ({capital(each.school)})" for key, each in content.campaign.warbands.items()}
    return [SheetOption("warband", "Warband", {_NOBODY: "None: I will make my own"} | ready)]


def pages(order: Order) -> Iterator[Page]:
    content: Content = order.content
    state: Frostgrave | None = order.state
    if state and not state.companion:
        if order.seat is None:
            raise BadSetup(f"Each warband has its secrets: choose one with --seat {listing(SEATS, 'or')}.")
        yield _of_side(state, SEATS.index(order.seat))
    elif (key := order.options.get("warband", _NOBODY)) in content.campaign.warbands:
        yield _filled(content, ready_made(content, key, 0), f"Ready-made{OURS}")
    else:
        yield _blank(content)


def _of_side(state: Frostgrave, side: int) -> Page:
    content, warband = state.content, warband_of(state, side)
    if state.phase in ("muster", "tally"):
        return _filled(
            content, warband, f"{'Before' if state.phase == 'muster' else 'After'} game {state.game}"
        )
    own, figures = state.sides[side], [each for each in state.figures if each.side == side]
    so_far: dict[str, Words] = {
        "Treasure secured:": state.secured(side),
        "Spells that earn experience:": own.spells_cast,
        "Felled by the wizard:": counted(content.profile(kind).name for kind in own.kills),
        "Bounty:": own.bounty,
        "Stored spell:": own.banked and content.spells[own.banked].name,
    }
    notes = [entry(label, value) for label, value in so_far.items() if value]
    notes += [
        entry(f"{called(each)}:", f"{wording.stat_line(each.base)}, {each.health} Health left")
        for each in figures
        if each.member < 0 and each.where == "board"
    ]
    subject = f"Game {state.game}" + f", turn {state.turn}" * bool(state.turn)
    return _filled(content, warband, subject, state, figures, notes)


def _blank(content: Content) -> Page:
    def row(title: str, health: int) -> Cells:
        return [
            Stack([note(title), Text("\N{NO-BREAK SPACE}", size=12)]),
            *[""] * len(STAT_COLUMNS),
            Ticks(health, side=7.5),
            "",
        ]

    rows = [row(content.figures[kind].name, _BLANK_HEALTH) for kind in CASTERS]
    rows += [row("Soldier", _BLANK_HEALTH) for _ in range(content.campaign.most_soldiers)]
    return _page(("", "", "", "", ""), rows, table(_SPELLS, [], spare=_BLANK_SPELLS), [], [], "")


def _filled(
    content: Content,
    warband: Warband,
    subject: str,
    state: Frostgrave | None = None,
    figures: Sequence[Figure] = (),
    notes: Sequence[Block] = (),
) -> Page:
    in_play = {each.member: each for each in figures}
    rows = [
        _member(content, warband, member, state, in_play.get(place))
        for place, member in enumerate(warband.members)
    ]
    spells: list[Cells] = []
    for key in warband.spells:
        spell, number = content.spells[key], roster.casting_number(content, warband, key)
        helper = number - content.numbers.apprentice_casting if roster.has_apprentice(warband) else "-"
        spells.append([bold(marked(spell)), capital(spell.school), bold(number), helper, effect(spell)])
    vault = [
        entry(name, wording.item_effect(content, item))
        for item, name in wording.stock_in_words(content, warband).items()
    ]
    unspent = roster.levels_to_spend(content, warband)
    level = f"{roster.level(content, warband)}" + f" ({unspent} unspent)" * bool(unspent)
    head = bold(warband.name), capital(warband.school), level, warband.experience, warband.gold
    return _page(head, rows, table(_SPELLS, spells, spare=1), vault, notes, subject)


def _member(
    content: Content, warband: Warband, member: Member, state: Frostgrave | None, figure: Figure | None
) -> Cells:
    stats, profile = member_stats(content, warband, member), content.figures[member.kind]
    lost, items, troubles = member.hurt, member.items, [wording.troubles_in_words(member)]
    if state and figure:
        lost, items = figure.base.health - figure.health, figure.items
        troubles = [
            wording.changes_in_words(member.injuries),
            _WHEREABOUTS.get(figure.where, ""),
            *(conditions_of(state, figure) if figure.where in ("board", "slipped") else ()),
        ]
        troubles += ["carries treasure"] * bool(burden(state, figure))
        spent = Counter(profile.brings) - Counter(items)
        troubles += [f"its {content.item_name(item).lower()} is gone" for item in spent]
        items = tuple((Counter(items) - Counter(profile.brings)).elements())  # The rest are in its kit.
    kit = wording.kit_in_words(content, member.kind)
    carried = [with_house_marks(kit), counted(_item(content, item) for item in items)]
    name = Stack([Text(bold(member.name)), note(marked(profile), f"({figure.mark})" if figure else "")])
    notes = joined([*carried, italic(", ".join(filter(None, troubles)))], " · ")
    return [name, *stat_cells(stats), Ticks(stats.health, lost, side=7.5), notes]


def _item(content: Content, key: str) -> str:
    item = content.item(key)
    does = "" if ":" in key else wording.item_effect(content, key).removeprefix("full damage")
    return content.item_name(key) + OURS * item.house + f" ({does})" * bool(does)


def _page(
    head: Sequence[Words],
    figures: Sequence[Cells],
    spells: Block,
    vault: Sequence[Block],
    notes: Sequence[Block],
    subject: str,
) -> Page:
    name, school, level, experience, gold = head
    top = Row(
        [
            Stack([written({"Warband": name}), written({"School": school})]),
            Boxes({"Level": level, "Experience": experience, "Gold": gold}, tall=30),
        ]
    )
    blocks = [
        top,
        section(
            "Figures",
            table(_FIGURES, figures, divided=True),
            hint=f"{STAT_KEY}, before any item or condition",
            gap=0,
        ),
        section("Spells", spells, hint="the d20 that each caster needs", gap=0),
        Row([section("Vault", *vault, Lines(1)), section("Notes", *notes, Lines(1))]),
    ]
    return Page(blocks, subject, SMALL_PRINT, 1.12)
