"""Sharing out the jobs. Walking towards one only strengthens a claim to it, so the plan needs no memory."""

from heapq import heapify, heappop, heappush

from msgspec import structs

from undercroft.games.frostgrave.skirmish.ground import inches
from undercroft.games.frostgrave.skirmish.profile import burden, is_caster, missile_weapon
from undercroft.games.frostgrave.state import Figure, Frostgrave
from undercroft.games.frostgrave.tactician import tokens
from undercroft.games.frostgrave.tactician.errands import errand
from undercroft.games.frostgrave.tactician.jobs import (
    UNFIT,
    Job,
    can_search,
    jobs_for,
    reluctance,
    searches,
    starts_of,
    walk_to,
)

BEHIND_THE_LINE = 5
_CASTERS_RELUCTANCE = {"fetch": 32, "door": 22, "lock": 0, "fight": 4}
_SEARCH_COST = 16  # A search takes turns, so a door is better unless it is this much further than its pull.


def job_of(state: Frostgrave, figure: Figure) -> Job:
    if own := errand(state, figure):
        return own
    side = figure.side
    jobs = jobs_for(state, side)
    cost, job = _casters_job(state, figure, jobs) if is_caster(figure) else _soldiers_job(state, figure, jobs)
    wants_a_door = job is None or tokens.left_to_find(state, side)
    if cost > _SEARCH_COST and wants_a_door and can_search(state, figure):
        search = searches(state)
        if walk_to(state, figure, search) + _SEARCH_COST < cost:
            return search
    if job and job.foe and (is_caster(figure) or missile_weapon(state, figure)):
        return structs.replace(job, stand_off=BEHIND_THE_LINE)
    return job or _keep_company(state, figure)


def _share_out(state: Frostgrave, side: int, jobs: list[Job], until: Figure) -> dict[str, tuple[float, Job]]:
    """The cheapest pairing first. A way is measured only once its straight line is the cheapest."""
    soldiers = [
        each
        for each in state.figures
        if each.side == side
        and each.where in ("board", "waiting")
        and not is_caster(each)
        and (each is until or not burden(state, each))
    ]
    heap = [
        (min(inches(start, job.goals[0]) for start in starts) - 3 - job.pulls[0], who, what, -1)
        for who, soldier in enumerate(soldiers)
        if (starts := starts_of(state, soldier))
        for what, job in enumerate(jobs)
    ]
    heapify(heap)
    given: dict[str, tuple[float, Job]] = {}
    hands = [0] * len(jobs)
    while heap and until.mark not in given:
        cost, who, what, priced_for = heappop(heap)
        soldier, job = soldiers[who], jobs[what]
        if soldier.mark in given or hands[what] == len(job.pulls):
            continue
        if priced_for == hands[what]:
            given[soldier.mark] = cost, job
            hands[what] += 1
        elif (effort := walk_to(state, soldier, job) + reluctance(state, soldier, job)) < job.too_far:
            heappush(heap, (effort - job.pulls[hands[what]], who, what, hands[what]))
    return given


def _soldiers_job(state: Frostgrave, figure: Figure, jobs: list[Job]) -> tuple[float, Job | None]:
    return _share_out(state, figure.side, jobs, figure).get(figure.mark, (UNFIT, None))


def _casters_job(state: Frostgrave, caster: Figure, jobs: list[Job]) -> tuple[float, Job | None]:
    """It backs up a soldier, and does a job by itself only if that is far the better."""
    taken = {job.goals for _, job in _share_out(state, caster.side, jobs, caster).values()}
    best: tuple[float, Job | None] = UNFIT, None
    for job in jobs:
        backs_up = job.goals in taken and job.kind != "lock"
        pull = min(job.pulls[0], 30) if backs_up else job.pulls[0] - _CASTERS_RELUCTANCE.get(job.kind, 0)
        if caster.where == "board" and inches(caster.square, job.goals[0]) - 3 - pull >= best[0]:
            continue
        effort = walk_to(state, caster, job) + (0 if backs_up else reluctance(state, caster, job))
        if effort < job.too_far and effort - pull < best[0]:
            best = (
                effort - pull,
                Job("wait", job.goals, foe=job.foe, stand_off=BEHIND_THE_LINE) if backs_up else job,
            )
    return best


def _keep_company(state: Frostgrave, figure: Figure) -> Job:
    """With a carrier if there is one, and otherwise with a caster."""
    friends = [each for each in state.on_board if each.side == figure.side and each is not figure]
    wards = [each for each in friends if burden(state, each)] or [each for each in friends if is_caster(each)]
    return Job("wait", tuple(each.square for each in wards), stand_off=2)
