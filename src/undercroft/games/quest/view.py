"""What a seat sees. Hidden foes, places and notes are left out here, for every seat but the Guide's."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from undercroft.engine.events import added_up
from undercroft.engine.text import count
from undercroft.engine.views import Fact, Meter, Panel, Scene, Topic
from undercroft.games.quest import kit, sheet
from undercroft.games.quest.kit import wording
from undercroft.games.quest.moves.fighting import COVER
from undercroft.games.quest.state import STARTING_FATE, Boost, Foe, Hero, Land, Quest
from undercroft.games.quest.things import DEBILITIES, RANGES, STATS
from undercroft.roleplay.shown import ShownTable, shown_table
from undercroft.roleplay.state import GUIDE

REACH = "Strikes at"
_TUCKED = (
    "Adventure",
    "Downtime",
    "Gear",
    "Shop",
    "Sheet",
    "Map",
    "Results",
    "Notes",
    "Sheets",
    "Homebrew",
    "Table",
)
_TUCKED_IN_SOLO = ("Gear", "Shop", "Oracle")
_STATUS = {
    "dying": "Dying",
    "stable": "Senseless",
    "sealed": "Death's own",
    "dead": "Dead",
    "retired": "Retired",
}


class Shown(Struct, frozen=True):
    """Heroes and foes are the scene's panels, under their ids. `solo` is the solo game's own."""

    table: ShownTable
    own_hero: str
    land: Land
    goals: list[str]
    solo: Any = None
    heroes: Sequence[str] = ()  # Their ids, which also begin the keys of their other panels.


def scene(state: Quest, seat: str | None) -> Scene:
    own, is_guide = state.hero_at(seat or "-"), seat == GUIDE
    heroes = sorted(state.party, key=lambda hero: hero is not own)
    foes = [foe for foe in state.foes.values() if is_guide or (not foe.hidden and (foe.hp or not state.solo))]
    panels = [hero_panel(state, hero, side=hero is own or state.solo) for hero in heroes]
    panels += [foe_panel(foe, is_guide) for foe in foes]
    panels += [panel for hero in heroes for panel in kit.detail_panels(state, hero)]
    table = shown_table(
        state, seat, lambda hero: state.heroes[hero].seat or state.players[0], house_topics(state)
    )
    return Scene(
        status=whereabouts(state),
        panels=panels,
        tucked=_TUCKED_IN_SOLO if state.solo else _TUCKED,
        description=f"{whereabouts(state)}: {count(len(state.foes_in_view), 'foe')} in sight.",
        warnings=table.warnings(seat),
        epilogue=[summary(state)] * bool(state.outcome),
        own=Shown(
            table,
            own.id if own else "",
            known_land(state.land, is_guide),
            list(state.goals.values()),
            heroes=[hero.id for hero in heroes],
        ),
    )


def house_topics(state: Quest) -> list[Topic]:
    own = [
        Topic(key, each.name, "House move", wording.talent_text(state.content, each))
        for key, each in state.own_moves.items()
    ]
    return own + [
        Topic(key, wording.named(state.content, key), "House wording", words)
        for key, words in state.house_rules.items()
    ]


def summary(state: Quest) -> str:
    return f"Dungeon Quest: {state.title}, {', '.join(hero.name for hero in state.party) or 'no heroes'}"


def whereabouts(state: Quest) -> str:
    land = state.land
    where = f"On the way to {land.places[land.heading].name}" if land.heading else land.places[land.at].name
    return f"{where}, day {land.day}"


def known_land(land: Land, is_guide: bool) -> Land:
    places = {key: place for key, place in land.places.items() if is_guide or not place.hidden}
    routes = {key: route for key, route in land.routes.items() if set(route.ends) <= places.keys()}
    return Land(places, routes, land.at, land.heading, land.travelled, land.day, land.has_the_drop)


def hero_panel(state: Quest, hero: Hero, side: bool) -> Panel:
    """Its facts are the six stats, then its numbers, and then its conditions, which have icons."""
    calling = state.content.classes[hero.calling]
    meters = [
        Meter("HP", hero.hp, sheet.max_hp(state, hero)),
        Meter("Fate", hero.fate, STARTING_FATE),
        Meter("XP", hero.xp, max(hero.xp, sheet.xp_to_level(hero))),
    ]
    facts = [
        Fact(
            stat.upper(),
            f"{sheet.modifier(state, hero, stat):+}",
            DEBILITIES[stat] * (stat in hero.debilities),
        )
        for stat in STATS
    ]
    facts += [
        Fact("Armor", added_up(sheet.armor_parts(state, hero))),
        Fact("Load", f"{sheet.load(hero)}/{sheet.capacity(state, hero)}"),
        Fact("Coins", hero.coins),
    ]
    facts += [Fact(words, icon="circle-alert") for words in _conditions(state, hero)]
    return Panel(hero.id, hero.name, f"{calling.name} {hero.level}", meters, facts, side, icon=calling.icon)


def _conditions(state: Quest, hero: Hero) -> list[str]:
    def boost(each: Boost, kind: str) -> str:
        when = each.condition or (each.move and f"to {each.move.replace('-', ' ')}")
        return f"{each.amount:+} {kind}: {each.source}" + f", {when}" * bool(when) + " (in use)" * each.ready

    flags = {
        _STATUS.get(hero.status, ""): hero.status != "up",
        COVER[hero.cover]: hero.cover,
        "Dazed": hero.dazed,
        "Doomed": not hero.fate,
        "Wild magic": hero.wild_magic,
        "Resists potions": hero.potion_resistant,
        "Aided": hero.aided_by,
        f"{hero.preparation} preparation" + " (1 in use)" * hero.prepared: hero.preparation,
    }
    return [
        *(words for words, holds in flags.items() if holds),
        *(each.replace("-", " ").title() for each in hero.poisons),
        *(boost(each, "forward") for each in hero.forwards),
        *(boost(each, "ongoing") for each in hero.ongoing),
        *(f"{amount:+} ongoing: {name}" for name, amount in sheet.encumbrances(state, hero)),
    ]


def foe_panel(foe: Foe, is_guide: bool) -> Panel:
    marks = [
        *(tag for tag in foe.kind.tags if tag not in RANGES),
        *foe.poisons,
        *["dazed"] * foe.dazed,
        *[COVER[foe.cover].lower()] * bool(foe.cover),
    ]
    facts = [Fact("Range", foe.range), Fact("Armor", foe.kind.armor), Fact("Damage", foe.kind.damage)]
    reach = "/".join(each for each in RANGES if each in foe.kind.tags)
    facts += [Fact(REACH, reach)] * bool(reach)
    facts += [Fact(mark.replace("-", " "), icon="tag") for mark in marks]
    facts += [Fact(f"Instinct: {foe.kind.instinct}", icon="brain")] * (is_guide and bool(foe.kind.instinct))
    status = "hidden" if foe.hidden else "" if foe.hp else "down"
    return Panel(
        foe.id, foe.name, status, [Meter("HP", foe.hp, foe.kind.hp)], facts, tone="bad", icon=foe.kind.icon
    )
