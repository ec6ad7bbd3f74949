"""Classification: tell two or more classes apart."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.tasks.task import Targets, Task, Weights


class Classification(Task):
    """Each point has a label, and the sign of f, or a vote of several machines, predicts it."""

    name, title, description = "classes", "Classes", "Tell classes apart"
    targets = Targets.LABELS
    letter, coefficient, error_name = "α", "αᵢyᵢ", "error"
    letter_name, multiplier_code = "alpha", "abs({})"

    def class_names(self, names: Sequence[str]) -> tuple[str, ...]:
        return tuple(names)

    def class_weight(self, chosen: Weights) -> Weights:
        return chosen

    def labels_in(self, target: Array) -> set[Any]:
        return set(target.tolist())

    def machine_keys(self, classes: list[Any], strategy: str, merge_two: bool) -> list[Any]:
        if strategy == "ovo" or len(classes) < 2 or (merge_two and len(classes) == 2):
            return list(combinations(classes, 2))
        return list(classes)

    def machine_targets(self, target: Array, key: Any) -> Array:
        """±1, and 0 for a class that the machine does not see. With no key, class 0 is +1."""
        if isinstance(key, tuple):
            return np.subtract(target == key[0], target == key[1], dtype=np.int8)
        positive = 0 if key is None else key
        return np.where(target == positive, np.int8(1), np.int8(-1))

    def members(self, y: Array) -> Array:
        return (y != 0).nonzero()[0]  # quicker than on the numbers themselves

    def strata(self, labels: Array) -> Array:
        return labels

    def multipliers(self, beta: Array) -> Array:
        return np.abs(beta)

    def wrong(self, target: Array, predictions: Array, allowance: float) -> Array:
        return predictions != target


CLASSIFICATION = Classification()
