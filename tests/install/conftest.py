import importlib
import shutil
import sys

import pytest

from tests.install.packages import example_named, write_package
from undercroft.engine import registry


class Packages:
    """Installs and uninstalls games for this process, which then looks for games afresh."""

    def __init__(self, folder, monkeypatch):
        self._folder, self._monkeypatch, self._names = folder, monkeypatch, []
        folder.mkdir()
        monkeypatch.syspath_prepend(folder)

    def install(self, package, game, source=None):
        write_package(self._folder, package, game, example_named(game) if source is None else source)
        self._names.append(package)
        self._forget()

    def uninstall_all(self):
        shutil.rmtree(self._folder)
        self._folder.mkdir()
        for name in self._names:
            sys.modules.pop(name, None)
        self._forget()

    def _forget(self):
        importlib.invalidate_caches()
        registry._installed.cache_clear()
        self._monkeypatch.setattr(registry, "_registered", {})
        self._monkeypatch.setattr(registry, "_broken", {})


@pytest.fixture
def packages(tmp_path, monkeypatch):
    made = Packages(tmp_path / "site", monkeypatch)
    yield made
    made.uninstall_all()


@pytest.fixture
def tallow(packages):
    packages.install("tallow", "tallow")
    return importlib.import_module("tallow")
