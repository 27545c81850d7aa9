"""Pocket Dungeon's part in homebrew."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import PurePath
from typing import Any

from undercroft.engine.errors import BadSetup
from undercroft.engine.homebrew.brewer import Brewer, Given
from undercroft.engine.homebrew.die_tables import faces_of
from undercroft.engine.homebrew.problems import Problem, problem_at, refused
from undercroft.engine.packs import Pack, without_header
from undercroft.engine.text import listing
from undercroft.games.pocket.brewing import cells, editor, spreadsheet, stat_lines
from undercroft.games.pocket.brewing.rows import COLUMNS, package_of
from undercroft.games.pocket.content import Content, MonsterKind
from undercroft.games.pocket.heroes import complete
from undercroft.games.pocket.reference import monster_in_words
from undercroft.games.pocket.specials import ACTS, STRIKES
from undercroft.games.pocket.state import Setup

_MOST_DESCRIBED = 60
_NEEDS = {"ranged": "range", "poison": "damage", "drain": "amount", "horde": "amount"}


class PocketBrewer(Brewer):
    endings = ("toml", "csv", "txt")
    has_editor = True

    def read_own_format(self, text: str, file: str, name: str, notes: list[str]) -> Pack | None:
        rows = spreadsheet.read_rows(text, file, notes)
        rows = stat_lines.read_rows(text, file) if rows is None else rows
        if rows is None and PurePath(file).suffix.lower() in (".csv", ".tsv", ".txt", ""):
            raise refused(
                file,
                f"It has no header with the columns {listing(COLUMNS)}, and "
                f"no line such as {stat_lines.EXAMPLE}.",
            )
        return None if rows is None else package_of(rows, file, name, notes)

    def tidy(self, pack: Pack) -> Pack:
        """The booklet writes `att` and a special's faces as ranges."""
        monsters = pack.get("monsters")
        for monster in monsters.values() if isinstance(monsters, dict) else ():
            for attack in _tables_in(monster, "attacks"):
                with suppress(cells.BadCell):
                    attack |= (
                        {"att": cells.att(attack["att"])[0]} if isinstance(attack.get("att"), str) else {}
                    )
            for rule in _tables_in(monster, "specials"):
                if faces := faces_of(str(rule.get("on"))):
                    rule["on"] = [faces[0], faces[-1]]
        return pack

    def problems(self, pack: Pack, content: Content) -> list[Problem]:
        found = [
            problem_at(("monsters", key, "specials", at), words)
            for key in pack.get("monsters", ())
            for at, words in _idle_specials(content.monsters[key])
        ]
        for key in pack.get("packages", ()):
            for tier, lineup in enumerate(content.packages[key].tiers):
                for place, monster in enumerate(lineup):
                    if content.monsters[monster].boss != (last := place == len(lineup) - 1):
                        words = (
                            f"A tier's boss comes fourth: give {monster} boss = "
                            f"{str(last).lower()}, or move it."
                        )
                        found.append(problem_at(("packages", key, "tiers", tier), words))
        for key in content.professions:
            try:
                complete(content, Setup(profession=key))
            except BadSetup as error:
                found.append(problem_at(("professions", key, "ready"), str(error)))
        return found

    def describe(self, pack: Pack, content: Content) -> list[str]:
        monsters = [content.monsters[key] for key in pack.get("monsters", ())]
        return [f"{kind.name}: {monster_in_words(content, kind)}" for kind in monsters[:_MOST_DESCRIBED]]

    def options_to_play(self, pack: Pack) -> dict[str, str]:
        return {"monsters": next(iter(pack["packages"]))} if pack.get("packages") else {}

    def sweeps(self, pack: Pack) -> dict[str, Any]:
        tiers = max((len(each.get("tiers", ())) for each in pack.get("packages", {}).values()), default=0)
        later = {"tier": list(range(1, tiers + 1))} if tiers > 1 else {}
        return {"monsters": None, **later, "profession": None} if tiers else {}

    def can_edit(self, pack: Pack) -> bool:
        packages = list(pack.get("packages", {}).values())
        lined_up = {key for each in packages for lineup in each.get("tiers", ()) for key in lineup}
        has_no_more = without_header(pack).keys() <= {"packages", "monsters", "look"}
        return has_no_more and len(packages) == 1 and lined_up == pack.get("monsters", {}).keys()

    def editor(self, content: Content, given: Given) -> dict[str, Any]:
        return editor.shown(content, given)

    def from_editor(self, given: Given) -> Pack:
        return editor.read(given)


def _tables_in(monster: object, field: str) -> list[dict[str, Any]]:
    listed = monster.get(field) if isinstance(monster, dict) else None
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []


def _idle_specials(kind: MonsterKind) -> Iterator[tuple[int, str]]:
    """Those that could never happen, or would do nothing."""
    taken: dict[int, str] = {}
    for at, rule in enumerate(kind.specials):
        low, high = rule.on
        if rule.kind in STRIKES or rule.kind in ACTS:
            if not 1 <= low <= high <= cells.DIE:
                yield (
                    at,
                    f'The {rule.kind} needs faces of the d6 to happen on, lowest first, as in on = "3-4".',
                )
            elif shared := [face for face in range(low, high + 1) if face in taken]:
                yield (
                    at,
                    f"The {rule.kind} and the {taken[shared[0]]} overlap on "
                    f"{shared[0]}: give each its own faces.",
                )
            taken |= dict.fromkeys(range(low, high + 1), rule.kind)
        elif low or high:
            yield at, f"The {rule.kind} does not depend on the die: leave out `on`."
        if (field := _NEEDS.get(rule.kind)) and not getattr(rule, field):
            yield at, f"The {rule.kind} would do nothing: give it a {field} of 1 or more."
