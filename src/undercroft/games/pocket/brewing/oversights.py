"""What a pack says that could be played, and is surely not what its author meant."""

from collections.abc import Iterator

from undercroft.engine.errors import BadSetup, unknown
from undercroft.engine.homebrew.problems import Problem, problem_at
from undercroft.engine.packs import Pack, stock_pack
from undercroft.games.pocket.brewing.cells import DIE
from undercroft.games.pocket.content import Content, MonsterKind
from undercroft.games.pocket.heroes import complete
from undercroft.games.pocket.powers import POWERS
from undercroft.games.pocket.specials import ACTS, STRIKES
from undercroft.games.pocket.state import Setup

_NEEDS = {"ranged": ("range", "damage"), "poison": ("damage",), "drain": ("amount",), "horde": ("amount",)}


def oversights(pack: Pack, content: Content) -> Iterator[Problem]:
    for key in pack.get("monsters", ()):
        for at, words in _idle_specials(content.monsters[key]):
            yield problem_at(("monsters", key, "specials", at), words)
    yield from _misplaced_bosses(pack, content)
    yield from _useless_items(pack, content)
    yield from _unfit_professions(content)
    if list(bands := content.dungeon.bands) != sorted(bands):
        yield problem_at(("dungeon", "bands"), "Give the first room of each monster, in rising order.")
    pictures = sorted(set(stock_pack("undercroft.games.pocket")["look"]["tokens"].values()))
    for key, picture in content.look.tokens.items():
        if picture not in pictures:
            yield problem_at(("look", "tokens", key), unknown("picture", picture, pictures))


def _idle_specials(kind: MonsterKind) -> Iterator[tuple[int, str]]:
    """Those that could never happen, or would do nothing."""
    taken: dict[int, str] = {}
    for at, rule in enumerate(kind.specials):
        low, high = rule.on
        if rule.kind in STRIKES or rule.kind in ACTS:
            if not 1 <= low <= high <= DIE:
                yield at, f'The {rule.kind} needs faces of the d6 to happen on, as in on = "3-4".'
            elif shared := [face for face in range(low, high + 1) if face in taken]:
                yield at, f"The {rule.kind} and the {taken[shared[0]]} overlap on {shared[0]}: move one."
            taken |= dict.fromkeys(range(low, high + 1), rule.kind)
        elif low or high:
            yield at, f"The {rule.kind} does not depend on the die: leave out `on`."
        for field in _NEEDS.get(rule.kind, ()):
            if not getattr(rule, field):
                yield at, f"The {rule.kind} would do nothing: give it a {field} of 1 or more."


def _misplaced_bosses(pack: Pack, content: Content) -> Iterator[Problem]:
    for key in pack.get("packages", ()):
        for tier, lineup in enumerate(content.packages[key].tiers):
            for place, monster in enumerate(lineup, 1):
                if content.monsters[monster].boss != (is_last := place == len(lineup)):
                    words = (
                        f"The boss comes fourth: give {monster} boss = {str(is_last).lower()}, or move it."
                    )
                    yield problem_at(("packages", key, "tiers", tier), words)


def _useless_items(pack: Pack, content: Content) -> Iterator[Problem]:
    for key in pack.get("items", ()):
        kind = content.items[key]
        if kind.type in ("potion", "scroll") and key not in POWERS and not kind.like:
            words = f'A new {kind.type} needs one to work like: add like = "healing-{kind.type}".'
            yield problem_at(("items", key, "like"), words)


def _unfit_professions(content: Content) -> Iterator[Problem]:
    names = {"one-handed"} | {
        word for key, kind in content.items.items() for word in (key, kind.type, *kind.tags)
    }
    for key, profession in content.professions.items():
        for name in profession.gear:
            if name not in names:
                yield problem_at(
                    ("professions", key, "gear"), unknown("item, type or tag", name, sorted(names))
                )
        try:
            complete(content, Setup(profession=key))
        except BadSetup as error:
            yield problem_at(("professions", key, "ready"), str(error))
