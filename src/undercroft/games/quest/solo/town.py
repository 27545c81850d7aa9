"""The town: being given an adventure, fitting out, the return, and downtime."""

from collections.abc import Callable
from functools import partial

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.kit import shop
from undercroft.games.quest.kit.carrying import MOST_ITEMS, of_quality
from undercroft.games.quest.kit.creation import new_hero
from undercroft.games.quest.moves import downtime, growth, travel, wits
from undercroft.games.quest.offering import DOWNTIME, SHOP, roll_command
from undercroft.games.quest.rolling import Attempt, options
from undercroft.games.quest.solo import acts, delving, effects, placing, responses
from undercroft.games.quest.solo.state import HOME
from undercroft.games.quest.solo.telling import hero_of, narrate, tale, villain_of, worded
from undercroft.games.quest.state import Bond, Held, Hero, Quest
from undercroft.games.quest.things import STATS
from undercroft.roleplay.commands import Command
from undercroft.roleplay.events import Applied

PASTIMES = ("recover", "carouse", "bolster", "goal")


def take_the_job(state: Quest) -> None:
    """A companion who has died is replaced. One is good at whichever of WIS and INT the hero is not."""
    story, hero, tables = tale(state), hero_of(state), state.content.solo
    friend = state.heroes.get(story.friend)
    if friend is None or friend.status == "dead":
        lacking = "int" if hero.stats["wis"] >= hero.stats["int"] else "wis"
        callings = [key for key, each in state.content.classes.items() if lacking in each.stats[:3]]
        calling = placing.any_of(state, [key for key in callings if key != hero.calling] or [hero.calling])
        taken = [each.name for each in state.heroes.values()]
        name = placing.any_of(state, [each for each in tables.friends if each not in taken] or tables.friends)
        friend = new_hero(state, calling, name, "")
        story.friend = friend.id
    friend.status, friend.hp = "up", sheet.max_hp(state, friend)
    placing.place_adventure(state)
    if not any(bond.hero == friend.id for bond in hero.bonds):
        hero.bonds = [Bond(friend.id, worded(state, placing.any_of(state, tables.bonds)))]
    hero.coins += tables.numbers.advance


def briefing(state: Quest) -> str:
    advance = count(state.content.solo.numbers.advance, "coin")
    return worded(
        state, f"{villain_of(state).hook} {{patron}} pays you {advance}, and points across {{wild}}."
    )


def announce(table: Table, state: Quest) -> None:
    narrate(table, state, briefing(state))
    table.tell(Applied(worded(state, "{friend} goes with you. Your bond: ") + hero_of(state).bonds[-1].text))


def shop_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    shown, commands = (
        partial(Caption, group="Shop", group_detail=count(hero.coins, "coin"), slot=Slot(SHOP, "store")),
        [],
    )
    owned = [held.item for held in hero.items.values()]
    for key in state.content.solo.wares if len(owned) < MOST_ITEMS else ():
        item = state.content.items[key]
        useless = (item.kind in ("weapon", "armor") and item in owned) or (
            item.kind == "ammo" and not any("far" in each.tags for each in owned)
        )
        if (cost := shop.price(state, hero, item)) <= hero.coins and not useless:
            caption = shown(f"Buy: {item.name}", item.text, count(cost, "coin"))
            commands.append(
                Command(f"buy:{key}", caption, partial(_trade, shop.buy, table, state, hero, key))
            )
    for key, held in hero.items.items():
        if held.item.kind == "treasure" and shop.can_sell(held):
            caption = shown(f"Sell: {held.item.name}", f"For {count(shop.worth(state, held), 'coin')}")
            commands.insert(
                0, Command(f"sell:{key}", caption, partial(_trade, shop.sell, table, state, hero, key))
            )
    return commands


def _trade(
    trade: Callable[[Table, Quest, Hero, str], None], table: Table, state: Quest, hero: Hero, key: str
) -> None:
    delving.move_on(state)  # Or Fate could take back coins that had been spent.
    trade(table, state, hero, key)


def town_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    commands = acts.once(state, "i-know-a-guy", [wits.plain_command(table, state, hero, "i-know-a-guy")])
    if tale(state).number > 1:
        stat, ways = max(STATS, key=partial(sheet.modifier, state, hero)), options(state, "im-back", "how")
        back = roll_command(
            table, state, hero, "im-back", Attempt("im-back", stat), Slot(DOWNTIME, "undo-2"), ways[stat]
        )
        commands += acts.once(state, "im-back", [back])
    return commands + acts.lore_commands(table, state, hero) + shop_commands(table, state, hero)


