"""`undercroft roll` and `undercroft odds`."""

from collections.abc import Sequence
from fractions import Fraction

import click

from undercroft.cli.arguments import read_pairs
from undercroft.cli.output import done
from undercroft.engine.choices import Field
from undercroft.engine.dice import Dice
from undercroft.engine.options import read_seed
from undercroft.roleplay.notation import Expression, distribution, parse

BAR = 30
_SIGNED_WORDS = {"ignore_unknown_options": True}  # So that `2d6 -1` is dice, and not an option.
DICE = click.argument("words", metavar="DICE", nargs=-1, required=True)
STATS = click.option("--stat", "stats", multiple=True, metavar="NAME=N", help="A stat that the dice name.")
JSON = click.option("--json", "as_json", is_flag=True, help="Print JSON.")


@click.command(
    short_help="Roll typed dice, such as 2d6+1 or 4d6kh3.",
    epilog="Example: undercroft roll 2d6+STR --stat STR=2",
    context_settings=_SIGNED_WORDS,
)
@DICE
@STATS
@click.option("--seed", type=int, help="The same seed gives the same roll.")
@JSON
def roll(words: Sequence[str], stats: Sequence[str], seed: int | None, as_json: bool) -> None:
    """Roll typed dice, such as 2d6+1, 4d6kh3, d%, '3d6cs>=5' or '3d6 t5'."""
    expression, dice = _read(words, stats), Dice(read_seed(seed))
    fall = expression.roll(lambda sides: dice.below(sides, "typed") + 1)
    data = {"understood": expression.meaning, "faces": fall.faces, "total": fall.total}
    done(f"{expression.meaning}: {fall.words}", data, as_json)


@click.command(epilog="Example: undercroft odds 4d6kh3", context_settings=_SIGNED_WORDS)
@DICE
@STATS
@JSON
def odds(words: Sequence[str], stats: Sequence[str], as_json: bool) -> None:
    """Print the exact chance of each result of typed dice."""
    expression = _read(words, stats)
    chances = distribution(expression)
    mean, likeliest = sum(total * chance for total, chance in chances.items()), max(chances.values())
    lines, at_least = (
        [f"{expression.meaning}: mean {float(mean):.2f}", "result  exactly  or more"],
        Fraction(1),
    )
    for total, chance in chances.items():
        bar = "#" * round(BAR * chance / likeliest)
        lines.append(f"{total:>6}  {float(chance):>7.2%}  {float(at_least):>7.2%}  {bar}".rstrip())
        at_least -= chance
    exact = {str(total): f"{chance.numerator}/{chance.denominator}" for total, chance in chances.items()}
    done("\n".join(lines), {"understood": expression.meaning, "distribution": exact}, as_json)


def _read(words: Sequence[str], stats: Sequence[str]) -> Expression:
    values = {
        name: int(Field(name, "", "number", least=-99, most=99).read(value))
        for name, value in read_pairs(stats).items()
    }
    return parse(" ".join(words), values)
