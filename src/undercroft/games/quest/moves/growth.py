"""Level Up, Milestone and bonds."""

from functools import partial

from undercroft.engine.choices import Caption, Field, Slot
from undercroft.engine.errors import IllegalChoice
from undercroft.engine.table import Table
from undercroft.games.quest import sheet
from undercroft.games.quest.kit.wording import talent_text
from undercroft.games.quest.offering import SHEET, SPECIAL
from undercroft.games.quest.rolling import SETTLERS, mark_xp, offer, options
from undercroft.games.quest.state import MOST_BONDS, Bond, Hero, Quest
from undercroft.roleplay.commands import Command, pick
from undercroft.roleplay.events import Applied
from undercroft.roleplay.state import Pending


def learnable(state: Quest, hero: Hero) -> list[str]:
    """At its next level."""
    unknown = [key for key in state.content.classes[hero.calling].advanced if key not in hero.talents]
    return [
        key
        for key in unknown
        if state.talent(key).level <= hero.level + 1 and state.talent(key).needs in ("", *hero.talents)
    ]


def why_no_level(state: Quest, hero: Hero) -> str:
    if hero.level >= state.content.numbers.top_level or not learnable(state, hero):
        return "there is nothing more to learn"
    if hero.xp < sheet.xp_to_level(hero):
        return f"it takes {sheet.xp_to_level(hero)} XP, and you have {hero.xp}"
    return "not with a foe in sight" if state.foes_in_view else ""


def level_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    def level_up(key: str) -> None:
        hero.xp, hero.level = hero.xp - sheet.xp_to_level(hero), hero.level + 1
        hero.talents.append(key)
        hero.hp += state.talent(key).hp
        table.tell(
            Applied(f"{hero.name} reaches level {hero.level}, and learns {state.talent(key).name}.", "good")
        )

    shown = partial(
        Caption,
        cost=f"{sheet.xp_to_level(hero)} XP",
        group="Level Up",
        rule="level-up",
        slot=Slot(SPECIAL, "star", 2),
    )
    return [
        Command(
            f"level-up:{key}",
            shown(f"Level Up: {state.talent(key).name}", talent_text(state.content, state.talent(key))),
            partial(level_up, key),
        )
        for key in ([] if why_no_level(state, hero) else learnable(state, hero))
    ]


def bond_commands(table: Table, state: Quest, hero: Hero) -> list[Command]:
    def write(ally: str, text: str) -> None:
        if len(hero.bonds) >= MOST_BONDS:
            raise IllegalChoice(f"A hero has at most {MOST_BONDS} bonds: resolve one at a milestone.")
        hero.bonds.append(Bond(ally, text))
        table.tell(Applied(f"{hero.name}'s bond with {state.heroes[ally].name}: {text}"))

    allies = {each.id: each.name for each in state.party if each is not hero}
    form = (pick("ally", "With", allies), Field("text", "The bond", least=1))
    return [
        Command("bond", Caption("Write a bond", rule="milestone", slot=Slot(SHEET, "link")), write, form)
    ] * bool(allies)


def reach_milestone(table: Table, state: Quest) -> None:
    table.tell(Applied("A milestone.", "good"))
    for hero in state.party:
        if hero.bonds and hero.seat:
            bonds = {str(at): f"Resolved: {bond.text}" for at, bond in enumerate(hero.bonds, 1)}
            offer(
                table,
                state,
                "resolve-bond",
                "Is one of your bonds resolved?",
                hero,
                hero,
                options=bonds | {"none": "None of them"},
            )
    for key, question in options(state, "milestone", "question").items() if state.party else ():
        offer(
            table,
            state,
            "milestone",
            f"For the group: {question}",
            state.party[0],
            options={"yes": "Yes", "no": "No"},
            detail=key,
        )


def _propose(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    """The other hero's player must agree. The Guide answers for one who has none."""
    hero = state.heroes[pending.about]
    bond = next((each for each in hero.bonds if f"Resolved: {each.text}" == pending.options[key]), None)
    if bond:
        other = next((each for each in state.party if each.id == bond.hero != hero.id and each.seat), None)
        answers = {"agree": "It is resolved", "disagree": "Not yet"}
        offer(
            table,
            state,
            "agree-bond",
            f"Is {hero.name}'s bond resolved? {bond.text}",
            hero,
            other,
            options=answers,
            detail=bond.text,
        )


def _agree(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    hero = state.heroes[pending.about]
    bond = next((each for each in hero.bonds if each.text == pending.detail), None)
    if key == "agree" and bond:
        hero.bonds.remove(bond)
        mark_xp(table, hero)
        table.tell(Applied(f"{hero.name}'s bond is resolved, and makes way for a new one."))


def _answer(table: Table, state: Quest, pending: Pending, key: str, words: str) -> None:
    for hero in state.party if key == "yes" else ():
        mark_xp(table, hero)


SETTLERS.update({"resolve-bond": _propose, "agree-bond": _agree, "milestone": _answer})
