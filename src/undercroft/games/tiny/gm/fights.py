"""Starting and ending fights, and playing the enemies."""

from functools import partial

from undercroft.engine.choices import Blocked, Caption, Slot
from undercroft.engine.table import Table
from undercroft.games.tiny import enemies, floor, flow, tactics, turns
from undercroft.games.tiny.acts import listing
from undercroft.games.tiny.acts.base import FIGHT, perform
from undercroft.games.tiny.gm.base import EVERYONE, RUNNING, heroes_meant, named, order
from undercroft.games.tiny.state import Enemy, Tiny
from undercroft.games.tiny.trials import request, say
from undercroft.roleplay.commands import Command, pick

_START = Slot(FIGHT, "swords")


def enemy_in_hand(state: Tiny) -> Enemy | None:
    """The one that the Game Master is playing."""
    movers = [each for each in state.enemies.values() if each.to_act and not state.enemies_act]
    return min(movers, key=lambda each: (each.turn != "acting", each.id != state.chosen), default=None)


def _lurking(state: Tiny) -> list[Enemy]:
    """Those that spring out if a fight starts with none in sight."""
    hidden = [each for each in state.enemies.values() if each.hidden and each.up]
    return [each for each in hidden if floor.is_open_ground(state, each.at)]


def _why_no_fight(state: Tiny) -> str:
    if not any(hero.up for hero in state.party):
        return "no adventurer is on their feet"
    return "bring on an enemy first" * (not (state.foes or _lurking(state)))


def blocked(state: Tiny) -> list[Blocked]:
    if enemy := enemy_in_hand(state):
        return listing.blocked_of(state, enemy)
    reason = "" if state.fight else _why_no_fight(state)
    return [Blocked("fight", "Start a fight", reason, slot=_START)] * bool(reason)


def _before_commands(table: Table, state: Tiny) -> list[Command]:
    def start(without: str = "") -> None:
        for enemy in [] if state.foes else _lurking(state):
            enemies.reveal(table, state, enemy)
            say(table, f"{enemy.name} appears.")
        enemies.clear_fallen(state)
        turns.start_fight(table, state, [hero for hero in state.party if hero.id != without])

    def early(who: str) -> None:
        for hero in heroes_meant(state, who):
            if hero in unrolled:
                request(table, state, turns.initiative(hero))

    unrolled = [
        hero for hero in state.party if not (hero.initiative or turns.is_rolling_initiative(state, hero))
    ]
    commands = []
    if not _why_no_fight(state):
        commands.append(
            order(
                "fight", "Start a fight", _START, start, detail="All roll to see who goes first", rule="turns"
            )
        )
        if len(state.party) > 1:
            absent = pick("without", "Who is elsewhere", named(state.party))
            commands.append(
                order(
                    "fight-without",
                    "Start a fight without someone",
                    Slot(RUNNING, "swords", 9),
                    start,
                    absent,
                )
            )
    if unrolled:
        who = pick("who", "Who", {EVERYONE: "Everyone"} | named(unrolled))
        commands.append(
            order(
                "early",
                "Ask for initiative early",
                Slot(RUNNING, "timer", 9),
                early,
                who,
                detail="It is kept for the fight",
            )
        )
    return commands


def _enemy_commands(table: Table, state: Tiny, enemy: Enemy) -> list[Command]:
    def choose(key: str) -> None:
        state.chosen = key

    def play_out() -> None:
        while (mover := enemy_in_hand(state)) is not None:
            perform(table, state, mover, tactics.best_act(state, mover))

    others = [each for each in state.foes if each.to_act and each is not enemy and enemy.turn == "ready"]
    return [
        *listing.commands_of(table, state, enemy),
        *(
            Command(
                f"play:{each.id}",
                Caption("Play it now", target=each.mark, slot=Slot(FIGHT, "hand")),
                partial(choose, each.id),
            )
            for each in others
        ),
        order("play-out", "Play them all for me", Slot(FIGHT, "fast-forward", 10), play_out),
    ]


def hurry_commands(table: Table, state: Tiny, section: str, but: str = "") -> list[Command]:
    return [
        order(
            f"hurry:{hero.id}",
            f"Stop waiting for {hero.name}",
            Slot(section, "fast-forward", 11),
            partial(flow.stop_waiting, table, state, hero),
            detail="The program plays for them",
        )
        for hero in flow.is_waited_for(state)
        if hero.seat != but
    ]


def fight_commands(table: Table, state: Tiny) -> list[Command]:
    def hand_over() -> None:
        state.enemies_act = not state.enemies_act
        say(
            table,
            "The enemies act by themselves." if state.enemies_act else "The Game Master plays the enemies.",
        )

    commands = _enemy_commands(table, state, enemy) if (enemy := enemy_in_hand(state)) else []
    commands += hurry_commands(table, state, FIGHT)  # Or a terminal's first choice would end the fight.
    if state.fight:
        finish = partial(turns.end_fight, table, state, "The Game Master ends the fight.")
        commands.append(order("end-fight", "End the fight", Slot(FIGHT, "flag", 12), finish))
        commands += [
            order(
                f"enlist:{hero.id}",
                f"Bring {hero.name} into the fight",
                _START,
                partial(turns.enlist, table, state, hero),
            )
            for hero in state.party
            if not hero.fighting
        ]
    else:
        commands += _before_commands(table, state)
    label, now = (
        ("Play the enemies myself", "They act by themselves")
        if state.enemies_act
        else ("Let the enemies act by themselves", "You play them")
    )
    commands.append(order("enemies-act", label, Slot(RUNNING, "bot", 6), hand_over, detail=f"{now} now"))
    return commands
