"""Sums as if in twice a double's precision. They are made of doubles alone, so every machine has them."""

import numpy as np

from svmgui.svm.arrays import EPSILON, Array, Checkpoint, chunks, never_cancel
from svmgui.svm.kernels.anchored import Anchored
from svmgui.svm.kernels.polynomial import Polynomial
from svmgui.svm.kernels.protocol import Kernel, Reads
from svmgui.svm.solver import native
from svmgui.svm.solver.native import ADDRESS, COUNT, NUMBER, doubles

EXTENDED_EPSILON = (
    1e-19  # claimed for these sums, over the sum of their terms' sizes; they keep about 22 digits
)
_SPLITTER = 2.0**27 + 1  # cuts a double into two halves whose products are exact


def accurate_product(A: Array, x: Array) -> Array:
    """(m,): A @ x for A (m, n) and x (n,), by Dekker's products and Rump's extraction of sums."""
    sums = np.empty(len(A))
    for rows in chunks(len(A), len(x)):
        terms, errors = _products(A[rows], x)
        # Adding and removing a large power of two leaves parts that add up exactly.
        anchor = np.ldexp(4.0, np.frexp(np.abs(terms).sum(axis=1, keepdims=True))[1])
        coarse = anchor + terms - anchor
        sums[rows] = coarse.sum(axis=1) + (terms - coarse + errors).sum(axis=1)
    return sums


def accurate_kernel_sum(
    kernel: Kernel, centers: Array, weights: Array, X: Array, checkpoint: Checkpoint = never_cancel
) -> Array:
    """(n,): `kernel.weighted_sum`, to within `kernel_sum_epsilon` of the sum of its terms' sizes."""
    sums, form = np.zeros(len(X)), _compiled_form(kernel)
    for rows in chunks(len(X), len(centers)) if len(centers) else ():
        checkpoint()
        if form:
            sums[rows] = _compiled_sums(X[rows], centers, weights, form)
        else:
            sums[rows] = accurate_product(kernel(X[rows], centers), weights)
    return sums


def kernel_sum_epsilon(kernel: Kernel) -> float:
    """Only the C library computes the kernel's values in two doubles. Texts and matrices give exact ones."""
    exact = kernel.reads is not Reads.NUMBERS and not isinstance(kernel, Anchored)  # which subtracts them
    if exact or _compiled_form(kernel):
        return EXTENDED_EPSILON
    return EPSILON * kernel.amplification


def _compiled_form(kernel: Kernel) -> tuple[float, float, int] | None:
    """γ, c₀ and the degree as extended.c takes them, if it can compute this kernel."""
    if native.library() is None:
        return None
    if isinstance(kernel, Polynomial):
        return kernel.gamma, kernel.coef0, int(kernel.degree)
    return None if kernel.gaussian_gamma is None else (kernel.gaussian_gamma, 0.0, 0)


def _compiled_sums(X: Array, centers: Array, weights: Array, form: tuple[float, float, int]) -> Array:
    X, centers, weights = (np.ascontiguousarray(array, float) for array in (X, centers, weights))
    (n, m), count, sums = X.shape, len(centers), np.empty(len(X))
    types = (COUNT, COUNT, COUNT, ADDRESS, ADDRESS, ADDRESS, NUMBER, NUMBER, COUNT, ADDRESS)
    inputs = doubles(X, n, m), doubles(centers, count, m), doubles(weights, count)
    native.function("extended_sums", None, *types)(
        n, count, m, *inputs, *form, doubles(sums, n, written=True)
    )
    return sums


def _products(A: Array, x: Array) -> tuple[Array, Array]:
    """A * x, and exactly what rounding took from it."""
    (A_high, A_low), (x_high, x_low) = _halves(A), _halves(x)
    terms = A * x
    return terms, A_high * x_high - terms + A_high * x_low + A_low * x_high + A_low * x_low


def _halves(values: Array) -> tuple[Array, Array]:
    stretched = _SPLITTER * values
    high = stretched - (stretched - values)
    return high, values - high
