"""Pocket Dungeon's part in homebrew."""

from contextlib import suppress
from itertools import islice
from pathlib import PurePath
from typing import Any

from undercroft.engine.homebrew.brewer import Brewer, Given
from undercroft.engine.homebrew.die_tables import faces_of
from undercroft.engine.homebrew.problems import Problem, refused
from undercroft.engine.homebrew.shape import MOST_PROBLEMS, key_for
from undercroft.engine.packs import Pack, without_header
from undercroft.engine.text import listing
from undercroft.games.pocket.brewing import cells, editor, spreadsheet, stat_lines
from undercroft.games.pocket.brewing.oversights import oversights
from undercroft.games.pocket.brewing.rows import COLUMNS, package_of
from undercroft.games.pocket.content import Content
from undercroft.games.pocket.reference import monster_in_words

_MOST_DESCRIBED = 60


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
        return list(islice(oversights(pack, content), MOST_PROBLEMS))

    def headline(self, pack: Pack) -> str:
        names = [each["name"] for each in pack["monsters"].values()] if self.can_edit(pack) else []
        return f"{listing(names)}." if names else ""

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
        return (
            has_no_more
            and list(pack.get("packages", ())) == [key_for(pack["name"])]
            and lined_up == pack.get("monsters", {}).keys()
        )

    def editor(self, content: Content, given: Given) -> dict[str, Any]:
        return editor.shown(content, given)

    def from_editor(self, given: Given) -> Pack:
        return editor.read(given)


def _tables_in(monster: object, field: str) -> list[dict[str, Any]]:
    listed = monster.get(field) if isinstance(monster, dict) else None
    return [each for each in listed if isinstance(each, dict)] if isinstance(listed, list) else []
