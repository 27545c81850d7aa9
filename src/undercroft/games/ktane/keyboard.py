"""Single keys from a terminal or a pipe, with none lost however fast they come."""

import os
import re
import sys
from collections.abc import Generator
from contextlib import suppress

import click

_KEY = re.compile(r"\x1b[\[O][0-9;]*.|.", re.DOTALL)  # An arrow key is one key, and not an A.
_END_OF_INPUT = "\x04"


def keystrokes() -> Generator[str, None, None]:
    """Until the input ends, or Ctrl-C. Piped line ends are skipped, so that `echo` adds no key."""
    with suppress(EOFError, KeyboardInterrupt):
        if not sys.stdin.isatty():
            yield from (key for key in iter(lambda: sys.stdin.read(1), "") if key not in "\r\n")
        elif sys.platform == "win32":
            yield from iter(click.getchar, _END_OF_INPUT)
        else:
            import termios
            import tty

            # Set once: `click.getchar` does it for each key, which drops those typed in between.
            before = termios.tcgetattr(sys.stdin)
            tty.setcbreak(sys.stdin, termios.TCSANOW)
            try:
                while (typed := os.read(0, 64).decode(errors="replace")) not in ("", _END_OF_INPUT):
                    yield from _KEY.findall(typed)
            finally:
                termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, before)
