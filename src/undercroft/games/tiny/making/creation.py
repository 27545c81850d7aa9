"""An adventurer from a recipe: ready-made, or given all at once."""

from functools import partial

from msgspec import structs

from undercroft.dungeon.warren import inward
from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.engine.text import listing, slug
from undercroft.games.tiny import floor, measure, sheet
from undercroft.games.tiny.making import legal
from undercroft.games.tiny.state import Held, Hero, Tiny
from undercroft.games.tiny.things import GROUPS, IMPROVISED, UNARMED, Recipe
from undercroft.games.tiny.trials import say
from undercroft.roleplay.commands import Command, pick

CREATION = "New adventurer"
MOST_HEROES = 40
NAME = Field("name", "Name", required=False, most=legal.LONGEST_NAME)
TRADE = Field("trade", "Family trade", required=False, most=legal.LONGEST_NAME)
BELIEF = Field("belief", "Belief", required=False, most=legal.LONGEST_LINE)


def new_hero(state: Tiny, recipe: Recipe, seat: str) -> Hero:
    """Or IllegalChoice. What the recipe leaves blank is filled in."""
    content = state.content
    if fault := legal.recipe_fault(content, recipe):
        raise IllegalChoice(fault)
    heritage, start, turn = content.heritages[recipe.heritage], content.start, state.serial
    taken = {hero.name for hero in state.heroes.values()}
    hero = Hero(
        id=f"h{state.next_number()}",
        name=recipe.name or next((each for each in start.names if each not in taken), f"Adventurer {turn}"),
        hp=1,
        seat=seat,
        heritage=recipe.heritage,
        icon=recipe.icon or heritage.icon,
        traits=[heritage.trait],
        groups=[recipe.group],
        mastered=[recipe.mastered] * bool(recipe.mastered),
        trade=recipe.trade or start.trades[turn % len(start.trades)],
        belief=recipe.belief or start.beliefs[turn % len(start.beliefs)],
        gold=start.gold,
    )
    weapon = recipe.mastered or IMPROVISED
    if weapon != UNARMED:
        sheet.give(state, hero, Held(content.items[weapon]), to_hand=True)
    for key in recipe.traits:
        gain_trait(state, hero, key)
    gift = content.traits[heritage.trait].gives
    needless = any(
        held.item.family and held.item.family == content.items[gift].family
        for held in hero.items.values()
        if gift
    )
    for key in (*[gift] * bool(gift and not needless), *start.kit):
        sheet.give(state, hero, Held(content.items[key]))
    hero.hp = sheet.max_hp(state, hero)
    seat_hero(state, hero)
    return hero


def gain_trait(state: Tiny, hero: Hero, key: str) -> None:
    trait = state.content.traits[key]
    hero.traits.append(key)
    hero.hp = min(hero.hp + trait.hp * hero.up, sheet.max_hp(state, hero))
    if key == "armor-master":
        hero.armor = state.content.armor_hp
    gift = state.content.items.get(trait.gives)
    if gift and all(held.item != gift for held in hero.items.values()):
        sheet.give(state, hero, Held(gift), to_hand=True)


def seat_hero(state: Tiny, hero: Hero) -> None:
    if len(state.heroes) >= MOST_HEROES:
        raise IllegalChoice(f"A campaign holds {MOST_HEROES} adventurers.")
    beside = next((each.at for each in state.party), measure.CENTRE)
    hero.at = beside
    state.heroes[hero.id] = hero
    if state.on_grid and state.rooms:
        floor.stand(state, hero, inward(floor.room_at(state, beside) or state.rooms[floor.GATE]))
    state.drafts.pop(hero.seat, None)
    if not state.solo:
        state.names[hero.seat] = hero.name
    elif state.delve and state.delve.to_make:
        state.delve.to_make -= 1


def in_a_line(state: Tiny, hero: Hero) -> str:
    traits = listing([state.content.traits[key].name for key in hero.traits[1:]])
    return f"{state.content.heritages[hero.heritage].name}, {hero.hp} HP, {traits}"


def make(table: Table, state: Tiny, recipe: Recipe, seat: str, **given: str) -> None:
    hero = new_hero(state, structs.replace(recipe, **given), seat)
    say(table, f"{hero.name} joins: {in_a_line(state, hero)}.", "good")


def ready_made_commands(table: Table, state: Tiny, seat: str) -> list[Command]:
    taken = {hero.name for hero in state.heroes.values()}
    return [
        Command(
            f"hero:{key}",
            Caption(
                f"{key.capitalize()}",
                each.text,
                group="A ready-made adventurer",
                slot=Slot(CREATION, "user", 1),
            ),
            partial(
                make, table, state, structs.replace(each, name=each.name * (each.name not in taken)), seat
            ),
            (NAME,),
        )
        for key, each in state.content.adventurers.items()
    ]


def build_command(table: Table, state: Tiny, seat: str) -> Command:
    content = state.content

    def build(heritage: str, traits: str, group: str, mastered: str = "", **words: str) -> None:
        chosen = tuple(slug(each) for each in traits.split(",") if each.strip())
        make(
            table,
            state,
            Recipe(name="", heritage=heritage, traits=chosen, group=group, mastered=mastered),
            seat,
            **words,
        )

    types = {key: name for group in (*GROUPS, UNARMED) for key, name in content.weapon_types(group).items()}
    form = (
        NAME,
        pick("heritage", "Heritage", {key: each.name for key, each in content.heritages.items()}),
        Field("traits", "Traits, with commas between them", least=1),
        pick("group", "Weapon group", GROUPS | {UNARMED: "Unarmed"}),
        pick("mastered", "Mastered weapon", types, False),
        TRADE,
        BELIEF,
    )
    shown = Caption(
        "Copy one from paper", "All in one form", rule="adventurers", slot=Slot(CREATION, "pencil", 2)
    )
    return Command("build", shown, build, form)
