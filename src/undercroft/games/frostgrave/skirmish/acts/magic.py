"""Casting a spell: by a roll, from a scroll, or from a magic circle's store."""

from collections.abc import Sequence
from typing import Literal

from undercroft.dungeon.squares import bearing, point, square_id
from undercroft.engine.choices import Blocked, Caption, Menu, Point, Slot
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.frostgrave.skirmish import aims, casting, crowd, shooting
from undercroft.games.frostgrave.skirmish.acts.attacks import stray_warning
from undercroft.games.frostgrave.skirmish.acts.base import MAGIC, Act, acting, take_action
from undercroft.games.frostgrave.skirmish.acts.circle import Bank as Bank
from undercroft.games.frostgrave.skirmish.acts.circle import Resurrect as Resurrect
from undercroft.games.frostgrave.skirmish.acts.circle import circle_acts
from undercroft.games.frostgrave.skirmish.profile import called, can_act, is_caster
from undercroft.games.frostgrave.skirmish.spells import Casting, spell_shot, take_effect
from undercroft.games.frostgrave.state import SEATS, Figure, Frostgrave, warband_of
from undercroft.games.frostgrave.warband import without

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
            state.content.spells[self.spell].aim in ("enemy", "friend", "touch") and self.target != aims.MOULD
        )
        return state.figure(self.target) if at_a_figure else None

    def chance(self, state: Frostgrave) -> float:
        return casting.casting_chance(state, acting(state), self.spell) if self.source == "cast" else 1.0

    def totals(self, state: Frostgrave) -> Sequence[int]:
        """The casting totals, all equally likely, with which it may succeed."""
        if self.source == "cast":
            return casting.successful_totals(state, acting(state), self.spell)
        return [BANKED_TOTAL if self.source == "unleash" else state.content.spells[self.spell].number]

    def caption(self, state: Frostgrave) -> Caption:
        spell, caster, target = state.content.spells[self.spell], acting(state), self.figure_aimed_at(state)
        group, odds = _PREFIXES[self.source] + spell.name, self.chance(state)
        area: tuple[Point, ...] = ()
        detail = short = f"{percent(odds)} to cast"
        if target and spell.shot is not None:
            shot, strays = spell_shot(state, caster, self.spell), not spell.blast and self.spell != "push"
            hurts = (
                shooting.chance_to_hurt(state, shot, target)
                if strays
                else shooting.shot_outlook(state, shot, target).hurts
            )
            detail += f", then {percent(hurts)} to {'move' if self.spell == 'push' else 'hurt'} it"
            detail += (
                stray_warning(state, target)
                if strays
                else _friends_caught(state, caster, target, spell.blast)
            )
            area = _blast_area(state, target.square, spell.blast)
        elif target and spell.resisted:
            resists = casting.resisting_chance(state, target, self.totals(state))
            detail += f", then {percent(resists)} that it resists"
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
        side, name = state.sides[figure.side], state.content.spells[self.spell].name
        if self.source == "cast":
            wanted = [state.content.numbers.mould] * (self.target == aims.MOULD)
            total = casting.roll_to_cast(
                table, state, figure, self.spell, wanted, self.figure_aimed_at(state)
            )
        elif self.source == "read":
            figure.items, total = without(figure.items, f"scroll:{self.spell}"), self.totals(state)[0]
            table.tell(Note(f"{called(figure)} reads a scroll of {name}."))
        else:
            side.banked, total = "", BANKED_TOTAL
            table.tell(Note(f"{called(figure)} unleashes the stored {name}, as a {total}."))
            casting.count_for_experience(table, state, figure)
        if total is not None:
            take_effect(table, state, Casting(self.spell, figure, self.target, square, total))

    def _ask_where(self, table: Table, state: Frostgrave, caster: Figure) -> int:
        spell = state.content.spells[self.spell]

        def describe(square: int) -> Caption:
            area = _blast_area(state, square, spell.blast)
            if spell.aim == "line":
                area = tuple(map(point, aims.line_through(state, self.spell, square, self.target)))
            caught = crowd.caught_in_blast(state, square, spell.blast) if spell.blast else []
            shot = spell_shot(state, caster, self.spell, square if spell.aim == "square" else 0)
            odds = [f" {percent(shooting.shot_outlook(state, shot, each).hurts)}" for each in caught]
            waits = self.spell == "explosive-rune"
            detail = ", ".join(
                called(each) + ("" if waits else odd) for each, odd in zip(caught, odds, strict=True)
            )
            return Caption(
                bearing(caster.square, square).capitalize(), detail, square=point(square), pin=True, area=area
            )

        options = {
            f"at:{square_id(each)}": each for each in aims.squares(state, caster, self.spell, self.target)
        }
        return table.pick(
            options, Menu("aim", f"{spell.name}: where?", describe, self, SEATS[caster.side], False)
        )


