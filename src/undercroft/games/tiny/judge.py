"""Tiny Dungeon for the advisor: trials run to the end of the fight, and are weighed in the party's HP."""

from collections.abc import Sequence

from undercroft.engine.choices import Choice, Question
from undercroft.engine.judge import Judge, Measure, varied
from undercroft.games.tiny.asking import ALWAYS
from undercroft.games.tiny.state import Tiny
from undercroft.roleplay.commands import Command

# Ours, in HP.
LIFE = 12.0
ROUT = 10.0
SUPPLY = 1.5  # For a potion or a scroll.

_MEASURES = (
    Measure("survive", "All survive", "{} likelier that one dies", is_chance=True),
    Measure("win", "Win", "{} less likely to win", is_chance=True),
    Measure("hp", "Party's HP left", "{} fewer HP"),
)
_WORTH_TRYING = (
    *("pick", "attack", "berserk", "rouse", "heal", "cure", "use", "cast", "unnerve", "free-focus"),
    *("free-evade", "focus", "evade", "approach", "withdraw", "reload", "grab", "draw", "move", "leave"),
    "end-turn",
)


class TinyJudge(Judge[Tiny]):
    unmeasured = "it uses up more"
    work = 5000

    @property
    def measures(self) -> Sequence[Measure]:
        return _MEASURES

    @property
    def horizon(self) -> str:
        return "to the end of the fight"

    def candidates(self, question: Question, choices: Sequence[Choice]) -> Sequence[Choice] | None:
        found = sorted(filter(self.is_weighable, choices), key=lambda each: _WORTH_TRYING.index(_verb(each)))
        return varied(found, _verb) if found and self.is_in_a_fight() else None

    def may_advise(self, choices: Sequence[Choice]) -> bool:
        """At a shared table, only on an adventurer's own turn in a fight."""
        has_a_turn = self.state.hero_at(self.seat) is not None and any(map(self.is_weighable, choices))
        return self.state.solo or (self.is_in_a_fight() and has_a_turn)

    def is_weighable(self, choice: Choice) -> bool:
        return _verb(choice) in _WORTH_TRYING

    def is_in_a_fight(self) -> bool:
        return self.state.fight is not None

    def is_in_a_dungeon(self) -> bool:
        delve = self.state.delve
        return self.state.solo and delve is not None and delve.stage != "won" and not delve.to_make

    def hasten(self, state: Tiny) -> None:
        """Everyone plays by the same tactics, without a list of commands for each action."""
        state.enemies_act = True
        for hero in state.party:
            hero.answers = {"turn": ALWAYS, "asked": ALWAYS}

    def is_settled(self, state: Tiny) -> bool:
        return state.fight is None

    def measure(self, state: Tiny) -> Sequence[float]:
        return len(state.party) >= len(self.state.party), not state.foes, sum(hero.hp for hero in state.party)

    def worth(self, state: Tiny) -> float:
        kept = 0.0
        for hero in state.party:
            supplies = sum(held.item.kind in ("potion", "scroll") for held in hero.items.values())
            # One who is down has yet to Save.
            kept += LIFE * (0.7 if hero.down else 1) + hero.hp + SUPPLY * supplies
        return kept - ROUT * bool(state.foes)


def _verb(choice: Choice) -> str:
    return choice.name.partition(":")[0] if isinstance(choice, Command) else ""
