"""The KKT conditions, measured in units of f."""

import numpy as np

from svmgui.svm.arrays import Array

TOLERANCE = 1e-6


def bias_interval(y: Array, alpha: Array, scores: Array, C: float) -> tuple[float, float]:
    """The optimal values of b for this α: one value if any support vector is free."""
    residual = y - scores
    at_zero, at_bound = alpha == 0, alpha == C
    free = residual[at_zero == at_bound]
    if len(free):
        b = float(free.max() + free.min()) / 2
        return b, b
    bounds_below = at_zero == (y > 0)
    return float(residual[bounds_below].max(initial=-np.inf)), float(
        residual[~bounds_below].min(initial=np.inf)
    )


def largest_breach(alpha: Array, excess: Array, C: float) -> float:
    """With excess = yf − 1: α < C needs excess ≥ 0, and α > 0 needs excess ≤ 0."""
    return float(np.maximum(-excess * (alpha < C), excess * (alpha > 0)).max(initial=0.0))
