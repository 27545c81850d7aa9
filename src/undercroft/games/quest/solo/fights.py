"""What the hero can do with foes in sight."""

from functools import partial

from undercroft.engine.table import Table
from undercroft.games.quest import harm, sheet
from undercroft.games.quest.moves import fighting, wits
from undercroft.games.quest.solo import acts, delving, effects, encounters, responses
from undercroft.games.quest.solo.telling import able_friend, narrate, tale, villain_of, worded
from undercroft.games.quest.state import Foe, Hero, Quest
from undercroft.roleplay.commands import Command


def menace_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    foe = state.foes.get(tale(state).menace)
    if not (foe and foe.hp and able_friend(state)):
        return []
    defend = [
        each for each in fighting.defend_commands(table, state, hero) if each.name == f"defend:{foe.id}"
    ]

    def leave() -> None:
        delving.move_on(state)
        responses.let_friend_be_hit(table, state)

    return [*defend, acts.act(state, "stand-by", "Let {friend} take the blow", "No roll", "user-x", leave)]


def fight_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    story, foes = tale(state), _one_of_each(state)
    aimed = {"", *state.heroes, *(foe.id for foe in foes)}
    attacks = [
        each for each in fighting.attack_commands(table, state, hero) if each.name.split(":")[1] in aimed
    ]
    moves = [each for each in acts.class_commands(table, state, hero) if _third(each.name) in aimed]
    # A caster's likeliest attack is a spell.
    commands = moves + attacks if hero.stats["str"] < 1 > hero.stats["dex"] - 1 else attacks + moves
    if not all(fighting.melee_weapons(hero, foe) for foe in foes):
        close = partial(encounters.close_in, table, state)
        closing = acts.act(state, "close", "Close in", "To fight hand to hand", "footprints", close)
        commands.insert(
            len(commands) if attacks or any(_third(each.name) in state.foes for each in moves) else 0, closing
        )
    elif any(_can_shoot(hero, foe) for foe in foes):
        back = wits.defy_command(table, state, hero, "dex", responses.RANGE, "fall back to shoot")
        commands.append(back)
    if villain := state.foes.get(story.villain_id):
        commands = _villain_commands(table, state, hero, villain) + commands
        commands += [] if "want" in story.known else acts.lore_commands(table, state, hero)
    elif story.fight == "wary" and (cost := responses.bribe(state)) and effects.bites(state, cost):
        what = f"offer {'food' if 'rations' in cost.does else 'coin'}"
        commands.append(wits.plain_command(table, state, hero, "parley", responses.FOES, what))
    way, what = (
        (responses.SNEAK, "slip past")
        if story.fight == "wary"
        else (responses.FLEE, f"flee, threat +{state.content.solo.numbers.fleeing}")
    )
    return [*commands, wits.defy_command(table, state, hero, "dex", way, what)]


def _third(name: str) -> str:
    return (*name.split(":"), "", "")[2]


def _one_of_each(state: Quest) -> list[Foe]:
    """Of foes that are alike, the most hurt stands for them all, which keeps the menu short."""
    found: dict[tuple[str, str], Foe] = {}
    for foe in sorted(state.foes_in_view, key=lambda each: each.hp):
        found.setdefault((foe.kind.name, foe.range), foe)
    return list(found.values())


def _can_shoot(hero: Hero, foe: Foe) -> bool:
    distant = Foe(foe.id, foe.kind, foe.name, foe.hp, "near")
    weapons = [held for held in hero.items.values() if held.equipped and held.item.kind == "weapon"]
    return any(not held.thrown and not fighting.why_no_shot(hero, held, distant) for held in weapons)


def _villain_commands(table: Table, state: Quest, hero: Hero, villain: Foe) -> list[Command]:
    story, damage, commands = tale(state), state.content.solo.numbers.bane, []

    def brandish() -> None:
        story.bane, hero.last_roll, villain.dazed = "spent", 0, True
        del story.known["bane"]
        narrate(table, state, "You raise {bane}. {villain} reels, and will lose an attack.")
        harm.hurt_foe(table, state, villain, harm.Blow([("its bane", damage)], ("ignores-armor",)))

    if story.bane == "held":
        commands.append(acts.act(state, "bane", "Raise {bane}", f"{damage} damage, no roll", "sun", brandish))
    ways = villain_of(state).gambit.ways
    stat = max(ways, key=partial(sheet.modifier, state, hero))
    what = f"{ways[stat]}, for {state.content.solo.numbers.gambit} damage"
    gambit = wits.defy_command(table, state, hero, stat, responses.GAMBIT, what)
    commands += acts.unfolded(acts.once(state, responses.GAMBIT, [gambit]))
    if "want" in story.known and state.content.solo.numbers.parley_divisor * villain.hp <= villain.kind.hp:
        what = worded(state, "offer {villain} terms")
        parley = wits.plain_command(table, state, hero, "parley", responses.VILLAIN, what)
        commands += acts.once(state, "parley", [parley])
    return commands
