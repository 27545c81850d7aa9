"""A character as one file, and a copy made from such a file."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct

from undercroft.engine.game import Game
from undercroft.games.quest import sheet
from undercroft.games.quest.kit import carrying, limits
from undercroft.games.quest.kit.faults import sheet_faults, talent_faults
from undercroft.games.quest.state import MOST_BONDS, STARTING_FATE, Bond, Boost, Held, Hero, Quest
from undercroft.games.quest.things import Stat, Talent
from undercroft.roleplay.characters import FileForm, Header, as_text, last_of, read_file, refuse

_FORM = FileForm(
    "dungeon-quest-character",
    1,
    "Dungeon Quest",
    ("text", "look", "bonds"),
    limits.LONGEST_TEXT,
    limits.LONGEST_LINE,
    limits.MOST_COINS,
)


class _Sheet(Struct, kw_only=True, forbid_unknown_fields=True):
    """What lasts of a hero. Whatever belongs to a scene or a seat stays behind."""

    name: str
    calling: str
    look: str = ""
    level: int = 1
    stats: dict[Stat, int]
    hp: int
    xp: int = 0
    fate: int = STARTING_FATE
    coins: int = 0
    preparation: int = 0
    debilities: list[Stat] = []
    poisons: list[str] = []
    forwards: list[Boost] = []
    ongoing: list[Boost] = []
    followers: list[str] = []
    potions_today: int = 0
    potion_resistant: bool = False
    wild_magic: bool = False


class _File(Header, forbid_unknown_fields=True):
    sheet: _Sheet
    moves: list[str | Talent] = []  # A class's by its key, a custom one in full.
    items: list[Held] = []
    bonds: list[tuple[str, str]] = []  # With whom, by name, and the words.


def character_text(state: Quest, hero: Hero) -> str:
    file = _File(
        _FORM.kind,
        _FORM.format,
        _Sheet(**{name: getattr(hero, name) for name in _Sheet.__struct_fields__}),
        [state.own_moves.get(key, key) for key in hero.talents],
        list(hero.items.values()),
        [("" if bond.hero == hero.id else state.heroes[bond.hero].name, bond.text) for bond in hero.bonds],
    )
    return as_text(file)


def copy_of(state: Quest, text: str, seat: str) -> Hero:
    """It has new ids, and is on its feet. IllegalChoice discards the step, so it is all or nothing."""
    file = read_file(text, _FORM, _File)
    for fault in _overruns(file):
        refuse(fault)
    hero = Hero(f"h{state.next_number()}", seat, **msgspec.structs.asdict(file.sheet))
    hero.talents = [_move_key(state, each) for each in file.moves]
    for held in file.items:
        if held.equipped and not held.thrown and carrying.in_the_way(hero, held.item):
            refuse(f"the {held.item.name} cannot be in use with the rest of its gear")
        hero.items[f"i{state.next_number()}"] = held
    # A bond with somebody who is not here keeps its words, and is with nobody: the hero's own id stands in.
    ids = {each.name: each.id for each in state.heroes.values()}
    hero.bonds = [
        Bond(ids[name], words) if name in ids else Bond(hero.id, f"{name}: {words}".removeprefix(": "))
        for name, words in file.bonds
    ]
    for fault in sheet_faults(state, hero):
        refuse(fault)
    hero.hp = max(1, min(hero.hp, sheet.max_hp(state, hero)))
    return hero


def _overruns(file: _File) -> Iterator[str]:
    own = file.sheet
    bounds = {
        "characters in its name": (len(own.name), limits.LONGEST_NAME),
        "followers": (len(own.followers), limits.MOST_FOLLOWERS),
        "moves": (len(file.moves), limits.MOST_TALENTS),
        "items": (len(file.items), carrying.MOST_ITEMS),
        "bonds": (len(file.bonds), MOST_BONDS),
    }
    yield from (f"it has over {most} {what}" for what, (size, most) in bounds.items() if size > most)
    if any(abs(each.amount) > limits.MOST_BOOST for each in own.forwards + own.ongoing):
        yield f"a forward or an ongoing is beyond {limits.MOST_BOOST}"
    for held in file.items:
        if min(held.uses, held.ammo) < 0:
            yield f"the {held.item.name} has negative uses or ammo"


def _move_key(state: Quest, move: str | Talent) -> str:
    """A custom move that the campaign lacks is added to it."""
    if isinstance(move, str):
        return move if move in state.content.talents else refuse(f"it has the unknown move {move!r}")
    if move.stat:
        refuse(f"{move.name} is a rolled custom move, which only the Guide can bring to a table")
    for fault in talent_faults(state.content, move):
        refuse(fault)
    if known := next((key for key, each in state.own_moves.items() if each == move), None):
        return known
    if len(state.own_moves) >= limits.MOST_MADE:
        refuse(f"a campaign holds {limits.MOST_MADE} custom moves")
    state.own_moves[key := f"own-{state.next_unseen_number()}"] = move
    return key


def export(game: Game, seat: str | None) -> str:
    """The seat's living hero, or else its last."""
    last = last_of([hero for hero in game.state.heroes.values() if hero.seat == seat])
    return character_text(game.state, game.state.hero_at(seat) or last)
