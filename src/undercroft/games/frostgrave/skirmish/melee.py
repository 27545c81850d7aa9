"""A round of hand-to-hand combat."""

from undercroft.dungeon.squares import point
from undercroft.engine.choices import Caption, Choice, Menu, Option, Preferences
from undercroft.engine.events import Modifier, Note, Rolled, added_up
from undercroft.engine.rules import Preference
from undercroft.engine.table import Table
from undercroft.games.frostgrave.skirmish import profile
from undercroft.games.frostgrave.skirmish.crowd import occupants, opponents
from undercroft.games.frostgrave.skirmish.ground import ground, inches
from undercroft.games.frostgrave.skirmish.harm import Blow, land
from undercroft.games.frostgrave.skirmish.odds import Outlook, beats, outlook
from undercroft.games.frostgrave.skirmish.placing import shift
from undercroft.games.frostgrave.skirmish.profile import called, has, melee_weapon
from undercroft.games.frostgrave.skirmish.traps import settle
from undercroft.games.frostgrave.skirmish.trials import chance, d20, mood, stat_trial
from undercroft.games.frostgrave.state import SEATS, WILD, Figure, Frostgrave

TORCH_DAMAGE = 3
AFTER_A_WIN = Preference(
    "after_a_win",
    "After winning a fight",
    {"sensible": "casters, archers and carriers break off; the rest stay", "ask": "ask me"},
)


class Recoil(Menu, frozen=True):
    """`about` is the option that suits the winner."""

    def standing_answer(self, state: Frostgrave, preferences: Preferences) -> Choice | None:
        sensible = preferences[AFTER_A_WIN.name] == "sensible" or state.is_computers(self.asked_of)
        return Option(self.about, self.about) if sensible else None


def supporters(state: Frostgrave, figure: Figure, enemy: Figure) -> int:
    """Its allies who are fighting that enemy, and nobody else."""
    allies = [each for each in opponents(state, enemy) if each.side == figure.side and each is not figure]
    return sum(len(opponents(state, ally)) == 1 for ally in allies)


def fight_parts(state: Frostgrave, figure: Figure, enemy: Figure, charging: bool = False) -> list[Modifier]:
    parts, weapon = profile.roll_parts(state, figure, "fight"), melee_weapon(state, figure, enemy)
    numbers = state.content.numbers
    if weapon.fight and "blinding-light" not in figure.conditions:
        parts.append((weapon.name, weapon.fight))
    if (edge := supporters(state, figure, enemy) - supporters(state, enemy, figure)) > 0:
        parts.append(("support", min(numbers.most_support, numbers.support * edge)))
    if charging and has(state, figure, "charges"):
        parts.append(("charge", numbers.charge_fight))
    return parts


def wields_torch(state: Frostgrave, figure: Figure, enemy: Figure) -> bool:
    """Fire is nothing to a demon, so against one it uses the weapon in its other hand."""
    return "torch" in figure.conditions and not has(state, enemy, "demon")


def blow_of(state: Frostgrave, figure: Figure, enemy: Figure) -> Blow:
    weapon, torch = melee_weapon(state, figure, enemy), wields_torch(state, figure, enemy)
    bonuses = [
        ("torch", TORCH_DAMAGE) if torch else (weapon.name, weapon.damage),
        ("strong", state.content.numbers.strong_damage * has(state, figure, "strong")),
        ("throne", 2 * profile.has_thrones_favour(state, figure)),
        ("enemy's staff", state.content.numbers.parried_damage * melee_weapon(state, enemy, figure).parries),
    ]
    bonuses = [each for each in bonuses if each[1]]
    if torch:
        multiplier = 3 if has(state, enemy, "undead") else 2 if has(state, enemy, "construct", "plant") else 1
        return Blow(bonuses, multiplier, True, "wounded")
    leaves = "poisoned" if has(state, figure, "poison") else "wounded" if has(state, figure, "wounds") else ""
    magic = weapon.magic or "enchant-weapon" in figure.conditions
    return Blow(bonuses, state.content.profile(figure.kind).multiplier, magic, leaves)


def melee_outlook(state: Frostgrave, figure: Figure, enemy: Figure) -> Outlook:
    """For the first of the two, as they stand."""
    blow = blow_of(state, figure, enemy)
    immune = has(state, enemy, "magic-only") and not blow.magic
    return outlook(
        added_up(fight_parts(state, figure, enemy)),
        added_up(fight_parts(state, enemy, figure)),
        added_up(blow.bonuses) - profile.stat(state, enemy, "armour"),
        0 if immune else blow.multiplier,
        state.content.numbers.critical_multiplier * state.setup.criticals,
        True,
    )


