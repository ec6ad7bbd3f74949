"""Sequential minimal optimization with second-order pair selection (Fan, Chen and Lin).

Every inner loop is written so that it vectorizes: masks are added in place
of branches, an arg-max is an integer maximum with the index in the low bits, and exp is inline.

It works point by point. `up[g, i]` is the p of the variable by which point i would rise in group g, and
`down[g, i]` that of the one by which it would fall; they are ∓_NEVER if there is none.
"""

from typing import Any

import numpy as np
from numba import njit, types
from numba.extending import intrinsic

from svmgui.svm.arrays import Array

_NEVER = 1e100  # finite, since fast math assumes so; its square is too
_OVERSHOOT = 1.5  # stepping past a pair's optimum, as in over-relaxation, saves 20–50% of the steps
_INDEX = (1 << 16) - 1  # room for any index, which leaves 36 bits of the value to compare
_MAGNITUDE = (1 << 63) - 1  # every bit but the sign
_ROUNDER = 1.5 * 2.0**52  # adding it rounds to a whole number, which lands in the low bits
# ln 2 is in two parts, so that a whole multiple of the first is exact.
_LOG2_E, _LN2_HIGH, _LN2_LOW = 1.4426950408889634, 0.6931471803691238, 1.9082149292705877e-10
_TAYLOR = tuple(1 / float(np.prod(np.arange(1.0, k + 1))) for k in range(12, -1, -1))  # 2 epsilons on ±ln2/2
_inner = njit(fastmath={"contract", "nnan", "ninf", "nsz", "arcp"}, error_model="numpy", nogil=True)


def _reinterpretation(source: Any, target: Any) -> Any:
    def typed(_: Any, value: Any) -> Any:
        return target(source), lambda context, builder, _, args: builder.bitcast(
            args[0], context.get_value_type(target)
        )

    return intrinsic(typed)


_bits, _number = _reinterpretation(types.float64, types.int64), _reinterpretation(types.int64, types.float64)


@_inner
def _ordered(value: float) -> int:
    """An integer that sorts as the value does."""
    bits = _bits(value)
    return bits ^ ((bits >> 63) & _MAGNITUDE)


@_inner
def _fill_row(row: Array, left: Array, point: int, lowest: float) -> None:
    """exp(−γ‖x − z‖²) for one x, from `GaussianSpace.left`."""
    m, own = len(left) - 2, left[-2, point]
    for j in range(len(row)):
        row[j] = left[m, j] + own
    for f in range(0, m - 1, 2):
        a, b = left[f, point], left[f + 1, point]
        for j in range(len(row)):
            row[j] += a * left[f, j] + b * left[f + 1, j]
    if m % 2:
        a = left[m - 1, point]
        for j in range(len(row)):
            row[j] += a * left[m - 1, j]
    for j in range(len(row)):
        x = max(row[j], lowest)
        shifted = x * _LOG2_E + _ROUNDER
        power = shifted - _ROUNDER
        x = x - power * _LN2_HIGH - power * _LN2_LOW
        value = 0.0
        for coefficient in _TAYLOR:
            value = value * x + coefficient
        row[j] = _number(_bits(value) + (_bits(shifted) << 52))


@_inner
def _row(point: int, rows: Array, slots: Array, left: Array, lowest: float) -> Array:
    """The last slot counts the rows that are filled."""
    if slots[point] < 0:
        slots[point] = slots[-1]
        slots[-1] += 1
        _fill_row(rows[slots[point]], left, point, lowest)
    return rows[slots[point]]


@_inner
def _mark(point: int, box: Array, group: Array, up: Array, down: Array, which: Array) -> None:
    """The rows of `box` are β, p, low and high. `which` is the variable behind `up`, and behind `down`."""
    for g in range(len(up)):
        up[g, point], down[g, point] = -_NEVER, _NEVER
    for v in range(point, box.shape[1], up.shape[1]):
        g = group[v]
        if box[0, v] < box[3, v] and box[1, v] >= up[g, point]:  # of equal twins, α* falls back to 0 first
            up[g, point], which[0, g, point] = box[1, v], v
        if box[0, v] > box[2, v] and box[1, v] < down[g, point]:
            down[g, point], which[1, g, point] = box[1, v], v


