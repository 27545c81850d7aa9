"""The turn: initiative, the four phases, and the end of the game."""

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Note, Rolled
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.frostgrave import generator
from undercroft.games.frostgrave.skirmish import creatures, phases
from undercroft.games.frostgrave.skirmish.activation import activation_step
from undercroft.games.frostgrave.skirmish.casting import circle_under
from undercroft.games.frostgrave.skirmish.crowd import free_squares_from
from undercroft.games.frostgrave.skirmish.harm import heal, needs_healing
from undercroft.games.frostgrave.skirmish.placing import send_wanderers, shift
from undercroft.games.frostgrave.skirmish.profile import called, has
from undercroft.games.frostgrave.skirmish.traps import settle, spring
from undercroft.games.frostgrave.skirmish.trials import d20, stat_trial
from undercroft.games.frostgrave.skirmish.waking import STOPS_AN_ACTIVATION, shake_off
from undercroft.games.frostgrave.state import SEATS, WILD, Figure, Frostgrave, Phase, Turn, warband_of

CIRCLE_HEALS = 2
_NEXT: dict[Phase, Phase] = {"wizard": "apprentice", "apprentice": "soldier", "soldier": "creature"}


def initiative_step(table: Table, state: Frostgrave) -> None:
    state.turn += 1
    table.tell(Note(f"Turn {state.turn}", "heading"))
    for figure in state.figures:
        figure.woken = figure.begun = figure.done = figure.acted = False
        figure.actions = figure.moves = figure.stride = 0
    numbers = state.content.numbers
    _let_fade(table, state, ("fog", "smoke"), numbers.fog_lifts)
    sides, faces = range(len(state.sides)), list[int]()
    while not faces or len(set(faces)) < len(faces):
        faces = [_roll_initiative(table, state, side) for side in sides]
    state.now, state.phase = Turn(tuple(sorted(sides, key=lambda side: -faces[side]))), "wizard"
    for side in state.now.order:
        tunnels = any(each.side == side and has(state, each, "tunneller") for each in state.on_board)
        state.sides[side].wall_pass = faces[side] >= (numbers.tunneller_passes if tunnels else 20)
        if state.sides[side].wall_pass and state.on_board:
            table.tell(
                Note(
                    f"{warband_of(state, side).name}: one figure, with its group, may pass through a "
                    "wall this turn."
                )
            )
        if faces[side] <= numbers.initiative_trap and (victim := _choose_victim(table, state, side)):
            spring(table, state, victim)


def _roll_initiative(table: Table, state: Frostgrave, side: int) -> int:
    face = d20(table, state, side, "Initiative")
    table.tell(Rolled("Initiative", 20, face, face, warband_of(state, side).name))
    return face


def _choose_victim(table: Table, state: Frostgrave, side: int) -> Figure | None:
    def describe(figure: Figure | None) -> Caption:
        return (
            Caption(called(figure), square=point(figure.square), target=figure.mark)
            if figure
            else Caption("Nobody")
        )

    figures = sorted(state.on_board, key=lambda each: each.side == side)
    options: dict[str, Figure | None] = {
        f"trap:{each.mark.lower()}": each for each in figures if each.side != side
    }
    if options:
        options |= {"pass": None} | {
            f"trap:{each.mark.lower()}": each for each in figures if each.side == side
        }
    question = Menu(
        "spring-trap", "You rolled a 1 for initiative: spring a trap on whom?", describe, side, SEATS[side]
    )
    return table.pick(options, question) if options else None


def warband_step(table: Table, state: Frostgrave) -> None:
    now = state.now
    if now.called is None:
        now.called = phases.call_up(state)
    if phases.ready(state) and not is_decided(state):
        return activation_step(table, state)
    state.sides[phases.side_to_act(state)].crossing = None
    now.place, now.called, now.selected, now.grouped = (now.place + 1) % len(now.order), None, "", False
    if not now.place:
        state.phase = _NEXT[state.phase]
    return None


def creature_step(table: Table, state: Frostgrave) -> None:
    creature = next((each for each in state.on_board if each.side == WILD and not each.done), None)
    if creature and not is_decided(state):
        creatures.activate(table, state, creature)
    else:
        state.phase = "upkeep"


