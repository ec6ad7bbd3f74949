"""A start from nothing: Mehrotra's predictor-corrector interior-point method on a factor of K.

With K ≈ LᵀL + diag(rest), a step costs O(n·rank²). The answer is only near the optimum;
it is rounded to the bounds and the working-set method finishes on the true kernel.
"""

import numpy as np

from svmgui.svm.arguments import MOST_FEATURE_CELLS
from svmgui.svm.arrays import Array, Checkpoint, smallest
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import MOST_RANK, Space

_MOST_STEPS = 80  # 200,000 points take about 50
_USELESS_REST = 0.1  # a factor that misses this share of the diagonal is no guide
_FACTOR_ERROR = 0.1  # in units of f, from one variable at its bound


def interior_start(space: Space, problem: Problem) -> Dual | None:
    """None for a kernel so narrow that it has no short factor."""
    unit = max(problem.unit, float(np.ptp(problem.p)) / 2)
    most_rank = min(MOST_RANK, MOST_FEATURE_CELLS // len(problem.p))
    L, rest = space.factor(_FACTOR_ERROR * unit / problem.price, most_rank)
    if rest.mean() > _USELESS_REST * space.largest:
        return None
    live = problem.upper.nonzero()[0]
    if len(live) != problem.n or problem.has_twins:
        L, rest = L.take(problem.points(live), axis=1), rest[problem.points(live)]
    # The unknowns are each variable's share of its bound, and the objective is in units of price · unit.
    sides, price = problem.sides[live], problem.price / unit
    weights = problem.upper[live] / problem.price
    rows = np.vstack((L * price**0.5, problem.groups[:, live])) * (sides * weights)
    targets = np.append(np.zeros(len(L)), np.divide(problem.totals, problem.price))
    gains = problem.p[live] * sides * weights / unit
    share, lean = _central_path(rows, len(L), targets, gains, rest * price * weights**2, space.checkpoint)
    lean /= weights
    share = np.where(lean > 1, 1.0, np.where(lean < -1, 0.0, share))
    undecided = (np.abs(lean) <= 1).nonzero()[0]
    keep = 2 * len(L) + 24
    if len(undecided) > keep and rest.max() * price < 1:
        # So many free variables mean that β is not unique. Round most, keeping each side's total.
        surplus = undecided[smallest(-np.abs(lean[undecided]), len(undecided) - keep)]
        for members in (surplus[sides[surplus] > 0], surplus[sides[surplus] < 0]):
            members = members[L[0, members].argsort()] if len(L) else members
            share[members] = np.diff(np.round(share[members].cumsum()), prepend=0).clip(0, 1)
    beta, reluctance = np.zeros((2, len(problem.p)))
    beta[live], reluctance[live] = sides * share * problem.upper[live], np.abs(lean)
    dual = Dual(space, problem, beta)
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
    infeasibility = 1.0
    ratio = multiplier / primal
    for _ in range(_MOST_STEPS):
        checkpoint()
        mean_gap = float(np.vdot(primal, multiplier)) / (2 * n)
        scale = float(primal[0] @ primal[0] / primal[0].sum())
        if max(mean_gap / scale, infeasibility * 1e-2) < min(1e-4, 0.05 / n):
            break
        weight = 1 / (ratio[0] + ratio[1] + rest)
        scaled = rows * np.sqrt(weight)
        system = scaled @ scaled.T + penalty
        shortfall = gains - model @ rows - rest * primal[0]
        mismatch = rows @ primal[0] - penalty @ model - targets
        try:
            change = np.linalg.solve(system, mismatch + rows @ (weight * shortfall))
            relative = sign * (weight * (shortfall - change @ rows)) / primal
            length = 1 / max(1.0, -relative.min(), 1 + relative.max())
            product = primal * multiplier
            second_order = product * relative * (1 + relative)
            predicted = (1 - length) - length**2 * float(second_order.sum()) / (2 * n * mean_gap)
            centring = (max(predicted, 0) ** 3 * mean_gap + second_order) / primal
            shortfall += centring[0] - centring[1]
            change = np.linalg.solve(system, mismatch + rows @ (weight * shortfall))
        except np.linalg.LinAlgError:
            break
        step = sign * (weight * (shortfall - change @ rows))
        multiplier_step = centring - multiplier - ratio * step
        limit = -min((step / primal).min(), (multiplier_step / multiplier).min())
        if not np.isfinite(limit):
            break
        length = 1 / max(1.0, limit / 0.99)
        primal += length * step
        multiplier += length * multiplier_step
        model += length * change
        infeasibility *= 1 - length
        ratio = multiplier / primal
    scale = float(primal[0] @ primal[0] / primal[0].sum())
    lean = np.where(ratio[1] > ratio[0], ratio[1], -ratio[0]) * scale
    return primal[0].clip(0, 1), lean
