"""Least squares in whole numbers: the reduction of Lenstra, Lenstra and Lovász, then Babai's rounding."""

import math

import numpy as np

from svmgui.svm.arrays import Array

_SHRINKAGE = 0.9  # a swap must shorten a squared length by this factor
_MAX_STEPS = 5000  # about 50 ms; a basis that is only partly reduced still gives an answer


def whole_solution(A: Array, target: Array) -> Array:
    """(n,): whole numbers k with A @ k near the target, for A (m, n) with independent columns."""
    n = A.shape[1]
    R: Array = np.asarray(np.linalg.qr(np.column_stack((A, target)), mode="r"))[:n]
    mix, k = np.eye(n), 1  # R's columns are A @ mix, and then the target, in an orthonormal frame

    def shorten(column: Array, count: int) -> Array:
        multiples = np.zeros(n)
        for j in reversed(range(count)):
            if abs(ratio := column[j] / R[j, j]) > 0.5:
                multiples[j] = np.rint(ratio)
                column -= multiples[j] * R[:, j]
        return mix @ multiples

    for _ in range(_MAX_STEPS):
        if k >= n:
            break
        mix[:, k] -= shorten(R[:, k], k)
        above, own = R[k - 1, k], R[k, k]
        if (length := math.hypot(above, own)) ** 2 < _SHRINKAGE * R[k - 1, k - 1] ** 2:
            for matrix in (R, mix):
                matrix[:, k - 1 : k + 1] = matrix[:, k - 1 : k + 1][:, ::-1]
            R[k - 1 : k + 1] = np.array(((above, own), (-own, above))) / length @ R[k - 1 : k + 1]
            k = max(k - 1, 1)
        else:
            k += 1
    return shorten(R[:, n], n)
