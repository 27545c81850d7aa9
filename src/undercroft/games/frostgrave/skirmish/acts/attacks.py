"""Fighting, shooting, throwing and reloading."""

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Caption, Slot
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.frostgrave.content import Item
from undercroft.games.frostgrave.skirmish import crowd, melee, shooting
from undercroft.games.frostgrave.skirmish.acts.base import (
    ACTION,
    Act,
    Errand,
    acting,
    spot_among,
    take_action,
)
from undercroft.games.frostgrave.skirmish.ground import ground
from undercroft.games.frostgrave.skirmish.odds import Outlook
from undercroft.games.frostgrave.skirmish.profile import actions_left, called, can_act, missile_weapon
from undercroft.games.frostgrave.skirmish.reach import Reach
from undercroft.games.frostgrave.state import Figure, Frostgrave
from undercroft.games.frostgrave.warband import without


class Attack(Errand, frozen=True):
    needs_peace = False
    target: str

    @property
    def id(self) -> str:
        return f"attack:{self.target.lower()}"

    def outlooks(self, state: Frostgrave) -> tuple[Outlook, Outlook]:
        """The attacker's and the defender's, once the attacker is in place."""
        twin = state.copy()
        figure, target = acting(twin), twin.figure(self.target)
        figure.square, figure.where = self.square, "board"
        figure.conditions.pop("invisibility", None)
        return melee.melee_outlook(twin, figure, target), melee.melee_outlook(twin, target, figure)

    def caption(self, state: Frostgrave) -> Caption:
        target, (ours, theirs) = state.figure(self.target), self.outlooks(state)
        dares = melee.daring_chance(state, acting(state), target)
        odds, risk = dares * ours.hurts, dares * theirs.hurts
        return Caption(
            f"Fight {called(target)}",
            f"{percent(odds)} to hurt it, {percent(risk)} to be hurt",
            self.cost,
            odds,
            "Fight",
            square=point(target.square),
            target=target.mark,
            badge=percent(odds),
            rule="melee",
            slot=Slot(ACTION, "swords", 1, "a", direct=True, at_weakest=True),
        )

    def on_the_spot(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        target = state.figure(self.target)
        if target in crowd.opponents(state, figure, figure.square) and melee.dares_attack(
            table, state, figure, target
        ):
            melee.fight(table, state, figure, target)


class Shoot(Act, frozen=True):
    target: str
    spear: str = ""  # The item that is thrown, in place of a bow.

    @property
    def id(self) -> str:
        return f"{'throw' if self.spear else 'shoot'}:{self.target.lower()}"

    def outlook(self, state: Frostgrave) -> Outlook:
        """If the shot goes where it is aimed."""
        return shooting.shot_outlook(state, self._shot(state), state.figure(self.target))

    def caption(self, state: Frostgrave) -> Caption:
        target = state.figure(self.target)
        odds = shooting.chance_to_hurt(state, self._shot(state), target)
        group = "Throw the spear" if self.spear else "Shoot"
        return Caption(
            f"{group}: {called(target)}",
            f"{percent(odds)} to hurt it{stray_warning(state, target)}",
            odds=odds,
            group=group,
            square=point(target.square),
            target=target.mark,
            badge=percent(odds),
            rule="shooting",
            slot=Slot(ACTION, "move-up-right", 2)
            if self.spear
            else Slot(ACTION, "bow-arrow", 0, "s", direct=True),
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        take_action(figure)
        shooting.fire(table, state, figure, self._weapon(state), state.figure(self.target))
        if self.spear:
            figure.items = without(figure.items, self.spear)

    def _shot(self, state: Frostgrave) -> shooting.Shot:
        return shooting.weapon_shot(state, acting(state), self._weapon(state))

    def _weapon(self, state: Frostgrave) -> Item:
        weapon = state.content.item(self.spear) if self.spear else missile_weapon(state, acting(state))
        assert weapon is not None
        return weapon


class Reload(Act, frozen=True):
    verb = "reload"

    def caption(self, state: Frostgrave) -> Caption:
        return Caption(
            "Reload", "It may take the place of the move", rule="shooting", slot=Slot(ACTION, "refresh-cw", 3)
        )

    def perform(self, table: Table, state: Frostgrave, figure: Figure) -> None:
        figure.actions, figure.stride = figure.actions + 1, 0
        del figure.conditions["unloaded"]
        table.tell(Note(f"{called(figure)} reloads.", "minor"))


def stray_warning(state: Frostgrave, target: Figure) -> str:
    size = len(shooting.in_the_melee(state, target))
    return f"; it may strike any of {size} in that melee" if size > 1 else ""


def attacks(state: Frostgrave, figure: Figure, reach: Reach) -> list[Act]:
    acts: list[Act] = []
    engaged, links = crowd.is_beside_an_enemy(state, figure), ground(state).links
    if "unloaded" in figure.conditions and not engaged and actions_left(state, figure):
        acts.append(Reload())
    if not can_act(state, figure) or "blinding-light" in figure.conditions:
        return acts
    if not engaged:
        bow = missile_weapon(state, figure)
        if bow and "unloaded" not in figure.conditions:
            acts += [Shoot(each.mark) for each in crowd.enemies_in_sight(state, figure, bow.reach)]
        if spear := next((key for key in figure.items if state.content.item(key).thrown), ""):
            seen = crowd.enemies_in_sight(state, figure, state.content.item(spear).thrown)
            acts += [Shoot(each.mark, spear) for each in seen]
    for enemy in crowd.enemies(state, figure):
        if square := spot_among(state, figure, reach, links[enemy.square], in_peace=False):
            acts.append(Attack(reach, square, enemy.mark))
    return acts
