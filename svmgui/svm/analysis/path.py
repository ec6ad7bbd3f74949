"""The path over C: how the margin, the support vectors and the errors follow the price of slack."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from svmgui.svm.analysis.grid_search import CERTIFIED
from svmgui.svm.analysis.scoring import score, support_count
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.methods.machine import fit_machine
from svmgui.svm.methods.model import Model
from svmgui.svm.methods.predictor import Predictor, train
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.ranges import Range

PATH_RANGE = Range("C", 1e-3, 1e4)
_STEPS = 36  # five for each power of ten


class PathPoint(NamedTuple):
    """What the fit at one C is like."""

    C: float
    margin: float  # the narrowest of its machines'
    support: int
    errors: int


@dataclass(frozen=True)
class CPath:
    """The fits along a range of C, as far as they are known."""

    points: tuple[PathPoint, ...] = ()  # certified fits only, by rising C
    done: float = 0.0
    hard_from: float | None = None  # the least C that gives the hard margin; inf if none does
    only_in_the_limit: bool = False  # whether slack shrinks as C grows, but no finite C removes it


def c_path(
    model: Model, X: Array, target: Array, weights: Array | None = None, checkpoint: Checkpoint = never_cancel
) -> Iterator[CPath]:
    """The path as it grows, for a method that allows the hard margin. That comes last, as it can be slow."""
    points: list[PathPoint] = []
    fit = None

    def record(C: float, fit: Predictor) -> None:
        margin = min(machine.margin for machine in fit.machines.values())
        points.append(
            PathPoint(C, margin, support_count(fit), score(fit, fit.training_values, target).errors)
        )

    for step, C in enumerate(PATH_RANGE.values(_STEPS)):
        yield CPath(tuple(points), step / (_STEPS + 1))
        fit = train(model.having("C", C), X, target, weights, fit, checkpoint)
        if fit.status in CERTIFIED:
            record(C, fit)
    hard = train(model.having("C", math.inf), X, target, weights, fit, checkpoint)
    hard_from = math.inf if hard.status is Status.NOT_SEPARABLE else None
    only_in_the_limit = hard.status is Status.OPTIMAL and model.having("C", 1.0).method.slack_power > 1
    if hard.status is Status.OPTIMAL and not only_in_the_limit:
        hard_from = max(
            _least_hard_C(X[hard.members[key]], each, checkpoint) for key, each in hard.machines.items()
        )
        if PATH_RANGE.low < hard_from < PATH_RANGE.high:
            record(hard_from, hard)
    yield CPath(tuple(sorted(points)), 1.0, hard_from, only_in_the_limit)


def _least_hard_C(X: Array, hard: Fit, checkpoint: Checkpoint) -> float:
    """The largest α for its weight; less if spare points on the margin can share the load."""
    tight = ((np.abs(hard.excess) <= hard.tolerance) & (hard.weights > 0)).nonzero()[0]
    alpha, weights = hard.alpha[tight], hard.weights[tight]
    low, high = float(alpha.sum() / weights.sum()), float((alpha / weights).max())

    # Without a bias the tight points may be of one class, which is too few for a fit.
    kept = tight if hard.method.fit_intercept else np.arange(len(X))

    def is_hard(C: float) -> bool:
        soft = fit_machine(
            hard.model.having("C", C), X[kept], hard.y[kept], hard.weights[kept], None, checkpoint
        )
        return bool(soft.slack[soft.weights > 0].max(initial=0) < 1e-8 and soft.solved)

    if not is_hard(high * (1 - 1e-5)):
        return high
    while high - low > 1e-6 * high:
        middle = (low + high) / 2
        low, high = (low, middle) if is_hard(middle) else (middle, high)
    return high
