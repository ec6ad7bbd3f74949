"""A start from nothing: Mehrotra's predictor-corrector interior-point method on a factor of K.

With K ≈ LᵀL + diag(rest), a step costs O(n·rank²). The answer is only near the optimum;
it is rounded to the bounds and the working-set method finishes on the true kernel.
"""

import math

import numpy as np

from svmgui.svm.arguments import MAX_FEATURE_CELLS
from svmgui.svm.arrays import Array, Checkpoint, highest, lowest, smallest
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import MAX_RANK, Space

_MAX_STEPS = 80  # 200,000 points take about 50
_USELESS_REST = 0.1  # a factor that misses this share of the diagonal is no guide
_FACTOR_ERROR = 0.1  # in units of f, from one variable at its bound


def interior_start(space: Space, problem: Problem) -> Dual | None:
    """None for a kernel so narrow that it has no short factor."""
    unit = max(problem.unit, (highest(problem.p) - lowest(problem.p)) / 2)
    most_rank = min(MAX_RANK, MAX_FEATURE_CELLS // len(problem.p))
    L, rest = space.factor(_FACTOR_ERROR * unit / problem.C, most_rank)
    if rest.sum() / problem.n > _USELESS_REST * space.largest:
        return None
    live = problem.upper.nonzero()[0]
    if len(live) != problem.n or problem.has_twins:
        L, rest = L.take(problem.points(live), axis=1), rest[problem.points(live)]
    # The unknowns are each variable's share of its bound, and the objective is in units of price · unit.
    sides, price = problem.sides[live], problem.C / unit
    weights = problem.upper[live] / problem.C
    rows = np.concatenate((L * price**0.5, problem.groups.take(live, axis=1))) * (sides * weights)
    targets = np.array([0.0] * len(L) + [total / problem.C for total in problem.totals])
    gains = problem.p[live] * sides * weights / unit
    share, lean = _central_path(rows, len(L), targets, gains, rest * price * weights**2, space.checkpoint)
    lean /= weights
    share = np.where(lean > 1, 1.0, np.where(lean < -1, 0.0, share))
    undecided = (np.abs(lean) <= 1).nonzero()[0]
    keep = 2 * len(L) + 24  # a unique β has at most rank + 1 free; the rest is slack for doubt
    if len(undecided) > keep and highest(rest) * price < 1:
        # So many free variables mean that β is not unique. Round most, keeping each side's total.
        surplus = undecided[smallest(-np.abs(lean[undecided]), len(undecided) - keep)]
        for members in (surplus[sides[surplus] > 0], surplus[sides[surplus] < 0]):
            members = members[L[0, members].argsort()] if len(L) else members
            share[members] = np.diff(np.round(share[members].cumsum()), prepend=0).clip(0, 1)
    beta, reluctance = np.zeros((2, len(problem.p)))
    beta[live], reluctance[live] = sides * share * problem.upper[live], np.abs(lean)
    dual = Dual(space, problem, problem.cancelled(beta))
    dual.balance(reluctance)
    return dual


def _central_path(
    rows: Array, rank: int, targets: Array, gains: Array, rest: Array, checkpoint: Checkpoint
) -> tuple[Array, Array]:
    """The shares, and how each variable leans: below −1 to 0, above 1 to its bound.

    The first `rank` rows give w from the shares. The others give the sums, with the levels as multipliers.
    """
    n = len(gains)
    penalty = np.diag(np.arange(len(rows)) < rank).astype(float)
    # Row 0 is the share and its multiplier, row 1 is 1 − share and its multiplier ξ.
    primal, multiplier = np.full((2, n), 0.5), np.ones((2, n))
    model = np.zeros(len(rows))
    sign = np.array([[1.0], [-1.0]])
    infeasibility, goal = 1.0, min(1e-4, 0.05 / n)  # finer than the gaps between neighbours' residuals
    ratio = multiplier / primal
    for _ in range(_MAX_STEPS):
        checkpoint()
        mean_gap = float(np.vdot(primal, multiplier)) / (2 * n)
        if max(mean_gap, infeasibility * 1e-2) < goal and mean_gap < goal * _typical(primal[0]):
            break
        weight = 1 / (ratio[0] + ratio[1] + rest)
        scaled = rows * np.sqrt(weight)
        system = scaled @ scaled.T + penalty
        shortfall = gains - model @ rows - rest * primal[0]
        mismatch = rows @ primal[0] - penalty @ model - targets
        try:
            change = np.linalg.solve(system, mismatch + rows @ (weight * shortfall))
            relative = sign * (weight * (shortfall - change @ rows)) / primal
            above = 1 + relative
            length = 1 / max(1.0, -lowest(relative), highest(above))
            second_order = (linear := primal * multiplier * relative) * above
            predicted = (1 - length) - length**2 * float(np.vdot(linear, above)) / (2 * n * mean_gap)
            centring = (max(predicted, 0) ** 3 * mean_gap + second_order) / primal
            shortfall += centring[0] - centring[1]
            change = np.linalg.solve(system, mismatch + rows @ (weight * shortfall))
        except np.linalg.LinAlgError:
            break
        step = sign * (weight * (shortfall - change @ rows))
        multiplier_step = centring - multiplier - ratio * step
        limit = -min(lowest(step / primal), lowest(multiplier_step / multiplier))
        if not math.isfinite(limit):
            break
        length = 1 / max(1.0, limit / 0.99)  # stop just short of the boundary
        primal += length * step
        multiplier += length * multiplier_step
        model += length * change
        infeasibility *= 1 - length
        ratio = multiplier / primal
    lean = np.where(ratio[1] > ratio[0], ratio[1], -ratio[0]) * _typical(primal[0])
    return primal[0].clip(0, 1), lean


def _typical(shares: Array) -> float:
    """The share of a typical support vector, which is tiny when C is large."""
    return float(shares @ shares / shares.sum())
