"""Adding, building, revealing and editing enemies, and asking how hard they would be."""

from functools import partial
from typing import Any

from msgspec import structs

from undercroft.dungeon.warren import inward
from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice, unknown
from undercroft.engine.table import Table
from undercroft.engine.text import slug
from undercroft.games.tiny import enemies, floor, harm, measure, mending
from undercroft.games.tiny.estimate import estimate
from undercroft.games.tiny.gm.base import ELEMENT, ENEMIES, RUNNING, number, order
from undercroft.games.tiny.making.characters import MOST_DAMAGE
from undercroft.games.tiny.state import Blow, Enemy, Tiny
from undercroft.games.tiny.things import EnemyKind
from undercroft.games.tiny.trials import confide, say
from undercroft.roleplay.commands import Command, pick

DISTANCES = {
    "near": "Near",
    "far": "Far",
    "close": "Close",
    "3": "Far: 3 moves",
    "4": "Far: 4 moves",
    "6": "Far: 6 moves",
}
_MOVES = {"close": 0, "near": 1, "far": 2}
_STYLES = {"light": "Light melee", "heavy": "Heavy melee", "ranged": "Ranged", "magic": "Magic"}
# The adventurers' traits that do something for an enemy.
_BORROWED = (
    "berserker",
    "brawler",
    "cleave",
    "cold-affinity",
    "cold-blooded",
    "dark-fighter",
    "dark-vision",
    "defender",
    "diehard",
    "fire-affinity",
    "fleet-of-foot",
    "goblin-agility",
    "lucky",
    "marksman",
    "opportunist",
    "quick-shot",
    "resolute",
    "shield-bearer",
)
MOST_HP = 999


def moves_away(distance: str) -> int:
    return _MOVES[distance] if distance in _MOVES else int(distance)


def room_field(state: Tiny, label: str = "Room") -> Field:
    here = floor.room_at(state, state.party[0].at) if state.party else None
    rooms = {key: each.name + " (in fog)" * (not each.seen) for key, each in state.rooms.items()}
    return pick(
        "room",
        label,
        rooms,
        False,
        next((key for key, each in state.rooms.items() if each is here), floor.GATE),
    )


def _bring_on(
    table: Table,
    state: Tiny,
    kind: EnemyKind,
    room: str,
    many: int = 1,
    distance: str = "near",
    shown: str = "yes",
) -> None:
    if not state.fight:
        enemies.clear_fallen(state)
    if len(state.enemies) + many > enemies.MOST_ENEMIES:
        raise IllegalChoice(f"A scene holds {enemies.MOST_ENEMIES} enemies: remove some first.")
    origin = next((hero.at for hero in state.party), measure.CENTRE)
    for _ in range(many):
        enemy = enemies.summon(
            state, kind, measure.zone_from(origin, moves_away(distance), len(state.enemies))
        )
        if state.on_grid:
            floor.stand(state, enemy, inward(state.rooms[room])[::-1])
        if shown == "yes" and floor.is_open_ground(state, enemy.at):
            enemies.reveal(table, state, enemy)
        confide(
            table,
            f"{enemy.name} {'lies in wait' if enemy.hidden else 'appears'}, with {kind.hp} HP.",
            enemy.hidden,
        )


def _traits(state: Tiny, typed: str) -> tuple[str, ...]:
    keys = tuple(
        dict.fromkeys(slug(each) for each in typed.split(",") if each.strip() and slug(each) != "none")
    )
    usable = [key for key, each in state.content.traits.items() if each.kind == "enemy" or key in _BORROWED]
    for key in keys:
        if key not in usable:
            raise IllegalChoice(unknown("enemy trait", key, usable))
    return keys


def _styled(style: str) -> dict[str, Any]:
    return {
        "weight": "heavy" if style == "heavy" else "light",
        "reach": style if style in ("ranged", "magic") else "melee",
    }


