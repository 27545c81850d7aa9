"""An adventurer as one file, and a copy made from such a file."""

from collections.abc import Iterator

from msgspec import Struct, structs

from undercroft.engine.errors import missing
from undercroft.engine.game import Game
from undercroft.engine.table import Table
from undercroft.engine.text import listing
from undercroft.games.tiny import effects, sheet
from undercroft.games.tiny.content import Content
from undercroft.games.tiny.making import creation, legal
from undercroft.games.tiny.state import Held, Hero, Tiny
from undercroft.games.tiny.things import GROUPS, UNARMED, Item
from undercroft.games.tiny.trials import say
from undercroft.roleplay.characters import FileForm, Header, as_text, last_of, read_file, refuse

LARGEST = 99_999
MOST_HP, MOST_DAMAGE = 99, 20
_FORM = FileForm("tiny-dungeon-character", 1, "Tiny Dungeon", ("text",), 400, legal.LONGEST_LINE, LARGEST)


class _Sheet(Struct, kw_only=True, forbid_unknown_fields=True):
    """What lasts of an adventurer. Whatever belongs to a fight or a seat stays behind."""

    name: str
    heritage: str
    icon: str = ""
    hp: int
    extra_hp: int = 0
    armor: int = 0
    traits: list[str]
    groups: list[str]
    mastered: list[str] = []
    trade: str = ""
    belief: str = ""
    gold: int = 0
    xp: int = 0
    sessions: int = 0
    traits_owed: int = 0


class _File(Header, forbid_unknown_fields=True):
    sheet: _Sheet
    items: list[Held] = []


def export(game: Game, seat: str | None) -> str:
    """The seat's latest. A solo player's is whichever is in hand."""
    state: Tiny = game.state
    own = [hero for hero in state.heroes.values() if hero.seat == seat]
    return _as_file(last_of(sorted(own, key=lambda each: (each.status != "dead", each.id == state.chosen))))


def export_party(game: Game, seat: str | None) -> str:
    """Each living adventurer of the seat, as a fenced block that can be pasted at an empty seat."""
    own = [hero for hero in game.state.party if hero.seat == seat]
    last_of(own)
    return "\n".join(f"```json\n{_as_file(hero)}```\n" for hero in own)


def _as_file(hero: Hero) -> str:
    lasting = _Sheet(**{name: getattr(hero, name) for name in _Sheet.__struct_fields__})
    return as_text(_File(_FORM.kind, _FORM.format, lasting, list(hero.items.values())))


def bring(table: Table, state: Tiny, seat: str, character: str) -> None:
    file = read_file(character, _FORM, _File)
    hero = Hero(id=f"h{state.next_number()}", seat=seat, **structs.asdict(file.sheet))
    hero.items = {f"i{state.next_number()}": held for held in file.items}
    for fault in (*sheet_faults(state.content, hero), *_overruns(state.content, hero)):
        refuse(fault)
    hero.hp = max(1, min(hero.hp, sheet.max_hp(state, hero)))
    if hero.icon not in (each.icon for each in state.content.adventurers.values() if each.icon):
        hero.icon = state.content.heritages[hero.heritage].icon
    creation.seat_hero(state, hero)
    say(table, f"{hero.name} joins, as an imported copy: {creation.in_a_line(state, hero)}.", "good")
    stock = list(state.content.items.values())
    if unusual := [held.item.name for held in file.items if held.item not in stock]:
        say(table, f"Not from the stock rules: {listing(unusual)}.")


def _overruns(content: Content, hero: Hero) -> Iterator[str]:
    """What a Game Master may allow at one table, but which does not travel."""
    if hero.heritage in content.heritages:
        most = content.growth.most_traits + legal.extra_traits(content, hero.heritage)
        yield from [f"it has over {most} traits"] * (len(hero.traits) - 1 > most)
    for key in hero.traits[1:]:
        if key in content.traits and content.traits[key].kind not in ("chosen", "prestige"):
            yield f"{content.traits[key].name} is no trait that it could have learned"
        elif key in content.traits and (needed := content.traits[key].needs_trait) not in ("", *hero.traits):
            yield f"{content.traits[key].name} needs {content.traits[needed].name}"
    for key in hero.mastered:
        if key in content.items and not sheet.is_proficient(hero, content.items[key]):
            yield f"it has mastered the {content.items[key].name.lower()}, but is not proficient with it"
    yield from ["a Karhu cannot use ranged weapons"] * ("claws" in hero.traits and "ranged" in hero.groups)
    yield from [f"it has over {sheet.MOST_ITEMS} items"] * (len(hero.items) > sheet.MOST_ITEMS)


def sheet_faults(content: Content, hero: Hero) -> Iterator[str]:
    if hero.heritage not in content.heritages:
        yield f"it has the unknown heritage {hero.heritage!r}"
    elif hero.traits[:1] != [content.heritages[hero.heritage].trait]:
        yield "its first trait is not its heritage's"
    yield from (f"it has the unknown trait {key!r}" for key in hero.traits if key not in content.traits)
    yield from ["it has a trait twice"] * (len(set(hero.traits)) < len(hero.traits))
    yield from (
        f"it has the unknown weapon group {key!r}" for key in hero.groups if key not in (*GROUPS, UNARMED)
    )
    types = {each.type for each in content.items.values()}
    yield from (
        f"it has mastered the unknown weapon {key!r}" for key in hero.mastered if key not in types or not key
    )
    yield from ["its name is too long"] * (len(hero.name) > legal.LONGEST_NAME)
    yield from ["it holds more than two hands can"] * (sheet.free_hands(hero) < 0)
    counts = (hero.gold, hero.xp, hero.sessions, hero.traits_owed, hero.armor, content.armor_hp - hero.armor)
    yield from ["one of its numbers is out of range"] * (min(counts) < 0 or abs(hero.extra_hp) > MOST_HP)
    for held in hero.items.values():
        yield from item_faults(content, held.item)


def item_faults(content: Content, item: Item) -> Iterator[str]:
    known = (*effects.ACTIVE, *effects.PASSIVE, *content.conditions)
    yield from missing("effect", filter(None, [item.effect]), filter(None, known))
    yield from missing("kind of Test", item.advantage, content.skills)
    limits = {"damage": MOST_DAMAGE, "amount": MOST_DAMAGE, "price": LARGEST}
    for name, most in limits.items():
        if not 0 <= (value := getattr(item, name)) <= most:
            yield f"the {item.name} has {name} {value}: make it 0 to {most}"
    if item.effect == "harm" and not (item.kind == "scroll" and item.aim in ("foe", "foes")):
        yield f"the {item.name} does harm: make its kind scroll, and its aim foe or foes"
