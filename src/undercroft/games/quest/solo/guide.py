"""The program as Guide: what the rules call in solo play."""

from functools import partial

from msgspec import structs

from undercroft.engine.choices import SOLO_SEAT, Slot
from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.table import Table
from undercroft.engine.text import slug
from undercroft.engine.views import Topic
from undercroft.games.quest import kit, playing, sheet
from undercroft.games.quest.content import Content
from undercroft.games.quest.kit.creation import new_hero
from undercroft.games.quest.kit.limits import LONGEST_NAME
from undercroft.games.quest.moves import fate
from undercroft.games.quest.solo import acts, delving, effects, fights, placing, rulings, town, wandering
from undercroft.games.quest.solo.checks import content_faults, faults
from undercroft.games.quest.solo.placing import redraw_secrets
from undercroft.games.quest.solo.scenes import scene
from undercroft.games.quest.solo.state import HOME, Adventure
from undercroft.games.quest.solo.telling import hero_of, narrate, tale, villain_of, worded
from undercroft.games.quest.state import Hero, Quest
from undercroft.roleplay.commands import Command, OpenTable, take_one
from undercroft.roleplay.oracle import oracle_commands
from undercroft.roleplay.rules import typed_option
from undercroft.roleplay.talk import talk_commands

__all__ = ["begin", "content_faults", "faults", "redraw_secrets", "scene", "step", "topics"]

BUILD, STURDY = "build", "fighter"
_BRIEFED = "briefed"
_REFERENCE = {
    "Solo play": "The program is the Guide. Cross the wilds, find the villain's lair, win by force or by "
    "terms, and come home. Knowledge moves, Aid, and class moves that are aimed at no foe each work once a "
    "scene. Answers are always true. All of solo play is our own house rules.",
    "Threat": "The adventure is lost at {clock} threat. A miss adds {miss}, a camp on the road "
    "{road_rest}, a camp in the dungeon {dungeon_rest}, fleeing {fleeing}, and being knocked senseless "
    "{knocked_out}. At {guard_at} the villain gains a guard.",
    "Solo fights": "Foes keep their distance only while you roll 10+. On a 7-9, any at close quarters that "
    "the move did not answer attack as well. Foes that are only watching can be slipped past, or bought off.",
    "The companion": "Your companion holds your bond, takes the other of Scout Ahead and Navigate, and can "
    "Aid once a scene, at the risk of being hurt on a miss. Defend them, and they strike back.",
    "The villain": "Each has a bane, guarded in a side room, that deals {bane} damage. Each also wants "
    "something: learn what, and at {parley_at} of its HP it will Parley. If you flee, it mends {mends} its "
    "wounds.",
    "The lair": "Once in the fight you may Defy Danger to turn the lair against the villain, for {gambit} "
    "damage. At {fury_at} HP the villain answers with a danger of its own.",
    "Doom": "With no Fate left, every miss draws a hard move, and Last Breath fails.",
    "The oracle": "Ask a yes/no question, and say how likely a yes is. A d10 answers, and a d6 adds "
    '"but" on a 1 or "and" on a 6. It is for your own story, and changes nothing that has been placed.',
}


def begin(state: Quest) -> None:
    state.adventure, calling = Adventure(), slug(state.setup.hero) or STURDY
    if calling != BUILD and calling not in state.content.classes:
        raise BadSetup(unknown("hero", state.setup.hero, [*state.content.classes, BUILD]))
    name = typed_option("name", state.setup.name, LONGEST_NAME)
    state.land.places[HOME].name = placing.any_of(state, state.content.solo.towns)
    if calling != BUILD:
        hero = new_hero(state, calling, name or placing.any_of(state, state.content.solo.heroes), SOLO_SEAT)
        _start(state, hero)


def _start(state: Quest, hero: Hero) -> None:
    tale(state).hero = hero.id
    town.take_the_job(state)


def step(table: Table, state: Quest) -> None:
    story = tale(state)
    if story.phase == "making":
        _ask(table, state, "Who are you?", kit.creation_commands(table, state, SOLO_SEAT))
        if made := state.hero_at(SOLO_SEAT):
            _start(state, made)
            table.reveal()
        return
    if story.phase == "town" and _BRIEFED not in story.used:
        story.used.append(_BRIEFED)
        town.announce(table, state)
        return
    hero, since = hero_of(state), state.serial
    prompt, commands = _situation(table, state, hero)
    fated = fate.fate_commands(table, state, hero)
    if hero.status in ("dying", "sealed") or effects.out_of_time(state):  # Nobody should lose by one key.
        fated = [_foremost(state, each) for each in fated]
        commands = (fated if effects.out_of_time(state) else fated[::-1]) + commands
    else:
        commands += fated
    commands += oracle_commands(table)
    _ask(
        table, state, prompt, commands + talk_commands(table, state, SOLO_SEAT, sheet.stat_names(state, hero))
    )
    if not state.outcome:
        rulings.run_the_world(table, state, since)
    playing.keep_in_bounds(state)
    _ready_bonuses(hero_of(state))
    if hero_of(state).status == "dead":
        _lose(table, state)


