"""The rules reference, made from the packs."""

from collections.abc import Mapping

from undercroft.engine.text import count, listing
from undercroft.engine.views import Topic
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.things import GROUPS, EnemyKind, Entry, Item

_SOURCES = {"": "", "fans": " (From players' references, not from the book.)", "ours": " (Our own.)"}


def item_text(item: Item) -> str:
    kind = GROUPS.get(item.group, "") if item.kind == "weapon" else ""
    numbers = [kind, f"{item.deals} damage" * bool(item.reach)]
    return " ".join(filter(None, (", ".join(filter(None, numbers)) + "." * bool(item.reach), item.text)))


def attack_text(kind: EnemyKind) -> str:
    style = {"melee": "heavy" * (kind.weight == "heavy"), "ranged": "ranged", "magic": "magic"}[kind.reach]
    parts = (f"{2 + kind.mastered}d6", f"{kind.weapon().deals} {kind.element or 'damage'}", style)
    return f"{kind.attack} ({', '.join(filter(None, parts))})"


def _enemy_text(content: Content, kind: EnemyKind) -> str:
    traits = f" {listing([content.traits[key].name for key in kind.traits])}." * bool(kind.traits)
    return (
        f"{content.threat_of(kind.hp).name}, {kind.hp} HP, {count(kind.actions, 'action')}. "
        f"{attack_text(kind)}.{traits} {kind.text}"
    )


def topics(content: Content) -> list[Topic]:
    def section(
        name: str, entries: Mapping[str, Entry], texts: Mapping[str, str] = {}, prefix: str = ""
    ) -> list[Topic]:
        return [
            Topic(prefix + key, each.name, name, texts.get(key, each.text) + _SOURCES[each.source])
            for key, each in entries.items()
        ]

    heritages = {
        key: f"{each.hp} HP. {content.traits[each.trait].text}" for key, each in content.heritages.items()
    }
    items = {
        key: item_text(each) + f" {each.price} gold, by our prices." * bool(each.price)
        for key, each in content.items.items()
    }
    return [
        *section("Rules", content.rules),
        *section("Heritages", content.heritages, heritages),
        *section("Traits", content.traits),
        *section("Conditions", content.conditions),
        *section("Gear", content.items, items, "item-"),
        *section("Threat levels", content.threats, prefix="threat-"),
        *section(
            "Enemies",
            content.enemies,
            {key: _enemy_text(content, each) for key, each in content.enemies.items()},
        ),
    ]
