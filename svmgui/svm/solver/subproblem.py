"""One round's small problem, by active-set methods: the dual over a few variables, with the rest held still.

    min ½δᵀKδ − rᵀδ   with   low ≤ δ ≤ high,  Σδ = 0 in each group

δ is the step in β and r the residual. A ridge on the step makes K positive definite and,
unlike a ridge on β, does not move the optimum.
"""

from typing import NamedTuple

import numpy as np

from svmgui.svm.arrays import Array, highest, smallest
from svmgui.svm.solver.quadratic import NoSolution, minimize_in_box

DIRECT_SIZE = 80  # above this, LAPACK eliminates the free variables before quadprog sees the rest
_MAX_WATCHED = 400  # quadprog takes a tenth of a second on so many
_FINE_RIDGE = 2e-15  # ten epsilons: just enough that copies of a point do not make K singular


class Subproblem(NamedTuple):
    """The dual over a few variables, as a problem in their step from where they are."""

    K: Array  # (size, size)
    r: Array  # (size,)
    low: Array
    high: Array
    sums: Array  # (groups, size), 1 for each member; no group is empty

    def normalized(self) -> tuple["Subproblem", float]:
        """With the same minimum, and a diagonal of at most 1."""
        diagonal = self.K.diagonal()
        unit = highest(diagonal) or 1.0
        return self if unit == 1 else Subproblem(self.K / unit, self.r / unit, *self[2:]), unit


def convexified(part: Subproblem) -> Subproblem:
    """With K's negative curvature removed. That overstates each step's cost, so its best step is a gain."""
    across = part.sums.T @ (part.sums / part.sums.sum(axis=1, keepdims=True))
    within = np.eye(len(part.r)) - across
    values, vectors = np.linalg.eigh(within @ part.K @ within)
    K = vectors * np.maximum(values, 0) @ vectors.T + float(np.abs(part.K).max()) * across
    return part._replace(K=K)


def best_step(part: Subproblem, ridge: float) -> Array:
    """quadprog picks which variables rest at a bound; Newton's method then places the others."""
    K, r, low, high, sums = part = part.normalized()[0]
    try:
        if len(r) > DIRECT_SIZE:
            return _by_elimination(part._replace(K=_ridged(K, min(ridge, 1e-11))))
        step = minimize_in_box(_ridged(K, ridge), -r, low, high, sums)
        return _settle(part, step, (step > low) & (step < high))
    except (NoSolution, np.linalg.LinAlgError):
        return np.zeros(len(r))


def pivoting_step(part: Subproblem, pivots: int, tolerance: float) -> tuple[Array, bool]:
    """The same problem by freeing one variable at a time; also says whether `pivots` were enough.

    It beats quadprog when few variables change sides, as in a drag. And it stays feasible, so it
    keeps its digits on matrices that defeat quadprog.
    """
    part, unit = part.normalized()
    K, r, low, high, sums = part
    step = np.zeros(len(r))
    free = (low < 0) & (high > 0)
    try:
        for _ in range(pivots):
            step = _settle(part, step, free)
            reduced_gradient, can_rise, can_fall = r - K @ step, step < high, step > low
            free = can_rise & can_fall
            masks = (
                [(can_rise, can_fall)] if len(sums) == 1 else [(can_rise & g, can_fall & g) for g in sums > 0]
            )
            if masks:
                breach, freed = max(_most_eager(reduced_gradient, *pair) for pair in masks)
            else:  # with no sum, any variable can move alone
                pulls = np.where(can_rise, reduced_gradient, -reduced_gradient) * (can_rise != can_fall)
                breach, freed = highest(pulls), [int(pulls.argmax())]
            if breach * unit <= tolerance:
                return step, True
            free[freed] = True
    except np.linalg.LinAlgError:
        pass
    return step, False


def _most_eager(reduced_gradient: Array, can_rise: Array, can_fall: Array) -> tuple[float, list[int]]:
    """In one group, the worst breach at a bound, and the one or two variables to free for it."""
    free = can_rise & can_fall
    rising, falling = (
        np.where(can_rise, reduced_gradient, -np.inf),
        np.where(can_fall, reduced_gradient, np.inf),
    )
    if not free[anchor := free.argmax()]:
        up, down = int(rising.argmax()), int(falling.argmin())
        return float(rising[up] - falling[down]), [up, down]
    breach = np.maximum(rising - reduced_gradient[anchor], reduced_gradient[anchor] - falling)
    breach[free] = 0
    worst = int(breach.argmax())
    return float(breach[worst]), [worst]


