"""What a seat sees of the skirmish."""

from typing import Literal

from msgspec import Struct, structs

from undercroft.dungeon.squares import bearing, point
from undercroft.engine.text import count, listing
from undercroft.engine.views import Fact, Foe, MapView, Meter, Panel, Scene, Token
from undercroft.games.frostgrave.board import area_name
from undercroft.games.frostgrave.content import Stat
from undercroft.games.frostgrave.mapview import board_map
from undercroft.games.frostgrave.skirmish import crowd, profile
from undercroft.games.frostgrave.skirmish.acts.base import SECTIONS
from undercroft.games.frostgrave.skirmish.casting import casting_number
from undercroft.games.frostgrave.skirmish.creatures import quarry
from undercroft.games.frostgrave.skirmish.ground import inches
from undercroft.games.frostgrave.skirmish.profile import called, stat
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.skirmish.tips import tips
from undercroft.games.frostgrave.state import SEATS, WILD, Figure, Frostgrave, warband_of

MOST_FOES = 3
LEAST_IN_VIEW = 3  # Squares on each side of the acting figure.
_STATS: tuple[Stat, ...] = ("move", "fight", "shoot", "armour", "will")
_ELSEWHERE = {
    "waiting": "outside",
    "left": "gone out",
    "down": "down",
    "rescued": "safe",
    "slipped": "out of time",
}


class Row(Struct, frozen=True):
    """A figure in a warband's list."""

    mark: str
    name: str
    health: tuple[int, int]
    note: str
    status: str  # "acting", "done", "out" or "".
    laden: bool


class Band(Struct, frozen=True):
    name: str
    secured: int
    rival: bool
    rows: list[Row]


def scene(state: Frostgrave, seat: str | None) -> Scene:
    side = SEATS.index(seat) if seat in SEATS else None
    figure = next((each for each in state.figures if each.mark == state.now.selected), None)
    order = sorted(range(len(state.sides)), key=lambda each: each != side)
    own = figure if figure and figure.side == side else None
    panels = [_figure_panel(state, figure)] if figure else []
    panels += [_band_panel(state, each) for each in order]
    phase = f"{state.phase.capitalize()} phase" if state.turn else "Before the first turn"
    return Scene(
        status=f"Turn {state.turn}, {phase}" if state.turn else phase,
        panels=panels + (_private_panels(state, side) if side is not None else []),
        map=_map(state, figure, side or 0),
        foes=_foes(state, figure) if figure else (),
        sections=SECTIONS,
        progress=Meter("Turn", state.turn, state.content.numbers.last_turn, phase),
        description=_description(state, figure) if figure else "",
        tips=tips(state, own) if own else (),
        epilogue=[summary(state)] * bool(state.outcome),
        own=[_band(state, each) for each in order],
    )


def summary(state: Frostgrave) -> str:
    names = " against ".join(side.warband.name if side.warband else "A new warband" for side in state.sides)
    if state.phase == "muster":
        return f"Frostgrave: {names}, mustering for game {state.game}"
    score = " to ".join(str(state.secured(side)) for side in range(len(state.sides)))
    return f"Frostgrave: {names}, game {state.game}, turn {state.turn}, treasure {score}"


def stat_line(state: Frostgrave, figure: Figure) -> list[Fact]:
    def shown(name: Stat) -> str:
        if name == "move":
            return f"{profile.pace(state, figure) / 10:g}"
        return f"{stat(state, figure, name):{'' if name == 'armour' else '+'}}"

    return [Fact(name.capitalize(), shown(name)) for name in _STATS]


def conditions_of(state: Frostgrave, figure: Figure) -> list[str]:
    names = [state.content.conditions[key].name for key in figure.conditions if key != "wounded"]
    return (
        names + ["Wounded"] * profile.is_wounded(state, figure) + ["Enthroned"] * profile.is_enthroned(figure)
    )


def _figure_panel(state: Frostgrave, figure: Figure) -> Panel:
    content, kind = state.content, state.content.profile(figure.kind)
    # A scroll's spell could give away what its wizard knows.
    gear = [content.item(key).name for key in (*kind.gear, *figure.items)] + ["Treasure"] * bool(
        profile.burden(state, figure)
    )
    facts = stat_line(state, figure) + [Fact(each, icon="backpack") for each in dict.fromkeys(gear)]
    facts += [Fact(each, icon="sparkles") for each in conditions_of(state, figure)]
    subtitle = f"{count(profile.actions_left(state, figure), 'action')}, {kind.name.lower()}"
    health = Meter("Health", figure.health, figure.base.health)
    return Panel(
        "figure",
        called(figure),
        subtitle,
        [health],
        facts,
        icon=kind.icon,
        tone="bad" if figure.side else "plain",
    )


def _band(state: Frostgrave, side: int) -> Band:
    rows = [
        Row(
            figure.mark,
            figure.name,
            (figure.health, figure.base.health),
            _ELSEWHERE.get(figure.where) or ", ".join(conditions_of(state, figure)),
            _turn_of(state, figure) if figure.where in ("board", "waiting") else "out",
            profile.burden(state, figure) is not None,
        )
        for figure in state.figures
        if figure.side == side
    ]
    return Band(warband_of(state, side).name, state.secured(side), side == 1, rows)


