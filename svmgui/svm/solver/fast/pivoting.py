"""The primal active-set method for a `Subproblem`, with a Cholesky factor that is updated at each pivot.

RᵀR is K over the free variables, plus a ridge, plus a constant within each group, which costs a feasible
step nothing. A variable that meets a bound leaves R by Givens rotations, and one that is freed adds a column.
Row 0 of `sides` is R⁻ᵀ times the residual, and the other two are R⁻ᵀ times each group's indicator.
"""

import numpy as np
from numba import njit, types

from svmgui.svm.arrays import Array

_MAX_REPEATS = 12  # of a full step that leaves the free variables out of level: the rest is rounding
_inner = njit(fastmath={"contract", "reassoc", "nsz", "arcp"}, error_model="numpy", nogil=True)


@_inner
def _dot(a: Array, b: Array) -> float:
    total = 0.0
    for k in range(len(a)):
        total += a[k] * b[k]
    return total


@_inner
def _subtract(a: Array, factor: float, b: Array) -> None:
    for k in range(len(a)):
        a[k] -= factor * b[k]


@_inner
def _forward(R: Array, x: Array) -> None:
    """x ← R⁻ᵀx."""
    for k in range(len(x)):
        x[k] /= R[k, k]
        _subtract(x[k + 1 :], x[k], R[k, k + 1 : len(x)])


@_inner
def _add(
    v: int, K: Array, r: Array, group: Array, R: Array, free: Array, size: int, sides: Array, ridge: float
) -> None:
    column = np.empty(size)
    for k in range(size):
        column[k] = K[v, free[k]] + (group[v] == group[free[k]])
    _forward(R, column)
    for k in range(size):
        R[k, size] = column[k]
    R[size, size] = max(K[v, v] + 1 + ridge - _dot(column, column), ridge) ** 0.5
    free[size] = v
    for row in range(3):
        own = r[v] if row == 0 else 1.0 * (group[v] == row - 1)
        sides[row, size] = (own - _dot(column, sides[row, :size])) / R[size, size]


@_inner
def _remove(at: int, R: Array, free: Array, size: int, sides: Array) -> None:
    for k in range(size):
        row = R[k, max(at, k - 1) : size]
        for j in range(len(row) - 1):
            row[j] = row[j + 1]
    for k in range(at, size - 1):
        free[k] = free[k + 1]
        length = (R[k, k] ** 2 + R[k + 1, k] ** 2) ** 0.5
        cos, sin = R[k, k] / length, R[k + 1, k] / length
        upper, lower = R[k, k : size - 1], R[k + 1, k : size - 1]
        for j in range(len(upper)):
            upper[j], lower[j] = cos * upper[j] + sin * lower[j], cos * lower[j] - sin * upper[j]
        for side in sides:
            side[k], side[k + 1] = cos * side[k] + sin * side[k + 1], cos * side[k + 1] - sin * side[k]


@_inner
def _direction(group: Array, R: Array, free: Array, size: int, sides: Array, step: Array, d: Array) -> None:
    """Newton's step d for the free variables. `sides[0]` loses the levels' part, and is left as R d."""
    anchors = np.full(2, -1)
    for k in range(size - 1, -1, -1):
        anchors[group[free[k]]] = k
    u, first, second = sides[0, :size], sides[1, :size], sides[2, :size].copy()
    if anchors[0] >= 0:
        _subtract(second, _dot(first, second) / _dot(first, first), first)
        _subtract(u, _dot(first, u) / _dot(first, first), first)
    if anchors[1] >= 0:
        _subtract(u, _dot(second, u) / _dot(second, second), second)
    for k in range(size - 1, -1, -1):
        d[k] = (u[k] - _dot(R[k, k + 1 : size], d[k + 1 : size])) / R[k, k]
    drift = np.zeros(2)  # rounding's share of each sum goes to one variable
    for v in range(len(step)):
        drift[group[v]] += step[v]
    for k in range(size):
        drift[group[free[k]]] += d[k]
    for g in range(2):
        if anchors[g] >= 0:
            d[anchors[g]] -= drift[g]


