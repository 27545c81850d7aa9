"""What can be done in each special room."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from undercroft.engine.choices import Blocked, Caption, Field, Slot
from undercroft.engine.table import Table
from undercroft.games.frostgrave import tables
from undercroft.games.frostgrave.board import Area
from undercroft.games.frostgrave.companion import wording
from undercroft.games.frostgrave.companion.asking import HERE, Act, Listing, choose, memory, say, side_name
from undercroft.games.frostgrave.companion.state import LineKind
from undercroft.games.frostgrave.companion.trials import Tester, Trial, caption_in, testers, ways_to_try
from undercroft.games.frostgrave.state import Frostgrave

CHASM_EFFORT = 3


class NamedItem(Act, frozen=True):
    fields = (Field("item", "Which item?", required=False, most=40),)
    item: str = "An item"


class NamedSpell(Act, frozen=True):
    fields = (Field("spell", "Which spell?", required=False, most=40),)
    spell: str = "a spell"


def room_acts(state: Frostgrave, area: Area) -> Listing:
    listing = _FEATURES[area.feature](state, area) if area.feature and not area.spent else []
    for index, (number, item) in enumerate(memory(state).left):
        if number == area.number:
            caption = Caption(f"Take: {item}", "It needs a free item slot", slot=Slot(HERE, "hand"))
            listing.append(Act(f"take-item:{index + 1}", caption, partial(_take_item, index=index)))
    if area.feature in ("cupboard", "rack") and area.spent:
        caption = Caption("Leave an item here", "To free a slot", slot=Slot(HERE, "package", 1))
        listing.append(NamedItem("leave-item", caption, _leave_item))
    return listing


def verdict(good: str, bad: str) -> Callable[[Table, Frostgrave, bool], None]:
    """The sequel of a test whose effects are all on the tabletop."""

    def then(table: Table, state: Frostgrave, passed: bool) -> None:
        kind: LineKind = "good" if passed else "bad"
        say(table, state, good if passed else bad, kind)

    return then


def _spend(state: Frostgrave, area: Area) -> None:
    state.board = state.board.with_area(structs.replace(area, spent=True))


def _fireplace(state: Frostgrave, area: Area) -> Listing:
    return [Act("torch", Caption("Take a torch", "One action", slot=Slot(HERE, "flame")), _take_torch)]


def _take_torch(table: Table, state: Frostgrave) -> None:
    memory(state).torch_taken = True
    target = state.content.numbers.face_torch
    say(table, state, f"The figure holds a torch. Undead must pass Will {target} to attack it.", "good")


def _furniture(state: Frostgrave, area: Area) -> Listing:
    label = f"Search the {wording.FEATURE_NAMES[area.feature].lower()}"
    caption = Caption(label, "Two actions, and only once", slot=Slot(HERE, "search"))
    return [Act("rummage", caption, partial(_rummage, area=area))]


def _rummage(table: Table, state: Frostgrave, area: Area) -> None:
    _spend(state, area)
    if _roll_find(table, state, area) == "choose":
        _roll_find(table, state, area)


def _roll_find(table: Table, state: Frostgrave, area: Area) -> str:
    content = state.content
    rolled = key = tables.roll_on(table, content, area.feature, wording.FEATURE_NAMES[area.feature], "finds")
    if key == "choose":
        weapons = dict.fromkeys(face for face in content.tables[area.feature].faces if face in content.items)
        options = [Act(weapon, Caption(content.item_name(weapon))) for weapon in weapons]
        key = choose(table, "weapon", "A rich find: choose a weapon.", options).key
    if key == "nothing":
        say(table, state, "Nothing of use.")
    elif key == "rat":
        say(
            table,
            state,
            "A sick rat bites and flees: 1 damage, and the figure is Wounded until healed.",
            "bad",
        )
    else:
        memory(state).left += ((area.number, content.item_name(key)),)
        say(
            table,
            state,
            f"Found: {content.item_name(key)}. {wording.ITEM_RULES.get(key, '')}".rstrip(),
            "good",
        )
    return rolled


def _take_item(table: Table, state: Frostgrave, index: int) -> None:
    known = memory(state)
    say(table, state, f"{side_name(state, known.side)} takes: {known.left[index][1]}.")
    known.left = known.left[:index] + known.left[index + 1 :]


def _leave_item(table: Table, state: Frostgrave, item: str) -> None:
    known = memory(state)
    known.left += ((known.here, item),)
    say(table, state, f"Left in the room: {item}.")


def _mould(state: Frostgrave, area: Area) -> Listing:
    content, target = state.content, state.content.numbers.mould
    then = verdict("It dodges the spores.", "It breathes the spores, and is Wounded until healed.")
    detail = f"d20 + Move + Trap Bonus, for {target}"
    dodge = Trial("spores", "Dodge the spores", target, detail, then, Slot(HERE, "wind"))
    detail = f"Cast Elemental Ball or Grenade, with {target} or more. Pick its casting number"
    then = partial(_after_burning, area=area)
    burn = Trial("burn", "Burn the mould", target, detail, then, Slot(HERE, "flame", 1), empowered=True)
    penalty = ("apprentice", content.numbers.apprentice_casting)
    casters = [
        Tester(
            f"{kind}-{number}",
            f"{content.figures[kind].name} {'up to ' * (number == target)}{number}",
            modifiers,
            content.figures[kind].stats.health - 1,
            number,
        )
        for kind, modifiers in (("wizard", ()), ("apprentice", (penalty,)))
        for number in range(target, content.numbers.most_empowered + 1, 2)
    ]
    return [
        *ways_to_try(dodge, testers(content, "move", traps=True)),
        *ways_to_try(burn, casters, other=False),
        Act("burn:done", caption_in(burn, "Already cast"), partial(then, passed=True)),
    ]


def _after_burning(table: Table, state: Frostgrave, passed: bool, area: Area) -> None:
    if passed:
        _spend(state, area)
        say(table, state, "The mould burns away. The room is safe to cross.", "good")
    else:
        say(
            table,
            state,
            f"The mould stays. {state.content.numbers.backlash_in_words}",
            "bad",
        )


def _circle(state: Frostgrave, area: Area) -> Listing:
    def offer(key: str, label: str, detail: str, icon: str, deed: Callable[..., None]) -> Act:
        kind = NamedSpell if deed is _store_spell else Act
        return kind(f"circle-{key}", Caption(label, detail, slot=Slot(HERE, icon)), partial(deed, area=area))

    rest: Act | Blocked = offer("rest", "Rest in it", "No actions: +2 Health", "heart", _rest)
    if area.number in state.now.circles_used:
        rest = Blocked(rest.id, "Rest in it", "a spell was cast from it this turn", slot=Slot(HERE, "heart"))
    return [
        offer("cast", "Cast from it", "+3 to the roll", "sparkles", _cast_from_circle),
        rest,
        offer("raise", "Raise a fallen figure", "Drains the circle", "heart-pulse", _raise_fallen),
        offer("store", "Store a spell", "Wizard only. Drains the circle", "scroll", _store_spell),
    ]


def _cast_from_circle(table: Table, state: Frostgrave, area: Area) -> None:
    if area.number not in state.now.circles_used:
        state.now.circles_used += (area.number,)
    say(table, state, "Add 3 to the casting roll. The circle heals nobody this turn.", "good")


def _rest(table: Table, state: Frostgrave, area: Area) -> None:
    say(table, state, "It regains 2 Health as the turn ends, if nobody has cast from the circle.", "good")


def _store_spell(table: Table, state: Frostgrave, area: Area, spell: str) -> None:
    known = memory(state)
    _spend(state, area)
    known.stored += ((known.side, spell),)
    who = side_name(state, known.side)
    say(table, state, f"{who} stores {spell}, to cast later as a roll of 20. The circle is drained.", "good")


def _raise_fallen(table: Table, state: Frostgrave, area: Area) -> None:
    _spend(state, area)
    result = "returns in the circle with full Health and all its gear, as if it had never fallen"
    say(table, state, f"For a caster's action, a fallen figure {result}. The circle is drained.", "good")


def _chasm(state: Frostgrave, area: Area) -> Listing:
    target = state.content.numbers.chasm
    then = verdict("It is across.", "It falls, and is killed. Under Slowfall it only sits out this game.")
    left = state.content.numbers.carrier_move_percent
    detail = f"d20 + Move, for {target}. Treasure {'halves' if left == 50 else f'leaves {left}% of'} Move"
    jump = Trial("jump", "Jump the chasm", target, detail, then, Slot(HERE, "redo"), effort=CHASM_EFFORT)
    return [*ways_to_try(jump, testers(state.content, "move"))]


def _throne(state: Frostgrave, area: Area) -> Listing:
    caption = Caption("The chieftain is dead", "Its court loses the bonus", slot=Slot(HERE, "crown"))
    return [Act("dethrone", caption, partial(dethrone, area=area))]


def dethrone(table: Table, state: Frostgrave, area: Area) -> None:
    known = memory(state)
    _spend(state, area)
    known.bands = tuple(
        structs.replace(band, kinds=band.kinds[1:], court=False)
        if band.court and band.area == area.number
        else band
        for band in known.bands
    )
    say(table, state, "The throne's power is gone for good.", "good")


_FEATURES: dict[str, Callable[[Frostgrave, Area], Listing]] = {
    "fireplace": _fireplace,
    "cupboard": _furniture,
    "rack": _furniture,
    "mould": _mould,
    "circle": _circle,
    "chasm": _chasm,
    "throne": _throne,
}