def upkeep_step(table: Table, state: Frostgrave) -> None:
    if not state.board.sealed:
        state.board = generator.seal_entries(state.board)
    numbers = state.content.numbers
    if is_decided(state) or state.turn >= numbers.last_turn or not all_in_play(state):
        return _score(table, state)
    for figure in list(state.figures):
        _recover(table, state, figure)
    _let_fade(table, state, ("wall",), numbers.wall_falls, before=state.turn)
    state.figures = [each for each in state.figures if each.member >= 0 or each.where != "down"]
    if len(state.sides) == 1:
        _roll_for_wanderers(table, state)
    state.now, state.phase = Turn(), "initiative"
    return None


def _recover(table: Table, state: Frostgrave, figure: Figure) -> None:
    if figure.where == "slipped" and stat_trial(
        table, state, figure, "returning from the time slip", "will", state.content.traps["time-slip"].will
    ):
        if square := next(free_squares_from(state, figure.square), 0):
            shift(table, figure, [square], "is back")
            settle(table, state, figure)
        return
    shake_off(table, state, figure, "blinding-light")
    for key in (*STOPS_AN_ACTIVATION, "combat-awareness"):
        if 0 < figure.conditions.get(key, 0) <= state.turn:
            del figure.conditions[key]
    circle = circle_under(state, figure)
    if (
        circle
        and circle.number not in state.now.circles_used
        and not figure.actions
        and needs_healing(figure)
    ):
        heal(table, state, figure, CIRCLE_HEALS)


def _let_fade(
    table: Table, state: Frostgrave, kinds: tuple[str, ...], target: int, before: int = 999
) -> None:
    for each in state.conjured:
        if each.kind in kinds and each.turn < before:
            face = d20(table, state, each.side, f"The {each.kind}")
            table.tell(Rolled(f"The {each.kind}", 20, face, face, "is gone" if face >= target else "holds"))
            state.conjured = tuple(other for other in state.conjured if other is not each or face < target)


def _roll_for_wanderers(table: Table, state: Frostgrave) -> None:
    """In solo play only, and likelier as the turns pass."""
    needed, warband = (
        state.content.numbers.solo_wanderers - state.turn // state.content.numbers.solo_wanderers_turns,
        [each for each in state.on_board if each.side == 0],
    )
    if needed <= 20 and warband:
        face = d20(table, state, 0, "Wandering monsters")
        table.tell(
            Rolled(f"Wanderers on {needed}+", 20, face, face, "they come" if face >= needed else "none")
        )
        if face >= needed:
            send_wanderers(table, state, table.any_of(warband, "creatures"))


def _in_play(state: Frostgrave, side: int, places: tuple[str, ...] = ("board", "slipped")) -> bool:
    return any(each.side == side and each.where in places for each in state.figures)


def all_in_play(state: Frostgrave) -> bool:
    return all(_in_play(state, side) for side in range(len(state.sides)))


def is_decided(state: Frostgrave) -> bool:
    """Whether every treasure has come and gone, or a warband has nobody left, even outside."""
    real = [each for each in state.treasures if not each.faked_by]
    emptied = sum(not each.extra for each in real) >= state.content.numbers.treasures and all(
        each.gone for each in real
    )
    return emptied or not all(
        _in_play(state, side, ("board", "slipped", "waiting")) for side in range(len(state.sides))
    )


def _score(table: Table, state: Frostgrave) -> None:
    sides = range(len(state.sides))
    holding = [side for side in sides if _in_play(state, side)]
    left = [each for each in state.treasures if not each.gone and not each.faked_by]
    if len(sides) == 2 and len(holding) == 1 and left:
        table.tell(
            Note(
                f"{warband_of(state, holding[0]).name} hold the dungeon, and take the "
                f"{count(len(left), 'treasure')} left in it."
            )
        )
        for treasure in left:
            treasure.carrier, treasure.gone, treasure.secured_by = "", True, holding[0]
    lead = state.secured(0) - (state.secured(1) if len(sides) == 2 else state.content.numbers.solo_win - 0.5)
    words = ("south won", "north won") if state.setup.mode == "versus" else ("won", "lost")
    state.result = words[lead < 0] if lead else "drawn"
    score = ", ".join(f"{warband_of(state, side).name} {state.secured(side)}" for side in sides)
    table.tell(Note("The game is over", "heading"))
    table.tell(Note(f"Treasure secured: {score}."))
    state.phase = "tally"