@_inner
def _breaches(
    r: Array, step: Array, box: Array, group: Array, free: Array, size: int, breach: Array
) -> float:
    """Fill in how far each held variable is from its level. Return the same of the worst variable of all."""
    total, count, top, bottom = np.zeros(2), np.zeros(2), np.full(2, -np.inf), np.full(2, np.inf)
    for v in free[:size]:
        total[group[v]] += r[v]
        count[group[v]] += 1
    for v in range(len(r)):
        top[group[v]] = max(top[group[v]], r[v] if step[v] < box[1, v] else -np.inf)
        bottom[group[v]] = min(bottom[group[v]], r[v] if step[v] > box[0, v] else np.inf)
    for v in range(len(r)):
        g, breach[v] = group[v], 0.0
        if count[g] or top[g] > bottom[g]:
            r[v] -= total[g] / count[g] if count[g] else (top[g] + bottom[g]) / 2
            breach[v] = max(r[v] * (step[v] < box[1, v]), -r[v] * (step[v] > box[0, v]))
    for v in free[:size]:
        breach[v] = 0.0
    return max(top[0] - bottom[0], top[1] - bottom[1])


_MATRIX, _VECTOR, _INDICES = types.float64[:, ::1], types.float64[::1], types.int64[::1]
_NUMBER, _COUNT = types.float64, types.int64


@njit(
    (_MATRIX, _VECTOR, _VECTOR, _MATRIX, _INDICES, _MATRIX, _INDICES, _COUNT, _NUMBER, _NUMBER, _COUNT),
    cache=True,
    nogil=True,
    error_model="numpy",
)
def pivot(
    K: Array,
    r: Array,
    step: Array,
    box: Array,
    group: Array,
    R: Array,
    free: Array,
    size: int,
    ridge: float,
    goal: float,
    most_pivots: int,
) -> tuple[int, bool]:
    """Change `step`, its residual r, R and `free` in place. Return how many are free, and if it has ended.

    K, R: (n, n), with K's diagonal at most 1. box (2, n): low, high. group (n,): 0 or 1.
    R factors the variables `free[:size]`; with a size of −1 it is made here.
    """
    n = len(r)
    sides, d, breach, reported = np.zeros((3, n)), np.empty(n), np.empty(n), step.copy()
    if size < 0:
        size = 0
        for v in range(n):
            if box[0, v] < 0 < box[1, v]:
                _add(v, K, r, group, R, free, size, sides, ridge)
                size += 1
    else:
        for k in range(size):
            sides[0, k], sides[1 + group[free[k]], k] = r[free[k]], 1.0
        for row in range(3):
            _forward(R, sides[row, :size])
    repeats = 0
    for pivots_left in range(most_pivots - 1, -1, -1):
        _direction(group, R, free, size, sides, step, d)
        length, blocker = 1.0, -1
        for k in range(size):
            room = box[int(d[k] > 0), free[k]] - step[free[k]]
            if abs(room) < length * abs(d[k]):
                length, blocker = room / d[k], k
        for k in range(size):
            v = free[k]
            step[v] = min(max(step[v] + length * d[k], box[0, v]), box[1, v])
            sides[0, k] *= 1 - length
        if blocker >= 0:
            step[free[blocker]] = box[int(d[blocker] > 0), free[blocker]]
            _remove(blocker, R, free, size, sides)
            size -= 1
            if pivots_left:
                continue
        for v in range(n):
            if step[v] != reported[v]:
                _subtract(r, step[v] - reported[v], K[v])
                reported[v] = step[v]
        spread = _breaches(r, step, box, group, free, size, breach)
        repeats = repeats + 1 if spread > 4 * breach.max() else 0
        if not spread > goal or repeats > _MAX_REPEATS:
            return size, True
        if not pivots_left:
            break
        for k in range(size):
            sides[0, k] = r[free[k]]
        _forward(R, sides[0, :size])
        for _ in range(2 + size // 64):  # several at once share the cost of the residual
            v = int(breach.argmax())
            if not breach[v] > goal / 4:
                break
            _add(v, K, r, group, R, free, size, sides, ridge)
            breach[v], size = 0.0, size + 1
    return size, False
