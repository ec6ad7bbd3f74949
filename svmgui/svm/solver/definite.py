"""Whether a kernel matrix has a negative eigenvalue, by Cholesky's factorization."""

import numpy as np

from svmgui.svm.arrays import Array

_ALLOWANCE = 1e-7  # lets through a true kernel that was rounded to single precision


def is_definite(K: Array) -> bool:
    """Whether the symmetric (n, n) matrix is positive semidefinite, to within rounding."""
    size = max(float(K.max(initial=0.0)), -float(K.min(initial=0.0)))
    return size == 0 or pivots(K, _ALLOWANCE * len(K) ** 0.5 * size) is not None


def pivots(K: Array, ridge: float = 0.0) -> Array | None:
    """(n,): each point's distance in feature space from the span of those before it, if all are real."""
    if ridge:
        K = K.copy()
        K.flat[:: len(K) + 1] += ridge
    try:
        return np.linalg.cholesky(K).diagonal()
    except np.linalg.LinAlgError:
        return None
