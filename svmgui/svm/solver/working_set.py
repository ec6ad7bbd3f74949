"""The working-set method: solve exactly for the free points and the worst violators, and repeat."""

import math

import numpy as np

from svmgui.svm.arrays import Array, smallest
from svmgui.svm.solver.crowded import interior_step
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.subproblem import DIRECT_SIZE, best_step, newton_step, pivoting_step

GOAL = 2e-9  # far inside the certificate's tolerance, so that warm and cold fits agree closely
_MOST_FREE = 2500  # the largest kernel block held at once
_SWEEP_SIDE = 32
_MOST_PIVOTED = 400
_CROWD = 60
_CROWD_SIDE = 300
_SWEEPS_AFTER_CROWD = 40
_CHEAP_SCORES = 500
_PATIENCE = 6
_HOPELESS_ROUNDING = 1.0


def refine(dual: Dual, rounds: int, nearness: Array | None = None) -> bool:
    """Run up to `rounds` rounds. False means that more of them would still help.

    `nearness` ranks the first round's candidates. After a small edit the points that lay nearest
    the margin are likelier to change sides than those that the edit has thrown furthest.
    """
    idle = 0
    sweeps = _sweeps_per_round(len(dual.free())) if nearness is None else 0
    careful = False
    least_spread = math.inf
    if nearness is not None and len(dual.y) <= _CHEAP_SCORES and _keep_sides(dual):
        nearness = None
    for _ in range(rounds):
        dual.space.checkpoint()
        residual = dual.y - dual.scores
        at_low, at_high = dual.beta == dual.low, dual.beta == dual.high
        # Optimal: no β that can rise has a larger residual than one that can fall.
        top, bottom = float(residual[~at_high].max()), float(residual[~at_low].min())
        spread = top - bottom
        if not spread > GOAL or idle > _PATIENCE or not dual.rounding < _HOPELESS_ROUNDING:
            return True
        lows, highs, free = at_low.nonzero()[0], at_high.nonzero()[0], (at_low == at_high).nonzero()[0]
        pull_up, pull_down, level = residual[lows], residual[highs], residual[free]
        b = float(level.sum()) / len(free) if len(free) else (top + bottom) / 2
        violators = int(np.count_nonzero(pull_up > b) + np.count_nonzero(pull_down < b))
        side = 8 + min(violators // 16, 12) + min(len(free) // 16, 56)
        sweeping = len(free) > DIRECT_SIZE and sweeps > 0 and (violators > side or len(free) > _MOST_FREE)
        nudged = nearness is not None or violators <= 2
        crowded = not sweeping and len(free) > _MOST_PIVOTED and violators > _CROWD and math.isfinite(dual.C)
        if sweeping:
            # A round over every free point costs their number cubed; cheap ones come first.
            sweeps -= 1
            rising, falling = (~at_high).nonzero()[0], (~at_low).nonzero()[0]
            chosen = np.union1d(
                rising[smallest(-residual[rising], _SWEEP_SIDE)],
                falling[smallest(residual[falling], _SWEEP_SIDE)],
            )
        else:
            sweeps = _sweeps_per_round(len(free))
            if nearness is not None:
                pull_up, pull_down, nearness = -nearness[lows], nearness[highs], None
            if crowded:
                side, sweeps = _CROWD_SIDE, _SWEEPS_AFTER_CROWD
            if len(free) > _MOST_FREE:
                free = _neighbourhood(dual, free, np.abs(level - b))
            chosen = np.concatenate((free, lows[smallest(-pull_up, side)], highs[smallest(pull_down, side)]))
        gain = _improve(dual, chosen, residual[chosen] - b, spread, careful, nudged, crowded)
        progress = spread < 0.9 * least_spread or gain > 1e-13 * float(np.abs(dual.beta[chosen]).sum())
        least_spread = min(least_spread, spread)
        if not sweeping:
            idle = 0 if progress else idle + 1
            careful = careful != (gain <= 0 or not progress)
    return False


def is_crowded(dual: Dual) -> bool:
    return len(dual.free()) > 3 * _MOST_PIVOTED


def _sweeps_per_round(free: int) -> int:
    """About as many small rounds as one round over every free point costs."""
    return max(free // 16, free**2 // 4000) if free <= _MOST_FREE else _MOST_FREE // 16


def _keep_sides(dual: Dual) -> bool:
    """Try the commonest outcome of a drag: the same points stay free, and only their α change."""
    free = dual.free()
    if not 1 < len(free) <= DIRECT_SIZE:
        return False
    try:
        values = dual.beta[free] + newton_step(dual.space.block(free), (dual.y - dual.scores)[free], 0.0)
    except np.linalg.LinAlgError:
        return False
    alpha = values * dual.y[free]
    inside = bool(np.count_nonzero((alpha > 0) & (alpha < dual.C)) == len(free))
    if inside:
        dual.move(free, values)
    return inside


def _neighbourhood(dual: Dual, free: Array, breach: Array) -> Array:
    """The free points most like the worst one: those that must move with it."""
    likeness = dual.space.scores(free[[breach.argmax()]], np.ones(1))[free]
    by_likeness = smallest(-likeness, _MOST_FREE // 2)
    return free[np.union1d(by_likeness, smallest(-breach, _MOST_FREE // 8))]


def _improve(
    dual: Dual, chosen: Array, residual: Array, spread: float, careful: bool, nudged: bool, crowded: bool
) -> float:
    """Take the best step over the chosen points, and return how much the objective gained."""
    K = dual.space.block(chosen)
    beta, floor, ceiling = dual.beta[chosen], dual.low[chosen], dual.high[chosen]
    low, high = floor - beta, ceiling - beta
    done = False
    if crowded:
        step, done = interior_step(K, residual, low, high, dual.space.checkpoint), True
    elif careful and len(chosen) < _MOST_PIVOTED:
        step, done = pivoting_step(K, residual, low, high, 40)[0], True
    elif nudged and len(chosen) <= DIRECT_SIZE:
        step, done = pivoting_step(K, residual, low, high, 4)
    if not done:
        # The ridge must let a step along a flat direction cross the whole box.
        reach = min(dual.C, 1e3 * float(np.abs(beta).max()) or math.inf) * float(K.diagonal().max())
        ridge = min(max(1e-3 * spread / (reach or 1.0), 1e-13), 1e-9)
        step = best_step(K, residual, low, high, ridge)
    gain = float(step @ (residual - 0.5 * (K @ step)))
    if not gain > 0 or abs(step.sum()) > 1e-9 * np.abs(step).max():
        return 0.0
    values = np.where(step <= low, floor, np.where(step >= high, ceiling, beta + step))
    dual.move(chosen, np.minimum(np.maximum(values, floor), ceiling))
    return gain
