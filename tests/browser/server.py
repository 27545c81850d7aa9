"""A real server process on the loopback address, with a data folder of its own."""

import os
import re
import socket
import subprocess
import sys
from pathlib import Path

from undercroft.store import Store

ROOT = Path(__file__).resolve().parents[2]
_WITH_BLUFF = (
    "from tests.engine.bluff import RULES; from undercroft.engine.registry import register; register(RULES);"
    "from undercroft.cli.main import main; main()"
)


class Server:
    """`link` is what it printed at its start: with keys on, that is the host's."""

    def __init__(self, folder, keyed=False, bluff=False):
        self.folder, self.keyed = folder, keyed
        self._program = ["-c", _WITH_BLUFF] if bluff else ["-m", "undercroft"]
        self._environment = os.environ | {"UNDERCROFT_HOME": str(folder), "PYTHONUTF8": "1"}
        # Once it is killed, Python reports that it is tidying up after the workers.
        self._environment["PYTHONWARNINGS"] = "ignore:resource_tracker"
        self._errors = folder / "errors.txt"
        self.port = _free_port() if keyed else 0

    def __enter__(self):
        self.start()
        self.store = Store(self.folder)
        return self

    def __exit__(self, *_):
        self.store.close()
        self.kill()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def pid(self):
        return self._process.pid

    def start(self):
        """After the first time, on the same port."""
        options = ["--no-browser", "--port", str(self.port), *(["--url", self.url] if self.keyed else [])]
        with self._errors.open("a") as errors:
            self._process = subprocess.Popen(
                [sys.executable, *self._program, "serve", *options],
                cwd=ROOT,
                env=self._environment,
                stdout=subprocess.PIPE,
                stderr=errors,
                encoding="utf-8",
            )
        printed = re.search(r"http://127\.0\.0\.1:(\d+)\S*", self._process.stdout.readline())
        assert printed, f"The server did not start: {self.take_errors()}"
        self.link, self.port = printed[0], int(printed[1])

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def take_errors(self):
        errors = self._errors.read_text(encoding="utf-8")
        self._errors.write_text("")
        return errors

    def command(self, *arguments):
        """Runs `undercroft` in another process, on the same saves."""
        subprocess.run(
            [sys.executable, *self._program, *arguments],
            cwd=ROOT,
            env=self._environment,
            stdout=subprocess.DEVNULL,
            check=True,
        )


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