def spell_slot(state: Frostgrave, key: str) -> Slot:
    return Slot(
        MAGIC,
        _ICONS.get(state.content.spells[key].aim, "wand-sparkles"),
        list(state.content.spells).index(key),
    )


def magic(state: Frostgrave, figure: Figure) -> list[Act]:
    if _why_no_magic(state, figure):
        return []
    circle, danger = casting.circle_under(state, figure), bool(crowd.enemies_in_sight(state, figure))
    acts: list[Act] = [
        Cast(
            source,
            key,
            target,
            bool(danger or circle or key in ("heal", "telekinesis") or target == aims.MOULD),
        )
        for source, key in _sources(state, figure)
        for target in aims.targets(state, figure, key)
        if not (source == "read" and target == aims.MOULD and _too_weak_for_mould(state, key))
    ]
    return acts + (circle_acts(state, figure, _known(state, figure)) if circle else [])


def why_not_cast(state: Frostgrave, figure: Figure, choice_id: str) -> str:
    """Why a `cast:`, `read:` or `unleash:` that is not open is refused. Nothing for any other choice."""
    source, key, *_ = *choice_id.split(":"), ""
    if source not in _PREFIXES:
        return ""
    if reason := _why_no_magic(state, figure):
        return reason
    if (source, key) not in _sources(state, figure):
        return {"cast": "it knows no such spell", "read": "it has no such scroll"}.get(
            source, "it has stored no such spell"
        )
    return "that is no target for it" if aims.targets(state, figure, key) else "it has no target here"


def blocked_spells(state: Frostgrave, figure: Figure) -> list[Blocked]:
    reason = _why_no_magic(state, figure)
    return [
        Blocked(
            f"cast:{key}",
            state.content.spells[key].name,
            reason or "it has no target here",
            slot=spell_slot(state, key),
        )
        for key in (_known(state, figure) if is_caster(figure) else ())
        if reason or not aims.targets(state, figure, key)
    ]


def _known(state: Frostgrave, figure: Figure) -> list[str]:
    return [key for key in warband_of(state, figure.side).spells if state.content.spells[key].aim != "before"]


def _sources(state: Frostgrave, figure: Figure) -> list[tuple[Source, str]]:
    banked = state.sides[figure.side].banked
    sources: list[tuple[Source, str]] = [("cast", key) for key in _known(state, figure)]
    sources += [
        ("read", key.partition(":")[2]) for key in dict.fromkeys(figure.items) if key.startswith("scroll:")
    ]
    sources += [("unleash", banked)] if banked and figure.kind == "wizard" else []
    return sources


def _too_weak_for_mould(state: Frostgrave, key: str) -> bool:
    return state.content.spells[key].number < state.content.numbers.mould


def _why_no_magic(state: Frostgrave, figure: Figure) -> str:
    if not is_caster(figure):
        return "it is no caster"
    if figure.where != "board":
        return "enter the dungeon first"
    if not can_act(state, figure):
        return "its action is spent"
    return "not while in combat" if crowd.is_beside_an_enemy(state, figure) else ""


def _friends_caught(state: Frostgrave, caster: Figure, target: Figure, radius: float) -> str:
    caught = [
        each for each in crowd.caught_in_blast(state, target.square, radius) if each.side == caster.side
    ]
    return f"; it also catches {', '.join(map(called, caught))}" if caught else ""


def _blast_area(state: Frostgrave, centre: int, radius: float) -> tuple[Point, ...]:
    return tuple(map(point, crowd.squares_in_sight(state, centre, radius))) if radius else ()
