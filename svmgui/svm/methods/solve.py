"""`fit`: choose a start, run the solver, and certify what comes out."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmgui.svm import arguments
from svmgui.svm.arrays import EPSILON, Array, Checkpoint, never_cancel
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.kernels.table import kernel_of
from svmgui.svm.methods.labels import signs_of
from svmgui.svm.methods.penalized import fit_penalized
from svmgui.svm.methods.result import Decision, Fit, Status
from svmgui.svm.solver.certificate import TOLERANCE, bias_interval, largest_breach
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.interior_point import cold_start
from svmgui.svm.solver.separability import overlap_witness, twins
from svmgui.svm.solver.spaces import ExplicitSpace, GaussianSpace, MatrixSpace, Space, space_of
from svmgui.svm.solver.warm_start import Memory, warm_start
from svmgui.svm.solver.working_set import is_crowded, refine

_FEW_POINTS = 40  # up to here the working set alone beats the interior-point start


def fit(
    X: ArrayLike,
    y: ArrayLike,
    kernel: str | Callable[[Any, Any], Any] = "linear",
    C: float = 1.0,
    gamma: float = 1.0,
    degree: int = 3,
    coef0: float = 1.0,
    start: Fit | None = None,
    *,
    penalize_bias: bool = False,
    checkpoint: Checkpoint = never_cancel,
) -> Fit:
    """Fit a support vector machine to X (n × m) and y (n labels), and certify the result.

    kernel: "linear", "poly", "rbf", a function of two arrays of points that returns their
        kernel matrix, or "precomputed", when X is the n × n kernel matrix.
    C: the price of slack; `math.inf` is the hard margin.
    start: an earlier result. It changes the speed, never the answer.
    penalize_bias: minimize ½(‖w‖² + b²); for the linear hard margin only.
    checkpoint: called often; an exception that it raises abandons the fit.
    """
    C = arguments.checked_C(C)
    signs, labels = signs_of(y)
    if start is not None and not isinstance(start, Fit):
        raise ValueError(f"start must be the result of an earlier fit, not {type(start).__name__}")
    if penalize_bias and (kernel != "linear" or math.isfinite(C)):
        raise ValueError("penalize_bias needs the linear kernel and the hard margin (C = inf)")
    built_in = None
    if callable(kernel) or (isinstance(kernel, str) and kernel == "precomputed"):
        own_space = _own_kernel_space(X, signs, kernel if callable(kernel) else None, checkpoint)
        points = own_space.X
    else:
        built_in = kernel_of(kernel, gamma=gamma, degree=degree, coef0=coef0)
        points = arguments.checked_points(X)
        arguments.check_lengths(points, signs)
        arguments.check_size(len(points), built_in, points.shape[1])
    unsolved = partial(
        Fit.unsolved, n=len(signs), linear_size=points.shape[1] if kernel == "linear" else None
    )
    if abs(signs.sum()) == len(signs):
        return unsolved(Status.NEEDS_BOTH_CLASSES)
    # Overflow is not an error here: it ends as a certificate that fails.
    with np.errstate(all="ignore"):
        space = space_of(points, built_in, checkpoint) if built_in else own_space
        if not space.largest < 1e150:
            return unsolved(Status.INEXACT)
        memory = start._memory if start is not None else None
        outcome = (
            _hard_margin(space, signs, memory) if math.isinf(C) else _soft_margin(space, signs, C, memory)
        )
        if not isinstance(outcome, Dual):
            return unsolved(Status.NOT_SEPARABLE, witness=outcome)
        if penalize_bias:
            return fit_penalized(points, signs, labels)
        if not np.isfinite(outcome.scores).all():
            return unsolved(Status.INEXACT)
        result = _certified(outcome, built_in, labels)
    if result.status is Status.INEXACT and memory is not None:
        return fit(X, y, kernel, C, gamma, degree, coef0, checkpoint=checkpoint)
    return result


def _own_kernel_space(
    X: ArrayLike, y: Array, function: Callable[[Any, Any], Any] | None, checkpoint: Checkpoint
) -> Space:
    try:
        points = np.array(X)
    except ValueError:  # things of unequal sizes, such as graphs as edge lists
        points = np.fromiter(X, object)  # type: ignore[arg-type]
    if points.ndim == 0:
        raise ValueError("X must be a sequence of points")
    arguments.check_lengths(points, y)
    if len(y) > arguments.MOST_MATRIX_POINTS:
        raise arguments.TooManyPoints(len(y), arguments.MOST_MATRIX_POINTS, "a kernel of your own")
    matrix = arguments.checked_gram(function(points, points) if function else points, len(y))
    return MatrixSpace(points if function else matrix, matrix, function, checkpoint)


def _resume(space: Space, y: Array, C: float, memory: Memory | None) -> tuple[Dual, Array] | None:
    if memory is None or memory.kernel is None or isinstance(space, MatrixSpace):
        return None
    return warm_start(space, y, C, memory)


def _soft_margin(space: Space, y: Array, C: float, memory: Memory | None) -> Dual:
    n = len(y)
    # Below this C no score reaches ½, so α/C no longer changes. Solving here keeps w's digits.
    least_C = 0.25 / (n * (space.largest or 1.0))
    if C < least_C < 1e150:
        solved = _soft_margin(space, y, least_C, memory)
        dual = Dual(space, y, C, solved.beta / least_C * C)
        dual.tidy()
        return dual
    if resumed := _resume(space, y, C, memory):
        dual, nearness = resumed
        if refine(dual, 12 if isinstance(space, ExplicitSpace) else 30 + n // 200, nearness):
            return _finish(dual, converged=True)
        if isinstance(space, GaussianSpace) and memory and memory.kernel == space.kernel and is_crowded(dual):
            return _finish(dual)  # a fresh start would have the same long way to go
    if n <= _FEW_POINTS:
        return _finish(Dual(space, y, C, np.zeros(n)))
    return _finish(cold_start(space, y, C))


def _hard_margin(space: Space, y: Array, memory: Memory | None) -> Dual | Array:
    """The solved dual, or the weights that show the hulls to meet."""
    dual, nearness = _resume(space, y, math.inf, memory) or (Dual(space, y, math.inf, np.zeros(len(y))), None)
    if refine(dual, 4, nearness) and not dual.blurred and (y * (dual.scores + _bias(dual))).min() > 0.5:
        return _finish(dual, converged=True)
    witness = None if isinstance(space, MatrixSpace) else twins(space.X, y)
    # RBF separates any distinct points.
    if witness is None and not isinstance(space, GaussianSpace):
        witness = overlap_witness(space, y)
    return _finish(dual) if witness is None else witness


def _bias(dual: Dual) -> float:
    return sum(bias_interval(dual.y, np.abs(dual.beta), dual.scores, dual.C)) / 2


def _finish(dual: Dual, converged: bool = False) -> Dual:
    """Solve to the end. While rounding blurs the scores, recompute them and solve again."""
    converged = converged or refine(dual, 400 + min(len(dual.y), 20_000))
    dual.tidy()
    for attempts_left in (3, 2, 1, 0):
        if not dual.blurred:
            break
        dual.rescore()
        if attempts_left and converged and dual.rounding < TOLERANCE:
            converged = refine(dual, 100)
            dual.tidy()
        else:
            break
    return dual


def _certified(dual: Dual, kernel: Kernel | None, labels: Array) -> Fit:
    space, y, C, beta, scores = dual.space, dual.y, dual.C, dual.beta, dual.scores
    alpha = np.abs(beta)
    support = alpha.nonzero()[0]
    weights = beta[support]
    total = float(alpha.sum())
    lowest_b, highest_b = bias_interval(y, alpha, scores, C)
    offset = (lowest_b + highest_b) / 2
    values = scores + offset
    excess = y * values - 1
    breach = largest_breach(alpha, excess, C)
    doubt = dual.rounding + 4 * EPSILON * abs(offset)
    extended = dual.extended or (isinstance(space, ExplicitSpace) and total * space.largest > 1e6)
    w, shift = None, 0.0
    if isinstance(space, ExplicitSpace):
        normal = space.normal(support, weights, extended).astype(float, copy=False)
        square = float(normal @ normal)
    else:
        square = max(float(weights @ scores[support]), 0.0)
    if _is_flat(scores, total, space):
        square = 0.0
    if isinstance(space, ExplicitSpace) and space.kernel.linear:
        shift = float(normal @ space.origin)
        # Far from the origin even a rounding error in w counts in b, so it has to stay.
        w = normal if square or abs(shift) > 1e-9 else np.zeros_like(normal)
        doubt += 2 * EPSILON * float(np.abs(w) @ np.abs(space.origin))
    optimal = breach + doubt <= TOLERANCE and abs(weights.sum()) <= 1e-11 * total
    # An α below C has no slack; what rounding leaves there would be multiplied by C.
    slack = np.maximum(-excess, 0) * (alpha == C if optimal else math.isfinite(C)) + 0.0
    primal = square / 2 + (C * float(slack.sum()) if math.isfinite(C) else 0.0)
    objective = total - square / 2
    columns = None if isinstance(space, MatrixSpace) and space.between else space.X.shape[1]
    return Fit(
        status=Status.OPTIMAL if optimal else Status.INEXACT,
        alpha=alpha,
        b=offset - shift,
        w=w,
        support=support,
        margin=square**-0.5 if square else math.inf,
        slack=slack,
        primal=primal,
        dual=objective,
        gap=primal - objective,
        kkt_violation=breach,
        b_interval=(min(lowest_b, offset) - shift, max(highest_b, offset) - shift),
        values=values,
        _decision=Decision(space.scorer(support, weights, extended), offset, columns, labels),
        _memory=Memory(space.X, y, kernel, C, beta, scores, dual.rounding, np.abs(excess))
        if optimal
        else None,
    )


def _is_flat(scores: Array, total: float, space: Space) -> bool:
    """Whether w = 0: f varies by less than the solver resolves, and by a sliver of its terms' size."""
    variation = float(scores.max() - scores.min())
    if variation > 1e-7:
        return False
    reach = space.scores(np.zeros(1, int), np.ones(1))
    return variation <= 1e-8 * total * max(float(np.ptp(reach)), float(np.ptp(space.diagonal)))
