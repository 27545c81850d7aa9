"""The parts of a sheet that are a tap away: gear, moves and bonds."""

from undercroft.engine.views import Fact, Panel
from undercroft.games.quest import sheet
from undercroft.games.quest.kit import wording
from undercroft.games.quest.kit.faults import content_faults, hero_faults
from undercroft.games.quest.kit.reference import topics
from undercroft.games.quest.state import Held, Hero, Quest

__all__ = ["content_faults", "detail_panels", "hero_faults", "topics"]


def detail_panels(state: Quest, hero: Hero) -> list[Panel]:
    gear = [Fact(held.item.name, _marks(held), held.item.text) for held in hero.items.values()]
    load = f"Load {sheet.load(hero)}/{sheet.capacity(state, hero)}"
    people = [Fact("Look", note=hero.look)] * bool(hero.look)
    people += [Fact("Bond", note=wording.bond_text(state, hero, bond)) for bond in hero.bonds]
    people += [Fact("Follower", note=each) for each in hero.followers]
    return [
        Panel(f"{hero.id}-gear", f"{hero.name}'s gear", load, facts=gear, side=False),
        Panel(f"{hero.id}-moves", f"{hero.name}'s moves", facts=_moves(state, hero), side=False),
        Panel(f"{hero.id}-bonds", f"{hero.name}'s look and bonds", facts=people, side=False),
    ]


def _marks(held: Held) -> str:
    marks = {
        "worn" if "worn" in held.item.tags else "in hand": held.equipped and not held.thrown,
        "to be recovered": held.thrown,
        "unloaded": held.unloaded,
        f"coated with {wording.titled(held.coating)}": held.coating,
    }
    # As a tag, "worn" would read as if it were being worn.
    tags = [mark for mark in wording.item_marks(held.item, held.uses, held.ammo) if mark != "worn"]
    return ", ".join([*(mark for mark, holds in marks.items() if holds), *tags])


def _moves(state: Quest, hero: Hero) -> list[Fact]:
    facts = []
    for key in dict.fromkeys([*hero.talents, *(key for key, each in state.own_moves.items() if each.stat)]):
        talent = state.talent(key)
        kind = "custom" if key in state.own_moves else "spell" if talent.spell else ""
        facts.append(Fact(talent.name, kind, wording.talent_text(state.content, talent)))
    return facts + [
        Fact(wording.named(state.content, key), "house rule", text) for key, text in state.house_rules.items()
    ]
