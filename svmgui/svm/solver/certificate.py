"""The certificate: the KKT conditions, measured in units of f, with an allowance for rounding."""

import math

import numpy as np

from svmgui.svm.arrays import EPSILON, Array
from svmgui.svm.solver.accurate import accurate_product
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.problem import TOLERANCE
from svmgui.svm.solver.spaces import ExplicitSpace

BALANCE = 1e-11  # how far Σβ may be from its total, over Σ|β|
EXPANSION = 1e-12  # how far each part of w may be from that of Σβφ, over that of Σ|βφ|


def near_expansion(normal: Array, features: Array, beta: Array) -> Array:
    """The nearest w to this one that these β give closely enough, with room for the features' rounding.

    `features` is (len(w), len(β)). A certificate for the f of that w has nothing more to check of w.
    """
    expansion, room = accurate_product(features, beta), EXPANSION / 2 * (np.abs(features) @ np.abs(beta))
    return normal.clip(expansion - room, expansion + room)


def holds(dual: Dual, level: float, size: float, doubt: float) -> bool:
    """Whether a dual with one level meets the conditions at this level, even if rounding did its worst.

    `size` is Σ|β|, and `doubt` any error in f beyond that of the scores.
    """
    problem, space = dual.problem, dual.space.plain
    residual, rising, falling, _, _, _, spread = dual.kkt
    balanced = all(abs(float(dual.beta.sum()) - total) <= BALANCE * size for total in problem.totals)
    doubt += EPSILON * abs(level)
    if not balanced or max(spread, 0) / 2 + 2 * dual.rounding + doubt <= TOLERANCE:
        return balanced
    # Rounding is worst at the longest φ(x), which may lie too far from the margin to matter.
    if dual.normal is not None and isinstance(space, ExplicitSpace):
        own = space.rounding_of(dual.normal)
    else:
        own = dual.rounding * space.norms / (space.largest**0.5 or 1)
    doubts = problem.per_variable(own + EPSILON * np.abs(dual.scores)) + doubt
    reduced_gradient = residual - level
    return bool(
        (
            np.concatenate(((doubts + reduced_gradient)[rising], (doubts - reduced_gradient)[falling]))
            <= TOLERANCE
        ).all()
    )


def is_positive(values: Array) -> Array:
    """Where f predicts +1. Within the tolerance of 0 it predicts −1, so that rounding never decides."""
    return values > TOLERANCE


def misclassified(y: Array, values: Array) -> Array:
    """(n,): where the side that f predicts is not y, which is ±1."""
    return is_positive(values) != (y > 0)


def condition_residuals(
    beta: Array, total: float, alpha: Array, upper: Array, excess: Array, slack: Array
) -> list[float]:
    """The sum, the margins, the bounds, and the two complementary conditions. The arrays are (n,)."""
    room = excess + slack
    return [
        abs(math.fsum([*beta[beta != 0].tolist(), -total])),
        max(0.0, float(-room.min()), float(-slack.min())),
        max(0.0, float(-alpha.min()), float((alpha - upper).max())),
        float(np.abs(alpha * room).max()),
        float((np.where(upper < math.inf, upper - alpha, 0) * slack).max()),
    ]
