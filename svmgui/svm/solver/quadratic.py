"""The one door to quadprog, the dual active-set method of Goldfarb and Idnani: its signs and errors."""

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


def minimize_in_box(D: Array, W: Array, low: Array, high: Array, sums: Array) -> Array:
    """Solve min ½δᵀDδ + Wᵀδ with low ≤ δ ≤ high, and sums @ δ = 0.

    An entry that ends at a bound equals it exactly. D should have a diagonal near 1.
    """
    size, fixed = len(W), len(sums)
    rows, hairs = _box(size)
    # quadprog's thresholds are absolute, so the largest pull is scaled to 1.
    reduced_gradient = float(np.abs(W).max()) or 1.0
    limits = np.concatenate((low, -high))
    z = np.concatenate((np.zeros(fixed), np.maximum(limits / reduced_gradient, -1e30) - hairs))
    step, _, active = minimize(D, W / reduced_gradient, np.concatenate((sums, rows)), z, fixed)
    step *= reduced_gradient
    active = active[active >= fixed] - fixed
    step[active % size] = np.where(active >= size, -limits[active], limits[active])
    return np.minimum(np.maximum(step, low), high)


def leeway(count: int) -> Array:
    """A hair of room for each of so many constraints whose terms are near 1.

    Where more of them meet than there are unknowns, quadprog may cycle or call them inconsistent.
    Unequal hairs keep it off that corner.
    """
    return 1e-11 * (1 + np.sqrt(np.arange(2.5, count + 2)) * 1e3 % 1)


@lru_cache(maxsize=64)
def _box(size: int) -> tuple[Array, Array]:
    """The rows of δ ≥ low and −δ ≥ −high, and their leeway."""
    identity = np.eye(size)
    return np.vstack((identity, -identity)), leeway(2 * size)
