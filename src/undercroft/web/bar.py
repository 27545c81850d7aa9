"""Arranges a seat's choices: as cards on the action bar, or as the options of a prompt."""

from collections.abc import Sequence
from itertools import groupby

from msgspec import Struct

from undercroft.engine.choices import Blocked, Offer, Slot
from undercroft.engine.text import capital, slug
from undercroft.engine.views import View

_SPARE_KEYS = "123456789qertyuiop"


class Card(Struct):
    """One choice, a group of them to pick from, or something blocked."""

    title: str
    slot: Slot
    offers: Sequence[Offer] = ()
    lead: Offer | None = None  # What a click makes. With none, a click opens the group.
    detail: str = ""
    cost: str = ""
    key: str = ""
    rule: str = ""
    id: str = ""
    first: bool = False  # It holds the likeliest choice.


def grouped(offers: Sequence[Offer]) -> dict[str, list[Offer]]:
    """By group, in order. Those with no group share the name ''."""
    groups: dict[str, list[Offer]] = {}
    for offer in offers:
        groups.setdefault(offer.caption.group, []).append(offer)
    return groups


def sections(view: View, offers: Sequence[Offer]) -> list[tuple[str, list[Card]]]:
    """Nothing, if the question is one for a prompt."""
    if not offers or not all(offer.caption.slot for offer in offers):
        return []
    groups = grouped(offers)
    cards = [_card(view, "", [offer]) for offer in groups.pop("", ())]
    cards += [_card(view, name, members) for name, members in groups.items()]
    cards += [_blocked_card(blocked, blocked.slot) for blocked in view.blocked if blocked.slot]
    order = list(view.sections) + [card.slot.section for card in cards]
    for card in cards:
        card.first = bool(card.offers) and card.offers[0] is offers[0]
    cards.sort(key=lambda card: (order.index(card.slot.section), not card.first, card.slot.order))
    owned, ids = {card.slot.key for card in cards}, set[str]()
    spare = (key for key in _SPARE_KEYS if key not in owned)
    for card in cards:
        name = slug("".join(letter for letter in card.title if letter.isalnum() or letter == " "))
        card.id = f"{name}-{len(ids)}" if name in ids or not name else name
        ids.add(card.id)
        card.key = card.slot.key or next(spare, "")
    return [(name, list(members)) for name, members in groupby(cards, key=lambda card: card.slot.section)]


def _card(view: View, group: str, offers: list[Offer]) -> Card:
    first = offers[0].caption
    slot = first.slot or Slot("")
    lead = offers[0] if len(offers) == 1 and not offers[0].fields else None
    if slot.at_weakest and len(offers) > 1:
        lead = min(offers, key=lambda offer: _health_of_target(view, offer))
    if lead is None:
        same_cost = all(offer.caption.cost == first.cost for offer in offers)
        detail = first.group_detail or f"{len(offers)} to choose from"
        return Card(group or first.label, slot, offers, None, detail, first.cost if same_cost else "")
    caption = lead.caption
    named = bool(group) and caption.label.startswith(group)
    target = caption.label.removeprefix(group).lstrip(": ") if named else ""
    # With only one way to do it, the map shows where.
    target = "" if caption.pin and caption.detail else target
    detail = " · ".join(filter(None, (target, caption.detail)))
    return Card(group if named else caption.label, slot, offers, lead, detail, caption.cost)


def _health_of_target(view: View, offer: Offer) -> int:
    return next((foe.health[0] for foe in view.foes if foe.mark == offer.caption.target), 0)


def _blocked_card(blocked: Blocked, slot: Slot) -> Card:
    return Card(
        blocked.label,
        slot,
        detail=capital(blocked.reason),
        cost=blocked.cost,
        rule=blocked.id,
    )
