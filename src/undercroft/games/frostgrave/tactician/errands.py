"""What a figure may have to do on its own account, before it takes a share of the warband's jobs."""

from undercroft.games.frostgrave.skirmish import crowd
from undercroft.games.frostgrave.skirmish.acts.loot import why_no_pick_up
from undercroft.games.frostgrave.skirmish.ground import FAR, INCH, ground, inches
from undercroft.games.frostgrave.skirmish.profile import burden, is_caster, is_wounded
from undercroft.games.frostgrave.state import Figure, Frostgrave, warband_of
from undercroft.games.frostgrave.tactician import tokens
from undercroft.games.frostgrave.tactician.jobs import UNFIT, Job, Kind, walk_to, way_out

# How many inches each is worth walking.
TO_AVOID_A_FIGHT, TO_MEND, TO_RAISE, TO_STORE, TO_TEND, TO_GLEAN = 6, 12, 18, 6, 8, 12


def errand(state: Frostgrave, figure: Figure) -> Job | None:
    if figure.where != "board":
        return None
    withdrawing = tokens.should_withdraw(state, figure.side)
    if withdrawing and (prize := _last_prize(state, figure)):
        return prize
    leaving = withdrawing or burden(state, figure)
    return (_exit(state, figure) if leaving else None) or _circle(state, figure) or _patient(state, figure)


def best_to_store(state: Frostgrave, side: int) -> str:
    """The hardest-hitting spell, if it has any."""
    spells = state.content.spells
    shots = [
        key
        for key in warband_of(state, side).spells
        if spells[key].shot and key not in ("push", "explosive-rune")
    ]
    return max(shots, key=lambda key: spells[key].shot or 0, default="")


def _last_prize(state: Frostgrave, figure: Figure) -> Job | None:
    """Treasure that is close and unwatched is worth taking on the way out."""
    foes = crowd.enemies(state, figure)
    squares = tuple(
        each.square
        for each in tokens.loose(state, figure.side)
        if not any(crowd.sees(state, each.square, foe) for foe in foes)
    )
    job = Job("fetch", squares)
    return (
        job
        if squares and not why_no_pick_up(state, figure) and walk_to(state, figure, job) <= TO_GLEAN
        else None
    )


def _exit(state: Frostgrave, figure: Figure) -> Job | None:
    """The nearest, unless enemies are in the way and another is clearer."""
    kind: Kind = "leave" if tokens.may_leave(state, figure) else "wait"
    nearest = Job(kind, way_out(state).goals)
    if walk_to(state, figure, nearest) >= UNFIT:
        return None
    if not _detour_worth(state, figure, nearest):
        return nearest
    exits = [Job(kind, (square,)) for square in nearest.goals]
    return min(exits, key=lambda job: walk_to(state, figure, job) + _detour_worth(state, figure, job))


def _detour_worth(state: Frostgrave, figure: Figure, job: Job) -> float:
    lengths, walk = ground(state).field[job.goals], walk_to(state, figure, job)
    return sum(
        TO_AVOID_A_FIGHT + 2 * foe.base.fight
        for foe in crowd.enemies(state, figure)
        if inches(figure.square, foe.square) + lengths.get(foe.square, FAR) / INCH <= walk + 2
    )


def _circle(state: Frostgrave, figure: Figure) -> Job | None:
    """To raise the fallen, to store a spell, or to mend."""
    circles = [area for area in state.board.areas if area.feature == "circle" and not area.spent]
    pull, side = TO_MEND * is_wounded(state, figure), figure.side
    if circles and is_caster(figure):
        fallen = any(
            each.side == side and each.where == "down" and each.member >= 0 for each in state.figures
        )
        stores = figure.kind == "wizard" and not state.sides[side].banked and bool(best_to_store(state, side))
        pull = max(pull, TO_RAISE * fallen, TO_STORE * stores)
    job = Job("circle", tuple(square for area in circles for square in area.feature_squares))
    return job if circles and pull and walk_to(state, figure, job) <= pull else None


def _patient(state: Frostgrave, figure: Figure) -> Job | None:
    """Heal works by touch. A caster that moves beside a friend can still cast it."""
    if not is_caster(figure) or "heal" not in warband_of(state, figure.side).spells:
        return None
    hurt = [
        each.square
        for each in crowd.friends(state, figure)
        if each is not figure and is_wounded(state, each) and not crowd.opponents(state, each)
    ]
    job = Job("tend", tuple(hurt))
    return job if hurt and walk_to(state, figure, job) <= TO_TEND else None
