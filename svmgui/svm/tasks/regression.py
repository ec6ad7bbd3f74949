"""Regression: predict a number."""

import math
from typing import Any

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.tasks.task import Targets, Task


class Regression(Task):
    """Each point has a value, and f itself predicts it."""

    name, title, description = "regression", "Regression", "Predict a number: the last column from the others"
    targets = Targets.VALUES
    error_name, error_unit = "RMS error", ""

    def target_column(self, offered: int | None) -> int | None:
        return offered

    def missing_target(self, offered: int | None) -> str:
        return "regression needs a column of numbers to predict" if offered is None else ""

    def machine_targets(self, target: Array, key: Any) -> Array:
        return target

    def error(self, target: Array, predictions: Array, wrong: Array) -> float:
        return float(np.sqrt(np.square(target - predictions).mean())) if len(target) else math.nan

    def error_scale(self, target: Array) -> float:
        return float(np.std(target)) if len(target) else 1.0

    def wrong(self, target: Array, predictions: Array, allowance: float) -> Array:
        return np.abs(target - predictions) > allowance


REGRESSION = Regression()
