"""Games in packages of their own: the example as pip installs it, and made-up ones."""

import subprocess
import sys
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
EXAMPLE = ROOT / "examples" / "tallow"


@cache
def installed_example(under):
    """The folder that pip built and installed it into, with no network."""
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    command = [sys.executable, "-m", "pip", "install", *offline, "--target", under / "site", EXAMPLE]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return under / "site"


def write_package(folder, package, game, source):
    """As an installer would leave it."""
    about = folder / f"{package}-1.0.dist-info"
    about.mkdir(parents=True)
    (about / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {package}\nVersion: 1.0\n")
    (about / "entry_points.txt").write_text(f"[undercroft.games]\n{game} = {package}:RULES\n")
    (folder / f"{package}.py").write_text(source)


def example_named(name):
    source = (EXAMPLE / "tallow.py").read_text(encoding="utf-8")
    return source.replace('name = "tallow"', f'name = "{name}"')
