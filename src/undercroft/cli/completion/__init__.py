"""`undercroft completion`. Click's own scripts break at the `:`, `=` and `,` that our words are full of."""

from contextlib import redirect_stderr, redirect_stdout, suppress
from io import StringIO

import click

from undercroft.cli.helping import examples

SHELLS = ("bash", "zsh", "fish")


@click.command(
    short_help="Print the script that makes Tab complete these commands.",
    epilog=examples("completion bash"),
)
@click.argument("shell", type=click.Choice(SHELLS))
@click.option("--line", hidden=True, help="What the scripts ask: the ways to go on from this command line.")
@click.pass_context
def completion(context: click.Context, shell: str, line: str | None) -> None:
    """Print the script that makes Tab complete commands, games, ids, choices and options.

    \b
    To have it in every new shell, add one line:
      ~/.bashrc                   eval "$(undercroft completion bash)"
      ~/.zshrc                    eval "$(undercroft completion zsh)"
      ~/.config/fish/config.fish  undercroft completion fish | source
    """
    if line is None:
        from importlib.resources import files

        click.echo((files(__name__) / f"undercroft.{shell}").read_text(encoding="utf-8"), nl=False)
        return
    from undercroft.cli.completion.answers import answer

    lines: list[str] = []
    # Nothing may land in the middle of what is being typed: not an error, nor what a game prints on import.
    with suppress(Exception), redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        lines = answer(context.find_root().command, line)
    click.echo("".join(f"{each}\n" for each in lines), nl=False)
