"""A solution's predictions for its training, test or left-out points."""

from dataclasses import dataclass

import numpy as np

from svmgui.document.evaluation import ScoredSet
from svmgui.document.solution import Solution
from svmgui.scene.text.words import number
from svmgui.scene.views.evaluation.labels import rate
from svmgui.svm.analysis.scoring import MeanRoc, Roc, Scores, baseline_errors, score
from svmgui.svm.analysis.validation import Validation
from svmgui.svm.arrays import Array


@dataclass(frozen=True, eq=False)
class Assessment:
    """The scores of one set of points, with the ROC curve of the machine in focus."""

    solution: Solution
    points: Array  # in the document's numbering
    scores: Scores
    signs: Array  # the machine's side of each point, or 0 if it does not see the class or has no f there
    roc: Roc | None  # None unless both of the machine's sides have a point
    mean_roc: MeanRoc | None = (
        None  # of cross-validation, whose `roc` pools the folds and serves the threshold
    )

    @classmethod
    def of(cls, solution: Solution, scored: ScoredSet, validation: Validation | None) -> "Assessment | None":
        """None if there are no such predictions."""
        document, predictor = solution.document, solution.predictor
        points = (document.held_out if scored is ScoredSet.TEST else ~document.held_out).nonzero()[0]
        scores: Scores | None = None
        if scored is ScoredSet.VALIDATED:
            scores = validation if validation is not None and validation.solved else None
        elif predictor and predictor.solved and len(points):
            scores = score(predictor, solution.scores[points], document.targets[points])
        if scores is None:
            return None
        signs = solution.y[points] * np.isfinite(scores.values[:, solution.focus])
        roc = mean_roc = None
        if document.class_names and (signs > 0).any() and (signs < 0).any():
            seen = signs != 0
            positive, values = signs[seen] > 0, scores.values[seen, solution.focus]
            roc = Roc.of(positive, values)
            if isinstance(scores, Validation):
                mean_roc = MeanRoc.of(positive, values, scores.fold_of[seen])
        return cls(solution, points, scores, signs, roc, mean_roc)

    @property
    def baseline_error(self) -> float:
        """On these points, of always guessing the commonest class of the training points."""
        document = self.solution.document
        return baseline_errors(document.of_training(document.labels), self.scores.target) / len(self.scores)

    @property
    def summary(self) -> str:
        scores, task = self.scores, self.scores.task
        if not task.error_unit:  # it is no share of the points
            return f"{task.error_name.removesuffix(' error')} {number(scores.error)}"
        return f"{scores.errors:,} of {len(scores):,} · {rate(task, scores.error)}"

    @property
    def headline(self) -> tuple[str, str]:
        """The error as one number, and what it counts or measures."""
        scores, task = self.scores, self.scores.task
        if not task.error_unit:
            return number(scores.error), task.error_name
        return rate(task, scores.error), f"{scores.errors:,} of {len(scores):,}"

    @property
    def values(self) -> Array:
        """f of the machine in focus."""
        return self.scores.values[:, self.solution.focus]

    def predictions(self, threshold: float) -> Array:
        """Only a lone machine decides by a threshold."""
        if not threshold or len(self.solution.keys) > 1:
            return self.scores.predictions
        by_threshold = np.where(self.values > threshold, *self.solution.key)
        return np.where(np.isfinite(self.values), by_threshold, self.scores.predictions)

    def rates(self, threshold: float) -> Array:
        """The false and the true positive rate."""
        called = self.values > threshold
        if len(self.solution.keys) == 1:
            called = self.predictions(threshold) == self.solution.sides[0]
        return np.array([called[self.signs == sign].mean() for sign in (-1, 1)])

    def in_cell(self, cell: tuple[int, int], threshold: float) -> Array:
        """The points of one class that were taken for another."""
        return self.points[(self.scores.target == cell[0]) & (self.predictions(threshold) == cell[1])]
