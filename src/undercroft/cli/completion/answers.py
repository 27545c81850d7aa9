"""Works out which parameter a half-typed line has reached, and answers the shell."""

import re
import shlex
from contextlib import suppress
from typing import Any

import click

from undercroft.cli.completion.values import Typed, Values, values_for
from undercroft.engine.registry import BrokenGame, find_rules, game_names
from undercroft.engine.text import printable

FILES = "<files>"
"""The whole answer, when the shell should complete a file's name itself."""
_LONGEST_MEANING = 60
_SAFE = re.compile(r"[\w@%+=:,./-]+")  # Packs and saves may be a stranger's: no word needs quoting.


def answer(top: click.Command, line: str) -> list[str]:
    """A line for each whole word that the last one may become: the word, a tab, and what it means."""
    *words, begun = _split(line)[1:]
    command, given, option, options_ended = _walk(top, words)
    lead = ""
    if begun.startswith("--") and "=" in begun and not option and not options_ended:
        flag, _, begun = begun.partition("=")
        option, lead = _options(command).get(flag), f"{flag}="
        if option is None:
            return []
    if not option and begun.startswith("-") and not options_ended:
        values = {flag: each.help or "" for flag, each in _options(command).items() if flag.startswith("--")}
    elif not option and isinstance(command, click.Group):
        values = _commands(command, begun, with_games=command is top)
    elif parameter := option or _next_argument(command, given):
        if isinstance(parameter.type, click.Path | click.File):
            return [FILES]
        values = values_for(parameter, Typed(command.name or "", given, begun))
    else:
        return []
    return [
        f"{lead}{word}\t{' '.join(printable(meaning).split())[:_LONGEST_MEANING]}"
        for word, meaning in values.items()
        if word.startswith(begun) and _SAFE.fullmatch(word)
    ]


def _split(line: str) -> list[str]:
    """As a shell would. The last word is the one under the cursor, and may be empty or in an open quote."""
    lexer = shlex.shlex(f"{line}\0", posix=True)
    lexer.whitespace_split, lexer.commenters = True, ""
    words: list[str] = []
    try:
        words.extend(lexer)
    except ValueError:
        words.append(lexer.token)
    return [*words[:-1], words[-1].removesuffix("\0")]


def _walk(
    command: click.Command, words: list[str]
) -> tuple[click.Command, dict[str, list[str]], click.Option | None, bool]:
    """The command reached, its parameters' values, the option that awaits one, and whether `--` was seen."""
    given: dict[str, list[str]] = {}
    waiting, options_ended = None, False
    for word in words:
        if waiting:
            given.setdefault(waiting.name or "", []).append(word)
            waiting = None
        elif word == "--" and not options_ended:
            options_ended = True
        elif word.startswith("-") and word != "-" and not options_ended:
            flag, equals, value = word.partition("=")
            option = _options(command).get(flag)
            if option and equals:
                given.setdefault(option.name or "", []).append(value)
            elif option and not option.is_flag:
                waiting = option
        elif isinstance(command, click.Group):
            command = command.get_command(click.Context(command), word) or click.Command(word)
        elif argument := _next_argument(command, given):
            given.setdefault(argument.name or "", []).append(word)
    return command, given, waiting, options_ended


def _options(command: click.Command) -> dict[str, click.Option]:
    return {
        flag: option
        for option in command.get_params(click.Context(command))
        if isinstance(option, click.Option) and not option.hidden
        for flag in (*option.opts, *option.secondary_opts)
    }


def _next_argument(command: click.Command, given: dict[str, Any]) -> click.Parameter | None:
    arguments = (each for each in command.params if isinstance(each, click.Argument))
    return next((each for each in arguments if each.nargs < 0 or each.name not in given), None)


def _commands(group: click.Group, begun: str, with_games: bool) -> Values:
    """Only a game whose name fits is imported, to see whether it has commands."""
    values = {name: command.get_short_help_str(limit=200) for name, command in group.commands.items()}
    for name in game_names() if with_games else ():
        with suppress(BrokenGame):
            if name.startswith(begun) and name not in values and find_rules(name).commands:
                values[name] = find_rules(name).title
    return values
