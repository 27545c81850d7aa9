"""For check_install.py: uses the Undercroft that is installed for this Python, from the working folder."""

import hashlib
import json
import os
import re
import subprocess
import sys
from importlib.resources import files
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

import undercroft

COMMAND = Path(sys.executable).with_name("undercroft")
SEED = 7
MOST_MOVES = 5000
GAMES: dict[str, dict[str, Any]] = {
    "pocket": {"last_tier": "1"},
    "ktane": {},
    "frostgrave": {"size": "24"},
    "quest": {},
    "tiny": {},
}
OPENER = build_opener(ProxyHandler({}))


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")


def command(*arguments: object, typed: str = "") -> str:
    words = [str(COMMAND), *map(str, arguments)]
    done = subprocess.run(words, input=typed, capture_output=True, encoding="utf-8")
    expect(not done.returncode and not done.stderr, f"{' '.join(words)}\n{done.stderr}")
    return done.stdout


class Site:
    def __init__(self, url: str) -> None:
        self.url, self.fetched = url, set[str]()

    def get(self, path: str) -> bytes:
        self.fetched.add(path)
        with OPENER.open(self.url + path, timeout=60) as response:
            return bytes(response.read())

    def page(self, path: str) -> str:
        """With every script and style that it names."""
        html = self.get(path).decode()
        for asset in set(re.findall(r'"(/static/[^"]+)"', html)) - self.fetched:
            expect(self.get(asset), f"{asset} is empty")
        return html

    def post(self, path: str, data: object) -> Any:
        request = Request(self.url + path, json.dumps(data).encode(), {"content-type": "application/json"})
        with OPENER.open(request, timeout=60) as response:
            return json.load(response)


def planned(name: str) -> tuple[list[str], undercroft.Game]:
    """A whole game by the tactician, in Python: its choices, and how it ends."""
    game, choices = undercroft.new(name, SEED, **GAMES[name]), []
    game.clock = lambda: 0
    while not game.over and game.moves < MOST_MOVES:
        choices.append(game.suggest())
        game.choose(choices[-1])
    expect(game.over, f"{name} did not end")
    return choices, game


def play(site: Site, name: str) -> None:
    """The same game again over HTTP, and then in the terminal."""
    choices, game = planned(name)
    expect(game.rules.title in site.page(f"/new/{name}"), f"{name}'s set-up page lacks its title")
    shown = site.post("/api/games", {"game": name, "seed": SEED, "options": GAMES[name]})
    expect(f'data-game="{shown["id"]}"' in site.page(f"/games/{shown['id']}"), f"{name} has no table")
    for choice in choices:
        shown = site.post(f"/api/games/{shown['id']}/act", {"choice": choice, "revision": shown["revision"]})
    expect(shown["outcome"] == game.outcome, f"{name} ended otherwise over HTTP")
    for path in (f"/games/{shown['id']}", f"/rules/{name}", f"/lab/{name}"):
        site.page(path)

    settings = [word for pair in GAMES[name].items() for word in ("--set", "=".join(pair))]
    saved = json.loads(command("new", name, "--seed", SEED, *settings, "--json"))["id"]
    command("act", saved, choices[0])
    command("play", saved, typed="".join(f"{choice}\n" for choice in choices[1:]))
    shown = json.loads(command("show", saved, "--json"))
    expect((shown["outcome"], shown["moves"]) == (game.outcome, game.moves), f"{name} differs in a terminal")
    digest = hashlib.sha256(game.dumps().encode()).hexdigest()[:12]
    print(f"  {name}: {game.outcome} in {game.moves} moves, in Python, over HTTP and by command ({digest})")


def fetch_static_files(site: Site) -> None:
    """Scripts import each other, so the pages do not name them all."""
    package = Path(str(files("undercroft")))
    folders = {"/static": package / "web" / "static"}
    folders |= {f"/static/games/{each.parent.name}": each for each in package.glob("games/*/static")}
    found = {
        f"{prefix}/{file.relative_to(folder).as_posix()}": file
        for prefix, folder in folders.items()
        for file in folder.rglob("*.*")
    }
    for path, file in found.items():
        expect(site.get(path) == file.read_bytes(), f"{path} is not served as it is")
    print(f"  {len(found)} static files served")


def use_the_workshop() -> None:
    command("map", "pocket", "--seed", SEED, "-o", "map.png")
    expect(Path("map.png").read_bytes().startswith(b"\x89PNG"), "the map is no PNG")
    command("print", "pocket", "-o", "sheets.pdf")
    expect(Path("sheets.pdf").read_bytes().startswith(b"%PDF"), "the sheets are no PDF")
    command("pack", "new", "swamp.csv")
    options = json.loads(command("pack", "add", "swamp.csv", "--json"))["options"]
    command("new", "pocket", *(f"--set={name}={value}" for name, value in options.items()))
    results = json.loads(command("simulate", "ktane", "--games", 20, "--jobs", 2, "-o", "lab.html", "--json"))
    expect(results["games"] == 20, "the simulator lost games")
    expect("complete" in command("completion", "bash"), "there is no completion script")
    print("  a map, sheets, a pack, a simulation and a completion script made")


def main() -> None:
    expect(Path(undercroft.__file__).is_relative_to(sys.prefix), "this is not the installed package")
    expect(set(undercroft.game_names()) == set(GAMES), f"the games are {undercroft.game_names()}")
    os.environ.pop("PYTHONPATH", None)
    os.environ |= {"UNDERCROFT_HOME": str(Path("home").absolute()), "PYTHONUTF8": "1"}
    print(f"  {command('--version').strip()}")
    serve = [str(COMMAND), "serve", "--no-browser", "--port", "0"]
    with subprocess.Popen(serve, stdout=subprocess.PIPE, encoding="utf-8") as server:
        try:
            address = re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline() if server.stdout else "")
            site = Site(address[0] if address else sys.exit("FAILED: the server did not start"))
            home = site.page("/")
            expect(all(f"/new/{name}" in home for name in GAMES), "the home page lacks a game")
            for path in ("/print", "/maps", "/packs"):
                site.page(path)
            fetch_static_files(site)
            for name in GAMES:
                play(site, name)
        finally:
            server.terminate()
    use_the_workshop()


if __name__ == "__main__":
    main()
