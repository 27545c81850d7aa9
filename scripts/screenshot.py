"""Makes the README's picture: a Warrior's fight halfway through a seeded dungeon.

Usage: python scripts/screenshot.py [FILE]   (by default docs/screenshot.png)
"""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from browser import NoBrowser, launch
from playwright.sync_api import sync_playwright

import undercroft
from undercroft.store import Store

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "screenshot.png"
SEEDS = range(1, 100)
ROOMS = range(10, 21)


def is_worth_showing(game: undercroft.Game) -> bool:
    """Two or three monsters in a room of some size, blows already struck, and an attack to make."""
    view = game.view()
    if not (view.map and view.progress and view.progress.value in ROOMS and len(view.foes) in (2, 3)):
        return False
    room = next(room for room in view.map.rooms if room.state == "current")
    return (
        len(room.squares) >= 8
        and len({foe.path[0] for foe in view.foes}) == len(view.foes)
        and any(foe.health[0] < foe.health[1] for foe in view.foes)
        and {"attack", "move"} <= {offer.id.partition(":")[0] for offer in game.choices}
    )


def fight() -> undercroft.Game:
    for seed in SEEDS:
        game = undercroft.new("pocket", seed, profession="warrior")
        while not game.over and game.state.phase != "camp":
            if game.state.fight and is_worth_showing(game):
                return game
            game.choose(game.suggest())
    raise SystemExit("No seed has such a fight.")


@contextmanager
def served(game: undercroft.Game) -> Iterator[str]:
    """The address of its table."""
    with tempfile.TemporaryDirectory() as home:
        with Store(home) as store:
            game_id = store.add(game)
        command = [sys.executable, "-m", "undercroft", "serve", "--no-browser", "--port", "0"]
        environment = os.environ | {"UNDERCROFT_HOME": home}
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout is not None
                if not (words := server.stdout.readline().split()):
                    raise SystemExit("The server did not start.")
                yield f"{words[-1]}games/{game_id}"
            finally:
                server.terminate()


def main() -> None:
    picture, game = Path(sys.argv[1]) if sys.argv[1:] else PICTURE, fight()
    with served(game) as address, sync_playwright() as playwright:
        page = launch(playwright).new_page(
            viewport={"width": 1440, "height": 900}, color_scheme="light", reduced_motion="reduce"
        )
        page.goto(address)
        page.locator("body[data-ready]").wait_for(state="attached")
        while (tips := page.locator("[data-dismiss]:visible")).count():
            tips.first.click()
        page.reload()  # Leaves no trace of the clicks.
        page.mouse.move(0, 0)
        page.locator("body[data-ready]").wait_for(state="attached")
        page.screenshot(path=picture)
    print(f"{picture}: seed {game.seed}, move {game.moves}")


if __name__ == "__main__":
    try:
        main()
    except NoBrowser as error:
        sys.exit(str(error))
