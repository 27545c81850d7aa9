"""Casting a spell, and the uses of a magic circle."""

from typing import Literal

from msgspec import structs

from undercroft.dungeon.squares import bearing, point, square_id
from undercroft.engine.choices import Blocked, Caption, Menu, Point, Slot
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.frostgrave.skirmish import aims, casting, crowd, shooting
from undercroft.games.frostgrave.skirmish.acts.attacks import stray_warning
from undercroft.games.frostgrave.skirmish.acts.base import MAGIC, Act, acting, take_action
from undercroft.games.frostgrave.skirmish.profile import called, can_act, is_caster, warband_of, without
from undercroft.games.frostgrave.skirmish.spells import Casting, spell_shot, take_effect
from undercroft.games.frostgrave.state import SEATS, Figure, Frostgrave

BANKED_TOTAL = 20
Source = Literal["cast", "read", "unleash"]
_ICONS = {"enemy": "zap", "friend": "sparkles", "touch": "hand", "square": "crosshair", "line": "brick-wall"}
_PREFIXES = {"cast": "", "read": "Scroll of ", "unleash": "Stored "}
_TARGETS = {aims.MOULD: "the mould", aims.ACROSS: "west to east", aims.DOWN: "north to south"}


class Cast(Act, frozen=True):
    """A scroll is read at its casting number, and a stored spell is unleashed at 20. Neither needs a roll."""

    source: Source
    spell: str
    target: str
    urgent: bool

    @property
    def id(self) -> str:
        return ":".join(filter(None, (self.source, self.spell, self.target.lower())))

    @property
    def pressing(self) -> bool:
        return self.urgent

    def figure_aimed_at(self, state: Frostgrave) -> Figure | None:
        at_a_figure = (
            state.pack.spells[self.spell].aim in ("enemy", "friend", "touch") and self.target != aims.MOULD
        )
        return state.figure(self.target) if at_a_figure else None

    def chance(self, state: Frostgrave) -> float:
        return casting.casting_chance(state, acting(state), self.spell) if self.source == "cast" else 1.0

    def caption(self, state: Frostgrave) -> Caption:
        spell, caster, target = state.pack.spells[self.spell], acting(state), self.figure_aimed_at(state)
        group, odds = _PREFIXES[self.source] + spell.name, self.chance(state)
        area: tuple[Point, ...] = ()
        detail = short = f"{percent(odds)} to cast"
        if target and spell.shot is not None:
            hurts = shooting.shot_outlook(state, spell_shot(state, caster, self.spell), target).hurts
            detail += f", then {percent(hurts)} to {'move' if self.spell == 'push' else 'hurt'} it"
            detail += "" if spell.blast or self.spell == "push" else stray_warning(state, target)
            area = _blast_area(state, target.square, spell.blast)
        whom = (
            called(target)
            if target
            else _TARGETS.get(self.target) or (self.target and f"treasure {self.target}")
        )
        return Caption(
            f"{group}: {whom}" if whom else group,
            detail,
            odds=odds,
            group=group,
            group_detail=short,
            square=point(target.square) if target else None,
            target=target.mark if target else "",
            area=area,
            rule=f"spell-{self.spell}",
            slot=spell_slot(state, self.spell),
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        square = (
            self._ask_where(table, state, figure) if aims.needs_square(state, self.spell, self.target) else 0
        )
        take_action(figure)
        figure.conditions.pop("invisibility", None)
        side, name = state.sides[figure.side], state.pack.spells[self.spell].name
        if self.source == "cast":
            wanted = [state.pack.numbers.mould] * (self.target == aims.MOULD)
            total = casting.roll_to_cast(table, state, figure, self.spell, wanted)
        elif self.source == "read":
            figure.items, total = (
                without(figure.items, f"scroll:{self.spell}"),
                state.pack.spells[self.spell].number,
            )
            table.tell(Note(f"{called(figure)} reads a scroll of {name}."))
        else:
            side.banked, side.spells_cast, total = "", side.spells_cast + 1, BANKED_TOTAL
            table.tell(Note(f"{called(figure)} unleashes the stored {name}, as a {total}."))
        if total is not None:
            take_effect(table, state, Casting(self.spell, figure, self.target, square, total))

    def _ask_where(self, table: Table, state: Frostgrave, caster: Figure) -> int:
        spell = state.pack.spells[self.spell]

        def describe(square: int) -> Caption:
            area = _blast_area(state, square, spell.blast)
            if spell.aim == "line":
                area = tuple(map(point, aims.line_through(state, self.spell, square, self.target)))
            caught = crowd.caught_in_blast(state, square, spell.blast) if spell.blast else []
            label = bearing(caster.square, square).capitalize()
            return Caption(label, ", ".join(map(called, caught)), square=point(square), pin=True, area=area)

        options = {
            f"at:{square_id(each)}": each for each in aims.squares(state, caster, self.spell, self.target)
        }
        return table.pick(
            options, Menu("aim", f"{spell.name}: where?", describe, self, SEATS[caster.side], False)
        )


class Bank(Act, frozen=True):
    spell: str

    @property
    def id(self) -> str:
        return f"store:{self.spell}"

    def caption(self, state: Frostgrave) -> Caption:
        detail, slot = "To cast later as a 20. It drains the circle.", Slot(MAGIC, "battery-charging", 90)
        return Caption(
            f"Store a spell: {state.pack.spells[self.spell].name}",
            detail,
            group="Store a spell",
            group_detail=detail,
            rule="magic-circle",
            slot=slot,
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        _drain(state, figure)
        state.sides[figure.side].banked = self.spell
        table.tell(
            Note(f"{called(figure)} drains the circle, and stores {state.pack.spells[self.spell].name}.")
        )


class Resurrect(Act, frozen=True):
    target: str

    @property
    def id(self) -> str:
        return f"resurrect:{self.target.lower()}"

    def caption(self, state: Frostgrave) -> Caption:
        detail, slot = "At full Health. It drains the circle.", Slot(MAGIC, "heart-pulse", 91)
        return Caption(
            f"Resurrect {called(state.figure(self.target))}",
            detail,
            group="Resurrect",
            group_detail=detail,
            rule="magic-circle",
            slot=slot,
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        circle, risen = state.board.area_at(figure.square).feature_squares, state.figure(self.target)
        _drain(state, figure)
        taken = crowd.occupants(state)
        square = next(
            crowd.free_squares_from(state, next((each for each in circle if each not in taken), circle[0]))
        )
        risen.square, risen.where, risen.health, risen.conditions = square, "board", risen.base.health, {}
        table.tell(Note(f"{called(figure)} drains the circle, and {called(risen)} lives again.", "good"))


def spell_slot(state: Frostgrave, key: str) -> Slot:
    return Slot(
        MAGIC, _ICONS.get(state.pack.spells[key].aim, "wand-sparkles"), list(state.pack.spells).index(key)
    )


def magic(state: Frostgrave, figure: Figure) -> list[Act]:
    if _why_no_magic(state, figure):
        return []
    known, banked = _known(state, figure), state.sides[figure.side].banked
    sources: list[tuple[Source, str]] = [("cast", key) for key in known]
    sources += [
        ("read", key.partition(":")[2]) for key in dict.fromkeys(figure.items) if key.startswith("scroll:")
    ]
    sources += [("unleash", banked)] if banked and figure.kind == "wizard" else []
    circle, danger = casting.circle_under(state, figure), bool(crowd.enemies_in_sight(state, figure))
    acts: list[Act] = [
        Cast(
            source,
            key,
            target,
            bool(danger or circle or key in ("heal", "telekinesis") or target == aims.MOULD),
        )
        for source, key in sources
        for target in aims.targets(state, figure, key)
    ]
    if circle:
        acts += [Bank(key) for key in known if figure.kind == "wizard" and not banked]
        acts += [
            Resurrect(each.mark)
            for each in state.figures
            if each.side == figure.side and each.where == "down" and each.member >= 0
        ]
    return acts


def blocked_spells(state: Frostgrave, figure: Figure) -> list[Blocked]:
    reason = _why_no_magic(state, figure)
    return [
        Blocked(
            f"cast:{key}",
            state.pack.spells[key].name,
            reason or "it has no target here",
            slot=spell_slot(state, key),
        )
        for key in (_known(state, figure) if is_caster(figure) else ())
        if reason or not aims.targets(state, figure, key)
    ]


def _known(state: Frostgrave, figure: Figure) -> list[str]:
    return [key for key in warband_of(state, figure.side).spells if state.pack.spells[key].aim != "before"]


def _why_no_magic(state: Frostgrave, figure: Figure) -> str:
    if not is_caster(figure):
        return "it is no caster"
    if figure.where != "board":
        return "enter the dungeon first"
    if not can_act(state, figure):
        return "its action is spent"
    return "not while in combat" if crowd.opponents(state, figure) else ""


def _drain(state: Frostgrave, figure: Figure) -> None:
    take_action(figure)
    state.board = state.board.with_area(structs.replace(state.board.area_at(figure.square), spent=True))


def _blast_area(state: Frostgrave, centre: int, radius: float) -> tuple[Point, ...]:
    return tuple(map(point, crowd.squares_in_sight(state, centre, radius))) if radius else ()
