"""The rules reference, built from the pack, so that it is true of homebrew too."""

from collections.abc import Iterable

from undercroft.engine.text import listing
from undercroft.engine.views import Topic
from undercroft.games.pocket.content import SLOTS, Content, Entry, ItemKind, Marked, MonsterKind, Profession
from undercroft.games.pocket.creation import race_in_words
from undercroft.games.pocket.inventory import changes_in_words, item_numbers
from undercroft.games.pocket.specials import special_in_words
from undercroft.games.pocket.state import Item
from undercroft.games.pocket.threat import att_in_words

_MARKS = {"inferred": "inferred by us", "first edition": "taken from the first edition", "house": "our own"}

FLAG_WORDS = {"stacks": "any number may attack from one square", "unholy": "Radiance works on it"}


def topics(content: Content) -> list[Topic]:
    sections: dict[str, Iterable[tuple[str, str, str]]] = {
        "Rules": ((key, topic.title, topic.text) for key, topic in content.help.items()),
        "Races": ((key, race.name, f"{race_in_words(race)}.") for key, race in content.races.items()),
        "Professions": (
            (key, each.name, _profession(content, each)) for key, each in content.professions.items()
        ),
        "Abilities": ((key, each.name, _priced(each)) for key, each in content.abilities.items()),
        "Spell book": ((key, each.name, _spell(content, key, each)) for key, each in content.spells.items()),
        "Items": ((key, kind.name, _item(content, key, kind)) for key, kind in content.items.items()),
        "Aspects": (
            (
                key,
                aspect.name,
                f"On armor or a shield: {changes_in_words(aspect.gives)} while it is equipped.",
            )
            for key, aspect in content.aspects.items()
        ),
        "Special rooms": (
            (
                key,
                room.name,
                f"After its fight: {room.brief}, {'once' if room.uses == 1 else f'{room.uses} times'}.",
            )
            for key, room in content.special_rooms.items()
        ),
        "Packages": (
            (key, package.name, _package(content, key)) for key, package in content.packages.items()
        ),
        "Bestiary": (
            (key, kind.name, monster_in_words(content, kind)) for key, kind in content.monsters.items()
        ),
    }
    return [
        Topic(key, title, section, text.strip())
        for section, rows in sections.items()
        for key, title, text in rows
    ]


def _marks(marked: Marked) -> str:
    return "".join(f" [{what.capitalize()}: {_MARKS[basis]}.]" for what, basis in marked.items())


def _priced(entry: Entry) -> str:
    return (f"{entry.ap} AP. " if entry.ap else "") + entry.fill(entry.text) + _marks(entry.marked)


def _spell(content: Content, key: str, entry: Entry) -> str:
    return (f"{item_numbers(content, Item(key))}. " if entry.range else "") + _priced(entry)


def _item(content: Content, key: str, kind: ItemKind) -> str:
    if kind.type not in SLOTS:
        return f"{kind.type.capitalize()}. {_priced(kind)}"
    parts = [item_numbers(content, Item(key))]
    if kind.type == "weapon":
        parts += [f"{kind.hands}-handed", f"hits with {kind.skill.capitalize()}"]
    if kind.strength:
        parts.append(f"needs Strength {kind.strength}")
    paired = " Two rolls an attack: if both hit, each does 1 more damage." * kind.paired
    return f"{', '.join(parts)}.{paired} {_priced(kind).strip()}"


def _profession(content: Content, profession: Profession) -> str:
    def usable(*types: str) -> str:
        kinds = {key: kind for key, kind in content.items.items() if kind.type in types}
        names = [kind.name for key, kind in kinds.items() if content.is_one_of(key, profession.gear)]
        return "any" if len(names) == len(kinds) else listing(names) or "none"

    return (
        f"{profession.text} Max HP: {profession.hp} and the better of two d6. "
        f"Weapons: {usable('weapon')}. Armor: {usable('armor')}. Shields: {usable('shield')}. "
        f"Scrolls: {'yes' if profession.scrolls else 'no'}. Spells memorized: {profession.spell_slots}. "
        f"Abilities: {listing([content.abilities[key].name for key in profession.abilities])}."
    ) + _marks(profession.marked)


def _package(content: Content, key: str) -> str:
    return " ".join(
        f"Tier {tier}: {listing([content.monsters[monster].name for monster in lineup])}."
        for tier, lineup in enumerate(content.packages[key].tiers, start=1)
    )


def monster_in_words(content: Content, kind: MonsterKind) -> str:
    attacks = [f"{attack.name} {att_in_words(attack)} D{attack.damage}".lstrip() for attack in kind.attacks]
    traits = [special_in_words(content, rule) for rule in kind.specials]
    traits += [words for flag, words in FLAG_WORDS.items() if getattr(kind, flag)]
    numbers = f"Def {kind.defense}, HP {kind.hp}, R{kind.range} M{kind.move}, {listing(attacks)}."
    return (
        "Boss. " * kind.boss
        + numbers
        + (f" Special: {'; '.join(traits)}." if traits else "")
        + _marks(kind.marked)
    )
