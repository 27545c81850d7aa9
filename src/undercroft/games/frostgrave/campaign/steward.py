"""Keeps a warband up by rule: for the computer's side, and for a bot in a person's seat."""

from collections.abc import Sequence

from msgspec import structs

from undercroft.engine.choices import Choice, Question
from undercroft.games.frostgrave.campaign.muster import Muster, camp_of, open_orders
from undercroft.games.frostgrave.campaign.orders import Camp, Order
from undercroft.games.frostgrave.campaign.roster import has_apprentice, soldiers
from undercroft.games.frostgrave.state import Frostgrave

_STATS_BY_WORTH = ("fight", "health", "armour", "move", "will")


def campaign_choice(state: Frostgrave, question: Question, choices: Sequence[Choice]) -> Choice:
    """For the topics "muster" and "campaign". The first answer to the second finishes the campaign."""
    if not isinstance(question, Muster):
        return choices[0]
    return _next_order(camp_of(state, question.side), [each for each in choices if isinstance(each, Order)])


def keep_up(state: Frostgrave, side: int) -> None:
    camp = camp_of(state, side)
    while (order := _next_order(camp, open_orders(camp))).id != "march":
        camp = structs.replace(camp, warband=order.after)
    state.sides[side].warband = camp.warband


def _next_order(camp: Camp, orders: Sequence[Order]) -> Order:
    """Each thing that it wants uses something up, so it always comes to marching."""
    by_id = {order.id: order for order in orders}

    def starting(*words: str) -> list[str]:
        return [key for key in by_id if key.startswith(words)]

    unarmed = [m.kind for m in camp.warband.members if not any(camp.content.item(i).hands for i in m.items)]
    known = [f"sell:grimoire:{spell}" for spell in camp.warband.spells]
    wanted = [
        *starting("learn:"),
        *_levels(camp),
        *(f"arm:{kind}:{camp.content.campaign.free_weapons[0]}" for kind in unarmed),
        *starting("give:"),
        *(key for key in starting("sell:") if key in known or not key.startswith("sell:grimoire:")),
        "hire:apprentice",
        *_recruits(camp),
    ]
    return next((by_id[key] for key in wanted if key in by_id), by_id["march"])


def _levels(camp: Camp) -> list[str]:
    """By turns: its hardest-hitting spell, and whichever useful stat has risen least."""
    spells, warband = camp.content.spells, camp.warband
    by_worth = sorted(warband.spells, key=lambda key: 2 * warband.spells[key] - (spells[key].shot or 0))
    practice = [f"practise:{key}" for key in by_worth]
    stats = [f"raise:{stat}" for stat in sorted(_STATS_BY_WORTH, key=lambda s: getattr(warband.gains, s))]
    return practice + stats if warband.levels % 2 else stats + practice


def _recruits(camp: Camp) -> list[str]:
    """The best fighter that leaves an even share of gold for the other empty places; else the cheapest."""
    content, warband = camp.content, camp.warband
    places = content.campaign.most_soldiers - len(soldiers(warband))
    saved = 0 if has_apprentice(warband) else content.figures["apprentice"].cost
    share = (warband.gold - saved) // max(places, 1)

    def worth(kind: str) -> tuple[int, int]:
        cost, stats = content.figures[kind].cost, content.figures[kind].stats
        return -max(cost - share, 0), 2 * stats.fight + stats.move + stats.armour + stats.health // 2

    fighters = [kind for kind, profile in content.figures.items() if profile.gear]
    return [f"hire:{kind}" for kind in sorted(fighters, key=worth, reverse=True)]
