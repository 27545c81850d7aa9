"""Who is in the warband, and what they are called."""

from collections.abc import Iterator

from undercroft.engine.choices import Caption
from undercroft.games.frostgrave.campaign.orders import NAMES, SOLDIERS, Camp, Line, Order, Rename, unless
from undercroft.games.frostgrave.campaign.roster import (
    handles,
    hiring_price,
    is_own_weapon,
    kinds_for_hire,
    recruit,
    soldiers,
    with_gold,
    with_member,
    with_recruit,
    with_stored,
)
from undercroft.games.frostgrave.campaign.wording import kit_in_words, stat_line, titled
from undercroft.games.frostgrave.warband import member_stats


def hirings(camp: Camp) -> Iterator[Line]:
    content, warband = camp.content, camp.warband
    most = content.campaign.most_soldiers
    full = f"{most} soldiers is the most: dismiss one first" * (len(soldiers(warband)) >= most)
    for kind in kinds_for_hire(content, warband):
        profile, member = content.figures[kind], recruit(content, warband, camp.side, kind)
        shown = Caption(
            f"Hire {profile.name.lower()}",
            f"{stat_line(member_stats(content, warband, member))} · {kit_in_words(content, kind)}",
            f"{profile.cost} gc",
            group="Hire",
            group_detail="those you can afford",
            repeats=True,
            rule=kind,
            slot=SOLDIERS,
        )
        after = with_gold(with_recruit(warband, member), -profile.cost)
        order = Order(f"hire:{kind}", shown, after, f"{titled(content, member)} joins for {profile.cost} gc.")
        yield unless(full * (kind != "apprentice") or camp.too_dear(profile.cost), order)


def dismissals(camp: Camp) -> Iterator[Line]:
    content, warband = camp.content, camp.warband
    for place, (handle, member) in enumerate(zip(handles(warband), warband.members, strict=True)):
        if member.kind == "wizard":
            continue
        refund, name = hiring_price(content, member) * camp.new, titled(content, member)
        shown = Caption(
            f"Dismiss {name}",
            "" if camp.new else "no gold comes back",
            f"+{refund} gc" if camp.new else "",
            group="Dismiss",
            repeats=True,
            rule="warband",
            slot=SOLDIERS,
        )
        after = with_gold(with_member(warband, place, None), refund)
        after = with_stored(after, (i for i in member.items if not is_own_weapon(content, member, i)))
        alone = all(other.absent for other in after.members)
        order = Order(f"dismiss:{handle}", shown, after, f"{name} leaves.")
        yield unless("nobody else is fit to march" * alone, order)


def renamings(camp: Camp) -> Iterator[Line]:
    warband = camp.warband
    yield Rename("name:warband", Caption("Rename the warband", group="Rename", slot=NAMES), warband)
    for place, (handle, member) in enumerate(zip(handles(warband), warband.members, strict=True)):
        shown = Caption(f"Rename {titled(camp.content, member)}", group="Rename", slot=NAMES)
        yield Rename(f"name:{handle}", shown, warband, place=place)
