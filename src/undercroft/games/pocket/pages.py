"""What Pocket Dungeon's own web pages need: its place on the home page, and the form for making a hero."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from typing import Any

from msgspec import Struct, structs

from undercroft.engine.dice import derive
from undercroft.engine.errors import BadSetup
from undercroft.games.pocket.camp import package_caption
from undercroft.games.pocket.content import ATTRIBUTES, Content
from undercroft.games.pocket.creation import (
    ATTRIBUTE_USES,
    SWITCHES,
    best_attack,
    build_warnings,
    kit_caption,
    outfitted,
    race_in_words,
)
from undercroft.games.pocket.heroes import complete, race_change, starting_weapons
from undercroft.games.pocket.state import Setup
from undercroft.games.pocket.stats import stats


class Pick(Struct, frozen=True):
    """One radio button or checkbox. With a `reason`, it cannot be picked."""

    value: str
    label: str
    detail: str = ""
    picked: bool = False
    reason: str = ""


def invitation(content: Content, today: date) -> dict[str, Any]:
    """The ready-made heroes, and the dungeon that is the same for everyone today."""
    seed = int(today.strftime("%Y%m%d"))
    package = list(content.packages)[derive(seed, "daily") % len(content.packages)]
    return {
        "heroes": content.professions,
        "daily": {"seed": seed, "monsters": package},
        "daily_monsters": content.packages[package].name,
    }


def setup_form(content: Content, given: Mapping[str, str]) -> dict[str, Any]:
    setup, spent, problem = _lenient_setup(content, given)
    profession, race = content.professions[setup.profession], content.races[setup.race]
    spells = setup.spells
    if setup.spells and len(spells) != content.creation.spells:
        problem = problem or f"Pick exactly {content.creation.spells} spells."
    if spent != setup.points:
        fix = f"{'take back' if spent > setup.points else 'add'} {abs(spent - setup.points)}"
        problem = f"You have spent {spent} of your {setup.points} points: {fix}."
    return {
        "setup": setup,
        "problem": problem,
        "warnings": [] if problem else build_warnings(outfitted(content, setup)),
        "numbers": _numbers(content, setup),
        "title": f"{race.name} {profession.name}",
        "usual_name": profession.ready.name,
        "abilities": [content.abilities[key] for key in profession.abilities],
        "spent": spent,
        "professions": [
            Pick(k, each.name, each.text, k == setup.profession) for k, each in content.professions.items()
        ],
        "races": [
            Pick(k, each.name, race_in_words(each), k == setup.race) for k, each in content.races.items()
        ],
        "bonuses": [
            Pick(name, f"+1 {name.capitalize()}", "", name == setup.race_bonus) for name in race.bonus_to
        ],
        "attributes": [(name, ATTRIBUTE_USES[name], _points(content, setup, name)) for name in ATTRIBUTES],
        "kits": _kits(content, setup),
        "spells": [_kit_pick(content, key, key in spells) for key in content.spells] if setup.spells else [],
        "packages": [
            Pick(key, each.name, package_caption(content, key, 1).detail, key == setup.monsters)
            for key, each in content.packages.items()
        ],
        "switches": {
            key: Pick(str(on), label, "", getattr(setup, key) == on)
            for key, (label, _, on) in SWITCHES.items()
        },
    }


def _lenient_setup(content: Content, given: Mapping[str, str]) -> tuple[Setup, int, str]:
    """As much of a half-filled form as is legal, the points that it spends, and what is wrong with it."""
    switches = {key: on for key, (_, _, on) in SWITCHES.items() if given.get(key) == str(on)}
    wanted = Setup(**switches)
    for key in ("profession", "race", "race_bonus", "monsters"):
        with suppress(BadSetup):
            trial = structs.replace(wanted, **{key: given.get(key) or getattr(wanted, key)})
            complete(content, trial)
            wanted = trial
    usual = complete(content, wanted)
    points = {
        name: int(text) if (text := given.get(name, "")) in map(str, range(11)) else getattr(usual, name)
        for name in ATTRIBUTES
    }
    problem = ""
    try:
        setup = complete(content, structs.replace(wanted, **points))
    except BadSetup as error:
        setup, problem = structs.replace(usual, **points), str(error)
    allowed, kit = starting_weapons(content, setup), given.get("weapon")
    if content.professions[setup.profession].spell_slots and (kit == "" or (kit is None and setup.spells)):
        picked = tuple(
            key for key in dict.fromkeys(given.get("spells", "").split(",")) if key in content.spells
        )
        setup = structs.replace(
            setup, weapon="", spells=picked or setup.spells or ("magic-missile", "shocking-grasp")
        )
    else:
        weapon = next((key for key in (kit, setup.weapon, *allowed) if key in allowed), "")
        setup = structs.replace(setup, weapon=weapon or "", spells=())
    return setup, sum(points.values()), problem


def _points(content: Content, setup: Setup, name: Any) -> list[Pick]:
    change = race_change(content, setup, name)
    return [
        Pick(
            str(points),
            str(points),
            f"{points + change}",
            getattr(setup, name) == points,
            "below 0" * (points < -change),
        )
        for points in range(content.creation.most_per_attribute + 1)
    ]


def _kit_pick(content: Content, key: str, picked: bool, reason: str = "") -> Pick:
    caption = kit_caption(content, key)
    return Pick(
        "" if key == "spells" else key,
        caption.label,
        f"{caption.cost} {caption.detail}".strip(),
        picked,
        reason,
    )


def _kits(content: Content, setup: Setup) -> list[Pick]:
    profession, allowed = content.professions[setup.profession], starting_weapons(content, setup)

    def reason(key: str) -> str:
        if key in allowed:
            return ""
        trained = content.is_one_of(key, profession.gear)
        return f"needs Strength {content.items[key].strength}" if trained else f"not for a {profession.name}"

    weapons = [_kit_pick(content, key, key == setup.weapon, reason(key)) for key in content.creation.weapons]
    no_spells = "" if profession.spell_slots else f"not for a {profession.name}"
    return [*weapons, _kit_pick(content, "spells", bool(setup.spells), no_spells)]


def _numbers(content: Content, setup: Setup) -> dict[str, Any]:
    state = outfitted(content, setup)
    least = state.profession.hp + race_change(content, setup, "max_hp") + 1
    first = content.monsters[content.lineup(setup.monsters, 1)[0]].name
    return {"stats": stats(state), "hp": (least, least + 5), "attack": best_attack(state), "against": first}
