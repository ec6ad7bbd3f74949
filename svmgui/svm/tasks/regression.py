"""Regression: predict a number."""

import math

import numpy as np

from svmgui.svm.arrays import Array
from svmgui.svm.tasks.task import Targets, Task


class Regression(Task):
    """Each point has a value, and f itself predicts it."""

    name, title, description = "regression", "Regression", "Predict a number: the last column from the others"
    targets = Targets.VALUES
    error_name, error_unit = "RMS error", ""

    def error(self, target: Array, predictions: Array, wrong: Array) -> float:
        return float(np.sqrt(np.square(target - predictions).mean())) if len(target) else math.nan

    def error_scale(self, target: Array) -> float:
        return float(np.std(target)) if len(target) else 1.0

    def wrong(self, target: Array, predictions: Array, allowance: float) -> Array:
        return np.abs(target - predictions) > allowance


REGRESSION = Regression()
