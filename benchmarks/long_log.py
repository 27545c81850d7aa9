"""Times a move and a page load in a role-playing campaign with a short log, and in one with a very long one.

Usage: python benchmarks/long_log.py
"""

import statistics
import tempfile
import time

from msgspec import structs
from web import Client, serving

import undercroft
from undercroft.store import Store

SIZES = (500, 50_000)
ROUNDS = 60
POST = "The door gives, and the **cold** comes out to meet us. [[2d6+STR]]"


def campaign(entries: int) -> undercroft.Game:
    """A hundred real posts, repeated to make the journal that long."""
    game = undercroft.new("quest", 1, mode="table")
    for seat, calling in zip(game.state.players, ("fighter", "thief", "wizard"), strict=True):
        game.choose(f"hero:{calling}@{seat}")
    for number in range(100):
        game.choose(f"post@player-{number % 3 + 1}", text=POST)
    save = game.save()
    posts = save.journal[-100:]
    save.journal += [
        structs.replace(posts[at % 100], number=at) for at in range(game.revision + 1, entries + 1)
    ]
    return undercroft.Game(game.rules, save)


def milliseconds(client: Client, path: str, form: dict[str, object] | None = None) -> float:
    started = time.perf_counter()
    client.ask(path, form)
    return 1000 * (time.perf_counter() - started)


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        with Store(home) as store:
            ids = {size: store.add(campaign(size)) for size in SIZES}
        times: dict[tuple[str, int], list[float]] = {}
        with serving(home) as client:
            for made in range(ROUNDS):
                for size, game_id in ids.items():
                    order = {"revision": size + made, "choice": "post@player-1", "field:text": POST}
                    act = f"/games/{game_id}/act?seat=player-1&after={size + made}"
                    times.setdefault(("a move", size), []).append(milliseconds(client, act, order))
                    page = f"/games/{game_id}?seat=player-1"
                    times.setdefault(("a page load", size), []).append(milliseconds(client, page))
    for what in ("a move", "a page load"):
        short, long = (statistics.median(times[what, size]) for size in SIZES)
        print(
            f"{what}: {short:.1f} ms at {SIZES[0]} entries, {long:.1f} ms at {SIZES[1]:,}: "
            f"{long / short:.2f} times"
        )


if __name__ == "__main__":
    main()
