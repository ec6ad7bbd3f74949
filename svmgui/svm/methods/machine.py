"""One machine: state the method's problem, solve it, and certify what comes out."""

import math
from dataclasses import replace

import numpy as np

from svmgui.svm import arguments
from svmgui.svm.arrays import EPSILON, Array, Checkpoint, highest, lowest, never_cancel
from svmgui.svm.kernels.anchored import Anchored
from svmgui.svm.methods.method import Optimum
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.result import Decision, Fit
from svmgui.svm.methods.status import Status, Unsolvable
from svmgui.svm.solver.certificate import TOLERANCE, holds
from svmgui.svm.solver.dual import Dual
from svmgui.svm.solver.matching import UNCHANGED, matching
from svmgui.svm.solver.spaces import ExplicitSpace, space_of
from svmgui.svm.solver.warm_start import Start

_LARGEST_VALUE = 1e150  # its square is still a double
_OVERFLOW = "The kernel's values are too large for floating point, or not numbers. Standardize the features."
_HUGE_PRICE = "C times the weights is too large for floating point. Use a smaller C."
_TINY_PRICE = "C times a weight is too small for floating point."
EXPLANATIONS = {
    Status.OPTIMAL: "",
    Status.STATIONARY: "The KKT conditions hold, but the kernel is indefinite, so a better answer may exist.",
    Status.INEXACT: f"The KKT conditions could not be shown to hold to {TOLERANCE:g}, since f is a sum of "
    "very large terms. Standardize the features, or choose a softer margin.",
}
_UNBOUNDED = "With an indefinite kernel, the hard margin's objective can grow without limit. Use a finite C."
_UNBOUNDED_DIAGONAL = "With an indefinite kernel, this objective can grow without limit. Use a smaller C."


def fit_machine(
    model: Model,
    X: Array,
    y: Array,
    weights: Array,
    start: Fit | None = None,
    checkpoint: Checkpoint = never_cancel,
    labels: Array | None = None,
    sibling: Fit | None = None,
) -> Fit:
    """X is as the kernel reads it; y and weights are (n,), and y is ±1, values, or ones.

    `labels` stand for −1 and +1 in predictions. A `sibling` was fitted to the same X and lends its matrix.
    """
    old, method = start._memory if start else None, model.method
    try:
        # Overflow is not an error here: it ends as a certificate that fails.
        with np.errstate(all="ignore"):
            if highest(weights) > _LARGEST_VALUE:
                raise Unsolvable(
                    Status.INEXACT, "The weights are too large for floating point. Scale them down."
                )
            if "C" in method.parameters and model.C != 1:
                _check_prices(model.C, weights)
            problem = method.problem(model.hyperparameters, y, weights)
            model.kernel.prepare(X, checkpoint)
            match = matching(X, old.space.X) if old else None
            lender, same = (sibling._memory, UNCHANGED) if sibling and sibling._memory else (old, match)
            space = space_of(
                X,
                model.kernel,
                checkpoint,
                problem.sums_to_zero,
                lender.space.plain if lender else None,
                same,
                method.fit_intercept,
            )
            if problem.diagonal is not None and not highest(problem.diagonal) < _LARGEST_VALUE:
                raise Unsolvable(Status.INEXACT, _TINY_PRICE)
            if not space.largest < _LARGEST_VALUE:
                raise Unsolvable(Status.INEXACT, _OVERFLOW)
            resumed = Start(old, match) if old and match else None
            optimum = method.solve(model.hyperparameters, weights, problem, space, resumed)
            fit = _certified(optimum, model, y, weights, labels)
            if not fit.certified and resumed:
                optimum = method.solve(model.hyperparameters, weights, problem, space, None)
                fit = _certified(optimum, model, y, weights, labels)
    except (Unsolvable, OverflowError) as error:  # unlike numpy, Python's own arithmetic raises
        failure = error if isinstance(error, Unsolvable) else Unsolvable(Status.INEXACT, _HUGE_PRICE)
        given = method.parameters
        return Fit.unsolved(
            failure.status,
            len(y),
            X.shape[1] if model.kernel.linear else None,
            y=y,
            weights=weights,
            model=model,
            C=model.C if "C" in given else math.nan,
            epsilon=model.epsilon if "epsilon" in given else None,
            explanation=str(failure),
            witness=failure.witness,
        )
    space.checkpoint = never_cancel  # the fit outlives whoever waited for it
    if fit.status is Status.OPTIMAL and (widths := method.width_interval(fit, optimum.memory)):
        return replace(fit, unique=False, width_interval=widths, _only_width_varies=fit.unique)
    return fit


def _check_prices(C: float, weights: Array) -> None:
    """Rounding must not turn a soft margin into a hard one, or a point into one that has no weight."""
    if math.isfinite(C) and C * highest(weights) == math.inf:
        raise Unsolvable(Status.INEXACT, _HUGE_PRICE)
    if C < 1 and C * lowest(weights[weights > 0]) == 0:
        raise Unsolvable(Status.INEXACT, _TINY_PRICE)


