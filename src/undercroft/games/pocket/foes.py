"""The monsters of a fight as the player sees them: their numbers, and what each is about to do."""

from undercroft.dungeon.squares import point
from undercroft.engine.text import percent
from undercroft.engine.views import Fact, Foe
from undercroft.games.pocket.marching import advance_path, threatens
from undercroft.games.pocket.specials import special_in_words
from undercroft.games.pocket.state import Monster, Pocket
from undercroft.games.pocket.stats import stats
from undercroft.games.pocket.threat import Intent, att_in_words, intents, swings

_QUIET: dict[Intent, str] = {
    "down": "Knocked down",
    "cower": "Will back away",
    "open": "Will summon help",
    "idle": "Will not act this round",
}


def foes(state: Pocket) -> list[Foe]:
    if state.fight is None or state.outcome:
        return []
    trial = state.copy()  # Each one's move depends on where those before it went.
    found = {}
    for monster, intent in intents(trial):
        held = monster.tangled or (monster.limping and not 0 < monster.next_move <= state.fight.round)
        path = [monster.square, *(advance_path(trial, monster) if intent == "advance" and not held else ())]
        found[monster.letter] = Foe(
            monster.letter,
            state.name(monster),
            (monster.hp, monster.max_hp),
            _numbers(state, monster),
            _QUIET.get(intent)
            or (_approach(trial, monster, path) if intent == "advance" else _threat(trial, monster, intent)),
            intent in ("attack", "shoot"),
            [point(square) for square in path],
            condition_of(monster),
        )
        monster.square = path[-1]
    return [found[monster.letter] for monster in state.fight.monsters]


def _numbers(state: Pocket, monster: Monster) -> str:
    facts = monster_facts(state, monster, "{} for {}", "range {}, move {}")
    return ", ".join(f"{fact.label} {fact.value}".strip() for fact in facts)


def monster_facts(
    state: Pocket, monster: Monster, blow: str = "{} D{}", reach: str = "R{} M{}"
) -> list[Fact]:
    """In the rulebook's shorthand, unless given other patterns for an attack and for range and Move."""
    kind = state.kind(monster)
    attacks = [blow.format(att_in_words(each), each.damage + monster.extra_damage) for each in kind.attacks]
    specials = [rule for rule in kind.specials if rule.kind != "horde"]
    return [
        Fact("Def", monster.defense),
        *(Fact(words, f"x{attacks.count(words)}".removesuffix("x1")) for words in dict.fromkeys(attacks)),
        Fact(reach.format(kind.range, kind.move)),
        *(Fact(special_in_words(state.content, rule, monster.extra_damage)) for rule in specials),
    ]


def condition_of(monster: Monster) -> str:
    marks = {
        "blinded": monster.blinded,
        f"-{monster.enfeebled} dmg": monster.enfeebled,
        "rooted": monster.tangled,
        "limps": monster.limping,
    }
    return ", ".join(word for word, applies in marks.items() if applies)


def _approach(state: Pocket, monster: Monster, path: list[int]) -> str:
    if len(path) == 1:
        return "Cannot get at you"
    if threatens(state, path[-1], state.kind(monster).range):
        return "Will step next to you" if state.kind(monster).range == 1 else "Will come into range"
    return "Will come closer"


def _threat(state: Pocket, monster: Monster, intent: Intent) -> str:
    dice = swings(state, monster, intent)
    blows = [blow for swing in dice for face in range(1, 7) if (blow := swing.blow(face))]
    if not blows:
        return "Cannot hit you"
    damages = sorted({blow.damage for blow in blows if blow.damage} or {0})
    damage = f"{damages[0]}-{damages[-1]}" if damages[1:] else damages[0]
    armor = ", before Armor" if damages[-1] and stats(state).armor > 0 else ""
    times = f"{len(dice)} attacks" if dice[1:] else "Hits you"
    return f"{times} {percent(len(blows) / (6 * len(dice)))} for {damage}{armor}"