def _ridged(K: Array, ridge: float) -> Array:
    ridged = K.copy()
    diagonal = ridged.reshape(-1)[:: len(K) + 1]
    diagonal += ridge * (diagonal + 1e-3)  # a point at the origin needs some too
    return ridged


def _solve_bordered(K: Array, sums: Array, right: Array) -> Array:
    """Solve [K sumsᵀ; sums 0] x = right: a minimum over free variables whose sums are fixed."""
    size = len(K)
    bordered = np.zeros((len(right), len(right)))
    bordered[:size, :size] = K
    bordered[size:, :size] = sums
    bordered[:size, size:] = sums.T
    return np.linalg.solve(bordered, right)


def newton_step(K: Array, r: Array, sums: Array, totals: Array) -> Array:
    """The minimum with no bounds and sums @ δ = totals. A group with no member here is ignored."""
    if len(sums) > 1:
        present = sums.any(axis=1)
        sums, totals = sums[present], totals[present]
    return _solve_bordered(_ridged(K, _FINE_RIDGE), sums, np.concatenate((r, totals)))[: len(K)]


def _settle(part: Subproblem, step: Array, is_free: Array) -> Array:
    """Move the free variables to their minimum, pinning each one that meets a bound on the way."""
    K, r, low, high, sums = part
    free = is_free.nonzero()[0]
    while len(free):
        rows = K.take(free, axis=0)
        own_sums = sums.take(free, axis=1)
        direction = newton_step(rows.take(free, axis=1), r[free] - rows @ step, own_sums, -(sums @ step))
        blocker = _advance(step, free, direction, low, high)
        if blocker is None:
            break
        free = free[free != free[blocker]]
    return step


def _advance(step: Array, moving: Array, direction: Array, low: Array, high: Array) -> int | None:
    """Move `step` along `direction` as far as the box allows; return which entry stopped it, if any."""
    bound = np.where(direction > 0, high[moving], low[moving])
    room = bound - step[moving]
    over = (np.abs(direction) > np.abs(room)).nonzero()[0]
    if not len(over):
        step[moving] += direction
        return None
    shares = room[over] / direction[over]
    nearest = shares.argmin()
    blocker = int(over[nearest])
    step[moving] = np.minimum(
        np.maximum(step[moving] + shares[nearest] * direction, low[moving]), high[moving]
    )
    step[moving[blocker]] = bound[blocker]
    return blocker


def _by_elimination(part: Subproblem) -> Array:
    """Give quadprog only the variables that may meet a bound; the rest follow from them linearly."""
    K, r, low, high, sums = part
    room = np.minimum(-low, high)
    watched = room == 0
    watched[smallest(room, int(watched.sum()) + 16)] = True  # a few more usually save a second pass
    while True:
        near, far = watched.nonzero()[0], (~watched).nonzero()[0]
        if not len(far):
            return minimize_in_box(K, -r, low, high, sums)
        eliminated = sums[:, far].any(axis=1)  # a far member keeps its group's sum
        kept, far_rows = sums[eliminated], K.take(far, axis=0)
        coupling = np.vstack((far_rows.take(near, axis=1), kept[:, near]))
        right = np.column_stack((coupling, np.append(r[far], np.zeros(len(kept)))))
        solved = _solve_bordered(far_rows.take(far, axis=1), kept[:, far], right)
        reduced = K[np.ix_(near, near)] - coupling.T @ solved[:, :-1]
        reduced_gradient = r[near] - coupling.T @ solved[:, -1]
        target = np.empty(len(r))
        target[near] = minimize_in_box(
            (reduced + reduced.T) / 2, -reduced_gradient, low[near], high[near], sums[~eliminated][:, near]
        )
        target[far] = (solved[:, -1] - solved[:, :-1] @ target[near])[: len(far)]
        outside = (target < low) | (target > high)
        if not outside.any():
            return target
        watched |= outside
        if watched.sum() > _MAX_WATCHED:
            step = np.zeros(len(r))
            _advance(step, np.arange(len(r)), target, low, high)
            return step
