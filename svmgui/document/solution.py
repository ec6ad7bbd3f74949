"""A document's fit, told point by point in the document's own numbering."""

import math
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property

import numpy as np

from svmgui.document.model import Document
from svmgui.svm.analysis.geometry import LineScore, nearest_distance, score_line
from svmgui.svm.analysis.tuning import fit_with
from svmgui.svm.arguments import TooManyPoints
from svmgui.svm.arrays import Array, Checkpoint, never_cancel
from svmgui.svm.methods.result import Fit, Status
from svmgui.svm.methods.solve import fit
from svmgui.svm.solver.certificate import TOLERANCE, misclassified


class Role(IntEnum):
    MISCLASSIFIED = 0
    INSIDE = 1
    ON_MARGIN = 2
    OUTSIDE = 3
    TEST = 4
    UNKNOWN = 5


ROLE_NAMES = ("misclassified", "inside", "on the margin", "outside", "test", "")


@dataclass(frozen=True, eq=False)
class Solution:
    document: Document
    fit: Fit  # of the training points
    values: Array  # (n,), f at every point
    penalized: Fit | None = None  # the rival with b penalized, when asked for
    limit: int | None = None  # set when there are too many points for this kernel

    def spread(self, per_training_point: Array, blank: float = 0.0) -> Array:
        if len(per_training_point) == len(self.document):
            return per_training_point
        full = np.full(len(self.document), blank)
        full[~self.document.held_out] = per_training_point
        return full

    @cached_property
    def alpha(self) -> Array:
        return self.spread(self.fit.alpha)

    @cached_property
    def slack(self) -> Array:
        return self.spread(self.fit.slack, math.nan)

    @cached_property
    def at_bound(self) -> Array:
        return self.alpha == self.document.settings.price

    @cached_property
    def wrong(self) -> Array:
        return misclassified(self.document.y, self.values)

    @cached_property
    def roles(self) -> Array:
        excess = self.document.y * self.values - 1
        cases = [self.wrong, excess < -TOLERANCE, excess <= TOLERANCE, excess > TOLERANCE]
        roles = [Role.MISCLASSIFIED, Role.INSIDE, Role.ON_MARGIN, Role.OUTSIDE]
        return np.where(self.document.held_out, Role.TEST, np.select(cases, roles, Role.UNKNOWN))

    @property
    def errors(self) -> int:
        return int(np.count_nonzero(self.wrong & ~self.document.held_out))

    @property
    def test_errors(self) -> int:
        return int(np.count_nonzero(self.wrong & self.document.held_out))

    @property
    def objective_terms(self) -> tuple[float, float]:
        """½‖w‖² and CΣξ."""
        return 0.5 / self.fit.margin / self.fit.margin, self.document.settings.C * float(self.fit.slack.sum())

    @property
    def has_boundary(self) -> bool:
        return self.fit.solved and self.fit.margin < math.inf

    @cached_property
    def line_score(self) -> LineScore | None:
        document = self.document
        if document.line is None:
            return None
        return score_line(*document.training, np.array(document.line), document.settings.price)

    @property
    def penalized_distance(self) -> float:
        """From the penalized line to the nearest point."""
        if self.penalized is None:
            return math.nan
        return nearest_distance(*self.document.training, line_of(self.penalized))


def line_of(linear_fit: Fit) -> Array:
    """w and b in one array."""
    assert linear_fit.w is not None
    return np.append(linear_fit.w, linear_fit.b)


def solve(
    document: Document, start: Solution | None = None, checkpoint: Checkpoint = never_cancel
) -> Solution:
    if start and document.same_problem(start.document):
        if document is start.document:
            return start
        return Solution(document, start.fit, start.values, start.penalized, start.limit)
    (X, y), settings = document.training, document.settings
    values = np.full(len(document), math.nan)
    try:
        result = fit_with(
            X, y, settings.kernel_function, settings.price, start.fit if start else None, checkpoint
        )
    except TooManyPoints as refusal:
        return Solution(document, Fit.unsolved(Status.INEXACT, len(y), None), values, limit=refusal.limit)
    if not result.solved:
        return Solution(document, result, values)
    if len(y) == len(document):
        values = result.values
    else:
        values[~document.held_out] = result.values
        with np.errstate(all="ignore"):
            values[document.held_out] = result.decision_function(document.X[document.held_out])
    rival = None
    if settings.penalizes:
        rival = fit(X, y, C=math.inf, start=result, penalize_bias=True, checkpoint=checkpoint)
    return Solution(document, result, values, rival if rival and rival.status is Status.OPTIMAL else None)
