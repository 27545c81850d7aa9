"""Powers: the attack, and every ability, spell and item that the player chooses to use.

A power is one declaration beside one function. Its name, cost and numbers come from the pack.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Literal

from msgspec import Struct, structs

from undercroft.dungeon.sight import ray
from undercroft.dungeon.squares import point
from undercroft.engine.choices import Blocked, Caption
from undercroft.engine.lazy import Lazy
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.pocket.aims import Aim, range_of
from undercroft.games.pocket.attacks import Forecast
from undercroft.games.pocket.content import Content, Entry
from undercroft.games.pocket.deeds import Deed, refusal
from undercroft.games.pocket.effects import drop_effect, end_effects
from undercroft.games.pocket.events import Used
from undercroft.games.pocket.inventory import use_up, uses_left
from undercroft.games.pocket.state import Action, Monster, Pocket

Effect = Callable[[Table, Pocket, "Use"], None]
Need = Callable[[Pocket, str], str | None]
"""Given the power's key: why it cannot be used now, or None."""

Wanted = Callable[["Power"], object]
"""Picks out powers. What it picks is remembered, so pass the same function each time."""

ATTACK = Entry("Attack")
QUICK_STRIKE = "quick-strike"
LINK = "ethereal-link"

_TOO_FEW_AP = "you have too few AP"


class Power(Struct, frozen=True):
    key: str
    effect: Effect
    when: Literal["fight", "any"] = "fight"
    action: Action | None = None  # What it takes of the round. Spells and scrolls need not say.
    needs: Sequence[Need] = ()
    aim: Aim | None = None
    amounts: Callable[[Pocket, Entry], range] | None = None  # The cost is paid that many times over.
    preview: "Callable[[Pocket, Use], Forecast] | None" = None
    area: "Callable[[Pocket, Use], Sequence[int]] | None" = None  # The squares that it would affect.
    echoes: bool = False  # The log repeats its brief, as nothing else would say what it did.
    follow_up: "Callable[[Pocket, Use], bool] | None" = None  # Whether to stop for it after the action.
    outlasts_room: bool = False  # Worth spare AP before the room's refill.
    in_camp: bool = False


POWERS: dict[str, Power] = {}


def power(key: str, **declaration: Any) -> Callable[[Effect], Effect]:
    def declare(effect: Effect) -> Effect:
        POWERS[key] = Power(key, effect, **declaration)
        return effect

    return declare


class Use(Deed, frozen=True):
    power: Power
    entry: Entry
    target: Any = None
    amount: int = 0

    @property
    def key(self) -> str:
        return self.power.key

    @property
    def ap(self) -> int:
        return self.entry.ap * (self.amount or 1)

    @property
    def id(self) -> str:
        target = f":{self.power.aim.id(self.target)}" if self.power.aim else ""
        return f"{self.key}{target}" + (f":{self.amount}" if self.amount else "")

    def cost(self, state: Pocket) -> str:
        if self.key in state.content.items:
            return f"have {uses_left(state, self.key)}"
        return f"{self.ap} AP" if self.ap else ""

    def caption(self, state: Pocket) -> Caption:
        power, entry = self.power, self.entry
        brief = entry.fill(entry.brief)
        detail, odds = power.preview(state, self) if power.preview else (brief, None)
        label = entry.name + (f" x{self.amount}" if self.amount else "")
        if power.aim:
            label += f"{' ' if entry is ATTACK else ': '}{power.aim.name(state, self.target)}"
        square = power.aim.square(state, self.target) if power.aim else None
        return Caption(
            label,
            detail,
            self.cost(state),
            odds,
            group=entry.name,
            group_detail=brief if state.fight or power.aim else detail,
            square=point(square) if square else None,
            target=self.target.letter if isinstance(self.target, Monster) else "",
            pin=square is not None and self.target == square,
            area=tuple(map(point, power.area(state, self))) if power.area else (),
            badge=_badge(entry, odds),
            rule=self.key,
        )

    def perform(self, table: Table, state: Pocket) -> None:
        power, entry, content = self.power, self.entry, state.content
        action = action_of(content, power)
        if entry.ap:
            state.hero.ap -= self.ap
        if state.fight and action:
            take_action(state, action)
        if state.fight and entry is not ATTACK and action != "spell" and action != "scroll":
            state.fight.used += (power.key,)
        if entry is not ATTACK and table.listening:
            verb = "cast" if action == "spell" else "read" if action == "scroll" else "use"
            table.tell(
                Used(self.key, entry.name, verb, self.ap, entry.fill(entry.brief) if power.echoes else "")
            )
        if power.key in content.items:
            use_up(table, state, power.key)
        power.effect(table, state, self)
        if action == "spell":
            end_effects(state, "spell")


def _badge(entry: Entry, odds: float | None) -> str:
    if odds is None:
        return ""
    return f"{percent(odds)} hit" if entry is ATTACK else f"{entry.name.split()[-1]} {percent(odds)}"


Owned = tuple[Use, Power, str, int, Action | None, str | None]
"""A power's plain use, the power, its key, AP and action, and why the hero can never use it."""
Occasion = tuple[Wanted | None, bool, bool]
"""Which powers are wanted, whether there is a fight, and whether the hero has any AP."""


def power_of(content: Content, key: str) -> Power | None:
    item = content.items.get(key)
    return structs.replace(POWERS[item.like], key=key) if item and item.like else POWERS.get(key)


def action_of(content: Content, power: Power) -> Action | None:
    if power.key in content.spells:
        return "spell"
    item = content.items.get(power.key)
    return "scroll" if item and item.type == "scroll" else power.action


