"""What belongs to no room: the creatures at large, lingering effects, and rolls made on request."""

from collections.abc import Callable
from functools import partial

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.frostgrave import tables
from undercroft.games.frostgrave.board import Area
from undercroft.games.frostgrave.companion import wording
from undercroft.games.frostgrave.companion.asking import (
    CREATURES,
    MORE,
    Act,
    Listing,
    memory,
    say,
    show,
    side_name,
)
from undercroft.games.frostgrave.companion.discovery import spring_trap, wander
from undercroft.games.frostgrave.companion.rooms import dethrone, verdict
from undercroft.games.frostgrave.companion.state import Band, Line
from undercroft.games.frostgrave.companion.trials import Tester, Trial, report_roll, testers, ways_to_try
from undercroft.games.frostgrave.state import Frostgrave


def band_acts(state: Frostgrave) -> Listing:
    return [
        Act(
            f"defeated:{band.number}",
            Caption(
                "They are gone",
                tables.creatures_in_words(state.content, band.kinds),
                group="Creatures gone",
                slot=Slot(CREATURES, "skull"),
            ),
            partial(_remove_band, band=band),
        )
        for band in memory(state).bands
    ]


def _remove_band(table: Table, state: Frostgrave, band: Band) -> None:
    known = memory(state)
    known.bands = tuple(each for each in known.bands if each.number != band.number)
    say(table, state, f"Gone: {tables.creatures_in_words(state.content, band.kinds)}.")
    if band.court:
        dethrone(table, state, state.board.areas[band.area - 1])


def lingering_acts(state: Frostgrave) -> Listing:
    known, content = memory(state), state.content
    listing: Listing = []
    if known.torch_taken:
        target = content.numbers.face_torch
        then = verdict("It may attack the torch's bearer.", 'It must stay 3" from the torch.')
        detail = f"d20 + Will, for {target}, to attack its bearer"
        trial = Trial("face-torch", "Undead face a torch", target, detail, then, Slot(MORE, "flame"))
        undead = [
            Tester(kind, profile.name, (("Will", profile.stats.will),))
            for kind, profile in content.creatures.items()
            if "undead" in profile.traits
        ]
        listing += ways_to_try(trial, undead)
    if known.slipped:
        target = content.traps["time-slip"].will
        name, detail, slot = (
            "Escape a time slip",
            f"d20 + Will, for {target}",
            Slot(MORE, "hourglass"),
        )
        trial = Trial("return", name, target, detail, _after_slip, slot, empowered=True)
        listing += ways_to_try(trial, testers(content, "will"))
    for index, (side, spell) in enumerate(known.stored):
        caption = Caption(f"Cast {spell}", f"Stored by {side_name(state, side)}", slot=Slot(MORE, "scroll"))
        listing.append(Act(f"cast-stored:{index + 1}", caption, partial(_cast_stored, index=index)))
    return listing


def _after_slip(table: Table, state: Frostgrave, passed: bool) -> None:
    memory(state).slipped -= passed
    verdict("It is back where it vanished.", "It stays lost in time.")(table, state, passed)


def _cast_stored(table: Table, state: Frostgrave, index: int) -> None:
    known = memory(state)
    side, spell = known.stored[index]
    known.stored = known.stored[:index] + known.stored[index + 1 :]
    say(table, state, f"{side_name(state, side)} casts {spell}, as a roll of 20.", "good")


def request_acts(state: Frostgrave) -> Listing:
    def request(key: str, label: str, icon: str, deed: Callable[..., None]) -> Act:
        return Act(key, Caption(label, group="Roll something else", slot=Slot(MORE, icon, 5)), deed)

    places = [
        Act(
            f"look:{area.number}",
            Caption(
                f"Go to {area.name}",
                wording.FEATURE_NAMES.get(area.feature, ""),
                group="Another place",
                group_detail="Its rules and actions",
                square=point(_free_middle(state, area)),
                slot=Slot(MORE, "map-pin", 4, direct=True),
            ),
            partial(_look, area=area),
        )
        for area in state.board.areas
        if area.number != memory(state).here
    ]
    return [
        *places,
        request("roll:d20", "A d20", "dices", _plain_roll),
        request("roll:monsters", "Wandering monsters", "skull", wander),
        request("roll:trap", "A trap", "triangle-alert", partial(spring_trap, victim="the figure")),
    ]


def _free_middle(state: Frostgrave, area: Area) -> int:
    """A square takes one tap, so this avoids those of the tokens."""
    taken = [token.square for token in state.treasures if not token.gone and not token.carrier]
    return wording.middle(area, taken)


def _look(table: Table, state: Frostgrave, area: Area) -> None:
    known = memory(state)
    known.here = area.number
    for number, drawing in known.drawings:
        for line in drawing if number == area.number else ():
            show(state, Line(line, "draw"))


def _plain_roll(table: Table, state: Frostgrave) -> None:
    report_roll(table, state, "A d20", table.roll(20, "For anything", "tests"), "")
