"""The KKT conditions, measured in units of f."""

import math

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


def misclassified(y: Array, values: Array) -> Array:
    """Which points are on the wrong side. One on the boundary counts, whatever rounding says."""
    return y * values <= 1e-9


def kkt_residuals(y: Array, alpha: Array, values: Array, slack: Array, C: float) -> dict[str, float]:
    """How far each condition is from holding, at its worst point."""
    room = y * values - 1 + slack
    return {
        "balance": abs(math.fsum((alpha * y)[alpha > 0].tolist())),
        "primal": max(0.0, float(-room.min()), float(-slack.min())),
        "dual": max(0.0, float(-alpha.min()), float(alpha.max()) - C),
        "margin": float(np.abs(alpha * room).max()),
        "slack": float(((C - alpha) * slack).max()) if math.isfinite(C) else 0.0,
    }
