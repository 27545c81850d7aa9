"""The arguments and options that several commands take."""

from pathlib import Path

import click

ID = click.argument("game_id", metavar="ID")
GAME = click.argument("game")
JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
SEAT = click.option("--seat", help="Whose view to show.")
SEED = click.option("--seed", type=int, help="The same seed and choices give the same game.")
SET = click.option(
    "--set", "settings", multiple=True, metavar="KEY=VALUE", help="A set-up option or a preference."
)
FILE = click.Path(path_type=Path, readable=False)
PACK = click.option("--pack", "packs", type=FILE, multiple=True, help="Also use this homebrew file.")
STOCK = click.option("--stock", is_flag=True, help="Leave out the packs that have been added.")
