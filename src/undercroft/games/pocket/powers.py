"""Powers: the attack, and every ability, spell and item that the player chooses to use.

A power is one declaration beside one function. Its name, cost and numbers come from the pack.
"""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from msgspec import Struct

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


Owned = tuple[Use, Power, int, Action | None, str | None]
"""A power's plain use, the power, its AP, the action that it takes, and why the hero can never use it."""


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
    state: Pocket, wanted: Wanted | None = None, refusals: list[Blocked] | None = None
) -> list[Use]:
    """The uses open to the hero. Given a list of refusals, it adds to that why each other power is not."""
    hero, fight = state.hero, state.fight
    ap, used, spent = hero.ap, fight.used if fight else (), fight and len(fight.taken) >= fight.actions
    uses: list[Use] = []
    owned = state.derived(_owned, (hero.pack, hero.memorized, hero.profession))
    for bare, power, cost, action, barred in owned[wanted]:
        key = power.key
        if fight is None and power.when == "fight":
            reason: str | None = "it is for fights only"
        elif barred:
            reason = barred
        elif cost > ap:
            reason = "you have too few AP"
        elif key in used:
            reason = "you have used it this round"
        elif spent and action and not can_act(state, action):
            reason = no_action(state)
        else:
            for need in power.needs:
                if reason := need(state, key):
                    break
            else:
                reason, aim = None, power.aim
                if aim is None and power.amounts is None:
                    uses.append(bare)
                elif targets := aim.find(state, key) if aim else (None,):
                    for amount in power.amounts(state, bare.entry) if power.amounts else (0,):
                        for target in targets:
                            uses.append(Use(power, bare.entry, target, amount))
                elif aim:
                    reason = aim.missing
        if refusals is not None and reason:
            shown = not barred and (fight is not None or power.when != "fight")
            refusals.append(refusal(state, key, bare.entry.name, reason, bare.cost(state), shown))
    return uses


def powers_blocked(state: Pocket) -> list[Blocked]:
    blocked: list[Blocked] = []
    power_choices(state, refusals=blocked)
    unready = [spell.kind for spell in state.hero.book if spell.kind not in state.hero.memorized]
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


def _owned(state: Pocket) -> Lazy[Wanted | None, list[Owned]]:
    return state.shared(_describe_owned, (_owned_keys(state), state.hero.profession))


def _owned_keys(state: Pocket) -> tuple[str, ...]:
    hero = state.hero
    usable = [item.kind for item in hero.pack if item.kind in POWERS]
    return ("attack", *hero.memorized, *state.profession.abilities, *usable)


def _describe_owned(state: Pocket) -> Lazy[Wanted | None, list[Owned]]:
    every = state.shared(_every_power, (state.hero.profession,))
    owned = list(filter(None, map(every, dict.fromkeys(_owned_keys(state)))))

    def picked(wanted: Wanted | None) -> list[Owned]:
        return [each for each in owned if wanted(each[1])] if wanted else owned

    return Lazy(picked)


def _every_power(state: Pocket) -> Callable[[str], Owned | None]:
    content, scrolls = state.content, state.profession.scrolls

    def describe(key: str) -> Owned | None:
        if key not in POWERS:
            return None
        power, action = POWERS[key], action_of(content, POWERS[key])
        barred = "your profession cannot use scrolls" if action == "scroll" and not scrolls else None
        entry = ATTACK if key == "attack" else content.entry(key)
        return Use(power, entry), power, entry.ap, action, barred

    return Lazy(describe).__getitem__
