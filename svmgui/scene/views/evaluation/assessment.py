"""A solution's predictions for its training, test or left-out points."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from svmgui.document.solution import Solution
from svmgui.scene.text.words import number
from svmgui.scene.views.evaluation.labels import rate
from svmgui.scene.views.evaluation.settings import ScoredSet
from svmgui.svm.analysis.scoring import Roc, Scores, score
from svmgui.svm.analysis.validation import Validation
from svmgui.svm.arrays import Array
from svmgui.svm.methods.model import Task


@dataclass(frozen=True, eq=False)
class Assessment:
    solution: Solution
    points: Array  # in the document's numbering
    verdict: Scores

    @classmethod
    def of(cls, solution: Solution, scored: ScoredSet, validation: Validation | None) -> "Assessment | None":
        """None if there are no such predictions."""
        document, predictor = solution.document, solution.predictor
        points = (document.held_out if scored is ScoredSet.TEST else ~document.held_out).nonzero()[0]
        if scored is ScoredSet.VALIDATED:
            return cls(solution, points, validation) if validation is not None and validation.solved else None
        if not (predictor and predictor.solved and len(points)):
            return None
        return cls(solution, points, score(predictor, solution.scores[points], document.targets[points]))

    @property
    def summary(self) -> str:
        verdict = self.verdict
        if verdict.task is Task.REGRESSION:
            return f"RMS {number(verdict.error)}"
        return f"{verdict.errors:,} of {len(verdict):,} · {rate(verdict.task, verdict.error)}"

    @property
    def values(self) -> Array:
        """f of the machine in focus."""
        return self.verdict.values[:, self.solution.focus]

    @cached_property
    def _signs(self) -> Array:
        """±1, or 0 for a point of a class that the machine does not see, or that it has no f for."""
        return self.solution.y[self.points] * np.isfinite(self.values)

    @cached_property
    def roc(self) -> Roc | None:
        """None unless both of the machine's sides have a point."""
        seen = self._signs != 0
        both = self.verdict.task is Task.CLASSES and (self._signs > 0).any() and (self._signs < 0).any()
        return Roc.of(self._signs[seen] > 0, self.values[seen]) if both else None

    def predictions(self, threshold: float) -> Array:
        """Only a lone machine decides by a threshold."""
        if not threshold or len(self.solution.keys) > 1:
            return self.verdict.predictions
        by_threshold = np.where(self.values > threshold, *self.solution.key)
        return np.where(np.isfinite(self.values), by_threshold, self.verdict.predictions)

    def rates(self, threshold: float) -> Array:
        """The false and the true positive rate."""
        called = self.values > threshold
        if len(self.solution.keys) == 1:
            called = self.predictions(threshold) == self.solution.sides[0]
        return np.array([called[self._signs == sign].mean() for sign in (-1, 1)])

    def in_cell(self, cell: tuple[int, int], threshold: float) -> Array:
        """The points of one class that were taken for another."""
        return self.points[(self.verdict.target == cell[0]) & (self.predictions(threshold) == cell[1])]
