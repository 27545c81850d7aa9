"""What the treasures hold, and what the grimoires turn out to be."""

from undercroft.engine.text import counted
from undercroft.games.frostgrave.campaign.ledger import Ledger
from undercroft.games.frostgrave.campaign.roster import with_gold, with_items, with_stored, without_stored
from undercroft.games.frostgrave.campaign.wording import items_in_words
from undercroft.games.frostgrave.campaign_content import Loot


def loot_in_words(row: Loot) -> str:
    parts = [
        counted(item.replace("-", " ") for item in row.items),
        f"{row.gold} gc" * bool(row.gold),
        f"d20 x {row.gold_per_pip} gc" * bool(row.gold_per_pip),
    ]
    return ", ".join(filter(None, parts)) or "nothing"


def roll_loot(ledger: Ledger, number: int) -> None:
    row = ledger.roll_among(f"Treasure {number}", ledger.content.campaign.loot, loot_in_words)
    gold = row.gold
    if row.gold_per_pip:
        gold += ledger.roll_among("Gold", [row.gold_per_pip * pip for pip in range(1, 21)], "{} gc".format)
    items = [_identified(ledger, item) for item in row.items]
    ledger.warband = with_gold(with_stored(ledger.warband, items), gold)
    found = f"{items_in_words(ledger.content, items)} and " * bool(items)
    ledger.report(f"Treasure {number}: {found}{gold} gc.", "good")


def read_grimoires(ledger: Ledger) -> None:
    """Those that the survivors found in the dungeon."""
    for place, member in enumerate(ledger.warband.members):
        kept = [item for item in member.items if item != "grimoire"]
        unread = ["grimoire"] * member.items.count("grimoire")
        ledger.warband = with_stored(with_items(ledger.warband, place, kept), unread)
    while "grimoire" in ledger.warband.vault:
        book = _identified(ledger, "grimoire")
        ledger.warband = with_stored(without_stored(ledger.warband, "grimoire"), [book])
        ledger.report(f"The book from the dungeon is a {ledger.content.item_name(book)}.", "good")


def _identified(ledger: Ledger, item: str) -> str:
    content = ledger.content
    if kinds := content.campaign.house.finds.get(item):
        item = ledger.roll_among(item.replace("-", " ").capitalize(), kinds, content.item_name)
    if item not in ("grimoire", "scroll"):
        return item
    # A scroll is read during a game, which is too late for some spells.
    spells = {key: s for key, s in content.spells.items() if item == "grimoire" or s.aim != "before"}
    schools = [school for school in content.schools if any(s.school == school for s in spells.values())]
    school = ledger.roll_among(f"{item.capitalize()}'s school", schools, str.capitalize)
    keys = [key for key, spell in spells.items() if spell.school == school]
    spell = ledger.roll_among(f"{item.capitalize()}'s spell", keys, lambda key: spells[key].name)
    return f"{item}:{spell}"
