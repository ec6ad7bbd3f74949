"""The one door to quadprog: its signs, its scaling and its errors."""

from functools import lru_cache

import numpy as np
import quadprog

from svmgui.svm.arrays import Array


class NoSolution(Exception):
    """The constraints conflict, or rounding made the matrix indefinite."""


def minimize(D: Array, W: Array, A: Array, z: Array, equalities: int = 0) -> tuple[Array, Array, Array]:
    """Solve min ½ωᵀDω + Wᵀω with Aω ≥ z, of which the first `equalities` rows hold exactly.

    Returns ω, the multipliers, and the indices of the active rows.
    """
    try:
        solution, _, _, _, multipliers, active = quadprog.solve_qp(D, -W, A.T, z, equalities)
    except ValueError as error:
        raise NoSolution(str(error)) from error
    return solution, multipliers, active[active > 0] - 1


def minimize_in_box(D: Array, W: Array, low: Array, high: Array, zero_sum: bool) -> Array:
    """Solve min ½δᵀDδ + Wᵀδ with low ≤ δ ≤ high, and Σδ = 0 if `zero_sum`.

    An entry that ends at a bound equals it exactly. D should have a diagonal near 1.
    """
    size = len(W)
    rows, leeway = _box(size)
    # quadprog's thresholds are absolute, so the largest pull is scaled to 1.
    pull = float(np.abs(W).max()) or 1.0
    limits = np.concatenate(((0.0,), low, -high))
    first = 0 if zero_sum else 1
    z = np.maximum(limits / pull, -1e30) - leeway
    step, _, active = minimize(D, W / pull, rows[first:], z[first:], 1 - first)
    step *= pull
    active = active + first
    active = active[active > 0]
    step[(active - 1) % size] = np.where(active > size, -limits[active], limits[active])
    return np.minimum(np.maximum(step, low), high)


@lru_cache(maxsize=64)
def _box(size: int) -> tuple[Array, Array]:
    """The rows of Σδ = 0, δ ≥ low and −δ ≥ −high, and a hair of leeway for each bound.

    With every δ at a bound the rows are dependent, and quadprog may cycle or call them
    inconsistent. Unequal leeways keep it off that corner.
    """
    identity = np.eye(size)
    leeway = 1e-11 * (1 + np.random.default_rng(0).random(2 * size + 1))
    leeway[0] = 0
    return np.vstack((np.ones(size), identity, -identity)), leeway
