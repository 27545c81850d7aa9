"""A move's, an item's or a foe's rules in words, written out from its numbers."""

from undercroft.engine.text import count, listing
from undercroft.games.quest.content import Content
from undercroft.games.quest.state import Bond, Boost, Hero, Quest
from undercroft.games.quest.things import FoeKind, Item, Outcome, Talent


def titled(key: str) -> str:
    return key.replace("-", " ").title()


def named(content: Content, key: str) -> str:
    """A move of any kind."""
    found = content.moves.get(key) or content.talents.get(key)
    return found.name if found else "spell rolls" if key == "spell" else titled(key)


def talent_text(content: Content, talent: Talent) -> str:
    sentences = [*_roll(talent), *_passives(content, talent)]
    sentences += [f"Needs {named(content, talent.needs)}"] * bool(talent.needs)
    return " ".join([talent.text, *(f"{each.rstrip('.')}." for each in sentences)]).strip()


def _roll(talent: Talent) -> list[str]:
    if talent.stat is None:
        return []
    aim = {
        "self": "",
        "ally": " for the whole party" if talent.area else " for an ally or yourself",
        "foe": " against every foe" if talent.area else " against a foe",
    }[talent.aim]
    reach = f" at {listing(talent.ranges, 'or')} range" * bool(talent.ranges)
    stat = "no stat" if talent.stat == "nothing" else talent.stat.upper()
    bands = {"10+": talent.strong, "7-9": talent.weak, "6-": talent.miss}
    return [
        f"{'Cast' if talent.spell else 'Roll'} with {stat}{aim}{reach}",
        *(f"{band}: {words}" for band, each in bands.items() if (words := _outcome(each))),
    ]


def _outcome(outcome: Outcome) -> str:
    tags = f" ({', '.join(outcome.tags).replace('-', ' ')})" * bool(outcome.tags)
    effects = {
        "your melee damage" + f" {outcome.damage:+}" * bool(outcome.damage) + tags: outcome.weapon,
        f"{outcome.damage} damage{tags}": outcome.damage and not outcome.weapon,
        "it loses its next attack": outcome.daze,
        "it attacks only you": outcome.taunt,
        f"heal {outcome.heal}": outcome.heal,
        "cure a poison or else a debility": outcome.cure,
        f"{outcome.cover:+} armor from cover": outcome.cover,
        f"{'you take ' * (outcome.forward < 0)}{outcome.forward:+} forward": outcome.forward,
        f"you take {outcome.harm} damage past armor": outcome.harm,
        "it attacks you": outcome.exposed,
        outcome.text: outcome.text,
    }
    return ", ".join(words for words, holds in effects.items() if holds)


def _passives(content: Content, talent: Talent) -> list[str]:
    numbers = {
        "armor": talent.armor,
        "max HP": talent.hp,
        "load": talent.load,
        "to the healing that you give": talent.healing,
        **{f"to {named(content, key)}": amount for key, amount in talent.bonus.items()},
        **{f"{kind} damage": amount for kind, amount in talent.damage.items()},
    }
    return [
        *(f"{amount:+} {what}" for what, amount in numbers.items() if amount),
        *(f"{named(content, key)} may use {stat.upper()}" for key, stat in talent.stat_for.items()),
        *(f"Your weapon attacks gain the tag {tag.replace('-', ' ')}" for tag in talent.grants),
        *["Clumsy gear does not hinder you"] * talent.ignores_clumsy,
    ]


def item_marks(item: Item, uses: int, ammo: int) -> list[str]:
    """`uses` and `ammo` are what is left."""
    marks = {
        f"{item.damage:+} damage": item.damage,
        f"{item.armor:+} armor": item.armor,
        f"{item.hp:+} HP": item.hp,
        f"carries {item.load}": item.load,
        count(uses, "use"): item.uses,
        f"{ammo} ammo": item.ammo,
        f"weight {item.weight}": item.weight,
    }
    return [*(tag.replace("-", " ") for tag in item.tags), *(mark for mark, holds in marks.items() if holds)]


def item_text(item: Item) -> str:
    price = f"{item.price} coins less CHA" if item.less_charisma else count(item.price, "coin")
    marks = [item.kind.capitalize(), *item_marks(item, item.uses, item.ammo), *[price] * bool(item.price)]
    return f"{', '.join(marks)}. {item.text}".strip()


def foe_text(foe: FoeKind) -> str:
    marks = [f"{foe.hp} HP", f"{foe.armor} armor", f"{foe.damage} damage", *foe.tags]
    instinct = f" Instinct: {foe.instinct}." * bool(foe.instinct)
    habitat = f" Found in: {', '.join(foe.habitat)}." * bool(foe.habitat)
    return f"{foe.text} {', '.join(marks).replace('-', ' ')}.{instinct}{habitat}".strip()


def boost_text(boost: Boost) -> str:
    move = f" to {titled(boost.move)}" * bool(boost.move)
    return f"{boost.amount:+}{move} ({', '.join(filter(None, (boost.source, boost.condition)))})"


def bond_text(state: Quest, hero: Hero, bond: Bond) -> str:
    """An imported bond with somebody from elsewhere has the hero's own id, and the name in its words."""
    return bond.text if bond.hero == hero.id else f"{state.heroes[bond.hero].name}: {bond.text}"
