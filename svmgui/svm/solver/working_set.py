"""The working-set method: solve exactly for the free variables and the worst violators, and repeat.

It finishes what the C solver leaves, and takes indefinite kernels. Without the library it solves everything.
"""

import math

import numpy as np

from svmgui.svm.arrays import Array, distinct, highest, ones, smallest
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.subproblem import (
    DIRECT_SIZE,
    Subproblem,
    best_step,
    convexified,
    pivoting_step,
)

GOAL = 2e-9  # far inside the certificate's tolerance, so that warm and cold fits agree closely
MAX_FREE = 2500  # the largest kernel block held at once: 50 MB
MAX_SHORTENED = 200  # tied points among which the shortest β is sought; quadprog takes about 20 ms on so many
_SWEEP_SIDE = 32  # two sides of a sweep stay within DIRECT_SIZE
_MAX_PIVOTED = 400  # above this, one factorization for each pivot costs too much
_PATIENCE = 6  # rounds without progress: three each for quadprog and for pivoting


def refine(dual: Dual, rounds: int) -> bool:
    """Run up to `rounds` rounds. False means that more of them would still help."""
    problem, definite = dual.problem, dual.space.definite
    idle = 0
    sweeps = _sweeps_per_round(len(dual.free()))
    careful = False
    least_spread = math.inf
    for _ in range(rounds):
        dual.space.checkpoint()
        residual, rising, falling, free, _, _, spread = dual.kkt
        if not spread > GOAL * problem.unit or idle > _PATIENCE or dual.hopeless:
            return True
        lows, highs = (rising > falling).nonzero()[0], (rising < falling).nonzero()[0]
        reduced_gradient = residual - problem.of_group(_levels(dual, free))
        pull_up, pull_down = reduced_gradient[lows], -reduced_gradient[highs]
        violators = int(np.count_nonzero(pull_up > 0) + np.count_nonzero(pull_down > 0))
        # Enough newcomers to matter, but too few to double the cost of a round.
        side = 8 + min(violators // 16, 12) + min(len(free) // 16, 56)
        sweeping = len(free) > DIRECT_SIZE and sweeps > 0 and (violators > side or len(free) > MAX_FREE)
        nudged = violators <= 2
        if sweeping:
            # A round over every free variable costs their number cubed; cheap ones come first.
            sweeps -= 1
            up, down = rising.nonzero()[0], falling.nonzero()[0]
            chosen = distinct(
                most(dual, up, reduced_gradient[up], _SWEEP_SIDE),
                most(dual, down, -reduced_gradient[down], _SWEEP_SIDE),
            )
        else:
            sweeps = _sweeps_per_round(len(free))
            if len(free) > MAX_FREE:
                free = neighbourhood(dual, free, np.abs(reduced_gradient[free]))
            lows, highs = most(dual, lows, pull_up, side), most(dual, highs, pull_down, side)
            if not definite:  # a contented variable would only add negative curvature
                lows, highs = lows[reduced_gradient[lows] > 0], highs[reduced_gradient[highs] < 0]
            chosen = np.concatenate((free, lows, highs))
        gain = improve(dual, chosen, reduced_gradient[chosen], careful, nudged)
        progress = spread < 0.9 * least_spread or (spread > dual.rounding and gain > _faintest(dual, chosen))
        least_spread = min(least_spread, spread)
        if not sweeping:
            idle = 0 if progress else idle + 1
            careful = careful != (gain <= 0 or not progress)
    return False


def _faintest(dual: Dual, chosen: Array) -> float:
    """A smaller gain is the rounding of the objective."""
    return 1e-13 * dual.problem.unit * float(np.abs(dual.beta[chosen]).sum())


def is_crowded(dual: Dual) -> bool:
    """Whether so many variables are free that any start has a long way to go."""
    return len(dual.free()) > 3 * _MAX_PIVOTED


def most(dual: Dual, variables: Array, urge: Array, count: int) -> Array:
    """The `count` variables with the most urge. Each group has its share, since a step needs two of one."""
    groups = dual.problem.groups
    if len(groups) < 2:
        return variables[smallest(-urge, count)]
    owns = groups.take(variables, axis=1)
    return np.concatenate([variables[own][smallest(-urge[own], count // 2 + 2)] for own in owns])


def _levels(dual: Dual, free: Array) -> list[float]:
    """Far from the optimum, the free variables' mean residual is the better guess at a level."""
    kkt, groups = dual.kkt, dual.problem.groups
    if not len(groups):
        return kkt.levels
    owns = [free] if len(groups) == 1 else [free[members[free]] for members in groups]
    return [
        float(kkt.residual[own].sum()) / len(own) if len(own) else level
        for own, level in zip(owns, kkt.levels, strict=True)
    ]


def _sums(dual: Dual, chosen: Array) -> Array:
    groups = dual.problem.groups
    if len(groups) == 1:
        return ones((1, len(chosen)))
    sums = groups.take(chosen, axis=1)
    return sums[sums.any(axis=1)].astype(float)


def _sweeps_per_round(free: int) -> int:
    """About as many small rounds as one round over every free variable costs."""
    return max(free // 16, free**2 // 4000) if free <= MAX_FREE else MAX_FREE // 16


def neighbourhood(dual: Dual, free: Array, breach: Array) -> Array:
    """The free variables most like the worst one: those that must move with it."""
    points = dual.problem.points(free)
    likeness = dual.space.scores(points[[breach.argmax()]], np.ones(1))[points]
    by_likeness = smallest(-likeness, MAX_FREE // 2)
    return free[distinct(by_likeness, smallest(-breach, MAX_FREE // 8))]


def improve(
    dual: Dual,
    chosen: Array,
    reduced_gradient: Array,
    careful: bool,
    nudged: bool = False,
) -> float:
    """Take the best step over the chosen variables, and return how much the objective gained."""
    part = subproblem(dual, chosen, reduced_gradient)
    # The rounding of a stored matrix leaves a little negative curvature too.
    if not dual.space.definite or dual.space.kernel.stored_error:
        if not np.isfinite(part.K).all():
            return 0.0
        part = convexified(part)
    tolerance = GOAL / 20 * dual.problem.unit
    done = False
    if careful and len(chosen) < _MAX_PIVOTED:
        step, done = pivoting_step(part, 40, tolerance)[0], True  # one for each newcomer
    elif nudged and len(chosen) <= DIRECT_SIZE:
        step, done = pivoting_step(part, 4, tolerance)  # quadprog costs about five pivots
    if not done:
        # The ridge must let a step along a flat direction cross the whole box. Below 1e-13
        # quadprog's factor fails, and above 1e-9 the ridge slows the last digits.
        width = min(dual.problem.C, 1e3 * highest(np.abs(dual.beta[chosen])) or math.inf)
        reach = width * highest(part.K.diagonal())
        step = best_step(part, ridge=min(max(1e-3 * dual.kkt.max_violation / (reach or 1.0), 1e-13), 1e-9))
    return take_step(dual, chosen, part, step)


def subproblem(dual: Dual, chosen: Array, reduced_gradient: Array) -> Subproblem:
    """`reduced_gradient` is the chosen variables' residuals, less any level."""
    beta = dual.beta[chosen]
    return Subproblem(
        dual.block(chosen),
        reduced_gradient,
        dual.low[chosen] - beta,
        dual.high[chosen] - beta,
        _sums(dual, chosen),
    )


def take_step(dual: Dual, chosen: Array, part: Subproblem, step: Array) -> float:
    """Take it unless rounding has spoilt it, and return how much the objective gained."""
    beta, floor, ceiling = dual.beta[chosen], dual.low[chosen], dual.high[chosen]
    gain = float(step @ (part.r - 0.5 * (part.K @ step)))
    if not gain > 0 or max(map(abs, (part.sums @ step).tolist()), default=0) > 1e-9 * highest(np.abs(step)):
        return 0.0
    values = np.where(step <= part.low, floor, np.where(step >= part.high, ceiling, beta + step))
    dual.move(chosen, np.minimum(np.maximum(values, floor), ceiling))
    return gain
