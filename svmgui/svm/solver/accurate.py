"""A matrix times a vector as if in twice the precision: Dekker's products, and Rump's extraction of sums.

Unlike a long double, it is as good on Windows and Apple silicon as on x86.
"""

import numpy as np

from svmgui.svm.arrays import Array

_SPLITTER = 2.0**27 + 1  # cuts a double into two halves whose products are exact


def accurate_product(A: Array, x: Array) -> Array:
    """(m,): A @ x for A (m, n) and x (n,), right to its last bits however much the terms cancel."""
    (A_high, A_low), (x_high, x_low) = _halves(A), _halves(x)
    terms = A * x
    errors = A_high * x_high - terms + A_high * x_low + A_low * x_high + A_low * x_low
    # Adding and removing a large power of two leaves parts that add up exactly.
    anchor = np.ldexp(4.0, np.frexp(np.abs(terms).sum(axis=1, keepdims=True))[1])
    coarse = anchor + terms - anchor
    return coarse.sum(axis=1) + (terms - coarse + errors).sum(axis=1)


def _halves(values: Array) -> tuple[Array, Array]:
    stretched = _SPLITTER * values
    high = stretched - (stretched - values)
    return high, values - high
