import io
import json

from undercroft.cli.main import run


class Commands:
    """Runs `undercroft` in this process."""

    def __init__(self, capsys, monkeypatch):
        self._capsys, self._monkeypatch = capsys, monkeypatch

    def attempt(self, *arguments, typed=()):
        self._monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in typed)))
        status = run([str(argument) for argument in arguments])
        return status, *self._capsys.readouterr()

    def text(self, *arguments, typed=()):
        status, out, err = self.attempt(*arguments, typed=typed)
        assert (status, err) == (0, "")
        return out

    def json(self, *arguments):
        return json.loads(self.text(*arguments, "--json"))

    def refusal(self, *arguments):
        status, out, err = self.attempt(*arguments)
        assert (status, out, err.count("\n")) == (2, "", 1)
        return err
