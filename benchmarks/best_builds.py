"""Searches each Pocket Dungeon profession's races, builds and weapons for the best against one package.

Usage: python benchmarks/best_builds.py [PACKAGE] [PROFESSION]...

A survey of every race and build picks the best few of each. Their combinations, with each weapon, then go
through rounds that give fewer builds more games. The winner meets the ready-made hero on seeds that played no
part in choosing it, since the best of many always looks better than it is.
"""

import sys
from statistics import fmean

from bot_games import PROFESSIONS
from msgspec import structs

from undercroft.lab.report import wording
from undercroft.lab.simulator.job import Job, Variant, plan
from undercroft.lab.simulator.results import VariantResults
from undercroft.lab.simulator.running import Crew, Run, local_crew

SURVEY_GAMES = 6
SHORTLISTS = {"race": 3, "build": 4}
ROUNDS = ((50, 5), (250, 1))
"""The games for each build, and how many builds go on."""
FINAL_GAMES = 500


def played(crew: Crew, job: Job, variants: list[Variant], games: int, seed: int) -> list[VariantResults]:
    results = Run(structs.replace(job, variants=variants, axes=[], games=games, seed=seed)).finish(crew)
    if results.stopped:
        sys.exit(results.stopped)
    return results.variants


def best_of(crew: Crew, job: Job, variants: list[Variant], games: int, keep: int, seed: int) -> list[Variant]:
    results = zip(played(crew, job, variants, games, seed), variants, strict=True)
    ranked = sorted(results, key=lambda pair: -pair[0].wins)
    return [variant for _, variant in ranked[:keep]]


def shortlist(survey: list[VariantResults], option: str, keep: int) -> list[str]:
    """Each value is judged over all the values of the other option, which gives it many more games."""
    values = dict.fromkeys(each.swept[option] for each in survey)
    rates = {
        value: fmean(each.win_rate for each in survey if each.swept[option] == value) for value in values
    }
    return sorted(rates, key=lambda value: -rates[value])[:keep]


def search(crew: Crew, profession: str, package: str) -> str:
    options = {"profession": profession, "monsters": package}
    job = plan("pocket", 1, options=options, sweeps={"race": None, "build": None})
    survey = played(crew, job, job.variants, SURVEY_GAMES, seed=1)
    best_few = {option: shortlist(survey, option, keep) for option, keep in SHORTLISTS.items()}
    field = [each for each in job.variants if all(each.swept[name] in best_few[name] for name in best_few)]
    if profession not in ("monk", "wizard"):  # They start with no weapon.
        armed = (plan("pocket", 1, options=each.options, sweeps={"weapon": None}) for each in field)
        field = [variant for each in armed for variant in each.variants]
    for seed, (games, keep) in enumerate(ROUNDS, 2):
        field = best_of(crew, job, field, games, keep, seed)
    (ready_made,) = plan("pocket", 1, options=options).variants
    usual, best = played(crew, job, [ready_made, *field], FINAL_GAMES, seed=9)
    build = " ".join(f"{name}={value}" for name, value in field[0].options.items() if name not in options)
    gain = wording.difference(best.against_first)
    return f"| {profession} | `{build}` | {best.win_rate:.0%} | {usual.win_rate:.0%} | {gain} |"


def main() -> None:
    package, *professions = sys.argv[1:] or ["beast"]
    print("| | Best found | Won | Ready-made | Points gained, and 95% interval |\n|---|---|---|---|---|")
    with local_crew(None, FINAL_GAMES) as crew:
        for profession in professions or PROFESSIONS:
            print(search(crew, profession, package), flush=True)


if __name__ == "__main__":
    main()
