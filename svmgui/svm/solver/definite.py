"""Whether a kernel matrix has a negative eigenvalue, by Cholesky's factorization."""

from collections import Counter

import numpy as np

from svmgui.svm.arrays import Array

# What rounding may have done to an entry. A constant added to all entries must not hide an eigenvalue,
# so most of it is a share of their range, and not of their size.
_OF_RANGE, _OF_SIZE = 1e-7, 1e-12
_MAX_STORED_ERROR = 1e-3  # of the range; entries with fewer digits than that are taken as they are


def is_definite(K: Array, stored_error: float = 0.0) -> bool:
    """Whether the symmetric (n, n) matrix is positive semidefinite, to within rounding.

    Independent errors of up to e in the entries move an eigenvalue by about e√n. `stored_error` is the
    kernel's own.
    """
    if not K.any():
        return True
    top, bottom = float(K.max()), float(K.min())
    error = _OF_RANGE * (top - bottom) + _OF_SIZE * max(top, -bottom)
    if stored_error:  # copies of a point share their errors, which then add up
        copies = max(Counter(K.sum(axis=1).tolist()).values())
        error += min(stored_error * copies**0.5, _MAX_STORED_ERROR * (top - bottom))
    return pivots(K, error * len(K) ** 0.5) is not None


def pivots(K: Array, ridge: float = 0.0) -> Array | None:
    """(n,): each point's distance in feature space from the span of those before it, if all are real."""
    if ridge:
        K = K.copy()
        K.flat[:: len(K) + 1] += ridge
    try:
        return np.linalg.cholesky(K).diagonal()
    except np.linalg.LinAlgError:
        return None
