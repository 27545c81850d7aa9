"""Finds a Chromium for the browser tests, and tries to install Playwright's if there is none.

Usage: browser.py   (with none to be had, it fails only under CI=true)
"""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Playwright, sync_playwright

SETTING = "UNDERCROFT_CHROMIUM"
# The shell is the same engine with no window round it, and opens a page for half the work.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
INSTALL_SECONDS = 180
# Left to itself, Chromium calls its maker's hosts at every start.
FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
)


class NoBrowser(Exception):
    pass


def required() -> bool:
    return os.environ.get("CI", "").lower() == "true"


def find(playwright: Playwright) -> str:
    if named := os.environ.get(SETTING):
        if path := shutil.which(named):
            return path
        raise NoBrowser(f"{SETTING} names {named}, which is not a program: correct it, or unset it.")
    for name in NAMES:
        if path := shutil.which(name):
            return path
    if Path(own := playwright.chromium.executable_path).exists():
        return own
    raise NoBrowser(f"No Chromium was found: install it, or set {SETTING} to its path.")


def launch(playwright: Playwright, *more_flags: str) -> Browser:
    return playwright.chromium.launch(executable_path=find(playwright), args=[*FLAGS, *more_flags])


def install() -> None:
    print(f"Looking for a browser to install (for {INSTALL_SECONDS} s at most)...", flush=True)
    command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    # The download runs in a child of the installer, so the whole group must be stopped.
    installer = subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True)
    try:
        installer.wait(INSTALL_SECONDS)
    except subprocess.TimeoutExpired:
        print("The download took too long.", file=sys.stderr)
    finally:
        if installer.poll() is None:
            if sys.platform == "win32":
                installer.kill()
            else:
                os.killpg(installer.pid, signal.SIGKILL)
            installer.wait()


def find_or_install(playwright: Playwright) -> str:
    try:
        return find(playwright)
    except NoBrowser:
        if os.environ.get(SETTING):
            raise
    install()
    return find(playwright)


def main() -> None:
    try:
        with sync_playwright() as playwright:
            print(f"Browser tests will use {find_or_install(playwright)}")
    except NoBrowser as error:
        if required():
            sys.exit(f"{error} Under CI=true the browser tests may not be skipped.")
        print(f"{error} The browser tests will be SKIPPED.", file=sys.stderr)


if __name__ == "__main__":
    main()
