"""The entry point: every error that is the input's fault becomes one line, and exit status 2."""

import io
import os
import sys
from typing import NoReturn

import click

from undercroft.cli.commands import app
from undercroft.engine.errors import UndercroftError
from undercroft.engine.text import printable


def main() -> NoReturn:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    try:
        status = app(arguments or ["serve"], prog_name="undercroft", standalone_mode=False)
        sys.stdout.flush()
    except UndercroftError as error:
        return _refuse(str(error))
    except click.ClickException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "undercroft")
        return _refuse(f"{error.format_message().rstrip('.')}. See `{command} --help`.")
    except click.Abort:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return status if isinstance(status, int) else 0


def _refuse(message: str) -> int:
    print(printable(" ".join(message.split())), file=sys.stderr)
    return 2