def go_home(table: Table, state: Quest, hero: Hero) -> None:
    story = tale(state)
    story.phase, story.at = "downtime", ""
    delving.new_scene(state)
    for route in state.land.routes.values():
        route.safe = True
    friend = state.heroes[story.friend]
    if friend.status == "stable":
        harm.heal(table, state, friend, 1, "the road home")
    travel.journey(table, state, hero, HOME)
    state.land.places[HOME].trouble = []
    effects.draw_turn(table, state, "homecoming")
    growth.reach_milestone(table, state)


def _plain_weapon(hero: Hero) -> Held | None:
    weapons = [held for held in sheet.in_use(hero) if held.item.kind == "weapon"]
    return None if any("Masterwork" in held.item.name for held in weapons) else next(iter(weapons), None)


def _pursue(table: Table, state: Quest, hero: Hero) -> None:
    """The Guide names two requirements joined by "or", and the player meets one."""
    if weapon := _plain_weapon(hero):
        weapon.item = of_quality(weapon.item, "masterwork")
        table.tell(Applied(f"A smith will make {hero.name} a {weapon.item.name}: +1 damage.", "good"))
        responses.name_a_price(table, state, "requirement", "It takes one of these. Which?")


def pastimes_left(state: Quest) -> int:
    return state.content.solo.numbers.pastimes - sum(key in tale(state).used for key in PASTIMES)


def downtime_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    def pastime(
        key: str, move: str, detail: str, icon: str, days: int, run: Callable[[], object]
    ) -> list[Command]:
        def spend_days() -> None:
            travel.pass_days(state, days)
            run()

        shown = Caption(state.content.moves[move].name, detail, rule=move, slot=Slot(DOWNTIME, icon))
        return acts.once(state, key, [Command(key, shown, spend_days)])

    def revel(hundreds: int) -> Command:
        coins, attempt = hundreds * downtime.COINS_A_POINT, downtime.carousing(True, hundreds)
        what, first = (
            f"{coins} coins" if coins else "on the house",
            partial(downtime.spend, table, hero, coins),
        )
        return roll_command(
            table, state, hero, f"carouse:{coins}", attempt, Slot(DOWNTIME, "beer"), what, first
        )

    def settle_down() -> None:
        delving.move_on(state)
        tale(state).phase = "parting"

    commands, numbers = growth.level_commands(table, state, hero), state.content.solo.numbers
    if pastimes_left(state) > 0:
        if hero.hp < sheet.max_hp(state, hero) or hero.debilities:
            rest = partial(downtime.recover, table, state, hero, numbers.rest_days, True)
            cured = numbers.rest_days // downtime.DAYS_WITH_A_HEALER
            detail = "All HP" + f", and up to {cured} debilit{'y' if cured == 1 else 'ies'}" * bool(cured)
            commands += pastime("recover", "recover", detail, "bed", numbers.rest_days, rest)
        purses = range(min(numbers.most_carousing, hero.coins // downtime.COINS_A_POINT) + 1)
        commands += acts.once(state, "carouse", map(revel, purses))
        days, gain = downtime.BOLSTERING["week"]
        train = partial(downtime.bolster, table, hero, "week")
        commands += pastime("bolster", "bolster", f"A week: {gain} preparation", "dumbbell", days, train)
        if weapon := _plain_weapon(hero):
            detail, pursue = (
                f"Make your {weapon.item.name} a masterwork",
                partial(_pursue, table, state, hero),
            )
            commands += pastime("goal", "pursue-a-goal", detail, "target", days, pursue)
    last = Caption("Let the days pass", "End your downtime", slot=Slot(DOWNTIME, "sunset", 9))
    return [*commands, Command("settle", last, settle_down), *shop_commands(table, state, hero)]


def parting_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    def finish() -> None:
        state.outcome = "won"

    def again() -> None:
        take_the_job(state)
        table.reveal()

    detail = f"With {hero.fate} Fate, against a harder foe"
    return [
        acts.act(state, "finish", "End the tale here", "You have won", "trophy", finish),
        acts.act(state, "again", "Take on another adventure", detail, "compass", again),
    ]
