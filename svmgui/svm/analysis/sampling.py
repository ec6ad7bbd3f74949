"""Seeded samples that keep the classes in proportion."""

from typing import Literal

import numpy as np

from svmgui.svm.arrays import Array

Folds = int | Literal["loo"]  # a number of folds, or leave-one-out
FOLDS = 5  # the usual number for cross-validation


def stratified_sample(y: Array, count: int) -> Array:
    """The sorted positions of `count` random points, with the classes in proportion."""
    if count >= len(y):
        return np.arange(len(y))
    return np.sort(shuffled_by_class(y)[np.linspace(0, len(y) - 1, count).round().astype(int)])


def shuffled_by_class(y: Array) -> Array:
    """(n,): all positions, one class after another, and each class in random order."""
    order = np.random.default_rng(0).permutation(len(y))
    return order[y[order].argsort(kind="stable")]
