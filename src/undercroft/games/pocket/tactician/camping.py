"""Between dungeons: put on the best gear, sell the rest, spend the gold, and go on or retire."""

from collections.abc import Sequence

from undercroft.engine.choices import Question
from undercroft.games.pocket.camp import Descend, Retire, SellLot, Upgrade, campaign_is_complete
from undercroft.games.pocket.deeds import Deed
from undercroft.games.pocket.powers import Use
from undercroft.games.pocket.state import Pocket
from undercroft.games.pocket.tactician.appraisal import build_of, worth
from undercroft.games.pocket.tactician.outfitting import outfit, with_item


def camp(state: Pocket, question: Question, choices: Sequence[Deed]) -> Deed:
    if campaign_is_complete(state) and state.setup.last_tier <= state.tier:
        return next(choice for choice in choices if isinstance(choice, Retire))
    return (
        next((choice for choice in choices if isinstance(choice, Use)), None)
        or outfit(state, choices)
        or next((choice for choice in choices if isinstance(choice, SellLot)), None)
        or _best_upgrade(state, [choice for choice in choices if isinstance(choice, Upgrade)])
        or next(each for each in choices if isinstance(each, Descend) and each.package == state.package)
    )


def _best_upgrade(state: Pocket, upgrades: list[Upgrade]) -> Upgrade | None:
    build = build_of(state)

    def gain_per_gold(upgrade: Upgrade) -> float:
        gain = worth(with_item(build, upgrade.step.applied(upgrade.item))) - worth(build)
        return gain / max(1, upgrade.gold)

    best = max(upgrades, key=gain_per_gold, default=None)
    return best if best and gain_per_gold(best) > 0 else None
