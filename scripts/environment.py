"""Makes or updates the project's virtual environment, and prints the path of its Python.

Usage: environment.py [dev]
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / ".venv"
PYTHON = FOLDER / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = FOLDER / "undercroft-installed"
PIP_INSTALL = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
UV = "uv==0.14.0"


def succeeds(*command: object) -> bool:
    # Standard output is for the answer alone, and standard input belongs to the game.
    arguments = [str(part) for part in command]
    return subprocess.run(arguments, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=False).returncode == 0


def install(dev: bool) -> bool:
    target = f"{ROOT}[dev]" if dev else ROOT
    # uv saves CI most of a minute. It ignores pip's settings, such as a mirror, so people get pip.
    if os.environ.get("CI", "").lower() == "true" and succeeds(*PIP_INSTALL, UV):
        by_uv = (PYTHON, "-m", "uv", "pip", "install", "--quiet", "--python", PYTHON)
        if succeeds(*by_uv, "-e", target):
            return True
    return succeeds(*PIP_INSTALL, "-e", target)


def main() -> None:
    dev = sys.argv[1:] == ["dev"]
    # The install is editable, so it is out of date only if the dependencies change or the folder moves.
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    installed = STAMP.read_text() if STAMP.exists() and PYTHON.exists() else ""
    if installed not in (f"{wanted} dev", f"{wanted} dev" if dev else wanted):
        print("Setting up in .venv (only this once)...", file=sys.stderr)
        if not installed and not succeeds(sys.executable, "-m", "venv", "--clear", FOLDER):
            sys.exit("Could not make a virtual environment. On Debian or Ubuntu, install python3-venv.")
        if not install(dev):
            sys.exit("Could not install the dependencies: see pip's message above, and run this again.")
        succeeds(PYTHON, "-m", "compileall", "-q", ROOT / "src")  # As pip does for an ordinary install.
        STAMP.write_text(f"{wanted} dev" if dev else wanted)
    print(PYTHON)


if __name__ == "__main__":
    main()
