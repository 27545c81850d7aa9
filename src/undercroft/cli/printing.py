"""`undercroft print`."""

import click

COMMANDS: list[click.Command] = []
