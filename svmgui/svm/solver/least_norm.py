"""Of all optimal β, the shortest: a projection within the null space of the margin points' features.

Every optimum has the same w, and differs from the others only in variables that sit at their level.
The shortest is unique, so it is the same by every route and in any row order.
"""

import numpy as np

from svmgui.svm.arrays import Array, evenly, lowest
from svmgui.svm.solver.definite import pivots
from svmgui.svm.solver.driver import finish
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.problem import TOLERANCE
from svmgui.svm.solver.quadratic import NoSolution, leeway, minimize
from svmgui.svm.solver.working_set import MAX_SHORTENED

_MAX_EXAMINED = 2500  # the largest block factored to look for it
TIE = 2e-8  # a residual this near its level is at it: ten times the solver's goal
_FAR_SHORTER = 1e3  # up to this factor, a shortened β keeps six of its nine digits
_NOTHING = 1e-9  # beside numbers near 1; a hundred times quadprog's leeway


def least_norm(dual: Dual) -> tuple[Dual, bool]:
    """The shortest β that is as good as this solved one, and whether there is no other."""
    problem, space, kkt = dual.problem, dual.space, dual.kkt
    if problem.diagonal is not None:  # it makes a convex problem strictly convex
        return dual, space.definite
    if not (space.definite and kkt.max_violation < 2 * TOLERANCE * max(problem.unit, 1)):
        return dual, space.definite  # there is no optimum to compare with
    allowed = max(2 * kkt.max_violation, TIE * problem.unit)
    beta, unique = shortened(dual, _tie(dual))
    for passes_left in (2, 1, 0):
        if beta is None:
            break
        shorter = dual.copy()
        shorter.move(np.arange(len(beta)), beta)
        shorter.tidy()
        if dual.normal is not None:
            shorter = finish(shorter, converged=True)
        elif shorter.blurred:
            shorter.rescore()
        # A far shorter β has only the digits of the long one, so it is solved and shortened again.
        again = shorter.kkt.max_violation > allowed or _size(shorter) < _size(dual) / _FAR_SHORTER
        if again:
            shorter.rescore()
            shorter = finish(shorter)
        if not shorter.kkt.max_violation <= max(allowed, TOLERANCE * problem.unit / 2 - 4 * shorter.rounding):
            break
        dual = shorter
        beta = shortened(dual, _tie(dual))[0] if again and passes_left else None
    return dual, unique


def _tie(dual: Dual) -> float:
    return max(TIE * dual.problem.unit, dual.kkt.max_violation + 2 * dual.rounding)


def _size(dual: Dual) -> float:
    return float(dual.beta @ dual.problem.sides)


def shortened(dual: Dual, tie: float) -> tuple[Array | None, bool]:
    """The shortest β, or None to keep this one; and whether there is no other. Levels are `tie` wide."""
    problem, space, kkt = dual.problem, dual.space, dual.kkt
    tight = (np.abs(dual.reduced_gradient) <= tie).nonzero()[0]
    if len(tight) > len(kkt.free):
        tight = tight[problem.upper[tight] > 0]
    points, sums, owner = problem.points(tight), problem.groups.take(tight, axis=1), None
    if (
        problem.has_twins and len(sums) < 2 and len(set(points.tolist())) < len(points)
    ):  # with ε = 0, twins are one variable
        points, first, owner = np.unique(points, return_index=True, return_inverse=True)
        sums = sums[:, first]
    if len(points) < (2 if len(sums) else 1) or _independent(dual, points, sums):
        return None, True
    if len(points) > MAX_SHORTENED:
        return None, False
    owner = np.arange(len(tight)) if owner is None else owner
    beta, low, high = (np.bincount(owner, part[tight]) for part in (dual.beta, dual.low, dual.high))
    rows = np.vstack((space.coordinates(points), sums))
    beta, unique = shortest(rows if len(rows) else np.zeros((1, len(points))), beta, low, high)
    if unique:
        return None, True
    result = dual.beta.copy()
    result[tight] = beta[owner].clip(dual.low[tight], dual.high[tight])
    return result, False


def _independent(dual: Dual, points: Array, sums: Array) -> bool:
    """A quick test that says yes only if no change to these β keeps both w and the sums."""
    if (known := dual.space.independent(points)) is not None:
        return known
    if len(points) > _MAX_EXAMINED:
        some = evenly(len(points), _MAX_EXAMINED)
        points, sums = points[some], sums[:, some]
    size = dual.space.largest or 1.0
    distances = pivots(dual.space.block(points) + (size if len(sums) == 1 else size * (sums.T @ sums)))
    # Rounding leaves a dependent point about √ε of the largest norm away from the others' span.
    return distances is not None and lowest(distances) ** 2 > 1e-10 * size


def shortest(rows: Array, beta: Array, low: Array, high: Array) -> tuple[Array, bool]:
    """The shortest vector in the box with the same `rows` @ β, and whether β is the only one."""
    _, sizes, vectors = np.linalg.svd(rows, full_matrices=len(rows) < len(beta))
    null = vectors[np.count_nonzero(sizes > 1e-11 * sizes[0]) :].T
    null[np.abs(null).max(axis=1, initial=0) < _NOTHING] = 0  # variables that no such change touches
    involved = null.any(axis=1)
    if not involved.any():
        return beta, True
    scale = float(np.abs(beta[involved]).max()) or 1.0
    null, part = null[involved], beta[involved] / scale
    walls = np.vstack((null, -null))
    room = np.concatenate((part - low[involved] / scale, high[involved] / scale - part))
    try:
        step = null @ _projection(-part @ null, walls, room)
        if np.abs(step).max() < 1e3 * _NOTHING and _cornered(walls[room < _NOTHING]):
            return beta, True
    except NoSolution:
        return beta, False
    result = beta.copy()
    result[involved] += step * scale
    for bound in (low, high):
        result = np.where(involved & (np.abs(result - bound) < _NOTHING * scale), bound, result)
    free = (result > low) & (result < high)  # these make up for what the others were rounded by
    result[free] += np.linalg.lstsq(rows[:, free], rows @ (beta - result), rcond=1e-11)[0]
    return result.clip(low, high), False


def _projection(target: Array, walls: Array, room: Array) -> Array:
    """The nearest t to the target with walls @ t ≥ −room."""
    near = room < 1e30
    if not near.any():
        return target
    return minimize(np.eye(len(target)), -target, walls[near], -room[near] - leeway(int(near.sum())))[0]


def _cornered(walls: Array) -> bool:
    """Whether only t = 0 has walls @ t ≥ 0. Any other runs along all the walls, or away from their sum."""
    if not len(walls) or np.linalg.matrix_rank(walls, _NOTHING) < walls.shape[1]:
        return False
    return bool(np.abs(_projection(walls.sum(axis=0), walls, np.zeros(len(walls)))).max() < 1e3 * _NOTHING)
