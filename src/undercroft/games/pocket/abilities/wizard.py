"""The Wizard's abilities."""

from undercroft.engine.table import Table
from undercroft.games.pocket.abilities.common import grants
from undercroft.games.pocket.aims import one_of
from undercroft.games.pocket.effects import add_effect
from undercroft.games.pocket.gear import memorize
from undercroft.games.pocket.harm import ap_is_full, restore_ap, sacrifice
from undercroft.games.pocket.powers import LINK, Use, as_many_as_ap, not_again, power
from undercroft.games.pocket.state import Pocket

power(LINK, needs=[not_again], echoes=True)(grants("ap_each_round", "fight"))
power("ethereal-mist", needs=[not_again], echoes=True)(grants("foes_penalty", "fight"))


def _blood_to_spare(state: Pocket, key: str) -> str | None:
    return "it would kill you" if state.hero.hp <= state.content.abilities[key].damage else ap_is_full(state)


@power("dark-rituals", when="any", needs=[_blood_to_spare])
def dark_rituals(table: Table, state: Pocket, use: Use) -> None:
    sacrifice(table, state, use.entry.damage, use.entry.name)
    restore_ap(table, state, use.entry.amount, use.entry.name)


_IN_THE_BOOK = one_of(
    lambda state, _: [spell.kind for spell in state.hero.book if spell.kind not in state.hero.memorized],
    "your book holds no other spell",
    lambda state, key: state.content.spells[key].name,
)


@power("spell-recall", aim=_IN_THE_BOOK)
def spell_recall(table: Table, state: Pocket, use: Use) -> None:
    memorize(table, state, use.target)


def _has_a_spell(state: Pocket, key: str) -> str | None:
    return None if state.hero.memorized else "you have no spell memorized"


@power(
    "empower-spell",
    needs=[_has_a_spell],
    amounts=as_many_as_ap,
    preview=lambda _, use: (f"+{use.amount * use.entry.damage} dmg", None),
    echoes=True,
)
def empower_spell(table: Table, state: Pocket, use: Use) -> None:
    add_effect(state, use.key, "spell_damage", use.amount * use.entry.damage, "spell")


_DOUBLED = {"range": "double_spell_range", "hit": "double_spell_hit"}
_NOT_YET_DOUBLED = one_of(
    lambda state, _: [what for what, stat in _DOUBLED.items() if not state.hero.effect_total(stat)],
    "it is already in effect",
    lambda _, what: what,
)


def _heighten_preview(state: Pocket, use: Use) -> tuple[str, None]:
    hero, spells = state.hero, state.content.spells
    if use.target == "hit" and not any(spells[key].hit + hero.spell(key).hit for key in hero.memorized):
        return "no use: your spells have H0", None
    return f"double the next spell's {use.target}", None


@power("heighten-spell", needs=[_has_a_spell], aim=_NOT_YET_DOUBLED, preview=_heighten_preview)
def heighten_spell(table: Table, state: Pocket, use: Use) -> None:
    add_effect(state, use.key, _DOUBLED[use.target], 1, "spell")
