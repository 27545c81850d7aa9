"""Pocket Dungeon in the simulator: one dungeon, of any tier, for a hero who has earned the way there."""

import re
from itertools import product

from undercroft.engine.choices import Choice, Option
from undercroft.engine.errors import BadSetup, quoted
from undercroft.engine.study import Axis, Death, Options, Study, names_of
from undercroft.games.pocket.content import ATTRIBUTES, Content
from undercroft.games.pocket.fudge import COIN, FlipCoin, Fudge
from undercroft.games.pocket.heroes import LAST_TIER
from undercroft.games.pocket.powers import ATTACK, Use
from undercroft.games.pocket.reactions import Cancel
from undercroft.games.pocket.state import Pocket, Setup

_BUILD = re.compile(r"s?(\d{1,2})(?:[-/ ]a?|a)(\d{1,2})(?:[-/ ]w?|w)(\d{1,2})", re.IGNORECASE | re.ASCII)
_BACKSTAB = "backstab"


class PocketStudy(Study[Pocket]):
    stage = "room"
    unswept = ("layout", "guided")
    content: Content

    def __init__(self, content: Content, options: Options) -> None:
        super().__init__(content, options)
        given = options.get("tier", "1")
        if not (given.isdecimal() and len(given) < 4 and 1 <= int(given) <= LAST_TIER):
            raise BadSetup(f"The option tier takes 1 to {LAST_TIER}, not {quoted(given)}.")
        self.tier = int(given)

    def axes(self) -> list[Axis]:
        content, usual = self.content, Setup()
        tiers = range(1, max(len(package.tiers) for package in content.packages.values()) + 1)
        points = 10 if self.options.get("points") == "10" else usual.points
        splits = product(range(content.creation.most_per_attribute, -1, -1), repeat=len(ATTRIBUTES))
        builds = {
            "s{}a{}w{}".format(*each): "Str {} Agi {} Wil {}".format(*each)
            for each in splits
            if sum(each) == points
        }
        return [
            Axis("profession", "Profession", names_of(content.professions), usual.profession),
            Axis("monsters", "Monsters", names_of(content.packages), usual.monsters),
            Axis("tier", "Tier", {str(tier): f"Tier {tier}" for tier in tiers}, "1"),
            Axis("race", "Race", names_of(content.races)),
            Axis("build", "Build", builds),
            Axis("weapon", "Weapon", {key: content.items[key].name for key in content.creation.weapons}),
        ]

    def setup(self) -> Options:
        options = {name: value for name, value in self.options.items() if name not in ("tier", "build")}
        if options.get("guided", "no").lower() not in ("no", "off", "false", "0"):
            raise BadSetup("With guided, the bot would pick its own hero and monsters: leave it out.")
        last = options.get("last_tier", "0")
        if last == "0":
            options["last_tier"] = str(self.tier)
        elif last.isdecimal() and len(last) < 4 and int(last) < self.tier:
            raise BadSetup(f"The last_tier, {last}, comes before the tier, {self.tier}: leave it out.")
        if (build := self.options.get("build")) is None:
            return options
        if not (points := _BUILD.fullmatch(build)):
            raise BadSetup(
                f"A build is points for Strength, Agility and Willpower, as in s5a3w1, not {quoted(build)}."
            )
        if options.keys() & set(ATTRIBUTES):
            raise BadSetup("A build sets strength, agility and willpower: leave those out.")
        return options | dict(zip(ATTRIBUTES, points.groups(), strict=True))

    def is_prelude(self, state: Pocket) -> bool:
        return state.tier < self.tier

    def use(self, state: Pocket, choice: Choice) -> tuple[str, str] | None:
        if type(choice) is Use:
            return None if choice.entry is ATTACK else self._named(choice.power.key)
        if type(choice) is Cancel or (type(choice) is Option and choice.key == _BACKSTAB):
            return self._named(choice.key)
        if type(choice) is Fudge:
            return "ability", "Fudge Points"
        return self._named(COIN) if type(choice) is FlipCoin else None

    def won(self, state: Pocket) -> bool:
        return state.outcome == "won" and state.tier >= state.setup.last_tier

    def ending(self, state: Pocket) -> str:
        return "won" if self.won(state) else "retired early" if state.outcome == "won" else "died"

    def reached(self, state: Pocket) -> int:
        """Rooms are counted on through a campaign. Any beyond the boss's counts as that one."""
        boss_room = self.content.dungeon.boss_room
        here = state.room.number if state.rooms else 0
        return min(here, boss_room) + boss_room * (state.tier - self.tier)

    def deaths(self, state: Pocket) -> list[Death]:
        return [(self.reached(state), state.killed_by)] if state.outcome == "lost" else []

    def _named(self, key: str) -> tuple[str, str]:
        content = self.content
        return (
            "item" if key in content.items else "spell" if key in content.spells else "ability",
            content.entry(key).name,
        )
