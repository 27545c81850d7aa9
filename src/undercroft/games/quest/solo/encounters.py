"""Bringing foes on, their range, and taking them off again."""

from msgspec import structs

from undercroft.engine.table import Table
from undercroft.engine.text import capital
from undercroft.games.quest import harm
from undercroft.games.quest.moves.fighting import MELEE, melee_weapons
from undercroft.games.quest.rolling import give_forward
from undercroft.games.quest.solo import knowledge, placing
from undercroft.games.quest.solo.telling import (
    able_friend,
    hero_of,
    narrate,
    one_of,
    pack_words,
    tale,
    villain_of,
)
from undercroft.games.quest.state import Boost, Quest
from undercroft.roleplay.events import Applied

_FOOTINGS = {
    "drop": "{}, and you are not yet seen.",
    "wary": "{}, watching to see what you will do.",
    "alarm": "{}, coming straight for you.",
    "surprise": "{}, on you before you can turn!",
}


def meet(table: Table, state: Quest, kind: str, number: int, footing: str) -> None:
    story, hero = tale(state), hero_of(state)
    for _ in range(number):
        harm.place_foe(state, state.content.foes[kind], "near")
    story.fight = "wary" if footing in ("drop", "wary") else "hostile"
    narrate(table, state, _FOOTINGS[footing].format(capital(pack_words(state, kind, number))))
    if footing == "drop":
        give_forward(table, hero, Boost(state.content.solo.numbers.drop, "the drop"))
    elif footing == "surprise":
        close_in(table, state, quietly=True)
        if able_friend(state):
            story.menace = state.foes_in_view[0].id
            narrate(table, state, "{foe} goes for {friend}.")
        else:
            harm.attack(table, state, state.foes_in_view[:1], hero)


def wander_in(table: Table, state: Quest, footing: str) -> None:
    """Foes that belong to no room. In the wilds they are those whose tracks may have been read."""
    story = tale(state)
    if story.at:
        kind = one_of(table, placing.denizens(state, villain_of(state).site))
    else:
        kind, story.prowler = story.prowler, one_of(table, placing.denizens(state, story.wild))
        if story.known.pop("prowler", "") and footing != "drop":
            footing = "wary"
    number = placing.pack_size(state, kind) - state.content.solo.numbers.fewer_wanderers
    meet(table, state, kind, max(1, number), footing)


def meet_villain(table: Table, state: Quest) -> None:
    story, villain = tale(state), villain_of(state)
    lair = story.rooms[story.lair]
    kind = structs.replace(villain.foe, name=capital(villain.foe.name), hp=knowledge.villain_hp(state))
    foe = harm.place_foe(state, kind, "near")
    foe.hp, story.villain_id, story.fight = kind.hp - story.villain_wounds, foe.id, "hostile"
    narrate(table, state, villain.entrance)
    for _ in range(lair.number):
        harm.place_foe(state, state.content.foes[lair.what], "near")
    if lair.number:
        narrate(table, state, f"On guard: {pack_words(state, lair.what, lair.number)}.")


def close_in(table: Table, state: Quest, quietly: bool = False) -> None:
    """To the range of the hero's weapon, so that nobody has to fuss over hand and close."""
    hero, foes = hero_of(state), state.foes_in_view
    if any(foe.range not in MELEE for foe in foes) and not quietly:
        table.tell(Applied("The fight comes to close quarters."))
    tale(state).fight = "hostile"
    for foe in foes:
        foe.range = "close"
        if not melee_weapons(hero, foe):
            foe.range = "hand"


def disperse(state: Quest) -> None:
    """A villain who is left alive mends some of the harm."""
    story = tale(state)
    if villain := state.foes.get(story.villain_id):
        left = 100 - state.content.solo.numbers.villain_mends_percent
        story.villain_wounds = (villain.kind.hp - villain.hp) * left // 100
    state.foes, story.fight, story.menace, story.villain_id = {}, "", "", ""
    story.hazard = ""
    for hero in state.party:
        hero.cover = 0
