"""Installs Undercroft as a user would, far from this checkout, and plays all that it offers.

It builds an sdist, and a wheel from that; checks what they hold; and installs the wheel, and then the last
commit by its git+file:// URL, each in a clean environment. It needs git, and a package index for the
dependencies. It takes some minutes, and is not part of CI.
"""

import argparse
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PIP = ("-m", "pip", "install", "--quiet", "--disable-pip-version-check")
LICENCES = {"LICENSE", "src/undercroft/games/pocket/pack/LICENSE"}


def run(*command: object, folder: Path) -> str:
    arguments = [str(part) for part in command]
    done = subprocess.run(arguments, cwd=folder, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, text=True)
    if done.returncode:
        sys.exit(f"{done.stdout}FAILED: {' '.join(arguments)}")
    return done.stdout


def environment(python: str, folder: Path, *requirements: object) -> Path:
    """A new virtual environment with these installed, and its Python."""
    run(python, "-m", "venv", folder, folder=folder.parent)
    inside = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    run(inside, *PIP, *requirements, folder=folder)
    return inside


def expect_files(archive: Path, held: set[str], wanted: set[str]) -> None:
    if held != wanted:
        sys.exit(
            f"FAILED: {archive.name} lacks {sorted(wanted - held)}, and has {sorted(held - wanted)} too."
        )
    print(f"{archive.name}: {len(held)} files, as expected, in {archive.stat().st_size / 1000:,.0f} kB.")


def build(python: str, work: Path) -> Path:
    """The wheel. Both archives must hold exactly the files that git tracks, so commit new ones first."""
    run(environment(python, work / "builder", "build"), "-m", "build", "-o", work / "dist", ROOT, folder=work)
    (sdist,), (wheel,) = (work / "dist").glob("*.tar.gz"), (work / "dist").glob("*.whl")
    tracked = set(run("git", "ls-files", folder=ROOT).splitlines())
    with tarfile.open(sdist) as source:
        expect_files(sdist, {name.partition("/")[2] for name in source.getnames()}, tracked | {"PKG-INFO"})
    about = ["METADATA", "RECORD", "WHEEL", "entry_points.txt", *(f"licenses/{name}" for name in LICENCES)]
    wanted = {name.removeprefix("src/") for name in tracked if name.startswith("src/")}
    wanted |= {f"{wheel.name.partition('-py3')[0]}.dist-info/{name}" for name in about}
    with zipfile.ZipFile(wheel) as built:
        expect_files(wheel, set(built.namelist()), wanted)
    return wheel


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=sys.executable, metavar="PATH", help="the Python to install for")
    python = parser.parse_args().python
    python = str(Path(python).absolute()) if Path(python).exists() else python
    with tempfile.TemporaryDirectory(prefix="undercroft-") as temporary:
        work = Path(temporary)
        print(run(python, "--version", folder=work), end="", flush=True)
        for name, source in (("wheel", build(python, work)), ("git", f"git+{ROOT.as_uri()}")):
            print(f"Installing from {name}...", flush=True)
            installed = environment(python, work / name, source)
            (elsewhere := work / f"{name}-play").mkdir()
            print(run(installed, "-I", ROOT / "scripts" / "try_installed.py", folder=elsewhere), end="")
    print("Both installs work.")


if __name__ == "__main__":
    main()
