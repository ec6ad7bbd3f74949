"""One round's small problem: the dual over a few points, with the others held still.

    min ½δᵀKδ − rᵀδ   with   low ≤ δ ≤ high,  Σδ = 0

δ is the step in β = αy and r = y − f. A ridge on the step makes K positive definite and,
unlike a ridge on β, does not move the optimum.
"""

import numpy as np

from svmgui.svm.arrays import Array, smallest
from svmgui.svm.solver.quadratic import NoSolution, minimize_in_box

DIRECT_SIZE = 80  # above this, LAPACK eliminates the free points before quadprog sees the rest
_MOST_WATCHED = 400
_FINE_RIDGE = 2e-15


def best_step(K: Array, r: Array, low: Array, high: Array, ridge: float) -> Array:
    """quadprog picks which points rest at a bound; Newton's method then places the others."""
    unit = float(K.diagonal().max()) or 1.0
    K, r = K / unit, r / unit
    try:
        if len(r) > DIRECT_SIZE:
            return _by_elimination(_ridged(K, min(ridge, 1e-11)), r, low, high)
        step = minimize_in_box(_ridged(K, ridge), -r, low, high, zero_sum=True)
        return _settle(K, r, low, high, step, (step > low) & (step < high))
    except (NoSolution, np.linalg.LinAlgError):
        return np.zeros(len(r))


def pivoting_step(K: Array, r: Array, low: Array, high: Array, pivots: int) -> tuple[Array, bool]:
    """The same problem by freeing one point at a time; also says whether `pivots` were enough.

    It beats quadprog when few points change sides, as in a drag. And it stays feasible, so it
    keeps its digits on matrices that defeat quadprog.
    """
    unit = float(K.diagonal().max()) or 1.0
    K, r = K / unit, r / unit
    step = np.zeros(len(r))
    free = (low < 0) & (high > 0)
    try:
        for _ in range(pivots):
            step = _settle(K, r, low, high, step, free)
            free = (step > low) & (step < high)
            pull = r - K @ step
            rising, falling = np.where(step < high, pull, -np.inf), np.where(step > low, pull, np.inf)
            if not free.any():
                if rising.max() <= falling.min():
                    return step, True
                free[[rising.argmax(), falling.argmin()]] = True
                continue
            level = pull[free.argmax()]
            breach = np.where(free, 0, np.maximum(rising - level, level - falling))
            if breach.max() * unit <= 1e-10:
                return step, True
            free[breach.argmax()] = True
    except np.linalg.LinAlgError:
        pass
    return step, False


def _ridged(K: Array, ridge: float) -> Array:
    ridged = K.copy()
    diagonal = ridged.reshape(-1)[:: len(K) + 1]
    diagonal += ridge * (diagonal + 1e-3)
    return ridged


def _solve_bordered(K: Array, right: Array) -> Array:
    """Solve [K 1; 1ᵀ 0] x = right: a minimum over free points whose sum is fixed."""
    size = len(K)
    bordered = np.ones((size + 1, size + 1))
    bordered[:size, :size] = K
    bordered[size, size] = 0
    return np.linalg.solve(bordered, right)


def newton_step(K: Array, r: Array, total: float) -> Array:
    """The minimum with no bounds and Σδ = total."""
    return _solve_bordered(_ridged(K, _FINE_RIDGE), np.concatenate((r, (total,))))[:-1]


def _settle(K: Array, r: Array, low: Array, high: Array, step: Array, is_free: Array) -> Array:
    """Move the free points to their minimum, pinning each one that meets a bound on the way."""
    free = is_free.nonzero()[0]
    while len(free):
        rows = K.take(free, axis=0)
        direction = newton_step(rows.take(free, axis=1), r[free] - rows @ step, -step.sum())
        blocker = _advance(step, free, direction, low, high)
        if blocker is None:
            break
        free = free[free != free[blocker]]
    return step


def _advance(step: Array, points: Array, direction: Array, low: Array, high: Array) -> int | None:
    """Move `step` along `direction` as far as the box allows; return which entry stopped it, if any."""
    bound = np.where(direction > 0, high[points], low[points])
    room = bound - step[points]
    over = (np.abs(direction) > np.abs(room)).nonzero()[0]
    if not len(over):
        step[points] += direction
        return None
    shares = room[over] / direction[over]
    blocker = int(over[shares.argmin()])
    step[points] = np.minimum(np.maximum(step[points] + shares.min() * direction, low[points]), high[points])
    step[points[blocker]] = bound[blocker]
    return blocker


def _by_elimination(K: Array, r: Array, low: Array, high: Array) -> Array:
    """Give quadprog only the points that may meet a bound; the rest follow from them linearly."""
    room = np.minimum(-low, high)
    watched = room == 0
    watched[smallest(room, int(watched.sum()) + 16)] = True
    while True:
        near, far = watched.nonzero()[0], (~watched).nonzero()[0]
        if not len(far):
            return minimize_in_box(K, -r, low, high, zero_sum=True)
        far_rows = K.take(far, axis=0)
        coupling = np.vstack((far_rows.take(near, axis=1), np.ones(len(near))))
        right = np.column_stack((coupling, np.append(r[far], 0)))
        solved = _solve_bordered(far_rows.take(far, axis=1), right)
        reduced = K[np.ix_(near, near)] - coupling.T @ solved[:, :-1]
        pull = r[near] - coupling.T @ solved[:, -1]
        target = np.empty(len(r))
        target[near] = minimize_in_box((reduced + reduced.T) / 2, -pull, low[near], high[near], False)
        target[far] = (solved[:, -1] - solved[:, :-1] @ target[near])[:-1]
        outside = (target < low) | (target > high)
        if not outside.any():
            return target
        watched |= outside
        if watched.sum() > _MOST_WATCHED:
            step = np.zeros(len(r))
            _advance(step, np.arange(len(r)), target, low, high)
            return step
