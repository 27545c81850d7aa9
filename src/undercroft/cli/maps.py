"""`undercroft map`."""

import click

COMMANDS: list[click.Command] = []
