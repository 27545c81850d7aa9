"""What a seat sees in companion mode. Only a player's own seat is shown that player's secret."""

from collections import Counter
from typing import Any

from msgspec import structs

from undercroft.dungeon.squares import point
from undercroft.engine.text import count, listing
from undercroft.engine.views import Fact, MapView, Panel, Scene, Token
from undercroft.games.frostgrave import mapview
from undercroft.games.frostgrave.board import SOUTH_SIDE, Area, Door, area_name
from undercroft.games.frostgrave.companion import turns, wording
from undercroft.games.frostgrave.companion.asking import SECTIONS, memory, side_name
from undercroft.games.frostgrave.companion.state import Band
from undercroft.games.frostgrave.state import SEATS, Frostgrave

_FIRST_VIEW = 7  # Inches of the empty board to show, in from a side's doors.


def scene(state: Frostgrave, seat: str | None) -> Scene:
    known = memory(state)
    here = state.board.owner.get(known.bound_for, known.here)
    area = state.board.areas[here - 1] if here else None
    players = [_player(state, side, seat) for side in range(len(state.sides))]
    bands = sorted(known.bands, key=lambda band: (band.area != known.here, -band.number))
    rule = wording.feature_rule(state.content, area) if area else ""
    return Scene(
        status=_status(state),
        panels=[
            *_panels(players),
            *_drawing_panel(state),
            *_place_panel(state, area),
            *_creature_panel(state, bands),
        ],
        map=_map(state, area),
        sections=SECTIONS,
        description=f"{area.name}: {rule or 'nothing special.'}" if area else _layout(state),
        epilogue=turns.tally(state) if state.outcome else (),
        own={
            "turn": state.turn,
            "layout": _layout(state),
            "verdict": turns.verdict_of(state) if state.outcome else "",
            "card": [structs.asdict(line) for line in known.card],
            "players": players,
            "place": area.name if area else "",
            "feature": wording.FEATURE_NAMES.get(area.feature, "") if area else "",
            "rule": rule,
            "torch": wording.TORCH if known.torch_taken else "",
            "bands": [_band(state, band) for band in bands],
        },
    )


def summary(state: Frostgrave) -> str:
    score = " to ".join(str(state.secured(side)) for side in range(len(state.sides)))
    when = f"turn {state.turn}" if state.turn else "before the game"
    return f"Companion, {when}: {count(len(state.board.areas), 'area')} explored, tokens {score}"


def _status(state: Frostgrave) -> str:
    if state.outcome:
        return turns.verdict_of(state)
    return f"Turn {state.turn}" if state.turn else "Before the game"


def _player(state: Frostgrave, side: int, seat: str | None) -> dict[str, Any]:
    known, own = memory(state), state.sides[side]
    notes = [f"Has stored {spell}" for whose, spell in known.stored if whose == side]
    notes += ["May pass through a wall this turn"] * own.wall_pass
    if own.fools_room and seat == SEATS[side]:
        notes.append(f"Fool's Gold: {area_name(*own.fools_room)}")
    return {
        "seat": SEATS[side],
        "name": side_name(state, side),
        "acting": bool(state.turn) and side == known.side,
        "secured": state.secured(side),
        "carried": sum(token.carrier == SEATS[side] for token in state.treasures),
        "notes": notes,
    }


def _panels(players: list[dict[str, Any]]) -> list[Panel]:
    return [
        Panel(
            player["seat"],
            player["name"],
            f"{player['secured']} out, {player['carried']} carried",
            facts=[Fact(note) for note in player["notes"]],
        )
        for player in players
    ]


def _drawing_panel(state: Frostgrave) -> list[Panel]:
    """A small terminal shows only the end of the log, but has room for this beside the map."""
    lines = (
        [line.text for line in memory(state).card if line.kind == "draw"] if state.turn else [_layout(state)]
    )
    return [Panel("drawing", "Draw", facts=[Fact(line) for line in lines])] if lines else []


def _place_panel(state: Frostgrave, area: Area | None) -> list[Panel]:
    if area is None:
        return []
    facts = [Fact("Left here", item) for number, item in memory(state).left if number == area.number]
    if area.feature:
        facts.insert(
            0, Fact(wording.FEATURE_NAMES[area.feature], note=wording.feature_rule(state.content, area))
        )
    return [Panel("place", area.name, facts=facts, side=False)]


def _creature_panel(state: Frostgrave, bands: list[Band]) -> list[Panel]:
    content = state.content
    profiles = [content.creatures[kind] for kind in Counter(kind for band in bands for kind in band.kinds)]
    facts = [
        Fact(each.name, wording.stats_in_words(each), wording.creature_notes(content, each))
        for each in profiles
    ]
    return [Panel("creatures", "Creatures", facts=facts, tone="bad")] if facts else []


def _band(state: Frostgrave, band: Band) -> dict[str, Any]:
    content = state.content
    return {
        "number": band.number,
        "here": band.area == memory(state).here,
        "area": state.board.areas[band.area - 1].name if band.area else "",
        "creatures": [
            {
                "name": content.creatures[kind].name,
                "count": count,
                "stats": wording.stat_line(content.creatures[kind]),
                "notes": wording.creature_notes(content, content.creatures[kind]),
            }
            for kind, count in Counter(band.kinds).items()
        ],
    }


def _map(state: Frostgrave, area: Area | None) -> MapView:
    board, known = state.board, memory(state)
    items = [
        Token("feature", point(board.areas[number - 1].squares[-1]), "!", item, "dropped")
        for number, item in known.left
    ]
    if area:
        squares = [*area.squares, *(door.far for door in board.doors if door.near in area.squares)]
    else:
        doors = _entries(state, known.side)
        squares = [
            door.near + (door.far - door.near) * inward for door in doors for inward in (0, _FIRST_VIEW)
        ]
    drawn = mapview.board_map(state, wording.middle(area) if area else 0, items)
    if area is None:
        drawn = structs.replace(drawn, focus=point(squares[0]))
    return structs.replace(drawn, interest=[point(square) for square in squares])


def _entries(state: Frostgrave, side: int) -> list[Door]:
    return [door for door in state.board.doors if door.kind == "entry" and door.side == side]


def _layout(state: Frostgrave) -> str:
    size, edges = state.board.size, "south and north edges" if len(state.sides) > 1 else "south edge"
    offsets = listing([f'{point(door.far)[0] - 1}"' for door in _entries(state, SOUTH_SIDE)])
    return f'Mark out a {size}" square grid, with doors in the {edges}, {offsets} from the west.'
