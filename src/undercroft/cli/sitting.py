"""One sitting at a saved game: show it, read a line, do what it says."""

import re
from collections.abc import Callable
from functools import partial

from msgspec import structs
from rich.text import Text

from undercroft.cli import counsel, pages
from undercroft.cli.arguments import read_pairs
from undercroft.cli.menu import Row, captioned, choose_from, menu_rows
from undercroft.cli.screen import screen
from undercroft.cli.terminal import ACCENT, Quit, Terminal, flow, line, wrapped
from undercroft.engine.choices import Field, Offer
from undercroft.engine.errors import IllegalChoice, UndercroftError, quoted
from undercroft.engine.game import Game
from undercroft.engine.journal import Report
from undercroft.engine.views import find_topics
from undercroft.store import StaleGame, Store


class Sitting:
    def __init__(self, terminal: Terminal, store: Store, game_id: str, seat: str | None) -> None:
        """With no seat, the screen is always that of whoever must choose."""
        self.terminal, self.store, self.game_id, self.seat = terminal, store, game_id, seat
        self.opened = ""  # The group whose choices the menu shows.
        self.page = 0
        self.notice = ""
        self.reload()
        self.seen = self.game.revision - 1
        advisor = {"hint": counsel.hint, "auto": counsel.auto_play, "review": counsel.review}
        self._commands: dict[str, Callable[[], None]] = {
            **{name: partial(action, self) for name, action in advisor.items() if self.game.rules.judge},
            "undo": self._undo,
            "character": lambda: terminal.browse(pages.sheet_page(self.view, terminal.width)),
            "map": lambda: terminal.browse(pages.map_page(self.view.map, terminal.width)),
            "log": self._show_log,
            "options": self._options,
            "next": self._next_page,
            "back": lambda: self._open(""),
            "help": lambda: self._explain(""),
            "quit": self._quit,
        }

    def run(self) -> None:
        """Until the player quits, which raises Quit."""
        while True:
            self.draw()
            typed = self.terminal.read(self._input_prompt())
            try:
                self._obey(typed)
            except StaleGame:
                self.notice = "The game was changed elsewhere, so that was not done. This is how it stands."
                self._open("")
                self.reload()
            except UndercroftError as error:
                self.notice = str(error)

    def reload(self) -> None:
        self.game = game = self.store.load(self.game_id)
        self.view = game.view(self.seat or next((offer.seat for offer in game.choices), None))
        self.offers = [offer for offer in game.choices if offer.seat == self.view.seat]

    @property
    def _rows(self) -> list[Row]:
        return menu_rows(self.offers, self.opened, self.view)

    def draw(self) -> None:
        terminal, view = self.terminal, self.view
        entries = self.game.journal(view.seat)
        news: list[Report] = []
        earlier: list[Report] = []
        for entry in entries:
            said = [Report(entry.kind, entry.label)] if entry.kind != "move" and entry.label else []
            (news if entry.number > self.seen else earlier).extend([*said, *entry.events])
        if self.opened:
            view = structs.replace(view, prompt=f"{view.prompt} {self.opened}:")
        notice = wrapped(line(self.notice, "bold yellow"), terminal.width)[:5] if self.notice else []
        self.notice = ""
        size = terminal.width, terminal.height
        lines = screen(self.game_id, view, self._rows, news, earlier[-40:], notice, self.page, *size)
        terminal.clear()
        terminal.print(lines)
        if not terminal.interactive:
            self.seen = self.game.revision

    def _input_prompt(self) -> Text:
        enter = "Enter 1  " * self._enter_picks_first() + "b back  " * bool(self.opened)
        advice = ("r review  " if self.game.over else "h hint  a auto  ") * bool(self.game.rules.judge)
        keys = (
            f"{enter}{advice}u undo  c sheet  m map  l log  o options  ? "
            f"help{'' if self.opened else '  q quit'}"
        )
        if self.view.map is None:
            keys = keys.replace("  m map", "")
        if len(keys) > self.terminal.width - 5:
            keys = keys.replace("  o options", "")
        if any(offer.caption.letter == "l" for offer in self.offers):
            keys = keys.replace("l log", "log")
        shown = keys if self.terminal.width >= 76 else "? help"
        return line(f"{shown} " * self.terminal.interactive, "dim") + line("> ", f"bold {ACCENT}")

    def _enter_picks_first(self) -> bool:
        rows = self._rows
        careful = not rows or not self.view.has_default or (self.opened and rows[0].offers[0].caption.repeats)
        return self.terminal.interactive and not careful

    def _obey(self, typed: str) -> None:
        word = typed.lower()
        command = next((action for name, action in self._commands.items() if word in (name, name[0])), None)
        if not word:
            if self._enter_picks_first():
                self._pick(self._rows[0])
            else:
                self._open("")
                self.reload()
        elif lettered := [offer for offer in self.offers if offer.caption.letter == word]:
            self._pick(Row(lettered))
        elif word.startswith("?"):
            self._explain(word[1:].strip())
        elif word.isdecimal():
            self._pick(self._row(word))
        elif command:
            command()
        elif (
            len(self.offers) == 1 and len((only := self.offers[0]).fields) == 1 and word.split()[0] != only.id
        ):
            self._change(lambda game: game.choose(only.id, **{only.fields[0].name: typed}))
        else:
            choice_id, *fields = re.split(r"\s+(?=[\w-]+=)", typed) if "=" in typed else typed.split()
            own = f"{choice_id.lower()}@{self.view.seat}"
            choice_id = own if any(offer.id == own for offer in self.offers) else choice_id
            known = [*(offer.id for offer in self.offers), *(blocked.id for blocked in self.view.blocked)]
            if choice_id.lower() not in known and ":" not in choice_id:
                raise IllegalChoice(f"{quoted(typed)} is no choice or key: type a number, or ? for help.")
            self._change(lambda game: game.choose(choice_id, **read_pairs(fields)))
            self._open("")

    def _row(self, digits: str) -> Row:
        rows = self._rows
        if not rows:
            raise IllegalChoice("There is nothing to choose: u undoes, and q quits.")
        if len(digits) > 4 or not 1 <= int(digits) <= len(rows):
            raise IllegalChoice(f"There is no choice {digits[:9]}: type a number from 1 to {len(rows)}.")
        return rows[int(digits) - 1]

    def _pick(self, row: Row) -> None:
        if row.group:
            return self._open(row.group)
        offer = row.offers[0]
        values = self._ask_fields(offer)
        self._change(lambda game: game.choose(offer.id, **values))
        if not (offer.caption.repeats and self.opened and self._rows):
            self._open("")
        return None

    def choose(self, choice_id: str) -> None:
        self._change(lambda game: game.choose(choice_id))
        self._open("")

    def _ask_fields(self, offer: Offer) -> dict[str, str]:
        return {field.name: self._ask_field(field) for field in offer.fields}

    def _ask_field(self, field: Field) -> str:
        """A pick is answered by its number or its name. Enter takes the default."""
        keys = list(field.options)
        if keys:
            entries = [line(f"{number} {label}") for number, label in enumerate(field.options.values(), 1)]
            self.terminal.print(flow(entries, self.terminal.width))
        default = str(field.default or (keys[0] if keys and field.required else ""))
        hint = f" [{field.options.get(default, default)[:30]}]" if default else ""
        typed = self.terminal.read(line(f"{field.label}{hint}: ", "bold"))
        numbered_pick = typed.isdecimal() and len(typed) < 4 and 1 <= int(typed) <= len(keys)
        return (
            keys[int(typed) - 1]
            if numbered_pick
            else typed or str(field.default if field.default == 0 else default)
        )

    def _open(self, group: str) -> None:
        self.opened, self.page = group, 0

    def _next_page(self) -> None:
        self.page += 1

    def _change(self, change: Callable[[Game], object]) -> None:
        """On disk before it is shown. Where seats take turns, only if the game is still as shown here."""
        in_any_order = self.game.rules.free_order and change is not Game.undo
        with self.store.editing(self.game_id, None if in_any_order else self.game.revision) as game:
            change(game)
        self.seen = self.game.revision
        self.reload()

    def _confirm(self, question: str) -> bool:
        return self.terminal.read(line(f"{question} (y/n) ", "bold yellow")).lower() in ("y", "yes")

    def _undo(self) -> None:
        game = self.game
        marks = game.can_undo and not game.undo_is_free and not game.rewound
        if not marks or self._confirm("That takes back a roll, and marks the game as rewound. Undo?"):
            self._change(Game.undo)
            self._open("")

    def _show_log(self) -> None:
        entries = self.store.load(self.game_id, whole=True).journal(self.view.seat)
        self.terminal.browse(pages.journal_page(entries[-500:], self.terminal.width), from_end=True)

    def _explain(self, query: str) -> None:
        topics, width = self.game.reference(), self.terminal.width
        if not query:
            return self.terminal.browse(pages.help_page(topics, self.game.rules, width))
        if query.isdecimal():
            row = self._row(query)
            found = [topic for topic in topics if topic.key == row.offers[0].caption.rule]
            return self.terminal.browse([*wrapped(row.text(), width, 2), *pages.topics_page(found, width)])
        if found := find_topics(topics, query):
            return self.terminal.browse(pages.topics_page(found, width))
        raise IllegalChoice(f"Nothing in the rules matches {quoted(query)}: ? alone lists the topics.")

    def _options(self) -> None:
        settings = [(each, value) for each in self.game.rules.preferences for value in each.values]
        current = self.game.preferences
        texts = [
            captioned(f"{each.label}: {each.values[value]}", "now" * (current[each.name] == value))
            for each, value in settings
        ]
        picked = choose_from(
            self.terminal, "Options", [*texts, captioned("Abandon this game")], "Enter: back"
        )
        if picked is None:
            return
        if picked < len(settings):
            preference, value = settings[picked]
            self._change(lambda game: game.prefer(**{preference.name: value}))
        elif self._confirm("Abandon this game?"):
            self._change(Game.abandon)
        self._open("")

    def _quit(self) -> None:
        raise Quit
