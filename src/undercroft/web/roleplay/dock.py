"""Sorts a seat's many commands: picks first, then what sits with a foe or a note, and the rest by section."""

import re
from collections.abc import Collection, Mapping, Sequence

from msgspec import Struct

from undercroft.engine.choices import Blocked, Offer, Slot
from undercroft.engine.views import Topic
from undercroft.roleplay.commands import STANDING_IN
from undercroft.roleplay.picks import WAITING

_COMPOSED = ("post", "roll")
_MOST_CHIPS, _LONGEST_CHIP = 6, 13


class Group(Struct):
    """One command, several under one name, or a move that is blocked.

    A pick with no `title` answers the table's own question.
    """

    title: str
    slot: Slot
    rule: str
    offers: list[Offer]
    reason: str = ""
    subject: str = ""  # The name on the card that it sits on.
    rule_titles: dict[str, str] = {}  # By key: its own rule, and its offers'.

    def label(self, offer: Offer) -> str:
        """Less the name that its card already shows."""
        if not self.subject:
            return offer.label
        name = re.escape(self.subject)
        return re.sub(rf"^{name}: |(?<=: ){name}, |: (against )?{name}$", "", offer.label)

    def short(self, offer: Offer) -> str:
        """Less the group's name as well."""
        return self.label(offer).removeprefix(f"{self.title}: ")

    @property
    def as_chips(self) -> bool:
        """Whether all of them fit on one row, to be a click each."""
        brief = all(not each.fields and len(self.short(each)) <= _LONGEST_CHIP for each in self.offers)
        return brief and 1 < len(self.offers) <= _MOST_CHIPS


class Section(Struct):
    name: str
    groups: list[Group]
    open: bool


class Dock(Struct):
    """`asked` is a plain question, such as for a die's face. `standing_in` is an absent player's share."""

    composer: dict[str, Offer]
    asked: list[Offer]
    picks: list[Group]
    beside: dict[str, list[Group]]
    sections: list[Section]
    standing_in: "Dock | None" = None

    @property
    def rules(self) -> set[str]:
        sections = [*self.beside.values(), *(section.groups for section in self.sections)]
        theirs = self.standing_in.rules if self.standing_in else set()
        return {rule for groups in sections for group in groups for rule in group.rule_titles} | theirs


def arrange(
    offers: Sequence[Offer],
    blocked: Sequence[Blocked],
    subjects: Mapping[str, str],
    order: Sequence[str],
    tucked: Collection[str],
    topics: Mapping[str, Topic],
) -> Dock:
    """`subjects` names, by id, what has a card of its own. Sections in `tucked` start folded, and last."""
    own = [offer for offer in offers if not offer.id.startswith(STANDING_IN)]
    dock = _dock(own, blocked, subjects, order, tucked, topics)
    if theirs := [offer for offer in offers if offer.id.startswith(STANDING_IN)]:
        dock.standing_in = _dock(theirs, (), {}, order, tucked, topics)
    return dock


def _dock(
    offers: Sequence[Offer],
    blocked: Sequence[Blocked],
    subjects: Mapping[str, str],
    order: Sequence[str],
    tucked: Collection[str],
    topics: Mapping[str, Topic],
) -> Dock:
    dock = Dock({}, [], [], {}, [])
    sections: dict[str, list[Group]] = {}
    groups: dict[tuple[str, str, object], Group] = {}
    for offer in offers:
        caption, name = offer.caption, offer.id.partition("@")[0]
        if name in _COMPOSED and offer.fields:
            dock.composer[name] = offer
            continue
        if (slot := caption.slot) is None:
            dock.asked.append(offer)
            continue
        subject = subjects.get(caption.target, "")
        if slot.section == WAITING:  # Two picks may be worded alike.
            key, home = (WAITING, caption.group, slot.order), dock.picks
        elif subject:  # A roll is never folded away with its like.
            shared = caption.group not in ("", subject) and caption.odds is None
            key = (caption.target, caption.group if shared else offer.id, 0)
            home = dock.beside.setdefault(caption.target, [])
        else:
            key, home = (slot.section, caption.group or offer.id, 0), sections.setdefault(slot.section, [])
        if key not in groups:
            title = caption.group or ("" if home is dock.picks else caption.label)
            groups[key] = Group(title, slot, caption.rule, [], subject=subject)
            home.append(groups[key])
        groups[key].offers.append(offer)
        if groups[key].rule != caption.rule:
            groups[key].rule = ""
    for each in blocked:
        slot = each.slot or Slot(next(iter(sections), "Moves"))
        sections.setdefault(slot.section, []).append(Group(each.label, slot, each.id, [], each.reason))
    for members in (*sections.values(), *dock.beside.values()):
        for group in members:
            rules = [group.rule] if group.rule else [offer.caption.rule for offer in group.offers]
            group.rule_titles = {rule: topics[rule].title for rule in rules if rule in topics}
    ranks = [*order, *sections]
    names = sorted(sections, key=lambda name: (name in tucked, ranks.index(name)))
    for members in dock.beside.values():
        members.sort(key=lambda group: len(group.offers) > 1)
    for name in names:
        members = sorted(sections[name], key=lambda group: (not group.offers, group.slot.order))
        dock.sections.append(Section(name, members, name not in tucked))
    return dock
