"""Cross-validation: predict each point by a model fitted without it. Folds are seeded and stratified."""

import math
from dataclasses import dataclass

import numpy as np

from svmgui.errors import UserError
from svmgui.svm import parallel, progress
from svmgui.svm import scaling as scales
from svmgui.svm.analysis.leave_one_out import left_out_values, support_bound
from svmgui.svm.analysis.sampling import FOLDS, Folds, shuffled_by_class
from svmgui.svm.analysis.scoring import Scores, on_boundary, score
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.methods.predictor import Predictor, train
from svmgui.svm.methods.result import Status
from svmgui.svm.progress import Work
from svmgui.svm.tasks.task import Task


@dataclass(frozen=True, eq=False, repr=False)
class Validation(Scores):
    """The scores of the left-out points.

    If some fit has no answer, `status` and `explanation` say why, and `error` is NaN.
    """

    fold_of: Array  # (n,), the fold in which each point was left out
    status: Status  # the worst of all the fits'
    explanation: str
    solved: bool
    bound: int | None  # leave-one-out makes at most so many errors: see `support_bound`

    @property
    def error(self) -> float:
        return super().error if self.solved else math.nan

    @property
    def folds(self) -> int:
        return int(self.fold_of.max(initial=-1)) + 1

    def __repr__(self) -> str:
        return f"Validation(status='{self.status}', error={self.error:.6g}, folds={self.folds})"


def checked_folds(folds: object) -> Folds:
    if isinstance(folds, str) and folds == "loo":
        return "loo"
    if isinstance(folds, str) and folds.isdecimal() and len(folds) < 100:
        folds = int(folds)
    if not isinstance(folds, int | np.integer) or folds < 2:
        raise UserError(f'folds must be a whole number from 2, or "loo", not {folds!r:.40}')
    return int(folds)


def possible_folds(folds: Folds, n: int) -> Folds:
    return "loo" if folds == "loo" or folds >= n else folds


def strata_of(task: Task, target: Array) -> Array:
    """(n,): each point's group, from targets of any type."""
    return task.strata(np.unique(target, return_inverse=True)[1])


def assigned_folds(task: Task, target: Array, folds: int) -> Array:
    """(n,): the fold in which each point is left out."""
    fold_of = np.empty(len(target), int)
    fold_of[shuffled_by_class(strata_of(task, target))] = np.arange(len(target)) % folds
    return fold_of


def validate(
    whole: Predictor,
    target: Array,
    weights: Array | None,
    folds: Folds = FOLDS,
    checkpoint: Checkpoint = never_cancel,
    *,
    scaling: str | None = None,
    divisors: Array | float = 1.0,
) -> Validation:
    """`whole` was trained on this target and these weights, both (n,).

    Each fold learns that kind of `scaling` again. `divisors` are those that `whole.X` was scaled by; they
    matter only to a column that is constant in some fold.
    """
    if folds != "loo" and folds > len(target):
        raise UserError(f"{folds:,} folds need as many training points, but there are {len(target):,}")
    return progress.finished(
        validating(whole, target, weights, folds, checkpoint, scaling=scaling, divisors=divisors)
    )


def validating(
    whole: Predictor,
    target: Array,
    weights: Array | None,
    folds: Folds,
    checkpoint: Checkpoint,
    *,
    scaling: str | None = None,
    divisors: Array | float = 1.0,
) -> Work[Validation]:
    """`validate`, step by step. More folds than points mean leave-one-out."""
    n, task = len(target), whole.model.task
    weights = np.ones(n) if weights is None else weights
    one_by_one, fold_of = possible_folds(folds, n) == "loo", np.arange(n)
    values = np.full((n, len(whole.machines)), math.nan)
    if not one_by_one:
        fold_of = assigned_folds(task, target, int(folds))

    def failure(fit: Predictor) -> Validation:
        why = fit.explanation if fit is whole else f"Without the points of one fold: {fit.explanation}"
        blank, none = np.full(n, math.nan), np.zeros(n, bool)
        return Validation(task, target, values, blank, none, none, fold_of, fit.status, why, False, None)

    if not whole.solved:
        return failure(whole)
    if scaling and not scales.is_identity(scale := scales.learn(scaling, whole.X, divisors)):
        X, divisors = scales.apply(scale, whole.X), divisors * scale[1]
        whole = train(whole.model, X, target, weights, None, checkpoint, merge_two=whole.by_pairs)
        if not whole.solved:
            return failure(whole)
    if one_by_one:
        # The shortcut holds only for a point whose absence leaves the scale as it is.
        rescaling = scales.SCALINGS[scaling].set_by(whole.X) if scaling else np.zeros(n, bool)
        if not rescaling.all():
            yield from left_out_values(whole, target, weights, values, checkpoint)
            values[rescaling] = math.nan
    known = score(whole, values, target)
    predictions, wrong, worst = known.predictions.copy(), known.wrong, whole
    remaining = np.unique(fold_of[np.isnan(values).any(axis=1)]).tolist()

    def tested(fold: int, checkpoint: Checkpoint) -> tuple[Array, Predictor, Scores | None]:
        test = fold_of == fold
        X = whole.X
        if scaling and not scales.is_identity(own := scales.learn(scaling, X[~test], divisors)):
            X = scales.apply(own, X)
        fit = _without(whole, X, target, weights, test, checkpoint)
        return test, fit, score(fit, fit.values(X[test]), target[test]) if fit.solved else None

    if remaining:
        yield 0.0
    for done, (test, fit, scores) in enumerate(parallel.results(tested, remaining, n, checkpoint), 1):
        if done < len(remaining):
            yield done / len(remaining)
        if len(fit.classes) == 1:  # the only class that it has seen
            predictions[test], wrong[test] = fit.classes[0], target[test] != fit.classes[0]
            continue
        if scores is None:
            return failure(fit)
        predictions[test], wrong[test] = scores.predictions, scores.wrong
        for column, key in zip(values.T, whole.machines, strict=True):
            column[test] = (
                scores.values[:, list(fit.machines).index(key)] if key in fit.machines else math.nan
            )
        worst = max(worst, fit, key=lambda each: list(Status).index(each.status))
    scored = (task, target, values, predictions, wrong, on_boundary(whole, values))
    bound = None if scaling else support_bound(whole)  # any point that moves the scale moves f
    return Validation(*scored, fold_of, worst.status, worst.explanation, True, bound)


def _without(
    whole: Predictor, X: Array, target: Array, weights: Array, test: Array, checkpoint: Checkpoint
) -> Predictor:
    """A weight of 0 keeps the kernel matrix and the scores, but a class that is left out whole has to go."""
    kept = np.isin(target, target[~test]) if whole.classes else np.ones(len(test), bool)
    X = X if kept.all() else X[kept]
    # A stationary answer depends on its start, so that must not have seen the test points.
    start = whole if whole.status is Status.OPTIMAL else None
    return train(
        whole.model, X, target[kept], (weights * ~test)[kept], start, checkpoint, merge_two=whole.by_pairs
    )
