"""The compiled solver: rounds over the free variables and the worst others, as in SVM-light.

SMO gets near the optimum soonest, but crawls where K is ill-conditioned. Pivoting is exact, but pays for
each variable that changes sides. So in each round SMO may spend a part of what pivoting would cost.
"""

import math
from types import ModuleType

import numpy as np

from svmgui.svm.arrays import EPSILON, Array
from svmgui.svm.kernels.gaussian import LOWEST_EXPONENT
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.least_norm import MOST_SHORTENED
from svmgui.svm.solver.problem import TOLERANCE
from svmgui.svm.solver.working_set import (
    GOAL,
    MOST_FREE,
    keep_sides,
    most,
    neighbourhood,
    subproblem,
    take_step,
)

_ALL_AT_ONCE = 2500  # points whose rows fit in 50 MB; a start on all of them saves many rounds
_MOST_SIDE = 200  # more newcomers in a round mostly undo one another
_ROUGH = 0.03  # at this spread nearly every variable has found its side
_LOOSE_GOAL = 0.4 * TOLERANCE  # accepted from SMO where an exact finish would cost more than all the rest
_BURST = 1e7  # nanoseconds between checkpoints
_SMALL_FACTOR = 100  # free variables that the compiled loop factors sooner than LAPACK is called
_RIDGE = (
    2e-13  # above the rounding of a factor of thousands, and on the step, so it does not move the optimum
)
_PATIENCE = 4  # rounds without progress, after which the working set's more careful steps take over
_SMO_SHARE = 0.35  # of pivoting's estimated cost, which is pessimistic; the best on eight sets
_NO_POINTS = np.zeros((2, 0))


