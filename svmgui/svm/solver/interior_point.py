"""A start from nothing: a predictor-corrector interior-point method on a factor of K.

With K ≈ LᵀL + diag(rest), a step costs O(n·rank²). The answer is only near the optimum;
it is rounded to the bounds and the working-set method finishes on the true kernel.
"""

import numpy as np

from svmgui.svm.arguments import MOST_FEATURE_CELLS
from svmgui.svm.arrays import Array, Checkpoint, smallest
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.spaces import Space

_MOST_STEPS = 80
_MOST_RANK = 400
_USELESS_REST = 0.1
_FACTOR_ERROR = 0.1  # in units of f, from one point at α = C


def cold_start(space: Space, y: Array, C: float) -> Dual:
    n = len(y)
    L, rest = space.factor(_FACTOR_ERROR / C, min(_MOST_RANK, MOST_FEATURE_CELLS // n))
    if rest.mean() > _USELESS_REST * space.largest:
        return Dual(space, y, C, np.zeros(n))  # so narrow a kernel has no short factor, and needs none
    share, lean = _central_path(L * C**0.5, rest * C, y, space.checkpoint)
    share = np.where(lean > 1, 1.0, np.where(lean < -1, 0.0, share))
    undecided = (np.abs(lean) <= 1).nonzero()[0]
    keep = 2 * len(L) + 24
    if len(undecided) > keep and rest.max() * C < 1:
        # So many free points mean that α is not unique. Round most, keeping each class's total.
        surplus = undecided[smallest(-np.abs(lean[undecided]), len(undecided) - keep)]
        for members in (surplus[y[surplus] > 0], surplus[y[surplus] < 0]):
            members = members[L[0, members].argsort()] if len(L) else members
            share[members] = np.diff(np.round(share[members].cumsum()), prepend=0).clip(0, 1)
    dual = Dual(space, y, C, y * share * C)
    dual.balance(np.abs(lean))
    return dual


def _central_path(L: Array, rest: Array, y: Array, checkpoint: Checkpoint) -> tuple[Array, Array]:
    """α/C, and how each point leans: below −1 to α = 0, above 1 to α = C."""
    rank, n = L.shape
    rows = np.vstack((L * y, y))  # the last row carries Σαy = 0, with b as its multiplier
    penalty = np.diag(np.append(np.ones(rank), 0))
    # Row 0 is α/C and its multiplier, row 1 is 1 − α/C and its multiplier ξ.
    primal, multiplier = np.full((2, n), 0.5), np.ones((2, n))
    model = np.zeros(rank + 1)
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
        shortfall = 1 - model @ rows - rest * primal[0]
        mismatch = rows @ primal[0] - penalty @ model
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
