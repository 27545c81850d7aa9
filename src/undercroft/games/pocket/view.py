"""What the player sees. Pocket Dungeon hides nothing but the dice to come."""

from undercroft.dungeon.mapview import map_door
from undercroft.dungeon.squares import point
from undercroft.engine.text import count
from undercroft.engine.views import Fact, MapRoom, MapView, Meter, Panel, Scene, Token
from undercroft.games.pocket.deeds import SECTIONS
from undercroft.games.pocket.foes import condition_of, foes, monster_facts
from undercroft.games.pocket.harm import killer
from undercroft.games.pocket.inventory import item_in_words, item_name
from undercroft.games.pocket.narration import barrier_state, epilogue, room_in_words, tips
from undercroft.games.pocket.powers import POWERS
from undercroft.games.pocket.rolls import chance
from undercroft.games.pocket.rooms import boss_found
from undercroft.games.pocket.state import Chest, Effect, Monster, Pocket
from undercroft.games.pocket.stats import spell_attack, stats
from undercroft.games.pocket.threat import Intent, intents, worst_loss

_INTENTS: dict[Intent, str] = {
    "idle": "waits",
    "down": "down",
    "cower": "afraid",
    "open": "summons",
    "attack": "attacks",
    "shoot": "shoots",
    "advance": "moves",
}
_LEGEND = (
    Fact("@", "you"),
    Fact("A", "a monster"),
    Fact("$", "chest"),
    Fact("L", "locked"),
    Fact("T", "trapped"),
    Fact("^", "your spikes"),
    Fact("*", "special room"),
    Fact("~", "kept for the room behind a door"),
)


def scene(state: Pocket) -> Scene:
    if state.phase in ("creation", "birth"):
        return Scene(status="A new hero")
    panels = [_hero_panel(state), *_monster_panels(state), *_sheet_panels(state)]
    in_dungeon = state.phase == "dungeon" or state.outcome is not None
    return Scene(
        status=status(state),
        panels=panels,
        map=_map(state) if in_dungeon else None,
        warnings=[*_peril(panels[0].meters[0]), *_warnings(state)],
        foes=foes(state),
        sections=SECTIONS,
        progress=_progress(state),
        description=room_in_words(state) if state.phase == "dungeon" else "",
        tips=tips(state),
        epilogue=epilogue(state) if state.outcome else (),
    )


def summary(state: Pocket) -> str:
    if state.phase == "creation":
        return "A new hero"
    return f"{state.hero.name} the {state.profession.name}: {status(state)}"


def status(state: Pocket) -> str:
    content = state.content
    extension = " (our extension)" if content.tiers_beyond(state.package, state.tier) else ""
    dungeon = f"Tier {state.tier}{extension}, {content.packages[state.package].name}"
    if state.phase != "dungeon":
        return f"{dungeon}, conquered" if state.phase == "camp" else dungeon
    if state.killed_by:
        return f"{dungeon}, fell to {killer(state)} in room {state.room.number}"
    where = f"room {state.room.number}" + ("" if boss_found(state) else f" of {content.dungeon.boss_room}")
    return f"{dungeon}, {where}" + (f", round {state.fight.round}" if state.fight else "")


def _progress(state: Pocket) -> Meter:
    content = state.content
    boss = content.monsters[content.lineup(state.package, state.tier)[3]].name
    last = content.dungeon.boss_room
    beyond = " (ours)" * bool(content.tiers_beyond(state.package, state.tier))
    slain = state.phase == "camp" or any(room.boss and room.status != "held" for room in state.rooms)
    return Meter(
        "Room" if state.tier == 1 else f"Tier {state.tier}{beyond}, room",
        min(last, state.room.number),
        last,
        f"{boss} {'is slain' if slain else 'waits'}",
    )


def _hero_panel(state: Pocket) -> Panel:
    hero, current = state.hero, stats(state)
    refill = state.phase == "dungeon" and state.room.status == "cleared" and hero.ap < current.max_ap
    facts = [
        Fact("Str", current.strength),
        Fact("Agi", current.agility),
        Fact("Will", current.willpower),
        Fact("Move", current.movement),
        Fact("Armor", current.armor),
        Fact("Fudge", hero.fudge),
        Fact("Bonus", hero.rating),
    ]
    if hero.gold or state.phase == "camp":
        facts.append(Fact("Gold", hero.gold))
    if attack := current.attack:
        facts.append(Fact(attack.name, f"{attack.bonus:+}, {attack.damage} dmg" + " x2" * attack.paired))
    facts += [_effect_fact(state, effect) for effect in {e.source: e for e in hero.effects}.values()]
    if state.fight and state.fight.chilled:
        facts.append(Fact("Chilled", icon="snowflake"))
    return Panel(
        "hero",
        hero.name,
        f"{state.content.races[hero.race].name} {state.profession.name}",
        [
            Meter(
                "HP", hero.hp, current.max_hp, at_risk=min(hero.hp, worst_loss(state)) if state.fight else 0
            ),
            Meter("AP", hero.ap, current.max_ap, f"+{current.refill} soon" if refill else ""),
        ],
        facts,
        icon=hero.profession,
    )


def _effect_fact(state: Pocket, effect: Effect) -> Fact:
    entry, icon = state.content.entry(effect.source), state.content.icon(effect.source)
    if entry.duration and entry.gives:
        rooms = effect.rooms - (state.fight is None and state.room.status == "explored")
        return Fact(entry.name, note=count(rooms, "room"), icon=icon)
    return Fact(
        entry.name,
        f"+{effect.amount}" if effect.source in POWERS and POWERS[effect.source].amounts else "",
        icon=icon,
    )


