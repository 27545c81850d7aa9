"""A warband figure's activation: one question, with all that it and its side can do."""

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Blocked, Caption, Choice, Preferences, Question, Slot
from undercroft.engine.rules import Preference
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.frostgrave.skirmish import crowd, phases
from undercroft.games.frostgrave.skirmish.acts import attacks, doors, loot, magic, marches, moves
from undercroft.games.frostgrave.skirmish.acts.base import WARBAND, Act, acting
from undercroft.games.frostgrave.skirmish.casting import circle_under
from undercroft.games.frostgrave.skirmish.profile import (
    actions_left,
    burden,
    called,
    can_act,
    is_caster,
    missile_weapon,
)
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.skirmish.waking import finish, wake
from undercroft.games.frostgrave.state import SEATS, Figure, Frostgrave

PACE = Preference(
    "pace",
    "When all is quiet",
    {"quick": "end a figure's activation once it has moved", "ask": "always ask me"},
)


class End(Act, frozen=True):
    verb = "end"

    def caption(self, state: Frostgrave) -> Caption:
        figure = acting(state)
        resting = not figure.actions and circle_under(state, figure)
        label = "Rest in the circle" if resting else "Done" if figure.actions else "Stand still"
        return Caption(
            label,
            "+2 Health at the turn's end" if resting else f"End {figure.name}'s activation",
            rule="activation",
            slot=Slot(WARBAND, "check", 0, "e"),
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        figure.done = True


class Select(Act, frozen=True):
    mark: str

    @property
    def id(self) -> str:
        return f"select:{self.mark.lower()}"

    def caption(self, state: Frostgrave) -> Caption:
        other, group = (
            state.figure(self.mark),
            "Group activation" if acting(state).begun else "Another figure",
        )
        square = point(other.square) if other.where == "board" else None
        hint = "All move, and then all act" if acting(state).begun else "Or pick it on the map"
        return Caption(
            f"{group}: {called(other)}",
            f"Health {other.health}",
            group=group,
            group_detail=hint,
            square=square,
            rule="activation",
            slot=Slot(WARBAND, "user", 1, "n", direct=True),
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        state.now.grouped |= figure.begun
        state.now.selected, figure.stride = self.mark, 0


class EndPhase(Act, frozen=True):
    verb = "end-phase"

    def caption(self, state: Frostgrave) -> Caption:
        slot, left = Slot(WARBAND, "skip-forward", 9, "l"), count(len(phases.ready(state)), "soldier")
        if state.phase == "soldier":
            return Caption("All stand still", left, rule="orders", slot=slot)
        return Caption("Later", "Leave them for the Soldier phase", rule="activation", slot=slot)

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        for soldier in phases.ready(state) if state.phase == "soldier" else ():
            finish(table, state, soldier)
        state.now.called = ()


_LIKELIEST = (
    loot.PickUp,
    attacks.Shoot,
    attacks.Attack,
    marches.Order,
    moves.Open,
    moves.Move,
    marches.Toward,
    End,
)


class Activation(Question, frozen=True):
    side: int
    idle: Act | None  # What quick play does without asking.

    @property
    def has_default(self) -> bool:
        return False

    def seat(self, choice: Choice) -> str:
        return SEATS[self.side]

    def prompt(self, state: Frostgrave) -> str:
        figure = acting(state)
        if figure.where == "waiting":
            return f"{called(figure)}: choose a way in."
        onward = ", and some move left" * bool(figure.stride)
        return f"{called(figure)}: {count(actions_left(state, figure), 'action')}{onward}."

    def standing_answer(self, state: Frostgrave, preferences: Preferences) -> Choice | None:
        quick = preferences[PACE.name] == "quick" or state.is_computers(SEATS[self.side])
        return self.idle if quick else None

    def blocked(self, state: Frostgrave) -> list[Blocked]:
        figure = acting(state)
        verbs = {act.id.partition(":")[0] for act in open_acts(state, figure)}
        refusals = [
            Blocked(verb, label, reason)
            for verb, label, reason in _reasons(state, figure)
            if verb not in verbs
        ]
        return magic.blocked_spells(state, figure) * (figure.where == "board") + refusals

    def why_not(self, state: Frostgrave, choice_id: str) -> str:
        figure = acting(state)
        return magic.why_not_cast(state, figure, choice_id) or next(
            (reason for verb, _, reason in _reasons(state, figure) if verb == choice_id.partition(":")[0]), ""
        )


def _reasons(state: Frostgrave, figure: Figure) -> list[tuple[str, str, str]]:
    """For each verb: why a choice with it would be refused now."""
    engaged = "it is in combat" * bool(crowd.opponents(state, figure))
    crowded = "an enemy is beside it" * crowd.is_beside_an_enemy(state, figure)
    spent = "its action is spent" * (not can_act(state, figure))
    blind = "it is blinded" * ("blinding-light" in figure.conditions)
    unarmed = (
        "it has no bow"
        if not missile_weapon(state, figure)
        else "it must reload" * ("unloaded" in figure.conditions)
    )
    return [
        ("move", "Move", engaged or "that square is taken, or further than it can go"),
        ("open", "Open a door", engaged or "that door is locked, open already, or out of reach"),
        ("attack", "Fight", spent or blind or "no such enemy is within one move"),
        ("shoot", "Shoot", unarmed or spent or crowded or blind or "no such enemy is in sight and range"),
        (
            "pick-up",
            "Pick up treasure",
            spent
            or loot.why_no_pick_up(state, figure)
            or "no such treasure is within one move, and clear of enemies",
        ),
        ("search", "Seek a secret door", spent or doors.why_no_search(state, figure)),
        ("leave", "Leave", engaged or "no such exit is within reach"),
    ]


def open_acts(state: Frostgrave, figure: Figure) -> list[Act]:
    reach = Reach(state, figure)
    acts: list[Act] = []
    # In a group activation, everyone moves before anyone does anything else.
    if figure.begun or not state.now.grouped or is_caster(figure):
        acts += attacks.attacks(state, figure, reach) + loot.loot(state, figure, reach)
        acts += doors.door_work(state, figure, reach) + magic.magic(state, figure)
    acts += moves.moves(state, figure, reach)
    acts += marches.journeys(state, figure, reach, acts)
    must_enter = figure.where == "waiting" and figure.kind == "wizard" and state.turn == 1 and acts
    acts += [] if must_enter else [End()]
    return sorted(acts + _warband_acts(state, figure), key=lambda act: _likelihood(state, figure, act))


def _likelihood(state: Frostgrave, figure: Figure, act: Act) -> int:
    """The lowest is shown first, as what a player most probably wants."""
    kind = type(act)
    if kind is moves.Move:
        return _LIKELIEST.index(kind)
    outward = kind is moves.Leave or (isinstance(act, marches.Toward) and act.name == marches.EXIT)
    if outward and burden(state, figure):
        return -1
    return _LIKELIEST.index(kind) if kind in _LIKELIEST else len(_LIKELIEST) + (not act.pressing)


def _warband_acts(state: Frostgrave, figure: Figure) -> list[Act]:
    ready = phases.ready(state)
    others = [each for each in ready if each is not figure]
    if figure.begun:
        called_up = map(state.figure, state.now.called or ())
        only_moves = state.phase != "soldier" and not any(
            each.acted or each.actions > 1 for each in called_up
        )
        return [Select(each.mark) for each in others if only_moves]
    may_end = not any(each.begun or (is_caster(each) and state.phase != "soldier") for each in ready)
    return [*(Select(each.mark) for each in others), *marches.orders(state, figure), *[EndPhase()] * may_end]


def activation_step(table: Table, state: Frostgrave) -> None:
    """There is somebody ready."""
    ready = phases.ready(state)
    figure = next((each for each in ready if each.mark == state.now.selected), None)
    if figure is None:
        figure = next((each for each in ready if each.begun), ready[0])
        state.now.selected = figure.mark
    wake(table, state, figure)
    if not figure.done:
        state.roller = figure.side
        acts = open_acts(state, figure)
        only_end = len(acts) == 1 and isinstance(acts[0], End)
        act = acts[0] if only_end else table.ask(acts, Activation(figure.side, _idle(state, figure, acts)))
        if isinstance(act, Select | EndPhase | marches.Order):
            act.perform(table, state, figure)
            return
        figure.begun = True
        act.perform(table, state, figure)
    if figure.done or not (actions_left(state, figure) or figure.stride):
        finish(table, state, figure)


def _idle(state: Frostgrave, figure: Figure, acts: list[Act]) -> Act | None:
    if figure.stride or crowd.enemies_in_sight(state, figure):
        return None
    if figure.moves:
        chores = (act for act in acts if not isinstance(act, End | Select))
        return None if any(act.pressing for act in chores) else End()
    in_a_casters_train = state.phase != "soldier" and any(isinstance(act, EndPhase) for act in acts)
    quiet = in_a_casters_train and not any(
        crowd.enemies_in_sight(state, each) for each in phases.ready(state)
    )
    return EndPhase() if quiet else None
