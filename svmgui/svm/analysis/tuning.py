"""Choosing C and γ: the path over C, cross-validation, and seeded samples."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from svmgui.svm.analysis.sampling import shuffled_by_class, stratified_sample
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.kernels.protocol import Kernel
from svmgui.svm.kernels.table import kernel_of
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.methods.solve import fit
from svmgui.svm.solver.certificate import misclassified

PATH_CS = 10 ** np.linspace(-3, 4, 36)
MAP_CS = 10.0 ** np.arange(-2, 5)
FOLDS = 5
MOST_MAP_POINTS = 1_000


@dataclass(frozen=True)
class PathPoint:
    C: float
    margin: float
    support: int
    errors: int


@dataclass(frozen=True)
class CPath:
    points: tuple[PathPoint, ...] = ()  # certified fits only, by rising C
    hard_from: float | None = None  # the least C that gives the hard margin; inf if none does
    finished: bool = False


@dataclass(frozen=True, eq=False)
class AccuracyMap:
    kernel: str
    gammas: Array
    accuracy: Array  # (γ, C); NaN where not yet known or not certified
    done: int
    points: int
    folds: int

    @property
    def best(self) -> tuple[int, int] | None:
        """The most accurate cell; of equals, the one with the smallest γ, then C."""
        if np.isnan(self.accuracy).all():
            return None
        return divmod(int(np.nanargmax(self.accuracy)), len(MAP_CS))


def _require_each_class(y: Array, least: int) -> None:
    if min(np.count_nonzero(y > 0), np.count_nonzero(y < 0)) < least:
        raise ValueError(f"this view needs {'a point' if least == 1 else f'{least} points'} of each class")


def fit_with(X: Array, y: Array, kernel: Kernel, C: float, start: Fit | None, checkpoint: Checkpoint) -> Fit:
    return fit(X, y, kernel.name, C, start=start, checkpoint=checkpoint, **vars(kernel))


def c_path(X: Array, y: Array, kernel: Kernel, checkpoint: Checkpoint = never_cancel) -> Iterator[CPath]:
    """The path as it grows. The hard margin comes last, since it can take longest."""
    _require_each_class(y, 1)
    points: list[PathPoint] = []
    result = None

    def record(C: float, result: Fit) -> None:
        errors = int(misclassified(y, result.values).sum())
        points.append(PathPoint(C, result.margin, len(result.support), errors))

    for C in PATH_CS.tolist():
        result = fit_with(X, y, kernel, C, result, checkpoint)
        if result.status is Status.OPTIMAL:
            record(C, result)
        yield CPath(tuple(points))
    hard = fit_with(X, y, kernel, math.inf, result, checkpoint)
    hard_from = math.inf if hard.status is Status.NOT_SEPARABLE else None
    if hard.status is Status.OPTIMAL:
        hard_from = _least_hard_C(X, y, kernel, hard, checkpoint)
        if PATH_CS[0] < hard_from < PATH_CS[-1]:
            record(hard_from, hard)
    yield CPath(tuple(sorted(points, key=lambda point: point.C)), hard_from, finished=True)


def _least_hard_C(X: Array, y: Array, kernel: Kernel, hard: Fit, checkpoint: Checkpoint) -> float:
    """The largest α; less if more points lie on the margin than need to, and can share the load."""
    tight = (np.abs(y * hard.values - 1) < 1e-7).nonzero()[0]
    high = float(hard.alpha.max())
    low = float(hard.alpha.sum()) / len(tight)

    def is_hard(C: float) -> bool:
        return bool(fit_with(X[tight], y[tight], kernel, C, None, checkpoint).slack.max() < 1e-8)

    if not is_hard(high * (1 - 1e-5)):
        return high
    while high - low > 1e-6 * high:
        middle = (low + high) / 2
        low, high = (low, middle) if is_hard(middle) else (middle, high)
    return high


def accuracy_map(
    X: Array, y: Array, kernel: Kernel, checkpoint: Checkpoint = never_cancel
) -> Iterator[AccuracyMap]:
    """Stratified cross-validation, a cell at a time.

    The linear kernel has no γ, so RBF stands in for it.
    """
    sample = stratified_sample(y, MOST_MAP_POINTS)
    X, y = X[sample], y[sample]
    _require_each_class(y, 2)
    name = "poly" if kernel.name == "poly" else "rbf"
    size = float(np.square(X if name == "poly" else X - X.mean(axis=0)).mean()) or 1.0
    natural = round(min(max(-math.log10(size), -100), 100))
    gammas = 10.0 ** (natural + np.arange(-2, 4) - (name == "poly"))
    folds = min(FOLDS, len(y))
    fold_of = np.empty(len(y), int)
    fold_of[shuffled_by_class(y)] = np.arange(len(y)) % folds
    accuracy = np.full((len(gammas), len(MAP_CS)), np.nan)
    for row, gamma in enumerate(gammas.tolist()):
        cell_kernel = kernel_of(name, **vars(kernel) | {"gamma": gamma})
        starts: list[Fit | None] = [None] * folds
        for column, C in enumerate(MAP_CS.tolist()):
            wrong = 0.0
            for fold in range(folds):
                test = fold_of == fold
                result = starts[fold] = fit_with(X[~test], y[~test], cell_kernel, C, starts[fold], checkpoint)
                if result.status is not Status.OPTIMAL:
                    wrong = math.nan
                    break
                wrong += misclassified(y[test], result.decision_function(X[test])).sum()
            accuracy[row, column] = 1 - wrong / len(y)
            yield AccuracyMap(name, gammas, accuracy.copy(), row * len(MAP_CS) + column + 1, len(y), folds)
