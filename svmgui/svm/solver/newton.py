"""A start for a problem with an added diagonal d: the finite Newton method of Keerthi and DeCoste.

Its primal, ½‖w‖² + Σ ξᵢ²/(2dᵢ), is quadratic while the same points have slack. So each step solves one
linear system for the points that have slack, and the last step lands on the optimum.
"""

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces.diagonal import DiagonalSpace
from svmgui.svm.solver.warm_start import Start

_MAX_STEPS = 100  # it usually takes under ten
_MAX_HALVINGS = 40
_MAX_SYSTEM = 3_000  # equations; their matrix takes 72 MB, and half a second to solve
_SMALL_SYSTEM = 200  # up to here the kernel matrix is quick too, and keeps more digits than the features


def newton_start(space: DiagonalSpace, problem: Problem, start: Start | None) -> Dual | None:
    """For a problem with Σβ = 0 or no sum. None if a linear system is too large, or singular."""
    beta, b = np.zeros(problem.n), 0.0
    if start and start.old.space.kernel == space.kernel and space.definite:
        beta = start.match.carry(start.old.problem.net(start.old.beta))
        b = start.old.kkt.levels[0] if problem.totals else 0.0
    try:
        active, beta = _descend(space, problem, beta, b)
        points = problem.points(active)
        for _ in range(2 if len(active) else 0):  # iterative refinement
            residual = problem.p[active] - space.scores(points, beta[points])[points]
            level, total = (residual.mean(), -beta.sum()) if problem.totals else (0.0, None)
            beta[points] += _solve(space, points, residual - level, total)[0]
    except np.linalg.LinAlgError:
        return None
    if not np.isfinite(beta).all():
        return None
    dual = Dual(space, problem, problem.per_variable(beta).clip(problem.low, problem.high))
    dual.balance(-np.abs(dual.beta))
    return dual


def _descend(space: DiagonalSpace, problem: Problem, beta: Array, b: float) -> tuple[Array, Array]:
    """From any f = Kβ + b: the variables that have slack at the end, and the (n,) β of their system."""

    def slack_of(values: Array) -> Array:
        shortfall = problem.sides * (problem.p - problem.per_variable(values))
        return np.where(problem.upper > 0, np.maximum(shortfall, 0), 0)

    def primal(beta: Array, scores: Array, b: float) -> float:
        return float(beta @ scores) / 2 + problem.slack_cost(slack_of(scores + b))

    support = beta.nonzero()[0]
    scores = space.plain.scores(support, beta[support]) if len(support) else np.zeros(problem.n)
    for _ in range(_MAX_STEPS):
        space.checkpoint()
        active = slack_of(scores + b).nonzero()[0]
        goal, goal_scores, goal_b = np.zeros(problem.n), np.zeros(problem.n), b
        if len(points := problem.points(active)):
            goal[points], goal_b = _solve(space, points, problem.p[active], 0.0 if problem.totals else None)
            goal_scores = space.plain.scores(points, goal[points])
        if np.array_equal(slack_of(goal_scores + goal_b).nonzero()[0], active):
            break
        before = primal(beta, scores, b)
        for share in 0.5 ** np.arange(_MAX_HALVINGS):
            trial = (
                beta + share * (goal - beta),
                scores + share * (goal_scores - scores),
                b + share * (goal_b - b),
            )
            if not space.definite or primal(*trial) < before:
                break
        else:  # only rounding is left
            break
        beta, scores, b = trial
    return active, goal


def _solve(space: DiagonalSpace, points: Array, targets: Array, total: float | None) -> tuple[Array, float]:
    """The β of these points, and b, with (K + d)β + b = targets and Σβ = total. With no total, b = 0."""
    features, count = space.plain.features, len(points)
    if features is not None and count > max(len(features), _SMALL_SYSTEM):  # solve for (w, b) instead
        rows, stiffness = (
            np.vstack((features.take(points, axis=1), np.ones(count))),
            1 / space.diagonal[points],
        )
        system = (rows * stiffness) @ rows.T + np.diag(np.append(np.ones(len(features)), 0))
        right = rows @ (stiffness * targets)
        if total is None:
            line = np.append(np.linalg.solve(system[:-1, :-1], right[:-1]), 0)
        else:
            right[-1] -= total
            line = np.linalg.solve(system, right)
        return stiffness * (targets - line @ rows), float(line[-1])
    if count > _MAX_SYSTEM:
        raise np.linalg.LinAlgError("the system is too large")
    if total is None:
        return np.linalg.solve(space.block(points), targets), 0.0
    system = np.ones((count + 1, count + 1))
    system[:-1, :-1], system[-1, -1] = space.block(points), 0
    answer = np.linalg.solve(system, np.append(targets, total))
    return answer[:-1], float(answer[-1])
