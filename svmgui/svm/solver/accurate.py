"""A matrix times a vector as if in twice the precision: Dekker's products, and Rump's extraction of sums.

Unlike a long double, it is as good on Windows and Apple silicon as on x86.
"""

import math

import numpy as np

from svmgui.svm.arrays import Array

_SPLITTER = 2.0**27 + 1  # cuts a double into two halves whose products are exact


def accurate_product(A: Array, x: Array) -> Array:
    """(m,): A @ x for A (m, n) and x (n,), right to its last bits however much the terms cancel."""
    terms, errors = _products(A, x)
    # Adding and removing a large power of two leaves parts that add up exactly.
    anchor = np.ldexp(4.0, np.frexp(np.abs(terms).sum(axis=1, keepdims=True))[1])
    coarse = anchor + terms - anchor
    return coarse.sum(axis=1) + (terms - coarse + errors).sum(axis=1)


def double_length_product(A: Array, x: Array) -> Array:
    """(2, m): the doubles nearest to A @ x, and those nearest to what they leave."""
    parts = np.empty((2, len(A)))
    for i, row in enumerate(A):
        terms = np.concatenate(_products(row, x)).tolist()
        parts[:, i] = (nearest := math.fsum(terms)), math.fsum([*terms, -nearest])
    return parts


def _products(A: Array, x: Array) -> tuple[Array, Array]:
    """A * x, and exactly what rounding took from it."""
    (A_high, A_low), (x_high, x_low) = _halves(A), _halves(x)
    terms = A * x
    return terms, A_high * x_high - terms + A_high * x_low + A_low * x_high + A_low * x_low


def _halves(values: Array) -> tuple[Array, Array]:
    stretched = _SPLITTER * values
    high = stretched - (stretched - values)
    return high, values - high
