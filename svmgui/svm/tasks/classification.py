"""Classification: tell two or more classes apart."""

from collections.abc import Sequence

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.tasks.task import Targets, Task


class Classification(Task):
    """Each point has a label, and the sign of f, or a vote of several machines, predicts it."""

    name, title, description = "classes", "Classes", "Tell classes apart"
    targets = Targets.LABELS
    letter, coefficient, error_name = "α", "αᵢyᵢ", "error"

    def class_names(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(names)

    def strata(self, labels: Array) -> Array:
        return labels

    def multipliers(self, beta: Array) -> Array:
        return np.abs(beta)

    def wrong(self, target: Array, predictions: Array, allowance: float) -> Array:
        return predictions != target


CLASSIFICATION = Classification()
