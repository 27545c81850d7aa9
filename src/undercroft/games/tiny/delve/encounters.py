"""Meeting enemies: fighting them, slipping by or talking, and what follows a fight."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from msgspec import structs

from undercroft.dungeon.warren import inward
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import listing
from undercroft.games.tiny import enemies, floor, measure, sheet, turns
from undercroft.games.tiny.delve import treasure
from undercroft.games.tiny.delve.offering import deed, venture
from undercroft.games.tiny.delve.placing import delve_of, for_party, here, party_size, site_of
from undercroft.games.tiny.resting import in_hours
from undercroft.games.tiny.state import Hero, Room, Tiny, Trial
from undercroft.games.tiny.things import EnemyKind
from undercroft.games.tiny.trials import outcome_of, say
from undercroft.roleplay.commands import Command

_WAYS_PAST = {
    "sneaking": ("", "Sneak past", "The party slips by unseen."),
    "persuading": ("speech", "Talk your way past", "They grumble, and let the party by."),
    "appeal": ("speech", "Scare them off", "They think better of it, and scatter."),
    "animals": ("animal", "Speak with them", "They understand, and slink away."),
}


def pack_of(state: Tiny, key: str) -> list[EnemyKind]:
    """As many of that kind as the party's size allows. One that is too much even alone is a young one."""
    numbers, kind = state.content.delve.numbers, state.content.enemies[key]
    budget = for_party(state, numbers.pack_hp) + numbers.harder_hp * (delve_of(state).number - 1)
    if kind.hp > budget:
        return [
            structs.replace(kind, name=f"Young {kind.name.lower()}", hp=budget, actions=numbers.young_actions)
        ]
    danger = (kind.hp + kind.actions * kind.weapon().deals) / 2
    return [kind] * max(1, min(numbers.most_in_a_pack, budget // kind.hp, int(budget / max(1.5, danger))))


def lair_of(state: Tiny) -> list[EnemyKind]:
    """The final foe is cut to the party's size."""
    numbers, content, site = state.content.delve.numbers, state.content, site_of(state)
    harder = numbers.lair_harder * numbers.harder_hp
    hp = for_party(state, numbers.lair_hp) + harder * (delve_of(state).number - 1)
    actions, damage = (
        for_party(state, numbers.lair_actions),
        numbers.lair_damage[min(party_size(state), len(numbers.lair_damage)) - 1],
    )
    foe = structs.replace(content.enemies[site.foe], hp=hp, actions=actions, damage=damage)
    guard = min((content.enemies[key] for key in site.denizens), key=lambda each: each.hp)
    return [foe, *[guard] * min(numbers.most_in_a_pack, for_party(state, numbers.lair_guards))]


def meet(table: Table, state: Tiny, kinds: Sequence[EnemyKind]) -> None:
    moves = 1 + table.draw(state.content.delve.numbers.farthest_start, floor.STREAM)
    state.enemies = {}
    for index, kind in enumerate(kinds):
        enemy = enemies.summon(state, kind, measure.zone_from(measure.CENTRE, moves, index))
        if state.on_grid:
            floor.stand(state, enemy, inward(here(state))[::-1])
        enemies.reveal(table, state, enemy)
    tally = [
        f"{kind.name} (x{number})" if number > 1 else kind.name for kind, number in Counter(kinds).items()
    ]
    say(table, f"{listing(tally)}. {kinds[0].text}", "bad")


def edge_of(room: Room) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The Advantage or Disadvantage that scouting it has earned, on initiative or to spot a trap."""
    scouted = "" if room.done else room.scouted
    return ("forewarned",) * (scouted == "known"), ("misled",) * (scouted == "tried")


def fight(table: Table, state: Tiny, bane: str = "") -> None:
    delve_of(state).stage = "fighting"
    boons, banes = edge_of(here(state))
    turns.start_fight(table, state, state.party, boons, banes + (bane,) * bool(bane))


def standoff_commands(table: Table, state: Tiny, heroes: Sequence[Hero]) -> list[Command]:
    commands = [
        deed("fight", "Fight", "All roll to see who goes first", "swords", partial(fight, table, state))
    ]
    first = state.foes[0]
    for skill, (talks, label, _) in _WAYS_PAST.items() if here(state).holds != "lair" else ():
        if talks in ("", first.kind.talks):
            trials = [Trial("parley", hero.id, label.lower(), skill, target=first.id) for hero in heroes]
            commands += venture(
                table, state, f"way:{skill}", label, trials, "no loot; a failure starts the fight badly"
            )
    return commands


@outcome_of("parley")
def _after_parley(table: Table, state: Tiny, trial: Trial) -> None:
    if not trial.passed:
        return fight(table, state, "caught out")
    table.tell(Note(_WAYS_PAST[trial.skill][2], "story"))
    state.enemies = {}
    here(state).prize = False
    return clear(table, state)


def clear(table: Table, state: Tiny) -> None:
    room, delve = here(state), delve_of(state)
    if room.prize and state.party:
        treasure.find_prize(table, state)
    room.done, room.prize, delve.stage = True, False, "exploring"
    if room.holds == "lair":
        delve.stage = "won"
        table.tell(Note(site_of(state).victory, "story"))


def aftermath(table: Table, state: Tiny) -> None:
    won, room = not state.foes, here(state)
    state.enemies = {}
    for hero in state.party:
        hero.spent = [each for each in hero.spent if not each.startswith("tended-")]
    if not won:
        return _retreat(table, state, room)
    for key, dropped in list(state.ground.items()):
        owner = state.heroes.get(dropped.owner)
        if owner and owner.status != "dead" and not sheet.why_full(owner):
            sheet.give(state, owner, state.ground.pop(key).held, to_hand=True, key=key)
    for fallen in (hero for hero in state.heroes.values() if hero.status == "dead"):
        for key in [
            key for key, held in fallen.items.items() if held.item.magic or held.item.kind == "potion"
        ]:
            treasure.hand_out(table, state, sheet.take(state, fallen, key).item)
    if not room.prize:
        treasure.find_gold(table, state)
    floor.gather(state, room)
    return clear(table, state)


def _retreat(table: Table, state: Tiny, room: Room) -> None:
    delve = delve_of(state)
    if not delve.hours:
        table.tell(Note("With no hours left to regroup in, the party gives up the delve.", "story"))
        state.outcome = "lost"
        return
    lost = min(delve.hours, state.content.delve.numbers.fleeing_hours)
    delve.hours, delve.at, delve.stage = delve.hours - lost, room.parent or floor.GATE, "exploring"
    state.ground, state.dark = {}, here(state).dark
    floor.gather(state, here(state))
    waiting = " The enemies will have recovered." * (not room.done)  # Prowlers move on.
    say(table, f"The party falls back to {here(state).name}, and loses {in_hours(lost)}.{waiting}")
