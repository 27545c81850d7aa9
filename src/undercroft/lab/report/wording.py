"""The sentences that the terminal and the report share."""

from undercroft.engine.text import count, listing
from undercroft.lab.intervals import Interval
from undercroft.lab.simulator.results import Comparison, Figures, Results


def share(value: float) -> str:
    """Never 0% or 100% unless it is so."""
    text = f"{value:.1%}"
    exact = {"0.0%": "0%" if value == 0 else "<0.1%", "100.0%": "100%" if value == 1 else ">99.9%"}
    return exact.get(text, text)


def span(interval: Interval) -> str:
    return f"{100 * interval[0]:.1f} to {100 * interval[1]:.1f}%"


def difference(comparison: Comparison) -> str:
    """In percentage points."""
    low, high = comparison.interval
    return f"{100 * comparison.difference:+.1f} ({100 * low:+.1f} to {100 * high:+.1f})"


def verdict(results: Results) -> str:
    """For two variants: which does better, on the same seeds."""
    if len(results.variants) != 2 or not (paired := results.variants[1].against_first):
        return ""
    first, second = (variant.label for variant in results.variants)
    split = (
        f"Of {count(paired.pairs, 'seed')}, {paired.only_first} won only "
        f"with “{first}”, and {paired.only_this} "
        f"only with “{second}”."
    )
    if not paired.only_first and not paired.only_this:
        return f"No difference showed: every seed ended the same way, in {count(paired.pairs, 'pair')}."
    if not paired.is_clear:
        return f"No clear difference. {split}"
    return f"“{second if paired.difference > 0 else first}” wins more often. {split}"


def set_up(results: Results) -> str:
    bots = list(dict.fromkeys(variant.bot for variant in results.variants))
    fixed = ", ".join(f"{name}={value}" for name, value in results.options.items() if name != "bot")
    return (
        f"Bot results: {results.games:,} game{'s' * (results.games != 1)} by the {listing(bots)} "
        f"bot{'s' * (len(bots) > 1)}, {f'with {fixed}, ' if fixed else ''}from seed {results.seed}, in "
        f"{results.seconds:.1f} s."
    )


def endings(figures: Figures) -> str:
    return ", ".join(f"{number:,} {ending}" for ending, number in figures.endings.items())


def cautions(results: Results) -> list[str]:
    notes = []
    if results.stopped:
        notes.append(
            f"{results.stopped} These are {results.games:,} of the {results.planned:,} games planned."
        )
    if results.cut_off:
        notes.append(
            f"Cut off at the limit of {count(results.limit, 'move')}, and "
            f"not won: {count(results.cut_off, 'game')}."
        )
    return notes


def remarks(results: Results) -> list[str]:
    notes = []
    if results.replaced:
        notes.append(
            f"Replaced, having died in an earlier tier: {count(results.replaced, 'hero', 'heroes')}."
        )
    if skipped := results.skipped:
        notes.append(
            f"Left out, as they cannot be played: {count(len(skipped), 'set-up')}. "
            f"For one: {skipped[0].reason}"
        )
    return notes