def can_act(state: Pocket, action: Action) -> bool:
    """Quick Strike adds whichever of a move and an attack the hero has not made."""
    fight = state.combat
    if len(fight.taken) < fight.actions:
        return True
    if QUICK_STRIKE not in fight.used or len(fight.taken) > fight.actions:
        return False
    if action == "move":
        return "attack" in fight.taken or "spell" in fight.taken
    return action != "scroll" and "move" in fight.taken


def take_action(state: Pocket, action: Action) -> None:
    fight = state.combat
    if fight.taken:  # A second action is the hero's first in a room just fled into: its monsters reply.
        for monster in fight.monsters:
            monster.just_arrived = False
    fight.taken += (action,)
    fight.begun = True
    if action != "spell" and state.hero.effects:
        drop_effect(state, LINK)


def no_action(state: Pocket) -> str:
    return "you have taken your action" if state.combat.actions else "you are stunned"


def power_choices(
    state: Pocket, wanted: Wanted | None = None, refusals: dict[str, str] | None = None
) -> list[Use]:
    """The uses open to the hero. In `refusals` it notes why a power that is not `_ruled_out` has none."""
    hero, fight = state.hero, state.fight
    ap, used, spent = hero.ap, fight.used if fight else (), fight and len(fight.taken) >= fight.actions
    uses: list[Use] = []
    candidates = state.derived(_candidates, (hero.pack, hero.memorized, hero.profession))
    for bare, power, key, cost, action, _ in candidates[wanted, fight is not None, ap > 0]:
        if cost > ap:
            reason: str | None = _TOO_FEW_AP
        elif key in used:
            reason = "you have used it this round"
        elif spent and action and not can_act(state, action):
            reason = no_action(state)
        else:
            for need in power.needs:
                if reason := need(state, key):
                    break
            else:
                aim = power.aim
                if aim is None and power.amounts is None:
                    uses.append(bare)
                    continue
                targets = aim.find(state, key) if aim else (None,)
                if aim is None or targets:
                    for amount in power.amounts(state, bare.entry) if power.amounts else (0,):
                        for target in targets:
                            uses.append(Use(power, bare.entry, target, amount))
                    continue
                reason = aim.missing
        if refusals is not None and reason:
            refusals[key] = reason
    return uses


def powers_blocked(state: Pocket) -> list[Blocked]:
    hero, fighting = state.hero, state.fight is not None
    refusals: dict[str, str] = {}
    power_choices(state, refusals=refusals)
    blocked = []
    for key in filter(partial(power_of, state.content), _owned_keys(state)):
        bare, power, _, _, _, barred = owned = _describe(state.content, hero.profession, key)
        if reason := _ruled_out(owned, fighting, hero.ap > 0) or refusals.get(key):
            shown = not barred and (fighting or power.when != "fight")
            blocked.append(refusal(state, key, bare.entry.name, reason, bare.cost(state), shown))
    unready = [spell.kind for spell in hero.book if spell.kind not in hero.memorized]
    return blocked + [Blocked(key, state.content.spells[key].name, "it is not memorized") for key in unready]


def as_many_as_ap(state: Pocket, entry: Entry) -> range:
    return range(1, state.hero.ap // max(1, entry.ap) + 1)


def along_the_line(state: Pocket, use: Use) -> Sequence[int]:
    return ray(state.plan, state.hero.square, use.target, range_of(state, use.key))


def all_round(state: Pocket, use: Use) -> Sequence[int]:
    return state.plan.beside(state.hero.square)


def whole_room(state: Pocket, use: Use) -> Sequence[int]:
    return state.plan.rooms[state.here]


def always(state: Pocket, use: Use) -> bool:
    return True


def not_again(state: Pocket, key: str) -> str | None:
    return "it is already in effect" if state.hero.under(key) else None


def _ruled_out(owned: Owned, fighting: bool, has_ap: bool) -> str | None:
    """The reasons that seldom change, and so are not looked at for every decision."""
    _, power, _, cost, _, barred = owned
    if not fighting and power.when == "fight":
        return "it is for fights only"
    return barred or (_TOO_FEW_AP if cost and not has_ap else None)


def _owned_keys(state: Pocket) -> list[str]:
    hero = state.hero
    keys = ["attack", *hero.memorized, *state.profession.abilities]
    for item in hero.pack:
        if item.kind not in keys and (item.kind in POWERS or state.content.items[item.kind].like):
            keys.append(item.kind)
    return keys


def _candidates(state: Pocket) -> Lazy[Occasion, list[Owned]]:
    return state.content.recall(_by_occasion, state.hero.profession, *_owned_keys(state))


def _by_occasion(content: Content, profession: str, *keys: str) -> Lazy[Occasion, list[Owned]]:
    return Lazy(
        lambda occasion: list(filter(None, map(content.recall(_fitting, profession, *occasion), keys)))
    )


def _fitting(
    content: Content, profession: str, wanted: Wanted | None, fighting: bool, has_ap: bool
) -> Callable[[str], Owned | None]:
    def if_it_fits(key: str) -> Owned | None:
        if not (power := power_of(content, key)) or (wanted and not wanted(power)):
            return None
        owned = _describe(content, profession, key)
        return None if _ruled_out(owned, fighting, has_ap) else owned

    return Lazy(if_it_fits).__getitem__


def _describe(content: Content, profession: str, key: str) -> Owned:
    power = power_of(content, key)
    assert power is not None
    action = action_of(content, power)
    can_read = content.professions[profession].scrolls
    barred = "your profession cannot use scrolls" if action == "scroll" and not can_read else None
    entry = ATTACK if key == "attack" else content.entry(key)
    return Use(power, entry), power, key, entry.ap, action, barred