def approach(dual: Dual, fast: ModuleType, nearness: Array | None = None, rounds: float = math.inf) -> bool:
    """Improve the dual in place. True if nothing is left for the working set to do.

    `nearness` ranks the first round's candidates, as in `refine`.
    """
    problem, space = dual.problem, dual.space
    cold = nearness is None and dual.standing.spread > problem.unit / 2
    if cold and problem.n <= _ALL_AT_ONCE and (space.left is not None or space.matrix is not None):
        _by_smo(dual, fast, None, _ROUGH * problem.unit, 2 * (problem.n + 100) ** 2)
    if nearness is not None and keep_sides(dual):
        nearness = None
    crawling, idle, least_spread = space.features is not None and space.matrix is None, 0, np.inf
    while True:
        space.checkpoint()
        _, rising, falling, free, _, _, spread = dual.standing
        if spread <= GOAL * problem.unit:
            return True
        goal = (GOAL if len(free) <= MOST_SHORTENED else _LOOSE_GOAL) * problem.unit
        if not spread > max(goal, dual.rounding) or idle >= _PATIENCE or (rounds := rounds - 1) < 0:
            return spread <= goal
        pull = dual.pull
        lows, highs = (rising > falling).nonzero()[0], (rising < falling).nonzero()[0]
        up, down = pull[lows], -pull[highs]
        violators = int(max(np.count_nonzero(up > 0), np.count_nonzero(down > 0)))
        side = min(2 * violators + 16 + len(free) // 16, _MOST_SIDE)
        complete = violators < side and len(free) <= MOST_FREE
        if nearness is not None and len(free) <= _SMALL_FACTOR:
            up, down, side, complete = -nearness[lows], -nearness[highs], 16 + len(free) // 8, True
        if len(free) > MOST_FREE:
            free = neighbourhood(dual, free, np.abs(pull[free]))
        chosen = np.concatenate((free, most(dual, lows, up, side), most(dual, highs, down, side)))
        before, nearness, reached = dual.objective, None, False
        if not crawling and (len(free) > _SMALL_FACTOR or not complete):
            points = np.unique(problem.points(chosen)) if problem.has_twins else chosen
            target = 0.9 * goal if complete else max(0.9 * goal, spread / 10)
            reached = _by_smo(
                dual,
                fast,
                points,
                target,
                _pivoting_cost(len(free), len(chosen), side) * _SMO_SHARE,
                complete,
            )
            crawling = complete and not reached
        if not reached:
            _by_pivoting(dual, fast, chosen)
        progress = spread < 0.9 * least_spread or dual.objective - before > 1e-12 * abs(before)
        idle, least_spread = 0 if progress else idle + 1, min(spread, least_spread)


def _pivoting_cost(free: int, chosen: int, pivots: int) -> float:
    """In nanoseconds, which are also SMO's steps times their points."""
    return 3 * chosen**2 + free**3 / 40 + pivots * (free + 40) * (free + chosen) / 4


def _by_smo(
    dual: Dual, fast: ModuleType, points: Array | None, goal: float, allowance: float, final: bool = False
) -> bool:
    """Run SMO on these points, or on all. True if it reached the goal within so many nanoseconds."""
    problem, space = dual.problem, dual.space
    own = np.arange(problem.n) if points is None else points
    n, variables = len(own), np.concatenate((own, own + problem.n)) if problem.has_twins else own
    box = np.array([row[variables] for row in (dual.beta, problem.p, dual.low, dual.high)])
    group = (~problem.groups[0, variables]).astype(np.int64)
    if space.left is not None and space.matrix is None:
        rows, slots, left = np.empty((n, n)), np.full(n + 1, -1), space.left.take(own, axis=1)
        slots[-1] = 0
    else:
        K = space.matrix if points is None else space.block(own)
        rows, slots, left = np.ascontiguousarray(K), np.arange(n + 1), _NO_POINTS
    scores, diagonal = dual.scores[own], np.square(space.norms[own])
    most_steps = int(allowance) // (n + 100) + 1  # a step's overhead is 100 ns
    burst = min(most_steps // 6 + 50, int(_BURST) // (n + 100))
    steps, travelled, spread, needed = 0, 0.0, dual.standing.spread, 0.0
    while spread > goal and steps + needed < most_steps:
        space.checkpoint()
        before = spread
        count, length, spread = fast.descend(
            box, group, scores, diagonal, rows, slots, left, LOWEST_EXPONENT, goal, burst
        )
        steps, travelled = steps + max(count, 1), travelled + length
        if (
            final and spread > goal
        ):  # near the end the spread falls geometrically, so the rest can be foretold
            needed = count * math.log(spread / goal) / math.log(max(before / spread, 1.001))
    if points is None:
        drift = 2 * travelled * space.largest * space.amplification + steps**0.5 * float(np.abs(scores).max())
        dual.jump(box[0], scores, EPSILON * drift)
    else:
        dual.move(variables, box[0])
    return spread <= goal


def _by_pivoting(dual: Dual, fast: ModuleType, chosen: Array) -> None:
    n, size, problem = len(chosen), -1, dual.problem
    if n > _SMALL_FACTOR:  # those likeliest to meet a bound go last, where they leave the factor cheaply
        beta = dual.beta[chosen]
        chosen = chosen[np.maximum(dual.low[chosen] - beta, beta - dual.high[chosen]).argsort()]
    part = subproblem(dual, chosen, dual.pull[chosen])
    (K, r, low, high, _), unit = part.normalized()
    group = (~problem.groups[0, chosen]).astype(np.int64)
    R, free, step = np.empty((n, n)), np.arange(n), np.zeros(n)
    if n > _SMALL_FACTOR and (count := int(np.count_nonzero((low < 0) & (high > 0)))) > _SMALL_FACTOR:
        system = K[:count, :count] + (group[:count] == group[:count, None])
        system.flat[:: count + 1] += _RIDGE
        try:
            R[:count, :count], size = np.linalg.cholesky(system, upper=True), count
        except np.linalg.LinAlgError:
            return
    state = np.ascontiguousarray(K), r.copy(), step, np.array((low, high)), group, R, free
    goal, burst = GOAL / 4 * problem.unit / unit, max(int(_BURST) // n**2, 16)
    for _ in range(0, 4 * n, burst):  # more pivots than this are a cycle
        dual.space.checkpoint()
        size, spread = fast.pivot(*state, size, _RIDGE, goal, min(burst, 4 * n))
        if not spread > goal:
            break
    take_step(dual, chosen, part, step)
