"""The entry point: every error that is the input's fault becomes one line, and exit status 2."""

import errno
import io
import os
import sys
from typing import NoReturn, TextIO

import click
from click.exceptions import NoArgsIsHelpError

from undercroft.cli.commands import app
from undercroft.engine.errors import UndercroftError
from undercroft.engine.text import printable

_UNWRITABLE = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def main() -> NoReturn:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        stream = getattr(sys, name)
        if stream is None:  # The caller closed it.
            setattr(sys, name, open(os.devnull, mode))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(run(sys.argv[1:]))


def run(arguments: list[str]) -> int:
    try:
        status = _dispatch(arguments or ["serve"])
        sys.stdout.flush()
    except UndercroftError as error:
        return _refuse(str(error))
    except click.ClickException as error:
        command = getattr(getattr(error, "ctx", None), "command_path", "undercroft")
        return _refuse(f"{error.format_message().rstrip('.')}. See `{command} --help`.")
    except click.Abort:
        return 130
    except BrokenPipeError:
        _discard(sys.stdout)  # The reader has gone, as `head` does.
        return 1
    except OSError as error:
        # Every file that we open explains its own errors, which leaves the standard streams.
        if error.filename is not None or error.errno not in _UNWRITABLE:
            raise
        _discard(sys.stdout)
        _say(f"Cannot write the output ({error.strerror}): send it elsewhere. Any change was saved.")
        return 1
    return status if isinstance(status, int) else 0


def _dispatch(arguments: list[str]) -> object:
    try:
        return app(arguments, prog_name="undercroft", standalone_mode=False)
    except NoArgsIsHelpError as bare_group:
        click.echo(bare_group.format_message())
        return 0


def _refuse(message: str) -> int:
    _say(message)
    return 2


def _say(message: str) -> None:
    try:
        print(printable(" ".join(message.split())), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Python would fail again when it flushes the stream at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
