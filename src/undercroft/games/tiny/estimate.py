"""How hard an encounter is, found by fighting it many times over with dice of its own."""

from collections.abc import Sequence
from math import sqrt

from msgspec import Struct, structs

from undercroft.engine.bots import random_bot
from undercroft.engine.dice import Dice, derive
from undercroft.engine.table import Table
from undercroft.engine.text import percent
from undercroft.games.tiny import flow, measure, sheet, turns
from undercroft.games.tiny.asking import ALWAYS
from undercroft.games.tiny.state import Enemy, Tiny

MOST_FIGHTS = 200
MOST_STEPS = 6000
"""It stops by work done and not by the clock, so that the same game gives the same answer anywhere."""
_GRADES = ((0.5, "Hopeless"), (0.75, "Deadly"), (0.93, "Hard"))


class Estimate(Struct, frozen=True):
    """Each but `fights` is a mean. `hurt` is the share of the party's HP that is lost."""

    fights: int
    won: float
    deaths: float
    hurt: float
    rounds: float

    @property
    def grade(self) -> str:
        easy = "Fair" if self.hurt >= 0.25 else "Easy"
        return next((name for below, name in _GRADES if self.won < below), easy)

    def text(self) -> str:
        # Agresti and Coull's interval, which stays honest at 0% and 100%.
        centre = (self.won * self.fights + 2) / (self.fights + 4)
        doubt = 1.96 * sqrt(centre * (1 - centre) / (self.fights + 4))
        return (
            f"{self.grade}: bots win {percent(self.won)} (± {percent(doubt)}) "
            f"of {self.fights} trial fights, in "
            f"{self.rounds:.1f} rounds. They lose {percent(self.hurt)} "
            f"of their HP, and {self.deaths:.1f} die."
        )


def estimate(state: Tiny, enemies: Sequence[Enemy]) -> Estimate:
    """The party as it stands, against those. It is fought by ranges, from Near or Far, and nobody flees."""
    arena, dice = _arena(state, enemies), Dice(derive(state.dice.seed, f"estimate/{state.serial}"))
    whole, bot = sum(sheet.max_hp(arena, hero) for hero in arena.party), random_bot(0)
    before = sum(hero.hp for hero in arena.party)
    fights = steps = won = deaths = lost = rounds = 0
    while fights < MOST_FIGHTS and steps < MOST_STEPS:
        twin = arena.copy()
        twin.dice = dice
        table = Table(twin, {}, bot)
        turns.start_fight(table, twin, twin.party)
        fight = twin.fight
        assert fight is not None
        while twin.fight and flow.advance(table, twin):
            steps += 1
        fights, won, rounds = fights + 1, won + (not twin.foes), rounds + fight.round
        deaths += len(twin.heroes) - len(twin.party)
        lost += max(0, before - sum(hero.hp for hero in twin.party))
    return Estimate(fights, won / fights, deaths / fights, lost / whole / fights, rounds / fights)


def _arena(state: Tiny, enemies: Sequence[Enemy]) -> Tiny:
    arena = Tiny(
        dice=Dice(0),
        title="",
        solo=True,
        players=state.players,
        setup=structs.replace(state.setup, mode="solo", measure="ranges"),
        heroes={hero.id: hero for hero in state.party},
        enemies={enemy.id: enemy for enemy in enemies},
        serial=state.serial,
        placed=state.placed,
        dark=state.dark,
    )
    arena.bind(state.content)
    arena = arena.copy()
    for figure in arena.figures:
        figure.turn, figure.fighting, figure.fled = "", False, False
    for index, enemy in enumerate(arena.enemies.values()):
        apart = min(measure.band(state, hero.at, enemy.at) for hero in state.party)
        enemy.at, enemy.mark = measure.zone_from(measure.CENTRE, apart, index), "?"
    for hero in arena.party:
        hero.at = measure.CENTRE
        hero.answers = {"turn": ALWAYS}
    return arena
