"""Cross-validation: predict each point by a model fitted without it. Folds are seeded and stratified."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from svmgui.errors import UserError
from svmgui.svm.analysis.leave_one_out import left_out_values, support_bound
from svmgui.svm.analysis.sampling import FOLDS, Folds, shuffled_by_class
from svmgui.svm.analysis.scoring import Scores, score
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.methods.model import Task
from svmgui.svm.methods.predictor import Predictor, train
from svmgui.svm.methods.result import Status

Result = TypeVar("Result")


@dataclass(frozen=True, eq=False, repr=False)
class Validation(Scores):
    """If some fit has no answer, `status` and `explanation` say why, and `error` is NaN."""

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


def checked_folds(folds: Any) -> Folds:
    if isinstance(folds, str) and folds == "loo":
        return "loo"
    whole = isinstance(folds, int | np.integer) or (isinstance(folds, str) and folds.isdecimal())
    if not whole or int(folds) < 2:
        raise UserError(f'folds must be a whole number from 2, or "loo", not {folds!r:.40}')
    return int(folds)


def possible_folds(folds: Folds, n: int) -> Folds:
    return "loo" if folds == "loo" or folds >= n else folds


def finished(steps: Iterator[float | Result]) -> Result:
    """The result of work that yields its progress first."""
    return deque(steps, 1)[0]  # type: ignore[return-value]


def strata_of(task: Task, target: Array) -> Array:
    return np.unique(target, return_inverse=True)[1] if task is Task.CLASSES else np.zeros(len(target), int)


def validate(
    whole: Predictor,
    target: Array,
    weights: Array | None,
    folds: Folds = FOLDS,
    checkpoint: Checkpoint = never_cancel,
) -> Validation:
    """`whole` was trained on this target and these weights, both (n,)."""
    if folds != "loo" and folds > len(target):
        raise UserError(f"{folds:,} folds need as many training points, but there are {len(target):,}")
    return finished(validating(whole, target, weights, folds, checkpoint))


def validating(
    whole: Predictor,
    target: Array,
    weights: Array | None,
    folds: Folds,
    checkpoint: Checkpoint,
) -> Iterator[float | Validation]:
    """Yields the share done, and last the result."""
    n, task = len(target), whole.model.task
    weights = np.ones(n) if weights is None else weights
    singly, fold_of = possible_folds(folds, n) == "loo", np.arange(n)
    values = np.full((n, len(whole.machines)), math.nan)
    if not singly:
        fold_of[shuffled_by_class(strata_of(task, target))] = np.arange(n) % int(folds)

    def failure(fit: Predictor) -> Validation:
        why = fit.explanation if fit is whole else f"Without the points of one fold: {fit.explanation}"
        blank, none = np.full(n, math.nan), np.zeros(n, bool)
        return Validation(task, target, values, blank, none, fold_of, fit.status, why, False, None)

    if not whole.solved:
        yield failure(whole)
        return
    if singly:
        yield from left_out_values(whole, target, weights, values, checkpoint)
    known = score(whole, values, target)
    predictions, wrong, worst = known.predictions.copy(), known.wrong, whole
    remaining = np.unique(fold_of[np.isnan(values).any(axis=1)]).tolist()
    for done, fold in enumerate(remaining):
        yield done / len(remaining)
        test = fold_of == fold
        fit = _without(whole, target, weights, test, checkpoint)
        if len(fit.classes) == 1:  # the only class that it has seen
            predictions[test], wrong[test] = fit.classes[0], target[test] != fit.classes[0]
            continue
        if not fit.solved:
            yield failure(fit)
            return
        verdict = score(fit, fit.values(whole.X[test]), target[test])
        predictions[test], wrong[test] = verdict.predictions, verdict.wrong
        for column, key in zip(values.T, whole.machines, strict=True):
            column[test] = (
                verdict.values[:, list(fit.machines).index(key)] if key in fit.machines else math.nan
            )
        worst = max(worst, fit, key=lambda each: list(Status).index(each.status))
    state = (worst.status, worst.explanation, True, support_bound(whole))
    yield Validation(task, target, values, predictions, wrong, fold_of, *state)


def _without(
    whole: Predictor, target: Array, weights: Array, test: Array, checkpoint: Checkpoint
) -> Predictor:
    """A weight of 0 keeps the kernel matrix and the scores, but a class that is left out whole has to go."""
    kept = np.isin(target, target[~test]) if whole.classes else np.ones(len(test), bool)
    X = whole.X if kept.all() else whole.X[kept]
    # A stationary answer depends on its start, so that must not have seen the test points.
    start = whole if whole.status is Status.OPTIMAL else None
    return train(
        whole.model, X, target[kept], (weights * ~test)[kept], start, checkpoint, merge_two=whole.by_pairs
    )
