"""Sheets and enemies' cards."""

from undercroft.engine.text import count
from undercroft.engine.views import Fact, Meter, Panel
from undercroft.games.tiny import measure, reference, sheet
from undercroft.games.tiny.asking import STANDING, standing
from undercroft.games.tiny.state import Enemy, Figure, Held, Hero, Tiny
from undercroft.games.tiny.things import GROUPS

_STATUS = {"dying": "Dying", "failing": "Last Save", "dead": "Dead"}
_ALERT = "circle-alert"


def states_of(figure: Figure) -> list[Fact]:
    flags = {
        _STATUS.get(figure.status, ""): not figure.up and isinstance(figure, Hero),
        "Fled": figure.fled,
        "Focused": figure.focused,
        "Evading": figure.evading,
        f"{'Advantage' if figure.sway and figure.sway.helps else 'Disadvantage'} next": figure.sway,
    }
    words = [each for each, holds in flags.items() if holds] + [
        each.capitalize() for each in figure.conditions
    ]
    return [Fact(each, icon=_ALERT) for each in words]


def _wear(held: Held) -> str:
    flags = {"broken": held.broken, "no ammo": held.empty, "unloaded": held.unloaded and not held.empty}
    return ", ".join(word for word, holds in flags.items() if holds)


def hero_panel(state: Tiny, hero: Hero, side: bool) -> Panel:
    """Its facts are what is in hand, and then its states, which have icons."""
    meters = [Meter("HP", hero.hp, sheet.max_hp(state, hero))]
    meters += [Meter("Armor", hero.armor, state.content.armor_hp)] * sheet.is_armored(hero)
    facts = [Fact(held.item.name, note=_wear(held)) for held in hero.items.values() if held.in_hand]
    facts += [Fact(count(hero.actions, "action"), icon=_ALERT)] * (hero.to_act and hero.up)
    subtitle = state.content.heritages[hero.heritage].name
    return Panel(hero.id, hero.name, subtitle, meters, facts + states_of(hero), side, icon=hero.icon)


def detail_panels(state: Tiny, hero: Hero) -> list[Panel]:
    content = state.content
    traits = [
        Fact(content.traits[key].name, "used" * (key in hero.spent), content.traits[key].text)
        for key in hero.traits
    ]
    tally: dict[tuple[str, str], int] = {}
    for held in hero.items.values():
        note = " ".join(filter(None, (_wear(held) and f"({_wear(held)})", reference.item_text(held.item))))
        tally[held.item.name, note] = tally.get((held.item.name, note), 0) + 1
    gear = [Fact(name, f"x{number}" * (number > 1), note) for (name, note), number in tally.items()]
    masteries = [
        content.items[key].name for key in hero.mastered if sheet.has_mastered(hero, content.items[key])
    ]
    about = [
        Fact("Proficient", ", ".join(GROUPS.get(key, key.capitalize()) for key in hero.groups) or "none"),
        Fact("Mastered", ", ".join(masteries) or "none"),
        Fact("Trade", hero.trade),
        Fact("Belief", note=hero.belief),
        Fact("XP", hero.xp) if state.setup.growth == "xp" else Fact("Sessions", hero.sessions),
        *(Fact(STANDING[key].label, note=STANDING[key].answers[standing(hero, key)]) for key in hero.answers),
    ]
    parts = {"Traits": traits, "Gear": [*gear, Fact("Gold", hero.gold)], "Background": about}
    return [
        Panel(f"{hero.id}-{name.lower()}", f"{hero.name}'s {name}", facts=facts, side=False)
        for name, facts in parts.items()
    ]


def enemy_panel(state: Tiny, enemy: Enemy, viewer: Figure | None) -> Panel:
    """Its key is its token's mark, which is how a command finds both."""
    kind = enemy.kind
    placed = viewer and viewer is not enemy and enemy.up
    facts = [Fact(measure.range_in_words(state, viewer.at, enemy.at))] if viewer and placed else []
    facts += [
        Fact(reference.attack_text(kind)),
        Fact(count(enemy.actions if enemy.to_act else kind.actions, "action")),
    ]
    facts += [
        Fact(state.content.traits[key].name) for key in enemy.traits if state.dark or key != "dark-vision"
    ] + states_of(enemy)
    facts += [Fact("unloaded")] * any(held.unloaded for held in enemy.items.values())
    status = "hidden" if enemy.hidden else "down" if not enemy.up else ""
    return Panel(
        enemy.mark or enemy.id,
        enemy.name,
        status,
        [Meter("HP", enemy.hp, kind.hp)],
        facts,
        tone="bad",
        icon=kind.icon,
    )


def draft_panel(state: Tiny, answers: list[str]) -> Panel:
    """An adventurer in the making, as far as it has got."""
    content = state.content
    heritage = content.heritages[answers[0]]
    traits = [content.traits[key] for key in (heritage.trait, *answers[1:]) if key in content.traits]
    facts = [Fact(each.name, note=each.text) for each in traits] + [
        Fact(GROUPS[key]) for key in answers if key in GROUPS
    ]
    hp = heritage.hp + sum(each.hp for each in traits)
    return Panel("draft", "You", heritage.name, [Meter("HP", hp, hp)], facts, icon=heritage.icon)
