"""Predictions held against the truth: the error, the confusion matrix and the ROC curve."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.methods.predictor import Predictor
from svmgui.svm.solver.problem import TOLERANCE
from svmgui.svm.tasks.task import Task

_TIED = 1e-9  # values of f this close differ by rounding alone, as do those of points on one margin


@dataclass(frozen=True, eq=False)
class Scores:
    """How a predictor did on some points."""

    task: Task
    target: Array  # (n,)
    values: Array  # (n, machines), f of each
    predictions: Array  # (n,): a label, or f for regression, or +1 inside and −1 outside
    wrong: Array  # (n,): misclassified, or outside the tube, or outside the one class
    on_boundary: Array  # (n,): where every f of a classifier is 0, to within the tolerance

    def __len__(self) -> int:
        return len(self.target)

    @property
    def errors(self) -> int:
        return int(np.count_nonzero(self.wrong))

    @property
    def error(self) -> float:
        """In the task's own measure; NaN of no points."""
        return self.task.error(self.target, self.predictions, self.wrong)

    @property
    def boundary_count(self) -> int:
        return int(np.count_nonzero(self.on_boundary))

    @property
    def undecided(self) -> int:
        """The errors of a classifier at points where every f is 0."""
        return int(np.count_nonzero(self.on_boundary & self.wrong))


def score(predictor: Predictor, values: Array, target: Array) -> Scores:
    """From a solved predictor's (n, machines) values. A point is wrong where `predict` is."""
    task, predictions = predictor.model.task, predictor.decide(values)
    machine = next(iter(predictor.machines.values()))
    wrong = task.wrong(target, predictions, (machine.epsilon or 0) + machine.tolerance)
    return Scores(task, target, values, predictions, wrong, on_boundary(predictor, values))


def on_boundary(predictor: Predictor, values: Array) -> Array:
    """(n,): the points that lie on every boundary between the predictor's classes."""
    if not predictor.classes:
        return np.zeros(len(values), bool)
    return np.asarray((np.abs(values) <= TOLERANCE).all(axis=1))


def baseline_errors(training: Array, labels: Array) -> int:
    """The errors among `labels` of always guessing the class that is commonest in `training`."""
    classes, counts = np.unique(training, return_counts=True)
    return int(np.count_nonzero(labels != classes[counts.argmax()]))


def support_count(predictor: Predictor) -> int:
    """The points that are support vectors of any machine."""
    support = [predictor.members[key][machine.support] for key, machine in predictor.machines.items()]
    return len(np.unique(np.concatenate(support)))


def confusion(labels: Array, predictions: Array, classes: int) -> Array:
    """(classes, classes): how many of each row's class were taken for each column's. Labels count from 0."""
    cells = labels.astype(int) * classes + predictions
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


@dataclass(frozen=True, eq=False)
class Roc:
    """The rule "positive if f > threshold", for each threshold that gives another answer."""

    thresholds: Array  # (k,), falling; each lies between two values of f
    rates: Array  # (k, 2): the shares of the negatives and of the positives that are called positive

    @classmethod
    def of(cls, positive: Array, values: Array) -> "Roc":
        """Both are (n,), and there must be a positive and a negative."""
        order = (-values).argsort()
        values, kinds = values[order], np.column_stack((~positive[order], positive[order]))
        steps = (-np.diff(values) > _TIED).nonzero()[0]
        counts = np.vstack(([0, 0], kinds.cumsum(axis=0)[[*steps, -1]]))
        beyond = 0.02 * (np.ptp(values) or 1.0)
        between = (values[steps] + values[steps + 1]) / 2
        return cls(np.array([values[0] + beyond, *between, values[-1] - beyond]), counts / counts[-1])

    @cached_property
    def area(self) -> float:
        false, true = self.rates.T
        return float(np.diff(false) @ (true[1:] + true[:-1]) / 2)


@dataclass(frozen=True, eq=False)
class MeanRoc:
    """The folds' ROC curves, averaged at each false positive rate. Each fold's f has its own offset and
    scale, so values of f can be ranked only within a fold.
    """

    rates: Array  # (k, 2), as in `Roc`
    area: float  # under this curve, which is also the mean of the folds' areas
    folds: int  # those that have both a positive and a negative

    @classmethod
    def of(cls, positive: Array, values: Array, fold_of: Array) -> "MeanRoc | None":
        """All are (n,). None if no fold has both sides, as in leave-one-out."""
        folds = np.intersect1d(fold_of[positive], fold_of[~positive])
        curves = [Roc.of(positive[fold_of == fold], values[fold_of == fold]) for fold in folds]
        if not curves:
            return None
        false = np.unique(np.concatenate([curve.rates[:, 0] for curve in curves]))
        # At a vertical step, `interp` takes the last corner: the top, or the foot of the reversed curve.
        tops = np.mean([np.interp(false, *curve.rates.T) for curve in curves], axis=0)
        feet = np.mean([np.interp(-false, *(curve.rates[::-1] * (-1, 1)).T) for curve in curves], axis=0)
        rates = np.column_stack((false.repeat(2), np.column_stack((feet, tops)).ravel()))
        return cls(rates, float(np.mean([curve.area for curve in curves])), len(curves))
