"""The casters' weapons, and what goes into and out of the vault."""

from collections.abc import Iterator

from undercroft.engine.choices import Caption
from undercroft.engine.text import count
from undercroft.games.frostgrave.campaign.orders import GEAR, Camp, Line, Order, unless
from undercroft.games.frostgrave.campaign.roster import (
    handles,
    is_own_weapon,
    item_slots,
    with_gold,
    with_items,
    with_stored,
    without_stored,
)
from undercroft.games.frostgrave.campaign.wording import item_effect, titled
from undercroft.games.frostgrave.content import Content
from undercroft.games.frostgrave.state import CASTERS
from undercroft.games.frostgrave.warband import Member, without


def weapon_orders(camp: Camp) -> Iterator[Line]:
    rules = camp.content.campaign
    for place, member in enumerate(camp.warband.members):
        for weapon in rules.free_weapons + rules.other_weapons if member.kind in CASTERS else ():
            yield _drop(camp, place, weapon) if weapon in member.items else _arm(camp, place, weapon)


def _arm(camp: Camp, place: int, weapon: str) -> Line:
    content, member, rules = camp.content, camp.warband.members[place], camp.content.campaign
    free, name = weapon in rules.free_weapons, content.item_name(weapon).lower()
    # Only one weapon is free, so a second takes the place of the first.
    old = next((item for item in member.items if item in rules.free_weapons and free), "")
    price = 0 if free else rules.weapon_price
    label = f"Change to a {name}" if old else f"{'Take' if free else 'Buy'} a {name}"
    shown = _weapon_caption(member, label, item_effect(content, weapon), f"{price} gc" if price else "free")
    items = (weapon, *without(member.items, old)) if old else (*member.items, weapon)
    after = with_gold(with_items(camp.warband, place, items), -price)
    order = Order(f"arm:{member.kind}:{weapon}", shown, after, f"{member.name} takes up a {name}.")
    return unless("" if old else _no_room(content, member) or camp.too_dear(price), order)


def _drop(camp: Camp, place: int, weapon: str) -> Line:
    content, member, rules = camp.content, camp.warband.members[place], camp.content.campaign
    refund = rules.weapon_price * (camp.new and weapon in rules.other_weapons)
    name, kept = content.item_name(weapon).lower(), without(member.items, weapon)
    shown = _weapon_caption(member, f"Give up the {name}", "", f"+{refund} gc" * bool(refund))
    after = with_gold(with_items(camp.warband, place, kept), refund)
    order = Order(f"drop:{member.kind}:{weapon}", shown, after, f"{member.name} gives up the {name}.")
    last = content.item(weapon).hands > 0 and not any(content.item(item).hands for item in kept)
    return unless("it would leave no weapon to fight with" * last, order)


def _weapon_caption(member: Member, label: str, detail: str, cost: str) -> Caption:
    group = f"{member.kind.capitalize()}'s weapons"
    return Caption(label, detail, cost, group=group, repeats=True, rule="warband", slot=GEAR)


def vault_orders(camp: Camp) -> Iterator[Line]:
    content, warband = camp.content, camp.warband
    members = list(enumerate(zip(handles(warband), warband.members, strict=True)))
    for item in dict.fromkeys(warband.vault):
        name, taken = content.item_name(item), without_stored(warband, item)
        # A grimoire is read at home, so it stays there.
        for place, (handle, member) in () if item.startswith("grimoire") else members:
            shown = _vault_caption(f"Give {name}", f"{name} to {titled(content, member)}")
            after = with_items(taken, place, (*member.items, item))
            order = Order(f"give:{item}:{handle}", shown, after, f"{member.name} takes the {name}.")
            unread = "only a caster can read it" * (item.startswith("scroll") and member.kind not in CASTERS)
            yield unless(unread or _no_room(content, member), order)
    for place, (handle, member) in members:
        for item in dict.fromkeys(member.items):
            if not is_own_weapon(content, member, item):
                name = content.item_name(item)
                shown = _vault_caption("Put in the vault", f"Store {member.name}'s {name}")
                after = with_stored(with_items(warband, place, without(member.items, item)), [item])
                yield Order(f"store:{handle}:{item}", shown, after, f"The {name} goes into the vault.")
    for item in dict.fromkeys(warband.vault):
        name, price = content.item_name(item), content.campaign.house.prices.get(item.partition(":")[0], 0)
        after = with_gold(without_stored(warband, item), price)
        shown = _vault_caption("Sell", f"Sell {name}", f"+{price} gc")
        yield Order(f"sell:{item}", shown, after, f"You sell the {name} for {price} gc.")


def _vault_caption(group: str, label: str, cost: str = "") -> Caption:
    return Caption(label, cost=cost, group=group, repeats=True, rule="vault", slot=GEAR)


def _no_room(content: Content, member: Member) -> str:
    slots = item_slots(content, member.kind)
    if not slots:
        return "it can carry nothing"
    return f"{member.name} can carry only {count(slots, 'item')}" * (len(member.items) >= slots)