@_inner
def _update(
    scores: Array, step: float, rise: Array, fall: Array, up: Array, down: Array
) -> tuple[int, float]:
    """Move the scores. Return the point most eager to rise, and the group's spread."""
    top, bottom = -_MAGNITUDE, _MAGNITUDE
    for k in range(len(scores)):
        score = scores[k] + step * (rise[k] - fall[k])
        scores[k] = score
        top = max(top, _ordered(up[k] - score) & ~_INDEX | k)
        bottom = min(bottom, _ordered(down[k] - score) & ~_INDEX | k)
    i, j = top & _INDEX, bottom & _INDEX
    return i, (up[i] - scores[i]) - (down[j] - scores[j])


@_inner
def _partner(
    top: float, own: float, row: Array, scores: Array, down: Array, diagonal: Array, flat: float
) -> int:
    """The point whose fall gains most: the largest (rᵢ − rⱼ)² / q."""
    best = 0
    for k in range(len(scores)):
        gap = max(top - (down[k] - scores[k]), 0.0)
        best = max(best, _bits(gap * gap / max(own + diagonal[k] - 2 * row[k], flat)) & ~_INDEX | k)
    return best & _INDEX


_MATRIX, _VECTOR, _INDICES = types.float64[:, ::1], types.float64[::1], types.int64[::1]
_SHARED = types.Array(types.float64, 2, "C", readonly=True)


@njit(
    (
        _MATRIX,
        _INDICES,
        _VECTOR,
        _VECTOR,
        _MATRIX,
        _INDICES,
        _SHARED,
        types.float64,
        types.float64,
        types.int64,
    ),
    cache=True,
    nogil=True,
    error_model="numpy",
)
def descend(
    box: Array,
    group: Array,
    scores: Array,
    diagonal: Array,
    rows: Array,
    slots: Array,
    left: Array,
    lowest: float,
    goal: float,
    most_steps: int,
) -> tuple[int, float, float]:
    """Change β and the scores in place. Return the steps taken, their total length, and the spread left.

    box (4, variables): β, p, low, high. group (variables,): 0 or 1. scores, diagonal: (n,).
    `rows[slots[i]]` is point i's row of K; where the slot is −1, it is computed from `left` when needed.
    """
    n, groups = len(scores), 1
    for g in group:
        groups = max(groups, g + 1)
    up, down, which = np.empty((groups, n)), np.empty((groups, n)), np.zeros((2, groups, n), np.int64)
    flat = 0.0
    for point in range(n):
        _mark(point, box, group, up, down, which)
        flat = max(flat, 1e-12 * diagonal[point])  # copies of a point have q = 0
    g, travelled, other = 0, 0.0, _NEVER if groups == 2 else -_NEVER
    i, spread = _update(scores, 0.0, diagonal, diagonal, up[0], down[0])
    for count in range(most_steps):
        if spread <= goal:
            if groups == 2:
                other, g = spread, 1 - g
                i, spread = _update(scores, 0.0, diagonal, diagonal, up[g], down[g])
            if spread <= goal:
                return count, travelled, max(spread, other)
        rise, top = _row(i, rows, slots, left, lowest), up[g, i] - scores[i]
        j = _partner(top, diagonal[i], rise, scores, down[g], diagonal, flat)
        if up[g, i] == -_NEVER or down[g, j] == _NEVER:  # the gains have underflowed or overflowed
            break
        fall, u, v = _row(j, rows, slots, left, lowest), which[0, g, i], which[1, g, j]
        step = (
            _OVERSHOOT * (top - down[g, j] + scores[j]) / max(diagonal[i] + diagonal[j] - 2 * rise[j], flat)
        )
        above, below = box[3, u] - box[0, u], box[0, v] - box[2, v]
        step = min(step, above, below)
        box[0, u] = box[3, u] if step == above else min(box[0, u] + step, box[3, u])
        box[0, v] = box[2, v] if step == below else max(box[0, v] - step, box[2, v])
        travelled += step
        _mark(i, box, group, up, down, which)
        _mark(j, box, group, up, down, which)
        if groups == 2:  # they take turns
            other, g = spread, 1 - g
        i, spread = _update(scores, step, rise, fall, up[g], down[g])
    return most_steps, travelled, max(spread, other)
