"""`interface.txt` lists all that is promised. A line is never removed, nor changed but to add an option."""

import inspect
import re
from importlib import import_module
from pathlib import Path

import click
from starlette.routing import Route

from undercroft.cli.commands import app
from undercroft.lab.environment import Environment
from undercroft.web.app import create_app
from undercroft.web.guard import Site

PUBLIC = (
    "undercroft",
    "undercroft.store",
    "undercroft.lab",
    "undercroft.authoring",
    "undercroft.games.ktane",
)
GUIDE = Path(__file__).parent.parent / "docs" / "new-game.md"
PROMISED = Path(__file__).with_name("interface.txt")


def parameters(function):
    signature = inspect.signature(function)
    bare = [
        each.replace(annotation=each.empty) for each in signature.parameters.values() if each.name != "self"
    ]
    return str(inspect.Signature(bare))


def members(kind):
    """Less those whose docstring says that they are private."""
    ours = [base for base in kind.__mro__ if base.__module__.startswith("undercroft")]
    for name in sorted({name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}):
        member = getattr(kind, name, None)
        if not name.startswith("_") and not (getattr(member, "__doc__", "") or "").startswith("Private"):
            yield name + (parameters(member) if inspect.isfunction(member) else "")


def members_in_guide(kind):
    (cell,) = re.findall(rf"^\| `{kind.__name__}` \|(.*?)\|", GUIDE.read_text(), re.MULTILINE)
    found = {member.partition("(")[0]: member for member in members(kind)}
    return [found[name] for name in sorted(re.findall(r"`(\w+)", cell))]


def python_names():
    for module in map(import_module, PUBLIC):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            yield path + (parameters(value) if inspect.isfunction(value) else "")
            if inspect.isclass(value):
                found = members_in_guide(value) if module.__name__.endswith("authoring") else members(value)
                yield from (f"{path}.{member}" for member in found)
    yield from (f"env.unwrapped.{member}" for member in members(Environment))


def commands(command, path):
    flags = [flag for each in command.params if isinstance(each, click.Option) for flag in each.opts]
    yield " ".join([path, *flags])
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in sorted(command.list_commands(context)):
            yield from commands(command.get_command(context, name), f"{path} {name}")


def routes():
    for route in create_app(Site(), "http://127.0.0.1").routes:
        if isinstance(route, Route):
            yield from (f"{method} {route.path}" for method in sorted(route.methods - {"HEAD"}))


def interface():
    return [*python_names(), *commands(app, "$ undercroft"), *sorted(routes())]


def test_all_that_was_promised_is_there():
    assert set(PROMISED.read_text().splitlines()) - set(interface()) == set()


def test_nothing_becomes_public_without_being_listed():
    assert set(interface()) - set(PROMISED.read_text().splitlines()) == set()
