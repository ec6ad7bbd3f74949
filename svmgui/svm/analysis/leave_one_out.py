"""Leave-one-out without refitting: f at each training point, had that point been left out."""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from svmgui.svm.analysis.decremental import MAX_VARIABLES, Tableau
from svmgui.svm.analysis.scoring import support_count
from svmgui.svm.arrays import Array, Checkpoint
from svmgui.svm.methods.method import Method
from svmgui.svm.methods.predictor import Predictor, train
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.methods.weights import class_weighted
from svmgui.svm.solver.dual import Dual

_BATCH = 64  # points: enough for a fast matrix product, and few enough to cancel soon


def support_bound(whole: Predictor) -> int | None:
    """The number of support vectors: leave-one-out can miss no other point, since f stays as it is.

    None where that does not follow: ν and balanced weights make the problem depend on every point, a point
    with no weight can be wrong without being a support vector, and so can any point where w = 0. With every
    multiplier at a bound, any point can move b. In regression, every point adds to the error.
    """
    model, flat = whole.model, any(machine.margin == math.inf for machine in whole.machines.values())
    varies = "nu" in model.parameters or model.class_weight == "balanced"
    holds = whole.status is Status.OPTIMAL and whole.weights.all() and not (varies or flat)
    pinned = all(map(_is_pinned, whole.machines.values()))
    return support_count(whole) if holds and pinned and whole.classes else None


def _is_pinned(fit: Fit) -> bool:
    """Whether b has one value. If not, any point may limit its interval."""
    return not fit.method.fit_intercept or len(fit.support) > int(fit.at_bound.sum())


def left_out_values(
    whole: Predictor, target: Array, weights: Array, values: Array, checkpoint: Checkpoint
) -> Iterator[float]:
    """Fill in `values`, (n, machines), and yield the share done. What stays NaN needs a fit of its own."""
    values[:] = math.nan
    work, done = sum(map(len, whole.members.values())), 0
    for points, basis in _bases(whole, target, weights, checkpoint):
        if basis.status is not Status.OPTIMAL:
            continue
        values[points] = basis.training_values[points]
        for column, (key, machine) in zip(values.T, basis.machines.items(), strict=True):
            members = basis.members[key]
            for batch, found in _of_machine(machine, points[members].nonzero()[0]):
                checkpoint()
                column[members[batch]] = found
                yield (done := done + len(batch)) / work


def _bases(
    whole: Predictor, target: Array, weights: Array, checkpoint: Checkpoint
) -> Iterator[tuple[Array, Predictor]]:
    """Sets of points, each with a fit to all points under the weights that hold when one is left out."""
    if whole.model.class_weight != "balanced":
        yield np.ones(len(target), bool), whole
        return
    yield weights == 0, whole
    among = {label: target == label for label in whole.classes}
    for own in among.values():
        if len(counted := (own & (weights > 0)).nonzero()[0]) > 1:
            present = (weights > 0) * 1.0
            present[counted[0]] = 0
            factors = class_weighted(present, among, "balanced")
            factors[counted[0]] = factors[counted[1]]
            model = replace(whole.model, class_weight=None)
            basis = train(
                model, whole.X, target, weights * factors, whole, checkpoint, merge_two=whole.by_pairs
            )
            yield own & (weights > 0), basis


def _of_machine(fit: Fit, points: Array) -> Iterator[tuple[Array, Array]]:
    """Some of the points at a time, with their values."""
    assert fit._memory
    dual, tableau = fit._memory, None
    # For a tiny C the solver's problem has another scale than the answer.
    # The tableau follows a bias, so without one each support vector needs a fit of its own.
    if dual.problem.totals and len(dual.beta) <= MAX_VARIABLES and (fit.nu or dual.problem.C == fit.C):
        with suppress(np.linalg.LinAlgError):
            tableau = Tableau(dual)
    matters = (fit.weights > 0) & ((fit.beta != 0) | bool(fit.nu or not _is_pinned(fit)))
    for batch in np.array_split(points, len(points) // _BATCH + 1):
        values, changed = fit.values[batch], batch[matters[batch]]
        values[matters[batch]] = math.nan
        if tableau and len(changed):
            shares = 1 - fit.weights[changed] / fit.weights.sum()  # of each sum, which is 0 or follows from ν
            ends = zip(tableau.without(changed, shares), changed, strict=True)
            values[matters[batch]] = [
                _value(fit.method, end, point) if end else math.nan for end, point in ends
            ]
        yield batch, values


def _value(method: Method, dual: Dual, point: int) -> float:
    levels, problem = dual.kkt.levels, dual.problem
    scale = method.scale(levels)
    last_of_class = not any(problem.totals) and np.isinf(dual.kkt.ends).any()
    # The tolerance was relative to the old scale, so it says little at a much smaller one.
    if last_of_class or not scale > min(problem.unit, 1) / 10:
        return math.nan
    return (float(dual.scores[point]) + sum(levels) / len(levels)) / scale
