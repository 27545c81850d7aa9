"""What each thing that a Pocket Dungeon hero has after a fight is worth, in HP, towards winning the dungeon.

Usage: python benchmarks/hero_worth.py   (it needs NumPy)

It is a logistic regression over the tactician's games in its hardest matchups. The advisor's weights are
these, rounded by judgement.
"""

import numpy as np

import undercroft
from undercroft.engine.table import Table
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.stats import stats

GAMES = 1500
MATCHUPS = [
    ("ranger", "beast"),
    ("ranger", "cult"),
    ("thief", "beast"),
    ("cleric", "undead"),
    ("wizard", "beast"),
]


def features(state: Pocket) -> dict[str, int]:
    hero, current = state.hero, stats(state)
    potions = sum(item.kind == "healing-potion" for item in hero.pack)
    consumables = sum(state.content.items[item.kind].type in ("potion", "scroll") for item in hero.pack)
    return {
        "HP": hero.hp,
        "AP after the refill": min(0, hero.ap + current.refill - current.max_ap),
        "Fudge Point": hero.fudge,
        "Healing Potion": potions,
        "other potion or scroll": consumables - potions,
        "Armor": current.armor,
        "Bonus Rating": hero.rating,
        "room explored": state.explored,
        "kill": state.kills,
        "item found": state.items_found,
    }


def after_each_fight(seed: int) -> tuple[list[dict[str, int]], bool]:
    profession, package = MATCHUPS[seed % len(MATCHUPS)]
    game = undercroft.new("pocket", seed, profession=profession, monsters=package, last_tier=1)
    state, seen = game.position.snapshot.copy(), []
    table = Table(state, game.preferences, game.rules.make_bot("tactician", seed))
    while not state.outcome and table.asked < 5000:
        fought = state.fight
        game.rules.step(table, state)
        if fought and not (state.fight or state.outcome or state.room.boss):
            seen.append(features(state))
    return seen, state.outcome == "won"


def main() -> None:
    rows, wins = [], []
    for seed in range(GAMES):
        seen, won = after_each_fight(seed)
        matchup = [seed % len(MATCHUPS) == each for each in range(len(MATCHUPS))]
        rows += [[*each.values(), *matchup] for each in seen]
        wins += [won] * len(seen)
        names = list(seen[0]) if seen else []
    x, y = np.array(rows, float), np.array(wins, float)
    weights = np.zeros(x.shape[1])
    for _ in range(20):  # Newton's method.
        chance = 1 / (1 + np.exp(-x @ weights))
        weights += np.linalg.solve((x.T * chance * (1 - chance)) @ x, x.T @ (y - chance))
    for name, weight in zip(names, weights, strict=False):
        print(f"{name}: {weight / weights[0]:.1f}")


if __name__ == "__main__":
    main()