def _monster_panels(state: Pocket) -> list[Panel]:
    if state.fight is None:
        return []
    plans = {monster.letter: intent for monster, intent in intents(state)}
    kinds: dict[str, list[Monster]] = {}
    for monster in state.fight.monsters:
        kinds.setdefault(monster.kind, []).append(monster)
    return [
        Panel(
            f"monster:{key}",
            state.content.monsters[key].name,
            meters=[
                Meter(each.letter, each.hp, each.max_hp, _doing(each, plans[each.letter])) for each in group
            ],
            facts=monster_facts(state, group[0]),
            tone="bad",
        )
        for key, group in kinds.items()
    ]


def _doing(monster: Monster, intent: Intent) -> str:
    doing = "" if intent == "advance" and monster.tangled else _INTENTS[intent]
    return ", ".join(filter(None, (doing, condition_of(monster))))


def _sheet_panels(state: Pocket) -> list[Panel]:
    hero, content, growth = state.hero, state.content, state.content.growth
    names = [item_name(content, item) for item in hero.pack]
    kinds = {name: item.kind for name, item in zip(names, hero.pack, strict=True)}
    spells = [
        Fact(
            content.spells[spell.kind].name,
            f"{content.spells[spell.kind].ap} AP",
            ", ".join(
                filter(None, (item_in_words(content, spell), "memorized" * (spell.kind in hero.memorized)))
            ),
            content.icon(spell.kind),
        )
        for spell in hero.book
    ]
    abilities = [
        Fact(each.name, f"{each.ap} AP" if each.ap else "", each.fill(each.brief), content.icon(key))
        for key in state.profession.abilities
        for each in [content.abilities[key]]
    ]
    to_fudge = growth.kills_per_fudge - state.kills % growth.kills_per_fudge
    to_rating = growth.rooms_per_rating - state.explored % growth.rooms_per_rating
    sheets = {
        "Equipped": [
            Fact(content.items[item.kind].name, "", item_in_words(content, item), content.icon(item.kind))
            for item in hero.worn()
        ],
        "Pack": [
            Fact(name, f"x{names.count(name)}".removesuffix("x1"), icon=content.icon(kind))
            for name, kind in kinds.items()
        ],
        "Spells": spells,
        "Abilities": abilities,
        "Tallies": [
            Fact("Slain", state.kills, f"next Fudge Point in {count(to_fudge, 'kill')}"),
            Fact("Explored", state.explored, f"next Bonus Rating in {count(to_rating, 'room')}"),
            Fact("Gold", hero.gold),
        ],
    }
    return [Panel(title.lower(), title, facts=facts, side=False) for title, facts in sheets.items() if facts]


def _map(state: Pocket) -> MapView:
    plan, specials = state.plan, state.content.special_rooms
    rooms = [
        MapRoom(
            str(room.number),
            [point(square) for square in squares],
            "current" if index == state.here else "unexplored" if room.status == "held" else "explored",
            specials[room.special].name if room.special else "",
        )
        for index, (room, squares) in enumerate(zip(state.rooms, plan.rooms, strict=True))
    ]
    doors = [map_door(door) for door in plan.doors.values()]
    return MapView(plan.width, plan.height, point(state.hero.square), rooms, doors, _tokens(state), _LEGEND)


def _tokens(state: Pocket) -> list[Token]:
    hero, fight = state.hero, state.fight
    tokens = [Token("hero", point(hero.square), "@", hero.name, hero.profession)]
    monsters = [*(fight.monsters if fight else ()), *(each for room in state.rooms for each in room.lurkers)]
    tokens += [
        Token(
            "foe",
            point(each.square),
            each.letter or "m",
            state.name(each),
            state.content.look.tokens.get(each.kind, "beast"),
            (each.hp, each.max_hp),
        )
        for each in monsters
    ]
    tokens += [
        Token("hazard", point(square), "^", "Spikes", "spikes") for square in (fight.traps if fight else ())
    ]
    tokens += [_chest_token(chest) for chest in state.chests]
    for room, squares in zip(state.rooms, state.plan.rooms, strict=True):
        if room.special:
            name = state.content.special_rooms[room.special].name
            tokens.append(
                Token("feature" if room.uses else "scenery", point(squares[-1]), "*", name, room.special)
            )
    if state.setup.layout == "hand":
        claimed = [square for door in state.plan.doors.values() for square in door.claim]
        tokens += [Token("scenery", point(square), "~", "Kept for a room", "claim") for square in claimed]
    return tokens


def _chest_token(chest: Chest) -> Token:
    if chest.open:
        return Token("scenery", point(chest.square), "", f"Chest {chest.number}, empty", "chest-open")
    condition = barrier_state(chest)
    mark = "$" + {"locked": "L", "trapped": "T", "closed": ""}[condition]
    return Token(
        "treasure", point(chest.square), mark, f"Chest {chest.number}, {condition}", f"chest-{condition}"
    )


def _peril(hp: Meter) -> list[str]:
    return ["The monsters could kill you this round."] if 0 < hp.value <= hp.at_risk else []


def _warnings(state: Pocket) -> list[str]:
    if state.fight is None or state.outcome or not state.fight.monsters:
        return []
    spells, hero = state.content.spells, state.hero
    attacks = [
        spell_attack(state, key) for key in hero.memorized if spells[key].range and spells[key].ap <= hero.ap
    ]
    attacks += filter(None, [stats(state).attack])
    weakest = min(monster.defense for monster in state.fight.monsters)
    if any(attack.damage and chance(attack.bonus, weakest) for attack in attacks):
        return []
    return ["Unaided, you cannot hurt these monsters. Use an ability or an item, flee, or abandon the run."]
