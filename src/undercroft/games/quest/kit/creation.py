"""Making a hero: ready-made, from a form, or as a copy of an exported one."""

from functools import partial

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.engine.text import listing
from undercroft.games.quest import sheet
from undercroft.games.quest.kit import characters
from undercroft.games.quest.kit.gear import give
from undercroft.games.quest.kit.limits import LONGEST_LOOK, LONGEST_NAME, MOST_HEROES
from undercroft.games.quest.state import Hero, Quest
from undercroft.games.quest.things import STATS, Stat
from undercroft.roleplay.characters import import_command
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Applied

CREATION = "New character"
_NAMES = ("Brannoc", "Ysolde", "Tamsin", "Odo", "Wick", "Perrin", "Hazel", "Quillon", "Maud", "Corin", "Edda")


def new_hero(
    state: Quest, calling: str, name: str, seat: str, look: str = "", stats: dict[Stat, int] | None = None
) -> Hero:
    """With no `name` it gets one that is free, and with no `stats` its class's best."""
    made = state.content.classes[calling]
    stats = stats or dict(zip(made.stats, state.content.numbers.best_first, strict=True))
    hero = Hero(
        f"h{state.next_number()}",
        seat,
        name or _free_name(state, calling),
        calling,
        {stat: stats[stat] for stat in STATS},
        hp=1,
        look=look,
        coins=made.coins,
        talents=list(made.starting),
    )
    _seat(state, hero)
    for key in made.kit:
        item = state.content.items[key]
        give(state, hero, item, equip=item.kind in ("weapon", "armor"))
    hero.hp = sheet.max_hp(state, hero)
    return hero


def _free_name(state: Quest, calling: str) -> str:
    taken, at = {hero.name for hero in state.heroes.values()}, list(state.content.classes).index(calling)
    free = (name for name in _NAMES[at:] + _NAMES[:at] if name not in taken)
    return next(free, f"{state.content.classes[calling].name} {state.serial}")


def _seat(state: Quest, hero: Hero) -> None:
    state.heroes[hero.id] = hero
    if hero.seat:
        state.names[hero.seat] = hero.name


def _checked_stats(given: dict[str, int], shares: tuple[int, ...]) -> dict[Stat, int]:
    stats = {stat: given[stat] for stat in STATS}
    if (ordered := tuple(sorted(stats.values(), reverse=True))) != shares:
        wanted, got = (listing([f"{each:+}" for each in array]) for array in (shares, ordered))
        raise IllegalChoice(f"Share out {wanted} among the stats, one to each. You gave {got}.")
    return stats


def creation_commands(table: Table, state: Quest, seat: str) -> list[Command]:
    def check_room() -> None:
        if len(state.heroes) >= MOST_HEROES:
            raise IllegalChoice(f"A campaign holds {MOST_HEROES} heroes: ask the Guide to bring one back.")

    def announce(hero: Hero, how: str = "joins") -> None:
        stats = ", ".join(f"{stat.upper()} {hero.stats[stat]:+}" for stat in STATS)
        what = f"level {hero.level} {state.content.classes[hero.calling].name}"
        table.tell(Applied(f"{hero.name} {how}: {what}, {hero.hp} HP, {stats}.", "good"))

    def ready_made(calling: str, name: str = "") -> None:
        check_room()
        announce(new_hero(state, calling, name, seat))

    def build(name: str, calling: str, look: str = "", **stats: int) -> None:
        check_room()
        announce(new_hero(state, calling, name, seat, look, _checked_stats(stats, shares)))

    def bring(character: str) -> None:
        check_room()
        hero = characters.copy_of(state, character, seat)
        _seat(state, hero)
        announce(hero, "joins, as an imported copy")
        stock = list(state.content.items.values())
        unusual = [held.item.name for held in hero.items.values() if held.item not in stock]
        if unusual := unusual + [state.own_moves[key].name for key in hero.talents if key in state.own_moves]:
            table.tell(Applied(f"Not from the stock rules, so worth the Guide's look: {listing(unusual)}."))

    classes, shares = state.content.classes, state.content.numbers.best_first
    commands = [
        Command(
            f"hero:{key}",
            Caption(each.name, each.text, group="A ready-made hero", rule=key, slot=Slot(CREATION, "user")),
            partial(ready_made, key),
            (Field("name", "Name, or leave it to us", required=False, most=LONGEST_NAME),),
        )
        for key, each in classes.items()
    ]
    form = (
        Field("name", "Name", least=1, most=LONGEST_NAME, default=state.setup.name if state.solo else ""),
        pick("calling", "Class", {key: each.name for key, each in classes.items()}),
        Field("look", "Look", "text", required=False, most=LONGEST_LOOK),
        *(
            Field(stat, stat.upper(), "number", least=shares[-1], most=shares[0], default=usual)
            for stat, usual in zip(STATS, shares, strict=True)
        ),
    )
    detail = f"Share out {', '.join(f'{each:+}' if each else '0' for each in shares)}"
    # A solo player is here only by having asked to build one.
    building = Caption("Build a hero", detail, slot=Slot(CREATION, "pencil", -1 if state.solo else 1))
    return [*commands, Command("build", building, build, form), import_command(CREATION, bring)]
