"""The rules reference for warbands and campaigns, written from the packs."""

from collections.abc import Iterable

from undercroft.engine.text import by_faces, counted, listing
from undercroft.engine.views import Topic
from undercroft.games.frostgrave.campaign.loot import loot_in_words
from undercroft.games.frostgrave.campaign.survival import FATES, fates_by_face
from undercroft.games.frostgrave.campaign.wording import item_effect, stat_value
from undercroft.games.frostgrave.content import Content


def campaign_topics(content: Content) -> list[Topic]:
    return [*_warband_topics(content), *_tally_topics(content), *_ready_made_topics(content)]


def _warband_topics(content: Content) -> list[Topic]:
    rules, figures = content.campaign, content.figures

    def weapons(keys: Iterable[str]) -> str:
        return listing([content.item_name(key).lower() for key in keys], "or")

    schools = " ".join(
        f"{key.capitalize()}: aligned with {listing([each.capitalize() for each in school.aligned])}, "
        f"opposed to {school.opposed.capitalize()}."
        for key, school in content.schools.items()
    )
    prices = ", ".join(f"{content.item_name(key)} {price}" for key, price in rules.house.prices.items())
    texts = {
        ("warband", "Building a warband"): (
            f"The wizard is free, and has {rules.gold} gold crowns (gc) for an apprentice "
            f"({figures['apprentice'].cost} gc) and up to {rules.most_soldiers} soldiers. Each caster has a "
            f"{weapons(rules.free_weapons)} for nothing; a {weapons(rules.other_weapons)} costs "
            f"{rules.weapon_price} gc. Gold comes back for what you give up only before the first game."
        ),
        ("schools", "Schools and starting spells"): (
            f"A new wizard knows {rules.own_spells} spells of its own "
            "school, one from each aligned school, and "
            f"{rules.neutral_spells} from different neutral schools. An aligned spell is "
            f"{content.numbers.aligned_casting} harder to cast, a neutral one "
            f"{content.numbers.neutral_casting} and an opposed one {content.numbers.opposed_casting}. "
            f"{schools}"
        ),
        ("vault", "Items and the vault"): (
            f"A wizard carries {figures['wizard'].slots} items and an apprentice "
            f"{figures['apprentice'].slots}, weapons included; a soldier carries one, and an animal none. "
            "The rest waits in the vault. House rules: only casters take scrolls, and items sell for these "
            f"prices in gc: {prices}."
        ),
    }
    return [Topic(key, title, "Warbands", text) for (key, title), text in texts.items()]


def _tally_topics(content: Content) -> list[Topic]:
    rules, house, worth = content.campaign, content.campaign.house, content.campaign.experience
    caps = ", ".join(f"{stat.capitalize()} {stat_value(stat, cap)}" for stat, cap in house.caps.items())
    soldier, caster = (
        _ranges(FATES[fate] for fate in fates_by_face(fates))
        for fates in (rules.survival.soldier, rules.survival.caster)
    )
    injured = listing([injury.stat.capitalize() for injury in house.injuries], "or")
    finds = " ".join(
        f"A {name.replace('-', ' ')} is "
        f"{listing([f'{content.item_name(key)} ({item_effect(content, key)})' for key in keys], 'or')}."
        for name, keys in house.finds.items()
    )
    texts = {
        ("campaign", "Playing on"): (
            "After the tally, finish with that game's result or take the warband into a new dungeon. It "
            "keeps its experience, gold, items and injuries. The computer's warband hires and improves too."
        ),
        ("experience", "Experience"): (
            f"{worth.spell} for each spell cast and {worth.treasure} for each treasure secured. For enemy "
            f"figures that the wizard brings down: {worth.soldier} a soldier, {worth.apprentice} the "
            f"apprentice and {worth.wizard} the wizard."
        ),
        ("levels", "Levels"): (
            f"Each {worth.level} experience buys +1 to a stat, which the apprentice shares; -1 to a casting "
            "number; or the spell in a grimoire, which is used up. House rules: no casting number goes below "
            f"{house.lowest_casting_number}, and the highest stats are {caps}."
        ),
        ("survival", "Survival"): (
            f"Each figure that went down rolls a d20. Soldier: {soldier}. Caster: {caster}. House rules: an "
            f"injury takes {house.injury_loss} from {injured}, at most {house.most_injuries} from each; "
            "badly hurt is "
            f"{house.hurt} Health less at the start of the next game; the dead lose what they carried; and a "
            "dead wizard's apprentice, or else a newcomer, takes over with the same spells and no experience."
        ),
        ("loot", "Loot"): (
            f"A d20 for each treasure secured. {_ranges(map(loot_in_words, rules.loot))}. House rules: a "
            f"grimoire or a scroll is rolled for its school and then its spell. {finds}"
        ),
    }
    return [Topic(key, title, "Campaigns", text) for (key, title), text in texts.items()]


def _ready_made_topics(content: Content) -> list[Topic]:
    topics = []
    for key, ready in content.campaign.warbands.items():
        kinds = ["wizard", *["apprentice"] * bool(ready.apprentice), *ready.soldiers]
        text = (
            f"{ready.school.capitalize()}. {ready.text}. {counted(content.figures[k].name for k in kinds)}. "
            f"Spells: {', '.join(content.spells[spell].name for spell in ready.spells)}."
        )
        topics.append(Topic(key, ready.name, "Ready-made warbands", text))
    return topics


def _ranges(results: Iterable[str]) -> str:
    """A die's results, face by face, as "1-4 dead; 5 lost"."""
    return "; ".join(f"{faces} {result}" for faces, result in by_faces(results))
