"""Which algorithm runs when: a start, the C solver, and then the working set. Only the problem decides."""

import math

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.kernels.protocol import Reads
from svmgui.svm.solver import native
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.interior_point import interior_start
from svmgui.svm.solver.native.rounds import approach
from svmgui.svm.solver.newton import newton_start
from svmgui.svm.solver.primal_dual import solve_with_w
from svmgui.svm.solver.problem import TOLERANCE, Problem
from svmgui.svm.solver.separability import origin_witness, overlap_witness, twins
from svmgui.svm.solver.spaces import MAX_RANK, Space
from svmgui.svm.solver.spaces.diagonal import DiagonalSpace
from svmgui.svm.solver.warm_start import Start, warm_start
from svmgui.svm.solver.working_set import is_crowded, refine

_FEW_VARIABLES = 40  # up to here the working set alone beats any start
_MAX_LOW_RANK = 2500  # above so many points with few features, the interior-point method is the quicker start
_MAX_RETRIED = 1000  # points for which a second start takes well under a second
_MANY_FREE = 60  # above this, a round of the working set is too dear for a first look


class HullsMeet(Exception):
    """The hard margin has no solution."""

    def __init__(self, witness: Array) -> None:
        self.witness = witness  # (n,), as `overlap_witness` or `origin_witness` gives it


def solve(space: Space, problem: Problem, start: Start | None) -> Dual:
    """The optimum, or as near as rounding allows. For an indefinite kernel, a stationary point."""
    if problem.diagonal is not None:
        space = DiagonalSpace(space, problem.diagonal)
    if problem.has_twins and not any(problem.totals) and (zero := _plain_start(space, problem)).settled:
        return finish(zero)  # the tube holds every point
    if isinstance(space, DiagonalSpace):
        return finish(newton_start(space, problem, start) or _plain_start(space, problem))
    resumed = warm_start(space, problem, start) if start else None
    if math.isinf(problem.C):
        return _unbounded(*resumed or (_plain_start(space, problem), None))
    compiled = _compiled(space)
    by_smo = compiled and (not space.low_rank or problem.n <= _MAX_LOW_RANK)
    if start and resumed:
        dual, nearness = resumed
        if by_smo:
            return finish(dual, approach(dual, _most_rounds(problem), nearness))
        # A fresh start costs about this many rounds.
        rounds = 12 if space.features is not None else 30 + problem.n // 200
        if approach(dual, rounds // 2, nearness) if compiled else refine(dual, rounds):
            return finish(dual, converged=True)
        if not space.definite or (start.old.space.kernel == space.kernel and is_crowded(dual)):
            return finish(dual)  # a fresh start would have the same long way to go
    guided = space.definite and len(problem.p) > _FEW_VARIABLES and not by_smo
    guess = interior_start(space, problem) if guided else None
    if guess and ((guess := finish(guess)).settled or problem.n > _MAX_RETRIED):
        return guess
    # Where C is far above every β, the interior-point start loses the digits that a start from 0 keeps.
    plain = finish(_plain_start(space, problem))
    return guess if guess and not plain.kkt.max_violation < guess.kkt.max_violation else plain


def _compiled(space: Space) -> bool:
    """Whether the C solver can take it. Its pivoting needs a convex problem."""
    return space.definite and native.library() is not None


def _most_rounds(problem: Problem) -> int:
    """Far more than any fit has needed: it only makes sure of an end."""
    return 400 + min(len(problem.p), 20_000)


def _suits_smo(space: Space, problem: Problem) -> bool:
    return space.definite and not space.low_rank and len(problem.p) > _FEW_VARIABLES


def _plain_start(space: Space, problem: Problem) -> Dual:
    dual = Dual(space, problem, np.zeros(len(problem.p)), np.zeros(problem.n))
    if any(problem.totals):
        dual.balance(np.arange(len(problem.p)) * 0.618034 % 1)  # the golden ratio scatters the first β evenly
    return dual


def _converge(dual: Dual, rounds: int) -> bool:
    """By the fastest means. False if so many rounds were not enough."""
    return (_compiled(dual.space) and approach(dual, rounds)) or refine(dual, rounds)


def _unbounded(dual: Dual, nearness: Array | None) -> Dual:
    """The hard margin. A spread below 2 is an f that separates the classes."""
    space, y = dual.space, dual.problem.sides * (dual.problem.upper > 0)
    if _compiled(space) and nearness is not None:
        converged = approach(dual, 4, nearness)
    else:
        converged = len(dual.free()) <= _MANY_FREE and refine(dual, 4)
    if not (dual.kkt.max_violation < 1 and not dual.blurred):
        if space.kernel.reads is Reads.NUMBERS and (witness := twins(space.X, y)) is not None:
            raise HullsMeet(witness)
        # RBF separates any distinct points, and an indefinite kernel has no feature space.
        if space.definite and space.kernel.gaussian_gamma is None:
            # Many features usually separate, and they make the search for a witness slow.
            converged = _suits_smo(space, dual.problem) and _converge(dual, 100)
            separates = dual.kkt.max_violation < 1 and dual.rounding < 0.1
            find_witness = overlap_witness if dual.problem.totals else origin_witness
            if not separates and (witness := find_witness(space, y)) is not None:
                raise HullsMeet(witness)
    return finish(dual, converged)


def _with_w(dual: Dual) -> Dual | None:
    """The optimum with w as a variable, if the features are few enough and it can be found."""
    space, problem = dual.space.plain, dual.problem
    if space.features is None or len(space.features) > MAX_RANK or not np.isfinite(dual.beta).all():
        return None
    if dual.settled:  # the scores may be blurred only by the many steps that led here
        dual.rescore(extend=False)
        if dual.settled and not dual.blurred:
            return dual
    few = 30 + 3 * len(space.features)  # steps that cost about as much as a fresh start
    if solve_with_w(dual, few):
        return dual
    bounded = math.isfinite(problem.C) and problem.diagonal is None
    fresh = (interior_start(space, problem) if bounded else None) or dual
    return fresh if solve_with_w(fresh, few + 4 * min(len(problem.p), _MAX_RETRIED)) else None


def finish(dual: Dual, converged: bool = False) -> Dual:
    """Solve to the end. While rounding blurs the scores, recompute them and solve again."""
    if dual.normal is not None:
        if dual.settled:
            return dual
        dual.rescore(extend=False)
    converged = converged or _converge(dual, _most_rounds(dual.problem))
    tolerance = TOLERANCE * dual.problem.unit
    dual.tidy()
    if (dual.blurred or not dual.settled) and (solved := _with_w(dual)):
        return solved
    for attempts_left in (3, 2, 1, 0):
        if not dual.blurred:
            break
        dual.rescore()
        if not (attempts_left and converged and dual.rounding < tolerance):
            break
        converged = _converge(dual, 100)
        dual.tidy()
    return dual
