"""Searches each Pocket Dungeon profession's races, builds and weapons for the best against one package.

Usage: python benchmarks/best_builds.py [PACKAGE] [PROFESSION]...

Each round gives fewer builds more games, on new seeds. The winner then meets the ready-made hero on seeds
that played no part in choosing it, since the best of many always looks better than it is.
"""

import sys

from bot_games import PROFESSIONS
from msgspec import structs

from undercroft.lab.report import wording
from undercroft.lab.simulator.job import Job, Variant, plan
from undercroft.lab.simulator.results import VariantResults
from undercroft.lab.simulator.running import Crew, Run, local_crew

SURVEY_GAMES, SHORTLIST = 8, 16
ROUNDS = ((30, 6), (150, 1))
"""The games for each build, and how many builds go on."""
FINAL_GAMES = 500


def played(crew: Crew, job: Job, variants: list[Variant], games: int, seed: int) -> list[VariantResults]:
    results = Run(structs.replace(job, variants=variants, axes=[], games=games, seed=seed)).finish(crew)
    if results.stopped:
        sys.exit(results.stopped)
    return results.variants


def best_of(crew: Crew, job: Job, variants: list[Variant], games: int, keep: int, seed: int) -> list[Variant]:
    """Between equal winners, the one whose games were shorter had the easier fights."""
    results = zip(played(crew, job, variants, games, seed), variants, strict=True)
    ranked = sorted(results, key=lambda pair: (-pair[0].wins, pair[0].decisions))
    return [variant for _, variant in ranked[:keep]]


def search(crew: Crew, profession: str, package: str) -> str:
    options = {"profession": profession, "monsters": package}
    job = plan("pocket", 1, options=options, sweeps={"race": None, "build": None})
    bodies = best_of(crew, job, job.variants, SURVEY_GAMES, SHORTLIST, seed=1)
    armed = (
        plan("pocket", 1, options=each.options, sweeps={"weapon": None})
        for each in bodies
        if profession != "monk"
    )
    field = bodies + [variant for each in armed for variant in each.variants]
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
