"""What a seat sees between games. Of another side it sees only the name, the treasure and the wins."""

from undercroft.engine.text import count, counted, listing
from undercroft.engine.views import Fact, Panel, Scene
from undercroft.games.frostgrave.campaign.orders import SECTIONS
from undercroft.games.frostgrave.campaign.roster import casting_number, kinds_for_hire, level
from undercroft.games.frostgrave.campaign.sheet import sheet
from undercroft.games.frostgrave.campaign.tally import WINNERS
from undercroft.games.frostgrave.campaign.wording import (
    carried_in_words,
    kit_in_words,
    stat_line,
    stock_in_words,
    titled,
    troubles_in_words,
)
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.state import SEATS, Frostgrave, warband_of
from undercroft.games.frostgrave.warband import Warband, member_stats


def campaign_scene(state: Frostgrave, seat: str | None) -> Scene:
    side = SEATS.index(seat) if seat in SEATS[: len(state.sides)] else None
    return _muster_scene(state, side) if state.phase == "muster" else _tally_scene(state, side)


def _muster_scene(state: Frostgrave, side: int | None) -> Scene:
    if side is None or state.sides[side].mustered:
        status = "The warbands are mustering"
    else:
        status = "Build your warband" if state.game == 1 else f"Before game {state.game}"
        status = f"{SEATS[side].capitalize()}: {status.lower()}" if state.setup.mode == "versus" else status
    if side is None:
        return Scene(status=status)
    content, warband = state.content, warband_of(state, side)
    members = listing([titled(content, member) for member in warband.members])
    return Scene(
        status=status,
        panels=[*_panels(content, warband, spells_shown=True), _hiring_panel(content, warband)],
        sections=SECTIONS,
        description=f"{warband.name}, with {warband.gold} gc: {members}.",
        own={"muster": sheet(content, warband) | {"new": state.game == 1}},
    )


def _tally_scene(state: Frostgrave, side: int | None) -> Scene:
    warband = None if side is None else warband_of(state, side)
    report = () if side is None else state.sides[side].report
    headline, scores = _headline(state), _scores(state)
    secured = listing([f"{name} {tokens}" for name, tokens, _ in scores])
    result = Panel("result", headline.rstrip("."), facts=[Fact(f"Treasures: {secured}."), *map(Fact, report)])
    return Scene(
        status=f"Game {state.game}: {state.result}",
        panels=[*(_panels(state.content, warband, spells_shown=False) if warband else ()), result],
        description=" ".join([headline, *report]),
        epilogue=[headline, *_epilogue(state, warband)] if state.outcome else (),
        own={"tally": {"headline": headline, "scores": scores, "report": report, "game": state.game}},
    )


def _headline(state: Frostgrave) -> str:
    winner = WINNERS.get(state.result)
    if winner is None:
        return f"Game {state.game} is drawn."
    if winner >= len(state.sides):
        return f"The dungeon wins game {state.game}."
    return f"Game {state.game} goes to {warband_of(state, winner).name}."


def _scores(state: Frostgrave) -> list[tuple[str, int, int]]:
    """Each side's name, its treasures in this game, and the games that it has won."""
    return [(warband_of(state, n).name, state.secured(n), side.wins) for n, side in enumerate(state.sides)]


def _epilogue(state: Frostgrave, warband: Warband | None) -> list[str]:
    scores = _scores(state)
    lines = [listing([f"{name} carried out {count(n, 'treasure')}" for name, n, _ in scores]) + "."]
    if state.game > 1:
        lines.append(f"Of {state.game} games, {listing([f'{name} won {n}' for name, _, n in scores])}.")
    if warband:
        lines.append(
            f"{warband.members[0].name} retires at level {level(state.content, warband)}, with "
            f"{warband.gold} gc and {count(len(warband.members) - 1, 'follower')}."
        )
    return lines


def _panels(content: Content, warband: Warband, spells_shown: bool) -> list[Panel]:
    """Those at the side are short enough to stay above a terminal's menu. The rest are its sheet."""
    kinds = counted(content.figures[member.kind].name for member in warband.members)
    spells = [
        Fact(content.spells[key].name, f"{casting_number(content, warband, key)}+") for key in warband.spells
    ]
    summary = f"{warband.school.capitalize()}, level {level(content, warband)}, {warband.gold} gc"
    roster = []
    for member in warband.members:
        stats = stat_line(member_stats(content, warband, member))
        notes = filter(None, (stats, carried_in_words(content, member), troubles_in_words(member)))
        roster.append(Fact(titled(content, member), note=" · ".join(notes)))
    vault = [Fact(name) for name in stock_in_words(content, warband).values()]
    return [
        Panel("warband", warband.name, summary, facts=[Fact(kinds)]),
        Panel("spells", "Spells", facts=spells, side=spells_shown),
        Panel("roster", "Roster", facts=roster, side=False),
        *[Panel("vault", "Vault", facts=vault, side=False)] * bool(vault),
    ]


def _hiring_panel(content: Content, warband: Warband) -> Panel:
    """A terminal's menu leaves out whom the warband cannot afford."""
    profiles = {kind: content.figures[kind] for kind in kinds_for_hire(content, warband)}
    facts = [
        Fact(each.name, f"{each.cost} gc", f"{stat_line(each.stats)} · {kit_in_words(content, kind)}")
        for kind, each in profiles.items()
    ]
    return Panel("hiring", "For hire", facts=facts, side=False)