def _band_panel(state: Frostgrave, side: int) -> Panel:
    band = _band(state, side)
    facts = [
        Fact(
            f"{row.mark} {row.name}",
            f"{row.health[0]}/{row.health[1]}",
            ", ".join(filter(None, (row.note, "treasure" * row.laden))),
        )
        for row in band.rows
    ]
    return Panel(
        f"warband-{SEATS[side]}",
        f"{band.name}, {count(band.secured, 'treasure')} out",
        facts=facts,
        side=False,
    )


def _private_panels(state: Frostgrave, side: int) -> list[Panel]:
    own, spells = state.sides[side], state.content.spells
    facts = [
        Fact(spells[key].name, casting_number(state, side, key), spells[key].text)
        for key in warband_of(state, side).spells
    ]
    secrets = [Fact("Fool's Gold", area_name(*own.fools_room))] if own.fools_room else []
    secrets += [
        Fact(f"Treasure {each.number}", "your fake")
        for each in state.treasures
        if side in each.faked_by and not each.gone
    ]
    return [
        Panel("spells", "Spells", facts=facts, side=False),
        *[Panel("secret", "Your secret", facts=secrets, side=False)] * bool(secrets),
    ]


def _turn_of(state: Frostgrave, figure: Figure) -> Literal["", "acting", "done"]:
    return (
        "acting"
        if figure.mark == state.now.selected
        else "done"
        if figure.done and figure.side != WILD
        else ""
    )


def _map(state: Frostgrave, figure: Figure | None, side: int) -> MapView:
    tokens = [
        Token(
            "foe" if each.side == WILD else "hero",
            point(each.square),
            each.mark,
            ", ".join([called(each), f"Health {each.health}", *conditions_of(state, each)]),
            state.content.profile(each.kind).icon,
            (each.health, each.base.health),
            each.side == 1,
            _turn_of(state, each),
            profile.burden(state, each) is not None,
        )
        for each in state.on_board
    ]
    side = figure.side if figure else side
    doors = [door.far for door in state.board.doors if door.kind == "entry" and door.side == side]
    if figure and figure.where == "board":
        seen = [each.square for each in crowd.enemies_in_sight(state, figure, 12)]
        focus, interest = figure.square, [figure.square, *Reach(state, figure).ends, *seen]
    else:
        ours = [each.square for each in state.on_board if each.side == side]
        focus, interest = (
            (*ours, *doors[1:2], *state.board.owner)[0],
            ours + doors * (not state.board.sealed or not ours),
        )
    x, y = point(focus)
    around = [(x - LEAST_IN_VIEW, y - LEAST_IN_VIEW), (x + LEAST_IN_VIEW, y + LEAST_IN_VIEW)]
    return structs.replace(board_map(state, focus, tokens), interest=[*map(point, interest), *around])


def _foes(state: Frostgrave, figure: Figure) -> list[Foe]:
    return [
        Foe(
            each.mark,
            called(each),
            (each.health, each.base.health),
            ", ".join(f"{fact.label} {fact.value}" for fact in stat_line(state, each)),
            _intent(state, each),
            False,
            [point(each.square)],
            ", ".join(
                [
                    *conditions_of(state, each),
                    *(
                        trait
                        for trait in state.content.profile(each.kind).traits
                        if trait in ("undead", "magic-only", "poison")
                    ),
                ]
            ),
        )
        for each in crowd.enemies_in_sight(state, figure)[:MOST_FOES]
    ]


def _intent(state: Frostgrave, foe: Figure) -> str:
    if foe.side != WILD:
        return "Has acted" if foe.done else "Has yet to act"
    prey = quarry(state, foe)
    if prey is None:
        return "Will wander"
    return f"{'Will fight' if prey in crowd.opponents(state, foe) else 'Is after'} {called(prey)}"


def _description(state: Frostgrave, figure: Figure) -> str:
    if figure.where != "board":
        return f"Outside: {called(figure)} waits at the {SEATS[figure.side]} doors."
    board, area = state.board, state.board.area_at(figure.square)
    things = [
        f"{called(each)}, {bearing(figure.square, each.square)}"
        for each in crowd.enemies_in_sight(state, figure)
    ]
    things += [
        f"treasure {each.number}, {bearing(figure.square, each.square)}"
        for each in state.treasures
        if not (each.gone or each.carrier) and inches(each.square, figure.square) <= 12
    ]
    things += [
        f"door {door.number}, {bearing(figure.square, door.near)}"
        for door in board.unexplored
        if board.owner.get(door.near) == area.number
    ]
    feature = f", with its {area.feature}" if area.feature and area.feature != area.kind else ""
    return f"{area.name}{feature}: {called(figure)} is here." + f" Near it: {listing(things)}." * bool(things)
