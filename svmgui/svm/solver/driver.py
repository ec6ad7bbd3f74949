"""Which algorithm runs when: a start, then the working set, then extended precision if it is needed."""

import math

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.solver.certificate import TOLERANCE
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.interior_point import interior_start
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.separability import overlap_witness, twins
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.warm_start import Start, warm_start
from svmgui.svm.solver.working_set import is_crowded, refine

_FEW_VARIABLES = 40  # up to here the working set alone beats the interior-point start


class HullsMeet(Exception):
    """The hard margin has no solution."""

    def __init__(self, witness: Array) -> None:
        self.witness = witness  # (n,), weights that sum to 1 in each class and give one mean


def solve(space: Space, problem: Problem, start: Start | None) -> Dual:
    """The optimum, or as near as rounding allows. For an indefinite kernel, a stationary point."""
    if problem.has_twins and not any(problem.totals):
        nothing = _plain_start(space, problem)
        if nothing.standing.spread <= 0:  # the tube holds every point
            return nothing
    resumed = warm_start(space, problem, start) if start else None
    if math.isinf(problem.price):
        return _unbounded(*resumed or (_plain_start(space, problem), None))
    if start and resumed:
        dual, nearness = resumed
        # A fresh start costs about this many rounds.
        if refine(dual, 12 if space.features is not None else 30 + problem.n // 200, nearness):
            return finish(dual, converged=True)
        if not space.definite or (start.old.space.kernel == space.kernel and is_crowded(dual)):
            return finish(dual)  # a fresh start would have the same long way to go
    guided = space.definite and len(problem.p) > _FEW_VARIABLES
    return finish((guided and interior_start(space, problem)) or _plain_start(space, problem))


def _plain_start(space: Space, problem: Problem) -> Dual:
    dual = Dual(space, problem, np.zeros(len(problem.p)), np.zeros(problem.n))
    dual.balance(np.arange(len(problem.p)) * 0.618034 % 1)  # the golden ratio scatters the first β evenly
    return dual


def _unbounded(dual: Dual, nearness: Array | None) -> Dual:
    """The hard margin. A spread below 2 is an f that separates the classes."""
    if refine(dual, 4, nearness) and not dual.blurred and dual.standing.spread < 1:
        return finish(dual, converged=True)
    space, y = dual.space, dual.problem.sides * (dual.problem.upper > 0)
    witness = twins(space.X, y) if space.kernel.reads is Reads.NUMBERS else None
    # RBF separates any distinct points, and an indefinite kernel has no feature space.
    if witness is None and space.definite and space.kernel.gaussian_gamma is None:
        witness = overlap_witness(space, y)
    if witness is not None:
        raise HullsMeet(witness)
    return finish(dual)


def finish(dual: Dual, converged: bool = False) -> Dual:
    """Solve to the end. While rounding blurs the scores, recompute them and solve again."""
    converged = converged or refine(dual, 400 + min(len(dual.beta), 20_000))
    dual.tidy()
    for attempts_left in (3, 2, 1, 0):
        if not dual.blurred:
            break
        dual.rescore()
        if attempts_left and converged and dual.rounding < TOLERANCE * dual.problem.unit:
            converged = refine(dual, 100)
            dual.tidy()
        else:
            break
    return dual