def _certified(optimum: Optimum, model: Model, y: Array, weights: Array, labels: Array | None) -> Fit:
    dual, plain = optimum.dual, _without_diagonal(optimum.dual)
    space, problem, scores = plain.space, dual.problem, plain.scores
    if not math.isfinite(scores @ scores):
        raise Unsolvable(Status.INEXACT, _OVERFLOW)
    beta, total = problem.net(dual.beta), problem.total
    support = beta.nonzero()[0]
    terms = beta[support]
    size = float(dual.beta @ problem.sides)
    (top, bottom), offset = dual.kkt.ends[0], dual.kkt.levels[0]
    if math.isinf(top) != math.isinf(bottom):  # b has one end, and rounding must not carry it past that
        blur = dual.rounding + EPSILON * abs(offset)
        offset += math.copysign(4 * blur, top + bottom) if blur > TOLERANCE / 4 else 0.0
    extended, flat = plain.extended, _is_flat(plain, size)
    if isinstance(space, ExplicitSpace):
        normal = space.normal(support, terms, extended) if dual.normal is None else dual.normal
        scorer = rough = space.scorer_of(normal)
        normal, square, shift, doubt = _written_out(space, normal, total, flat)
    else:
        normal, square, shift, doubt = None, 0.0 if flat else float(terms @ scores[support]), 0.0, 0.0
        square = max(square, 0.0) if space.definite else square
        if isinstance(space.kernel, Anchored):
            shift = space.kernel.bias_shift(space.X[support], terms)
        rough = space.scorer(support, terms, extended=False)
        scorer = space.scorer(support, terms, extended=True) if extended else rough
    plain_sum = not (extended or isinstance(space, ExplicitSpace)) and space.kernel == model.kernel
    good = Status.OPTIMAL if space.definite else Status.STATIONARY
    status = good if holds(dual, offset, size, doubt) else Status.INEXACT
    explanation = EXPLANATIONS[status]
    if status is Status.INEXACT and not space.definite:
        if math.isinf(problem.C):
            explanation = _UNBOUNDED
        elif problem.diagonal is not None:
            explanation = _UNBOUNDED_DIAGONAL
    return Fit(
        status=status,
        beta=beta + 0.0,
        values=scores + offset,
        y=y,
        weights=weights,
        model=model,
        b=offset - shift,
        w=normal if space.kernel.linear else None,
        feature_weights=normal,
        margin=math.nan if square < 0 else square**-0.5 if square else math.inf,
        kkt_violation=max(dual.kkt.max_violation, 0.0) / 2,
        b_interval=(min(top, offset) - shift, max(bottom, offset) - shift),
        unique=optimum.unique,
        C=problem.C,
        epsilon=optimum.epsilon,
        explanation=explanation,
        w_norm_squared=square,
        problem=problem,
        _decision=Decision(
            arguments.reader_of(model.kernel, space.X), scorer, rough, offset, labels, plain_sum
        ),
        _memory=optimum.memory if status is good else None,
    )


def _without_diagonal(dual: Dual) -> Dual:
    """The same β with the scores that f has. An added diagonal is no part of f."""
    if dual.problem.diagonal is None:
        return dual
    plain = Dual(dual.space.plain, dual.problem, dual.beta, dual.scores)
    if dual.normal is None:
        plain.rescore()
    else:
        plain.jump(dual.beta, dual.normal @ plain.space.features, dual.rounding)
    return plain


def _written_out(
    space: ExplicitSpace, normal: Array, total: float, flat: bool
) -> tuple[Array, float, float, float]:
    """w; ‖w‖²; how far b is below the scores' offset; and the rounding in that."""
    square = 0.0 if flat else float(normal @ normal)
    if not space.centred:  # the features leave out a constant, which counts unless Σβ = 0
        shift = space.constant * total if total else 0.0
        return (
            np.zeros_like(normal) if flat else normal,
            square + shift * total,
            shift,
            2 * EPSILON * abs(shift),
        )
    # Far from the origin, even a w that is 0 to within the tolerance counts in b.
    shift = float(normal @ space.origin)
    doubt = 2 * EPSILON * float(np.abs(normal) @ np.abs(space.origin))
    return normal if square or abs(shift) > 1e-9 else np.zeros_like(normal), square, shift, doubt


def _is_flat(dual: Dual, size: float) -> bool:
    """Whether w = 0: f varies by less than the solver resolves, and by a sliver of its terms' size."""
    space, scores = dual.space, dual.scores
    top, bottom = highest(scores), lowest(scores)
    variation = top - bottom if dual.problem.sums_to_zero else max(top, -bottom)
    if variation > 1e-7 * dual.problem.unit:
        return False
    reach = space.scores(np.zeros(1, int), np.ones(1))
    return variation <= 1e-8 * size * max(float(np.ptp(reach)), float(np.ptp(space.norms**2)))
