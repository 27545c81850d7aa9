"""The rules reference for classes, their moves, foes, items and the terms on a sheet."""

from msgspec import structs

from undercroft.engine.text import count, listing
from undercroft.engine.views import Topic
from undercroft.games.quest.content import Content
from undercroft.games.quest.kit import wording
from undercroft.games.quest.things import DEBILITIES, Calling, Tag, Thing

_HOUSE = " (House content: ours, and not the game's author's.)"
TAGS: dict[Tag, str] = {
    "hand": "A range: near enough to grapple. Any melee weapon strikes here, and so do fists.",
    "close": "A range: a sword's length away.",
    "reach": "A range: a spear's length away, up to some ten feet.",
    "near": "A range: a short shot or a throw away.",
    "far": "A range: a long shot away, but within earshot.",
    "applied": "The victim must swallow it, or be dosed with care. It is no use on a blade.",
    "armored": "1 armor. Two armored things still give 1, but a +1 armor adds to it.",
    "clumsy": "-1 to every roll while it is in hand or worn. Each clumsy thing counts.",
    "dangerous": "Handled in haste, it may go wrong. The Guide says how.",
    "deflecting": "+1 to Defend, and on a 7 or more you take 1 less damage.",
    "forceful": "A hit drives a foe back one range, and knocks anybody out of cover.",
    "ignores-armor": "Neither armor nor cover lessens its damage.",
    "messy": "Its wounds are gruesome. The damage is the same.",
    "piercing": "The target's armor counts for 1 less.",
    "precise": "Hack and Slash with it uses DEX, if that is better than STR.",
    "ration": "One use is a day's meal, which healing at camp needs.",
    "reload": "After each shot it must be reloaded.",
    "slow": "It takes too long to use with a foe in sight.",
    "stun": "A hit does no damage. A foe loses its next attack; a hero is dazed for the next roll.",
    "thrown": "Volley with it needs no ammo, but then it must be recovered.",
    "touch": "It works on contact, so a weapon can be coated with it.",
    "two-handed": "It leaves no hand for a shield or a second weapon.",
    "worn": "It does nothing until it is put on, and takes up no hand.",
}
_SHEET = {
    "Stats": "STR, DEX, CON, INT, WIS and CHA are added to rolls. A new hero shares out {stats}. "
    "That follows Dungeon World. Max HP is the class's HP plus CON, which is a house rule.",
    "Damage": "Fists do 1, and a weapon 2 unless it says otherwise. Armor is subtracted, and can cancel a "
    "hit. Foes that attack together do the worst one's damage, {further_attacker:+} "
    "for each other. At 0 HP a hero takes "
    "their Last Breath.",
    "Cover": "Partial cover is +1 armor while it lasts. Full cover, a house rule from Dungeon World, is "
    "{full_cover:+}.",
    "Load": "A hero carries their class's load plus STR, which is a house rule, and whatever their "
    "transport holds. With more weight than that, every roll is at {overloaded}.",
    "Debilities": ", ".join(f"{name} is {{debility}} {stat.upper()}" for stat, name in DEBILITIES.items())
    + ". Each is held only once, and none changes max HP. Rest or a healing potion removes one.",
    "Forward and ongoing": "A forward changes one roll, and an ongoing every roll until it is dropped. "
    "Neither changes damage. One with a condition waits until you say that it applies. A class move's "
    "forward replaces any that you already have from that move.",
    "Spellcasting": "A spell is a roll, and is never used up. Short of a 10+ it has a backlash, which armor "
    "does not stop. While Fate has made a caster's magic wild, that does {wild_backlash} more damage, "
    "and a 6- also brings the debility of the spell's stat." + _HOUSE,
}


def topics(content: Content) -> list[Topic]:
    def topic(key: str, thing: Thing, section: str, text: str) -> Topic:
        return Topic(key, thing.name, section, text + _HOUSE * thing.house)

    shares = listing([f"{each:+}" if each else "0" for each in content.numbers.best_first])
    numbers = structs.asdict(content.numbers) | {"stats": shares}
    found = [
        Topic(title.lower().replace(" ", "-"), title, "The sheet", text.format(**numbers))
        for title, text in _SHEET.items()
    ]
    found += [
        topic(key, each, "Classes", _calling_text(content, each)) for key, each in content.classes.items()
    ]
    for key, each in sorted(content.talents.items(), key=lambda pair: pair[1].spell):
        owners = [one.name for one in content.classes.values() if key in (*one.starting, *one.advanced)]
        whose = f"{listing(owners)}, from level {each.level}. " * bool(owners)
        section = "Spells" if each.spell else "Class moves"
        found.append(topic(key, each, section, whose + wording.talent_text(content, each)))
    found += [topic(key, each, "Items", wording.item_text(each)) for key, each in content.items.items()]
    found += [Topic(f"tag-{tag}", wording.titled(tag), "Tags", text) for tag, text in TAGS.items()]
    return found + [topic(key, each, "Foes", wording.foe_text(each)) for key, each in content.foes.items()]


def _calling_text(content: Content, calling: Calling) -> str:
    starting, advanced = (
        listing([content.talents[key].name for key in keys]) or "none"
        for keys in (calling.starting, calling.advanced)
    )
    kit = listing([*(content.items[key].name for key in calling.kit), count(calling.coins, "coin")])
    return (
        f"{calling.text} HP {calling.hp} + CON, load {calling.load} + STR. "
        f"Best at {calling.stats[0].upper()}. Starting moves: {starting}. Advanced moves: {advanced}. "
        f"Kit: {kit}."
    )
