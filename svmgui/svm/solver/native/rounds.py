"""The call of rounds.c, which takes a dual to its optimum or near it."""

import ctypes

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.native import ADDRESS, COUNT, doubles, function
from svmgui.svm.solver.native.calls import Job, Source
from svmgui.svm.solver.problem import Problem
from svmgui.svm.solver.spaces import Space
from svmgui.svm.solver.spaces.origin import OriginSpace

_MAX_DEPTH = 402  # rows of a table; with more, BLAS makes the blocks as quickly and in less memory


def approach(dual: Dual, rounds: int, nearness: Array | None = None) -> bool:
    """Improve the dual in place, by rounds.c. True if nothing is left for the working set to do.

    `nearness` ranks the first round's candidates, as in `refine`.
    """
    problem, space = dual.problem, dual.space
    if not problem.totals:
        return _approach_with_origin(dual, rounds, nearness)
    space.checkpoint()
    n, count = problem.n, len(problem.p)
    if n != len(space.X) or count not in (n, 2 * n) or len(problem.totals) not in (1, 2):
        raise TypeError("The problem does not fit its space")
    source, table = _source_of(space)
    beta, scores = dual.beta.astype(float), dual.scores.astype(float)
    job = Job(space, source, table, scores)
    given = [
        np.ascontiguousarray(row, float) for row in (problem.p, problem.low, problem.high, problem.sides)
    ]
    job.p, job.low, job.high, job.sides = [doubles(row, count) for row in given]
    job.norms, job.beta = doubles(space.norms, n), doubles(beta, count, written=True)
    job.variables, job.groups, job.hard = count, len(problem.totals), np.inf == problem.C
    job.amplification, job.unit, job.rounding = space.amplification, problem.unit, dual.rounding
    size = function("workspace_size", COUNT, COUNT, COUNT, COUNT, COUNT)(source, n, count, job.depth)
    call = function("approach", ctypes.c_bool, ADDRESS, COUNT, ADDRESS)
    done = job.run(call, size, rounds, None if nearness is None else doubles(nearness, count))
    dual.jump(beta, scores, job.rounding)
    return done


def _approach_with_origin(dual: Dual, rounds: int, nearness: Array | None) -> bool:
    """The C needs a sum, so a problem without one gains the origin as a point that takes it up."""
    problem, n = dual.problem, dual.problem.n
    places = [n, 2 * n] if problem.has_twins else [n]

    def padded(values: Array, value: float = 0) -> Array:
        return np.insert(values.astype(float), places, value)

    larger = Problem(
        n + 1,
        padded(problem.p),
        padded(problem.sides, 1),
        padded(problem.upper),
        problem.C,
        unit=problem.unit,
    )
    beta = padded(dual.beta)
    larger.low[n], larger.high[n], beta[n] = -np.inf, np.inf, -beta.sum()
    whole = Dual(OriginSpace(dual.space), larger, beta, np.append(dual.scores, 0), dual.rounding)
    done = approach(whole, rounds, None if nearness is None else padded(nearness))
    dual.jump(whole.beta.reshape(-1, n + 1)[:, :n].flatten(), whole.scores[:n], whole.rounding)
    return done


def _source_of(space: Space) -> tuple[Source, Array | None]:
    if space.matrix is not None:
        return Source.MATRIX, np.ascontiguousarray(space.matrix, float)
    for source, table in ((Source.FEATURES, space.features), (Source.GAUSSIAN, space.left)):
        if table is not None and len(table) <= _MAX_DEPTH:
            return source, np.ascontiguousarray(table)
    return Source.CALLER, None
