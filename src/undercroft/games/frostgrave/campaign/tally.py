"""After a game: each side's homecoming, survival and loot, and then whether to play on."""

from msgspec import structs

from undercroft.engine.choices import Caption, Menu
from undercroft.engine.events import Note
from undercroft.engine.table import Table
from undercroft.engine.text import count
from undercroft.games.frostgrave.board import NORTH_SIDE, SOUTH_SIDE
from undercroft.games.frostgrave.campaign.ledger import Ledger
from undercroft.games.frostgrave.campaign.loot import read_grimoires, roll_loot
from undercroft.games.frostgrave.campaign.roster import item_slots, level, with_gold, with_member, with_stored
from undercroft.games.frostgrave.campaign.steward import keep_up
from undercroft.games.frostgrave.campaign.survival import roll_survival
from undercroft.games.frostgrave.campaign.wording import titled
from undercroft.games.frostgrave.campaign_state import Chore
from undercroft.games.frostgrave.state import CASTERS, SEATS, Figure, Frostgrave, warband_of
from undercroft.games.frostgrave.warband import without

WINNERS = {"won": SOUTH_SIDE, "south won": SOUTH_SIDE, "lost": NORTH_SIDE, "north won": NORTH_SIDE}
_ENDINGS = {
    "finish": Caption("Finish here", "this game's result stands", rule="campaign"),
    "next": Caption("Play another game", "spend levels and gold, then a new dungeon", rule="campaign"),
}


def tally_step(table: Table, state: Frostgrave) -> None:
    if state.chores is None:
        _open_tally(table, state)
    elif state.chores:
        chore, state.chores = state.chores[0], state.chores[1:]
        _do(Ledger(table, state, chore.side), chore)
    else:
        _finish_or_go_on(table, state)


def _open_tally(table: Table, state: Frostgrave) -> None:
    table.tell(Note(f"The tally of game {state.game}", "heading"))
    chores = []
    for number, side in enumerate(state.sides):
        side.report = ()
        side.wins += WINNERS.get(state.result) == number
        # From the last to the first: a death then moves nobody who has yet to roll, and an heir is known.
        down = [figure.member for figure in _members_in_play(state, number) if figure.where == "down"]
        chores += [
            Chore("homecoming", number),
            *(Chore("survival", number, place) for place in sorted(down, reverse=True)),
            Chore("grimoires", number),
            *(Chore("loot", number, token + 1) for token in range(state.secured(number))),
        ]
    state.chores = tuple(chores)


def _members_in_play(state: Frostgrave, side: int) -> list[Figure]:
    return [figure for figure in state.figures if figure.side == side and figure.member >= 0]


def _do(ledger: Ledger, chore: Chore) -> None:
    if chore.kind == "homecoming":
        _gain_experience(ledger)
        _come_home(ledger)
    elif chore.kind == "survival":
        roll_survival(ledger, chore.number)
    elif chore.kind == "grimoires":
        read_grimoires(ledger)
    else:
        roll_loot(ledger, chore.number)


def _gain_experience(ledger: Ledger) -> None:
    worth, side, warband = ledger.content.campaign.experience, ledger.side, ledger.warband
    treasures, soldiers = ledger.state.secured(ledger.number), sum(k not in CASTERS for k in side.kills)
    sources = {
        f"{count(side.spells_cast, 'spell')} cast": side.spells_cast * worth.spell,
        count(treasures, "treasure"): treasures * worth.treasure,
        count(soldiers, "enemy soldier"): soldiers * worth.soldier,
        "the enemy apprentice": side.kills.count("apprentice") * worth.apprentice,
        "the enemy wizard": side.kills.count("wizard") * worth.wizard,
    }
    gained = sum(sources.values())
    ledger.warband = with_gold(structs.replace(warband, experience=warband.experience + gained), side.bounty)
    itemised = ", ".join(f"{amount} for {source}" for source, amount in sources.items() if amount)
    ledger.report(f"{gained} experience: {itemised}." if gained else "No experience.")
    if levels := level(ledger.content, ledger.warband) - level(ledger.content, warband):
        ledger.report(f"{warband.members[0].name} gains {count(levels, 'level')}.", "good")
    if side.bounty:
        ledger.report(f"Bounty: {side.bounty} gc.", "good")


def _come_home(ledger: Ledger) -> None:
    """Each member has what its figure ended with, and whoever stayed at home is well again."""
    content = ledger.content
    figures = {figure.member: figure for figure in _members_in_play(ledger.state, ledger.number)}
    for place, member in enumerate(ledger.warband.members):
        figure, items = figures.get(place), member.items
        diseased = figure is not None and "disease" in figure.conditions
        if figure:
            items = figure.items
            for brought in content.figures[member.kind].brings:
                if items.count(brought) > member.items.count(brought):
                    items = without(items, brought)
        slots = item_slots(content, member.kind)
        home = structs.replace(member, items=items[:slots], hurt=0, absent=diseased)
        ledger.warband = with_stored(with_member(ledger.warband, place, home), items[slots:])
        if diseased:
            ledger.report(f"{titled(content, member)} is diseased, and will miss the next game.", "bad")
        elif member.absent:
            ledger.report(f"{titled(content, member)} is fit again.")


def _finish_or_go_on(table: Table, state: Frostgrave) -> None:
    prompt, south = "Does the campaign go on?", SEATS[SOUTH_SIDE]
    question = Menu("campaign", prompt, _ENDINGS.__getitem__, asked_of=south, ranked=False)
    if table.pick({key: key for key in _ENDINGS}, question) == "finish":
        state.outcome = state.result
        return
    state.game, state.phase, state.chores = state.game + 1, "muster", None
    table.tell(Note(f"Before game {state.game}", "heading"))
    for number, side in enumerate(state.sides):
        warband = warband_of(state, number)
        if all(member.absent for member in warband.members):
            # With nobody to send, the warband waits for its wizard.
            side.warband = with_member(warband, 0, structs.replace(warband.members[0], absent=False))
        side.mustered = state.setup.mode == "rival" and number == NORTH_SIDE
        if side.mustered:
            keep_up(state, number)
