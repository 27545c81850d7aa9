"""What a game may add to homebrew: formats of its own, and an editor."""

from collections.abc import Mapping
from importlib.resources import files
from pkgutil import resolve_name
from typing import Any, ClassVar

from undercroft.engine.homebrew.problems import Problem
from undercroft.engine.packs import Pack
from undercroft.engine.rules import Rules

Given = Mapping[str, str]


class Brewer:
    endings: ClassVar[tuple[str, ...]] = ("toml",)
    """Each has a `starter.ENDING` in the game's package."""
    has_editor: ClassVar[bool] = False
    """If so, its page is `templates/editor.html`."""

    def __init__(self, rules: Rules[Any]) -> None:
        self.rules = rules

    def starter(self, ending: str) -> str:
        file = files(self.rules.pack_package or __name__) / f"starter.{ending}"
        return (
            file.read_text("utf-8") if file.is_file() else f'game = "{self.rules.name}"\nname = "My pack"\n'
        )

    def read_own_format(self, text: str, file: str, name: str, notes: list[str]) -> Pack | None:
        """None if the text is in no format of the game's. It adds to `notes` whatever it had to interpret."""
        return None

    def tidy(self, pack: Pack) -> Pack:
        """Rewrites what people write in the game's own way. The pack may still be of any shape."""
        return pack

    def problems(self, pack: Pack, content: Any) -> list[Problem]:
        """What would be played, and is surely not what was meant."""
        return []

    def headline(self, pack: Pack) -> str:
        """All that the pack does, in one line, if the game has a better way to say it than by its keys."""
        return ""

    def describe(self, pack: Pack, content: Any) -> list[str]:
        """Lines that say what the pack does, in the game's terms."""
        return []

    def options_to_play(self, pack: Pack) -> dict[str, str]:
        """The set-up options with which a game meets what the pack adds."""
        return {}

    def sweeps(self, pack: Pack) -> dict[str, Any]:
        """How to compare what the pack adds. With none, the simulator plays with the pack and without."""
        return {}

    def can_edit(self, pack: Pack) -> bool:
        """Whether the editor holds all of it."""
        return False

    def editor(self, content: Any, given: Given) -> dict[str, Any]:
        """What the editor's template shows, for what its form last sent."""
        return {}

    def from_editor(self, given: Given) -> Pack:
        """Or FaultyPack."""
        return {}


def brewer_of(rules: Rules[Any]) -> Brewer:
    kind: type[Brewer] = resolve_name(rules.brewer) if rules.brewer else Brewer
    return kind(rules)