def _fears(state: Frostgrave, figure: Figure, enemy: Figure) -> bool:
    return "torch" in enemy.conditions and has(state, figure, "undead")


def daring_chance(state: Frostgrave, figure: Figure, enemy: Figure) -> float:
    if not _fears(state, figure, enemy):
        return 1.0
    return chance(profile.roll_parts(state, figure, "will"), state.content.numbers.face_torch)


def dares_attack(table: Table, state: Frostgrave, figure: Figure, enemy: Figure) -> bool:
    if not _fears(state, figure, enemy):
        return True
    return stat_trial(table, state, figure, "facing the torch", "will", state.content.numbers.face_torch)


def fight(
    table: Table, state: Frostgrave, attacker: Figure, defender: Figure, charging: bool = False
) -> None:
    attacker.conditions.pop("invisibility", None)
    pair = ((attacker, defender), (defender, attacker))
    parts = [fight_parts(state, attacker, defender, charging), fight_parts(state, defender, attacker)]
    whats = [f"{called(attacker)} fights", f"{called(defender)} fights back"]
    faces = [d20(table, state, figure.side, what) for (figure, _), what in zip(pair, whats, strict=True)]
    totals = [face + added_up(each) for face, each in zip(faces, parts, strict=True)]
    criticals = state.setup.criticals
    wins = [beats(faces[at], totals[at], faces[1 - at], totals[1 - at], criticals, True) for at in (0, 1)]
    blows = [blow_of(state, figure, enemy) for figure, enemy in pair]
    for at, (figure, _) in enumerate(pair):
        result = "a tie" if all(wins) else "wins" if wins[at] else "loses"
        tone = mood(state, figure, wins[at])
        table.tell(
            Rolled(whats[at], 20, faces[at], faces[at], result, tuple(parts[at]), str(totals[1 - at]), tone)
        )
    for at, (figure, enemy) in enumerate(pair):
        if wins[at]:
            land(table, state, figure, enemy, totals[at], blows[at], criticals and faces[at] == 20)
        if faces[at] % 2 == 0 and wields_torch(state, figure, enemy):
            del figure.conditions["torch"]
            table.tell(Note(f"{called(figure)} rolled an even number, and its torch goes out."))
    if not all(wins):
        _recoil(table, state, *pair[wins.index(True)])


def _recoil(table: Table, state: Frostgrave, winner: Figure, loser: Figure) -> None:
    if winner.side == WILD or loser.where != "board":
        return
    moves = {
        "push": (loser, _square_back(state, loser, winner)),
        "step-back": (winner, _square_back(state, winner, loser)),
    }
    open_moves = {key: move for key, move in moves.items() if move[1] and not profile.is_enthroned(move[0])}
    wary = profile.is_caster(winner) or profile.burden(state, winner) or profile.missile_weapon(state, winner)
    crowded = len(opponents(state, winner)) > 1
    liked = [
        key
        for key in (("step-back", "push") if crowded else ("push", "step-back"))
        if wary and key in open_moves
    ]
    labels = {"stay": "Stay in combat", "push": f'Push {called(loser)} back 1"', "step-back": 'Step back 1"'}

    def describe(key: str) -> Caption:
        return Caption(
            labels[key], square=point(open_moves[key][1]) if key in open_moves else None, pin=key != "stay"
        )

    question = Recoil(
        "recoil", f"{called(winner)} has won.", describe, (*liked, "stay")[0], SEATS[winner.side]
    )
    chosen = table.pick({key: key for key in ("stay", *open_moves)}, question)
    if chosen != "stay":
        mover, square = open_moves[chosen]
        shift(table, mover, [square], "is pushed back" if chosen == "push" else "steps back")
        settle(table, state, mover)


def _square_back(state: Frostgrave, figure: Figure, away_from: Figure) -> int:
    """A free square that parts the two, out of all combat if it can be; or 0."""
    links, taken = ground(state).links, occupants(state)
    squares = [
        each for each in links[figure.square] if each not in taken and each not in links[away_from.square]
    ]
    return max(
        squares,
        key=lambda square: (
            not opponents(state, figure, square),
            inches(square, away_from.square) - links[figure.square][square] / 10,
        ),
        default=0,
    )
