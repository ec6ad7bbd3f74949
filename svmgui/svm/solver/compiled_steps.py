"""SMO and pivoting on a dual: lay it out for the compiled loops, and run them between checkpoints."""

import math
from types import ModuleType

import numpy as np

from svmgui.svm.arrays import EPSILON, Array
from svmgui.svm.kernels.gaussian import LOWEST_EXPONENT
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.working_set import GOAL, subproblem, take_step

SMALL_FACTOR = 100  # free variables that the compiled loop factors sooner than LAPACK can be called
_BURST = 1e7  # nanoseconds between checkpoints: under a frame
_MIN_RIDGE = 2e-13  # above the rounding of a factor of thousands of rows
_NO_POINTS = np.zeros((2, 0))  # for `left`, when every row is given


def by_smo(
    dual: Dual, fast: ModuleType, points: Array | None, goal: float, allowance: float, final: bool = False
) -> bool:
    """Run SMO on these points, or on all. True if it reached the goal within so many nanoseconds.

    In a `final` run the spread falls geometrically, so it gives up as soon as it can foresee failure.
    """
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
    steps, travelled, spread, needed = 0, 0.0, dual.kkt.max_violation, 0.0
    while spread > goal and steps + needed < most_steps:
        space.checkpoint()
        before = spread
        count, length, spread = fast.descend(
            box, group, scores, diagonal, rows, slots, left, LOWEST_EXPONENT, goal, burst
        )
        steps, travelled = steps + max(count, 1), travelled + length
        if final and spread > goal:
            needed = count * math.log(spread / max(goal, 1e-300)) / math.log(max(before / spread, 1.001))
    if points is None:
        drift = 2 * travelled * space.largest * space.amplification + steps**0.5 * float(np.abs(scores).max())
        dual.jump(box[0], scores, EPSILON * drift)
    else:
        dual.move(variables, box[0])
    return spread <= goal


def by_pivoting(dual: Dual, fast: ModuleType, chosen: Array, goal: float) -> None:
    """Solve for the chosen variables, until their spread is within the goal or is rounding."""
    n, size, problem = len(chosen), -1, dual.problem
    if n > SMALL_FACTOR:  # those likeliest to meet a bound go last, where they leave the factor cheaply
        beta = dual.beta[chosen]
        chosen = chosen[np.maximum(dual.low[chosen] - beta, beta - dual.high[chosen]).argsort()]
    part = subproblem(dual, chosen, dual.reduced_gradient[chosen])
    (K, r, low, high, _), unit = part.normalized()
    group = (~problem.groups[0, chosen]).astype(np.int64)
    R, free, step = np.empty((n, n)), np.arange(n), np.zeros(n)
    count = int(np.count_nonzero((low < 0) & (high > 0))) if n > SMALL_FACTOR else n
    ridge = max(_MIN_RIDGE, 4 * EPSILON * dual.space.amplification * count**0.5)
    if count > SMALL_FACTOR:
        system = K[:count, :count] + (group[:count] == group[:count, None])
        system.flat[:: count + 1] += ridge
        try:
            R[:count, :count], size = np.linalg.cholesky(system, upper=True), count
        except np.linalg.LinAlgError:
            return
    state = np.ascontiguousarray(K), r.copy(), step, np.array((low, high)), group, R, free
    goal, burst = max(goal, GOAL / 4 * problem.unit, dual.rounding / 4) / unit, max(int(_BURST) // n**2, 16)
    for _ in range(0, 4 * n, burst):  # more pivots than this are a cycle
        dual.space.checkpoint()
        size, ended = fast.pivot(*state, size, ridge, goal, min(burst, 4 * n))
        if ended:
            break
    take_step(dual, chosen, part, step)
