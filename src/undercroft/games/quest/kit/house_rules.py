"""The Guide's own moves, items and foes, and the table's own words for a stock move."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

import msgspec

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice, unknown
from undercroft.engine.table import Table
from undercroft.engine.text import slug
from undercroft.games.quest.kit import limits, wording
from undercroft.games.quest.kit.edits import number, rolled_moves
from undercroft.games.quest.kit.faults import DAMAGE_KINDS, talent_faults
from undercroft.games.quest.state import Quest
from undercroft.games.quest.things import RANGES, STATS, FoeKind, Item, ItemKind, Tag, Talent
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Applied
from undercroft.roleplay.state import GUIDE

HOMEBREW = "Homebrew"
_Build = Callable[..., Talent | Item | FoeKind]
_BANDS = {"strong": "10+", "weak": "7-9", "miss": "6-"}
_EXTRAS = {
    "daze": "The foe loses its next attack",
    "taunt": "The foe attacks only the hero",
    "exposed": "The foe attacks",
    "weapon": "A melee weapon's damage is added",
    "cure": "A poison or a debility is cured",
}
_ABOUT = (
    Field("name", "Name", least=1, most=limits.LONGEST_NAME),
    Field("text", "Description", "text", required=False, most=limits.LONGEST_DESCRIPTION),
)
_TAGS = Field("tags", "Tags, with commas between: close, piercing", required=False, most=300)
_MOVE = (
    *_ABOUT,
    pick("stat", "Rolled with", {stat: stat.upper() for stat in STATS} | {"nothing": "No stat"}),
    pick("aim", "Aimed at", {"self": "Oneself", "ally": "An ally", "foe": "A foe"}, False),
    pick("kind", "Kind", {"move": "A move", "spell": "A spell"}, False),
    _TAGS,
    *(
        field
        for key, band in _BANDS.items()
        for field in (
            Field(f"{key}_text", f"{band}: left to the Guide", required=False, most=300),
            number(f"{key}_damage", f"{band}: damage to the foe", 0, 20),
            number(f"{key}_heal", f"{band}: healing", 0, 20),
            number(f"{key}_forward", f"{band}: forward", -limits.MOST_BOOST, limits.MOST_BOOST),
            number(f"{key}_harm", f"{band}: damage to the roller", 0, 20),
            pick(f"{key}_extra", f"{band}: also", _EXTRAS, False),
        )
    ),
)
_TRAIT = (
    *_ABOUT,
    number("hp", "Max HP", 0, 20),
    number("armor", "Armor", 0, 5),
    number("load", "Load", 0, 20),
    number("healing", "Healing given", 0, 5),
    number("damage", "Damage", -5, 5),
    pick("attack", "Damage with", {each: each.capitalize() for each in DAMAGE_KINDS}, False, "melee"),
    number("bonus", "Bonus to a roll", -limits.MOST_BOOST, limits.MOST_BOOST),
)
_ITEM = (
    *_ABOUT,
    pick("kind", "Kind", {each: each.capitalize() for each in get_args(ItemKind)}, default="gear"),
    _TAGS,
    number("price", "Price, which puts it in the shop", 0, 999_999),
    number("weight", "Weight", 0, 99),
    number("uses", "Uses", 0, 99),
    number("ammo", "Ammo", 0, 99),
    number("damage", "Damage, beyond a weapon's 2", -2, 9),
    number("armor", "Armor that stacks", 0, 5),
    number("hp", "Max HP", 0, 20),
    number("load", "Load that it carries", 0, 999),
)
_FOE = (
    *_ABOUT,
    Field("hp", "HP", "number", least=1, most=99, default=4),
    number("armor", "Armor: 2 stops an ordinary hit", 0, 9),
    Field("damage", "Damage", "number", False, 0, 20, default=2),
    _TAGS,
    Field("instinct", "Instinct", required=False, most=limits.LONGEST_LINE),
)


def _tags(typed: str) -> list[str]:
    tags = list(dict.fromkeys(slug(each) for each in typed.split(",") if each.strip()))
    for tag in tags:
        if tag not in get_args(Tag):
            raise IllegalChoice(unknown("tag", tag, get_args(Tag)))
    return tags


def _move(state: Quest, kind: str = "move", tags: str = "", **given: Any) -> Talent:
    """A range among its tags says where the foe must be. The rest go with its damage."""
    typed = _tags(tags)
    for band in _BANDS:
        outcome = {name.partition("_")[2]: given.pop(name) for name in list(given) if name.startswith(band)}
        if extra := outcome.pop("extra", ""):
            outcome[extra] = True
        hurts = outcome.get("damage") or outcome.get("weapon")
        given[band] = outcome | {"tags": [tag for tag in typed if hurts and tag not in RANGES]}
    given |= {"spell": kind == "spell", "ranges": [tag for tag in typed if tag in RANGES]}
    talent = msgspec.convert(given, Talent)
    for fault in talent_faults(state.content, talent):
        raise IllegalChoice(f"{fault[0].upper()}{fault[1:]}.")
    return talent


def _trait(
    state: Quest, damage: int = 0, attack: str = "melee", bonus: int = 0, move: str = "", **given: Any
) -> Talent:
    if bonus and not move:
        raise IllegalChoice("Say which move the bonus is for.")
    return Talent(**given, damage={attack: damage} if damage else {}, bonus={move: bonus} if bonus else {})


def _item(state: Quest, tags: str = "", **given: Any) -> Item:
    item = msgspec.convert(given | {"tags": _tags(tags)}, Item)
    if item.kind == "weapon" and not set(item.tags) & set(RANGES):
        raise IllegalChoice(f"A weapon needs a range among its tags: {', '.join(RANGES)}.")
    if item.kind == "ammo" and not item.ammo:
        raise IllegalChoice("Say how much ammo it holds.")
    # A poison is known on a sheet by its effect's name.
    return msgspec.structs.replace(item, effect=item.effect or slug(item.name) * (item.kind == "poison"))


def _foe(state: Quest, tags: str = "", **given: Any) -> FoeKind:
    return msgspec.convert(given | {"tags": _tags(tags)}, FoeKind)


def _tell(table: Table, state: Quest, verb: str, thing: Talent | Item | FoeKind) -> None:
    """In full, so that the log can rebuild what is deleted. Only a move is news for the players."""
    if isinstance(thing, Talent):
        table.tell(Applied(f"Custom move {verb}: {thing.name}. {wording.talent_text(state.content, thing)}"))
    else:
        kind, words = (
            ("item", wording.item_text(thing))
            if isinstance(thing, Item)
            else ("foe", wording.foe_text(thing))
        )
        table.tell(Applied(f"Custom {kind} {verb}: {thing.name}. {words}", seats=(GUIDE,)))


def house_commands(table: Table, state: Quest) -> list[Command]:
    def make(shelf: dict[str, Any], build: _Build, **given: Any) -> None:
        if len(shelf) >= limits.MOST_MADE:
            raise IllegalChoice(f"A campaign holds {limits.MOST_MADE} of those: delete one first.")
        if any(slug(each.name) == slug(given["name"]) for each in shelf.values()):
            raise IllegalChoice(f"You have already made {given['name']}: delete it, or use another name.")
        thing = shelf[f"own-{state.next_unseen_number()}"] = build(state, **given)
        _tell(table, state, "made", thing)

    def delete(thing: str) -> None:
        """Items and foes in play are copies, and stay. A move's rolls stay only in the log."""
        _tell(table, state, "deleted", next(each for each in shelves if thing in each).pop(thing))
        state.results = {key: each for key, each in state.results.items() if each.move != thing}
        for hero in state.heroes.values():
            hero.talents = [key for key in hero.talents if key != thing]

    def reword(move: str, text: str = "") -> None:
        stock = state.content.moves[move]
        before, after = state.house_rules.pop(move, stock.text), text or stock.text
        if before == after:
            raise IllegalChoice(f"{stock.name} already reads that way: type your own words for it.")
        state.house_rules |= {move: text} if after != stock.text else {}
        table.tell(Applied(f"House rule for {stock.name}. It read: {before} It now reads: {after}"))

    shelves: tuple[dict[str, Any], ...] = (state.own_moves, state.own_items, state.own_foes)
    trait = (*_TRAIT, pick("move", "Bonus to", rolled_moves(state) | {"spell": "Every spell"}, False))
    makers: tuple[tuple[str, str, str, dict[str, Any], _Build, tuple[Field, ...]], ...] = (
        ("move", "Every hero may roll it", "zap", state.own_moves, _move, _MOVE),
        ("trait", "A move with no roll, to add to a sheet", "star", state.own_moves, _trait, trait),
        ("item", "To give, or to sell in the shop", "backpack", state.own_items, _item, _ITEM),
        ("foe", "Only you see it", "skull", state.own_foes, _foe, _FOE),
    )
    commands = [
        Command(
            f"make:{key}",
            Caption(f"Make a custom {key}", detail, slot=Slot(HOMEBREW, icon, order)),
            partial(make, shelf, build),
            form,
        )
        for order, (key, detail, icon, shelf, build, form) in enumerate(makers)
    ]
    rewording = (
        pick("move", "Move", {key: each.name for key, each in state.content.moves.items()}),
        Field("text", "Your words, or none for the stock ones", "text", False, most=limits.LONGEST_TEXT),
    )
    shown = Caption(
        "Reword a move",
        "The words change; the Guide applies the difference",
        slot=Slot(HOMEBREW, "pencil", 4),
    )
    commands.append(Command("reword", shown, reword, rewording))
    if made := {key: each.name for shelf in shelves for key, each in shelf.items()}:
        shown = Caption("Delete a custom move, item or foe", slot=Slot(HOMEBREW, "trash-2", 5))
        commands.append(Command("unmake", shown, delete, (pick("thing", "Which", made),)))
    return commands