def _foremost(state: Quest, command: Command) -> Command:
    """A page lists commands by section, and would fold these away below the ending."""
    shown = structs.replace(command.caption(state), group="", slot=Slot(acts.STORY, "sparkles", -1))
    return structs.replace(command, shown=shown)


def _ask(table: Table, state: Quest, prompt: str, commands: list[Command]) -> None:
    take_one(table, state, {SOLO_SEAT: lambda: commands}, OpenTable(True, prompt, lambda seat: []))


def _ready_bonuses(hero: Hero) -> None:
    """There is nobody to ask whether a bonus's condition holds, so it does."""
    hero.forwards = [
        structs.replace(each, condition="") if each.condition else each for each in hero.forwards
    ]


def _lose(table: Table, state: Quest) -> None:
    state.outcome = "lost"
    narrate(table, state, "" if tale(state).victory else villain_of(state).doom)


def _situation(table: Table, state: Quest, hero: Hero) -> tuple[str, list[Command]]:
    """The question, and the commands that fit it. An ending is a command too, so that Fate can come first."""
    story = tale(state)
    if sealed := rulings.sealed_fate(state):
        die = partial(rulings.carry_out, table, state, sealed, next(iter(sealed.options)))
        return "Death holds the gate for you.", [
            acts.act(state, "die", "Go through", "The tale ends", "skull", die)
        ]
    if effects.out_of_time(state):
        lose = partial(_lose, table, state)
        return "The threat is full.", [
            acts.act(state, "lose", "It is too late", "The tale ends", "hourglass", lose)
        ]
    if own := [each for each in state.pending.values() if each.owner == hero.id]:
        first = min(
            own,
            key=lambda each: (each.kind not in ("dying", "bargain"), each.kind == "navigate", each.number),
        )
        if first.kind != "navigate" or (hero.status == "up" and not story.fight):
            picks = [
                each
                for each in playing.own_picks(table, state, hero)
                if each.name.split(":")[1] == str(first.number)
            ]
            return first.prompt + f" Pick {first.picks}." * (first.picks > 1), acts.unfolded(picks)
    if not sheet.can_act(hero):
        detail = f"Hours pass: threat +{state.content.solo.numbers.knocked_out}"
        return "You lie senseless.", [
            acts.act(state, "wake", "Come to", detail, "sunrise", partial(delving.come_to, table, state))
        ]
    if menaced := fights.menace_commands(table, state, hero):
        return worded(state, "{friend} is under attack."), menaced
    prompt, commands = _open_scene(table, state, hero)
    helps = (
        acts.help_commands(table, state, hero)
        if story.phase in ("road", "dungeon") and not story.victory
        else []
    )
    if story.phase == "parting":
        return prompt, commands
    return prompt, commands + helps + acts.gear_commands(table, state, hero, commands)


def _open_scene(table: Table, state: Quest, hero: Hero) -> tuple[str, list[Command]]:
    story = tale(state)
    if story.hazard:
        return "How do you meet it?", acts.unfolded(wandering.hazard_commands(table, state, hero))
    if state.foes_in_view:
        return "What do you do?", fights.fight_commands(table, state, hero)
    if story.phase == "town":
        commands = wandering.set_out_commands(table, state, hero) + town.town_commands(table, state, hero)
        return worded(state, villain_of(state).goal), commands
    if story.phase == "downtime":
        return f"Downtime: time for {town.pastimes_left(state)} more.", town.downtime_commands(
            table, state, hero
        )
    if story.phase == "parting":
        return "Is the tale told?", town.parting_commands(table, state, hero)
    return "What do you do?", (wandering.room_commands if story.room else wandering.road_commands)(
        table, state, hero
    )


def topics(content: Content) -> list[Topic]:
    numbers = structs.asdict(content.solo.numbers) | content.solo.numbers.in_words
    return [
        Topic(slug(title), title, "Solo play", text.format(**numbers)) for title, text in _REFERENCE.items()
    ]
