"""The top command: its help in sections, and each game's own commands under the game's name."""

from pkgutil import resolve_name

import click

from undercroft.engine.errors import UndercroftError, nearest, quoted
from undercroft.engine.registry import all_rules, find_rules, game_names, left_out

SECTIONS = {
    "Play": ("serve", "play", "rules", "hint", "review", "roll", "odds"),
    "Saved games": ("list", "replay", "export", "import", "delete", "restore", "backup"),
    "One move at a time, for scripts": ("new", "show", "act", "undo", "prefer", "abandon"),
    "Workshop": ("print", "map", "pack", "simulate"),
}


def examples(*commands: str) -> str:
    """An epilog whose lines are not wrapped, so that they can be pasted."""
    return "\n  undercroft ".join(["\b\nExample:" if len(commands) == 1 else "\b\nExamples:", *commands])


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        own = [rules.name for rules in all_rules() if rules.commands and rules.name not in self.commands]
        return [*super().list_commands(ctx), *own]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self.commands or cmd_name not in game_names():
            return self.commands.get(cmd_name)
        own = find_rules(cmd_name).commands
        return resolve_name(own) if own else None

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not args[0].startswith("-") and self.get_command(ctx, args[0]) is None:
            raise UndercroftError(self._instead_of(args[0]))
        return super().resolve_command(ctx, args)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        names = self.list_commands(ctx)
        placed = {name for section in SECTIONS.values() for name in section}
        sections = SECTIONS | {"More": tuple(name for name in names if name not in placed)}
        width = max(map(len, names))
        for title, section in sections.items():
            with formatter.section(title):
                formatter.write_dl(
                    [(name.ljust(width), self._summary(ctx, name)) for name in section if name in names]
                )
        with formatter.section("The games, as in `undercroft play pocket`"):
            formatter.write_dl([(rules.name.ljust(width), rules.title) for rules in all_rules()])
            for trouble in self.troubles():
                formatter.write(f"  {trouble}\n")
        click.Command.format_options(self, ctx, formatter)

    def troubles(self) -> list[str]:
        """A line for each outside game that is left out, or that a command hides."""
        hidden = [
            f"The game {name!r} has a command's name, and `undercroft {name}` is the command: "
            f"use `undercroft play {name}`."
            for name in game_names()
            if name in self.commands
        ]
        return [*left_out(), *hidden]

    def _summary(self, context: click.Context, name: str) -> str:
        command = self.get_command(context, name)
        return command.get_short_help_str(limit=200) if command else ""

    def _instead_of(self, word: str) -> str:
        name = word.lower()
        if name in game_names() and name not in self.commands and not find_rules(name).commands:
            return (
                f"{find_rules(name).title} is a game: type `undercroft play {name}` for the terminal, "
                f"`undercroft` for the browser, or `undercroft rules {name}`."
            )
        game, _, number = name.rpartition("-")
        if game in game_names() and number.isdecimal():
            return f"{quoted(word)} is no command: to go on with that game, type `undercroft play {name}`."
        close = nearest(name, [*self.commands, *game_names()])
        if close and close not in self.commands and not find_rules(close).commands:
            close = f"play {close}"
        guess = f" Did you mean `undercroft {close}`?" if close else ""
        return f"No such command {quoted(word)}.{guess} See `undercroft --help`."
