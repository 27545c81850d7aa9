"""What the commands of every scene share: a plain command, once a scene, gear and the companion's help."""

from collections.abc import Callable, Iterable
from functools import partial

from msgspec import structs

from undercroft.engine.choices import Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.quest import kit, sheet
from undercroft.games.quest.moves import fate, wits
from undercroft.games.quest.offering import BASIC
from undercroft.games.quest.solo import knowledge
from undercroft.games.quest.solo.telling import able_friend, tale, worded
from undercroft.games.quest.state import Hero, Quest
from undercroft.roleplay.commands import Command

STORY = "Scene"
_HELPS_WITH = {"books": "spout-lore", "pipeleaf": "parley", "keg": "carouse", "rummage": "its own command"}


def act(
    state: Quest, name: str, label: str, detail: str, icon: str, run: Callable[[], object], rule: str = ""
) -> Command:
    return Command(
        name,
        lambda: Caption(worded(state, label), worded(state, detail), rule=rule, slot=Slot(STORY, icon)),
        run,
    )


def once(state: Quest, key: str, commands: Iterable[Command]) -> list[Command]:
    """One of these works once a scene. That is noted before the roll, so Fate does not give it back."""

    def noting(command: Command) -> Command:
        def run() -> None:
            tale(state).used.append(key)
            command.run()

        return structs.replace(command, run=run)

    return [] if key in tale(state).used else [noting(each) for each in commands]


def unfolded(commands: Iterable[Command]) -> list[Command]:
    """Out of their group, for when they are all that the question is about."""

    def caption(command: Command) -> Caption:
        return structs.replace(command.caption(None), group="")

    return [structs.replace(each, shown=partial(caption, each)) for each in commands]


def lore_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    if not (knowledge.useful(state) or knowledge.interesting(state)):
        return []
    about = worded(state, "on {villain}")
    return once(state, "spout-lore", [wits.plain_command(table, state, hero, "spout-lore", what=about)])


def class_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    """A move that is aimed at no foe works once a scene, and only where it would do some good."""
    commands = []
    for command in kit.talent_commands(table, state, hero):
        _, key, target = (*command.name.split(":"), "")[:3]
        talent, ally = state.talent(key), state.heroes.get(target, hero)
        best = talent.strong
        mends = (best.heal and ally.hp < sheet.max_hp(state, ally)) or (best.cure and ally.debilities)
        if talent.aim == "foe":
            commands.append(command)
        elif mends or (ally is hero and (best.text or (not best.heal and state.foes_in_view))):
            commands += once(state, key, [command])
    return commands


def help_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    """What can be added to the next roll."""
    friend, commands = able_friend(state), []
    for command in wits.aid_commands(table, state, friend) if friend else ():
        shown = Caption(
            worded(state, "{friend} Aids you"),
            worded(state, "+1 to your next roll. A miss may hurt {friend}"),
            rule="aid",
            slot=Slot(BASIC, "handshake", 20),
        )
        commands += once(state, "aid", [structs.replace(command, name="aid", shown=shown)])
    return commands + [each for each in fate.bonus_commands(table, state, hero) if "preparation" in each.name]


def gear_commands(table: Table, state: Quest, hero: Hero, moves: list[Command]) -> list[Command]:
    """Gear that helps with a move shows beside that move only, and of several alike only the first shows."""
    open_moves = {"", *(each.name.partition(":")[0] for each in moves)}
    found: dict[tuple[str, ...], Command] = {}
    for command in kit.gear_commands(table, state, hero):
        verb, key, *how = (*command.name.split(":"), "")
        if verb == "drop" and sheet.load(hero) > sheet.capacity(state, hero):
            found[verb,] = command
        elif key in hero.items and verb != "stow":
            item = hero.items[key].item
            if verb != "use" or _HELPS_WITH.get(item.effect, "") in open_moves:
                found.setdefault((verb, item.name, *how), command)
    return list(found.values())
