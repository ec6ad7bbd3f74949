"""Outlier detection: find the region in which most points lie."""

from typing import Any

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.tasks.task import Targets, Task


class OutlierDetection(Task):
    """The points have no labels. A prediction is +1 inside the region f ≥ 0, and −1 outside it."""

    name, title, description = "one-class", "Outliers", "Find where most points lie, and which lie outside"
    targets = Targets.NONE
    error_name = "share outside"
    can_be_tuned = False  # a region that holds everything leaves no point outside
    first_kernel = "rbf"  # a line can only part the points from the origin, and cannot enclose them

    def default_targets(self, n: int) -> Array:
        return np.ones(n, int)

    def machine_targets(self, target: Array, key: Any) -> Array:
        return np.ones(len(target))

    def wrong(self, target: Array, predictions: Array, allowance: float) -> Array:
        return predictions < 0


OUTLIER_DETECTION = OutlierDetection()