def _adding_commands(table: Table, state: Tiny) -> list[Command]:
    content = state.content
    where = room_field(state) if state.on_grid else pick("distance", "Range", DISTANCES, False, "near")
    placing = (
        number("many", "How many", 1, 1, 12),
        where,
        pick("shown", "Seen", {"yes": "At once", "no": "Hidden"}, False, "yes"),
    )

    def add(enemy: str, room: str = str(where.default), **given: Any) -> None:
        _bring_on(table, state, content.enemies[enemy], room, **given)

    def build(
        name: str,
        threat: str,
        hp: int = 0,
        attack: str = "Attack",
        style: str = "light",
        actions: int = 2,
        mastered: str = "no",
        element: Any = "plain",
        traits: str = "",
        room: str = str(where.default),
        **given: Any,
    ) -> None:
        level = content.threats[threat]
        if hp and not level.least <= hp <= level.most:
            raise IllegalChoice(f"A {level.name} enemy has {level.least} to {level.most} HP, not {hp}.")
        kind = EnemyKind(
            name=name,
            hp=hp or level.least + min(level.most - level.least, 6) // 2,
            attack=attack,
            actions=actions,
            mastered=mastered == "yes",
            element=element.replace("plain", ""),
            traits=_traits(state, traits),
            **_styled(style),
        )
        _bring_on(table, state, kind, room, **given)

    ready = {
        key: f"{each.name} ({content.threat_of(each.hp).name}, {each.hp} HP)"
        for key, each in sorted(content.enemies.items(), key=lambda each: each[1].hp)
    }
    levels = {key: f"{each.name}: {each.text}" for key, each in content.threats.items()}
    making = (
        Field("name", "Name", least=1, most=40),
        pick("threat", "Threat level", levels),
        Field("hp", "HP, if not the usual", "number", False, 1, MOST_HP),
        pick("style", "Attacks as", _STYLES, False, "light"),
        Field("attack", "Attacks with", required=False, most=40),
        number("actions", "Actions", 2, 0, 4),
        pick("mastered", "Dice", {"no": "2d6", "yes": "3d6: mastered"}, False, "no"),
        ELEMENT,
        Field("traits", "Traits, with commas between them", required=False),
    )
    return [
        order(
            "enemy",
            "Bring on enemies",
            Slot(RUNNING, "skull", 1),
            add,
            pick("enemy", "Enemy", ready),
            *placing,
        ),
        order(
            "build-enemy", "Build an enemy", Slot(ENEMIES, "hammer"), build, *making, *placing, rule="enemies"
        ),
    ]


def _card_commands(table: Table, state: Tiny, enemy: Enemy) -> list[Command]:
    kind, bonus = enemy.kind, state.content.numbers.description_damage
    styled_as: str = kind.weight if kind.reach == "melee" else kind.reach

    def reward() -> None:
        author, enemy.last_hit_by = state.heroes[enemy.last_hit_by], ""
        harm.wound(table, state, Blow(enemy.id, bonus, f"{author.name}'s fine description"))

    def show() -> None:
        enemies.reveal(table, state, enemy)
        say(table, f"{enemy.name} appears.")

    def edit(
        hp: int = enemy.hp,
        most: int = kind.hp,
        name: str = kind.name,
        damage: int = kind.weapon().deals,
        actions: int = kind.actions,
        style: str = styled_as,
        traits: str = "",
    ) -> None:
        restyled = _styled(style) if style != styled_as else {}
        dealt = kind.damage if damage == kind.weapon().deals else damage  # Left alone, it follows the style.
        changed = structs.replace(
            kind, name=name, hp=max(most, hp), damage=dealt, actions=actions, **restyled
        )
        enemies.refit(enemy, structs.replace(changed, traits=_traits(state, traits)) if traits else changed)
        enemy.hp = hp
        mending.mend(state)
        words = f"{hp}/{enemy.kind.hp} HP, {enemy.kind.weapon().deals} damage, {actions} actions"
        confide(table, f"The Game Master edits {enemy.name}: {words}.", enemy.hidden)

    def remove() -> None:
        del state.enemies[enemy.id]
        confide(table, f"{enemy.name} is gone.", enemy.hidden)

    def card(verb: str, label: str, run: Any, *form: Field) -> Command:
        shown = Caption(f"{label}: {enemy.name}", target=enemy.mark or enemy.id, slot=Slot(ENEMIES, "skull"))
        return Command(f"{verb}:{enemy.id}", shown, run, form)

    editing = (
        Field("name", "Name", required=False, most=40, default=kind.name),
        number("hp", "HP", enemy.hp, 0, MOST_HP),
        number("most", "Most HP", kind.hp, 1, MOST_HP),
        number("damage", "Damage", kind.weapon().deals, 1, MOST_DAMAGE),
        number("actions", "Actions", kind.actions, 0, 4),
        pick("style", "Attacks as", _STYLES, False, styled_as),
        Field("traits", "Traits, or none", required=False, default=", ".join(kind.traits)),
    )
    commands = [card("reveal", "Reveal", show)] * (enemy.hidden and floor.is_open_ground(state, enemy.at))
    commands += [card("reward", f"+{bonus} for the description", reward)] * bool(
        enemy.last_hit_by and enemy.up
    )
    return [*commands, card("edit", "Edit", edit, *editing), card("remove", "Remove", remove)]


def _estimate_commands(table: Table, state: Tiny) -> list[Command]:
    standing = state.standing_enemies
    by_room = {
        key: [each for each in standing if each.at in room.squares] for key, room in state.rooms.items()
    }
    groups = {key: found for key, found in by_room.items() if found} if state.on_grid else {"": standing}

    def run(key: str) -> None:
        confide(table, estimate(state, groups[key]).text())

    return [
        order(
            f"estimate:{key}".rstrip(":"),
            f"How hard is {state.rooms[key].name if key else 'this'}?",
            Slot(RUNNING, "scale", 2),
            partial(run, key),
            detail="Bots fight it out, for your eyes only",
            rule="difficulty",
        )
        for key in groups
        if standing and any(hero.up for hero in state.party)
    ]


def foe_commands(table: Table, state: Tiny) -> list[Command]:
    cards = [each for enemy in state.enemies.values() for each in _card_commands(table, state, enemy)]
    return _adding_commands(table, state) + _estimate_commands(table, state) + cards
